/* Tests the viewer's inspector, painting, sliders, skipping and rewinding. */
#include "tests/screen/screen.h"

TestSuite(tools, .fini = screen_close);

static void open_paused(const char *arguments)
{
    char command[400];
    snprintf(command, sizeof command, "ecotone %s --seed 1 --ticks 0", arguments);
    screen_open(command, 80, 24);
    screen_await("tick 0");
    screen_settled();
}

static int highlighted_cells(void)
{
    int count = 0;
    for (int i = 0; i < 37 * WORLD_VIEW_HEIGHT; i++)
        count += screen_cell(WORLD_VIEW_WIDTH + 1 + i % 37, 1 + i / 37).attrs.reverse;
    return count;
}

/* Waits for the tick, because the viewer holds keys back only during a short skip. */
static void go_to(int tick)
{
    char text[32];
    snprintf(text, sizeof text, "g%d\r", tick);
    screen_type(text);
    snprintf(text, sizeof text, "tick %d ", tick);
    screen_await(text);
}

Test(tools, a_blob_shows_its_brain_firing_and_then_how_it_died)
{
    open_paused("blobs --set sun=0 --set blob_density=0 --set 'paint@0=blobs 30 33 0' --set "
                "egg_energy=200");
    screen_type("i");
    screen_await("blob 2143 ");
    screen_await("fertilise");
    screen_await("↖ ↑ ↗ ← · → ↙ ↓ ↘ 1 2 3 4");
    screen_await("[●]");
    screen_settled();
    cr_expect_gt(highlighted_cells(), 0);
    screen_type("g5000\r");
    screen_await("starved at tick ");
    screen_await("last seen");
    go_to(0);
    cr_expect_null(strstr(screen_settled(), "starved"));
    screen_type("i");
    screen_await("parameters");
}

Test(tools, an_egg_shows_its_brain_with_nothing_highlighted)
{
    open_paused("blobs --set blob_density=1 --set start_energy=200");
    screen_type(".i");
    screen_await("blob ");
    for (int i = 0; i < 15 && !strstr(screen_settled(), "egg of blob"); i++)
        screen_type(RIGHT "\r\r");
    screen_await("egg of blob");
    screen_await("fertilise");
    cr_expect_eq(highlighted_cells(), 0);
}

Test(tools, an_organism_shows_its_genes_team_and_behaviour)
{
    open_paused("selection");
    screen_type("i");
    static const char *const parts[] = {"age 0", "team ",   "fight or flight",
                                        " 9.2",  "energy ", "leadership"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        screen_await(parts[i]);
}

Test(tools, a_click_picks_a_boid_whose_vision_is_drawn_and_the_view_follows)
{
    open_paused("flock --set prey=1 --set gene_spread=0 --set prey_vision=200 --set 'paint@0=prey "
                "350 1050 0'");
    screen_click(10, 16);
    screen_await("prey 0 ");
    screen_await("prey_vision");
    screen_type(UP UP UP UP UP);
    screen_settled();
    GlyphCount circle = screen_count(DOTS);
    cr_expect_eq(circle.right - circle.left, 12);
    cr_expect_eq(circle.bottom - circle.top, 6);

    screen_type("Fzzz");
    for (int i = 0; i < 2; i++, screen_type("g30\r")) {
        screen_settled();
        GlyphCount bracket = screen_count(L"[");
        cr_expect(bracket.left >= 19 && bracket.left <= 20 && bracket.top >= 10 &&
                  bracket.top <= 12);
    }
}

Test(tools, a_predprey_cell_shows_when_it_was_eaten)
{
    open_paused("predprey --set prey_density=0 --set predator_density=0 --set prey_death=0 "
                "--set 'paint@0=prey 128 128 0' --set 'paint@0=predators 129 128 0'");
    screen_type("i");
    screen_await("prey at 128, 128");
    screen_type("g50\r");
    screen_await("was eaten at tick 1 ");
}

Test(tools, strokes_in_every_world_replay_headless)
{
    static const char *const runs[][2] = {{"hunt --set settle_ticks=0", "paint = predators"},
                                          {"predprey", "paint = predators"},
                                          {"blobs", "paint = bare"},
                                          {"selection", "paint = organisms"}};
    enter_scratch_folder();
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        char command[200];
        snprintf(command, sizeof command, "ecotone %s --ticks 2 --hash --every 1 --out run%zu",
                 runs[i][0], i);
        screen_reopen(command, 80, 24);
        screen_await("paused");
        screen_type("p]]\r\r." RIGHT "\t\r." DOWN DOWN "\t\r.");
        screen_await("tick 5 ");
        screen_type("q");
        cr_assert_eq(screen_exit_status(), 0);
        const ShellResult *outcome =
            shell("cd run%zu; ecotone run run.ini --ticks 5 | cmp - stats.csv && cat run.ini", i);
        cr_expect_eq(outcome->status, 0, "%s", runs[i][0]);
        expect_contains(outcome->out, runs[i][1]);
    }
}

Test(tools, grass_toggles_and_a_drag_paints_a_line)
{
    open_paused("blobs --set grass_density=0 --set blob_density=0");
    screen_type("p\t\t\t\t]\r");
    screen_await("[toggle_grass]  radius 2");
    screen_await("grass 13 ");
    screen_type("\r");
    screen_await("grass 0 ");
    screen_type("\t[[");
    for (int x = 2; x <= 8; x += 2) {
        screen_mouse(1, true, x, 15);
        screen_settled();
    }
    screen_mouse(1, false, 8, 15);
    screen_await("grass 4 ");
    screen_type("\r");
    screen_await("changes nothing");
}

Test(tools, a_slider_has_coarse_steps_typed_values_a_reset_and_can_be_saved)
{
    open_paused("predprey");
    screen_await("0 to 1 per tick");
    screen_type("]]");
    screen_await(" 0.4\n");
    screen_type("\r0,5\r");
    screen_await("has a comma");
    screen_type("\r.12345x\177\r");
    screen_await(" 0.12345\n");
    screen_type(UP);
    screen_await("* at a restart; 1 to 131072 cells");
    screen_type("\r77\rw");
    screen_await("Saved as the preset predprey-1,");
    screen_type(DOWN "d");
    screen_await(" 0.2\n");
    screen_type("m");
    screen_await("▸ hunt");
    screen_type(UP);
    screen_await("Settings kept from predprey");
    const ShellResult *outcome =
        shell("ecotone run predprey-1 --ticks 9 >kept && ecotone run predprey --ticks 9 "
              "--seed 1 --set prey_death=.12345 --set height=77 | cmp - kept");
    cr_expect_eq(outcome->status, 0, "%s", outcome->err);
}

Test(tools, time_steps_back_scrubs_and_replays_to_the_same_state)
{
    open_paused("blobs");
    go_to(379);
    long grass = screen_number("grass ");
    go_to(400);
    screen_type("<,");
    screen_await("tick 379 ");
    screen_await("Rewound from tick 400");
    cr_expect_eq(screen_number("grass "), grass);
    screen_click(WORLD_VIEW_WIDTH + 1 + 9, 6);
    screen_await("tick 100 ");
    screen_type(">");
    screen_await("tick 120 ");
    screen_type("G");
    screen_await("no generations");
    screen_type("+++++ ");
    screen_await("speed 1000/s");
    screen_await("chance that a bare cell");
}

Test(tools, a_skip_goes_to_the_end_of_the_generation)
{
    open_paused("hunt --set prey=200 --set predators=5");
    screen_type("GG");
    screen_await("tick 1100 ");
    screen_await("paused");
}

Test(tools, an_edit_in_the_past_forks_and_the_folder_keeps_its_run)
{
    open_paused("selection-large --hash --every 10 --out first --rewind-budget 0");
    go_to(50);
    screen_type(RIGHT);
    go_to(80);
    go_to(30);
    screen_await("Rewound from tick 80");
    screen_type(DOWN LEFT);
    screen_await("the old is kept in first");
    go_to(90);
    screen_type("s");
    screen_await("saved tick 90");
    screen_type("q");
    cr_assert_eq(screen_exit_status(), 0);
    const ShellResult *outcome =
        shell("ecotone run first/run.ini --ticks 80 | cmp - first/stats.csv && "
              "cd ecotone/selection*/ && ecotone run run.ini --ticks 90 | tail -1 | cmp - <(tail "
              "-1 stats.csv) && "
              "grep -h -A1 '^.tick' ../../first/run.ini run.ini");
    cr_expect_str_eq(outcome->out,
                     "[tick 50]\nfood_energy = 2100000\n--\n[tick 30]\nregrow_ticks = 990\n");
}

Test(tools, escape_stops_a_long_skip)
{
    open_paused("blobs");
    screen_type("g1e12\r");
    screen_await("Skipping to tick 1000000000000");
    screen_type("\033");
    screen_await("paused");
}

Test(tools, the_copy_brush_adds_the_written_agent_and_the_run_replays)
{
    open_paused("flock --set prey=20 --out r");
    screen_type("iW");
    screen_await(".csv");
    screen_type("ip\t\t\t");
    screen_await("[copy]");
    screen_type("\rq");
    cr_assert_eq(screen_exit_status(), 0);
    must_succeed("genes='--ticks 1 --columns cohesion'; "
                 "original=$(ecotone dump flock --agents prey-*.csv $genes | tail -1); "
                 "test $(ecotone dump r/run.ini $genes | grep -cx $original) = 2");
}

Test(tools, an_inspected_agent_shows_its_parents_and_can_be_written_to_a_file)
{
    open_paused("hunt --set prey=20 --set predators=0 --set settle_ticks=1 --set hunt_ticks=1");
    go_to(3);
    screen_type("i");
    screen_await("parent");
    screen_type("W");
    screen_await(".csv");
    cr_expect_str_eq(
        must_succeed("ecotone dump hunt --agents prey*.csv --ticks 0 | grep -c ^prey,")->out,
        "1\n");
}
