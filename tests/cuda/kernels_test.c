/* Runs the kernels of gpu/ on the host through the stand-in, and compares them with the CPU. */
#include "server/inspection.h"
#include "store/checkpoint_file.h"
#include "tests/cuda/standin/standin.h"
#include "tests/support/worlds.h"

#include <stdlib.h>

static void expect_agreement_under(unsigned schedule)
{
    stand_in.schedule = schedule;
    expect_agreement(&(Hardware){.backend = BACKEND_CUDA, .cpu = reference_cpu.cpu});
    cr_expect_gt(stand_in.calls, 0);
    cr_expect_eq(stand_in.leaks, 0);
}

Test(kernels, agree_with_the_cpu_under_schedule_1)
{
    expect_agreement_under(1);
}

Test(kernels, agree_with_the_cpu_under_schedule_2)
{
    expect_agreement_under(2);
}

Test(kernels, agree_with_the_cpu_under_schedule_3)
{
    expect_agreement_under(3);
}

Test(kernels, record_the_same_deaths_as_the_cpu)
{
    static const char *const runs[][2] = {{"hunt", "prey=70 settle_ticks=3 hunt_ticks=7"},
                                          {"predprey", "width=50 height=50"},
                                          {"blobs", "width=9 height=9 start_energy=9 sun=0"},
                                          {"selection", "energy=9000 food=0"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Inspection seen[2] = {0};
        for (int gpu = 0; gpu < 2; gpu++) {
            Error error;
            Sim *sim =
                open_sim_on(&(Hardware){gpu ? BACKEND_CUDA : BACKEND_CPU, 0, reference_cpu.cpu},
                            runs[i][0], 1, runs[i][1]);
            cr_assert(inspection_pick(&seen[gpu], sim, (Picker){.reach = 1e4}, &error));
            sim_watch(sim, 1, seen[gpu].watch);
            advance(sim, 60);
            cr_assert(inspection_update(&seen[gpu], sim, 1, &error) && seen[gpu].has_died, "%s",
                      runs[i][0]);
            sim_close(sim);
        }
        cr_expect_str_eq(seen[1].inspected.death_text, seen[0].inspected.death_text);
    }
}

/* Moves a simulation to a back end through a checkpoint in memory. Closes the old simulation. */
static Sim *move_to(Backend backend, Sim *sim)
{
    Error error;
    Checkpoint checkpoint;
    char *bytes = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&bytes, &size);
    cr_assert(sim_checkpoint(sim, &checkpoint, &error) && checkpoint_write(&checkpoint, file));
    fclose(file);
    sim_close(sim);
    cr_assert(checkpoint_parse(&checkpoint, "moved", bytes, size, &error), "%s", error.text);
    sim = sim_resume(&checkpoint.preset, &checkpoint, &(Hardware){backend, 0, reference_cpu.cpu},
                     &error);
    cr_assert_not_null(sim, "%s", error.text);
    checkpoint_free(&checkpoint);
    free(bytes);
    return sim;
}

Test(kernels, a_run_resumes_on_the_other_back_end)
{
    static const char *const runs[][2] = {{"hunt", "prey=70 settle_ticks=3 hunt_ticks=7"},
                                          {"predprey", "width=50 height=50"},
                                          {"blobs", "width=20 height=20"},
                                          {"selection", "energy=2e7"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Sim *unbroken = open_sim(runs[i][0], 1, runs[i][1]);
        Sim *moved = open_sim(runs[i][0], 1, runs[i][1]);
        for (int move = 0; move < 6; move++) {
            moved = move_to(move % 2 ? BACKEND_CPU : BACKEND_CUDA, moved);
            advance(moved, 5);
        }
        advance(unbroken, 30);
        cr_expect_eq(hash_of(moved), hash_of(unbroken), "%s", runs[i][0]);
        sim_close(moved);
        sim_close(unbroken);
    }
}
