/* Tests ramps of a parameter, and runs that stop at a condition. */
#include "tests/support/shell.h"

#include <stdlib.h>

TestSuite(ramps, .init = enter_scratch_folder, .fini = leave_scratch_folder);
TestSuite(until, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define BLOBS "blobs --seed 1 --set width=24 --set height=24 --no-plots "
#define PREDPREY "predprey --seed 1 --set width=64 --set height=64 "

Test(ramps, a_ramp_is_linear_and_equals_its_steps_set_one_by_one)
{
    cr_expect_str_eq(must_succeed("ecotone run " BLOBS
                                  "--set sun@10..20=0.04..0.02 --ticks 25 --every 5 "
                                  "| cut -d, -f9 | xargs")
                         ->out,
                     "sun 0.03 0.03 0.04 0.03 0.02 0.02\n");
    must_succeed("run='ecotone run " BLOBS "--ticks 12 --every 3 --hash'; "
                 "$run --set sun@2..6=0.1..0.5 --set move_cost@3..6=0..7 >ramped; "
                 "$run --set=sun@{2=0.1,3=0.2,4=0.3,5=0.4,6=0.5} --set=move_cost@{3=0,4=2,5=5,6=7} "
                 "| cmp - ramped");
}

Test(ramps, a_ramp_resumes_replays_and_is_ended_by_a_later_value)
{
    write_file("dusk.ini", "[preset]\nworld = blobs\nseed = 1\nevery = 2\nhash = on\n"
                           "[tick 2 .. 12]\nsun = 0.5 .. 0\n[tick 8]\nsun = 0.9\n");
    cr_expect_str_eq(
        must_succeed(
            "ecotone run dusk.ini --ticks 12 >whole; for stop in 2 5 12; do "
            "ecotone run dusk.ini --ticks $stop --out r --no-plots; done; cmp whole r/stats.csv; "
            "ecotone run r/run.ini | cmp - whole; cut -d, -f9 whole | xargs")
            ->out,
        "sun 0.03 0.5 0.4 0.3 0.9 0.9 0.9\n");
    cr_expect_str_eq(must_succeed("ecotone run dusk.ini --ticks 4 --out held --no-plots; "
                                  "ecotone run held --set sun=0.4 --ticks 6 --no-plots; tail -1 "
                                  "held/stats.csv | cut -d, -f9")
                         ->out,
                     "0.4\n");
}

Test(ramps, a_sweep_varies_ramps)
{
    cr_expect_str_eq(must_succeed("ecotone sweep " BLOBS
                                  "--vary sun@0..10=0.5..0:0.2:0.1,0..1 --control sun@0..10=0..1 "
                                  "--ticks 5 --out s >/dev/null; cut -d, -f1,13 s/runs.csv | xargs")
                         ->out,
                     "param_sun@0..10,sun 0.5..0,0.25 0.5..0.1,0.3 0.5..0.2,0.35 0..1,0.5\n");
}

Test(ramps, bad_ramps_are_refused)
{
    static const char *const cases[][2] = {
        {"blobs --set sun@20..10=0..1", "must end at a later tick"},
        {"blobs --set sun@0..10=0.5", "needs two values"},
        {"blobs --set sun=0..1", "sun@FIRST..LAST=FROM..TO"},
        {"blobs --set sun@0..10=0..2", "2 is outside"},
        {"blobs --set heredity@0..10=0..1", "cannot be ramped"},
        {"blobs --set seed@0..10=0..1", "cannot be ramped"},
        {"blobs --set width@0..10=8..9", "cannot change"},
        {"flock --set prey_speed@0..10=6..1", "at tick 10"},
        {"flock --set prey_speed@0..10=6..1 --set prey_min_speed@9=0", "at tick 8"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *result = shell("ecotone run %s", cases[i][0]);
        cr_expect_eq(result->status, 2, "%s", cases[i][0]);
        expect_contains(result->err, cases[i][1]);
    }
}

Test(until, a_run_stops_at_the_first_tick_whatever_the_interval_of_rows)
{
    static const char *const cases[][2] = {{"predators > 400", "$3 > 400"},
                                           {"Prey<=predators", "$2 <= $3"},
                                           {"prey != 0", "1"},
                                           {"prey >= 1e9", "$1 == 80"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        must_succeed(
            "run='ecotone run " PREDPREY "--ticks 80'; $run >all; "
            "awk -F, 'NR > 1 && (%s) { print; exit }' all >wanted; for every in 1 7 1000; do "
            "$run --every $every --until '%s' | tail -1 | cmp - wanted; done",
            cases[i][1], cases[i][0]);
}

Test(until, a_folder_stays_stopped_until_the_condition_changes_and_a_fork_goes_on)
{
    must_succeed(
        "ecotone run " PREDPREY "--ticks 40 >whole; "
        "ecotone run " PREDPREY
        "--ticks 40 --until 'prey < 99' --out r --no-plots; cp r/stats.csv was; "
        "test $(wc -l <was) -lt 9; ecotone run r --no-plots; cmp was r/stats.csv; "
        "ecotone run r/run.ini | cmp - was; ecotone dump r | cmp - <(ecotone dump r/run.ini); "
        "ecotone run r --out fork --no-plots; cmp <(tail -1 whole) <(tail -1 fork/stats.csv); "
        "ecotone run r --until never --no-plots; cmp whole r/stats.csv; "
        "ecotone dump r --until 'prey < 99' | cmp - <(ecotone dump r --ticks $(tail -1 was | cut "
        "-d, -f1))");
}

Test(until, a_sweep_counts_the_runs_that_never_get_there_apart)
{
    const ShellResult *result = must_succeed(
        "ecotone sweep " BLOBS
        "--vary sun=0,0.2 --until 'grass > 300' --set blob_density=0 --set grass_density=0 "
        "--ticks 30 --replicates 3 --out s; cut -d, -f4 s/runs.csv | xargs; grep event_ "
        "s/summary.csv | cut -d, -f1-3 | xargs; "
        "cmp <(awk -F, '/reached/ { s += $5 } END { printf \"%%.4f\", s / 3 }' s/runs.csv) "
        "<(awk -F, '/^0.2,event_tick/ { printf \"%%.4f\", $4 }' s/summary.csv)");
    expect_contains(result->out, "status done done done reached reached reached\n");
    expect_contains(result->out,
                    "0,event_reached,3 0,event_tick,0 0.2,event_reached,3 0.2,event_tick,3\n");
    expect_contains(result->out, "0 of 3");
    expect_contains(result->err, "3 of 6 runs never reached grass > 300");
}

Test(until, bad_conditions_are_refused)
{
    static const char *const cases[][2] = {{"predator > 6", "did you mean 'predators'"},
                                           {"predators", "with its quotes"},
                                           {"predators => 6", "one comparison"},
                                           {"prey > 1 && prey < 9", "one comparison"},
                                           {"prey > 1,000", "comma"},
                                           {"prey >", "missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *result = shell("ecotone run predprey --until '%s'", cases[i][0]);
        cr_expect_eq(result->status, 2, "%s", cases[i][0]);
        expect_contains(result->err, cases[i][1]);
    }
}

Test(until, a_condition_on_a_strain_waits_for_the_strain_to_arrive)
{
    write_file("weak.csv", "species,energy,strain\nblob,3,weak\n");
    long tick = strtol(must_succeed("ecotone run " BLOBS
                                    "--set sun=0 --set grass_density=0 --set add@20=weak.csv "
                                    "--until 'strain_weak == 0' | tail -1")
                           ->out,
                       NULL, 10);
    cr_expect(tick > 20 && tick <= 23, "it stopped at tick %ld", tick);
}
