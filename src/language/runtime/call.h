/* The context in which a rule runs for one row: its faults, its loop limit and its random draws. */
#pragma once

#include "language/runtime/maths.h"

typedef struct {
    const EcoWorld *world;
    const char *readable[ECO_TABLES]; /* each table as it was when the rule began */
    uint64_t tick;
    uint64_t rule_key; /* a hash of the seed, the tick and the rule's name */
    uint32_t rule, round;
    int64_t iterations_left;
    bool is_watched; /* a viewer is inspecting some agent */

    /* The children of this row go to `child_rows` rows from `first_child`. Any more, and all that
     * are only being counted, go to `dummy_child`. */
    uint32_t births, first_child, child_rows;
    void *dummy_child;
} EcoCall;

/* The first parameters of each function of the world's file. The key is for its draws. */
#define ECO_CONTEXT EcoCall *eco, uint64_t eco_key

#ifdef __cplusplus
ECO_INLINE void eco_atomic_max(uint64_t *target, uint64_t value)
{
    atomicMax((unsigned long long *)target, (unsigned long long)value);
}

ECO_INLINE uint64_t eco_atomic_increment(uint64_t *target)
{
    return atomicAdd((unsigned long long *)target, 1ULL);
}
#else
ECO_INLINE void eco_atomic_max(uint64_t *target, uint64_t value)
{
    uint64_t old = __atomic_load_n(target, __ATOMIC_RELAXED);
    while (old < value && !__atomic_compare_exchange_n(target, &old, value, false, __ATOMIC_RELAXED,
                                                       __ATOMIC_RELAXED)) {
    }
}

ECO_INLINE uint64_t eco_atomic_increment(uint64_t *target)
{
    return __atomic_fetch_add(target, 1, __ATOMIC_RELAXED);
}
#endif

ECO_LARGE void eco_record_fault(EcoWork *work, uint64_t fault)
{
    eco_atomic_max(&work->fault, fault);
}

/* The engine stops the run by the end of the tick. */
ECO_INLINE void eco_fail(const EcoCall *eco, EcoFault fault, uint32_t detail)
{
    eco_record_fault(eco->world->work, eco_pack_fault(eco->rule, fault, detail));
}

/* The translator puts this in the condition of every loop. */
ECO_INLINE bool eco_may_loop(EcoCall *eco)
{
    return --eco->iterations_left > 0;
}

/* Derives a key from a key and a number, with the finaliser of SplitMix64. */
ECO_INLINE uint64_t eco_subkey(uint64_t key, uint64_t number)
{
    uint64_t bits = key + (number + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* Each place in a function that draws, or that calls a helper, has a number and counts its own
 * uses. So the order in which a compiler evaluates arguments changes no draw. */
#define ECO_PLACES(count) uint32_t eco_uses[(count) + 1] = {0}
#define ECO_KEY(place) eco_subkey(eco_key, (uint64_t)(place) << 32 | eco_uses[place]++)

/* A key that all rows share. */
#define ECO_SHARED_KEY(place) eco_subkey(~eco->rule_key, place)

ECO_INLINE uint32_t eco_below(uint64_t key, uint32_t count)
{
    return (uint32_t)((key >> 32) * count >> 32);
}

ECO_INLINE float eco_uniform(uint64_t key)
{
    return (float)(int32_t)(key >> 40) * 0x1p-24F;
}

ECO_INLINE bool eco_chance(uint64_t key, double probability)
{
    return (double)(int64_t)(key >> 11) * 0x1p-53 < probability;
}

ECO_INLINE int eco_pick(uint64_t key, int count)
{
    return count > 0 ? (int)eco_below(key, (uint32_t)count) : 0;
}

/* By Box and Muller's method. */
ECO_LARGE float eco_normal(uint64_t key)
{
    float radius = eco_sqrt(-2 * eco_log(((double)(uint32_t)(key >> 32) + 0.5) * 0x1p-32));
    return radius * (float)eco_sine_of_turns((double)(uint32_t)key * 0x1p-32);
}

/* A Feistel network permutes the numbers of an even count of bits. Repeating it until the result is
 * below `count` permutes just those. */
ECO_LARGE int eco_shuffled(uint64_t key, int number, int count)
{
    if (number < 0 || number >= count)
        return number;
    int half = 3;
    while ((uint64_t)1 << 2 * half < (uint64_t)count)
        half++;
    uint32_t mask = (1U << half) - 1;
    uint32_t value = (uint32_t)number;
    do {
        for (uint64_t round = 0; round < 6; round++) {
            uint32_t mixed = (uint32_t)eco_subkey(key, round << 32 | (value & mask));
            value = (value & mask) << half | ((value >> half ^ mixed) & mask);
        }
    } while (value >= (uint32_t)count);
    return (int)value;
}
