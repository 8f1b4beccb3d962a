/* The state of the boids world, and the constants that its rules derive from the parameters. */
#pragma once

#include "core/death_watch.h"
#include "core/spatial_hash.h"
#include "worlds/boids/params.h"

enum { BOIDS_PREY, BOIDS_PREDATORS, BOIDS_KILLS };

/* The death watch identifies a boid by one of these plus its id. */
#define FIRST_PREY ((uint64_t)1)
#define FIRST_PREDATOR ((uint64_t)1 << 32)

enum { DEATH_CAUGHT, DEATH_OLD_AGE };

/* The tables that the arrays belong to. */
enum { FLOCK, FLOCK_BINS, PREY_BY_ID, PREDATOR_ROWS, PREDATOR_BINS, SINGLE };

/* The first four genes belong to prey, and the last two to predators. */
enum {
    GENE_SEPARATION,
    GENE_ALIGNMENT,
    GENE_COHESION,
    GENE_PREY_VISION,
    GENE_TURN,
    GENE_PREDATOR_VISION,
    GENES,
    PREY_GENES = GENE_TURN,
    PREDATOR_GENES = GENES - PREY_GENES
};

/* clang-format off */
#define PREY_GENE_LIST(ROW) \
    ROW(GENE_SEPARATION, "separation", "how strongly a prey steers away from close neighbours") \
    ROW(GENE_ALIGNMENT, "alignment", "how strongly a prey matches its neighbours' heading") \
    ROW(GENE_COHESION, "cohesion", "how strongly a prey steers toward its neighbours") \
    ROW(GENE_PREY_VISION, "prey_vision", "how far a prey sees, in units")
#define PREDATOR_GENE_LIST(ROW) \
    ROW(GENE_TURN, "predator_turn", "the most that a predator turns, in radians per tick") \
    ROW(GENE_PREDATOR_VISION, "predator_vision", "how far a predator sees, in units")
/* clang-format on */

enum {
    DRAW_FIRST_GENE,
    DRAW_SCATTER_PREY,
    DRAW_SCATTER_PREDATOR,
    DRAW_ATTACK,
    DRAW_PREY_PARENTS,
    DRAW_PREDATOR_PARENTS,
    DRAW_INHERIT,
    DRAW_PAINT_CHOICE,
    DRAW_PAINT_POSITION,
    DRAW_PAINT_HEADING
};

typedef struct {
    float gene[PREY_GENES];
} PreyGenes;

typedef struct {
    float gene[PREDATOR_GENES];
} PredatorGenes;

typedef struct {
    float start, min, max;
    float scale; /* the fixed-point scale of the gene's Moments */
} GeneRange;

typedef struct {
    BOIDS_PARAMS(PARAM_MEMBER)

    float length_unit;     /* world units in one unit of a Point */
    uint32_t coarse_bits;  /* how many low bits of a Point the coarse grid drops */
    float coarse_unit;     /* world units in one step of that grid */
    float alignment_scale; /* converts a velocity to an alignment term */
    float flee_min_range;  /* a predator's fleeing weight stops growing inside this */
    float predator_speed;
    GeneRange range[GENES];
} BoidRules;

/* The prey's positions and velocities. Every tick leaves the rows in a new order. */
typedef struct {
    uint32_t *id;
    uint32_t *x, *y, *z;
    float *vx, *vy, *vz;
} Flock;

/* A 16-bit copy of the sorted prey, which the vector loop reads for neighbours. */
typedef struct {
    uint16_t *x, *y, *z;
    int16_t *vx, *vy, *vz;
} CoarseFlock;

#define ERASED UINT32_MAX

typedef struct {
    Point at;
    Vec3 heading;
    uint32_t busy; /* ticks until it may turn and attack again, or ERASED by a brush */
    uint32_t kills;
} Predator;

typedef struct {
    uint64_t bid;  /* 0 if the predator did not catch anything */
    uint64_t slot; /* of the target */
} Attack;

typedef struct {
    int64_t sum, count;
} Spacing;

enum { SPACING_SETTLED, SPACING_AFTER_HUNT, SPACINGS };

/* Measurements and status of the current generation. */
typedef struct {
    Spacing spacing[SPACINGS];
    uint64_t last_kill; /* the tick count just after the latest kill or erasure */
    uint64_t hunting;   /* 1 once the predators have been scattered */
} Ledger;

typedef struct {
    BoidRules rules;
    float even_spacing; /* the distance between prey if they were spread evenly */

    Flock prey;
    uint8_t *alive;              /* in the same order as `prey` */
    PreyGenes *prey_genes;       /* by id */
    Predator *predators;         /* by id */
    PredatorGenes *hunter_genes; /* by id */
    Ledger *ledger;

    /* Scratch for one tick. A prey's slot here becomes its row in `prey` when it moves. */
    SpatialHash prey_hash, predator_hash;
    Flock sorted;
    CoarseFlock coarse;
    Point *threats;  /* the predators' sorted positions */
    uint64_t *claim; /* by slot: the highest bid for each prey */
    Attack *attacks;

    /* Scratch for breeding: the children's genes. */
    PreyGenes *prey_young;
    PredatorGenes *hunter_young;

    /* For viewers. */
    uint32_t *fell; /* by id: the low bits of the tick count just after a prey was caught */
    DeathWatch death_watch;
    Point inspected_at;
    float inspected_vision;
} Boids;

RULE uint32_t released_predators(const Boids *boids)
{
    return boids->ledger->hunting ? boids->rules.predators : 0;
}

RULE bool is_in_flight(const Boids *boids, size_t predator)
{
    return predator < released_predators(boids) && boids->predators[predator].busy != ERASED;
}

RULE Point flock_point(const Flock *flock, size_t row)
{
    return LITERAL(Point, flock->x[row], flock->y[row], flock->z[row]);
}

RULE Vec3 flock_velocity(const Flock *flock, size_t row)
{
    return vec3(flock->vx[row], flock->vy[row], flock->vz[row]);
}

RULE void flock_set(const Flock *flock, size_t row, uint32_t id, Point at, Vec3 velocity)
{
    flock->id[row] = id;
    flock->x[row] = at.x;
    flock->y[row] = at.y;
    flock->z[row] = at.z;
    flock->vx[row] = velocity.x;
    flock->vy[row] = velocity.y;
    flock->vz[row] = velocity.z;
}

RULE void flock_copy(const Flock *to, size_t to_row, const Flock *from, size_t row)
{
    flock_set(to, to_row, from->id[row], flock_point(from, row), flock_velocity(from, row));
}

/* The shortest offset between two points on the torus, in world units. */
RULE Vec3 offset_between(const BoidRules *rules, Point from, Point to)
{
    Vec3 units =
        vec3(spatial_offset(from.x, to.x, SPACE_TORUS), spatial_offset(from.y, to.y, SPACE_TORUS),
             spatial_offset(from.z, to.z, SPACE_TORUS));
    return vec3_scale(units, rules->length_unit);
}

RULE bool is_within(Vec3 offset, float radius)
{
    return vec3_dot(offset, offset) < radius * radius;
}

RULE uint32_t moved_along(uint32_t coordinate, float laps)
{
    /* Whole laps of the torus change nothing. The rest fits an int32_t at half the resolution. */
    float rest = laps - (float)(int32_t)laps;
    return coordinate + 2 * (uint32_t)(int32_t)(rest * 0x1p31F);
}

RULE Point moved_by(const BoidRules *rules, Point at, Vec3 velocity)
{
    Vec3 laps = vec3_scale(velocity, 1 / rules->world_size);
    return LITERAL(Point, moved_along(at.x, laps.x), moved_along(at.y, laps.y),
                   moved_along(at.z, laps.z));
}
