#include "cli/progress.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static atomic_int shown_length; /* 0 if no progress line is on the screen */

void progress_show_units(const char *unit, uint64_t done, uint64_t total, double rate)
{
    if (tcgetpgrp(STDERR_FILENO) != getpgrp())
        return;
    char line[160];
    int length = snprintf(line, sizeof line, "%s %" PRIu64 " of %" PRIu64 " (%d%%)", unit, done,
                          total, (int)(100.0 * (double)done / (double)MAX(total, 1)));
    if (rate > 0)
        length += snprintf(line + length, sizeof line - (size_t)length, ", %.*f %ss/s, ETA %s",
                           (rate < 100) + (rate < 1), rate, unit,
                           text_of_duration((double)(total - done) / rate).text);
    fprintf(stderr, "\r%-*s", shown_length, line);
    shown_length = length;
}

void progress_show(uint64_t tick, uint64_t stop, double rate)
{
    if (rate > 0)
        progress_show_units("tick", tick, stop, rate);
}

void progress_clear(void)
{
    if (shown_length)
        fprintf(stderr, "\r%*s\r", shown_length, "");
    shown_length = 0;
}
