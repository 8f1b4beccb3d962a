/* Tests the viewer's zoom, draw styles, camera angles, trait colours, charts and help. */
#include "tests/screen/screen.h"
#include "tui/state/key_bindings.h"

#include <stdlib.h>

TestSuite(view, .fini = screen_close);

#define ARROWS L"→↘↓↙←↖↑↗"

static void press(const char *keys)
{
    screen_type(keys);
    screen_settled();
}

Test(view, zoom_and_pan_say_where_the_view_is)
{
    screen_open("ecotone hunt --ticks 0", 80, 24);
    screen_await("tick 0");
    screen_type("z");
    screen_await("x 350-1050 y 367-1067 of 1400x1400");
    screen_type("hhhhjjjj");
    screen_await("x 0-700 y 700-1400");
    screen_type("f");
    cr_expect_null(strstr(screen_settled(), "of 1400"));
}

Test(view, agents_go_from_characters_to_dots_to_densities)
{
    screen_open("ecotone flock --set prey=12000 --ticks 0 --backend cpu", 80, 24);
    screen_await("density 1 ");
    screen_settled();
    cr_expect(screen_count(L"▀▄").cells > 700 && screen_count(L"▀▄").colours > 2);
    press("z");
    cr_expect_gt(screen_count(DOTS).cells, 700);
    press("z");
    cr_expect_gt(screen_count(ARROWS).cells, 300);
    screen_type("aaa");
    screen_await("Agents are drawn as densities");
    screen_await("density 1 ");
}

/* A view that sampled every nth cell would miss the one prey. */
Test(view, one_cell_in_a_million_shows_when_zoomed_out)
{
    screen_open(
        "ecotone predprey --ticks 0 --set width=1000 --set height=1000 --set prey_density=0 "
        "--set predator_density=0 --set 'paint@0=prey 733 311 0'",
        80, 24);
    screen_await("tick 0");
    press("f");
    GlyphCount found = screen_count(L"▀▄");
    cr_expect(found.cells == 1 && found.left == 733 / 24 && found.top == 1 + 311 / 48);
}

Test(view, a_disc_is_twice_as_many_columns_as_rows_at_any_zoom)
{
    screen_open("ecotone predprey --ticks 0 --set width=40 --set height=40 --set prey_density=0 "
                "--set predator_density=0 --set 'paint@0=prey 20 20 8'",
                80, 24);
    screen_await("tick 0");
    for (int zoom = 0; zoom < 2; zoom++, screen_type("z")) {
        screen_settled();
        GlyphCount disc = screen_count(zoom ? L"●" : L"▀▄");
        cr_expect_eq(disc.right - disc.left, zoom ? 32 : 16);
        cr_expect_eq(disc.bottom - disc.top, zoom ? 16 : 8);
    }
}

Test(view, the_flock_is_seen_from_top_front_side_and_orbit)
{
    screen_open("ecotone flock --ticks 0 --set prey=1 --set 'paint@0=prey 100 1200 0'", 80, 24);
    static const struct {
        const char *name;
        int x, y;
    } views[] = {{"top view", 3, 19}, {"front view", 3, 11}, {"side view", 5, 11}};
    for (size_t i = 0; i < COUNT_OF(views); i++, screen_type("v")) {
        screen_await(views[i].name);
        screen_settled();
        GlyphCount boid = screen_count(ARROWS);
        cr_expect(abs(boid.left - views[i].x) <= 1 && abs(boid.top - views[i].y) <= 1, "%s: %d %d",
                  views[i].name, boid.left, boid.top);
    }
    screen_await("3D view");
    screen_settled();
    cr_expect_gt(screen_count(DOTS).cells, 100, "the cube's edges");
    int before = screen_count(ARROWS).left;
    press("LLLLLLLL");
    cr_expect_gt(abs(screen_count(ARROWS).left - before), 3);
}

Test(view, the_orbit_turns_by_itself_while_the_run_goes_on)
{
    screen_open("ecotone flock --set prey=0 --ticks 0", 80, 24);
    screen_await("tick 0");
    press("vvv");
    GlyphCount before = screen_count(DOTS);
    screen_type(" ");
    screen_await("tick 10");
    press(" ");
    GlyphCount after = screen_count(DOTS);
    cr_expect_neq(memcmp(&before, &after, sizeof before), 0);
}

Test(view, trails_follow_the_boids_and_a_kill_flashes)
{
    screen_open("ecotone hunt --seed 1 --ticks 0 --set settle_ticks=0 --set prey=100 --set "
                "capture_radius=100 --set prey_speed=40",
                80, 24);
    screen_await("tick 0");
    press("T");
    cr_expect_eq(screen_count(L"·*").cells, 0);
    press(".");
    press(".");
    cr_expect_gt(screen_count(L"·").cells, 20);
    cr_expect_gt(screen_count(L"*").cells, 0);
    press("T");
    cr_expect_eq(screen_count(L"·").cells, 0);
}

Test(view, a_trait_has_colours_a_legend_and_a_histogram)
{
    screen_open("ecotone hunt --ticks 0 --set gene_spread=0.5", 80, 24);
    screen_await("tick 0");
    press("ttt");
    screen_await("cohesion 0 ████████████ 3");
    screen_await("spread of cohesion");
    cr_expect_geq(screen_count(ARROWS).colours, 7);
    press("c");
    screen_await("alive prey predators");
}

Test(view, charts_cover_the_whole_run_and_show_edits_and_a_phase_plot)
{
    screen_open("ecotone predprey --set width=64 --set height=64 --ticks 0", 80, 24);
    screen_await("tick 0");
    screen_type("g3000\r");
    screen_await("3000 ticks");
    cr_expect_null(strstr(screen_settled(), "┊"));
    screen_type(RIGHT "g9000\r");
    screen_await("9000 ticks");
    screen_await("┊");
    screen_await("       0  ");
    screen_type("c");
    screen_await("phase: predators by prey");
}

Test(view, any_statistic_can_be_charted_by_key_or_by_click)
{
    screen_open("ecotone blobs --ticks 5", 80, 24);
    screen_await("paused");
    screen_type("S" UP);
    screen_await("▸energy_lost");
    screen_await("energy_lost ───");
    screen_await("over the cap");
    press(ESCAPE);
    screen_await("parameters");
    screen_click(60, 15);
    screen_await("mean_generation");
}

Test(view, the_wheel_zooms)
{
    screen_open("ecotone hunt --ticks 0", 80, 24);
    screen_await("tick 0");
    screen_settled();
    screen_mouse(4, true, 0, 1);
    screen_await(" y 0-700 of");
}

Test(view, the_help_has_every_key_and_the_footer_those_of_the_context)
{
    screen_open("ecotone hunt --ticks 0", 80, 24);
    screen_await("i inspect");
    screen_type("p");
    screen_await("tab brush");
    cr_expect_null(strstr(screen_settled(), "i inspect"));
    screen_type("?");
    screen_await("pause or go on");
    Path top = path_format("%s", screen_settled());
    screen_type("\033[F");
    screen_await("more above");
    for (const KeyRow *row = key_rows; row->label; row++) {
        if (row->contexts & IN_ANY && row->help && !contains(top.text, row->help))
            screen_await(row->help);
    }
}
