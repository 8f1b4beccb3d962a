/* Sweeps, duels and runs of the whole program on the stand-in: batches, waits and result files. */
#include "tests/support/shell.h"

#include <stdlib.h>

static void start_test(void)
{
    enter_scratch_folder();
    skip_plots();
}

TestSuite(batch, .init = start_test, .fini = leave_scratch_folder);

#define STANDIN BUILD_FOLDER "/standin/ecotone "
#define CPU "ecotone "
#define SAME_FILES "diff -r -x plots -x .lock cpu gpu"

#define HUNT "hunt --set prey=40 --set predators=3 --set world_size=400 --set settle_ticks=5 "

static const char *const small_worlds[] = {HUNT, "predprey --set width=20 --set height=20",
                                           "blobs --set width=8 --set height=8", "selection",
                                           "life --set side=8"};

static long count_after(const char *text, const char *label)
{
    cr_assert(contains(text, label), "no %s in:\n%s", label, text);
    return strtol(strstr(text, label) + strlen(label), NULL, 10);
}

Test(batch, a_sweep_of_24_takes_at_most_three_times_the_launches_of_a_sweep_of_2)
{
    for (size_t i = 0; i < COUNT_OF(small_worlds); i++) {
        long launches[2];
        for (int many = 0; many < 2; many++)
            launches[many] = count_after(
                must_succeed("rm -rf gpu; " STANDIN "sweep %s --seed 1 --ticks 20 --replicates %d "
                             "--backend cuda --out gpu",
                             small_worlds[i], many ? 24 : 2)
                    ->err,
                "launches=");
        cr_expect(launches[0] > 20 && launches[1] <= 3 * launches[0], "%s: %ld and %ld",
                  small_worlds[i], launches[0], launches[1]);
    }
}

Test(batch, rows_for_640_ticks_take_at_most_64_waits)
{
    for (size_t i = 0; i < COUNT_OF(small_worlds); i++) {
        const ShellResult *result =
            must_succeed("run='run %s --seed 1 --ticks 640 --every 1'; " STANDIN
                         "$run --backend cuda >gpu; ecotone $run --backend cpu | cmp - gpu",
                         small_worlds[i]);
        cr_expect_leq(count_after(result->err, "waits="), 64, "%s", small_worlds[i]);
    }
}

static void expect_same_sweep(const char *environment, const char *options)
{
    must_succeed("rm -rf cpu gpu; sweep='sweep %s --seed 1'; " CPU
                 "$sweep --backend cpu --out cpu >cpu.txt; %s " STANDIN
                 "$sweep --backend cuda --out gpu | cmp - cpu.txt; " SAME_FILES,
                 options, environment);
}

Test(batch, runs_that_differ_and_end_at_different_ticks_write_the_files_of_the_cpu)
{
    expect_same_sweep("", "hunt --set world_size=400 --set settle_ticks=5 --set predators=3 --set "
                          "capture_radius=60 --vary prey=3,40,300 --vary "
                          "hunt_ticks=4,31 --set cohesion_gain@9=2 --ticks 50 --every 7");
    expect_same_sweep("", "predprey --set height=9 --vary width=5,900 --vary prey_death@4=0.1,0.9 "
                          "--ticks 70");
    expect_same_sweep("",
                      "blobs --set height=6 --vary width=3,50 --vary sun=0,0.1 --ticks 12 --hash");
}

Test(batch, ramps_events_designs_and_refinement_write_the_files_of_the_cpu)
{
    write_file("design.csv", "prey_death@2..9,width\n0.1..0.9,12\n0.5..0,30\n0.1..0.9,12\n");
    expect_same_sweep(
        "", "predprey --set height=9 --design design.csv --ticks 30 --every 4 --window 9");
    expect_same_sweep("", "blobs --set width=9 --set height=9 --vary sun=0,0.5 --until grass>60 "
                          "--refine event_reached --refine-runs 4 --replicates 2 --ticks 20");
    expect_same_sweep(
        "", "life --set side=8 --vary density=0.1..0.9 --sample 3 --until alive<9 --ticks 20");
}

Test(batch, populations_grow_at_different_ticks)
{
    expect_same_sweep("", "selection --vary energy=1e7,3e7,1e8 --vary population=2,30 --ticks 14");
    expect_same_sweep("", SOURCE_TREE "/tests/worlds/plane.c --vary bugs=0,9,30 --set width=6 "
                                      "--ticks 6");
}

Test(batch, a_small_card_refills_its_places_and_two_cards_share_the_runs)
{
    const char *options = HUNT "--vary hunt_ticks=3,30 --generations 2 --replicates 5";
    expect_same_sweep("STANDIN_MEMORY=700000", options);
    expect_same_sweep("STANDIN_DEVICES=2", options);
}

Test(batch, a_batch_shrinks_when_its_populations_fill_the_card)
{
    expect_same_sweep(
        "STANDIN_MEMORY=900000",
        "selection --set split_energy=2 --set population=32 --replicates 4 --ticks 5");
}

Test(batch, a_killed_sweep_resumes_and_shards_add_up)
{
    must_succeed("sweep='sweep " HUNT "--seed 1 --replicates 4 --ticks 330 --every 3'; " CPU
                 "$sweep --backend cpu --out cpu; "
                 "(exec " BUILD_FOLDER "/standin/ecotone $sweep --backend cuda --out gpu "
                 "--shard 1/2 --checkpoint-every 0.01) & "
                 "until find gpu -name '*.ckpt' | grep -q .; do sleep 0.01; done; "
                 "kill -9 $!; wait $! || true; for shard in 1/2 2/2; do " STANDIN
                 "sweep gpu --backend cuda --shard $shard; done; " CPU "sweep gpu; " SAME_FILES);
}

/* The stand-in is far slower than a core, so every run should end on a core. */
Test(batch, auto_uses_the_cores_beside_the_card_and_moves_slow_runs_to_them)
{
    const ShellResult *result = must_succeed(
        "sweep='sweep blobs --set width=32 --set height=32 --set blob_density=0 "
        "--seed 1 --replicates 2 --ticks 150000 --every 100000 --threads 1'; " CPU
        "$sweep --backend cpu --out cpu 2>/dev/null; " STANDIN "$sweep --out gpu; " SAME_FILES);
    expect_contains(result->err, "on 1 thread (1 worker) and 1 GPU");
    long launches = count_after(result->err, "launches=");
    cr_expect(launches > 32 && launches < 150000, "%ld", launches);
}

Test(batch, auto_leaves_the_card_alone_for_a_short_sweep)
{
    expect_contains(must_succeed(STANDIN "sweep hunt --ticks 9 --replicates 9 --out a")->err,
                    "launches=0 ");
}

Test(batch, a_run_folder_and_its_duel_are_those_of_the_cpu)
{
    const ShellResult *result =
        must_succeed("run='run " HUNT "--set hunt_ticks=9 --set capture_radius=20 --seed 1 "
                     "--generations 4'; " CPU "$run --backend cpu --out cpu 2>/dev/null; " STANDIN
                     "$run --backend cuda --out gpu 2>/dev/null; cmp cpu/stats.csv gpu/stats.csv; "
                     "cmp <(ls cpu/checkpoints) <(ls gpu/checkpoints); "
                     "cmp <(ecotone dump cpu --ticks 42) <(ecotone dump gpu --ticks 42); " CPU
                     "duel cpu --backend cpu >scores 2>/dev/null; " STANDIN
                     "duel gpu --backend cuda | cmp - scores");
    cr_expect_lt(count_after(result->err, "launches="), 400);
}

Test(batch, the_gpu_check_prints_its_table_and_names_the_stand_in)
{
    const ShellResult *result = must_succeed(
        "printf 'WORLD(\"\", GRID, TORUS, 3) CELLS((int, n, \"\")) RULE(cells, up) { me->n++; }\\n"
        "SHOW(cells, odd, \"#\", RED, me->n > 2)' >tiny.c; "
        "WORLDS=$PWD/tiny.c EXAMPLES= RUNS=2 SWEEP_TICKS=4 HUNT='--set prey=9' BENCH=no "
        "MILLION='--set prey=9' FORMED_TICKS=9 ROW_TICKS=40 SANITIZER=none " SOURCE_TREE
        "/tests/gpu/check.sh " BUILD_FOLDER "/standin/ecotone");
    expect_contains(result->out, "On host stand-in 0, not a GPU");
    expect_contains(result->out, "tiny.c | passed |");
    expect_contains(result->out, "| a sweep of 2 `hunt` runs");
    cr_expect_neq(shell("STANDIN_DEVICES=0 " SOURCE_TREE "/tests/gpu/check.sh " BUILD_FOLDER
                        "/standin/ecotone")
                      ->status,
                  0);
}

Test(batch, ancestry_and_strains_are_those_of_the_cpu)
{
    static const char *const cases[][2] = {
        {HUNT "--set hunt_ticks=9 --ticks 40", "prey"},
        {"blobs --set width=8 --set height=8 --ticks 150", "blob"},
        {"selection --ticks 300", "organism"},
        {"wolfsheep --ticks 4", "sheep"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        must_succeed("printf 'species,strain\\n%s,new\\n' >in.csv; "
                     "for command in 'lineage --all' 'run --every 1'; do "
                     "options=\"$command %s --seed 1 --set add@3=in.csv\"; " STANDIN
                     "$options --backend cuda >gpu; ecotone $options --backend cpu | cmp - gpu; "
                     "grep -q new gpu; done",
                     cases[i][1], cases[i][0]);
}
