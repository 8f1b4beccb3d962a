/* Tests saving from the viewer, and attaching the viewer to a running job. */
#include "tests/screen/screen.h"

static void kill_jobs(void)
{
    shell("for lock in $(find . -name .lock); do read host pid <$lock; grep -qs ecotone "
          "/proc/$pid/comm && kill -KILL $pid; done");
    screen_close();
}

TestSuite(job, .fini = kill_jobs);

/* The job's folder. Its path is too long for a socket address. */
#define JOB                                                                                      \
    "a-folder-with-a-long-name/inside-another-with-a-long-name/inside-a-third-with-a-long-name/" \
    "inside-a-fourth/job"
#define START_JOB                                                                                 \
    "setsid ecotone run predprey --seed 1 --ticks 1e12 --every 500 --hash --threads 1 --out " JOB \
    " 2>log </dev/null & until [ -S " JOB "/.socket ]; do sleep 0.02; done; "

static void expect_job_to_keep_running(void)
{
    cr_expect_eq(shell("rows=$(wc -l <" JOB
                       "/stats.csv); timeout 50 bash -c \"until [ \\$(wc -l <" JOB
                       "/stats.csv) -gt $((rows + 5)) ]; do sleep 0.05; done\"")
                     ->status,
                 0);
}

static void stop_job_and_check_replay(void)
{
    const ShellResult *outcome = shell("read host pid <" JOB "/.lock; kill $pid; while [ -S " JOB
                                       "/.socket ]; do sleep 0.02; done; "
                                       "ecotone run " JOB "/run.ini --ticks $(tail -1 " JOB
                                       "/stats.csv | cut -d, -f1) | cmp - " JOB "/stats.csv");
    cr_expect_eq(outcome->status, 0, "%s%s", outcome->out, outcome->err);
}

Test(job, a_viewer_is_read_only_until_it_takes_control)
{
    screen_open(START_JOB "ecotone " JOB, 80, 24);
    screen_await("attached, read-only; speed unlimited");
    screen_await("predators ");
    cr_expect_str_eq(shell("stat -c %%a " JOB "/.socket")->out, "600\n");
    screen_type(" " RIGHT);
    screen_await("This view is read-only");

    screen_type("o " RIGHT RIGHT);
    screen_await("attached, in control; paused");
    screen_await(" 0.22");
    screen_type("r");
    screen_await("a job cannot be restarted");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
    expect_job_to_keep_running();
    stop_job_and_check_replay();
    cr_expect_str_eq(shell("grep -A1 '^.tick' " JOB "/run.ini | tail -n +2")->out,
                     "prey_death = 0.22\n");
}

Test(job, a_viewer_inspects_and_with_control_paints_and_skips_but_cannot_rewind)
{
    screen_open(START_JOB "ecotone " JOB, 80, 24);
    screen_await("predators ");
    screen_type("p");
    screen_await("This view is read-only");
    screen_type("i");
    screen_await("chance of death");
    screen_await(" at tick ");
    screen_type("io p]]]\r");
    screen_await("in control; paused");
    long tick = screen_number("tick ");
    screen_type(",");
    screen_await("a job cannot be rewound");
    char keys[32];
    snprintf(keys, sizeof keys, "g%ld\r", tick + 777);
    screen_type(keys);
    snprintf(keys, sizeof keys, "tick %ld ", tick + 777);
    screen_await(keys);
    stop_job_and_check_replay();
    expect_contains(shell("cat " JOB "/run.ini")->out, "paint = prey 128 128 4\n");
}

Test(job, a_stalled_or_killed_viewer_does_not_block_the_job)
{
    screen_open(START_JOB "echo $$ >viewer; exec ecotone " JOB, 200, 50);
    screen_await("predators ");
    screen_type("o ");
    screen_await(" 0 ticks/s");
    shell("kill -STOP $(cat viewer); sleep 1");
    expect_job_to_keep_running();
    shell("kill -CONT $(cat viewer)");
    screen_await("attached, read-only");
    shell("kill -KILL $(cat viewer)");
    expect_job_to_keep_running();
    stop_job_and_check_replay();
}

Test(job, the_viewer_stays_open_when_the_job_ends)
{
    screen_open(START_JOB "ecotone " JOB, 80, 24);
    screen_await("predators ");
    stop_job_and_check_replay();
    screen_await("the job has ended");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
}

Test(job, attaching_from_another_host_names_the_host_of_the_job)
{
    screen_open(START_JOB "sed 's/^[^ ]*/far-away/' " JOB "/.lock >moved; cat moved >" JOB
                          "/.lock; ecotone " JOB,
                300, 24);
    cr_expect_eq(screen_exit_status(), 2);
    screen_await("on far-away");
}

Test(job, one_key_sends_a_run_to_the_background)
{
    screen_open("ecotone predprey --seed 1 --ticks 3 --hash --every 10 --out run", 120, 24);
    screen_await("paused");
    screen_type(RIGHT "b");
    cr_assert_eq(screen_exit_status(), 0);
    screen_await("goes on to tick 1000");
    const ShellResult *outcome =
        shell("timeout 50 bash -c 'until [ -s run/plots/phase.png ]; do sleep 0.05; done' && "
              "ecotone run run/run.ini | cmp - run/stats.csv && cat run/run.ini");
    cr_expect_eq(outcome->status, 0);
    expect_contains(outcome->out, "prey_death = 0.21");
}

Test(job, s_saves_a_run_that_has_no_folder_and_a_restart_leaves_it_alone)
{
    screen_open("ecotone blobs --ticks 7", 120, 24);
    screen_await("paused");
    screen_type("s");
    screen_await("saved tick 7 in ");
    screen_type("..r");
    screen_await("the old is kept in");
    screen_type(".q");
    cr_expect_eq(screen_exit_status(), 0);
    cr_expect_str_eq(shell("ls ecotone/blobs-*/checkpoints")->out,
                     "0000000000000007.ckpt\n0000000000000009.ckpt\n");
}

static void expect_hang_up_to_save(const char *command)
{
    screen_open(command, 80, 24);
    screen_await("paused");
    screen_type(RIGHT ".");
    screen_await("tick 13 ");
    screen_hang_up();
    cr_expect_geq(screen_exit_status(), 0);

    screen_reopen("ecotone --threads 1", 80, 24); /* this also prints that there is no GPU */
    screen_await("Resume from tick 13");
    screen_await("▸ hunt");
    screen_type(UP "\r");
    screen_await("resuming");
    screen_await("seed 99");
    screen_await(" 1.1");
}

Test(job, a_hang_up_saves_and_the_menu_offers_the_run)
{
    expect_hang_up_to_save("exec ecotone hunt --seed 99 --ticks 12");
}

Test(job, a_terminal_lost_without_a_signal_saves_a_run_that_has_a_folder)
{
    expect_hang_up_to_save("trap '' HUP; exec ecotone hunt --seed 99 --ticks 12 --out mine");
}

Test(job, a_finished_run_opens_paused_and_is_not_changed)
{
    screen_open("ecotone run blobs --ticks 9 --every 4 --out r && cp r/stats.csv was && ecotone r",
                80, 24);
    screen_await("This run has finished");
    screen_await("paused");
    screen_type("q");
    cr_expect_eq(screen_exit_status(), 0);
    cr_expect_eq(shell("cmp was r/stats.csv")->status, 0);
}
