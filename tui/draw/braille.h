/* Lines in braille, at two by four dots to a character, which makes the dots about square. */
#pragma once

#include "tui/draw/canvas.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };

/* It draws only on blanks and on other dots, unless `covers` is set. */
typedef struct {
    Canvas *canvas;
    Rect area; /* dots are counted from its corner, and stay inside it */
    Style style;
    char ascii; /* for a whole character, without braille */
    bool covers;
} Pen;

/* The braille with one dot, which can be joined with others by `|`. */
wchar_t dots_glyph(int across, int down);

void dots_put(const Pen *pen, double x, double y);
void dots_line(const Pen *pen, double x, double y, double to_x, double to_y);
void dots_circle(const Pen *pen, double x, double y, double radius);
