/* Forms the disjoint pairs of a PAIR rule, in rounds. In each round, every row that still seeks a
 * partner proposes to a random one of its free candidates, with a random bid, and each candidate
 * accepts its highest bid. Within one kind a proposer is also a candidate, so it bids for itself
 * too, and needs both bids to win. The highest bid of all always wins, so the rounds come to an
 * end, and they end only when no more pairs can form. */
#pragma once

#include "language/runtime/search.h"

/* EcoTable.partner holds a row, ECO_NOBODY, ECO_SEEKING, or a row with these flags. */
#define ECO_SEEKING (ECO_NOBODY - 1)
#define ECO_PROPOSED (1U << 31)
#define ECO_ONLY_CANDIDATE (1U << 30)

/* A bid beats all those of earlier rounds, so bids need no clearing between rounds. */
ECO_INLINE uint64_t eco_bid(const EcoCall *eco, uint32_t row)
{
    uint64_t draw = eco_subkey(eco_subkey(~eco->rule_key, ~(uint64_t)eco->round), row);
    return (uint64_t)(eco->round + 1) << 52 | draw >> 42 << 30 | row;
}

/* Whether a row is still without a partner. In round 0, `qualifies` decides that. */
ECO_INLINE bool eco_is_seeking(const EcoCall *eco, uint32_t own, uint32_t others, uint32_t row,
                               bool qualifies)
{
    const EcoTable *table = &eco->world->table[own];
    if (eco->round > 0 && table->partner[row] != ECO_SEEKING)
        return false;
    table->partner[row] = ECO_NOBODY;
    return eco->round == 0 ? qualifies : !(own == others && table->taken[row]);
}

ECO_INLINE bool eco_is_free(const EcoCall *eco, uint32_t table, uint32_t row)
{
    return eco->round == 0 || !eco->world->table[table].taken[row];
}

ECO_INLINE void eco_propose(const EcoCall *eco, uint32_t own, uint32_t others, uint32_t row,
                            uint32_t chosen, bool is_only_candidate)
{
    const EcoTable *tables = eco->world->table;
    if (chosen == ECO_NOBODY)
        return;
    tables[own].partner[row] =
        chosen | ECO_PROPOSED | (is_only_candidate && own != others ? ECO_ONLY_CANDIDATE : 0);
    eco_atomic_max(&tables[others].bid[chosen], eco_bid(eco, row));
    if (own == others)
        eco_atomic_max(&tables[own].bid[row], eco_bid(eco, row));
}

ECO_INLINE void eco_settle(const EcoCall *eco, uint32_t own, uint32_t others, uint32_t row,
                           bool counts_pairs)
{
    const EcoTable *tables = eco->world->table;
    uint32_t proposal = tables[own].partner[row];
    if (proposal < ECO_PROPOSED || proposal >= ECO_SEEKING)
        return;
    uint32_t chosen = proposal & (ECO_ONLY_CANDIDATE - 1);
    uint64_t bid = eco_bid(eco, row);
    if (tables[others].bid[chosen] == bid && (own != others || tables[own].bid[row] == bid)) {
        tables[own].partner[row] = chosen;
        tables[others].taken[chosen] = true;
        if (own == others)
            tables[own].taken[row] = true;
        if (counts_pairs)
            eco_atomic_increment(&eco->world->work->pairs);
    } else if (proposal & ECO_ONLY_CANDIDATE) {
        tables[own].partner[row] = ECO_NOBODY;
    } else {
        tables[own].partner[row] = ECO_SEEKING;
        eco_atomic_max(&eco->world->work->next_round, eco->round + 1);
    }
}

/* After a fault, a row may still be seeking. */
ECO_INLINE uint32_t eco_partner_of(const EcoTable *table, uint32_t row)
{
    return table->partner[row] < ECO_PROPOSED ? table->partner[row] : ECO_NOBODY;
}

/* Zeroes the bids and marks again. Between two kinds, every row that got a bid has a partner. */
ECO_INLINE void eco_clear_bids(const EcoCall *eco, uint32_t own, uint32_t others, uint32_t row,
                               uint32_t partner)
{
    const EcoTable *table = &eco->world->table[others];
    uint32_t marked = own == others ? row : partner;
    if (marked != ECO_NOBODY && table->bid[marked]) {
        table->bid[marked] = 0;
        table->taken[marked] = false;
    }
}

/* The translator splits the condition of rule N into eco_seeks_N(me), eco_offers_N(other) and
 * eco_accepts_N(me, other). A pair's draws are the same in every round. */
#define ECO_ACCEPTS(N, Other, candidate)                               \
    (eco_is_free(eco, eco_table_##Other, candidate) &&                 \
     eco_accepts_##N(eco, eco_subkey(key, ~(uint64_t)(candidate)), me, \
                     ECO_READABLE(Other) + (candidate)))

/* Draws among the candidates that tie for the highest preference. */
#define ECO_CHOOSE_NEAR(N, Kind, Other)                                                         \
    uint32_t candidates = 0, ties = 0;                                                          \
    float best = 0;                                                                             \
    ECO_SEARCH(Other, other, eco_radius_##N(eco, key, me), search)                              \
    {                                                                                           \
        uint32_t each = (uint32_t)eco_found_row(&search);                                       \
        if (!eco_offers_##N(eco, key, other) || !ECO_ACCEPTS(N, Other, each))                   \
            continue;                                                                           \
        float preference = eco_prefers_##N(eco, eco_subkey(key, ~(uint64_t)each), me, other);   \
        if (candidates++ == 0 || preference > best) {                                           \
            best = preference;                                                                  \
            ties = 1;                                                                           \
            chosen = each;                                                                      \
        } else if (preference == best && eco_below(eco_subkey(round_key, each), ++ties) == 0) { \
            chosen = each;                                                                      \
        }                                                                                       \
    }                                                                                           \
    is_only_candidate = candidates == 1;

/* Tries random entries of the list of candidates, and then all of them, from a random place. */
#define ECO_CHOOSE_ANYWHERE(N, Kind, Other)                                                       \
    const EcoWork *work = eco->world->work;                                                       \
    uint32_t listed = work->pairs < work->listed ? work->listed : 0;                              \
    for (uint32_t i = 0, at = 0; listed && i < ECO_TRIES + listed && chosen == ECO_NOBODY; i++) { \
        at = i < ECO_TRIES ? eco_below(eco_subkey(round_key, i), listed) : (at + 1) % listed;     \
        uint32_t each = eco->world->table[eco_table_##Other].list[at];                            \
        if (((int)eco_table_##Kind != (int)eco_table_##Other || each != row) &&                   \
            ECO_ACCEPTS(N, Other, each))                                                          \
            chosen = each;                                                                        \
    }
