#include "tui/sweep/sweep_screen.h"

#include "tui/panes/title_footer.h"
#include "tui/sweep/sweep_plot.h"

#include <inttypes.h>

enum { KEY_WIDTH = 8, MIN_KEY_WIDTH = 7, RUNS_WIDTH = 8, VALUE_WIDTH = 19, MIN_PLOT_WIDTH = 40 };

static void draw_progress(Canvas *canvas, Rect line, const Monitor *monitor)
{
    uint64_t total = monitor_total(monitor);
    canvas_text(canvas, &line, STRONG, " %" PRIu64 " of %" PRIu64 " runs", monitor->done, total);
    if (monitor->failed)
        canvas_text(canvas, &line, WARNING, ", %" PRIu64 " failed", monitor->failed);
    rect_take_left(&line, 2);
    rect_take_right(&line, 1);
    int filled = (int)((double)line.width * (double)monitor->done / (double)total);
    canvas_fill(canvas, rect_take_left(&line, filled), canvas_pick(canvas, L'━', '='), ACCENT);
    canvas_fill(canvas, line, canvas_pick(canvas, L'─', '-'), FAINT);
}

static int key_width(const Axis *axis)
{
    return MAX((int)strlen(key_name(axis->key[0]).text),
               axis->key[0].last_tick ? 2 * KEY_WIDTH : KEY_WIDTH) +
           1;
}

static int table_width(const Sweep *sweep)
{
    int width = 1 + RUNS_WIDTH + VALUE_WIDTH;
    for (size_t i = 0; i < sweep->axis_count; i++)
        width += axis_varies(&sweep->axis[i]) ? key_width(&sweep->axis[i]) : 0;
    return width;
}

static uint64_t runs_done(const Monitor *monitor, uint64_t combination)
{
    uint64_t count = 0;
    for (uint64_t i = 0; i < monitor->sweep.replicates; i++)
        count +=
            monitor_result(monitor, combination * monitor->sweep.replicates + i) != RESULT_NONE;
    return count;
}

/* A NULL combination draws the names. In a narrow table the names are cut, and then the last keys
 * are left out. */
static void draw_keys(Canvas *canvas, Rect line, const Sweep *sweep, const Combination *combination,
                      Style style)
{
    size_t varied[MAX_AXES];
    size_t count = sweep_varied_axes(sweep, varied);
    bool fits = line.width >= table_width(sweep) - 1 - RUNS_WIDTH - VALUE_WIDTH;
    int narrow_width = MAX(line.width / (int)MAX(count, 1), MIN_KEY_WIDTH);
    for (size_t i = 0; i < count && (fits || line.width >= narrow_width); i++) {
        const Axis *axis = &sweep->axis[varied[i]];
        Rect cell = rect_take_left(&line, fits ? key_width(axis) : narrow_width);
        cell.width--;
        canvas_text(canvas, &cell, style, "%*s", cell.width,
                    combination ? axis_format_briefly(axis, combination->value[varied[i]]).text
                                : key_name(axis->key[0]).text);
    }
}

static void draw_row(Canvas *canvas, Rect line, const SweepScene *scene, uint64_t number)
{
    const Sweep *sweep = &scene->monitor.sweep;
    const Estimate *estimate = sweep_scene_estimate(scene, number);
    bool is_chosen = number == scene->combination;
    Rect value = rect_take_right(&line, VALUE_WIDTH);
    Rect runs = rect_take_right(&line, RUNS_WIDTH);
    Combination combination = sweep_combination(sweep, number);
    canvas_choice(canvas, &line, is_chosen);
    draw_keys(canvas, line, sweep, &combination, is_chosen ? ACCENT : PLAIN);
    canvas_text(
        canvas, &runs, FAINT, "%*s", runs.width,
        text_format("%" PRIu64 "/%" PRIu64, runs_done(&scene->monitor, number), sweep->replicates)
            .text);
    canvas_text(canvas, &value, is_chosen ? STRONG : PLAIN, "%*s", value.width,
                estimate_format(estimate, sweep_is_proportion(sweep, scene->statistic)).text);
}

static void draw_table(Canvas *canvas, Rect area, const SweepScene *scene)
{
    const Sweep *sweep = &scene->monitor.sweep;
    Rect header = rect_take_top(&area, 1);
    Rect value = rect_take_right(&header, VALUE_WIDTH);
    Rect runs = rect_take_right(&header, RUNS_WIDTH);
    rect_take_left(&header, 1);
    draw_keys(canvas, header, sweep, NULL, STRONG);
    canvas_text(canvas, &runs, STRONG, "%*s", runs.width, "runs");
    canvas_text(canvas, &value, STRONG, " %*s", value.width - 1,
                scene->monitor.statistics.name[scene->statistic]);
    uint64_t count = sweep_combinations(sweep);
    uint64_t rows = MIN((uint64_t)area.height, count);
    uint64_t first = MIN(scene->row - MIN(scene->row, rows / 2), count - rows);
    for (uint64_t row = first; row < first + rows; row++)
        draw_row(canvas, rect_take_top(&area, 1), scene, sweep_scene_combination(scene, row));
}

static void draw_hint(Canvas *canvas, Rect line, const SweepScene *scene)
{
    const Sweep *sweep = &scene->monitor.sweep;
    uint64_t run = scene->combination * sweep->replicates + scene->replicate;
    ResultKind result = monitor_result(&scene->monitor, run);
    if (scene->notice.status != STATUS_DONE) {
        notice_draw(canvas, line, scene->notice.text);
        return;
    }
    canvas_text(canvas, &line, PLAIN, " %s, seed %" PRIu64 ": ", sweep_run_name(sweep, run).text,
                sweep_seed(sweep, run));
    canvas_text(canvas, &line, result == RESULT_FAILED ? WARNING : PLAIN, "%s",
                result ? result_names[result] : "unfinished");
    canvas_text(canvas, &line, FAINT, "; means %s",
                window_describe(sweep->settings.window.text, &sweep->base).text);
}

int sweep_screen_draw(Canvas *canvas, const SweepScene *scene)
{
    if (too_small_draw(canvas))
        return 0;
    const Sweep *sweep = &scene->monitor.sweep;
    Rect area = {0, 0, canvas->width, canvas->height};
    Rect bar = title_draw(canvas, rect_take_top(&area, 1), sweep->directory.path.text,
                          monitor_state(&scene->monitor).text);
    canvas_text(canvas, &bar, BANNER, "   a sweep of %s", sweep->base.world->name);
    footer_draw(canvas, rect_take_bottom(&area, 1), IN_SWEEP, 0);
    Rect hint = rect_take_bottom(&area, 1);
    draw_progress(canvas, rect_take_top(&area, 1), &scene->monitor);

    int width = table_width(sweep);
    int rows = (int)MIN(sweep_combinations(sweep) + 1, (uint64_t)area.height * 2 / 5);
    bool is_beside = area.width - width - 2 >= MIN_PLOT_WIDTH;
    Rect table = is_beside ? rect_take_left(&area, width) : rect_take_bottom(&area, MAX(rows, 2));
    table.width = MIN(table.width, width);
    rect_take_left(&area, is_beside ? 2 : 1);
    rect_take_right(&area, 1);
    draw_table(canvas, table, scene);
    sweep_plot_draw(canvas, area, scene);
    draw_hint(canvas, hint, scene);
    return table.height - 1;
}
