/* A screenful of styled characters. Panes draw here, and only term/ turns it into output. */
#pragma once

#include "core/world.h"

typedef struct {
    int x, y, width, height;
} Rect;

/* The hues of a lens, from blue through green to red, follow those of Hue. */
enum { SHADES = 6, RAMP_HUES = 12 };

typedef struct {
    uint8_t hue;   /* a Hue */
    uint8_t shade; /* 1 to SHADES on the dark ground of the field; 0 on the terminal's own ground */
    uint8_t paper_hue, paper_shade; /* in place of that ground, unless the shade is 0 */
    bool bold, dim, reverse;
    bool solid; /* its two halves must be of one weight */
} Style;

#define PLAIN ((Style){0})
#define STRONG ((Style){.bold = true})
#define FAINT ((Style){.dim = true})
#define TINTED(tint) ((Style){.hue = (uint8_t)(tint)})
#define ACCENT ((Style){.hue = HUE_CYAN, .bold = true})
#define WARNING ((Style){.hue = HUE_YELLOW, .bold = true})
#define BANNER ((Style){.reverse = true})

typedef struct {
    wchar_t glyph; /* 0 under the right half of a wide one */
    Style style;
} Cell;

typedef struct {
    int width, height;
    bool unicode;
    int colours; /* 0, 8 or 256 */
    Cell *cells;
} Canvas;

/* The one that this canvas can show. */
static inline wchar_t canvas_pick(const Canvas *canvas, wchar_t unicode, char ascii)
{
    return canvas->unicode ? unicode : (wchar_t)ascii;
}

/* Only for a place inside it. */
static inline Cell *canvas_at(const Canvas *canvas, int x, int y)
{
    return &canvas->cells[y * canvas->width + x];
}

/* Whatever falls outside the canvas, or outside the `area` given, is dropped. */

void canvas_put(Canvas *canvas, int x, int y, wchar_t glyph, Style style);
void canvas_fill(Canvas *canvas, Rect area, wchar_t glyph, Style style);

/* Writes on the first row of `area`, and moves its left edge past the text. A character that
 * cannot be shown, as a control character cannot, becomes '?'. */
void canvas_text(Canvas *canvas, Rect *area, Style style, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Writes as many lines as the text needs, broken at spaces, and returns how many. */
int canvas_paragraph(Canvas *canvas, Rect area, Style style, const char *text);

/* Takes one column for the pointer of a list. */
void canvas_choice(Canvas *canvas, Rect *line, bool chosen);

/* A title, and a rule to the end of the first row. */
void canvas_heading(Canvas *canvas, Rect area, const char *title);

/* Each cuts a piece off an area, and returns it. */
Rect rect_take_top(Rect *area, int rows);
Rect rect_take_bottom(Rect *area, int rows);
Rect rect_take_left(Rect *area, int columns);
Rect rect_take_right(Rect *area, int columns);

bool rect_holds(Rect area, int x, int y);
