#include "tui/status.h"

#include <inttypes.h>

Cell status_cell(const Canvas *canvas, const World *world, Mark mark)
{
    const Species *species = &world->species.row[mark_species(mark)];
    uint32_t glyph = mark_glyph(mark);
    Style style = {.hue = (uint8_t)mark_hue(mark, species->hue),
                   .shade = (uint8_t)(1 + mark_shade(mark) * SHADES / (BRIGHTEST + 1)),
                   .bold = species->bold};
    return (Cell){canvas_pick(canvas, species->glyphs[glyph], species->ascii[glyph]), style};
}

/* Moves on to the middle of the line, or just one space if that is used already. */
static void skip_to_middle(Canvas *canvas, Rect *line, Rect whole)
{
    canvas_text(canvas, line, PLAIN, "%*s", MAX(whole.x + whole.width / 2 - line->x, 1), "");
}

static void draw_population(Canvas *canvas, Rect *line, const World *world, size_t kind,
                            const Report *report)
{
    const Species *species = &world->species.row[kind];
    Cell cell = status_cell(canvas, world, mark_of((uint32_t)kind, BRIGHTEST, 0));
    cell.style.shade = 0;
    if (cell.glyph)
        canvas_fill(canvas, rect_take_left(line, 1), cell.glyph, cell.style);
    canvas_text(canvas, line, PLAIN, "%s%s ", cell.glyph ? " " : "", species->name);
    if (report->extinct[kind])
        canvas_text(canvas, line, WARNING, "extinct");
    else
        canvas_text(canvas, line, STRONG, "%s", short_number(report->value[species->column]).text);
}

static void draw_time(Canvas *canvas, Rect whole, const Frame *frame)
{
    Rect line = whole;
    uint64_t tick = frame->report.tick;
    canvas_text(canvas, &line, STRONG, "tick %" PRIu64, tick);
    if (frame->plan.generations == 0)
        return;
    uint64_t length = frame->plan.generation_ticks;
    skip_to_middle(canvas, &line, whole);
    canvas_text(canvas, &line, STRONG, "generation %" PRIu64,
                length && tick ? (tick - 1) / length + 1 : 1);
}

void status_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame)
{
    draw_time(canvas, rect_take_top(&area, 1), frame);
    for (size_t kind = 0; kind < world->species.count; kind += 2) {
        Rect line = rect_take_top(&area, 1);
        draw_population(canvas, &line, world, kind, &frame->report);
        skip_to_middle(canvas, &line, area);
        if (kind + 1 < world->species.count)
            draw_population(canvas, &line, world, kind + 1, &frame->report);
    }
    Rect line = rect_take_top(&area, 1);
    canvas_text(canvas, &line, PLAIN, "%s ticks/s",
                frame->paused ? "0"
                              : short_number(frame->rate > 0 ? frame->rate : (double)NAN).text);
    skip_to_middle(canvas, &line, area);
    canvas_text(canvas, &line, PLAIN, "seed %" PRIu64, frame->seed);
    canvas_text(canvas, &area, FAINT, "%s", frame->hardware.text);
}

static bool is_population(const World *world, size_t column)
{
    for (size_t kind = 0; kind < world->species.count; kind++) {
        if ((size_t)world->species.row[kind].column == column)
            return true;
    }
    return false;
}

void status_draw_statistics(Canvas *canvas, Rect area, const World *world, const Report *report)
{
    if (area.height < 2)
        return;
    canvas_heading(canvas, rect_take_top(&area, 1), "statistics");
    int count = (int)(world->columns.count - world->species.count);
    int width = (area.width + 2) / ((count + area.height - 1) / area.height);
    Rect column = {0};
    for (size_t i = 0; i < world->columns.count; i++) {
        if (is_population(world, i))
            continue;
        if (column.height == 0) {
            column = rect_take_left(&area, width - 2);
            rect_take_left(&area, 2);
        }
        Rect line = rect_take_top(&column, 1);
        Word value = short_number(report->value[i]);
        Rect number = rect_take_right(&line, (int)strlen(value.text) + 1);
        canvas_text(canvas, &line, FAINT, "%s", world->columns.row[i].name);
        canvas_text(canvas, &number, PLAIN, " %s", value.text);
    }
}
