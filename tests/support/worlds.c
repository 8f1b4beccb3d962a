#include "tests/support/worlds.h"

#include "base/machine.h"
#include "config/catalogue.h"
#include "study/compare_backends.h"
#include "worlds/registry.h"

#include <inttypes.h>

const Hardware reference_cpu = {.backend = BACKEND_CPU, .cpu = {.threads = 1}};

Hardware fast_cpu(void)
{
    return (Hardware){.backend = BACKEND_CPU,
                      .cpu = {.threads = 1, .vectors = machine_simd_level()}};
}

Preset checked_preset(const char *name, uint64_t seed, const char *settings)
{
    Error error;
    Preset preset;
    cr_assert(catalogue_load(&preset, name, &error), "%s", error.text);
    char words[1024];
    snprintf(words, sizeof words, "%s", settings);
    char *rest = NULL;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        cr_assert(preset_assign(&preset, word, NOT_GIVEN, &error), "%s", error.text);
    cr_assert(preset_check(&preset, &error), "%s", error.text);
    preset.seed = seed;
    preset.has_seed = true;
    return preset;
}

Sim *open_sim_on(const Hardware *hardware, const char *name, uint64_t seed, const char *settings)
{
    Error error;
    Preset preset = checked_preset(name, seed, settings);
    Sim *sim = sim_open(&preset, hardware, &error);
    preset_free(&preset);
    cr_assert_not_null(sim, "%s", error.text);
    return sim;
}

Sim *open_sim(const char *name, uint64_t seed, const char *settings)
{
    Hardware hardware = fast_cpu();
    return open_sim_on(&hardware, name, seed, settings);
}

void advance(Sim *sim, uint64_t ticks)
{
    Error error;
    if (!sim_advance(sim, ticks, &error))
        cr_assert_fail("%s", error.text);
}

Report report_of(Sim *sim)
{
    Error error;
    Report report;
    if (!sim_report(sim, &report, &error))
        cr_assert_fail("%s", error.text);
    return report;
}

double column(Sim *sim, const char *name)
{
    const World *world = sim->preset.world;
    int found = world_find_column(world, name);
    cr_assert_geq(found, 0, "%s has no column %s", world->name, name);
    return report_of(sim).value[found];
}

uint64_t hash_of(Sim *sim)
{
    Error error;
    const State *state = sim_state(sim, &error);
    cr_assert_not_null(state, "%s", error.text);
    return state_hash(state);
}

void expect_agreement(const Hardware *hardware)
{
    for (const World *const *world = worlds; *world; world++) {
        for (size_t i = 0; i < (*world)->trials.count; i++) {
            const Trial *trial = &(*world)->trials.row[i];
            if (trial->size != TRIAL_SMALL)
                continue;
            Error error;
            Difference difference;
            cr_assert(
                compare_backends(*world, trial, 1, &reference_cpu, hardware, &difference, &error),
                "%s, %s: %s", (*world)->name, trial->name, error.text);
            cr_expect_not(difference.differ, "%s, %s: %s differs at tick %" PRIu64, (*world)->name,
                          trial->name, difference.where, difference.tick);
        }
    }
}

double uniform(unsigned *seed, double low, double high)
{
    return low +
           (high - low) * (double)random_unit(random_draw((Tick){0}, 0, (*seed)++, 0).word[0]);
}

bool contains(const char *text, const char *part)
{
    return strstr(text, part) != NULL;
}
