#include "tui/panes/key_help.h"

#include "tui/panes/title_footer.h"

enum { COLUMN_WIDTH = 40, MAX_HELP_COLUMNS = 3, LABEL_WIDTH = 8 };

static bool is_listed(const KeyRow *row)
{
    return row->help && row->contexts & IN_ANY;
}

/* The lines of the group that a row begins, with its heading. */
static int group_lines(const KeyRow *row)
{
    int lines = 2;
    while ((++row)->label && !row->group)
        lines += is_listed(row);
    return lines;
}

static int columns_needed(int lines)
{
    int columns = 1;
    int used = 0;
    for (const KeyRow *row = key_rows; row->label; row++) {
        int more = row->group && is_listed(row) ? group_lines(row) : 0;
        columns += used + more > lines;
        used = used + more > lines ? more : used + more;
    }
    return columns;
}

int key_help_width(int width)
{
    return CLAMP(width / COLUMN_WIDTH, 1, MAX_HELP_COLUMNS) * COLUMN_WIDTH;
}

int key_help_lines(int width)
{
    int lines = 1;
    while (columns_needed(lines) > key_help_width(width) / COLUMN_WIDTH)
        lines++;
    return lines;
}

static Rect line_at(Rect area, int column, int line)
{
    return (Rect){area.x + column * COLUMN_WIDTH, area.y + line, COLUMN_WIDTH,
                  line >= 0 && line < area.height};
}

void key_help_draw(Canvas *canvas, Rect *area, int skipped)
{
    int lines = key_help_lines(area->width);
    int column = 0;
    int line = 0;
    for (const KeyRow *row = key_rows; row->label; row++) {
        if (!is_listed(row))
            continue;
        if (row->group && line + group_lines(row) > lines) {
            column++;
            line = 0;
        }
        if (row->group) {
            Rect heading = line_at(*area, column, line++ - skipped);
            rect_take_left(&heading, 1);
            canvas_heading(canvas, heading, row->group);
        }
        Rect text = line_at(*area, column, line++ - skipped);
        int width = 0;
        const char *label = key_label(canvas, row, &width);
        canvas_text(canvas, &text, ACCENT, "%*s%s ", MAX(LABEL_WIDTH - width, 0), "", label);
        canvas_text(canvas, &text, PLAIN, " %s", row->help);
    }
    rect_take_top(area, lines - skipped);
}
