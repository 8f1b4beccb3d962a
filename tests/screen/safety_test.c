/* Tests that the viewer ignores stray input, leaves stored results alone, and charts every peak. */
#include "tests/screen/screen.h"

#include <stdlib.h>

TestSuite(safety, .init = enter_scratch_folder, .fini = screen_close);

#define SMALL "predprey --seed 1 --set width=64 --set height=64 "

Test(safety, unknown_sequences_and_pastes_are_not_keys)
{
    screen_reopen("ecotone predprey --seed 5 --ticks 3 --out r", 80, 24);
    screen_await("paused");
    screen_type("\033[I\033[O\033[99;5q\033]11;rgb:0/0/0\a\033n\033[200~rn] q\r\033[201~");
    screen_await("Pasted text is ignored");
    cr_expect_eq(screen_number("seed "), 5);
    cr_expect_eq(screen_number("tick "), 3);

    screen_type("g\033Oq\033[200~23\r\033[201~\033OM");
    screen_await("tick 123 ");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
    must_succeed("! grep '^.tick' r/run.ini");
}

static void expect_fork_at_tick_100(const char *folder, const char *reason)
{
    char command[200];
    snprintf(command, sizeof command, "ecotone %s", folder);
    screen_reopen(command, 120, 24);
    screen_await(reason);
    screen_await("tick 100 ");
    screen_await("paused");
    screen_type(RIGHT ".s");
    screen_await("saved tick 101 in");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
}

Test(safety, a_run_of_a_sweep_opens_as_a_fork)
{
    must_succeed(ECOTONE_NO_PLOTS "sweep " SMALL
                                  "--vary prey_death=0.1,0.3 --ticks 100 --out s; cp -a s was");
    expect_fork_at_tick_100("s/runs/2-1", "belongs to a sweep, so this is a fork");
    must_succeed("diff -r s was");
}

Test(safety, a_read_only_folder_opens_as_a_fork)
{
    must_succeed(ECOTONE_NO_PLOTS "run " SMALL "--ticks 100 --out r; chmod -R a-w r");
    enforce_file_permissions();
    expect_fork_at_tick_100("r", "is read-only, so this is a fork");
}

Test(safety, a_killed_run_catches_up_and_keeps_its_rows)
{
    must_succeed(ECOTONE_NO_PLOTS "run " SMALL
                                  "--ticks 5000 --out r; rm -r r/checkpoints; cp r/stats.csv was");
    screen_reopen("ecotone r", 80, 24);
    screen_await("tick 5000 ");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
    must_succeed("cmp was r/stats.csv");
}

/* For one tick the prey fill the whole grid of 4096 cells, which sets the top of the chart. */
#define SPIKE SMALL "--set 'paint@30001=prey 0 0 99' --set 'paint@30002=empty 0 0 99' "

Test(safety, the_chart_keeps_a_peak_of_one_tick_from_a_file)
{
    must_succeed(ECOTONE_NO_PLOTS "run " SPIKE "--ticks 600000 --out r");
    screen_reopen("ecotone r", 80, 24);
    screen_await("4500┤");
}

Test(safety, the_chart_keeps_a_peak_of_one_tick_at_full_speed)
{
    screen_reopen("ecotone " SPIKE "--ticks 0", 80, 24);
    screen_await("paused");
    screen_type("g60000\r");
    screen_await("tick 60000 ");
    expect_contains(screen_settled(), "4500┤");
}

Test(safety, a_second_ctrl_c_ends_a_long_tick_and_restores_the_terminal)
{
    screen_reopen("ecotone hunt --set prey=300000 --set world_size=100 --no-vector --threads 1", 80,
                  24);
    screen_await("tick 0");
    screen_type("\003");
    screen_await("saving after this tick");
    screen_type("\003");
    cr_expect_eq(screen_exit_status(), 128 + SIGINT);
    cr_expect_not(screen_is_raw_or_alternate());
}
