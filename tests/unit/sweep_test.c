/* Tests sweeps and duels through the built programs. */
#include "study/confidence.h"
#include "tests/support/shell.h"

#include <stdlib.h>

TestSuite(sweep, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

#define SMALL "predprey --set width=96 --ticks 1500 --every 50 --hash --seed 42 --window 500 "
#define PLAN SMALL "--vary prey_death=0.1:0.3:0.1 --vary predator_death@700=0.3,0.5 --replicates 4 "

static const char *succeed(const char *command)
{
    return must_succeed("%s", command)->out;
}

static void expect_same_as_one_thread(const char *commands)
{
    succeed("ecotone sweep " PLAN "--threads 1 --out one --format svg");
    succeed(commands);
    succeed("for file in runs summary windows courses; do cmp {one,other}/$file.csv; done");
    cr_expect_str_eq(succeed("cat other/{runs,summary}.csv | wc -l"), "38\n");
}

Test(sweep, is_the_same_on_two_threads)
{
    expect_same_as_one_thread("ecotone sweep " PLAN "--threads 2 --out other");
    succeed("test -s one/plots/prey.svg; test -s other/plots/predators.png");
}

Test(sweep, is_the_same_in_three_shards_at_once_and_finishes_a_missing_one)
{
    expect_same_as_one_thread(
        "for i in 1 2 3; do ecotone sweep " PLAN "--shard $i/3 --out other & done; wait; "
        "test ! -e other/runs.csv; test $(ls other/runs/*/result | wc -l) = 24; "
        "rm -r other/runs/2-3; ecotone sweep " PLAN "--out other");
}

Test(sweep, is_the_same_on_two_ranks)
{
    if (shell("command -v ecotone-mpi")->status != 0)
        cr_skip_test("this build has no MPI");
    expect_same_as_one_thread("mpiexec -n 2 ecotone-mpi sweep " PLAN
                              "--out other 2>log; grep '2 ranks' log");
    const ShellResult *outcome =
        shell("mpiexec -n 2 ecotone-mpi sweep predprey --vary nothing=1 --out x");
    cr_expect_eq(outcome->status, 2);
    cr_expect_eq(count_lines(outcome->err), 1, "%s", outcome->err);
}

/* The runs save constantly, so the kill is sure to come after some checkpoints. */
Test(sweep, is_the_same_when_killed_and_does_not_repeat_finished_runs)
{
    expect_same_as_one_thread(
        "for signal in KILL:2-1 TERM:4-1; do ecotone sweep " PLAN
        "--checkpoint-every 0 --out other & "
        "until [ -s other/runs/${signal#*:}/result ]; do sleep 0.005; done; kill -${signal%:*} $!; "
        "wait $! && false; done; test ! -s other/runs/6-4/result; touch mark; : "
        ">other/runs/1-1/stats.csv; "
        "ecotone sweep other; test other/runs/2-1/run.ini -ot mark; test -z $(find other -name "
        "'*.ckpt')");
}

Test(sweep, replicates_differ_share_seeds_across_values_and_rerun_alone)
{
    succeed("ecotone sweep " SMALL "--vary prey_death=0.1,0.2 --replicates 10 --out s");
    cr_expect_str_eq(succeed("tail -n +2 s/runs.csv | cut -d, -f2,3 | sort -u | wc -l"), "10\n");
    cr_expect_str_eq(succeed("tail -n +2 s/runs.csv | cut -d, -f8 | sort -u | wc -l"), "20\n");
    succeed("IFS=, read death replicate seed status last < <(sed -n 17p s/runs.csv); "
            "ecotone run s/start.ini --seed $seed --set prey_death=$death >alone; "
            "cmp alone s/runs/2-$replicate/stats.csv; test $(tail -1 alone) = $last");
}

Test(sweep, a_window_averages_each_run_and_can_be_chosen_afterwards)
{
    succeed("ecotone sweep " SMALL
            "--replicates 2 --out s; ecotone sweep s --replicates 3 --window 100:200");
    const char *wanted =
        succeed("for k in 1 2 3; do awk -F, '$1 >= 100 && $1 <= 200 { s += $2 } END { printf "
                "\"%.17g\\n\", s / 3 }' "
                "s/runs/1-$k/stats.csv; done | awk '{ s += $1; q += $1 * $1 } END { m = s / 3; d = "
                "sqrt((q - 3 * m * m) / 2); "
                "printf \"%.2f %.2f %.2f\\n\", m, d, m + 4.302653 * d / sqrt(3) }'; "
                "awk -F, '/^prey,3,/ { printf \"%.2f %.2f %.2f\\n\", $3, $4, $6 }' s/summary.csv");
    size_t half = strlen(wanted) / 2;
    cr_expect(count_lines(wanted) == 2 && memcmp(wanted, wanted + half, half) == 0, "%s", wanted);
}

Test(sweep, confidence_intervals_match_students_t_table)
{
    static const double table[][2] = {{1, 12.7062}, {2, 4.3027},   {5, 2.5706},
                                      {30, 2.0423}, {200, 1.9719}, {1000, 1.9623}};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        double count = table[i][0] + 1;
        Estimate estimate = {(uint64_t)count, 0, count * (count - 1)};
        cr_expect_float_eq(estimate_margin(&estimate), table[i][1], 1e-4);
    }
}

Test(sweep, ranges_are_exact_and_joined_keys_vary_together)
{
    cr_expect_str_eq(
        succeed("ecotone sweep predprey --ticks 0 --vary Width+height=8,'1e1' --vary "
                "prey-death=0.7:0.1:-0.3,1 --out s >/dev/null; cut -d, -f1-3 s/runs.csv | head -6 "
                "| xargs"),
        "param_width,param_height,param_prey_death 8,8,0.7 8,8,0.4 8,8,0.1 8,8,1 10,10,0.7\n");
}

Test(sweep, a_failure_and_an_extinction_are_recorded_and_the_rest_go_on)
{
    const ShellResult *outcome =
        shell("ecotone sweep hunt --set prey=9 --set world_size=100 --generations 2 --vary "
              "prey_speed=1,6 --vary capture_radius=0,40 --out s >/dev/null; echo $?; "
              "cut -d, -f5,6 s/runs.csv | xargs; awk -F, '{ print NF }' s/runs.csv | uniq | wc -l; "
              "grep '^6,40,polarisation' s/summary.csv");
    cr_expect_str_eq(
        outcome->out,
        "1\nstatus,tick failed, failed, done,1100 ended,550\n1\n6,40,polarisation,0,,,,\n");
    expect_contains(outcome->err, "2 of 4 runs failed; the first: s/runs/1-1: ");
    expect_contains(outcome->err, "above prey_speed");
    expect_contains(outcome->err, "1 of 4 runs ended early");
    expect_contains(shell("ecotone sweep s --window 2:9")->err,
                    "1 of 4 runs have no row in the window");
}

Test(sweep, forks_an_evolved_run_and_reseeds_each_replicate)
{
    skip_plots();
    succeed("ecotone run blobs --ticks 50 --out r; ecotone sweep r --vary sun=0.01,0.1 "
            "--replicates 2 --ticks 80 --out s; "
            "ecotone run s/runs/2-2/run.ini | tail -4 | cmp - <(tail -4 s/runs/2-2/stats.csv); "
            "cmp s/runs/2-[12]/stats.csv && false; ecotone run r --ticks 70; cp s/runs.csv before; "
            "rm -r "
            "s/runs/1-2; "
            "ecotone sweep r --vary sun=0.01,0.1 --replicates 2 --ticks 80 --out s; cmp before "
            "s/runs.csv");
}

Test(sweep, a_million_runs_start_at_once_in_little_memory)
{
    const char *kilobytes =
        succeed("ecotone sweep predprey --ticks 1 --set width=8 --vary prey_death=0:0.999:0.001 "
                "--replicates 1000 --out s & until grep -qs '^0,200,' s/runs.csv; do kill -0 $!; "
                "sleep 0.05; done; "
                "awk '/VmHWM/ { print $2 }' /proc/$!/status; kill $!; ! wait $!");
    cr_expect_lt(strtol(kilobytes, NULL, 10), SANITIZED ? 1000000 : 30000);
}

Test(sweep, bad_plans_are_refused_before_a_folder_is_made)
{
    static const char *const cases[][2] = {
        {"--vary sun=0,03", "decimal comma"},
        {"--vary sun=0.1,,0.2", "missing"},
        {"--vary sun=0:1", "FROM:TO:STEP"},
        {"--vary sun=1:0:0.5", "never lead"},
        {"--vary sun=0:2:0.5", "1.5 is outside"},
        {"--vary sun=0:1:1e-9", "more than 1000000"},
        {"--vary sun=.1,0.10", "given twice"},
        {"--vary sun=1 --vary sun=0", "varied twice"},
        {"--vary sun=1 --set sun=0", "--set as well"},
        {"--vary width@5=9", "cannot change"},
        {"--vary sun@5000=0,1", "too late"},
        {"--vary seed=1,2", "--replicates"},
        {"--vary sunn=1", "did you mean 'sun'"},
        {"--shard 0/3", "outside 1 to 3"},
        {"--window 6000:", "outside these runs"},
        {"--vary sun=0:1:1e-5 --replicates 1e6", "at most 1000000000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *outcome =
            shell("ecotone sweep blobs %s --out s; echo $?; ls", cases[i][0]);
        cr_expect_str_eq(outcome->out, "2\n", "%s", cases[i][0]);
        expect_contains(outcome->err, cases[i][1]);
    }
}

Test(sweep, another_plan_leaves_a_folder_untouched)
{
    succeed("ecotone sweep blobs --ticks 2 --vary sun=0,1 --out s; cp -a s was");
    static const char *const others[] = {
        "blobs --ticks 1 --vary sun=0,1", "blobs --ticks 2 --vary sun=1,0.5",
        "blobs --ticks 2 --vary sun=0,1 --seed 5", "s --set sun=1"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        expect_contains(shell("ecotone sweep %s --out s", others[i])->err,
                        "holds a different sweep");
    expect_contains(shell("ecotone run blobs --out s")->err, "holds a sweep");
    expect_contains(shell("ecotone sweep was --replicates 2 --out s")->err, "was is a sweep");
    succeed("diff -r s was");
}

Test(sweep, a_stored_sweep_of_each_format_finishes_with_the_expected_rows)
{
    skip_plots();
    succeed("for stored in '" SOURCE_TREE
            "'/tests/formats/sweep-*; do rm -rf s; cp -r \"$stored\" s; "
            "ecotone sweep s; cmp s/runs.csv s/expected; done");
}

Test(sweep, a_duel_pits_each_generation_against_each)
{
    succeed("ecotone run hunt --set prey=150 --set predators=8 --set world_size=750 --generations "
            "40 --seed 1 --out r");
    succeed("ecotone duel r --samples 2 --replicates 6 --threads 1 >one; ecotone duel r --samples "
            "2 --replicates 6 | cmp - one; "
            "cmp one r/duel.csv; test -s r/plots/duel.png");
    double score[2][2];
    cr_assert_eq(sscanf(succeed("cat one"),
                        "prey_generation,predators_1,predators_40 1,%lf,%lf 40,%lf,%lf",
                        &score[0][0], &score[0][1], &score[1][0], &score[1][1]),
                 4);
    cr_expect_gt(score[1][0], score[0][1] + 0.15, "each side has got better");
    expect_contains(succeed("ecotone duel r --samples 2 --set capture_radius=0"), "\n40,1,1\n");
    expect_contains(shell("ecotone duel r --set baseline_generations=1")->err, "cannot change");
    expect_contains(shell("ecotone run blobs --ticks 1 --out b; ecotone duel b")->err,
                    "two species evolve");
    expect_contains(shell("ecotone run boids --generations 1 --out c; ecotone duel c")->err,
                    "after the predators arrive");
}

Test(sweep, a_finished_run_needs_a_later_stop)
{
    succeed("ecotone run blobs --ticks 3 --out r");
    expect_contains(shell("ecotone sweep r --vary sun=0,1 --out s; ls s")->err,
                    "at its stop, tick 3");
    expect_contains(shell("ecotone run r --set sun=0 --out fork")->err, "at its stop already");
}

Test(sweep, a_large_constant_is_plotted)
{
    const ShellResult *outcome = shell("ecotone sweep predprey --set width=4096 --set height=4096 "
                                       "--set prey_density=0.9 --ticks 0 "
                                       "--vary prey_death=0,1 --out s && test -s s/plots/prey.png");
    cr_expect(outcome->status == 0 && !contains(outcome->err, "gnuplot"), "%s", outcome->err);
}
