/* Runs the kernels of gpu/ on the host through the stand-in, and compares them with the CPU. */
#include "base/path.h"
#include "server/inspection.h"
#include "sim/agent_lookup.h"
#include "store/checkpoint_file.h"
#include "study/compare_backends.h"
#include "study/verify.h"
#include "tests/cuda/standin/standin.h"
#include "tests/support/worlds.h"
#include "worlds/registry.h"

#include <stdlib.h>

static const Hardware gpu = {BACKEND_CUDA, 0, {.threads = 1}};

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

/* With an H100's count, small worlds get many lanes for each agent, and sums get many blocks. */
Test(kernels, agree_with_the_cpu_on_132_multiprocessors)
{
    stand_in.multiprocessors = 132;
    expect_agreement_under(2);
}

Test(kernels, agree_with_the_cpu_in_a_batch_of_every_size)
{
    stand_in.schedule = 3;
    for (const World *const *world = worlds; *world; world++) {
        Error error;
        cr_expect(verify_batch(*world, &gpu, 1, &error), "%s: %s", (*world)->name, error.text);
    }
    cr_expect_eq(stand_in.leaks, 0);
}

static void expect_same_as_cpu(const char *name, uint64_t ticks, const char *settings)
{
    Error error;
    Difference difference;
    cr_assert(compare_backends(registry_find(name, &error), &(Trial){"", ticks, settings}, 1,
                               &reference_cpu, &gpu, &difference, &error),
              "%s", error.text);
    cr_expect(!difference.differ, "%s: %s", settings, difference.where);
}

Test(kernels, one_thread_for_each_prey_agrees_at_any_vision_and_density)
{
    static const char *const settings[] = {
        "world_size=1400\n gene_spread=1", "world_size=90\n capture_radius=3",
        "world_size=700\n prey_vision=400\n gene_spread=1",
        "world_size=900\n prey_vision=30\n prey_vision_min=30\n gene_spread=1",
        "world_size=1e5\n prey_vision=600"};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        expect_same_as_cpu(
            "boids", 3,
            path_format("prey=600\n baseline_generations=0\n settle_ticks=1\n %s", settings[i])
                .text);
}

Test(kernels, a_sum_of_more_than_256_blocks_and_a_scan_in_tiles_agree)
{
    stand_in.multiprocessors = 132;
    expect_same_as_cpu("blobs", 0, "width=300\n height=230\n blob_density=0.01");
    expect_same_as_cpu("selection", 1, "population=1\n food=9000\n world_size=900");
}

/* Each half is long enough for a graph to be recorded and then played again. */
Test(kernels, an_edit_between_two_graphs_takes_effect)
{
    static const char *const runs[][2] = {
        {"hunt", "prey=5 predators=1 world_size=300 settle_ticks=0 cohesion_gain@130=3"},
        {"predprey", "width=30 height=30 prey_death@130=0.3"},
        {"blobs", "width=6 height=6 sun@130=0.9"},
        {"selection", "population=3 food=3 food_energy@130=7"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        long graphs = stand_in.graphs;
        long graph_launches = stand_in.graph_launches;
        Sim *sims[] = {open_sim(runs[i][0], 1, runs[i][1]),
                       open_sim_on(&gpu, runs[i][0], 1, runs[i][1])};
        advance(sims[0], 230);
        advance(sims[1], 230);
        cr_expect_eq(hash_of(sims[1]), hash_of(sims[0]), "%s", runs[i][0]);
        cr_expect_gt(stand_in.graph_launches - graph_launches, stand_in.graphs - graphs + 2, "%s",
                     runs[i][0]);
        sim_close(sims[0]);
        sim_close(sims[1]);
    }
}

static void expect_same_info(const AgentInfo *a, const AgentInfo *b)
{
    cr_assert_eq(a->id, b->id);
    if (!a->id)
        return;
    cr_expect_str_eq(a->name.text, b->name.text);
    cr_expect(a->at.x == b->at.x && a->sight == b->sight && a->active_inputs == b->active_inputs);
    cr_expect_arr_eq(a->weight, b->weight, sizeof a->weight);
    for (size_t row = 0; row < a->row_count; row++)
        cr_expect_str_eq(a->row[row].value.text, b->row[row].value.text, "%s", a->row[row].name);
}

Test(kernels, the_inspector_fetches_one_agent_and_shows_what_the_cpu_does)
{
    static const char *const runs[][2] = {
        {"hunt", "prey=300 world_size=700 settle_ticks=1 hunt_ticks=4 mutation_rate=1"},
        {"predprey", "width=200 height=99 prey_death=0"},
        {"blobs", "width=30 height=30 sun=0.3"},
        {"selection", "population=200 food=200 world_size=3 fight_threshold=900"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Error error;
        Sim *sims[] = {open_sim(runs[i][0], 1, runs[i][1]),
                       open_sim_on(&gpu, runs[i][0], 1, runs[i][1])};
        size_t found = 0;
        for (unsigned tick = 0, seed = 1; tick < 8; tick++) {
            advance(sims[0], 1);
            advance(sims[1], 1);
            Population population = sim_population(sims[0], &error);
            uint64_t id =
                agent_pick(&population, (Picker){.x = uniform(&seed, 0, sims[0]->plan.width),
                                                 uniform(&seed, 0, sims[0]->plan.height),
                                                 1e4});
            AgentInfo info[2];
            size_t bytes = stand_in.bytes_to_host;
            cr_assert(sim_describe_agent(sims[0], id, &info[0], &error) &&
                          sim_describe_agent(sims[1], id, &info[1], &error),
                      "%s", error.text);
            cr_expect_lt(stand_in.bytes_to_host - bytes, 2000, "%s", runs[i][0]);
            expect_same_info(&info[0], &info[1]);
            found += info[0].id != 0;
        }
        cr_expect_eq(found, 8);
        sim_close(sims[0]);
        sim_close(sims[1]);
    }
}

Test(kernels, arrays_grow_without_crossing_to_the_host)
{
    Sim *sim = open_sim_on(&gpu, "selection", 1, "population=500 food=0 split_energy=2");
    size_t before = state_bytes(&sim->host, false);
    stand_in.bytes_to_host = 0;
    advance(sim, 3);
    cr_expect_gt(state_bytes(&sim->host, false), before);
    cr_expect_lt(stand_in.bytes_to_host, 1000);
    sim_close(sim);
}

Test(kernels, record_the_same_deaths_as_the_cpu)
{
    static const char *const runs[][2] = {{"hunt", "prey=70 settle_ticks=3 hunt_ticks=7"},
                                          {"predprey", "width=50 height=50"},
                                          {"blobs", "width=9 height=9 start_energy=9 sun=0"},
                                          {"selection", "energy=9000 food=0"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Inspection seen[2] = {0};
        const size_t slot = i % 2 ? MAX_WATCHES - 1 : 0;
        for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
            Error error;
            Sim *sim = open_sim_on(on_gpu ? &gpu : &reference_cpu, runs[i][0], 1, runs[i][1]);
            cr_assert(inspection_pick(&seen[on_gpu], sim, (Picker){.reach = 1e4}, &error));
            sim_watch(sim, slot, seen[on_gpu].watch);
            advance(sim, 60);
            cr_assert(inspection_update(&seen[on_gpu], sim, slot, &error) && seen[on_gpu].has_died,
                      "%s", runs[i][0]);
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
