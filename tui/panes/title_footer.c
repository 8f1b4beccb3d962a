#include "tui/panes/title_footer.h"

#include "tui/panes/layout.h"

Rect title_draw(Canvas *canvas, Rect bar, const char *left, const char *right)
{
    Style strong = {.reverse = true, .bold = true};
    canvas_fill(canvas, bar, L' ', BANNER);
    Rect end = rect_take_right(&bar, (int)strlen(right) + 2);
    canvas_text(canvas, &end, strong, " %s", right);
    canvas_text(canvas, &bar, strong, " ecotone ");
    canvas_text(canvas, &bar, BANNER, " %s", left);
    return bar;
}

const char *key_label(const Canvas *canvas, const KeyRow *row, int *width)
{
    static const char *const arrows[][3] = {
        {"up down", "↑↓", "^v"}, {"left right", "←→", "<>"}, {"arrows", "←↑↓→", "<^v>"}};
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        *width = (int)strlen(arrows[i][2]);
        if (strcmp(row->label, arrows[i][0]) == 0)
            return arrows[i][canvas->unicode ? 1 : 2];
    }
    *width = (int)strlen(row->label);
    return row->label;
}

static bool in_footer(const KeyRow *row, KeyContext context, int conditions, int priority)
{
    return row->contexts & context && row->hint && !(row->needs & ~conditions) &&
           row->priority <= priority;
}

static int footer_width(const Canvas *canvas, KeyContext context, int conditions, int priority)
{
    int total = 0;
    for (const KeyRow *row = key_rows; row->label; row++) {
        int width = 0;
        key_label(canvas, row, &width);
        if (in_footer(row, context, conditions, priority))
            total += width + (int)strlen(row->hint) + 3;
    }
    return total - 1;
}

void footer_draw(Canvas *canvas, Rect line, KeyContext context, int conditions)
{
    int priority = 10;
    while (priority > 0 && footer_width(canvas, context, conditions, priority) > line.width)
        priority--;
    /* Help and quit come last. */
    for (int pass = 0; pass < 2; pass++) {
        for (const KeyRow *row = key_rows; row->label; row++) {
            bool last = row->action == ACTION_HELP || row->action == ACTION_QUIT;
            int width = 0;
            if (last != pass || !in_footer(row, context, conditions, priority))
                continue;
            canvas_text(canvas, &line, ACCENT, " %s", key_label(canvas, row, &width));
            canvas_text(canvas, &line, FAINT, " %s ", row->hint);
        }
    }
}

void notice_draw(Canvas *canvas, Rect line, const char *text)
{
    enum { MAX_LINES = 6 };
    int needed = canvas_paragraph(canvas, (Rect){.width = line.width - 1}, WARNING, text);
    int lines = CLAMP(needed, 1, MAX_LINES);
    Rect area = {line.x, line.y + 1 - lines, line.width, lines};
    canvas_fill(canvas, area, L' ', PLAIN);
    rect_take_left(&area, 1);
    canvas_paragraph(canvas, area, WARNING, text);
}

bool too_small_draw(Canvas *canvas)
{
    if (layout_fits(canvas->width, canvas->height))
        return false;
    char notice[80];
    snprintf(notice, sizeof notice, "Too small: ecotone needs %dx%d. q quits.", MIN_SCREEN_WIDTH,
             MIN_SCREEN_HEIGHT);
    canvas_paragraph(canvas, (Rect){0, 0, canvas->width, canvas->height}, PLAIN, notice);
    return true;
}
