/* A screenful of styled characters. Panes draw on a canvas, and only tui/term writes it out. */
#pragma once

#include "core/world.h"

typedef struct {
    int x, y, width, height;
} Rect;

/* RAMP_HUES more hues, numbered from HUE_COUNT, show a trait: blue through green to red. */
enum { SHADES = 6, RAMP_HUES = 12 };

typedef struct {
    uint8_t hue;   /* a Hue, or a step of the trait ramp */
    uint8_t shade; /* 1 to SHADES on the world view's dark background; 0 on the terminal's own */
    uint8_t bg_hue, bg_shade; /* the background colour, unless bg_shade is 0 */
    bool bold, dim, reverse;
    bool solid; /* a half block: its halves must match, so bold and dim never stand in for shade */
} Style;

#define PLAIN ((Style){0})
#define STRONG ((Style){.bold = true})
#define FAINT ((Style){.dim = true})
#define TINTED(tint) ((Style){.hue = (uint8_t)(tint)})
#define ACCENT ((Style){.hue = HUE_CYAN, .bold = true})
#define WARNING ((Style){.hue = HUE_YELLOW, .bold = true})
#define BANNER ((Style){.reverse = true})

typedef struct {
    wchar_t glyph; /* 0 in the right half of a double-width character */
    Style style;
} Cell;

typedef struct {
    int width, height;
    bool unicode;
    int colours; /* 0, 8 or 256 */
    Cell *cells;
} Canvas;

/* Returns the Unicode glyph if the canvas can show it, and otherwise the ASCII one. */
static inline wchar_t canvas_pick(const Canvas *canvas, wchar_t unicode, char ascii)
{
    return canvas->unicode ? unicode : (wchar_t)ascii;
}

/* The position must be inside the canvas. */
static inline Cell *canvas_at(const Canvas *canvas, int x, int y)
{
    return &canvas->cells[y * canvas->width + x];
}

/* The drawing functions clip to the canvas, and to `area` if they take one. */

void canvas_put(Canvas *canvas, int x, int y, wchar_t glyph, Style style);
void canvas_fill(Canvas *canvas, Rect area, wchar_t glyph, Style style);

/* Writes on the first row of `area`, and moves its left edge past the text. Invalid and unprintable
 * characters, such as control characters, become '?'. */
void canvas_text(Canvas *canvas, Rect *area, Style style, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Writes text wrapped at spaces, and returns the number of lines that it needs. An area with no
 * height only counts them, and needs no canvas. */
int canvas_paragraph(Canvas *canvas, Rect area, Style style, const char *text);

/* Takes the first column of a list's line, and draws the selection marker there if `chosen`. */
void canvas_choice(Canvas *canvas, Rect *line, bool chosen);

/* Writes a title on the first row, followed by a horizontal rule. */
void canvas_heading(Canvas *canvas, Rect area, const char *title);

/* Each of these removes a strip from one side of `area`, and returns the strip. */
Rect rect_take_top(Rect *area, int rows);
Rect rect_take_bottom(Rect *area, int rows);
Rect rect_take_left(Rect *area, int columns);
Rect rect_take_right(Rect *area, int columns);

bool rect_contains(Rect area, int x, int y);
