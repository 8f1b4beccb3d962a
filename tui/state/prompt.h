/* A one-line text input, for typing a parameter's value or a tick. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *label; /* NULL while the prompt is closed */
    ShortText hint, typed;
} Prompt;

/* Handles one key, and returns true for Enter. Escape closes the prompt. */
bool prompt_handle_key(Prompt *prompt, int key);
