/* Tests the commands, in each world, for faults that users of similar programs report. */
#include "base/cgroup.h"
#include "tests/support/shell.h"
#include "worlds/registry.h"

TestSuite(faults, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

static const struct {
    const char *preset;
    const char *extinction; /* a --vary whose second value causes an extinction */
    const char *huge, *tenfold;
} cases[] = {
    {"hunt --set settle_ticks=0", "capture_radius=0,1000", "--set prey=6e7",
     "prey=10000 predators=500 world_size=3016"},
    {"predprey", "prey_death=0.2,1", "--set width=131072 --set height=131072", "width=2560"},
    {"blobs", "living_cost=1,1000", "--set width=32768 --set height=32768", "width=640"},
    {"selection --set energy=1e4", "food=20,0", "--set population=1e8",
     "population=100 food=200 world_size=16"},
};

#define EACH_CASE(i) for (size_t i = 0; i < COUNT_OF(cases); i++)

Test(faults, every_world_has_a_case)
{
    cr_expect_null(worlds[COUNT_OF(cases)]);
}

Test(faults, replicates_are_ten_different_runs_that_each_repeat_alone)
{
    skip_plots();
    EACH_CASE (i) {
        const ShellResult *outcome =
            shell("rm -rf s; ecotone sweep %s --seed 42 --replicates 10 --ticks 5 --hash --out s "
                  ">/dev/null; "
                  "tail -n +2 s/runs.csv | sed 's/.*,//' | sort -u | wc -l; ecotone run %s --ticks "
                  "5 --hash "
                  "--seed $(tail -1 s/runs.csv | cut -d, -f2) | cmp - s/runs/1-10/stats.csv",
                  cases[i].preset, cases[i].preset);
        cr_expect(outcome->status == 0 && strcmp(outcome->out, "10\n") == 0, "%s", cases[i].preset);
    }
}

Test(faults, extinction_is_reported_and_a_sweep_goes_on)
{
    EACH_CASE (i) {
        const ShellResult *outcome = shell(
            "rm -rf s; ecotone sweep %s --vary %s --ticks 400 --seed 1 --out s && "
            "! grep -iE 'nan|inf|failed' s/*.csv && ecotone run s/runs/2-1/run.ini >/dev/null",
            cases[i].preset, cases[i].extinction);
        cr_expect_eq(outcome->status, 0, "%s", outcome->err);
        expect_contains(outcome->err, "extinct at tick ");
        cr_expect_null(strcasestr(outcome->err, "warning"), "%s", outcome->err);
    }
}

Test(faults, the_first_and_last_rows_are_written_when_none_is_due)
{
    EACH_CASE (i)
        cr_expect_str_eq(
            shell("ecotone run %s --ticks 7 --every 1e9 | cut -d, -f1 | xargs", cases[i].preset)
                ->out,
            "tick 0 7\n");
}

Test(faults, a_full_disk_leaves_the_last_good_checkpoint)
{
    EACH_CASE (i) {
        const ShellResult *outcome =
            shell("rm -rf r; ecotone run %s --ticks 5 --every 1 --out r && (ulimit -f 1; ! ecotone "
                  "run r --ticks 900) && "
                  "ecotone run r --ticks 900 && ecotone run r/run.ini | cmp - r/stats.csv",
                  cases[i].preset);
        cr_expect_eq(outcome->status, 0, "%s", outcome->err);
    }
}

Test(faults, numbers_are_the_same_with_decimal_commas)
{
    cr_assert_str_eq(shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8; LOCPATH=. "
                           "LC_ALL=de_DE.UTF-8 env printf %%.1f 1")
                         ->out,
                     "1,0");
    EACH_CASE (i) {
        const ShellResult *outcome =
            shell("for locale in C de_DE.UTF-8 xx_XX; do export LOCPATH=$PWD LC_ALL=$locale; "
                  "{ ecotone run %s --seed 1 --ticks 9; ecotone dump %s --seed 1 --ticks 1; } | "
                  "md5sum; done | uniq | wc -l",
                  cases[i].preset, cases[i].preset);
        cr_expect_str_eq(outcome->out, "1\n");
    }
}

Test(faults, organisms_and_food_at_one_point_stay_finite)
{
    const ShellResult *outcome = shell(
        "ecotone dump selection --ticks 200 --set stride=0 --set reach=0 --set follow_distance=0 "
        "--set=paint@{0,0,0,0}={organisms,food}' 1 1 0' >agents && grep -c "
        "',1,1,\\|,0.99*[0-9]*,0.99' agents && ! grep -iE 'nan|inf' agents");
    cr_expect_eq(outcome->status, 0, "%s%s", outcome->out, outcome->err);
}

Test(faults, one_allowed_core_means_one_thread)
{
    static const char *const limits[] = {"taskset -c $(taskset -cp $$ | sed 's/.*[ ,-]//')",
                                         "SLURM_CPUS_PER_TASK=1"};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        expect_contains(
            shell("%s ecotone sweep blobs --ticks 1 --replicates 4 --out s", limits[i])->err,
            "on 1 thread (1 worker)");
}

Test(faults, both_versions_of_cgroups_are_read_up_to_the_root)
{
    shell("mkdir -p two/proc/self two/sys/fs/cgroup/job/step; cd two; echo 0::/job/step "
          ">proc/self/cgroup; "
          "cd sys/fs/cgroup/job; echo 150000 100000 >cpu.max; echo max 100000 >step/cpu.max; "
          "echo max >memory.max; echo 4096 >step/memory.max");
    cr_expect(cgroup_cores("two") == 1.5 && cgroup_bytes("two") == 4096);
    shell("mkdir -p one/proc/self one/sys/fs/cgroup/{cpu/a,memory/b/c}; cd one; "
          "printf '4:memory:/b/c\\n3:cpuset:/z\\n2:cpu,cpuacct:/a\\n0::/\\n' >proc/self/cgroup; cd "
          "sys/fs/cgroup; "
          "echo 50000 >cpu/a/cpu.cfs_quota_us; echo 50000 >cpu/a/cpu.cfs_period_us; "
          "echo -1 >cpu/cpu.cfs_quota_us; echo 8192 >memory/b/memory.limit_in_bytes");
    cr_expect(cgroup_cores("one") == 1 && cgroup_bytes("one") == 8192);
    cr_expect(isinf(cgroup_cores("none")));
}

Test(faults, cuda_without_a_gpu_and_a_world_too_large_for_memory_are_refused)
{
    EACH_CASE (i) {
        expect_contains(shell("ecotone run %s --backend cuda", cases[i].preset)->err,
                        "cannot use CUDA: ");
        if (SANITIZED)
            continue;
        const ShellResult *outcome =
            shell("ulimit -v 1000000; ecotone run %s %s --out r; echo $?; ls", cases[i].preset,
                  cases[i].huge);
        cr_expect_str_eq(outcome->out, "1\n");
        expect_contains(outcome->err, "GiB of memory, and the limit here is 976.6 MiB");
    }
}

Test(faults, too_little_memory_to_resume_leaves_the_folder_alone, .disabled = SANITIZED)
{
    const ShellResult *outcome =
        shell("ecotone run blobs --set width=1100 --set height=1100 --ticks 1 "
              "--threads 1 --out r; cp -r r before; "
              "(ulimit -v 90000; ecotone run r --ticks 2 --threads 1; echo "
              "$?); diff -r -x '.*' r before");
    cr_expect_str_eq(outcome->out, "1\n");
    expect_contains(outcome->err, "the checkpoint needs 99.2 MiB of memory");
}

Test(faults, plots_can_be_drawn_by_several_at_once)
{
    const ShellResult *outcome =
        shell("ecotone run blobs --ticks 9 --out r; cp -r r/plots before; for i in 1 2 3 4; do "
              "ecotone plot r --format terminal >/dev/null || echo failed & done; wait; diff -r "
              "r/plots before");
    cr_expect_str_empty(outcome->out, "%s%s", outcome->out, outcome->err);
}

Test(faults, ten_times_the_world_takes_ten_times_the_memory)
{
    EACH_CASE (i) {
        Sim *usual = open_sim(worlds[i]->main_preset, 1, "");
        Sim *tenfold = open_sim(worlds[i]->main_preset, 1, cases[i].tenfold);
        advance(tenfold, 10);
        cr_expect_leq((double)state_bytes(&tenfold->host, true),
                      10.1 * (double)state_bytes(&usual->host, true));
        sim_close(usual);
        sim_close(tenfold);
    }
}

/* A quadratic algorithm would exceed the suite's timeout. */
Test(faults, a_schedule_of_a_million_entries_runs_and_resumes)
{
    skip_plots();
    const ShellResult *outcome =
        shell("awk 'BEGIN { print \"[preset]\\nworld = predprey\\nseed = 1\\n[params]\\nwidth = "
              "8\\nheight = 8\"; "
              "for (t = 250000; t > 0; t--) printf \"[tick %%d]\\nprey_death = 0.%%d\\npaint = "
              "prey 1 1 1\\n\", t, t; "
              "print \"[tick 9]\"; for (i = 0; i < 500000; i++) print \"paint = predators 7 7 0\" "
              "}' >long.ini; "
              "ecotone run long.ini --ticks 250000 --every 1e6 --hash >whole && ecotone run "
              "long.ini --ticks 10 --every 1e6 "
              "--hash --out r && ecotone run r --ticks 250000 && cmp whole r/stats.csv");
    cr_expect_eq(outcome->status, 0, "%s", outcome->err);
}

Test(faults, no_control_character_reaches_the_terminal)
{
    shell("mkdir ecotone; printf '[preset]\\nworld = blobs\\ndescription = a\\033b\\302\\233c' "
          ">ecotone/$'d\\ae\\x9bf.ini'; "
          "echo nonsense >ecotone/broken.ini");
    const ShellResult *outcome = shell("ecotone list");
    expect_contains(outcome->out, "  d?e?f            a?b?c\n");
    expect_contains(outcome->out, "broken.ini:1: expected");
    expect_contains(shell("ecotone run $'\\x9b2J\\xc4\\x9b'")->err, "'?2Jě'");
}

Test(faults, a_nearly_right_command_gets_a_hint)
{
    shell("mkdir ecotone; echo '[preset]' | tee a.ini >ecotone/blobs.ini");
    expect_contains(shell("ecotone run a")->err, "did you mean 'a.ini'");
    expect_contains(shell("ecotone run blobs --ticks 0")->err, "blobs.ini to use your own");
    expect_contains(shell("ecotone rn blobs")->err, "'rn', which is no command");
    expect_contains(shell("ecotone help sweep")->out, "--vary");
}

Test(faults, a_closed_pipe_is_quiet_even_where_its_signal_is_ignored)
{
    EACH_CASE (i)
        cr_expect_str_empty(
            shell("trap '' PIPE; ecotone run %s --seed 1 --ticks 1e9 --every 1 | head -1",
                  cases[i].preset)
                ->err);
}

Test(faults, no_multiply_add_is_fused)
{
    cr_expect_str_eq(shell("find '%s'/src -name '*.o' -exec objdump -d {} + >code; grep -cwE "
                           "'v?fn?m(add|sub|la|ls)[0-9a-z]*' code; "
                           "grep -c -m1 '<fly_prey_plain>:' code",
                           BUILD_FOLDER)
                         ->out,
                     "0\n1\n");
}

Test(faults, completion_offers_commands_presets_options_and_parameters)
{
    static const char *const typed[][2] = {{"sw", "sweep\n"},
                                           {"run blobs-d", "blobs-dusk\n"},
                                           {"sweep x --rep", "--replicates\n"},
                                           {"run blobs --set su", "sun=\n"},
                                           {"plot x --format p", "png pdf\n"},
                                           {"bench b", "boids blobs birds\n"},
                                           {"new x --from s", "schelling\n"},
                                           {"run life --set d", "density=\n"}};
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        const ShellResult *outcome =
            shell(". '%s/src/cli/completion.bash'\nCOMP_WORDS=(ecotone %s); "
                  "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                  "_ecotone ecotone \"${COMP_WORDS[-1]}\" "
                  "\"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[*]}\"",
                  SOURCE_TREE, typed[i][0]);
        cr_expect_str_eq(outcome->out, typed[i][1]);
    }
}
