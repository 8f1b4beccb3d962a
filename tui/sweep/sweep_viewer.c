#include "tui/sweep/sweep_viewer.h"

#include "base/machine.h"
#include "sweep/refine.h"
#include "sweep/run.h"
#include "sweep/summary_table.h"
#include "tui/state/key_bindings.h"
#include "tui/sweep/sweep_screen.h"

#include <stdlib.h>

/* Keys are answered between steps of reading. Passes over the runs take at most a tenth of the
 * time. */
#define STEP_SECONDS 0.02
#define REDRAW_SECONDS 0.2
#define MIN_PAUSE_SECONDS 0.5
#define PAUSE_PER_SECOND_READ 9

struct SweepViewer {
    const char *path;
    SweepScene scene;
    int table_rows;
    double next_pass, pass_seconds; /* the time spent on the pass so far; 0 between passes */
};

static int compare_rows(const void *first, const void *second, void *sweep)
{
    return refine_compare(sweep, *(const uint64_t *)first, *(const uint64_t *)second);
}

/* Puts refined values among the others, and finds the row of the chosen combination. If memory runs
 * out, they stay at the end. */
static void order_rows(SweepScene *scene)
{
    Sweep *sweep = &scene->monitor.sweep;
    uint64_t count = sweep_combinations(sweep);
    free(scene->order);
    scene->order = sweep->refined_count ? calloc(count, sizeof *scene->order) : NULL;
    scene->row = scene->combination = MIN(scene->combination, count - 1);
    if (!scene->order)
        return;
    for (uint64_t i = 0; i < count; i++)
        scene->order[i] = i;
    qsort_r(scene->order, count, sizeof *scene->order, compare_rows, sweep);
    for (uint64_t row = 0; row < count; row++)
        scene->row = scene->order[row] == scene->combination ? row : scene->row;
}

SweepViewer *sweep_viewer_open(const char *path, Error *error)
{
    SweepViewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer) {
        error_no_memory(error);
        return NULL;
    }
    viewer->path = path;
    if (!monitor_open(&viewer->scene.monitor, path, true, error)) {
        sweep_viewer_close(viewer);
        return NULL;
    }
    viewer->scene.statistic = sweep_headlines(&viewer->scene.monitor.sweep).index[0];
    order_rows(&viewer->scene);
    return viewer;
}

void sweep_viewer_close(SweepViewer *viewer)
{
    if (!viewer)
        return;
    monitor_close(&viewer->scene.monitor);
    free(viewer->scene.order);
    free(viewer);
}

/* A plan that is in the middle of growing may not load, and is then tried again later. */
static void reopen(SweepViewer *viewer)
{
    SweepScene *scene = &viewer->scene;
    Monitor fresh;
    if (!monitor_open(&fresh, viewer->path, true, &scene->notice)) {
        monitor_close(&fresh);
        return;
    }
    monitor_close(&scene->monitor);
    scene->monitor = fresh;
    order_rows(scene);
    scene->replicate = MIN(scene->replicate, fresh.sweep.replicates - 1);
    scene->statistic = MIN(scene->statistic, fresh.statistics.count - 1);
}

static void read_results(SweepViewer *viewer)
{
    double began = machine_seconds();
    if (began < viewer->next_pass)
        return;
    if (viewer->pass_seconds == 0 && monitor_is_stale(&viewer->scene.monitor))
        reopen(viewer);
    bool is_first = !viewer->scene.monitor.has_read_all;
    bool is_over = monitor_step(&viewer->scene.monitor, STEP_SECONDS);
    viewer->pass_seconds += machine_seconds() - began;
    if (!is_over)
        return;
    viewer->next_pass =
        machine_seconds() +
        fmax(MIN_PAUSE_SECONDS, is_first ? 0 : PAUSE_PER_SECOND_READ * viewer->pass_seconds);
    viewer->pass_seconds = 0;
}

static bool choose_run(SweepScene *scene, ChosenRun *chosen)
{
    const Sweep *sweep = &scene->monitor.sweep;
    uint64_t run = scene->combination * sweep->replicates + scene->replicate;
    Path path = path_join(sweep_run_path(sweep, run).text, RUN_PRESET_FILE);
    Preset preset;
    bool is_valid = sweep_preset(sweep, run, &preset, &scene->notice);
    uint64_t stop = is_valid ? preset_headless_stop(&preset) : 0;
    preset_free(&preset);
    if (is_valid && !path_exists(path.text)) {
        Result result = sweep_run_result(sweep, run);
        return error_input(&scene->notice, "%s",
                           result.kind == RESULT_FAILED ? result.cause.text
                                                        : "That run has not started yet.");
    }
    if (is_valid)
        *chosen = (ChosenRun){path, stop};
    return is_valid;
}

/* Returns true if the key leaves the screen. */
static bool handle_press(SweepViewer *viewer, KeyPress press, ChosenRun *chosen)
{
    SweepScene *scene = &viewer->scene;
    const Monitor *monitor = &scene->monitor;
    if (press.key == PRESS_REDRAW || press.pasted)
        return false;
    scene->notice = (Error){0};
    int key = press.key == PRESS_WHEEL_UP     ? PRESS_UP
              : press.key == PRESS_WHEEL_DOWN ? PRESS_DOWN
                                              : press.key;
    KeyAction key_action = key_bindings_lookup(IN_SWEEP, key);
    int64_t row = (int64_t)scene->row + key_action_lines(key_action, viewer->table_rows);
    if (key_action.action == ACTION_CHOOSE)
        scene->row = (uint64_t)CLAMP(row, 0, (int64_t)sweep_combinations(&monitor->sweep) - 1);
    else if (key_action.action == ACTION_REPLICATE)
        scene->replicate = (scene->replicate + monitor->sweep.replicates + (uint64_t)key_action.x) %
                           monitor->sweep.replicates;
    else if (key_action.action == ACTION_CHART)
        scene->statistic = (scene->statistic + monitor->statistics.count + (size_t)key_action.x) %
                           monitor->statistics.count;
    scene->combination = sweep_scene_combination(scene, scene->row);
    scene->plot += key_action.action == ACTION_ANGLE;
    return key_action.action == ACTION_QUIT ||
           (key_action.action == ACTION_OPEN && choose_run(scene, chosen));
}

void sweep_viewer_run(SweepViewer *viewer, Terminal *terminal, const Error *notice,
                      ChosenRun *chosen)
{
    *chosen = (ChosenRun){0};
    viewer->scene.notice = *notice;
    double next_draw = 0;
    do {
        for (KeyPress press; (press = terminal_press(terminal)).key; next_draw = 0) {
            if (handle_press(viewer, press, chosen))
                return;
        }
        double pass_due = viewer->next_pass;
        read_results(viewer);
        if (viewer->next_pass != pass_due ||
            (machine_seconds() >= next_draw && (next_draw == 0 || viewer->pass_seconds > 0))) {
            viewer->table_rows = sweep_screen_draw(terminal_canvas(terminal), &viewer->scene);
            next_draw = machine_seconds() + REDRAW_SECONDS;
        }
        terminal_show(terminal);
    } while (
        terminal_wait(terminal, (struct pollfd){.fd = -1}, viewer->next_pass - machine_seconds()));
}
