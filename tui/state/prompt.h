/* A line to type a value on. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *label; /* NULL while it is closed */
    ShortText hint, typed;
} Prompt;

/* Returns true for Enter. Escape closes it. */
bool prompt_take(Prompt *prompt, int key);
