/* Tests the screen of a sweep. */
#include "tests/screen/screen.h"

TestSuite(sweep_screen, .fini = screen_close);

#define SWEEP                                                                                \
    "ecotone sweep blobs --set width=9 --seed 1 --ticks 5 --no-plots --replicates 2 --vary " \
    "move_cost=1,2 --out s "

Test(sweep_screen, it_fills_in_as_shards_finish_and_follows_growth)
{
    screen_open(SWEEP "--vary sun=0.1,0.3 --shard 1/2 2>/dev/null; ecotone s", 80, 24);
    screen_await("4 of 8 runs");
    screen_await("stopped");
    screen_await("1/2");
    must_succeed(SWEEP "--vary sun=0.1,0.3 --shard 2/2");
    screen_await("finished");
    must_succeed(SWEEP "--vary sun=0.1,0.2,0.3");
    screen_await("12 of 12 runs");
    screen_type("ccccccc");
    screen_await("sun 0.1 ");
    screen_await("[0.1]");
    screen_type("v");
    screen_await("sun by sun");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
}

Test(sweep_screen, a_run_opens_from_tick_0_and_no_file_changes)
{
    screen_open(SWEEP "--window 3 >table 2>&1; chmod -R a-w s; cp -a s was", 80, 24);
    cr_assert_eq(screen_exit_status(), 0);
    enforce_file_permissions();
    screen_reopen("ecotone s", 80, 24);
    screen_await("finished");
    screen_await(
        must_succeed("sed -n 's/^ *2  *\\([^ ]* +- [^ ]*\\).*/\\1/p' table | tr -d '\\n'")->out);
    screen_type(DOWN RIGHT "\r");
    screen_await("s/runs/2-2/run.ini");
    screen_await("seed 1000000001");
    screen_await("tick 5 ");
    screen_type(RIGHT ".m");
    screen_await("runs/2-2, seed 1000000001: done");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
    must_succeed("diff -r s was; chmod -R u+w s was");
}

Test(sweep_screen, refined_values_are_listed_in_order)
{
    screen_open(SWEEP "--vary sun=0,1 --refine grass --refine-runs 4 >table 2>&1; ecotone s", 80,
                24);
    screen_await("12 of 12 runs");
    screen_type(DOWN);
    screen_await("runs/5-1");
    screen_type(DOWN);
    screen_await("runs/2-1");
}

Test(sweep_screen, a_failed_run_shows_its_cause)
{
    screen_open("ecotone sweep flock --set prey=9 --ticks 1 --vary prey_speed=1,6 --no-plots --out "
                "s; ecotone s",
                80, 24);
    screen_await("1 failed");
    screen_type("\r");
    screen_await("above prey_speed");
}
