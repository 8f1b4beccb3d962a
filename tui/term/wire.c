#include "tui/term/wire.h"

#include <math.h>
#include <string.h>

#define LONGEST_QUEUE 0.03
#define LOST_AFTER 5.0

/* A write is at most this share of a second's bytes, and the rest of them are spread evenly. */
#define BURST 0.04

enum { LEAST_WINDOW = 2048, FIRST_WINDOW = 4096 };

Wire wire_open(double limit)
{
    return (Wire){limit, .quickest = HUGE_VAL, .window = FIRST_WINDOW};
}

double wire_ready_at(const Wire *wire)
{
    bool full = wire->unanswered == MAX_UNANSWERED || wire->in_flight >= wire->window;
    return wire->answers && full ? HUGE_VAL : wire->free_at;
}

size_t wire_allowance(Wire *wire, double now)
{
    if (wire->answers && wire->unanswered && now - wire->question[0].sent_at > LOST_AFTER)
        *wire = wire_open(wire->limit);
    return now < wire_ready_at(wire)
               ? 0
               : (size_t)MIN(wire->answers ? wire->window / 4 : wire->window, BURST * wire->limit);
}

bool wire_write(Wire *wire, size_t bytes, double now)
{
    wire->free_at = MAX(wire->free_at, now) + (double)bytes / ((1 - 2 * BURST) * wire->limit);
    if (wire->unanswered == (wire->answers ? MAX_UNANSWERED : 1))
        return false;
    wire->question[wire->unanswered].sent_at = now;
    wire->question[wire->unanswered++].bytes = (double)bytes;
    wire->in_flight += (double)bytes;
    return true;
}

void wire_answer(Wire *wire, double now)
{
    wire->answers = true;
    if (wire->unanswered == 0)
        return;
    double delay = now - wire->question[0].sent_at;
    double bytes = wire->question[0].bytes;
    wire->quickest = MIN(wire->quickest, delay);
    if (delay > wire->quickest + LONGEST_QUEUE)
        wire->window = MAX(wire->window - bytes / 4, LEAST_WINDOW);
    else if (wire->in_flight > wire->window / 3)
        wire->window += bytes / 4;
    wire->in_flight -= bytes;
    memmove(wire->question, wire->question + 1, --wire->unanswered * sizeof wire->question[0]);
}
