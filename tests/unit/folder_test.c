/* Tests run folders through the built program. */
#include "tests/support/shell.h"

#include <stdlib.h>

TestSuite(folder, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

#define RUN ECOTONE_NO_PLOTS "run "

static const ShellResult *expect_success(const ShellResult *outcome)
{
    cr_expect_eq(outcome->status, 0, "%s%s", outcome->out, outcome->err);
    return outcome;
}

static const char *const small_runs[] = {
    "hunt --set prey=200 --set predators=5 --set hunt_ticks=50 --set confusion@170=0.1 --every 7",
    "predprey --set width=100 --set 'paint@50=predators 9 9 5' --set prey_death@50=0.3 --every 1",
    "blobs --set width=30 --set 'paint@50=blobs 9 9 5' --set sun@120=0.01 --every 3",
    "selection-large --set population=99 --set world_size=10 --set food=400 --set reach@70=0.2",
};

Test(folder, a_resumed_run_equals_an_unbroken_one)
{
    for (size_t i = 0; i < COUNT_OF(small_runs); i++) {
        const char *run = small_runs[i];
        expect_success(shell(RUN "%s --hash --seed 1 --ticks 400 >whole && " RUN
                                 "%s --hash --seed 1 --ticks 50 --out run%zu && "
                                 "for ticks in 50 150 151 400 400; do " RUN
                                 "%s --ticks $ticks --threads $((ticks %% 3 + 1)) --out run%zu || "
                                 "exit; done; cmp whole run%zu/stats.csv",
                             run, run, i, run, i, i));
    }
}

static int count_from_environment(const char *name, int fallback)
{
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : fallback;
}

/* The run saves constantly, so most kills interrupt a save. KILLS sets the total number. */
Test(folder, kill_9_at_any_moment_loses_nothing)
{
    unsigned seed = 1;
    int wanted = count_from_environment("KILLS", 24) / (int)COUNT_OF(small_runs);
    for (size_t i = 0; i < COUNT_OF(small_runs); i++) {
        int kills = 0;
        for (int round = 0; kills < wanted; round++) {
            cr_assert_lt(round, 20 * wanted, "the runs end before they can be killed");
            expect_success(shell("rm -rf run; " RUN "%s --hash --seed %d --ticks 900 >whole",
                                 small_runs[i], round));
            for (int status = -1; status != 0; kills += status != 0) {
                double seconds = kills < wanted ? uniform(&seed, 0.002, 0.06) : 500;
                const ShellResult *outcome =
                    shell("timeout --foreground --preserve-status -s KILL %.4f " RUN
                          "%s --hash --seed %d --ticks 900 --threads %d --checkpoint-every 0 "
                          "--checkpoint-budget 0 --out run; exit $?",
                          seconds, small_runs[i], round, 1 + kills % 3);
                status = outcome->status;
                cr_assert(status == 0 || status == 128 + SIGKILL, "%s", outcome->err);
                cr_assert_null(strstr(outcome->err, "passed over"), "%s", outcome->err);
            }
            expect_success(shell("cmp whole run/stats.csv"));
        }
        cr_log_info("%d kills of %.9s", kills, small_runs[i]);
    }
}

#define ENDLESS                                                                       \
    RUN "predprey --ticks 1e12 --every 1000 --seed 1 --out run & job=$!; until [ -s " \
        "run/stats.csv ]; do sleep 0.02; done; "

Test(folder, usr1_saves_and_goes_on_and_term_saves_and_stops)
{
    const ShellResult *outcome =
        shell(ENDLESS "kill -USR1 $job; until ls run/checkpoints/*.ckpt; do sleep 0.02; done; "
                      "sleep 0.1; kill -TERM $job; wait $job");
    cr_expect_eq(outcome->status, 128 + SIGTERM);
    cr_expect_str_eq(shell("ls run/checkpoints | wc -l")->out, "2\n");
    expect_success(shell(
        "test -f run/checkpoints/$(printf %%016d $(tail -1 run/stats.csv | cut -d, -f1)).ckpt"));
}

Test(folder, hup_is_ignored_under_nohup)
{
    cr_expect_eq(
        shell("nohup " ENDLESS "kill -HUP $job; sleep 0.3; kill -TERM $job; wait $job")->status,
        128 + SIGTERM);
    cr_expect_eq(shell("rm -r run; " ENDLESS "kill -HUP $job; wait $job")->status, 128 + SIGHUP);
}

Test(folder, a_folder_that_is_being_written_is_refused)
{
    const ShellResult *outcome = shell(ENDLESS RUN "run; status=$?; kill $job; wait; exit $status");
    cr_expect_eq(outcome->status, 2);
    expect_contains(outcome->err, "run is being written by process");
}

Test(folder, a_folder_with_a_different_run_is_refused_untouched)
{
    static const char *const cases[][2] = {
        {"predprey --out run", "its world is blobs, not predprey"},
        {"blobs-dusk --seed 2 --out run", "its seed is 1, not 2"},
        {"blobs-dusk --set sun=0.1 --out run", "its sun starts at 0.03, not 0.1"},
        {"blobs --out run", "another schedule"},
        {"blobs-dusk --every 5 --out run", "a row every 10 ticks"},
        {"run --hash", "without --hash"},
        {"run --seed 2", "fork it with --out"},
        {"run --set width=9", "cannot change during a run"},
        {"run --set sun@5=0", "already at tick 20"},
        {"run --set sun=0 --ticks 5", "past the stop"},
        {"run --ticks 5 --out fork", "past the stop"},
        {"blobs --out other", "no run.ini"},
        {"other", "is not a run folder"},
    };
    expect_success(shell(RUN "blobs-dusk --seed 1 --ticks 20 --out run; mkdir other; echo mine "
                             ">other/stats.csv; mkdir copy; cp -a run other copy"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *outcome = shell(RUN "%s", cases[i][0]);
        cr_expect_eq(outcome->status, 2, "%s", cases[i][0]);
        expect_contains(outcome->err, cases[i][1]);
    }
    expect_contains(expect_success(shell(RUN "run --ticks 5"))->err, "already at tick 20");
    expect_success(shell("diff -r run copy/run && diff -r other copy/other && test ! -e fork"));
}

Test(folder, an_edit_applies_from_the_current_tick_and_the_first_command_still_resumes)
{
    expect_success(
        shell(RUN "blobs --seed 1 --hash --ticks 30 --out run && " RUN
                  "run --set sun=0.2 --ticks 50 && " RUN "run --set sun=0.2 --ticks 60 && " RUN
                  "blobs --ticks 90 --out run && " RUN
                  "blobs --seed 1 --hash --set sun@30=0.2 --ticks 90 | cmp - run/stats.csv"));
    cr_expect_str_eq(shell("grep -c tick\\  run/run.ini")->out, "1\n");
}

Test(folder, an_interrupted_edit_is_not_made_again)
{
#define EDIT RUN "run --set prey_death=0.1 --set 'paint=empty 99 99 50' --ticks 1e12"
    expect_success(
        shell(RUN "predprey --set prey_death@20=0.3 --every 1000 --ticks 10 --out run; " EDIT
                  " & job=$!; "
                  "until grep -q ^1000, run/stats.csv; do sleep 0.02; done; kill $job; wait; cp "
                  "run/run.ini once; " EDIT " 2>told & job=$!; until [ -s told ]; do sleep 0.02; "
                  "done; kill $job; wait; cmp once run/run.ini"));
}

Test(folder, after_a_fallback_an_edit_applies_from_the_last_tick_reached)
{
    expect_success(shell(RUN "blobs --seed 1 --ticks 30 --out run && rm run/stats.csv && " RUN
                             "run --ticks 20 && test ! -e run/stats.csv && " RUN
                             "run --set sun=0 --ticks 60 && " RUN
                             "blobs --seed 1 --set sun@30=0 --ticks 60 | cmp - run/stats.csv"));
}

Test(folder, an_unreadable_or_hand_edited_folder_is_refused_untouched)
{
    static const char *const cases[][2] = {
        {"sed -i '/^20,/d' run/stats.csv", "stats.csv has been edited"},
        {"sed -i 's/^20,/21,/' run/stats.csv", "stats.csv has been edited"},
        {"sed -i 's/^ticks.*/&\\nhash = on/' run/run.ini",
         "cannot change once there are statistics"},
        {"mkdir run/checkpoints/0000000000000050.ckpt", "50.ckpt: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *outcome =
            shell("rm -rf run copy; " RUN "predprey --ticks 40 --out run; %s; cp -a run copy; " RUN
                  "run --ticks 90",
                  cases[i][0]);
        cr_expect_neq(outcome->status, 0, "%s", cases[i][0]);
        expect_contains(outcome->err, cases[i][1]);
        expect_success(shell("diff -r run copy"));
    }
}

Test(folder, a_fork_records_its_parent_and_a_seed_makes_it_diverge)
{
    expect_success(shell(RUN "blobs --seed 1 --hash --ticks 30 --out parent && " RUN
                             "parent --ticks 60 --out same && " RUN
                             "parent/checkpoints/*30.ckpt --seed 2 --ticks 60 --out other && " RUN
                             "parent --set sun@70=0 --ticks 60"));
    expect_success(shell("diff <(tail -4 parent/stats.csv) <(tail -n +2 same/stats.csv)"));
    expect_success(shell("diff <(head -2 same/stats.csv) <(head -2 other/stats.csv) && ! cmp -s "
                         "same/stats.csv other/stats.csv"));
    const char *text = shell("cat other/run.ini")->out;
    expect_contains(text, "/parent/checkpoints/0000000000000030.ckpt\"\nfirst_tick = 30\n");
    expect_contains(text, "[tick 30]\nseed = 2\n");

    /* The same commands resume the forks, and a fork's run.ini replays it from tick 0. */
    expect_success(shell(RUN "parent --ticks 80 --out same && " RUN
                             "parent/checkpoints/*30.ckpt --seed 2 --ticks 80 --out other && "
                             "diff <(" RUN
                             "other/run.ini | tail -6) <(tail -n +2 other/stats.csv)"));
    cr_expect_eq(shell(RUN "parent/checkpoints/*30.ckpt --seed 3 --out other")->status, 2);
}

Test(folder, a_damaged_folder_resumes_from_an_earlier_tick_and_says_so)
{
    expect_success(
        shell(RUN "hunt --set prey=99 --set predators=1 --seed 1 --hash --generations 3 --out run; "
                  "cp run/stats.csv whole; truncate -s -1 run/checkpoints/*1650.ckpt"));
    const ShellResult *outcome = expect_success(shell(RUN "run && cmp whole run/stats.csv"));
    expect_contains(outcome->err, "1650.ckpt: the checkpoint is damaged");
    expect_contains(outcome->err, "fell back to tick 1100");
    expect_contains(
        expect_success(shell("rm run/stats.csv; " RUN "run && cmp whole run/stats.csv"))->err,
        "fell back to tick 0");

    outcome = shell("sed -i 's/$/\\r/' run/stats.csv; " RUN "run");
    cr_expect_eq(outcome->status, 2);
    expect_contains(outcome->err, "stats.csv has been edited");
    expect_contains(shell("sed -i 's/^prey = 99/prey = 98/' run/run.ini; " RUN "run")->err,
                    "its prey starts at 99, not 98");
}

Test(folder, a_full_disk_is_an_error_that_leaves_the_last_good_state)
{
    expect_success(shell(RUN "blobs --seed 1 --hash --ticks 20 --out run"));
    const ShellResult *outcome = shell("ulimit -f 8; " RUN "run --ticks 40");
    cr_expect_eq(outcome->status, 1);
    expect_contains(outcome->err, "40.ckpt: File too large");
    expect_contains(
        expect_success(shell(RUN "run && " RUN "run/run.ini | cmp - run/stats.csv"))->err,
        "from tick 20");
}

Test(folder, checkpoints_are_thinned_evenly_to_the_budget)
{
    expect_success(shell(RUN "boids --set prey=9 --set settle_ticks=0 --set hunt_ticks=1 --set "
                             "predators=0 --ticks 200 --checkpoint-budget 40K --out run"));
    const char *list = shell("ls run/checkpoints")->out;
    cr_expect_eq(count_lines(list), 10);
    long before = 0;
    for (const char *line = list; *line; line = strchr(line, '\n') + 1) {
        long tick = strtol(line, NULL, 10);
        cr_expect_leq(tick - before, before ? 50 : 1);
        before = tick;
    }
    expect_contains(list, "199.ckpt\n0000000000000200.ckpt\n");
}

/* Each folder is from the first release of its format, and must resume to the row in `expected`. */
Test(folder, stored_runs_of_every_format_still_resume)
{
    const ShellResult *outcome =
        shell("for stored in '%s'/tests/formats/[0-9]*/*/; do rm -rf run; cp -r \"$stored\" run; "
              "ecotone run run --trust --ticks 40 2>&1 | grep -c 'from tick 20$'; "
              "tail -1 run/stats.csv | cmp - run/expected || exit; done",
              SOURCE_TREE);
    cr_expect_str_eq(expect_success(outcome)->out, "1\n1\n1\n1\n1\n1\n");
}

Test(folder, dump_gives_the_same_agents_from_a_preset_or_any_tick_of_a_folder)
{
    static const char *const counted[][2] = {
        {"^prey,[0-9]*,1,", "3"}, {"^prey,", "2"}, {"^blob,", "2"}, {"fighter,", "2"}};
    for (size_t i = 0; i < COUNT_OF(small_runs); i++) {
        expect_success(
            shell("rm -rf run; " RUN "%s --seed 1 --ticks 200 --out run && ecotone dump run >last "
                  "&& ecotone dump run/run.ini --threads 3 | cmp - last && "
                  "cmp <(ecotone dump run --ticks 160) <(ecotone dump run/run.ini --ticks 160)",
                  small_runs[i]));
        expect_success(shell("[ $(grep -c '%s' last) = $(tail -1 run/stats.csv | cut -d, -f%s) ]",
                             counted[i][0], counted[i][1]));
        cr_expect_str_eq(shell("awk -F, '{print NF}' last | sort -u | wc -l")->out, "1\n");
    }
}

Test(folder, a_finished_run_draws_its_plots)
{
    static const char *const plots[] = {"survival cohesion predator_vision spacing",
                                        "populations phase", "population energy sun",
                                        "power cooperation"};
    for (size_t i = 0; i < COUNT_OF(small_runs); i++) {
        cr_expect_str_empty(
            expect_success(
                shell("rm -rf run; ecotone run %s --seed 1 --ticks 300 --out run", small_runs[i]))
                ->err);
        expect_success(shell(
            "for name in world %s; do head -c 4 run/plots/$name.png | grep -q PNG || exit; done",
            plots[i]));
    }
    expect_success(
        shell("ecotone plot run --format pdf && head -c 4 run/plots/power.pdf | grep -q PDF"));
    expect_contains(expect_success(shell("ecotone plot run --format terminal"))->out,
                    "cooperator_share");
}

Test(folder, a_run_of_one_row_can_be_plotted)
{
    cr_expect_str_empty(expect_success(shell("ecotone run hunt --seed 1 --ticks 310 --out run && "
                                             "ecotone run blobs --seed 1 --ticks 0 --out none"))
                            ->err);
}

Test(folder, without_gnuplot_the_run_succeeds_and_says_how_to_draw_later)
{
    expect_contains(expect_success(shell(RUN "predprey --ticks 5 --out run"))->err,
                    "ecotone plot run");
    expect_success(shell("cd run/plots && gnuplot populations.gp && test -s populations.png"));
}

Test(folder, user_text_is_escaped_in_a_plot)
{
    write_file(
        "p.ini",
        "[preset]\nworld = boids\ndescription = a_b `touch x` it's \\' @y \"q\" "
        "\033\\\n[params]\nprey = 20\nbaseline_generations = 1\n[tick 600]\nconfusion = 0.5\n");
    expect_success(shell("out=$'`touch y`\\'\"\\n$(touch z)'; ecotone run p.ini --generations 2 "
                         "--out \"$out\" && ecotone run \"$out\" --out fork && "
                         "ecotone run fork && ecotone plot \"$out\" --format svg && cp "
                         "\"$out\"/plots/survival.svg ."));
    const char *svg = shell("cat survival.svg")->out;
    expect_contains(svg, "a_b `touch x` it's \\' @y \"q\" ?\\<");
    expect_contains(svg, "predators arrive");
    expect_contains(svg, "confusion = 0.5");
    cr_expect_str_empty(shell("find . -name '[xyz]'")->out);
}
