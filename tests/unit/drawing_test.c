/* Tests the viewer's layout, drawing, camera, history and sliders, without a terminal. */
#include "server/frame_builder.h"
#include "server/inspection.h"
#include "tests/support/worlds.h"
#include "tui/panes/screen.h"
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

static void draw_at(Scene *scene, Sim *sim, int width, int height, int variant)
{
    Canvas canvas = {width, height, variant % 2, (int[]){0, 8, 256}[variant % 3],
                     calloc((size_t)width * (size_t)height, sizeof(Cell))};
    Camera *camera = &scene->camera;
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
    Frame *before = scene->frame;
    View view = camera_view(camera);
    view.trait = (uint32_t)variant % (uint32_t)(world_trait_count(sim->preset.world) + 1);
    scene->frame = calloc(1, frame_bytes(&view));
    scene->frame->view = view;
    scene->frame->inspected = before->inspected;
    cr_assert(frame_fill(scene->frame, sim, &error));
    free(before);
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
                        .frame = calloc(1, sizeof(Frame)),
                        .camera = camera_open(*world, &sim->plan),
                        .tools = {.size = 3},
                        .sliders = sliders_open(*world, &sim->params)};
        for (int i = 0; i < 20; i++) {
            advance(sim, 7);
            Report report = report_of(sim);
            StatsSpan span = stats_span_of(&report);
            history_add(&scene.by_tick, &span);
        }
        Error error;
        Inspection inspection = {0};
        cr_assert(inspection_pick(&inspection, sim, (Picker){.reach = 1e9}, &error));
        scene.frame->inspected = inspection.inspected;
        for (int size = 0; size < 250 * 70; size += 13)
            draw_at(&scene, sim, 1 + size % 250, 1 + size / 250, size / 13);
        free(scene.frame);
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
        sliders_set(&sliders, sliders_stepped(&sliders, 1), &error);
    cr_expect_eq(sliders.shown.value[0], 0.29);
    cr_expect_eq(sliders_stepped(&sliders, 10), 0.3);
    int steps = 0;
    while (sliders_set(&sliders, sliders_stepped(&sliders, -1), &error))
        steps++;
    cr_expect_eq(steps, 29);
    cr_expect_eq(sliders.shown.value[0], 0);

    sliders_choose(&sliders, -1);
    cr_expect_eq(sliders_stepped(&sliders, 1), 260);
}
