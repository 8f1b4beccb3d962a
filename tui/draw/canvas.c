#include "tui/draw/canvas.h"

#include <stdarg.h>

void canvas_put(Canvas *canvas, int x, int y, wchar_t glyph, Style style)
{
    if (x >= 0 && x < canvas->width && y >= 0 && y < canvas->height)
        *canvas_at(canvas, x, y) = (Cell){glyph, style};
}

void canvas_fill(Canvas *canvas, Rect area, wchar_t glyph, Style style)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++)
            canvas_put(canvas, x, y, glyph, style);
    }
}

static wchar_t next_glyph(const char **text)
{
    wchar_t glyph = 0;
    size_t length = mbrtowc(&glyph, *text, strlen(*text), &(mbstate_t){0});
    bool valid = length < (size_t)-2;
    *text += valid ? length : 1;
    return valid && wcwidth(glyph) >= 0 ? glyph : L'?';
}

void canvas_text(Canvas *canvas, Rect *area, Style style, const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    for (const char *text = line; *text && area->height > 0;) {
        wchar_t glyph = next_glyph(&text);
        int width = wcwidth(glyph);
        if (width > area->width)
            return;
        Rect place = rect_take_left(area, width);
        for (int i = 0; i < width; i++)
            canvas_put(canvas, place.x + i, place.y, i == 0 ? glyph : 0, style);
    }
}

int canvas_paragraph(Canvas *canvas, Rect area, Style style, const char *text)
{
    int lines = 0;
    for (; *text && area.width > 0; lines++) {
        int length = (int)strnlen(text, (size_t)area.width + 1);
        if (length > area.width) {
            const char *space = memrchr(text, ' ', (size_t)length);
            length = space && space > text ? (int)(space - text) : area.width;
        }
        Rect line = rect_take_top(&area, 1);
        canvas_text(canvas, &line, style, "%.*s", length, text);
        text += length;
        text += strspn(text, " ");
    }
    return lines;
}

void canvas_choice(Canvas *canvas, Rect *line, bool chosen)
{
    canvas_fill(canvas, rect_take_left(line, 1), chosen ? canvas_pick(canvas, L'▸', '>') : L' ',
                ACCENT);
}

void canvas_heading(Canvas *canvas, Rect area, const char *title)
{
    Rect line = rect_take_top(&area, 1);
    canvas_text(canvas, &line, STRONG, "%s ", title);
    canvas_fill(canvas, line, canvas_pick(canvas, L'─', '-'), FAINT);
}

Rect rect_take_top(Rect *area, int rows)
{
    Rect piece = {area->x, area->y, area->width, CLAMP(rows, 0, area->height)};
    area->y += piece.height;
    area->height -= piece.height;
    return piece;
}

Rect rect_take_bottom(Rect *area, int rows)
{
    rows = CLAMP(rows, 0, area->height);
    area->height -= rows;
    return (Rect){area->x, area->y + area->height, area->width, rows};
}

Rect rect_take_left(Rect *area, int columns)
{
    Rect piece = {area->x, area->y, CLAMP(columns, 0, area->width), area->height};
    area->x += piece.width;
    area->width -= piece.width;
    return piece;
}

Rect rect_take_right(Rect *area, int columns)
{
    columns = CLAMP(columns, 0, area->width);
    area->width -= columns;
    return (Rect){area->x + area->width, area->y, columns, area->height};
}

bool rect_contains(Rect area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
