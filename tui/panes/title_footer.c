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

/* Returns a row's label and sets its width. Names of arrow keys are shortened to symbols. */
static const char *label_of(const Canvas *canvas, const KeyRow *row, int *width)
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
        label_of(canvas, row, &width);
        if (in_footer(row, context, conditions, priority))
            total += width + (int)strlen(row->hint) + 3;
    }
    return total - 1;
}

void footer_draw(Canvas *canvas, Rect line, KeyContext context, int conditions)
{
    int priority = 9;
    while (priority > 0 && footer_width(canvas, context, conditions, priority) > line.width)
        priority--;
    /* Help and quit come last. */
    for (int pass = 0; pass < 2; pass++) {
        for (const KeyRow *row = key_rows; row->label; row++) {
            bool last = row->action == ACTION_HELP || row->action == ACTION_QUIT;
            int width = 0;
            if (last != pass || !in_footer(row, context, conditions, priority))
                continue;
            canvas_text(canvas, &line, ACCENT, " %s", label_of(canvas, row, &width));
            canvas_text(canvas, &line, FAINT, " %s ", row->hint);
        }
    }
}

enum { HELP_COLUMNS = 40, HELP_ROWS = 22, LABEL_COLUMNS = 8 };

/* Returns the number of lines in the group that `row` begins, including its heading. */
static int group_lines(const KeyRow *row)
{
    int lines = 2;
    while ((++row)->label && !row->group)
        lines += row->help != NULL;
    return lines;
}

void key_help_draw(Canvas *canvas, Rect *area, int skipped)
{
    Rect rest = *area;
    bool two_columns = rest.width >= 2 * HELP_COLUMNS && rest.height >= HELP_ROWS;
    rest.height = two_columns ? HELP_ROWS : rest.height;
    Rect column = rect_take_left(&rest, HELP_COLUMNS);
    int used = 0;
    skipped = two_columns ? 0 : skipped;
    for (const KeyRow *row = key_rows; row->label; row++) {
        if (row->contexts == IN_MENU || !row->help)
            continue;
        if (two_columns && row->group && group_lines(row) > column.height)
            column = rect_take_left(&rest, HELP_COLUMNS);
        Rect heading = rect_take_top(&column, row->group && skipped-- <= 0);
        rect_take_left(&heading, 1);
        canvas_heading(canvas, heading, row->group ? row->group : "");
        Rect line = rect_take_top(&column, skipped-- <= 0);
        int width = 0;
        const char *label = label_of(canvas, row, &width);
        canvas_text(canvas, &line, ACCENT, "%*s%s  ", LABEL_COLUMNS - width, "", label);
        canvas_text(canvas, &line, PLAIN, "%s", row->help);
        used = MAX(used, column.y - area->y);
    }
    rect_take_top(area, used);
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
