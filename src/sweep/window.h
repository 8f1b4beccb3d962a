/* The rows that a run's statistics are averaged over. The unit is generations if the run has them,
 * and otherwise ticks. */
#pragma once

#include "config/preset.h"

typedef struct {
    enum { WINDOW_LAST_ROW, WINDOW_LAST, WINDOW_BETWEEN } kind;
    uint64_t from, to; /* inclusive; WINDOW_LAST has its length in `to` */
} Window;

bool window_parse(Window *window, const char *text, Error *error);

/* Converts a window to an inclusive range of ticks, for a run of `preset`. */
void window_ticks(Window window, const Preset *preset, uint64_t *first, uint64_t *last);

/* Fails unless the text is a window that overlaps a run of `preset`. */
bool window_check(const char *text, const Preset *preset, Error *error);

/* Returns a phrase such as "over generations 61 to 80". */
ShortText window_describe(const char *text, const Preset *preset);
