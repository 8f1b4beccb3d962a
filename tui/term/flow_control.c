#include "tui/term/flow_control.h"

#include <math.h>
#include <string.h>

#define MAX_QUEUE_SECONDS 0.03
#define QUERY_TIMEOUT_SECONDS 5.0

/* One write is at most this fraction of a second's limit, and writes are spaced evenly. */
#define BURST_FRACTION 0.04

enum { MIN_WINDOW = 2048, INITIAL_WINDOW = 4096 };

FlowControl flow_control_open(double limit)
{
    return (FlowControl){limit, .min_delay = HUGE_VAL, .window = INITIAL_WINDOW};
}

double flow_control_ready_at(const FlowControl *flow)
{
    bool full = flow->unanswered == MAX_UNANSWERED || flow->in_flight >= flow->window;
    return flow->has_answered && full ? HUGE_VAL : flow->free_at;
}

size_t flow_control_allowance(FlowControl *flow, double now)
{
    if (flow->has_answered && flow->unanswered &&
        now - flow->queries[0].sent_at > QUERY_TIMEOUT_SECONDS)
        *flow = flow_control_open(flow->limit);
    return now < flow_control_ready_at(flow)
               ? 0
               : (size_t)MIN(flow->has_answered ? flow->window / 4 : flow->window,
                             BURST_FRACTION * flow->limit);
}

bool flow_control_write(FlowControl *flow, size_t bytes, double now)
{
    flow->free_at =
        MAX(flow->free_at, now) + (double)bytes / ((1 - 2 * BURST_FRACTION) * flow->limit);
    if (flow->unanswered == (flow->has_answered ? MAX_UNANSWERED : 1))
        return false;
    flow->queries[flow->unanswered].sent_at = now;
    flow->queries[flow->unanswered++].bytes = (double)bytes;
    flow->in_flight += (double)bytes;
    return true;
}

void flow_control_answer(FlowControl *flow, double now)
{
    flow->has_answered = true;
    if (flow->unanswered == 0)
        return;
    double delay = now - flow->queries[0].sent_at;
    double bytes = flow->queries[0].bytes;
    flow->min_delay = MIN(flow->min_delay, delay);
    if (delay > flow->min_delay + MAX_QUEUE_SECONDS)
        flow->window = MAX(flow->window - bytes / 4, MIN_WINDOW);
    else if (flow->in_flight > flow->window / 3)
        flow->window += bytes / 4;
    flow->in_flight -= bytes;
    memmove(flow->queries, flow->queries + 1, --flow->unanswered * sizeof flow->queries[0]);
}
