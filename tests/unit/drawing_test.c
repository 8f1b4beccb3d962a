/* The screen's pure parts: layout, camera and sliders. */
#include "tests/support/worlds.h"
#include "tui/layout.h"
#include "tui/scene.h"
#include "worlds/registry.h"

#include <stdlib.h>

static bool overlap(Rect a, Rect b)
{
    return MAX(a.x, b.x) < MIN(a.x + a.width, b.x + b.width) &&
           MAX(a.y, b.y) < MIN(a.y + a.height, b.y + b.height);
}

static bool is_sound(int width, int height, const World *world)
{
    Panes panes = layout_panes(width, height, world);
    const Rect all[] = {panes.title,  panes.field,   panes.status, panes.statistics,
                        panes.charts, panes.sliders, panes.hint,   panes.footer};
    bool sound = panes.field.width >= 16 && panes.field.height >= 8 && panes.status.height >= 4 &&
                 panes.sliders.height >= 3;
    sound &= width < 80 || height < 24 || (panes.charts.height >= 7 && panes.sliders.height >= 7);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        sound &= all[i].x >= 0 && all[i].y >= 0 && all[i].x + all[i].width <= width &&
                 all[i].y + all[i].height <= height;
        for (size_t j = 0; j < i; j++)
            sound &= !overlap(all[i], all[j]);
    }
    return sound;
}

Test(drawing, panes_fit_and_do_not_overlap_at_any_size)
{
    for (const World *const *world = worlds; *world; world++) {
        for (int size = 0; size < 251 * 71; size++) {
            if (layout_fits(size % 251, size / 251) && !is_sound(size % 251, size / 251, *world))
                cr_assert_fail("%s at %dx%d", (*world)->name, size % 251, size / 251);
        }
        cr_expect(is_sound(80, 24, *world));
    }
}

Test(drawing, a_scene_draws_at_any_size)
{
    static Scene scene;
    for (const World *const *world = worlds; *world; world++) {
        Sim *sim = open_sim((*world)->showcase, 1, "");
        Frame frame = {.plan = sim->plan, .params = sim->params};
        scene = (Scene){
            .preset = &sim->preset, .frame = &frame, .sliders = sliders_open(*world, &sim->params)};
        for (int i = 0; i < 20; i++) {
            advance(sim, 7);
            frame.report = report_of(sim);
            history_add(&scene.by_tick, &frame.report);
        }
        for (int size = 0; size < 250 * 70; size += 7) {
            Canvas canvas = {1 + size % 250, 1 + size / 250, size % 2, NULL};
            canvas.cells = calloc((size_t)canvas.width * (size_t)canvas.height, sizeof(Cell));
            scene.help = size % 3 == 0;
            scene_draw(&canvas, &scene);
            wchar_t corner = canvas.cells[0].glyph;
            free(canvas.cells);
            if (corner != (layout_fits(canvas.width, canvas.height) ? L' ' : L'T'))
                cr_assert_fail("%dx%d", canvas.width, canvas.height);
        }
        sim_close(sim);
    }
}

Test(drawing, the_camera_fits_zooms_and_stays_inside)
{
    World world = {.scope = 2000};
    Rect field = {0, 0, 60, 20};
    Camera camera = camera_open(&world, &(Plan){.width = 1400, .height = 1400});
    View view = camera_view(&camera, field);
    cr_expect(view.columns == 40 && view.rows == 20 && view.step_y == 70 && view.step_x == 35);
    cr_expect_not(camera_is_close(&camera, &view));

    camera_zoom(&camera, field, 2);
    for (int i = 0; i < 20; i++)
        camera_pan(&camera, field, 1, -1);
    view = camera_view(&camera, field);
    cr_expect(view.left == 350 && view.top == 0 && view.columns == 60);
    cr_expect(camera_is_close(&camera, &view));
}

Test(drawing, a_slider_steps_in_round_numbers_and_stops_at_its_ends)
{
    Error error;
    const World *world = registry_find("predprey", &error);
    Params params = world_defaults(world);
    Sliders sliders = sliders_open(world, &params);
    for (int i = 0; i < 9; i++)
        sliders_move(&sliders, 1, &error);
    cr_expect_eq(sliders.shown.value[0], 0.29);
    int steps = 0;
    while (sliders_move(&sliders, -1, &error))
        steps++;
    cr_expect_eq(steps, 29);
    cr_expect_eq(sliders.shown.value[0], 0);

    sliders_choose(&sliders, -1);
    const Param *height = &world->params.row[sliders.chosen];
    sliders_move(&sliders, 1, &error);
    cr_expect_eq(sliders.shown.value[height->index], 260);
}
