/* Tests the viewer's menu, its picture of each world, and its basic keys. */
#include "tests/screen/screen.h"

TestSuite(screen, .fini = screen_close);

Test(screen, the_menu_opens_the_hunt_preset_and_m_returns_to_it)
{
    screen_open("ecotone", 80, 24);
    screen_await("▸ hunt");
    screen_await("Predators arrive after 100 ticks");
    screen_type("\r");
    screen_await("predators 50");
    cr_expect(screen_is_raw_or_alternate());
    screen_type("m" DOWN);
    screen_await("▸ boids");
    screen_await("Survival crashes");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
    cr_expect_not(screen_is_raw_or_alternate());
}

Test(screen, the_flock_has_headings_depth_and_predators)
{
    screen_open("ecotone hunt --seed 7 --ticks 110 --threads 2", 80, 24);
    screen_type("++++");
    screen_await("paused");
    static const char *const parts[] = {"tick 110",  "generation 1",     "predators 50",
                                        "ticks/s",   "seed 7",           "2 threads",
                                        "110 ticks", "▸separation_gain", "q quit"};
    const char *text = screen_settled();
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        expect_contains(text, parts[i]);
    for (const wchar_t *arrow = L"→↘↓↙←↖↑↗"; *arrow; arrow++)
        cr_expect_gt(screen_count((wchar_t[]){*arrow, 0}).cells, 0);
    cr_expect_eq(screen_count(L"→↘↓↙←↖↑↗").colours, 6);
    cr_expect_gt(screen_count(L"►◢▼◣◄◤▲◥").cells, 40);
}

Test(screen, a_grid_shows_each_cell_where_it_is)
{
    screen_open("ecotone predprey --ticks 0 --set width=20 --set height=11 --set prey_density=0 "
                "--set predator_density=0 "
                "--set 'paint@0=prey 0 0 0' --set 'paint@0=predators 19 10 0'",
                80, 24);
    screen_await("tick 0");
    screen_settled();
    cr_expect_eq(screen_cell(1, 6).chars[0], L'●');
    cr_expect_eq(screen_cell(39, 16).chars[0], L'■');
    cr_expect_eq(screen_count(L"●■").colours, 2);
}

Test(screen, blobs_are_red_by_their_energy_on_green_grass_with_yellow_eggs)
{
    screen_open("ecotone blobs --seed 1 --ticks 40", 80, 24);
    screen_type("+++++");
    screen_await("paused");
    screen_await("sun ");
    screen_settled();
    cr_expect_geq(screen_count(L"●").colours, 3);
    cr_expect(screen_count(L"░").cells > 100 && screen_count(L"░").colours == 1);
    cr_expect(screen_count(L"•").cells > 0 && screen_count(L"•").colours == 1);
}

Test(screen, organisms_show_their_kind_size_and_cpu_or_any_trait)
{
    screen_open("ecotone selection-peace --seed 1 --ticks 1500", 80, 24);
    screen_type("+++++");
    screen_await("paused");
    screen_settled();
    for (const wchar_t *glyph = L"♣Oo°●•∙Xx"; *glyph; glyph++)
        cr_expect_gt(screen_count((wchar_t[]){*glyph, 0}).cells, 0, "%lc", (wint_t)*glyph);
    cr_expect_eq(screen_count(L"●•∙").colours, 3);
    cr_expect_eq(screen_count(L"Xx×").colours, 1);
    screen_type("ttt");
    screen_await("leadership 1 ████████████ 15");
    cr_expect_geq(screen_count(L"Xx×").colours, 4);
}

Test(screen, pause_step_speed_and_restart)
{
    screen_open("ecotone predprey --seed 5", 80, 24);
    screen_await("speed 10/s");
    screen_type("------");
    screen_await("speed 0.5/s");
    screen_type("++++++++++++");
    screen_await("speed unlimited");
    screen_type(" ");
    screen_await("paused");
    long tick = screen_number("tick ");
    screen_type("...");
    cr_expect_eq(screen_number("tick "), tick + 3);

    screen_type("r");
    screen_await("tick 0 ");
    cr_expect_eq(screen_number("seed "), 5);
    screen_type("n");
    cr_expect_neq(screen_number("seed "), 5);
    screen_type(" ");
    screen_await("speed unlimited");
}

Test(screen, a_slider_changes_the_run_or_waits_for_a_restart)
{
    screen_open("ecotone predprey --ticks 0 --set prey_death=0.98 --set predator_density=0", 80,
                24);
    screen_await("paused");
    screen_type(RIGHT RIGHT ".");
    screen_await("prey extinct");

    screen_type(DOWN DOWN LEFT);
    screen_await("restart (r) to apply");
    screen_await(" 0.29");
    screen_type("r");
    screen_await("tick 0 ");
    cr_expect_float_eq((double)screen_number("● prey ") / 65536, 0.29, 0.008);
    screen_type(".");
    screen_await("prey extinct");
}

Test(screen, a_schedule_moves_the_sliders)
{
    screen_open("ecotone predprey --set prey_death@3=0.377", 80, 24);
    screen_await("0.377");
}

Test(screen, a_run_with_slider_edits_replays_headless)
{
    screen_open("ecotone hunt --ticks 20 --hash --every 1 --out steered", 80, 24);
    screen_await("paused");
    screen_type(RIGHT RIGHT "..." DOWN LEFT "..");
    screen_await("tick 25 ");
    screen_type("q");
    cr_assert_eq(screen_exit_status(), 0);
    expect_contains(shell("cat steered/run.ini")->out,
                    "[tick 20]\nseparation_gain = 1.2\n\n[tick 23]\nalignment_gain = 0.9\n");
    cr_expect_eq(shell("ecotone run steered/run.ini --ticks 25 | cmp - steered/stats.csv")->status,
                 0);
}

/* Every prey sees every other, without SIMD, so one tick takes far longer than this test. */
Test(screen, keys_work_during_a_long_tick)
{
    screen_open(
        "ecotone flock --set prey=1e6 --set world_size=100 --no-vector --threads 1 --backend cpu",
        80, 24);
    screen_await("speed 50/s");
    screen_settled();
    screen_type(" " RIGHT);
    screen_await("paused");
    screen_await(" 1.1");
    screen_type("?");
    screen_await("one tick back, or forward");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
}

Test(screen, a_large_screen_has_every_slider_and_more_charts)
{
    screen_open("ecotone hunt --generations 2", 200, 50);
    screen_type("+++++");
    screen_await("2 generations");
    screen_await("predator_vision_max");
    screen_await("polarisation");
}

Test(screen, a_headless_run_shows_progress_on_a_terminal)
{
    screen_open("ecotone run boids >/dev/null", 80, 24);
    screen_await(" of 286000 (");
    screen_await("ETA ");
}
