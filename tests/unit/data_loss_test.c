/* Tests that kills, full disks and other programs' changes to a folder never lose rows silently. */
#include "store/stats_writer.h"
#include "tests/support/shell.h"

TestSuite(data_loss, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

#define SMALL "predprey --seed 1 --set width=64 --set height=64 "
#define RUN ECOTONE_NO_PLOTS "run "

/* Starts a job in `r`, and waits for its first rows. */
#define JOB(options)                                                                            \
    RUN SMALL "--ticks 1e12 --threads 1 " options " --out r 2>log & job=$!; "                   \
              "until [ $(cat r/stats.csv 2>/dev/null | wc -l) -gt 2 ]; do kill -0 $job; sleep " \
              "0.02; done; "
#define KILLED \
    JOB("") "kill -9 $job; wait $job || true; last=$(tail -1 r/stats.csv | cut -d, -f1); "

Test(data_loss, a_killed_run_is_edited_at_its_last_row_and_never_shortened)
{
    const ShellResult *outcome = must_succeed(
        KILLED "cp -a r was; " RUN "r --set prey_death=0.3 --ticks 1 && false; " RUN "r --ticks 1; "
               "diff -r -x .socket r was; " RUN
               "r --set prey_death=0.3 --ticks $((last + 50)); " RUN SMALL
               "--set prey_death@$last=0.3 --ticks $((last + 50)) | cmp - r/stats.csv");
    expect_contains(outcome->err, "past the stop at 1 ");
    expect_contains(outcome->err, "resuming r from tick 0, to catch up with its rows up to tick");
}

Test(data_loss, a_killed_run_is_dumped_and_forked_at_its_last_row)
{
    must_succeed(KILLED
                 "ecotone dump r | cmp - <(ecotone dump r/run.ini --ticks $last); " RUN
                 "r --ticks $((last + 1)) --out fork; grep -x \"first_tick = $last\" fork/run.ini");
}

Test(data_loss, rows_that_do_not_match_run_ini_are_refused_and_kept)
{
    static const char *const cases[][2] = {
        {"sed -i 's/^prey_death.*/prey_death = 0.5/' r/run.ini",
         "the row of tick 1 is not what run.ini gives"},
        {"sed -i 1,9d r/stats.csv", "the first line is not this run's header"},
        {"sed -i 5,9d r/stats.csv", "the row of tick 3 is missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *outcome = shell(
            "rm -rf r; " RUN SMALL
            "--ticks 50 --out r; rm -r r/checkpoints; %s; cp r/stats.csv was; " RUN "r --ticks 60",
            cases[i][0]);
        cr_expect_eq(outcome->status, 2, "%s", cases[i][0]);
        expect_contains(outcome->err, cases[i][1]);
        must_succeed("cmp was r/stats.csv; mv r/stats.csv away; " RUN "r --ticks 60; " RUN
                     "r/run.ini | cmp - r/stats.csv");
    }
}

Test(data_loss, a_resume_that_is_refused_while_catching_up_leaves_run_ini_alone)
{
    must_succeed(RUN SMALL "--ticks 50 --out r; rm -r r/checkpoints; printf '[tick "
                           "10]\\nprey_death = 0.9\\n' >>r/run.ini; cp r/run.ini was; " RUN
                           "r --set prey_death=0.5 --ticks 60 || test $? = 2; cmp was r/run.ini");
}

Test(data_loss, rows_zeroed_by_a_power_cut_are_computed_again)
{
    must_succeed(RUN SMALL "--ticks 50 --out r; rm -r r/checkpoints; truncate -s 200 r/stats.csv; "
                           "truncate -s 400 r/stats.csv; " RUN "r; " RUN
                           "r/run.ini | cmp - r/stats.csv");
}

Test(data_loss, a_job_whose_folder_is_replaced_stops_and_writes_nothing_there)
{
    static const char *const removals[] = {"rm -r r", "rm r/* r/.lock r/.socket"};
    for (size_t i = 0; i < COUNT_OF(removals); i++) {
        const ShellResult *outcome = must_succeed(
            "rm -rf r new; " JOB("--every 100000") "kill -STOP $job; %s; " RUN
                                                   "blobs --seed 1 --ticks 9 --out r; cp -a r new; "
                                                   "kill -TERM $job; kill -CONT $job; wait $job || "
                                                   "echo $?; diff -r r new; cat log",
            removals[i]);
        expect_contains(outcome->out, "1\n");
        expect_contains(outcome->out, "was deleted while the run was writing to it");
    }
}

Test(data_loss, a_job_goes_on_in_a_renamed_folder)
{
    must_succeed(JOB("--every 1000") "mv r moved; mkdir r; kill -USR1 $job; until ls "
                                     "moved/checkpoints/*.ckpt; do kill -0 $job; sleep 0.02; done; "
                                     "kill $job; wait $job || test $? = 143; rmdir r; " RUN
                                     "moved/run.ini --ticks $(tail -1 moved/stats.csv | cut -d, "
                                     "-f1) | cmp - moved/stats.csv");
}

#define LONG_SWEEP                                                                           \
    ECOTONE_NO_PLOTS "sweep " SMALL                                                          \
                     "--ticks 200 --replicates 1000000 --threads 1 --out s 2>log & job=$!; " \
                     "until [ -s s/runs.csv ]; do kill -0 $job; sleep 0.02; done; "

Test(data_loss, a_sweep_goes_on_in_a_renamed_folder)
{
    must_succeed(
        LONG_SWEEP
        "mv s moved; mkdir s; runs=$(ls moved/runs | wc -l); "
        "until [ $(wc -l <moved/runs.csv) -gt $((runs + 9)) ]; do kill -0 $job; sleep 0.02; done; "
        "kill $job; wait $job || test $? = 143; rmdir s; grep 'ecotone sweep .*/moved$' log");
}

Test(data_loss, a_job_or_sweep_stops_if_its_csv_file_is_truncated)
{
    const ShellResult *outcome = must_succeed(JOB(
        "--every 100") "kill -STOP $job; : >r/stats.csv; kill -CONT $job; wait $job || echo $?; "
                       "cat log; " RUN "r --ticks 500; " RUN "r/run.ini | cmp - r/stats.csv");
    expect_contains(outcome->out,
                    "1\necotone: r/stats.csv was changed or deleted while it was being written");
    outcome = must_succeed(LONG_SWEEP ": >s/runs.csv; wait $job || echo $?; tail -1 log");
    expect_contains(outcome->out, "1\necotone: s/runs.csv was changed");
}

Test(data_loss, a_plot_that_cannot_be_written_fails_and_leaves_the_old_one)
{
    must_succeed("ecotone run predprey --seed 1 --set width=8 --set height=8 --ticks 5 --out r; cp "
                 "-a r/plots was; "
                 "ecotone sweep r/run.ini --vary prey_death=0,1 --out s");
    static const char *const commands[] = {"plot r", "run r", "plot s", "sweep s"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const ShellResult *outcome = shell("ulimit -f 8; ecotone %s", commands[i]);
        cr_expect_eq(outcome->status, 1, "%s", commands[i]);
        expect_contains(outcome->err, "File too large");
    }
    const ShellResult *outcome = shell("ln -s /dev/full r/plots/.draft.png; ecotone run r");
    cr_expect_eq(outcome->status, 1);
    expect_contains(outcome->err, "r/plots/world.png: ");
    must_succeed("diff -r was r/plots");
    cr_expect_eq(shell("ecotone plot r --format terminal >/dev/full")->status, 1);
}

Test(data_loss, a_thinned_plot_keeps_every_extreme)
{
    must_succeed("ecotone run " SMALL
                 "--ticks 100000 --out r; test $(wc -l <r/plots/data.csv) -le 20001; "
                 "extremes() { for column in 1 2 3; do tail -n +2 $1 | cut -d, -f$column | sort -n "
                 "| sed -n '1p;$p'; done; }; "
                 "cmp <(extremes r/stats.csv) <(extremes r/plots/data.csv); "
                 "grep -q \"^data = 'data.csv'\" r/plots/populations.gp; ! grep -w every "
                 "r/plots/populations.gp");
}

/* A sweep's run resumes this way if it was killed after a flush and before the next checkpoint. */
Test(data_loss, a_row_past_the_kept_bytes_is_written_again_even_if_it_is_the_same)
{
    write_file("stats.csv", "tick,prey,predators\n0,1,2\n");
    Sim *sim = open_sim("predprey", 1, "");
    Directory folder;
    Error error;
    cr_assert(directory_open(&folder, &working_directory, ".", &error));
    StatsWriter *writer = stats_writer_open(&folder, &sim->preset, strlen("tick,prey,predators\n"),
                                            (StatsExtent){0}, &error);
    cr_assert(writer && stats_writer_add_row(writer, 0, &(StatsLine){"0,1,2\n"}, &error) &&
              append_file_flush(&writer->file, &error) && stats_writer_close(writer, &error));
    cr_expect_str_eq(must_succeed("cat stats.csv")->out, "tick,prey,predators\n0,1,2\n");
    directory_close(&folder);
    sim_close(sim);
}
