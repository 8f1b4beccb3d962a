/* Tests that a result is never labelled with settings that did not produce it. */
#include "tests/support/shell.h"

TestSuite(labels, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

#define SMALL "predprey --seed 1 --set width=64 --set height=64 "
#define SWEEP ECOTONE_NO_PLOTS "sweep " SMALL "--ticks 100 --hash "
#define HUNT                                                                                      \
    "run hunt --seed 1 --set prey=40 --set predators=2 --set hunt_ticks=30 --set settle_ticks=0 " \
    "--generations 5 --out r"

Test(labels, extending_or_editing_a_run_of_a_sweep_forks_it)
{
    must_succeed(SWEEP "--vary prey_death=0.1,0.3 --out s; cp -a s was");
    const ShellResult *outcome =
        must_succeed(ECOTONE_NO_PLOTS "run s/runs/2-1 --ticks 200 --set predator_death=0.4");
    expect_contains(outcome->err, "belongs to a sweep, so this goes on from tick 100 in a fork: ");
    must_succeed(ECOTONE_NO_PLOTS
                 "run " SMALL
                 "--hash --set prey_death=0.3 --set predator_death@100=0.4 --ticks 200 | "
                 "tail -101 | cmp - <(tail -n +2 ecotone/2-1-*/stats.csv)");
    expect_contains(must_succeed("cd s/runs/2-1; " ECOTONE_NO_PLOTS "run .")->err,
                    "at its stop already");
    static const char *const refused[] = {"s/runs/2-1 --ticks 200 --out s/runs/2-1",
                                          "s/runs/2-1/run.ini --ticks 200 --out s/runs/2-1/",
                                          "blobs --out s/runs/3-1"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        outcome = shell(ECOTONE_NO_PLOTS "run %s", refused[i]);
        cr_expect(outcome->status == 2 && contains(outcome->err, "belongs to a sweep"), "%s",
                  refused[i]);
    }
    must_succeed("diff -r was s; test $(ls ecotone | wc -l) = 1");
}

Test(labels, a_run_of_a_sweep_is_dumped_forked_and_swept_at_its_end)
{
    must_succeed(ECOTONE_NO_PLOTS "run blobs --seed 1 --ticks 30 --out r; " ECOTONE_NO_PLOTS
                                  "sweep r --vary sun=0.1,0.2 --ticks 80 --out s");
    expect_contains(
        must_succeed("ecotone dump s/runs/2-1 | cmp - <(ecotone dump s/runs/2-1/run.ini)")->err,
        "using tick 80, the end of s/runs/2-1, replayed from tick 30");
    must_succeed(ECOTONE_NO_PLOTS
                 "run s/runs/2-1 --ticks 90 --out fork; " ECOTONE_NO_PLOTS
                 "sweep s/runs/2-1 --ticks 90 --out t; "
                 "for stats in fork t/runs/1-1; do sed -n 2p $stats/stats.csv | cmp - "
                 "<(tail -1 s/runs/2-1/stats.csv); done");
}

Test(labels, runs_that_an_edit_has_made_stale_are_done_again)
{
    static const char *const edits[] = {
        "sed -i 's/0.3/0.5/' s/sweep.ini",
        "sed -i 's/0.1,0.3/0.3,0.1/' s/sweep.ini",
        "sed -i 's/^predator_death.*/predator_death = 0.4/' s/start.ini",
        "sed -i 's/^seed.*/seed = 2/' s/start.ini",
        "sed -i 's/^ticks.*/ticks = 60/' s/start.ini",
        "sed -i '/^hash/d' s/start.ini",
        "printf '[tick 9]\\npaint = empty 9 9 9\\n' >>s/start.ini",
        "sed -i 's/0\\.3/0.5/' s/sweep.ini; sed -i '/^prey_death/s/0.3/0.5/' s/runs/2-1/run.ini",
        "sed -i '$y/12345/54321/' s/runs/2-1/stats.csv",
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const ShellResult *outcome = must_succeed(
            "rm -rf s fresh; " SWEEP "--vary prey_death=0.1,0.3 --out s; %s; mkdir fresh; cp "
            "s/*.ini fresh; " ECOTONE_NO_PLOTS "sweep s; " ECOTONE_NO_PLOTS
            "sweep fresh; cmp s/runs.csv fresh/runs.csv; cmp s/summary.csv fresh/summary.csv",
            edits[i]);
        cr_expect(contains(outcome->err, "again, and any other stale run"), "%s", edits[i]);
    }
}

Test(labels, a_replay_that_differs_from_the_recorded_rows_is_refused)
{
    must_succeed(SWEEP "--vary prey_death=0.1,0.3 --out s; truncate -s -1 s/runs/1-1/stats.csv; "
                       "sed -i '/^prey_death/s/0.3/0.5/' s/runs/2-1/run.ini");
    expect_contains(must_succeed("ecotone dump s/runs/1-1")->err, "using tick 100,");
    static const char *const commands[] = {"dump s/runs/2-1", "dump s/runs/2-1 --ticks 50",
                                           "run s/runs/2-1 --ticks 101 --out f",
                                           "sweep s/runs/2-1 --ticks 101 --out t"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const ShellResult *outcome = shell(ECOTONE_NO_PLOTS "%s", commands[i]);
        cr_expect(outcome->status == 2 &&
                      contains(outcome->err, "run.ini does not give the row of tick"),
                  "%s", commands[i]);
    }
}

Test(labels, an_edited_plan_is_checked_as_a_new_one_is)
{
    const ShellResult *outcome =
        shell(SWEEP "--vary prey_death=0.1,0.3 --out s; echo 'vary = prey_death@0=0.5' "
                    ">>s/sweep.ini; " ECOTONE_NO_PLOTS "sweep s");
    cr_expect_eq(outcome->status, 2);
    expect_contains(outcome->err, "apply at the same tick");
}

Test(labels, a_duel_of_another_run_does_not_overwrite_the_previous_duel)
{
    must_succeed(ECOTONE_NO_PLOTS HUNT
                 "; " ECOTONE_NO_PLOTS "duel r --out d >first; rm -r r; " ECOTONE_NO_PLOTS HUNT
                 " --set mutation_rate@5=1 --set mutation_rate@140=0.08; " ECOTONE_NO_PLOTS
                 "duel r --out d; cmp first d/duel-1.csv");
}

Test(labels, an_unfinished_run_with_old_settings_starts_again)
{
    must_succeed(
        "cp -r '%s/tests/released/folders/stopped-sweep' s; sed -i 's/0.3/0.25/' "
        "s/sweep.ini; " ECOTONE_NO_PLOTS
        "sweep s; ecotone run s/start.ini --set prey_death=0.25 | cmp - s/runs/2-1/stats.csv",
        SOURCE_TREE);
}

Test(labels, a_summary_from_before_an_edit_is_not_plotted)
{
    static const char *const edits[] = {"sed -i 's/0.3/0.5/' s/sweep.ini",
                                        "sed -i 's/^window.*/window = 9/' s/sweep.ini",
                                        "sed -i 's/0.3/0.5/' s/sweep.ini; rm s/checksums"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const ShellResult *outcome = shell(
            "rm -rf s; " SWEEP "--vary prey_death=0.1,0.3 --out s; %s; ecotone plot s", edits[i]);
        cr_expect_eq(outcome->status, 2, "%s", edits[i]);
        expect_contains(outcome->err, "'ecotone sweep s' writes the summary again");
        must_succeed(ECOTONE_NO_PLOTS "sweep s; ecotone plot s --format svg");
    }
}

Test(labels, the_past_of_a_forked_sweep_cannot_be_edited)
{
    const ShellResult *outcome =
        shell(ECOTONE_NO_PLOTS
              "run blobs --ticks 5 --out r; " ECOTONE_NO_PLOTS "sweep r --ticks 9 --out s; "
              "sed -i 's/^sun.*/sun = 0.5/' s/start.ini; cp -a s was; " ECOTONE_NO_PLOTS "sweep s");
    cr_expect_eq(outcome->status, 2);
    expect_contains(outcome->err, "its sun starts at 0.03, not 0.5");
    must_succeed("diff -r s was");
}

Test(labels, the_command_line_wins_over_tick_0_of_a_preset)
{
    write_file("p.ini", "[preset]\nworld = predprey\n[params]\nwidth = 64\nheight = 64\n[tick "
                        "0]\nprey_death = 0.9\nseed = 7\n");
    must_succeed(SWEEP "--vary prey_death=0.1,0.3 --replicates 2 --out plain; " ECOTONE_NO_PLOTS
                       "sweep p.ini --seed 1 --ticks 100 --hash --vary prey_death=0.1,0.3 "
                       "--replicates 2 --out s; cmp plain/runs.csv s/runs.csv; "
                       "ecotone run p.ini --seed 1 --ticks 100 --hash --set prey_death=0.3 | cmp - "
                       "plain/runs/2-1/stats.csv");
}

Test(labels, two_options_for_one_key_and_tick_are_refused)
{
    static const char *const cases[][2] = {{"--set prey_death@0=0.5 --vary prey_death=0.1,0.2",
                                            "prey_death is given to --set as well"},
                                           {"--set prey_death=0.5 --vary prey_death@0=0.1,0.2",
                                            "prey_death@0 is given to --set as well"},
                                           {"--set prey_death@9=0.5 --vary prey_death@9=0.1,0.2",
                                            "prey_death@9 is given to --set as well"},
                                           {"--vary prey_death=0.1,0.2 --vary prey_death@0=0.3,0.4",
                                            "prey_death and prey_death@0 apply at the same tick"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *outcome = shell(SWEEP "%s --out s", cases[i][0]);
        cr_expect_eq(outcome->status, 2, "%s", cases[i][0]);
        expect_contains(outcome->err, cases[i][1]);
    }
}

Test(labels, a_key_set_before_and_after_a_stroke_replays)
{
    must_succeed(
        ECOTONE_NO_PLOTS
        "run hunt --seed 1 --hash --every 1 --ticks 9 --set prey_speed@5=9 --set "
        "'paint@5=prey 9 9 50' "
        "--set prey_speed@5=4 --out r; ecotone run r/run.ini | cmp - r/stats.csv; " ECOTONE_NO_PLOTS
        "run r --ticks 12");
}

Test(labels, using_a_running_job_says_which_tick)
{
    must_succeed(
        ECOTONE_NO_PLOTS
        "run " SMALL "--ticks 1e12 --every 1000 --threads 1 --out r 2>log & trap \"kill $!\" EXIT; "
        "until [ -s r/stats.csv ]; do sleep 0.02; done; ecotone dump r 2>&1 >/dev/null | grep "
        "'uses tick 0, as it has no checkpoint'; "
        "kill -USR1 $!; until ls r/checkpoints/*.ckpt; do sleep 0.02; done; "
        "tick=$((10#$(basename r/checkpoints/*.ckpt .ckpt))); "
        "for command in 'dump r' \"run r --ticks $((tick + 1)) --out fork\" \"sweep r --ticks "
        "$((tick + 1)) --out s\"; do " ECOTONE_NO_PLOTS
        "$command 2>&1 >/dev/null | grep \"is being written "
        "by process.*uses tick $tick, its newest\"; done");
}

Test(labels, each_duel_is_kept_with_its_settings)
{
    must_succeed(
        ECOTONE_NO_PLOTS HUNT
        "; ecotone duel r --samples 2 >first; ecotone duel r --samples 2; test ! -e r/duel-1.csv");
    expect_contains(
        must_succeed("ecotone duel r --samples 3 --replicates 2 --set capture_radius=9 >second")
            ->err,
        "the previous duel is kept as r/duel-1.csv");
    must_succeed("cmp first r/duel-1.csv; cmp second r/duel.csv; test -s r/plots/duel-1.png; test "
                 "-s r/plots/duel.png");
    expect_contains(must_succeed("cat r/duel-1.ini")->out, "replicates = 3\ngenerations = 1 5\n");
    const char *settings = must_succeed("cat r/duel.ini")->out;
    expect_contains(settings, "replicates = 2\ngenerations = 1 3 5\n");
    expect_contains(settings, "capture_radius = 9\n");
}

Test(labels, a_duel_skips_a_damaged_checkpoint)
{
    const ShellResult *outcome = must_succeed(
        ECOTONE_NO_PLOTS HUNT "; truncate -s -1 r/checkpoints/*150.ckpt; " ECOTONE_NO_PLOTS
                              "duel r --samples 2");
    expect_contains(outcome->out, "prey_generation,predators_1,predators_4\n");
    expect_contains(outcome->err, "150.ckpt: the checkpoint is damaged");
    expect_contains(outcome->err, "left out of the duel");
}
