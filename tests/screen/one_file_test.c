/* Drives one-file worlds on a terminal. */
#include "tests/screen/screen.h"

TestSuite(one_file_screen, .fini = screen_close);

#define SOURCE(rule)                                                                            \
    "WORLD(\"\", PLANE, TORUS, 9) PARAMS((int, gain, 1, 0, 99, \"\"), (int, rest, 5, 0, 99, "   \
    "\"\"))\n"                                                                                  \
    "AGENTS(dots, 20, \"o\", RED, (float, charge, \"\")) MEAN(dots, level, \"\", me->charge)\n" \
    "RULE(dots, work) { " rule " }\n"

static void open_source_on_screen(const char *source, const char *options)
{
    enter_scratch_folder();
    write_file("w.c", source);
    screen_reopen(path_format("ecotone w.c %s", options).text, 100, 30);
    screen_await("dots");
}

Test(one_file_screen, r_rebuilds_the_file_and_keeps_the_sliders_that_were_moved)
{
    open_source_on_screen(SOURCE("me->charge = p->gain * p->rest;"), "--ticks 3");
    screen_type("\n42\nR");
    screen_await("w.c has not changed");
    write_file("w.c", SOURCE("me->charge = p->gian;"));
    screen_type("R");
    screen_await("w.c:3: there is no parameter 'gian'");
    must_succeed("sed -i 's/gian/gain * -p->rest/; s/rest, 5/rest, 7/' w.c");
    screen_type("R");
    screen_await("Rebuilt w.c.");
    screen_await("-300┤");
}

Test(one_file_screen, a_crash_restores_the_terminal_and_names_the_rule)
{
    open_source_on_screen(
        SOURCE("if (p->gain == 0) me->charge = NEAREST(dots, other, -1)->charge;"), "");
    screen_type(LEFT);
    cr_expect_eq(screen_exit_status(), 1);
    cr_expect_not(screen_is_raw_or_alternate());
    expect_contains(screen_settled(), "w.c:3: the rule 'work' of dots failed at tick");
}

Test(one_file_screen, the_tools_work_in_a_world_with_no_parameters)
{
    open_source_on_screen(
        "WORLD(\"\", GRID, WALLS, 9) AGENTS(dots, 1, \"o\", RED, (int, age, \"\"))\n"
        "START(dots) { move_to(me, vec(4, 4)); }\n"
        "RULE(dots, live) { if (++me->age == 3) die(me, \"old age\"); }\n",
        "--ticks 1");
    screen_await("paused");
    screen_type(DOWN RIGHT "d\nt");
    screen_await("spread of age");
    screen_type("i");
    screen_await("dots 1");
    screen_type("..");
    screen_await("died (old age) at tick 3");
    screen_type("ip\n");
    cr_expect_gt(screen_number("dots"), 0, "%s", screen_settled());
}
