/* Draws points, lines and circles in braille: 2x4 dots a character, so dots are about square. */
#pragma once

#include "tui/draw/canvas.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };

/* A pen draws only on blanks and on other dots, unless `overwrites` is set. */
typedef struct {
    Canvas *canvas;
    Rect area; /* dot coordinates start at its top left corner, and are clipped to it */
    Style style;
    char ascii; /* drawn in place of braille if the canvas has no Unicode */
    bool overwrites;
} Pen;

/* Returns the braille character with one dot set. Combine several with `|`. */
wchar_t braille_glyph(int across, int down);

void braille_dot(const Pen *pen, double x, double y);
void braille_line(const Pen *pen, double x, double y, double to_x, double to_y);
void braille_circle(const Pen *pen, double x, double y, double radius);
