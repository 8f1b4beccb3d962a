#include "tui/draw/braille.h"

enum { BRAILLE = 0x2800, MAX_STEPS = 4096 };

wchar_t braille_glyph(int across, int down)
{
    static const wchar_t bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    return BRAILLE | bits[down][across];
}

void braille_dot(const Pen *pen, double x, double y)
{
    Rect area = pen->area;
    if (!(x >= 0 && x < area.width * DOTS_ACROSS && y >= 0 && y < area.height * DOTS_DOWN))
        return;
    Cell *cell = canvas_at(pen->canvas, area.x + (int)x / DOTS_ACROSS, area.y + (int)y / DOTS_DOWN);
    bool dotted = cell->glyph >> 8 == BRAILLE >> 8;
    if (!dotted && cell->glyph != L' ' && cell->glyph != L'·' && !pen->overwrites)
        return;
    wchar_t dots =
        (dotted ? cell->glyph : 0) | braille_glyph((int)x % DOTS_ACROSS, (int)y % DOTS_DOWN);
    *cell = (Cell){canvas_pick(pen->canvas, dots, pen->ascii),
                   dotted && !pen->overwrites && pen->style.shade < cell->style.shade ? cell->style
                                                                                      : pen->style};
}

void braille_line(const Pen *pen, double x, double y, double to_x, double to_y)
{
    int steps = (int)fmin(fmax(fabs(to_x - x), fabs(to_y - y)) + 1, MAX_STEPS);
    for (int step = 0; step <= steps; step++)
        braille_dot(pen, x + (to_x - x) * step / steps, y + (to_y - y) * step / steps);
}

void braille_circle(const Pen *pen, double x, double y, double radius)
{
    int steps = (int)fmin(2 * M_PI * radius + 1, MAX_STEPS);
    for (int step = 0; step < steps; step++)
        braille_dot(pen, x + radius * cos(2 * M_PI * step / steps),
                    y + radius * sin(2 * M_PI * step / steps));
}
