/* Decides how much may be written to the terminal, and when.
 *
 * SSH and TCP will queue megabytes, and whatever a key changes would show only after them. So each
 * write ends with a question that the terminal answers once it has drawn that far, and only a small
 * window of bytes may be unanswered. The window grows while answers come promptly, and shrinks when
 * they show a queue. Times are in seconds. */
#pragma once

#include "base/portable.h"

enum { MAX_UNANSWERED = 64 };

typedef struct {
    double limit; /* bytes in any one second */
    bool answers; /* the terminal has been seen to */
    size_t unanswered;

    /* Private. */
    double free_at, quickest, window, in_flight;
    struct {
        double sent_at, bytes;
    } question[MAX_UNANSWERED];
} FlowControl;

FlowControl flow_control_open(double limit);

/* The most that may be written now, or 0. */
size_t flow_control_allowance(FlowControl *flow_control, double now);

/* When there will next be an allowance; INFINITY if that takes an answer. */
double flow_control_ready_at(const FlowControl *flow_control);

/* Notes a write, and returns whether to end it with a question. */
bool flow_control_write(FlowControl *flow_control, size_t bytes, double now);

void flow_control_answer(FlowControl *flow_control, double now);
