#include "tui/term/flow_control.h"

#include <math.h>
#include <string.h>

#define LONGEST_QUEUE 0.03
#define LOST_AFTER 5.0

/* A write is at most this share of a second's bytes, and the rest of them are spread evenly. */
#define BURST 0.04

enum { LEAST_WINDOW = 2048, FIRST_WINDOW = 4096 };

FlowControl flow_control_open(double limit)
{
    return (FlowControl){limit, .quickest = HUGE_VAL, .window = FIRST_WINDOW};
}

double flow_control_ready_at(const FlowControl *flow_control)
{
    bool full = flow_control->unanswered == MAX_UNANSWERED ||
                flow_control->in_flight >= flow_control->window;
    return flow_control->answers && full ? HUGE_VAL : flow_control->free_at;
}

size_t flow_control_allowance(FlowControl *flow_control, double now)
{
    if (flow_control->answers && flow_control->unanswered &&
        now - flow_control->question[0].sent_at > LOST_AFTER)
        *flow_control = flow_control_open(flow_control->limit);
    return now < flow_control_ready_at(flow_control)
               ? 0
               : (size_t)MIN(flow_control->answers ? flow_control->window / 4
                                                   : flow_control->window,
                             BURST * flow_control->limit);
}

bool flow_control_write(FlowControl *flow_control, size_t bytes, double now)
{
    flow_control->free_at =
        MAX(flow_control->free_at, now) + (double)bytes / ((1 - 2 * BURST) * flow_control->limit);
    if (flow_control->unanswered == (flow_control->answers ? MAX_UNANSWERED : 1))
        return false;
    flow_control->question[flow_control->unanswered].sent_at = now;
    flow_control->question[flow_control->unanswered++].bytes = (double)bytes;
    flow_control->in_flight += (double)bytes;
    return true;
}

void flow_control_answer(FlowControl *flow_control, double now)
{
    flow_control->answers = true;
    if (flow_control->unanswered == 0)
        return;
    double delay = now - flow_control->question[0].sent_at;
    double bytes = flow_control->question[0].bytes;
    flow_control->quickest = MIN(flow_control->quickest, delay);
    if (delay > flow_control->quickest + LONGEST_QUEUE)
        flow_control->window = MAX(flow_control->window - bytes / 4, LEAST_WINDOW);
    else if (flow_control->in_flight > flow_control->window / 3)
        flow_control->window += bytes / 4;
    flow_control->in_flight -= bytes;
    memmove(flow_control->question, flow_control->question + 1,
            --flow_control->unanswered * sizeof flow_control->question[0]);
}
