#include "tui/panes/status_pane.h"

#include "tui/panes/world_view.h"

#include <inttypes.h>

/* Advances `line` to the middle of `whole`, or by one space if it is already that far. */
static void skip_to_middle(Canvas *canvas, Rect *line, Rect whole)
{
    canvas_text(canvas, line, PLAIN, "%*s", MAX(whole.x + whole.width / 2 - line->x, 1), "");
}

static void draw_population(Canvas *canvas, Rect *line, const World *world, size_t kind,
                            const Report *report)
{
    const Species *species = &world->species.row[kind];
    Cell cell = world_view_cell(canvas, world, sprite_of((uint32_t)kind, BRIGHTEST, 0));
    cell.style.shade = 0;
    if (cell.glyph)
        canvas_fill(canvas, rect_take_left(line, 1), cell.glyph, cell.style);
    canvas_text(canvas, line, PLAIN, "%s%s ", cell.glyph ? " " : "", species->name);
    if (report->extinct[kind])
        canvas_text(canvas, line, WARNING, "extinct");
    else if (species->column != NO_COLUMN)
        canvas_text(canvas, line, STRONG, "%s",
                    text_of_compact(report->value[species->column]).text);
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

/* The width of a species in the legend, with its glyph and the longest count. */
static int population_width(const World *world, size_t kind)
{
    enum { GLYPH_AND_COUNT = 9 };
    return (int)strlen(world->species.row[kind].name) + GLYPH_AND_COUNT;
}

static bool shares_line(const World *world, size_t kind, int width)
{
    return kind + 1 < world->species.count &&
           population_width(world, kind) + 1 + population_width(world, kind + 1) <= width;
}

int status_rows_needed(const World *world, int width, int available)
{
    int rows = 3;
    for (size_t kind = 0; kind < world->species.count; kind += 1 + shares_line(world, kind, width))
        rows++;
    return MAX(MIN(rows, available), rows - 2);
}

void status_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame)
{
    draw_time(canvas, rect_take_top(&area, 1), frame);
    for (size_t kind = 0; kind < world->species.count; kind++) {
        Rect line = rect_take_top(&area, 1);
        draw_population(canvas, &line, world, kind, &frame->report);
        if (!shares_line(world, kind, area.width))
            continue;
        kind++;
        int start = area.x + MIN(area.width / 2, area.width - population_width(world, kind));
        rect_take_left(&line, MAX(start - line.x, 1));
        draw_population(canvas, &line, world, kind, &frame->report);
    }
    Rect line = rect_take_top(&area, 1);
    const Playback *playback = &frame->playback;
    double rate = playback->paused && !playback->target_tick ? 0
                  : playback->rate > 0                       ? playback->rate
                                                             : (double)NAN;
    canvas_text(canvas, &line, PLAIN, "%s ticks/s", text_of_compact(rate).text);
    skip_to_middle(canvas, &line, area);
    canvas_text(canvas, &line, PLAIN, "seed %" PRIu64, frame->seed);
    canvas_text(canvas, &area, FAINT, "%s", frame->hardware.text);
}

void status_draw_timeline(Canvas *canvas, Rect line, const Frame *frame)
{
    double columns = (line.width - 1) / fmax((double)frame->playback.farthest_tick, 1);
    bool rewound = frame->report.tick < frame->playback.farthest_tick;
    Rect bar = line;
    int now = rewound ? (int)((double)frame->report.tick * columns) : line.width - 1;
    canvas_fill(canvas, rect_take_left(&bar, now),
                canvas_pick(canvas, rewound ? L'━' : L'─', rewound ? '=' : '-'),
                rewound ? ACCENT : FAINT);
    canvas_fill(canvas, bar, canvas_pick(canvas, L'─', '-'), FAINT);
    for (size_t i = 0; i < frame->edit_count; i++)
        canvas_put(canvas, line.x + (int)((double)frame->edits[i] * columns), line.y,
                   canvas_pick(canvas, L'┼', '+'), TINTED(HUE_YELLOW));
    canvas_put(canvas, line.x + now, line.y, canvas_pick(canvas, L'◆', '@'),
               rewound ? ACCENT : FAINT);
}

void status_draw_statistics(Canvas *canvas, Rect area, const World *world, const Report *report)
{
    if (area.height < 2)
        return;
    canvas_heading(canvas, rect_take_top(&area, 1), "statistics");
    int count = world_other_column_count(world);
    int width = (area.width + 2) / MAX((count + area.height - 1) / area.height, 1);
    Rect column = {0};
    for (size_t i = 0; i < world->columns.count; i++) {
        if (world_column_is_population(world, i))
            continue;
        if (column.height == 0) {
            column = rect_take_left(&area, width - 2);
            rect_take_left(&area, 2);
        }
        Rect line = rect_take_top(&column, 1);
        ShortText value = text_of_compact(report->value[i]);
        Rect number = rect_take_right(&line, (int)strlen(value.text) + 1);
        canvas_text(canvas, &line, FAINT, "%s", world->columns.row[i].name);
        canvas_text(canvas, &number, PLAIN, " %s", value.text);
    }
}
