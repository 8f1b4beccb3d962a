/* Tests twins on screen. */
#include "tests/screen/screen.h"

TestSuite(twins, .fini = screen_close);

#define SAVED "$XDG_STATE_HOME/ecotone"

static void go_to(int tick)
{
    screen_type(text_format("g%d\r", tick).text);
    screen_await(text_format("tick %d ", tick).text);
}

Test(twins, with_no_difference_they_keep_the_hash_of_a_single_run)
{
    static const char *const sources[] = {"hunt --set prey=99", "predprey", "blobs", "selection",
                                          "wolfsheep"};
    screen_open("true", 80, 24);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        screen_reopen(path_format("ecotone %s --seed 3 --ticks 0", sources[i]).text, 80, 24);
        screen_await("paused");
        go_to(9);
        screen_type("V");
        screen_await("[B]");
        for (int tick = 40; tick > 0; tick -= 18) {
            go_to(tick);
            screen_await(
                text_format(
                    "same state, hash %.16s",
                    must_succeed("ecotone run %s --seed 3 --ticks %d --hash | tail -1 | tail -c 17",
                                 sources[i], tick)
                        ->out)
                    .text);
            screen_type("\t");
        }
        screen_type("q");
        cr_expect_eq(screen_exit_status(), 0);
    }
}

Test(twins, an_edit_acts_on_one_and_each_is_saved_as_the_run_that_it_was)
{
    screen_open("ecotone blobs --seed 3 --ticks 0 --hash --out a", 80, 24);
    screen_await("paused");
    go_to(10);
    screen_type("V\r0.2\rp]]]\r" ESCAPE);
    screen_await("brush strokes");
    expect_contains(screen_settled(), "0.03  0.2");
    go_to(30);
    screen_await("the states differ");
    go_to(5);
    screen_await("same state");
    go_to(30);
    screen_type("s");
    screen_await("saved tick 30");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
    must_succeed("ecotone run blobs --seed 3 --ticks 30 --hash | cmp - a/stats.csv; b=$(find " SAVED
                 " -mindepth 1 -maxdepth 1 -type d); "
                 "grep -A2 'tick 10' $b/run.ini | grep -c 'sun = 0.2\\|paint' | grep -x 2; "
                 "ecotone run $b/run.ini --ticks 30 | tail -1 | cmp - <(tail -1 $b/stats.csv)");
}

Test(twins, versus_survives_a_restart_and_either_can_be_kept)
{
    screen_open("ecotone blobs --seed 3 --ticks 0 --versus sun=0.0125 --versus width=20", 120, 30);
    screen_await("0.03 0.0125");
    screen_type("..r");
    screen_await("tick 0 ");
    screen_await("64     20");
    screen_type("\t");
    screen_await("[A]");
    screen_type("X");
    screen_await("the other twin is closed");
    cr_expect_null(strstr(screen_settled(), "0.0125"));
    screen_type("V" RIGHT "X.");
    screen_await("tick 1 ");
    screen_await(" 0.031\n");
}

Test(twins, a_hang_up_saves_both)
{
    screen_open("ecotone predprey --ticks 3 --versus prey_death=0.5", 48, 14);
    screen_await("paused");
    screen_await("A 0.2 B 0.5");
    screen_hang_up();
    cr_expect_str_eq(
        must_succeed("until [ $(ls " SAVED
                     "/*/checkpoints/*3.ckpt | wc -l) = 2 ]; do sleep 0.02; done 2>/dev/null; "
                     "grep -h ^prey_death " SAVED "/*/run.ini | sort | xargs")
            ->out,
        "prey_death = 0.2 prey_death = 0.5\n");
}

Test(twins, their_difference_becomes_a_sweep_whose_first_replicate_is_the_twins)
{
    screen_open("printf '[preset]\\nworld=predprey\\nticks=20\\n[params]\\nwidth=32' >p.ini; "
                "ecotone p.ini --seed 3 --ticks 0",
                200, 40);
    screen_await("paused");
    go_to(5);
    screen_type("VE");
    screen_await("no parameter differs");
    screen_type("]]E");
    screen_await("--vary prey_death@5=0.2,0.4 --control prey_death@5=0.2 --replicates 10");
    screen_type(DOWN "]E");
    screen_await("--design predprey-twins-2.csv");
    must_succeed("until grep -q summary.csv predprey-twins-1.log && grep -q summary.csv "
                 "predprey-twins-2.log; do sleep 0.02; done; "
                 "ecotone run p.ini --seed 3 | cmp - predprey-twins-1/runs/1-1/stats.csv; "
                 "ecotone run p.ini --seed 3 --set prey_death@5=0.4 --set predator_death@5=0.4 | "
                 "cmp - predprey-twins-2/runs/2-1/stats.csv; "
                 "grep -q '^0.4,prey,10,' predprey-twins-1/contrasts.csv; grep -q "
                 "'^0.4,0.4,prey,10,' predprey-twins-2/contrasts.csv; "
                 "for i in 1 2; do until ecotone status predprey-twins-$i | grep -q finished; do "
                 "sleep 0.02; done; done");
}

Test(twins, until_pauses_once_when_either_gets_there)
{
    screen_open("ecotone blobs --seed 1 --versus sun=0.03 --set sun=1 --until 'grass > 3000'", 80,
                24);
    screen_await("paused, since grass > 3000 in twin A");
    screen_await("tick 1 ");
    screen_type(" ");
    screen_await("speed ");
}
