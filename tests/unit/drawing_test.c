/* Tests the viewer's layout, drawing, camera, history and sliders, without a terminal. */
#include "server/frame_builder.h"
#include "server/inspection.h"
#include "tests/support/shell.h"
#include "tui/panes/screen.h"
#include "tui/sweep/sweep_screen.h"
#include "worlds/registry.h"

#include <stdlib.h>

static bool overlap(Rect a, Rect b)
{
    return MAX(a.x, b.x) < MIN(a.x + a.width, b.x + b.width) &&
           MAX(a.y, b.y) < MIN(a.y + a.height, b.y + b.height);
}

static bool layout_is_valid(int width, int height, const World *world, int inspector_rows)
{
    Panes panes = layout_panes(width, height, world, inspector_rows);
    Rect plain = layout_panes(width, height, world, 0).world_view;
    const Rect all[] = {panes.title,    panes.world_view, panes.status,  panes.statistics,
                        panes.timeline, panes.charts,     panes.sliders, panes.hint,
                        panes.footer,   panes.inspector};
    bool valid = panes.world_view.width >= 16 && panes.world_view.height >= 8 &&
                 panes.timeline.height == 1 && memcmp(&plain, &panes.world_view, sizeof plain) == 0;
    if (inspector_rows == 0)
        valid &= panes.status.height >= 4 && panes.sliders.height >= 3;
    if (width >= 80 && height >= 24)
        valid &= inspector_rows ? panes.inspector.height == inspector_rows
                                : panes.charts.height >= 7 && panes.sliders.height >= 7;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        valid &= all[i].x >= 0 && all[i].y >= 0 && all[i].x + all[i].width <= width &&
                 all[i].y + all[i].height <= height;
        for (size_t j = 0; j < i; j++)
            valid &= !overlap(all[i], all[j]);
    }
    return valid;
}

Test(drawing, panes_fit_and_do_not_overlap_at_any_size)
{
    for (const World *const *world = worlds; *world; world++) {
        for (int size = 0; size < 251 * 71; size++) {
            if (layout_fits(size % 251, size / 251) &&
                !(layout_is_valid(size % 251, size / 251, *world, 0) &&
                  layout_is_valid(size % 251, size / 251, *world, 14)))
                cr_assert_fail("%s at %dx%d", (*world)->name, size % 251, size / 251);
        }
        cr_expect(layout_is_valid(80, 24, *world, 0));
    }
}

Test(drawing, twins_have_equal_views_inside_the_screen_at_any_size)
{
    for (int size = 0; size < 251 * 71; size++) {
        int width = size % 251;
        int height = size / 251;
        if (!layout_fits(width, height))
            continue;
        Panes panes = layout_twin_panes(width, height, worlds[size % 4], 0, size / 4 % 2);
        Rect view = panes.world_view;
        Rect other = panes.other_view;
        const Rect all[] = {
            view,         other,         panes.label, panes.other_label, panes.differences,
            panes.status, panes.sliders, panes.hint};
        bool valid = view.width >= 16 && view.height >= 6 && panes.differences.height >= 2 &&
                     (other.height ? other.width == view.width && other.height == view.height
                                   : width < 80 || height < 24);
        for (size_t i = 0; i < COUNT_OF(all); i++) {
            valid &= all[i].x + all[i].width <= width && all[i].y + all[i].height <= height;
            for (size_t j = 0; j < i; j++)
                valid &= !overlap(all[i], all[j]);
        }
        if (!valid)
            cr_assert_fail("%dx%d", width, height);
    }
}

static void draw_at(Scene *scene, Sim *sim, int width, int height, int variant)
{
    Canvas canvas = {width, height, variant % 2, (int[]){0, 8, 256}[variant % 3],
                     calloc((size_t)width * (size_t)height, sizeof(Cell))};
    Camera *camera = &scene->camera;
    scene->has_twins = variant % 19 < 6;
    camera->pane =
        layout_fits(width, height) ? screen_layout(scene, width, height).world_view : (Rect){0};
    camera->unicode = canvas.unicode;
    camera->colours = canvas.colours;
    camera->style = (DrawStyle)(variant / 7 % DRAW_STYLES);
    camera->angle = (Angle)(sim->preset.world->shape == SHAPE_CUBE ? variant / 5 % ANGLES : 0);
    camera->row_height = variant % 11 % 2 ? HUGE_VAL : 0;
    scene->page = (Page)(variant % 13 < 3 ? variant % 13 : 0);
    scene->tools.context = variant % 17 % 2 ? IN_PAINT : IN_INSPECTOR;

    Error error;
    Frame *before = scene->run.frame;
    View view = camera_view(camera);
    view.trait = (uint32_t)variant % (uint32_t)(world_trait_count(sim->preset.world) + 1);
    scene->run.frame = calloc(1, frame_bytes(&view));
    scene->run.frame->view = view;
    scene->run.frame->inspected = before->inspected;
    cr_assert(frame_fill(scene->run.frame, sim, &error));
    free(before);
    scene->other.frame = scene->run.frame;
    screen_draw(&canvas, scene);
    wchar_t corner = canvas.cells[0].glyph;
    free(canvas.cells);
    if (corner != (layout_fits(width, height) ? L' ' : L'T'))
        cr_assert_fail("%dx%d", width, height);
}

Test(drawing, a_scene_draws_at_any_size)
{
    static Scene scene;
    for (const World *const *world = worlds; *world; world++) {
        Sim *sim = open_sim((*world)->main_preset, 1, "");
        scene = (Scene){.preset = &sim->preset,
                        .run.frame = calloc(1, sizeof(Frame)),
                        .camera = camera_open(*world, &sim->plan),
                        .tools = {.size = 3},
                        .run.sliders = sliders_open(*world, &sim->params)};
        for (int i = 0; i < 20; i++) {
            advance(sim, 7);
            Report report = report_of(sim);
            StatsSpan span = stats_span_of(&report);
            history_add(&scene.run.by_tick, &span);
        }
        Error error;
        Inspection inspection = {0};
        cr_assert(inspection_pick(&inspection, sim, (Picker){.reach = 1e9}, &error));
        scene.run.frame->inspected = inspection.inspected;
        for (int size = 0; size < 250 * 70; size += 13)
            draw_at(&scene, sim, 1 + size % 250, 1 + size / 250, size / 13);
        free(scene.run.frame);
        sim_close(sim);
    }
}

Test(drawing, the_camera_fits_zooms_and_stays_inside)
{
    World world = {.shape = SHAPE_PLANE, .default_zoom = 2000};
    Camera camera = camera_open(&world, &(WorldPlan){.width = 1400, .height = 1400});
    camera.pane = (Rect){0, 0, 60, 20};
    View view = camera_view(&camera);
    cr_expect(view.columns == 40 && view.rows == 20 && view.step_y == 70 && view.step_x == 35);
    cr_expect_not(camera_is_zoomed_in(&camera, &view));

    camera_zoom(&camera, 2);
    for (int i = 0; i < 20; i++)
        camera_pan(&camera, 1, -1);
    view = camera_view(&camera);
    cr_expect(view.left == 350 && view.top == 0 && view.columns == 60);
    cr_expect(camera_is_zoomed_in(&camera, &view));
}

Test(drawing, history_keeps_the_whole_run_and_its_peaks_in_a_fixed_size)
{
    static History history;
    for (uint64_t tick = 0; tick <= 200000; tick++) {
        StatsSpan span = stats_span_of(&(Report){tick, {tick == 777 ? 9 : 1}});
        history_add(&history, &span);
    }
    cr_expect(history.count >= HISTORY_SPANS / 2 && history.count < HISTORY_SPANS);
    cr_expect_lt(history.span[0].tick, 777);
    cr_expect_eq(history.span[1].high[0], 9);
    cr_expect_eq(history.span[history.count - 1].tick, 200000);
    history_cut(&history, 1000);
    cr_expect_eq(history.count, 1);
}

Test(drawing, a_slider_steps_in_round_numbers_and_stops_at_its_ends)
{
    Error error;
    const World *world = registry_find("predprey", &error);
    Params params = world_defaults(world);
    Sliders sliders = sliders_open(world, &params);
    for (int i = 0; i < 9; i++)
        sliders_step(&sliders, 1, &error);
    cr_expect_eq(sliders.shown.value[0], 0.29);
    cr_expect(sliders_step(&sliders, 10, &error) && sliders.shown.value[0] == 0.3);
    int steps = 0;
    while (sliders_step(&sliders, -1, &error))
        steps++;
    cr_expect_eq(steps, 30);
    cr_expect_eq(sliders.shown.value[0], 0);

    sliders_choose(&sliders, -1);
    cr_expect(sliders_step(&sliders, 1, &error));
    cr_expect_eq(sliders.shown.value[sliders.chosen], 260);
}

Test(drawing, opposite_steps_cancel_from_any_value)
{
    unsigned seed = 1;
    for (const World *const *world = worlds; *world; world++) {
        Params params = world_defaults(*world);
        Sliders sliders = sliders_open(*world, &params);
        for (int trial = 0; trial < 400; trial++, sliders_choose(&sliders, 1)) {
            const Param *param = sliders_param(&sliders);
            double value = param->initial * uniform(&seed, 0, 1.1);
            sliders_set(&sliders, param->type == PARAM_REAL ? value : round(value), &(Error){0});
            double start = sliders.shown.value[param->index];
            int taken[6];
            size_t count = 0;
            for (int steps = trial % 2 ? 1 : -1; count < COUNT_OF(taken); count++) {
                taken[count] = steps * (uniform(&seed, 0, 1) < 0.5 ? 1 : 10);
                if (!sliders_step(&sliders, taken[count], &(Error){0}))
                    break;
            }
            while (count > 0)
                sliders_step(&sliders, -taken[--count], &(Error){0});
            cr_assert_eq(sliders.shown.value[param->index], start, "%s", param->name);
        }
    }
}

Test(drawing, a_sweep_draws_at_any_size, .init = enter_scratch_folder, .fini = leave_scratch_folder)
{
    static const char *const plans[] = {
        "", "--vary sun=0:1:0.02 --vary heredity=on,off --vary move_cost=1,2 --shard 1/9",
        "--vary sun=0.01..1:log --sample 9", "--vary sun=0,1 --refine grass",
        "--vary sun@0..2=0..1,1..0 --until 'blobs<0' --replicates 2"};
    static SweepScene scene;
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        must_succeed("rm -rf s; ecotone sweep blobs --set width=8 --set height=8 --ticks 2 "
                     "--no-plots %s --out s",
                     plans[i]);
        cr_assert(monitor_open(&scene.monitor, "s", true, &(Error){0}) &&
                  monitor_step(&scene.monitor, HUGE_VAL));
        for (size_t size = 0; size < (size_t)200 * 60; size += 23) {
            Canvas canvas = {1 + (int)size % 200, 1 + (int)size / 200, size % 2,
                             (int[]){0, 8, 256}[size % 3]};
            canvas.cells = calloc((size_t)canvas.width * (size_t)canvas.height, sizeof(Cell));
            scene.plot = size / 7;
            scene.statistic = size % scene.monitor.statistics.count;
            scene.combination = size % sweep_combinations(&scene.monitor.sweep);
            int rows = sweep_screen_draw(&canvas, &scene);
            free(canvas.cells);
            if ((rows > 0) != layout_fits(canvas.width, canvas.height))
                cr_assert_fail("%s at %dx%d", plans[i], canvas.width, canvas.height);
        }
        monitor_close(&scene.monitor);
    }
}
