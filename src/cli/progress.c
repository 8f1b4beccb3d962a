#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static int shown; /* the length of the line */

void progress_show(uint64_t tick, uint64_t stop, double rate)
{
    if (rate <= 0 || tcgetpgrp(STDERR_FILENO) != getpgrp())
        return;
    uint64_t left = (uint64_t)MIN((double)(stop - tick) / rate + 0.5, 1e15);
    char line[128];
    int length =
        snprintf(line, sizeof line,
                 "tick %" PRIu64 " of %" PRIu64 " (%d%%), %.*f ticks/s, ETA %" PRIu64 ":%02d:%02d",
                 tick, stop, (int)(100.0 * (double)tick / (double)stop), rate < 100, rate,
                 left / 3600, (int)(left / 60 % 60), (int)(left % 60));
    fprintf(stderr, "\r%-*s", shown, line);
    shown = length;
}

void progress_clear(void)
{
    if (shown)
        fprintf(stderr, "\r%*s\r", shown, "");
    shown = 0;
}
