#include "study/compare_backends.h"

#include "config/preset_file.h"

enum { PICTURE_COLUMNS = 37, PICTURE_ROWS = 11 };

typedef struct {
    const State *state;
    Report report;
    uint32_t picture[PICTURE_COLUMNS * PICTURE_ROWS * MAX_SPECIES * DENSITY_WORDS];
} Observation;

/* To cover edge cases, the view extends past the world's right edge and stops short of its bottom.
 * The view's kind, trait and projection change from tick to tick. */
static View view_at(const Sim *sim)
{
    const WorldPlan *plan = &sim->plan;
    uint32_t trait = (uint32_t)(sim->tick % (world_trait_count(sim->preset.world) + 1));
    View view = {PICTURE_COLUMNS,
                 PICTURE_ROWS,
                 0.1 * plan->width,
                 0,
                 plan->width / PICTURE_COLUMNS,
                 0.9 * plan->height / PICTURE_ROWS,
                 trait,
                 (ViewKind)(sim->tick / 2 % 3),
                 .high = trait ? (float)plan->trait_high[trait - 1] : 0,
                 .event_ticks = 5};
    if (sim->tick % 2)
        view.projection = (Projection){{0.8, 0.6, 0},   {0, 0, -1},      {-0.6, 0.8, 0},
                                       plan->width / 2, 2 * plan->width, 0.6};
    return view;
}

static bool observe(Sim *sim, Observation *observed, Error *error)
{
    *observed = (Observation){0};
    if (!sim_report(sim, &observed->report, error) ||
        !sim_sample(sim, view_at(sim), observed->picture, error))
        return false;
    observed->state = sim_state(sim, error);
    return observed->state != NULL;
}

static const char *first_difference(const World *world, const Observation *a, const Observation *b)
{
    EACH_ROW (field, world->layout.fields) {
        if (field->role != FIELD_SCRATCH &&
            state_hash_field(a->state, field) != state_hash_field(b->state, field))
            return field->name;
    }
    for (size_t i = 0; i < world->columns.count; i++) {
        double x = a->report.value[i];
        double y = b->report.value[i];
        if (x != y && !(isnan(x) && isnan(y)))
            return world->columns.row[i].name;
    }
    if (a->report.tick != b->report.tick ||
        memcmp(a->report.extinct_at, b->report.extinct_at, sizeof a->report.extinct_at) != 0)
        return "the ending";
    return memcmp(a->picture, b->picture, sizeof a->picture) != 0 ? "the picture" : NULL;
}

/* Batches get longer, since a back end may treat long batches differently. `last_equal` is set to
 * the last tick at which the two simulations matched. */
static bool compare_up_to(Sim *const sims[2], uint64_t stop, uint64_t *last_equal,
                          Difference *difference, Error *error)
{
    for (uint64_t tick = 0, batch = 0;; batch = MIN(3 * batch + 1, stop - tick)) {
        Observation observed[2];
        for (int i = 0; i < 2; i++) {
            if (!sim_advance(sims[i], batch, error) || !observe(sims[i], &observed[i], error))
                return false;
        }
        tick += batch;
        const char *where = first_difference(sims[0]->preset.world, &observed[0], &observed[1]);
        if (where)
            *difference = (Difference){true, tick, where};
        else
            *last_equal = tick;
        if (where || tick == stop)
            return true;
    }
}

static bool run_and_compare(const Preset *preset, const Hardware *const hardware[2], uint64_t stop,
                            uint64_t *last_equal, Difference *difference, Error *error)
{
    Sim *sims[2] = {sim_open(preset, hardware[0], error), NULL};
    sims[1] = sims[0] ? sim_open(preset, hardware[1], error) : NULL;
    bool compared = sims[1] && compare_up_to(sims, stop, last_equal, difference, error);
    sim_close(sims[0]);
    sim_close(sims[1]);
    return compared;
}

bool compare_backends(const World *world, const Trial *trial, uint64_t seed,
                      const Hardware *reference, const Hardware *other, Difference *difference,
                      Error *error)
{
    const Hardware *const hardware[] = {reference, other};
    *difference = (Difference){0};
    uint64_t last_equal = 0;
    Preset preset;
    bool compared = preset_of_trial(&preset, world, trial, error);
    preset.seed = seed;
    compared = compared &&
               run_and_compare(&preset, hardware, trial->ticks, &last_equal, difference, error);

    /* The first difference lies within the last batch. Bisect that batch down to one tick. */
    while (compared && difference->differ && last_equal + 1 < difference->tick) {
        uint64_t equal_until = 0;
        compared = run_and_compare(&preset, hardware, (last_equal + difference->tick) / 2,
                                   &equal_until, difference, error);
        last_equal = MAX(last_equal, equal_until);
    }
    preset_free(&preset);
    return compared;
}
