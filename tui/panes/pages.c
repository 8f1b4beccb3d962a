#include "tui/panes/pages.h"

#include "tui/panes/key_help.h"

enum { LIST_COLUMNS = 34 };

static int paragraph_lines(int width, const char *text)
{
    return text ? canvas_paragraph(NULL, (Rect){.width = key_help_width(width) - 2}, PLAIN, text)
                : 0;
}

static int help_lines(int width, const Preset *preset)
{
    return key_help_lines(width) + 2 + paragraph_lines(width, preset->description) +
           paragraph_lines(width, preset->expect);
}

/* The last line of a help that scrolls says so. */
int page_help_overflow(Rect area, const Preset *preset)
{
    int lines = help_lines(area.width, preset);
    return lines > area.height ? lines - area.height + 1 : 0;
}

void page_draw_help(Canvas *canvas, Rect area, const Preset *preset, int scrolled)
{
    int overflow = page_help_overflow(area, preset);
    rect_take_top(&area, (area.height - help_lines(area.width, preset)) / 3);
    rect_take_left(&area, (area.width - key_help_width(area.width)) / 2);
    area.width = MIN(area.width, key_help_width(area.width));
    Rect more = rect_take_bottom(&area, overflow > 0);
    canvas_text(canvas, &more, WARNING, " %s",
                scrolled < overflow ? "more below: press down or PgDn" : "more above");
    key_help_draw(canvas, &area, MIN(scrolled, overflow));

    rect_take_top(&area, 1);
    rect_take_left(&area, 1);
    rect_take_right(&area, 1);
    canvas_heading(canvas, rect_take_top(&area, 1), preset->name);
    if (preset->description)
        rect_take_top(&area, canvas_paragraph(canvas, area, PLAIN, preset->description));
    if (preset->expect)
        canvas_paragraph(canvas, area, FAINT, preset->expect);
}

static void draw_list(Canvas *canvas, Rect area, const ChartData *data, int chosen)
{
    int count = (int)data->world->columns.count;
    canvas_heading(canvas, rect_take_top(&area, 1), "statistics");
    for (int i = CLAMP(chosen - area.height / 2, 0, MAX(count - area.height, 0)); i < count; i++) {
        Rect line = rect_take_top(&area, 1);
        ShortText value = text_of_compact(data->frame->report.value[i]);
        Rect number = rect_take_right(&line, (int)strlen(value.text) + 1);
        canvas_choice(canvas, &line, i == chosen);
        canvas_text(canvas, &line, i == chosen ? ACCENT : PLAIN, "%s",
                    data->world->columns.row[i].name);
        canvas_text(canvas, &number, i == chosen ? STRONG : PLAIN, " %s", value.text);
    }
}

void page_draw_statistics(Canvas *canvas, Rect area, const ChartData *data, int chosen)
{
    const Column *column = &data->world->columns.row[chosen];
    Rect hint = rect_take_bottom(&area, 1);
    canvas_text(canvas, &hint, PLAIN, " %s", column->help);
    draw_list(canvas, rect_take_left(&area, MIN(LIST_COLUMNS, area.width / 2)), data, chosen);
    rect_take_left(&area, 2);
    Chart chart = {column->name, data->by_generation->count >= 5, 1, {{chosen, HUE_CYAN}}};
    chart_draw(canvas, area, data, &chart);
}
