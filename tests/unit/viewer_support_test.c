/* Tests what the viewer needs from a simulation: views, painting, death watches and rewinding. */
#include "core/validate_state.h"
#include "server/inspection.h"
#include "sim/rewind_snapshots.h"
#include "tests/support/worlds.h"
#include "worlds/registry.h"

#include <stdlib.h>

static View full_view(const Sim *sim, ViewKind kind, uint32_t trait)
{
    return (View){7, 5, 0, 0, sim->plan.width / 6.5, sim->plan.height / 4.5, trait, kind, 0, 100};
}

Test(viewer_support, densities_count_each_agent_once)
{
    static const char *const runs[][2] = {
        {"hunt", "prey"}, {"predprey", "prey"}, {"blobs", "blobs"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Error error;
        Sim *sim = open_sim(runs[i][0], 1, "");
        advance(sim, 130);
        uint32_t words[7 * 5 * MAX_SPECIES * DENSITY_WORDS];
        double total = 0;
        cr_assert(sim_sample(sim, full_view(sim, VIEW_DENSITY, 0), words, &error));
        for (size_t at = 0; at < COUNT_OF(words); at += (size_t)MAX_SPECIES * DENSITY_WORDS)
            total += words[at];
        cr_expect_eq(total, column(sim, runs[i][1]), "%s", runs[i][0]);
        sim_close(sim);
    }
}

Test(viewer_support, a_histogram_has_the_mean_of_its_column)
{
    Error error;
    Sim *sim = open_sim("selection-large", 1, "");
    View view = full_view(sim, VIEW_HISTOGRAM, 2);
    view.high = 15;
    uint32_t counts[TRAIT_LEVELS];
    cr_assert(sim_sample(sim, view, counts, &error));
    double sum = 0;
    for (int level = 0; level < TRAIT_LEVELS; level++)
        sum += counts[level] * (level + 0.5) * 15 / TRAIT_LEVELS;
    cr_expect_float_eq(sum / 1000, column(sim, "strength"), 0.02);
    sim_close(sim);
}

static bool paint(Sim *sim, const char *stroke)
{
    Error error;
    Edit edit = {0};
    cr_assert(edit_parse(&edit, sim->preset.world, "paint", stroke, &error), "%s", error.text);
    return sim_edit(sim, edit, &error);
}

Test(viewer_support, boids_are_erased_and_painted_again)
{
    Sim *sim = open_sim("hunt", 1, "settle_ticks=1");
    cr_expect_not(paint(sim, "predators 9 9 0"), "they are not out yet");
    cr_expect_eq(sim->preset.schedule.count, 0);
    advance(sim, 2);
    cr_assert(paint(sim, "empty 700 700 2000"));
    cr_expect(column(sim, "prey") == 0 && column(sim, "predators") == 0);
    cr_assert(paint(sim, "prey 700 700 35") && paint(sim, "prey 700 700 35"));
    advance(sim, 200);
    cr_expect_eq(column(sim, "prey"), 8, "an erased predator has killed");
    cr_assert(paint(sim, "predators 700 700 0"));
    cr_expect_eq(column(sim, "predators"), 1);
    sim_close(sim);
}

Test(viewer_support, organisms_and_food_are_placed_and_erased)
{
    Sim *sim = open_sim("selection", 1, "");
    cr_assert(paint(sim, "empty 0 0 9"));
    cr_expect(column(sim, "population") == 0 && column(sim, "food") == 0);
    cr_assert(paint(sim, "food 1 1 0.5") && paint(sim, "organisms 1 1 9") &&
              paint(sim, "organisms 1 1 9"));
    cr_expect_eq(column(sim, "food"), 4);
    cr_expect_eq(column(sim, "population"), 2 * MAX_AGENTS_PER_STROKE);
    advance(sim, 3);
    cr_expect_null(find_invalid_field(sim->preset.world, &sim->host, sim->tick));
    sim_close(sim);
}

static InspectedAgent watch_until_death(const char *preset, Picker picker, uint64_t batch)
{
    Error error;
    Inspection inspection = {0};
    Sim *sim = open_sim(preset, 3, "");
    advance(sim, 101);
    cr_assert(inspection_pick(&inspection, sim, picker, &error), "%s", error.text);
    sim_watch(sim, 2, inspection.watch);
    while (!*inspection.inspected.death_text) {
        advance(sim, batch);
        cr_assert(inspection_update(&inspection, sim, 2, &error));
    }
    sim_close(sim);
    return inspection.inspected;
}

Test(viewer_support, a_death_is_reported_the_same_at_any_batch_size)
{
    static const char *const runs[][3] = {{"hunt", "was caught", "outlived"},
                                          {"predprey", "was eaten", "died by chance"},
                                          {"blobs", "starved", "spoiled"},
                                          {"selection", "starved", "was killed"}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        bool seen[2] = {0};
        for (int point = 0; point < 60 && !(seen[0] && seen[1]); point++) {
            double side = (double[]){1400, 256, 64, 5}[i];
            Picker picker = {.x = side * (point % 8) / 8, .y = side * point / 64, .reach = side};
            InspectedAgent every_tick = watch_until_death(runs[i][0], picker, 1);
            cr_assert_str_eq(watch_until_death(runs[i][0], picker, 300).death_text,
                             every_tick.death_text);
            for (int kind = 0; kind < 2; kind++)
                seen[kind] |= strstr(every_tick.death_text, runs[i][1 + kind]) != NULL;
        }
        cr_expect(seen[0] && seen[1], "%s", runs[i][0]);
    }
}

Test(viewer_support, a_rewind_restores_the_earlier_state_and_keeps_to_its_budget)
{
    static Snapshots snapshots;
    Hardware hardware = fast_cpu();
    for (const World *const *world = worlds; *world; world++) {
        Error error;
        Sim *sim = open_sim((*world)->main_preset, 1, "");
        paint(sim, "empty 1 1 0"); /* which may grow its arrays */
        snapshots = (Snapshots){8 * state_bytes(&sim->host, false)};
        uint64_t hashes[120];
        for (uint64_t tick = 0; tick < COUNT_OF(hashes); tick++, advance(sim, 1)) {
            snapshots_update(&snapshots, sim, 1e9);
            if (tick % 10 == 9)
                sim_edit(sim, (Edit){EDIT_PAINT, .stroke = {.x = 2, .y = 2, .radius = 1}}, &error);
            hashes[tick] = hash_of(sim);
            cr_assert_leq(snapshots_bytes(&snapshots), snapshots.budget);
        }
        cr_expect_geq(snapshots_before(&snapshots, 118), 114);
        cr_expect_gt(snapshots_before(&snapshots, 90), 0);
        for (uint64_t tick = 119; tick < COUNT_OF(hashes); tick -= 17) {
            Sim *past = snapshots_open(&snapshots, &sim->preset, tick, &hardware, &error);
            advance(past, tick - past->tick);
            cr_expect_eq(hash_of(past), hashes[tick], "%s", (*world)->name);
            sim_close(past);
        }
        snapshots_drop_from(&snapshots, 0);
        sim_close(sim);
    }
}
