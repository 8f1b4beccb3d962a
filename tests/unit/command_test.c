/* Tests the commands of the built program, without a terminal. */
#include "tests/support/shell.h"

TestSuite(command, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

static void expect_ticks(const char *arguments, const char *ticks)
{
    const ShellResult *outcome =
        shell("set -o pipefail; ecotone run %s | cut -d, -f1 | xargs", arguments);
    cr_expect_eq(outcome->status, 0, "%s", outcome->err);
    cr_expect_str_eq(outcome->out, ticks, "%s gave %s", arguments, outcome->out);
}

Test(command, rows_are_written_at_the_interval_and_at_both_ends)
{
    expect_ticks("predprey --ticks 3", "tick 0 1 2 3\n");
    expect_ticks("predprey --ticks 0", "tick 0\n");
    expect_ticks("predprey --ticks 25 --every 10", "tick 0 10 20 25\n");
    expect_ticks("predprey --ticks 25 --every 1000", "tick 0 25\n");
    expect_ticks("predprey --every 500", "tick 0 500 1000\n");
    expect_ticks("hunt --set prey=100 --set predators=1 --generations 2", "tick 550 1100\n");
    expect_ticks("hunt --set prey=100 --set predators=1 --set generations=1", "tick 550\n");
    expect_ticks("boids --set prey=100 --ticks 600", "tick 550 600\n");
    expect_ticks("boids --set prey=100 --generations 1 --ticks 900 --every 300",
                 "tick 0 300 550\n");
}

Test(command, a_chosen_seed_is_shown_and_repeats_the_run)
{
    const ShellResult *outcome =
        shell("ecotone run predprey --ticks 9 --hash >a 2>seed && "
              "ecotone run predprey --ticks 9 --hash --threads 3 --no-vector "
              "--seed $(cut -d' ' -f3 seed) | cmp - a && cat a");
    cr_expect_eq(outcome->status, 0);
    cr_expect_str_empty(outcome->err);
    expect_contains(outcome->out, "tick,prey,predators,state_hash\n0,");
}

Test(command, extinction_is_not_an_error_and_means_over_no_agents_are_empty)
{
    const ShellResult *outcome =
        shell("ecotone run hunt --set prey=5 --set world_size=100 --seed 1");
    cr_expect_eq(outcome->status, 0);
    cr_expect_eq(count_lines(outcome->out), 2);
    expect_contains(outcome->out, "\n550,1,0,50,0,");
    expect_contains(outcome->out, ",,,");
    expect_contains(outcome->err, "prey extinct at tick 10");
    expect_contains(outcome->err, "the run ended at tick 550");
}

Test(command, bad_usage_is_status_2_before_any_output)
{
    static const char *const cases[][2] = {
        {"run", "run needs a SOURCE"},
        {"run hnut", "did you mean 'hunt'?"},
        {"run gone.ini", "gone.ini: No such file"},
        {"run /", "/ is not a run folder"},
        {"run hunt --checkpoint-every 1x", "'1x' is not a number"},
        {"plot hunt", "hunt is not a run folder"},
        {"run hunt flock", "unexpected 'flock'"},
        {"run hunt --tciks 3", "no option --tciks (did you mean --ticks?)"},
        {"run hunt --ticks", "--ticks needs a value"},
        {"run hunt --hash=1", "--hash takes no value"},
        {"run hunt --ticks -1", "--ticks: -1 is outside 0 to"},
        {"run hunt --threads 0", "the nearest valid is 1"},
        {"run hunt --backend gpu", "The choices are auto, cpu, cuda"},
        {"run hunt --set cohesion", "--set cohesion: expected KEY=VALUE"},
        {"run hunt --set vision=9", "did you mean 'prey_vision'?"},
        {"run hunt --set cohesion=0,03", "has a comma"},
        {"run hunt --set prey@5=9", "prey cannot change during a run"},
        {"run predprey --generations 2", "predprey has no generations"},
        {"run flock --generations 2", "never ends"},
        {"run $'a\\033[2Jb'", "'a?[2Jb'"},
        {"list boid", "did you mean 'boids'?"},
        {"list --seed 1", "no option --seed"},
        {"hunt", "use 'ecotone run hunt'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *outcome = shell("ecotone %s", cases[i][0]);
        cr_expect_eq(outcome->status, 2, "%s", cases[i][0]);
        cr_expect_str_empty(outcome->out);
        cr_expect_eq(count_lines(outcome->err), 1);
        expect_contains(outcome->err, cases[i][1]);
    }
}

Test(command, without_a_gpu_cuda_fails_and_auto_says_why)
{
    const ShellResult *outcome = shell("ecotone run hunt --backend cuda");
    cr_expect_eq(outcome->status, 1);
    cr_expect_str_empty(outcome->out);
    expect_contains(outcome->err, "cannot use CUDA: ");

    outcome = shell("ecotone run predprey-huge --ticks 1 --threads 1 --seed 1");
    cr_expect_eq(outcome->status, 0);
    cr_expect_eq(count_lines(outcome->err), 1);
    expect_contains(outcome->err, "using the CPU: ");
}

Test(command, a_signal_stops_the_run_cleanly_with_a_last_row)
{
    const ShellResult *outcome =
        shell("ecotone run predprey --ticks 1e12 --every 1e12 >rows & "
              "until [ -s rows ]; do sleep 0.05; done; kill -TERM $!; wait "
              "$!; status=$?; cat rows; exit $status");
    cr_expect_eq(outcome->status, 128 + SIGTERM);
    cr_expect_eq(count_lines(outcome->out), 3);
    expect_contains(outcome->err, "by SIGTERM");
}

Test(command, a_closed_pipe_is_quiet_and_a_full_disk_is_not)
{
    cr_expect_str_empty(shell("ecotone run predprey --ticks 1e12 --seed 1 | head -1")->err);
    const ShellResult *outcome = shell("ecotone run predprey --ticks 5 >/dev/full");
    cr_expect_eq(outcome->status, 1);
    expect_contains(outcome->err, "No space left");
    cr_expect_eq(shell("ecotone list >/dev/full")->status, 1);
}

Test(command, a_presets_name_wins_over_a_path_with_a_hint)
{
    write_file("hunt", "[preset]\nworld = predprey\n");
    const ShellResult *outcome = shell("ecotone run hunt --ticks 0");
    expect_contains(outcome->out, "survival");
    expect_contains(outcome->err, "write ./hunt");
    cr_expect_null(strstr(shell("ecotone run ./hunt --ticks 0")->out, "survival"));
}

Test(command, verify_prints_a_table_and_says_that_no_gpu_took_part)
{
    const ShellResult *outcome = shell("ecotone verify blobs --threads 5");
    cr_expect_eq(outcome->status, 0);
    expect_contains(outcome->out, "blobs      cpu plain, 5 threads ");
    expect_contains(outcome->out, "No GPU took part: ");
}

Test(command, bench_has_a_rate_for_each_size_and_back_end)
{
    const ShellResult *outcome =
        shell("ecotone bench predprey --threads 2 | awk '/^predprey/ && $7 > "
              "0 && $8 > 0 { print $2, $5 } /^No GPU/' | cut -c1-16 | xargs");
    cr_expect_str_eq(outcome->out,
                     "256x256 1 256x256 2 4096x4096 1 4096x4096 2 No GPU took part\n");
}

Test(command, a_population_that_outgrows_the_memory_stops_with_a_message, .disabled = SANITIZED)
{
    const ShellResult *outcome = shell("ulimit -v 400000; ecotone run selection --backend cpu "
                                       "--threads 1 --set energy=1e10 --set split_energy=2 "
                                       "--set world_size=1e4 --set strength_cost=0 --set food=0");
    cr_expect_eq(outcome->status, 1);
    expect_contains(outcome->err, "the population outgrew its arrays at tick");
    expect_contains(outcome->err, "MiB of memory");
}

Test(command, list_and_help_come_from_the_tables)
{
    expect_contains(shell("ecotone list")->out, "  flock-million ");
    expect_contains(shell("ecotone list predprey")->out, "prey_death = 0.2 per tick  (0 to 1)");
    expect_contains(shell("ecotone run --help")->out, "--every N");
    cr_expect_str_eq(shell("for command in '' $(ecotone --help | sed -n '1,/^$/s/^  ecotone "
                           "\\([a-z]\\+\\).*/\\1/p'); do "
                           "ecotone $command --help | grep -A1 ^Example | grep -c \"^  ecotone "
                           "$command\"; done | xargs")
                         ->out,
                     "1 1 1 1 1 1 1 1 1 1 1 1 1\n");
    expect_contains(shell("ecotone --help")->out, "ecotone list [WORLD]");
}

Test(command, the_manual_has_the_programs_tables)
{
    const ShellResult *outcome = shell(
        "for page in '%s'/man/*.[1-9]; do man-tables <\"$page\" | diff \"$page\" - || exit; done",
        SOURCE_TREE);
    cr_expect_eq(outcome->status, 0, "run 'make man':\n%s%s", outcome->out, outcome->err);
}
