/* Tests that binding by OpenMP or by a launcher leaves every core working. */
#include "base/affinity.h"
#include "tests/support/shell.h"

TestSuite(affinity, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define LONG_SWEEP "sweep predprey --ticks 1e9 --every 1e6 --replicates 999 --out s"

/* Prints the cores that each thread of the sweep's processes may use, once that many runs have
 * begun. */
#define PRINT_CORES(runs)                                                                      \
    " 2>log & until [ $(cat s/runs/*/.lock 2>/dev/null | wc -l) -ge " runs                     \
    " ]; do sleep 0.01; done; "                                                                \
    "pids=$(cut -d' ' -f2 s/runs/*/.lock | sort -u); for pid in $pids; do "                    \
    "awk '/Cpus_allowed_list/ { print $2 }' /proc/$pid/task/*/status | tail -1; done >cores; " \
    "kill $pids; wait; "

static cpu_set_t cores_from_to(size_t first, size_t end)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    for (size_t core = first; core < end; core++)
        CPU_SET(core, &cores);
    return cores;
}

Test(affinity, every_allowed_core_goes_to_exactly_one_rank_that_may_use_it)
{
    static const struct {
        size_t range[4][2];
        int shares[4];
    } cases[] = {{{{0, 64}, {0, 64}, {0, 64}, {0, 64}}, {16, 16, 16, 16}},
                 {{{0, 7}, {0, 7}, {0, 7}, {0, 7}}, {2, 2, 2, 1}},
                 {{{0, 32}, {32, 64}, {0, 32}, {32, 64}}, {16, 16, 16, 16}},
                 {{{8, 9}, {9, 10}, {10, 11}, {11, 12}}, {1, 1, 1, 1}},
                 {{{0, 8}, {0, 2}, {2, 4}, {4, 6}}, {2, 2, 2, 2}},
                 {{{0, 2}, {0, 2}, {0, 2}, {0, 2}}, {1, 1, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cpu_set_t allowed[4];
        cpu_set_t used = cores_from_to(0, 0);
        int total = 0;
        for (int rank = 0; rank < 4; rank++)
            allowed[rank] = cores_from_to(cases[i].range[rank][0], cases[i].range[rank][1]);
        for (int rank = 0; rank < 4; rank++) {
            cpu_set_t share = affinity_share(allowed, 4, rank);
            CPU_AND(&share, &share, &allowed[rank]);
            CPU_OR(&used, &used, &share);
            total += cases[i].shares[rank];
            cr_expect_eq(CPU_COUNT(&share), cases[i].shares[rank], "case %zu, rank %d", i, rank);
        }
        cr_expect_eq(CPU_COUNT(&used), total, "case %zu", i);
    }
}

Test(affinity, openmp_binding_does_not_confine_a_sweep_to_one_core)
{
    must_succeed("OMP_PLACES=cores OMP_PROC_BIND=close ecotone " LONG_SWEEP PRINT_CORES(
        "1") "awk '/Cpus_allowed_list/ { print $2 }' /proc/self/status | cmp - cores; grep "
             "'worker.*GPU' log");
}

Test(affinity, ranks_take_different_cores_and_say_what_they_have)
{
    if (shell("command -v ecotone-mpi && test $(nproc) -gt 1")->status != 0)
        cr_skip_test("this needs MPI and two cores");
    must_succeed(
        "OMP_PROC_BIND=close mpiexec -n 2 ecotone-mpi " LONG_SWEEP
        " --threads 1" PRINT_CORES("2") "test $(sort -u cores | wc -l) = 2; test $(grep -c 'rank "
                                        "[01] on .*: 1 thread (1 worker) and 0 GPUs' log) = 2");
    expect_contains(
        must_succeed(
            "mpiexec -n 1 ecotone-mpi sweep blobs --ticks 1 --replicates 2 --threads 2 --out t")
            ->err,
        "2 threads (2 workers)");
    const ShellResult *lone = shell(
        "SLURM_STEP_NUM_TASKS=2 SLURM_PROCID=0 ecotone-mpi sweep blobs --out u; echo $?; ls u");
    cr_expect_str_eq(lone->out, "2\n");
    expect_contains(lone->err, "--mpi=pmi2");
}
