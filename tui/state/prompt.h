/* A one-line text input, for typing a parameter's value, a tick or a search. */
#pragma once

#include "base/text.h"

typedef struct {
    enum { PROMPT_CLOSED, PROMPT_VALUE, PROMPT_TICK, PROMPT_SEARCH } kind;
    const char *label;
    ShortText hint, typed;
    bool is_selected; /* typing replaces the text, until Backspace or an arrow key keeps it */
} Prompt;

/* Handles one key, and returns true for Enter. Escape closes the prompt. */
bool prompt_handle_key(Prompt *prompt, int key);
