/* Wraps the functions of a world's file in the passes that the engine runs: loops on the CPU, and
 * kernels on a GPU. Pass ROLE of item N in the file is exported as eco_pass_N_ROLE.
 *
 * For item N, the translator defines eco_name_N, a hash of its name, and eco_snapshots_N, a bit for
 * each table that it must read from the snapshot. */
#pragma once

#include "language/runtime/lifecycle.h"
#include "language/runtime/pairs.h"

ECO_INLINE const char *eco_table_to_read(const EcoWorld *world, uint32_t snapshots, uint32_t table)
{
    return snapshots >> table & 1 ? world->table[table].snapshot : world->table[table].rows;
}

ECO_INLINE EcoCall eco_begin(const EcoWorld *world, EcoPassArgs args, uint32_t rule, uint64_t name,
                             uint32_t snapshots)
{
    EcoCall call = {world,
                    {eco_table_to_read(world, snapshots, 0), eco_table_to_read(world, snapshots, 1),
                     eco_table_to_read(world, snapshots, 2), eco_table_to_read(world, snapshots, 3),
                     eco_table_to_read(world, snapshots, 4),
                     eco_table_to_read(world, snapshots, 5)},
                    world->totals->ticks};
    call.rule_key = eco_subkey(eco_subkey(eco_subkey(0, args.seed), call.tick), name);
    call.rule = rule;
    call.round = args.round;
    for (int i = 0; i < ECO_WATCHES; i++)
        call.is_watched |= world->death_watch.watch[i].id != 0;
    return call;
}

#define ECO_BEGIN(N) EcoCall call = eco_begin(world, args, N, eco_name_##N, eco_snapshots_##N)

/* Leaves the enclosing loop if the row has used up its iterations. */
#define ECO_RUN_ROW(function, row)             \
    call.iterations_left = ECO_MAX_ITERATIONS; \
    function(&call, row);                      \
    if (call.iterations_left <= 0) {           \
        eco_fail(&call, ECO_ENDLESS_LOOP, 0);  \
        break;                                 \
    }

#ifdef __cplusplus

/* Each world of a batch has one row of blocks. */
#define ECO_EXPORT(name, ...)                                                                     \
    static __global__ void __launch_bounds__(ECO_BLOCK, 1)                                        \
        name##_kernel(const EcoTask *__restrict__ tasks)                                          \
    {                                                                                             \
        const EcoWorld *__restrict__ world = tasks[blockIdx.y].world;                             \
        EcoPassArgs args = {tasks[blockIdx.y].seed, (uint32_t)tasks[blockIdx.y].round};           \
        __VA_ARGS__                                                                               \
    }                                                                                             \
    extern "C" cudaError_t name(const cudaLaunchConfig_t *config, const EcoTask *tasks, uint32_t) \
    {                                                                                             \
        return cudaLaunchKernelEx(config, name##_kernel, tasks);                                  \
    }

#define ECO_EACH_ROW(Kind, function)                                                     \
    for (uint32_t row = blockIdx.x * ECO_BLOCK + threadIdx.x;                            \
         row < eco_rows_to_run(world, eco_table_##Kind); row += gridDim.x * ECO_BLOCK) { \
        ECO_RUN_ROW(function, row)                                                       \
    }

#define ECO_PASS(N, ROLE, Kind, function) \
    ECO_EXPORT(eco_pass_##N##_##ROLE, ECO_BEGIN(N); ECO_EACH_ROW(Kind, function))

#define ECO_LAST_ROUNDS_PASS(N, Kind)                                 \
    ECO_EXPORT(                                                       \
        eco_pass_##N##_LAST_ROUNDS, ECO_BEGIN(N);                     \
        for (; world->work->next_round == call.round; call.round++) { \
            ECO_EACH_ROW(Kind, eco_propose_##N)                       \
            __syncthreads();                                          \
            ECO_EACH_ROW(Kind, eco_settle_##N)                        \
            __syncthreads();                                          \
        })

#else

#define ECO_PASS(N, ROLE, Kind, function)                                                          \
    void eco_pass_##N##_##ROLE(const EcoWorld *__restrict world, EcoPassArgs args, uint32_t first, \
                               uint32_t end)                                                       \
    {                                                                                              \
        ECO_BEGIN(N);                                                                              \
        for (uint32_t row = first; row < end; row++) {                                             \
            ECO_RUN_ROW(function, row)                                                             \
        }                                                                                          \
    }

#define ECO_LAST_ROUNDS_PASS(N, Kind)

#endif

#define ECO_TABLE(Kind) (&eco->world->table[eco_table_##Kind])
#define ECO_ROW(Kind, row) ((struct Kind *)ECO_TABLE(Kind)->rows + (row))

#define ECO_CHILD(Kind, i) \
    ECO_ROW(Kind, eco->world->totals->used[eco_table_##Kind] + eco->first_child + (i))

ECO_INLINE uint64_t eco_row_key(const EcoCall *eco, uint32_t table, const void *me, uint32_t row)
{
    return eco_subkey(eco->rule_key, table < ECO_MAX_KINDS ? ((const EcoAgent *)me)->id : row);
}

/* Gives a row the range of children's rows that the counting pass found for it. */
ECO_INLINE void eco_reserve_children(EcoCall *eco, uint32_t own, uint32_t children, uint32_t row)
{
    const EcoWorld *world = eco->world;
    eco->first_child = world->table[own].offset[row];
    eco->child_rows = world->table[own].result[row];
    if ((uint64_t)world->totals->used[children] + eco->first_child + eco->child_rows >
        world->table[children].capacity) {
        eco_fail(eco, ECO_TOO_MANY_AGENTS, 0);
        eco->child_rows = 0;
    }
}

/* Defines the passes of a START, RULE or PAIR. A rule with no partner or no births gives its own
 * kind as Other or Child. */
#define ECO_RULE(N, Kind, is_pair, Other, has_births, Child)                            \
    ECO_INLINE uint32_t eco_partner_##N(const EcoCall *eco, uint32_t row)               \
    {                                                                                   \
        return is_pair ? eco_partner_of(ECO_TABLE(Kind), row)                           \
               : eco_exists(eco_table_##Kind, ECO_ROW(Kind, row)) ? row                 \
                                                                  : ECO_NOBODY;         \
    }                                                                                   \
    ECO_INLINE void eco_act_##N(EcoCall *eco, uint32_t row)                             \
    {                                                                                   \
        uint32_t partner = eco_partner_##N(eco, row);                                   \
        if (is_pair)                                                                    \
            eco_clear_bids(eco, eco_table_##Kind, eco_table_##Other, row, partner);     \
        if (partner == ECO_NOBODY)                                                      \
            return;                                                                     \
        uint64_t dummy[sizeof(struct Child) / 8 + 1];                                   \
        eco->dummy_child = dummy;                                                       \
        eco->births = 0;                                                                \
        if (has_births)                                                                 \
            eco_reserve_children(eco, eco_table_##Kind, eco_table_##Child, row);        \
        struct Kind *me = ECO_ROW(Kind, row);                                           \
        struct Other *other = is_pair ? ECO_ROW(Other, partner) : NULL;                 \
        eco_body_##N(eco, ~eco_row_key(eco, eco_table_##Kind, me, row), me, other);     \
        for (uint32_t i = 0; has_births && i < eco->child_rows && i < eco->births; i++) \
            eco_log_birth(eco, eco_table_##Child, ECO_CHILD(Child, i),                  \
                          eco_id_if_same(eco_table_##Kind, eco_table_##Child, me),      \
                          eco_id_if_same(eco_table_##Other, eco_table_##Child, other)); \
        eco_finish_##Kind(eco, me);                                                     \
        if (is_pair)                                                                    \
            eco_finish_##Other(eco, other);                                             \
        if (has_births && eco->births != eco->child_rows)                               \
            eco_fail(eco, ECO_UNSTEADY_BIRTHS, 0);                                      \
        for (uint32_t i = 0; has_births && i < eco->child_rows; i++)                    \
            eco_finish_##Child(eco, ECO_CHILD(Child, i));                               \
    }                                                                                   \
    ECO_PASS(N, ACT, Kind, eco_act_##N)

#define ECO_BIRTHS(N, Kind, Other, Child)                                                  \
    ECO_INLINE void eco_count_births_##N(EcoCall *eco, uint32_t row)                       \
    {                                                                                      \
        uint32_t partner = eco_partner_##N(eco, row);                                      \
        eco->births = 0;                                                                   \
        if (partner != ECO_NOBODY) {                                                       \
            uint64_t dummy[sizeof(struct Child) / 8 + 1];                                  \
            struct Kind me = *ECO_ROW(Kind, row);                                          \
            struct Other other = *ECO_ROW(Other, partner);                                 \
            eco->dummy_child = dummy;                                                      \
            eco_body_##N(eco, ~eco_row_key(eco, eco_table_##Kind, &me, row), &me, &other); \
        }                                                                                  \
        ECO_TABLE(Kind)->offset[row] = ECO_TABLE(Kind)->result[row] = eco->births;         \
    }                                                                                      \
    ECO_PASS(N, COUNT_BIRTHS, Kind, eco_count_births_##N)

/* WHERE is NEAR or ANYWHERE. */
#define ECO_PAIRS(N, Kind, Other, WHERE, is_anywhere)                                              \
    ECO_INLINE void eco_propose_##N(EcoCall *eco, uint32_t row)                                    \
    {                                                                                              \
        const struct Kind *me = ECO_ROW(Kind, row);                                                \
        bool qualifies = eco->round == 0 && eco_exists(eco_table_##Kind, me) &&                    \
                         eco_seeks_##N(eco, eco_row_key(eco, eco_table_##Kind, me, row), me);      \
        if (!eco_is_seeking(eco, eco_table_##Kind, eco_table_##Other, row, qualifies))             \
            return;                                                                                \
        uint64_t key = eco_row_key(eco, eco_table_##Kind, me, row);                                \
        uint64_t round_key = eco_subkey(key, (uint64_t)1 << 62 | eco->round);                      \
        uint32_t chosen = ECO_NOBODY;                                                              \
        bool is_only_candidate = false;                                                            \
        ECO_CHOOSE_##WHERE(N, Kind, Other)                                                         \
            eco_propose(eco, eco_table_##Kind, eco_table_##Other, row, chosen, is_only_candidate); \
    }                                                                                              \
    ECO_INLINE void eco_settle_##N(EcoCall *eco, uint32_t row)                                     \
    {                                                                                              \
        eco_settle(eco, eco_table_##Kind, eco_table_##Other, row, is_anywhere);                    \
    }                                                                                              \
    ECO_PASS(N, PROPOSE, Kind, eco_propose_##N)                                                    \
    ECO_PASS(N, SETTLE, Kind, eco_settle_##N)                                                      \
    ECO_LAST_ROUNDS_PASS(N, Kind)

#define ECO_OFFERS(N, Other)                                                       \
    ECO_INLINE void eco_offer_##N(EcoCall *eco, uint32_t row)                      \
    {                                                                              \
        const struct Other *other = ECO_ROW(Other, row);                           \
        ECO_TABLE(Other)->offset[row] = ECO_TABLE(Other)->result[row] =            \
            eco_exists(eco_table_##Other, other) && eco_offers_##N(eco, 0, other); \
    }                                                                              \
    ECO_PASS(N, OFFER, Other, eco_offer_##N)

ECO_INLINE uint32_t eco_term_bits(float term)
{
    return eco_bits_of_float(eco_is_finite(term) ? term : (float)ECO_INFINITY);
}

/* Defines the pass of a measure or a SHOW, from eco_includes_N and eco_term_N. */
#define ECO_TERMS(N, Kind)                                                   \
    ECO_INLINE void eco_act_##N(EcoCall *eco, uint32_t row)                  \
    {                                                                        \
        const struct Kind *me = ECO_ROW(Kind, row);                          \
        ECO_TABLE(Kind)->result[row] =                                       \
            eco_exists(eco_table_##Kind, me) && eco_includes_##N(eco, 0, me) \
                ? eco_term_bits((float)eco_term_##N(eco, 0, me))             \
                : ECO_NO_TERM;                                               \
    }                                                                        \
    ECO_PASS(N, ACT, Kind, eco_act_##N)

#define ECO_VALUE(N, number)                                                          \
    ECO_INLINE void eco_act_##N(EcoCall *eco, uint32_t row)                           \
    {                                                                                 \
        eco->world->work->column[number] = eco_term_##N(eco, 0, ECO_ROW(world, row)); \
    }                                                                                 \
    ECO_PASS(N, ACT, world, eco_act_##N)
