/* Decides how much may be written to the terminal, and when.
 *
 * SSH and TCP will queue megabytes, and the effect of a key would show only after them. So each
 * write ends with a status query, which the terminal answers once it has drawn that far, and only a
 * small window of bytes may be unanswered. The window grows while answers come promptly, and
 * shrinks when their delay shows that a queue is building. Times are in seconds. */
#pragma once

#include "base/host_device.h"

enum { MAX_UNANSWERED = 64 };

typedef struct {
    double limit;      /* the most bytes to write in any one second */
    bool has_answered; /* the terminal has answered at least one query */
    size_t unanswered;

    /* Private. */
    double free_at, min_delay, window, in_flight;
    struct {
        double sent_at, bytes;
    } queries[MAX_UNANSWERED];
} FlowControl;

FlowControl flow_control_open(double limit);

/* Returns how many bytes may be written now, which may be 0. */
size_t flow_control_allowance(FlowControl *flow, double now);

/* Returns the time when writing may resume, or INFINITY if it must wait for an answer. */
double flow_control_ready_at(const FlowControl *flow);

/* Records a write, and returns true if a status query should follow it. */
bool flow_control_write(FlowControl *flow, size_t bytes, double now);

void flow_control_answer(FlowControl *flow, double now);
