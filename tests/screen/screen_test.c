#include "tests/screen/screen.h"

#include <stdlib.h>

TestSuite(screen, .fini = screen_close);

/* How many of the field's cells hold one of these glyphs, and in how many colours. */
typedef struct {
    int cells, colours;
} Census;

static Census census(const wchar_t *glyphs)
{
    Census found = {0};
    bool seen[256] = {0};
    for (int i = 0; i < 42 * 21; i++) {
        VTermScreenCell cell = screen_cell(i % 42, 1 + i / 42);
        if (!cell.chars[0] || !wcschr(glyphs, (wchar_t)cell.chars[0]))
            continue;
        found.cells++;
        if (VTERM_COLOR_IS_INDEXED(&cell.fg) && !seen[cell.fg.indexed.idx]) {
            seen[cell.fg.indexed.idx] = true;
            found.colours++;
        }
    }
    return found;
}

Test(screen, the_menu_leads_straight_to_the_hunt_and_back)
{
    screen_open("ecotone", 80, 24);
    screen_await("▸ hunt");
    screen_await("Predators arrive after 100 ticks");
    screen_type("\r");
    screen_await("predators 50");
    cr_expect(screen_is_taken());
    screen_type("m" DOWN);
    screen_await("▸ boids");
    screen_await("Survival crashes");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
    cr_expect_not(screen_is_taken());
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
        cr_expect_gt(census((wchar_t[]){*arrow, 0}).cells, 0);
    cr_expect_eq(census(L"→↘↓↙←↖↑↗").colours, 6);
    cr_expect_gt(census(L"►◢▼◣◄◤▲◥").cells, 40);
}

Test(screen, a_grid_shows_each_cell_where_it_is)
{
    screen_open("ecotone predprey --ticks 0 --set width=20 --set height=11 --set prey_density=0 "
                "--set predator_density=0 "
                "--set 'paint@0=prey 0 0 0' --set 'paint@0=predators 19 10 0'",
                80, 24);
    screen_await("tick 0");
    screen_settled();
    cr_expect_eq(screen_cell(11, 6).chars[0], L'●');
    cr_expect_eq(screen_cell(30, 16).chars[0], L'■');
    cr_expect_eq(census(L"●■").colours, 2);
}

Test(screen, blobs_are_red_by_their_energy_on_green_grass_with_yellow_eggs)
{
    screen_open("ecotone blobs --seed 1 --ticks 40", 80, 24);
    screen_type("+++++");
    screen_await("paused");
    screen_await("sun ");
    screen_settled();
    cr_expect_geq(census(L"●").colours, 3);
    cr_expect(census(L"░").cells > 100 && census(L"░").colours == 1);
    cr_expect(census(L"•").cells > 0 && census(L"•").colours == 1);
}

Test(screen, organisms_show_their_kind_size_and_team_or_any_trait)
{
    screen_open("ecotone selection-peace --seed 1 --ticks 1500", 80, 24);
    screen_type("+++++");
    screen_await("paused");
    screen_settled();
    for (const wchar_t *glyph = L"♣Oo°●•∙Xx"; *glyph; glyph++)
        cr_expect_gt(census((wchar_t[]){*glyph, 0}).cells, 0, "%lc", (wint_t)*glyph);
    cr_expect_eq(census(L"●•∙").colours, 3);
    cr_expect_eq(census(L"Xx×").colours, 1);
    screen_type("ttt");
    screen_await("leadership 1 ██████████ 15");
    cr_expect_geq(census(L"Xx×").colours, 4);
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

Test(screen, a_steered_run_replays_headless)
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

/* Every prey sees every other, in the plain loop: one tick takes far longer than this test waits.
 */
Test(screen, keys_answer_during_an_endless_tick)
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
    screen_await("pause, and run one tick");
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

Test(screen, zoom_and_pan_say_where_the_view_is)
{
    screen_open("ecotone hunt --ticks 0", 80, 24);
    screen_await("tick 0");
    screen_type("z");
    screen_await("x 350-1050 y 350-1050 of 1400x1400");
    screen_type("hhhhjjjj");
    screen_await("x 0-700 y 700-1400");
    screen_type("f");
    cr_expect_null(strstr(screen_settled(), "of 1400"));
}

Test(screen, too_small_gives_a_notice_and_recovers)
{
    screen_open("ecotone hunt", 80, 24);
    screen_await("tick ");
    screen_resize(30, 8);
    screen_await("Too small");
    screen_resize(120, 40);
    screen_await("predators 50");
}

static void expect_ascii_hunt(const char *environment, bool coloured)
{
    char command[200];
    snprintf(command, sizeof command, "%s ecotone hunt --ticks 2 --set settle_ticks=0",
             environment);
    screen_open(command, 80, 24);
    screen_await("paused");
    for (const char *text = screen_settled(); *text; text++)
        cr_assert_lt((unsigned char)*text, 128);
    cr_expect_gt(census(L"@").cells, 40);
    cr_expect_eq(census(L"<>^v").colours > 0, coloured);
}

Test(screen, ascii_in_the_c_locale)
{
    expect_ascii_hunt("LANG=C", true);
}

Test(screen, no_colour_and_a_locale_that_is_not_installed)
{
    expect_ascii_hunt("NO_COLOR=1 LANG=xx_XX.UTF-8", false);
}

Test(screen, a_terminal_with_no_terminfo_entry)
{
    expect_ascii_hunt("TERM=unheard-of LANG=C", false);
}

Test(screen, interrupt_restores_the_terminal)
{
    screen_open("ecotone hunt", 80, 24);
    screen_await("tick ");
    screen_type("\003");
    cr_expect_eq(screen_exit_status(), 128 + SIGINT);
    cr_expect_not(screen_is_taken());
}

Test(screen, a_headless_run_shows_progress_on_a_terminal)
{
    screen_open("ecotone run boids >/dev/null", 80, 24);
    screen_await(" of 286000 (");
    screen_await("ETA ");
}
