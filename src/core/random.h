/* Keyed random draws: a pure function of (seed, tick, purpose, id), never of a thread or of a
 * position in an array that sorting changes. */
#pragma once

#include "core/maths.h"

#define R123_USE_SSE 0
#ifdef __CUDACC__
#define R123_CUDA_DEVICE __device__
#endif
#include <Random123/threefry.h>

/* Threefry-4x32 passes BigCrush from 12 rounds. Every result depends on this number. */
enum { THREEFRY_ROUNDS = 13 };

typedef struct {
    uint64_t seed;
    uint64_t number; /* how many ticks ran before this one */
} Tick;

typedef struct {
    uint32_t word[4];
} RandomDraw;

/* A probability in units of 2^-32. It takes 33 bits, since it may be 1. */
typedef uint64_t Chance;

#define CERTAIN ((Chance)1 << 32)

static inline Chance chance_of(double probability)
{
    return (Chance)llround(probability * 0x1p32);
}

/* `part` tells apart the draws that one id makes for one purpose. */
RULE RandomDraw random_draw(Tick tick, uint32_t purpose, uint32_t id, uint32_t part)
{
    threefry4x32_ctr_t counter = {{id, part, (uint32_t)tick.number, (uint32_t)(tick.number >> 32)}};
    threefry4x32_key_t key = {{(uint32_t)tick.seed, (uint32_t)(tick.seed >> 32), purpose, 0}};
    threefry4x32_ctr_t bits = threefry4x32_R(THREEFRY_ROUNDS, counter, key);
    return LITERAL(RandomDraw, {bits.v[0], bits.v[1], bits.v[2], bits.v[3]});
}

RULE bool random_happens(uint32_t word, Chance chance)
{
    return (word < (uint32_t)chance) | (chance >= CERTAIN); /* in 32 bits, so that it vectorises */
}

/* Uniform on [0, 1). */
RULE float random_unit(uint32_t word)
{
    return (float)(word >> 8) * 0x1p-24F;
}

/* Uniform on 0 to count - 1. */
RULE uint32_t random_below(uint32_t word, uint32_t count)
{
    return (uint32_t)((uint64_t)word * count >> 32);
}

/* Standard normal, by Box and Muller's method. */
RULE float random_normal(uint32_t first, uint32_t second)
{
    return sqrtf(-2 * exact_log(1 - random_unit(first))) * exact_direction(second).x;
}

/* Uniform on the unit sphere. */
RULE Vec3 random_unit_vector(uint32_t first, uint32_t second)
{
    float z = 2 * random_unit(first) - 1;
    float radius = sqrtf(1 - z * z);
    Vec2 around = exact_direction(second);
    return vec3(radius * around.x, radius * around.y, z);
}

/* A nonzero bid in a contest between agents: the highest draw wins, and the id breaks ties. */
RULE uint64_t random_bid(uint32_t word, uint32_t id)
{
    return (uint64_t)word << 32 | (id + 1);
}
