/* A line to type a value on. */
#pragma once

#include "tui/canvas.h"

typedef struct {
    const char *label; /* NULL while it is closed */
    Word hint, typed;
} Prompt;

/* Returns true for Enter. Escape closes it. */
bool prompt_take(Prompt *prompt, int key);

void prompt_draw(Canvas *canvas, Rect line, const Prompt *prompt);
