#include "tui/chrome.h"

#include "tui/layout.h"

Rect chrome_title(Canvas *canvas, Rect bar, const char *left, const char *right)
{
    Style strong = {.reverse = true, .bold = true};
    canvas_fill(canvas, bar, L' ', BANNER);
    Rect end = rect_take_right(&bar, (int)strlen(right) + 2);
    canvas_text(canvas, &end, strong, " %s", right);
    canvas_text(canvas, &bar, strong, " ecotone ");
    canvas_text(canvas, &bar, BANNER, " %s", left);
    return bar;
}

/* Arrows are shorter as pictures. */
static const char *footer_label(const Canvas *canvas, const KeyRow *row, int *width)
{
    int key = row->bindings[0].key;
    bool arrows = key == PRESS_UP || key == PRESS_LEFT;
    *width = arrows ? 2 : (int)strlen(row->label);
    if (!arrows)
        return row->label;
    if (canvas->unicode)
        return key == PRESS_UP ? "↑↓" : "←→";
    return key == PRESS_UP ? "^v" : "<>";
}

static bool in_footer(const KeyRow *row, Context context, int rank)
{
    return row->context == context && row->hint && row->rank <= rank;
}

static int footer_width(const Canvas *canvas, Context context, int rank)
{
    int total = 0;
    for (const KeyRow *row = key_rows; row->label; row++) {
        int width = 0;
        footer_label(canvas, row, &width);
        if (in_footer(row, context, rank))
            total += width + (int)strlen(row->hint) + 3;
    }
    return total - 1;
}

void chrome_footer(Canvas *canvas, Rect line, Context context)
{
    int rank = 9;
    while (rank > 0 && footer_width(canvas, context, rank) > line.width)
        rank--;
    for (const KeyRow *row = key_rows; row->label; row++) {
        if (!in_footer(row, context, rank))
            continue;
        int width = 0;
        canvas_text(canvas, &line, ACCENT, " %s", footer_label(canvas, row, &width));
        canvas_text(canvas, &line, FAINT, " %s ", row->hint);
    }
}

void chrome_keys(Canvas *canvas, Rect *area, Context context)
{
    for (const KeyRow *row = key_rows; row->label; row++) {
        if (row->context != context)
            continue;
        Rect line = rect_take_top(area, 1);
        canvas_text(canvas, &line, ACCENT, "%10s  ", row->label);
        canvas_text(canvas, &line, PLAIN, "%s", row->help);
    }
}

bool chrome_too_small(Canvas *canvas)
{
    if (layout_fits(canvas->width, canvas->height))
        return false;
    char notice[80];
    snprintf(notice, sizeof notice, "Too small: ecotone needs %dx%d. q quits.", LEAST_WIDTH,
             LEAST_HEIGHT);
    canvas_paragraph(canvas, (Rect){0, 0, canvas->width, canvas->height}, PLAIN, notice);
    return true;
}
