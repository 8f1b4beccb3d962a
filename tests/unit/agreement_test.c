/* Tests that a seed gives bit-identical results with any threads, SIMD level or batch size. */
#include "study/compare_backends.h"
#include "study/verify.h"
#include "tests/support/worlds.h"
#include "worlds/registry.h"

#include <inttypes.h>

static Hardware cpu_with(int threads, SimdLevel vectors)
{
    Hardware hardware = fast_cpu();
    hardware.cpu = (Cpu){threads, MIN(vectors, hardware.cpu.vectors), .always_split = true};
    return hardware;
}

Test(agreement, any_threads_with_or_without_vectors)
{
    for (SimdLevel vectors = SIMD_NONE; vectors <= machine_simd_level(); vectors++) {
        Hardware single = cpu_with(1, vectors);
        Hardware threaded = cpu_with(2 + (int)vectors % 2, vectors);
        if (vectors != SIMD_NONE) /* one thread without SIMD is the reference itself */
            expect_agreement(&single);
        expect_agreement(&threaded);
    }
    Hardware many = cpu_with(16, machine_simd_level());
    expect_agreement(&many);
}

/* Stored runs depend on these hashes: a change that alters one alters every run of that world. */
static const struct {
    const char *preset;
    uint64_t ticks, hash;
} pinned[] = {
    {"hunt", 600, 0xf7179622ac471d5a},
    {"blobs", 300, 0x527c226e0809c214},
    {"selection-large", 600, 0xb1f7a272e1588ba1},
    {"predprey", 200, 0xd2410c1b22fcaf5d},
};

Test(agreement, pinned_hashes)
{
    const Hardware hardware[] = {reference_cpu, cpu_with(3, machine_simd_level())};
    for (size_t i = 0; i < 2 * COUNT_OF(pinned); i++) {
        Sim *sim = open_sim_on(&hardware[i % 2], pinned[i / 2].preset, 42, "");
        advance(sim, pinned[i / 2].ticks);
        cr_expect_eq(hash_of(sim), pinned[i / 2].hash, "%s gave 0x%016" PRIx64,
                     pinned[i / 2].preset, hash_of(sim));
        sim_close(sim);
    }
}

static void expect_same_run(const char *preset, const char *settings, uint64_t ticks)
{
    Sim *plain = open_sim_on(&reference_cpu, preset, 7, settings);
    advance(plain, ticks);
    for (SimdLevel vectors = SIMD_AVX2; vectors <= machine_simd_level(); vectors++) {
        Sim *fast = open_sim_on(&(Hardware){BACKEND_CPU, .cpu = {1, vectors}}, preset, 7, settings);
        advance(fast, ticks);
        cr_expect_eq(hash_of(plain), hash_of(fast), "%s %s", preset, settings);
        sim_close(fast);
    }
    sim_close(plain);
}

Test(agreement, boids_with_simd_under_random_settings)
{
    unsigned seed = 1;
    for (int i = 0; i < 60; i++) {
        double size = exp(uniform(&seed, log(10), log(1e5)));
        double max_vision = exp(uniform(&seed, log(31), log(5000)));
        /* Flocks of up to about a thousand are searched without the spatial hash. */
        int prey = (int)exp(uniform(&seed, i % 3 ? 0 : log(1000), log(1600)));
        char settings[300];
        snprintf(settings, sizeof settings,
                 "settle_ticks=1 hunt_ticks=3 gene_spread=0.6 world_size=%g prey_vision_max=%.0f "
                 "prey_vision=%.0f prey=%d predators=%d separation_radius=%d",
                 size, max_vision, uniform(&seed, 30, max_vision - 1), prey, i * 3, i % 4 * i * 10);
        expect_same_run("hunt", settings, 6);
    }
}

Test(agreement, boids_with_simd_in_large_flocks)
{
    expect_same_run("hunt", "prey=5000 world_size=40 settle_ticks=1 capture_radius=1", 2);
    expect_same_run("hunt",
                    "prey=9000 predators=300 world_size=1200 prey_vision=500 settle_ticks=1", 2);
    expect_same_run("flock", "prey=20000 world_size=16000 gene_spread=1", 2);
    expect_same_run("flock", "prey=30000 world_size=6100 prey_vision=500", 2);
}

Test(agreement, selection_in_groups_under_random_settings)
{
    unsigned seed = 1;
    for (int i = 0; i < 40; i++) {
        char settings[300];
        snprintf(settings, sizeof settings,
                 "population=%.0f food=%.0f world_size=%g boundary=%s stride=%g sense_max=%g "
                 "radius_max=%g regrow_ticks=3 cooldown_ticks=%d fight_threshold=%d energy=3e6",
                 exp(uniform(&seed, log(30), log(1500))), exp(uniform(&seed, 0, log(3000))),
                 exp(uniform(&seed, log(0.5), log(60))), i % 2 ? "torus" : "walls",
                 exp(uniform(&seed, -4, 2)), exp(uniform(&seed, -2, 2)), uniform(&seed, 0.02, 0.2),
                 i % 3, i % 5 * 20);
        expect_same_run("selection", settings, 8);
    }
}

Test(agreement, blobs_in_batches_under_random_settings)
{
    unsigned seed = 1;
    for (int i = 0; i < 40; i++) {
        char settings[300];
        snprintf(settings, sizeof settings,
                 "width=%.0f height=%.0f blob_density=%.2f sun=%.2f egg_life=%d energy_cap=%.0f "
                 "egg_life@9=2",
                 exp(uniform(&seed, 0, log(300))), exp(uniform(&seed, 0, log(60))),
                 uniform(&seed, 0, 1), uniform(&seed, 0, 0.3), 1 + i % 9,
                 exp(uniform(&seed, log(100), log(65000))));
        expect_same_run("blobs", settings, 12);
    }
}

Test(agreement, blobs_processed_in_bands_of_rows)
{
    expect_same_run("blobs", "width=1100 height=131", 40);
    expect_same_run("blobs", "width=5 height=27000", 40);
}

Test(agreement, sampling_and_batching_change_nothing)
{
    for (const World *const *world = worlds; *world; world++) {
        Sim *watched = open_sim((*world)->main_preset, 5, "");
        Sim *unwatched = open_sim((*world)->main_preset, 5, "");
        for (int i = 0; i < 600; i++) {
            Error error;
            Sprite sprites[4];
            advance(watched, 1);
            report_of(watched);
            sim_sample(watched, (View){2, 2, 0, 0, 30, 30}, sprites, &error);
        }
        advance(unwatched, 600);
        cr_expect_eq(hash_of(watched), hash_of(unwatched), "%s", (*world)->name);
        sim_close(watched);
        sim_close(unwatched);
    }
}

Test(agreement, seeds_that_differ_in_high_bits_give_different_runs)
{
    for (const World *const *world = worlds; *world; world++) {
        Sim *a = open_sim((*world)->main_preset, 1, "");
        Sim *b = open_sim((*world)->main_preset, 1 + (1ULL << 32), "");
        cr_expect_neq(hash_of(a), hash_of(b), "%s", (*world)->name);
        sim_close(a);
        sim_close(b);
    }
}

/* A deliberate bug: on more than one thread, this uses the wrong seed for tick 23. */
static uint64_t faulty_advance(const Engine *engine, void *state, Tick first, uint64_t ticks)
{
    for (uint64_t i = 0; i < ticks; i++) {
        Tick tick = {first.seed, first.number + i};
        tick.seed += tick.number == 22 && ((Cpu *)engine->backend)->threads > 1;
        engine->run(engine, state, ON_TICK, tick, 1);
    }
    return ticks;
}

Test(agreement, a_difference_is_traced_to_its_tick_and_field)
{
    Error error;
    World world = *registry_find("predprey", &error);
    world.advance = faulty_advance;

    Hardware hardware = cpu_with(2, SIMD_NONE);
    Difference difference;
    cr_assert(compare_backends(&world, &(Trial){"fault", 100, ""}, 1, &reference_cpu, &hardware,
                               &difference, &error));
    cr_assert(difference.differ);
    cr_expect_eq(difference.tick, 23);
    cr_expect_str_eq(difference.where, "prey");

    char table[2000] = "";
    FILE *file = fmemopen(table, sizeof table, "w");
    world.trials.count = 1;
    cr_expect_not(verify_worlds((const World *[]){&world, NULL}, &hardware, file, &error));
    fclose(file);
    cr_expect_eq(error.status, STATUS_FAILED);
    expect_contains(table, "DIFFERS: prey at tick 23 of trial 'edits'");
}
