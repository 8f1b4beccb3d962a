/* Tests the viewer, in each world, for faults that users of similar programs report. */
#include "tests/screen/screen.h"
#include "worlds/registry.h"

#include <stdlib.h>

TestSuite(screen_faults, .init = enter_scratch_folder, .fini = screen_close);

static void open_world(const World *world, const char *before, const char *after)
{
    char command[300];
    snprintf(command, sizeof command, "%s ecotone %s --seed 1 %s", before, world->main_preset,
             after);
    screen_reopen(command, 80, 24);
    screen_await("tick ");
}

Test(screen_faults, watching_inspecting_and_rewinding_change_nothing)
{
    for (const World *const *world = worlds; *world; world++) {
        open_world(*world, "rm -rf seen;", "--ticks 150 --hash --every 1 --out seen");
        screen_type("iFtz++++");
        screen_await("paused");
        screen_type("<<g150\rq");
        cr_assert_eq(screen_exit_status(), 0);
        cr_expect_eq(shell("ecotone run %s --seed 1 --ticks 150 --hash --every 150 | tail -1 | "
                           "cmp - <(tail -1 seen/stats.csv)",
                           (*world)->main_preset)
                         ->status,
                     0, "%s", (*world)->name);
    }
}

Test(screen_faults, a_dropped_connection_saves_and_exits)
{
    for (const World *const *world = worlds; *world; world++) {
        for (int signalled = 0; signalled < 2; signalled++) {
            open_world(*world,
                       signalled ? "rm -rf ecotone; exec" : "rm -rf ecotone; trap '' HUP; exec",
                       "");
            screen_hang_up();
            cr_expect_geq(screen_exit_status(), 0);
            cr_expect_eq(shell("ecotone dump ecotone/*")->status, 0, "%s", (*world)->name);
        }
    }
}

static void expect_species_by_glyph(const World *world, const char *environment)
{
    open_world(world, environment, "--ticks 120");
    screen_type("+++++f");
    screen_await("paused");
    for (const char *text = screen_settled(); *text; text++)
        cr_assert_lt((unsigned char)*text, 128);
    int kinds = 0;
    for (size_t i = 0; i < world->species.count; i++) {
        wchar_t glyphs[16] = {0};
        mbstowcs(glyphs, world->species.row[i].ascii, COUNT_OF(glyphs) - 1);
        kinds += screen_count(glyphs).cells > 0;
    }
    cr_expect_geq(kinds, 2, "%s with %s", world->name, environment);
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
}

Test(screen_faults, species_differ_by_glyph_on_any_terminal)
{
    static const char *const environments[] = {"LANG=C", "NO_COLOR=1 LANG=xx_XX.UTF-8",
                                               "TERM=vt100 LANG=C", "TERM=unheard-of LANG=C",
                                               "TERM=dumb LANG=C"};
    for (const World *const *world = worlds; *world; world++) {
        for (size_t i = 0; i < COUNT_OF(environments); i++)
            expect_species_by_glyph(*world, environments[i]);
    }
}

Test(screen_faults, any_terminal_size_shows_a_notice_or_the_world)
{
    static const int sizes[][2] = {{1, 1}, {2, 70}, {250, 1}, {48, 14}, {250, 70}, {47, 14}};
    for (const World *const *world = worlds; *world; world++) {
        open_world(*world, "", "");
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            screen_resize(sizes[i][0], sizes[i][1]);
            screen_type("izlp\rf");
        }
        screen_await("Too small");
        screen_resize(80, 24);
        screen_await("seed 1");
        screen_type("q");
        cr_expect_eq(screen_exit_status(), 0);
    }
}

Test(screen_faults, control_characters_of_a_preset_are_not_sent)
{
    shell("mkdir ecotone; printf '[preset]\\nworld = blobs\\ndescription = a\\033[7mb' "
          ">ecotone/$'c\\033[7md.ini'");
    screen_reopen("ecotone", 80, 24);
    screen_await("▸ hunt");
    screen_type(UP);
    screen_await("a?[7mb");
    screen_type("\r");
    screen_await("c?[7md");
}
