/* The boids world's descriptor: its tables, derived constants and statistics. */
#include "core/world.h"
#include "worlds/boids/generation.h"

BEGIN_WORLD(boids, Boids, BOIDS_PARAMS);

enum {
    GENERATION,
    PREY,
    PREDATORS,
    SURVIVAL,
    NEAREST,
    NEAREST_AFTER_HUNT,
    POLARISATION,
    FIRST_GENE /* the mean and standard deviation of each gene start here */
};

#define MEAN(gene) (FIRST_GENE + 2 * (gene))
#define GENE_COLUMNS(gene, name, help)                                               \
    {name, COLUMN_REAL, "mean of this gene over the generation, the dead included"}, \
        {name "_sd", COLUMN_REAL, "its standard deviation"},

static const Column columns[] = {
    [GENERATION] = {"generation", COLUMN_COUNT, "counted from 1, the baseline included"},
    [PREY] = {"prey", COLUMN_COUNT, "prey alive"},
    [PREDATORS] = {"predators", COLUMN_COUNT, "predators in flight"},
    [SURVIVAL] = {"survival", COLUMN_REAL, "share of this generation's prey still alive"},
    [NEAREST] = {"nearest_neighbour", COLUMN_REAL,
                 "mean distance to the nearest other prey, just before the hunt"},
    [NEAREST_AFTER_HUNT] = {"nearest_neighbour_after", COLUMN_REAL,
                            "the same among the survivors of the hunt"},
    [POLARISATION] = {"polarisation", COLUMN_REAL,
                      "length of the living prey's mean heading: 1 if all fly one way"},
    PREY_GENE_LIST(GENE_COLUMNS) PREDATOR_GENE_LIST(GENE_COLUMNS)};

static const Species species[] = {
    [BOIDS_PREY] = {"prey", PREY, HUE_CYAN, LAYER_NORMAL, L"→↘↓↙←↖↑↗", ">\\v/<\\^/"},
    [BOIDS_PREDATORS] = {"predators", PREDATORS, HUE_RED, LAYER_BOLD, L"►◢▼◣◄◤▲◥", "@@@@@@@@"},
    [BOIDS_KILLS] = {"kill", NO_COLUMN, HUE_YELLOW, LAYER_BOLD, L"*", "*"},
};

static const char *const death_causes[] = {
    [DEATH_CAUGHT] = "was caught by a predator", [DEATH_OLD_AGE] = "outlived its generation"};
static const char *const death_names[] = {[DEATH_CAUGHT] = "caught", [DEATH_OLD_AGE] = "old_age"};

/* clang-format off */
static const Chart charts[] = {
    {"alive", false, 2, {{PREY, HUE_CYAN}, {PREDATORS, HUE_RED}}},
    {"survival", true, 1, {{SURVIVAL, HUE_CYAN}}},
    {"urges", true, 3, {{MEAN(GENE_SEPARATION), HUE_YELLOW}, {MEAN(GENE_ALIGNMENT), HUE_GREEN},
                        {MEAN(GENE_COHESION), HUE_MAGENTA}}},
    {"vision", true, 2, {{MEAN(GENE_PREY_VISION), HUE_CYAN}, {MEAN(GENE_PREDATOR_VISION), HUE_RED}}},
    {"spacing", true, 1, {{NEAREST, HUE_BLUE}}},
    {"order", false, 1, {{POLARISATION, HUE_GREEN}}},
};

static const Figure figures[] = {
    {"survival", NULL, "share of prey that survive", {"survival"}},
    {"separation", NULL, "separation weight", {"separation"}},
    {"alignment", NULL, "alignment weight", {"alignment"}},
    {"cohesion", NULL, "cohesion weight", {"cohesion"}},
    {"prey_vision", NULL, "prey vision (units)", {"prey_vision"}},
    {"predator_turn", NULL, "predator turn (radians a tick)", {"predator_turn"}},
    {"predator_vision", NULL, "predator vision (units)", {"predator_vision"}},
    {"spacing", NULL, "distance to the nearest prey (units)",
     {"nearest_neighbour", "nearest_neighbour_after"}},
    {"polarisation", NULL, "polarisation", {"polarisation"}},
};
/* clang-format on */

static const DuelRules duel_rules = {
    {"prey", "predators"}, {"prey_genes", "hunter_genes"}, "baseline_generations=0", "survival"};

#define BRIEF "baseline_generations=0\n settle_ticks=2\n hunt_ticks=5\n"

static const Trial trials[] = {
    {"generations", 110,
     "prey=90\n predators=9\n world_size=600\n baseline_generations=1\n settle_ticks=3\n"
     "hunt_ticks=40\n mutation_rate=0.5\n [tick 20]\n cohesion_gain=2\n prey_speed=4\n"
     "[tick 86]\n confusion=0.2\n handling_ticks=3\n miss_ticks=2"},
    {"paint", 20,
     "prey=90\n predators=9\n world_size=600\n baseline_generations=0\n settle_ticks=2\n"
     "[tick 5]\n paint=empty 300 300 200\n [tick 9]\n paint=prey 0 9 50\n paint=predators 9 0 0"},
    {"nobody", 9, BRIEF "prey=0\n predators=0"},
    {"one of each", 9, BRIEF "prey=1\n predators=1\n world_size=100"},
    {"a warp each", 9, BRIEF "prey=31\n predators=5\n world_size=400\n handling_ticks=1"},
    {"one past a block", 9, BRIEF "prey=257\n predators=257\n drift=on"},
    {"one bin", 9, BRIEF "prey=100\n predators=30\n world_size=10\n capture_radius=1"},
    {"wide", 8, BRIEF "prey=4100\n predators=70\n world_size=7000\n gene_spread=1"},
    {"study", 300, "baseline_generations=0\n settle_ticks=20\n hunt_ticks=120", TRIAL_LARGE},
    {"crowd", 3, BRIEF "prey=4500\n world_size=150\n capture_radius=5", TRIAL_LARGE},
    {"large", 9, BRIEF "prey=40000\n predators=5000\n world_size=5000", TRIAL_LARGE},
    {"graphs", 80, "prey=4500\n world_size=3000\n baseline_generations=0\n settle_ticks=2",
     TRIAL_LARGE},
    {"million", 5, BRIEF "prey=1e6\n predators=1e4\n world_size=14000", TRIAL_HUGE},
};

#define FLOCKING "predators=0\n hunt_ticks=0\n prey_vision=280\n"

static const Trial workloads[] = {
    {"1,050", 2200, "baseline_generations=0\n capture_radius=0"},
    {"100,000", 20, FLOCKING "prey=1e5\n world_size=6498"},
    {"1,000,000", 20, FLOCKING "prey=1e6\n world_size=14000"},
};

#define FLOCK_FIELDS(flock, id_role, role)                                        \
    FIELD(Boids, flock.id, FLOCK, id_role), FIELD(Boids, flock.x, FLOCK, role),   \
        FIELD(Boids, flock.y, FLOCK, role), FIELD(Boids, flock.z, FLOCK, role),   \
        FIELD(Boids, flock.vx, FLOCK, role), FIELD(Boids, flock.vy, FLOCK, role), \
        FIELD(Boids, flock.vz, FLOCK, role)

static const Field fields[] = {
    FLOCK_FIELDS(prey, FIELD_ID, FIELD_STATE),
    FIELD(Boids, alive, FLOCK, FIELD_STATE),
    FIELD(Boids, prey_genes, PREY_BY_ID, FIELD_STATE),
    FIELD(Boids, predators, PREDATOR_ROWS, FIELD_STATE),
    FIELD(Boids, hunter_genes, PREDATOR_ROWS, FIELD_STATE),
    FIELD(Boids, ledger, SINGLE, FIELD_STATE),

    SPATIAL_FIELDS(Boids, prey_hash, FLOCK, FLOCK_BINS),
    SPATIAL_FIELDS(Boids, predator_hash, PREDATOR_ROWS, PREDATOR_BINS),
    FLOCK_FIELDS(sorted, FIELD_SCRATCH, FIELD_SCRATCH),
    FIELD(Boids, coarse.x, FLOCK, FIELD_SCRATCH),
    FIELD(Boids, coarse.y, FLOCK, FIELD_SCRATCH),
    FIELD(Boids, coarse.z, FLOCK, FIELD_SCRATCH),
    FIELD(Boids, coarse.vx, FLOCK, FIELD_SCRATCH),
    FIELD(Boids, coarse.vy, FLOCK, FIELD_SCRATCH),
    FIELD(Boids, coarse.vz, FLOCK, FIELD_SCRATCH),
    FIELD(Boids, threats, PREDATOR_ROWS, FIELD_SCRATCH),
    FIELD(Boids, claim, FLOCK, FIELD_SCRATCH),
    FIELD(Boids, attacks, PREDATOR_ROWS, FIELD_SCRATCH),
    FIELD(Boids, prey_young, PREY_BY_ID, FIELD_SCRATCH),
    FIELD(Boids, hunter_young, PREDATOR_ROWS, FIELD_SCRATCH),
    FIELD(Boids, fell, PREY_BY_ID, FIELD_SCRATCH),
};

static GeneRange gene_range(double start, double min, double max)
{
    return (GeneRange){(float)start, (float)min, (float)max, moments_scale(max)};
}

/* Picks the finest coarse grid on which 16 bits span either the world or five times the widest
 * vision. The latter leaves room for the search of a whole group in the vector loop. */
static uint32_t coarse_bits(double side, double widest_vision)
{
    uint32_t bits = 16;
    for (double window = side; bits > 0 && window / 2 >= 5 * widest_vision; window /= 2)
        bits--;
    return bits;
}

static void derive(const State *state, const Params *values)
{
    Boids *boids = state->data;
    BoidRules *rules = &boids->rules;
    double side = values->value[PARAM_world_size]; /* unrounded, as the speeds are */
    double speed = values->value[PARAM_prey_speed];
    boids->even_spacing = (float)(side / cbrt(rules->prey + 1.0));
    rules->length_unit = (float)ldexp(side, -32);
    rules->coarse_bits = coarse_bits(side, rules->prey_vision_max);
    rules->coarse_unit = (float)ldexp(side, (int)rules->coarse_bits - 32);
    rules->alignment_scale = (float)(16384 / speed);
    rules->flee_min_range = (float)(MIN(rules->prey_vision_max, side) / 256);
    rules->predator_speed = (float)(speed * values->value[PARAM_predator_speed_ratio]);
    rules->range[GENE_SEPARATION] =
        gene_range(rules->separation, rules->weight_min, rules->weight_max);
    rules->range[GENE_ALIGNMENT] =
        gene_range(rules->alignment, rules->weight_min, rules->weight_max);
    rules->range[GENE_COHESION] = gene_range(rules->cohesion, rules->weight_min, rules->weight_max);
    rules->range[GENE_PREY_VISION] =
        gene_range(rules->prey_vision, rules->prey_vision_min, rules->prey_vision_max);
    rules->range[GENE_TURN] =
        gene_range(rules->predator_turn, rules->predator_turn_min, rules->predator_turn_max);
    rules->range[GENE_PREDATOR_VISION] =
        gene_range(rules->predator_vision, rules->predator_vision_min, rules->predator_vision_max);
}

static WorldPlan plan(const void *state)
{
    const BoidRules *rules = &((const Boids *)state)->rules;
    return (WorldPlan){
        .width = (double)rules->world_size,
        .height = (double)rules->world_size,
        .rows = {[FLOCK] = rules->prey,
                 [FLOCK_BINS] = spatial_bin_rows(rules->prey),
                 [PREY_BY_ID] = rules->prey,
                 [PREDATOR_ROWS] = rules->predators,
                 [PREDATOR_BINS] = spatial_bin_rows(rules->predators),
                 [SINGLE] = 1},
        .agents = rules->prey + rules->predators,
        .tick_cost = 120.0 * rules->prey + 400.0 * rules->predators,
        .generation_ticks = boids_generation_ticks(rules),
        .generations = rules->generations,
        .milestone =
            rules->predators ? rules->baseline_generations * boids_generation_ticks(rules) : 0,
    };
}

static double spacing(const Boids *boids, Spacing measured)
{
    return mean_of((double)measured.sum, measured.count) * (double)boids->rules.length_unit;
}

static double polarisation(const BoidSums *sums)
{
    double x = (double)sums->heading_x;
    double y = (double)sums->heading_y;
    double z = (double)sums->heading_z;
    return mean_of(sqrt(x * x + y * y + z * z), sums->alive) / (double)HEADING_COUNTS;
}

static void report(const void *state, const int64_t *raw, Report *report)
{
    const Boids *boids = state;
    BoidSums sums;
    memcpy(&sums, raw, sizeof sums);

    double *value = report->value;
    value[GENERATION] = (double)boids_generation(&boids->rules, report->tick);
    value[PREY] = (double)sums.alive;
    value[PREDATORS] = (double)sums.in_flight;
    value[SURVIVAL] = mean_of((double)sums.alive, boids->rules.prey);
    value[NEAREST] = spacing(boids, sums.spacing[SPACING_SETTLED]);
    value[NEAREST_AFTER_HUNT] = spacing(boids, sums.spacing[SPACING_AFTER_HUNT]);
    value[POLARISATION] = polarisation(&sums);
    for (int i = 0; i < GENES; i++) {
        value[MEAN(i)] = moments_mean(&sums.gene[i], boids->rules.range[i].scale);
        value[MEAN(i) + 1] = moments_deviation(&sums.gene[i], boids->rules.range[i].scale);
    }
    report->extinct[BOIDS_PREY] = sums.alive == 0;
    report->extinct_at[BOIDS_PREY] = (uint64_t)sums.last_kill;
    report->ended = boids_ended(boids, &sums, report->tick);
}

const World boids_world = {
    STANDARD_MEMBERS(boids),
    .summary = "predators and prey that evolve against each other in 3D",
    .main_preset = "hunt",
    .death_names = death_names,
    .end_reason = "fewer than two prey survived to breed",
    .milestone = "predators arrive",
    .shape = SHAPE_CUBE,
    .default_speed = 50,
    .default_zoom = 2000,
    .duel_rules = &duel_rules,
    .headlines = {"survival", "cohesion", "nearest_neighbour"},
    .advance = boids_advance,
};
