#include "tui/panes/twin_panes.h"

#include <inttypes.h>

void twin_draw_label(Canvas *canvas, Rect line, const World *world, const Frame *frame, Twin twin,
                     bool is_active)
{
    Style style = is_active ? (Style){.hue = HUE_CYAN, .bold = true, .reverse = true} : STRONG;
    canvas_text(canvas, &line, style, is_active ? "[%c]" : " %c ", 'A' + twin);
    if (frame->report.ended)
        canvas_text(canvas, &line, WARNING, " ended");
    EACH_ROW (species, world->species) {
        if (species->column == NO_COLUMN)
            continue;
        ShortText text = text_format(" %s %s", species->name,
                                     text_of_compact(frame->report.value[species->column]).text);
        if ((int)strlen(text.text) > line.width)
            break;
        canvas_text(canvas, &line, is_active ? PLAIN : FAINT, "%s", text.text);
    }
}

typedef struct {
    const char *name;
    ShortText a, b;
} Difference;

static size_t list_differences(const World *world, const Frame *a, const Frame *b, Difference *list)
{
    size_t count = 0;
    EACH_ROW (param, world->params) {
        double first = a->params.value[param->index];
        double second = b->params.value[param->index];
        if (first != second)
            list[count++] =
                (Difference){param->name, param_format(param, first), param_format(param, second)};
    }
    if (a->seed != b->seed)
        list[count++] = (Difference){"seed", text_format("%" PRIu64, a->seed),
                                     text_format("%" PRIu64, b->seed)};
    if (a->strokes != b->strokes)
        list[count++] = (Difference){"brush strokes", text_format("%" PRIu64, a->strokes),
                                     text_format("%" PRIu64, b->strokes)};
    return count;
}

/* The values are never cut, so a narrow pane shortens the name. */
static void draw_row(Canvas *canvas, Rect line, const Difference *row, int width, Style name_style)
{
    Rect values = rect_take_right(&line, 2 * width + 2);
    canvas_text(canvas, &values, STRONG, " %*s %*s", width, row->a.text, width, row->b.text);
    canvas_text(canvas, &line, name_style, "%s", row->name);
}

static void draw_hashes(Canvas *canvas, Rect area, const Frame *a, const Frame *b)
{
    if (!a->hash || !b->hash || a->report.tick != b->report.tick)
        return;
    if (a->hash == b->hash)
        canvas_text(canvas, &area, FAINT, "same state, hash %016" PRIx64, a->hash);
    else
        canvas_text(canvas, &area, FAINT, "the states differ");
}

/* Where a name and its values do not fit on one line, each difference takes two. */
static void draw_narrow(Canvas *canvas, Rect area, const Difference *list, size_t count)
{
    size_t shown = MIN(count, (size_t)area.height / 2);
    for (size_t i = 0; i < shown; i++) {
        Rect name = rect_take_top(&area, 1);
        Rect values = rect_take_top(&area, 1);
        canvas_text(canvas, &name, PLAIN, i + 1 == shown && shown < count ? "%s +%zu" : "%s",
                    list[i].name, count - shown);
        canvas_text(canvas, &values, STRONG, "A %s B %s", list[i].a.text, list[i].b.text);
    }
}

void twin_draw_differences(Canvas *canvas, Rect area, const World *world, const Frame *a,
                           const Frame *b)
{
    enum { MAX_WIDTH = 60, MIN_VALUE_WIDTH = 4, MIN_NAME_WIDTH = 11 };
    Difference list[MAX_PARAMS + 2];
    size_t count = list_differences(world, a, b, list);
    area.width = MIN(area.width, MAX_WIDTH);
    size_t shown = MIN(count, (size_t)MAX(area.height - 1, 0));
    int width = MIN_VALUE_WIDTH;
    for (size_t i = 0; i < shown; i++)
        width = MAX(width, (int)MAX(strlen(list[i].a.text), strlen(list[i].b.text)));
    if (count > 0 && area.width < MIN_NAME_WIDTH + 2 * width + 2) {
        draw_narrow(canvas, area, list, count);
        return;
    }
    ShortText title =
        shown < count ? text_format("%zu differences", count) : text_format("differences");
    draw_row(canvas, rect_take_top(&area, 1), &(Difference){title.text, {"A"}, {"B"}}, width,
             STRONG);
    for (size_t i = 0; i < shown; i++)
        draw_row(canvas, rect_take_top(&area, 1), &list[i], width, PLAIN);
    Rect line = rect_take_top(&area, count == 0);
    canvas_text(canvas, &line, FAINT, "none");
    draw_hashes(canvas, area, a, b);
}
