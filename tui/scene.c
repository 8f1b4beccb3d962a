#include "tui/scene.h"

#include "tui/chrome.h"
#include "tui/layout.h"
#include "tui/status.h"

static void draw_title(Canvas *canvas, Rect bar, const Scene *scene)
{
    static const char *const roles[] = {[ROLE_OWNER] = "",
                                        [ROLE_ONLOOKER] = "attached, read-only; ",
                                        [ROLE_CONTROLLER] = "attached, in control; ",
                                        [ROLE_LEFT_BEHIND] = ""};
    char state[80];
    int used = snprintf(state, sizeof state, "%s", roles[scene->role]);
    const char *word = scene->role == ROLE_LEFT_BEHIND ? "the job has ended"
                       : scene->paused                 ? "paused"
                       : isinf(scene->speed)           ? "speed unlimited"
                                                       : NULL;
    if (word)
        snprintf(state + used, sizeof state - (size_t)used, "%s", word);
    else
        snprintf(state + used, sizeof state - (size_t)used, "speed %g/s", scene->speed);
    bar = chrome_title(canvas, bar, scene->preset->name, state);

    const View *view = scene->frame ? &scene->frame->view : NULL;
    const Camera *camera = &scene->camera;
    if (view && view->columns > 0 && camera_is_close(camera, view))
        canvas_text(
            canvas, &bar, BANNER, "   x %s-%s y %s-%s of %sx%s", short_number(view->left).text,
            short_number(view->left + view->columns * view->step_x).text,
            short_number(view->top).text, short_number(view->top + view->rows * view->step_y).text,
            short_number(camera->width).text, short_number(camera->height).text);
}

/* Just after a resize, the frame may be larger than the pane. */
static void draw_field(Canvas *canvas, Rect area, const World *world, const Frame *frame)
{
    int columns = MIN((int)frame->view.columns, area.width);
    int rows = MIN((int)frame->view.rows, area.height);
    area.x += (area.width - columns) / 2;
    area.y += (area.height - rows) / 2;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            Mark mark = frame_marks(frame)[(size_t)y * frame->view.columns + (size_t)x];
            Cell cell =
                mark ? status_cell(canvas, world, mark) : (Cell){L' ', {.shade = SHADES / 2}};
            canvas_put(canvas, area.x + x, area.y + y, cell.glyph, cell.style);
        }
    }
}

static void draw_lens_legend(Canvas *canvas, Rect field, const World *world, const Frame *frame)
{
    uint32_t lens = frame->view.lens - 1;
    Rect line = rect_take_bottom(&field, 1);
    canvas_fill(canvas, line, L' ', PLAIN);
    canvas_text(canvas, &line, STRONG, " %s ", world->lenses.row[lens].name);
    canvas_text(canvas, &line, PLAIN, "%s ", short_number(frame->plan.lens_low[lens]).text);
    for (int step = 0; step < LENS_HUES; step++) {
        Style style = {.hue = (uint8_t)lens_hue((float)step + 0.5F, 0, LENS_HUES),
                       .shade = SHADES - 1};
        canvas_fill(canvas, rect_take_left(&line, 2), canvas_pick(canvas, L'█', '#'), style);
    }
    canvas_text(canvas, &line, PLAIN, " %s", short_number(frame->plan.lens_high[lens]).text);
}

/* As many as have room, from the chosen one on. */
static void draw_charts(Canvas *canvas, Rect area, const Scene *scene)
{
    enum { GOOD_ROWS = 8 };
    const World *world = scene->preset->world;
    uint64_t generation_ticks = scene->frame->plan.generation_ticks;
    const Chart *charts[MAX_COLUMNS];
    int count = 0;
    for (size_t i = 0; i < world->charts.count; i++) {
        if (generation_ticks || !world->charts.row[i].by_generation)
            charts[count++] = &world->charts.row[i];
    }
    int shown = MIN(MAX(area.height / GOOD_ROWS, 1), count);
    for (int i = 0; i < shown; i++) {
        const Chart *chart = charts[(scene->chart + (size_t)i) % (size_t)count];
        chart_draw(canvas, rect_take_top(&area, area.height / (shown - i)), world, chart,
                   chart->by_generation ? &scene->by_generation : &scene->by_tick,
                   generation_ticks);
    }
}

static void draw_hint(Canvas *canvas, Rect line, const Scene *scene)
{
    const World *world = scene->preset->world;
    if (scene->notice.status != STATUS_DONE)
        canvas_text(canvas, &line, WARNING, " %s", scene->notice.text);
    else if (scene->frame && scene->frame->report.ended)
        canvas_text(canvas, &line, WARNING, " The run has ended: %s. r restarts.", world->ending);
    else if (scene->role == ROLE_ONLOOKER)
        canvas_text(canvas, &line, PLAIN,
                    " Looking changes nothing. o takes control; q leaves the job running.");
    else
        sliders_draw_hint(canvas, line, &scene->sliders,
                          scene->frame ? &scene->frame->params : &scene->preset->params);
}

static void draw_help(Canvas *canvas, const Panes *panes, const Preset *preset)
{
    int width = MIN(canvas->width, 80);
    Rect area = {(canvas->width - width) / 2, panes->field.y, width,
                 MIN(panes->footer.y - panes->field.y, 26)};
    canvas_fill(canvas, area, L' ', PLAIN);
    rect_take_left(&area, 1);
    rect_take_right(&area, 1);
    canvas_heading(canvas, rect_take_top(&area, 1), "keys");
    chrome_keys(canvas, &area, IN_WORLD);
    canvas_heading(canvas, rect_take_top(&area, 1), preset->name);
    if (preset->description)
        rect_take_top(&area, canvas_paragraph(canvas, area, PLAIN, preset->description));
    if (preset->expect)
        canvas_paragraph(canvas, area, FAINT, preset->expect);
}

void scene_draw(Canvas *canvas, const Scene *scene)
{
    if (chrome_too_small(canvas))
        return;
    const World *world = scene->preset->world;
    const Frame *frame = scene->frame;
    Panes panes = layout_panes(canvas->width, canvas->height, world);
    draw_title(canvas, panes.title, scene);
    if (frame) {
        draw_field(canvas, panes.field, world, frame);
        if (frame->view.lens)
            draw_lens_legend(canvas, panes.field, world, frame);
        status_draw(canvas, panes.status, world, frame);
        status_draw_statistics(canvas, panes.statistics, world, &frame->report);
        draw_charts(canvas, panes.charts, scene);
    }
    sliders_draw(canvas, panes.sliders, &scene->sliders,
                 frame ? &frame->params : &scene->preset->params);
    draw_hint(canvas, panes.hint, scene);
    chrome_footer(canvas, panes.footer, IN_WORLD);
    if (scene->help)
        draw_help(canvas, &panes, scene->preset);
}
