/* Searches for neighbours. A kind that is searched is sorted by bin, and a bin's agents keep their
 * order, so a search visits them in one order on every back end: by rows of bins, from the low
 * corner of its box. On a grid a bin is a cell, and the cells' own table needs no sorting. */
#pragma once

#include "language/runtime/space.h"

#define ANYWHERE 1e30F

/* Bins along one axis. On a torus the range may wrap from the last bin to the first. */
typedef struct {
    int32_t first, count, bins;
} EcoRange;

ECO_INLINE EcoRange eco_range(int32_t low, int32_t high, int32_t bins)
{
    EcoRange range = {low, high - low + 1, bins};
    if (__builtin_expect(low >= 0 && high < bins, 1))
        return range;
    if (ECO_WRAPS && range.count < bins) {
        range.first += low < 0 ? bins : 0;
        return range;
    }
    range.first = low < 0 || ECO_WRAPS ? 0 : low;
    range.count = (high >= bins || ECO_WRAPS ? bins : high + 1) - range.first;
    return range;
}

ECO_INLINE int32_t eco_range_at(EcoRange range, int32_t step)
{
    int32_t bin = range.first + step;
    return ECO_WRAPS && step > 0 && bin >= range.bins ? bin - range.bins : bin;
}

ECO_INLINE bool eco_range_has(EcoRange range, int32_t bin)
{
    return (bin < range.first ? bin + range.bins : bin) - range.first < range.count;
}

typedef struct {
    const EcoWorld *world;
    const char *rows;
    size_t row_bytes;
    const uint32_t *start;
    bool finds_cells;
    bool by_cells; /* the neighbourhood is a square of cells, and not a ball */
    uint64_t own_id;
    size_t own_row;
    Vec centre;
    float limit; /* the square of the radius */
    EcoRange cells_x, cells_y, x, y, z;

    int32_t step_y, step_z;             /* the next row of bins */
    size_t next, end;                   /* the table rows that remain in this row of bins */
    uint32_t wrapped_next, wrapped_end; /* and those beyond the world's edge */
    size_t base;
    uint32_t found; /* bit i of `found` stands for row base + i */
} EcoSearch;

/* The margin exceeds any rounding error in a distance. */
ECO_INLINE EcoRange eco_bins_around(const EcoWorld *world, uint32_t table, int axis, float centre,
                                    float radius)
{
    int32_t bins = (int32_t)world->totals->bins[table][axis];
    float side = world->side[axis];
    float scale = eco_bin_scale(world, table, axis);
    float reach = (radius < side ? radius : side) + side * 0x1p-19F;
    int32_t low = (int32_t)((double)((centre - reach) * scale) + 2 * bins) - 2 * bins;
    int32_t high = (int32_t)((centre + reach) * scale);
    return eco_range(low, high, bins);
}

ECO_INLINE EcoRange eco_cells_around(const EcoWorld *world, EcoThing me, int axis, int32_t reach)
{
    int32_t centre = eco_cell_coordinate(me, axis);
    EcoRange own_cell = {centre, 1, world->cells[axis]};
    return reach == 0 ? own_cell : eco_range(centre - reach, centre + reach, world->cells[axis]);
}

/* A radius below 0 finds nothing. */
ECO_INLINE EcoSearch eco_search(const EcoCall *eco, uint32_t table, size_t row_bytes, EcoThing me,
                                float radius)
{
    const EcoWorld *world = eco->world;
    EcoSearch search = {world, eco->readable[table], row_bytes, world->table[table].start,
                        table == ECO_CELLS};
    search.by_cells = ECO_SHAPE == ECO_GRID || search.finds_cells || me.is_cell;
    search.own_id = me.is_cell ? 0 : ((const EcoAgent *)me.row)->id;
    search.own_row = SIZE_MAX;
    search.centre = eco_position_of(me);
    search.limit = radius * radius;
    search.z.count = search.z.bins = 1;
    search.step_z = !(radius >= 0);
    radius = radius >= 0 ? radius : 0;
    if (search.by_cells) {
        int32_t reach = radius < 0x1p20F ? (int32_t)radius : 1 << 20;
        search.x = search.cells_x = eco_cells_around(world, me, 0, reach);
        search.y = search.cells_y = eco_cells_around(world, me, 1, reach);
        radius = (float)reach + 0.5F;
    }
    if (me.is_cell && search.finds_cells)
        search.own_row =
            (uint32_t)(eco_cell_coordinate(me, 1) * world->cells[0] + eco_cell_coordinate(me, 0));
    if (ECO_SHAPE != ECO_GRID && !search.finds_cells) {
        search.x = eco_bins_around(world, table, 0, search.centre.x, radius);
        search.y = eco_bins_around(world, table, 1, search.centre.y, radius);
    }
    if (ECO_SHAPE == ECO_CUBE)
        search.z = eco_bins_around(world, table, 2, search.centre.z, radius);
    return search;
}

ECO_INLINE uint32_t eco_first_row(const EcoSearch *search, int32_t bin)
{
    return search->finds_cells ? (uint32_t)bin : search->start[bin];
}

/* Moves on to the next run of table rows, which may be empty. Returns false if there is none. */
ECO_INLINE bool eco_next_run(EcoSearch *search)
{
    if (ECO_WRAPS && search->wrapped_next < search->wrapped_end) {
        search->next = search->wrapped_next;
        search->end = search->wrapped_end;
        search->wrapped_end = 0;
        return true;
    }
    if (search->step_z >= search->z.count)
        return false;
    int32_t z = ECO_SHAPE == ECO_CUBE ? eco_range_at(search->z, search->step_z) : 0;
    int32_t row = (z * search->y.bins + eco_range_at(search->y, search->step_y)) * search->x.bins;
    if (++search->step_y >= search->y.count) {
        search->step_y = 0;
        search->step_z++;
    }
    int32_t end = search->x.first + search->x.count;
    if (ECO_WRAPS && search->x.count > 1 && end > search->x.bins) {
        search->wrapped_next = eco_first_row(search, row);
        search->wrapped_end = eco_first_row(search, row + end - search->x.bins);
        end = search->x.bins;
    }
    search->next = eco_first_row(search, row + search->x.first);
    search->end = eco_first_row(search, row + end);
    return true;
}

/* Whether every row of a run is in range, so that no distances need testing. */
ECO_INLINE bool eco_is_dense(const EcoSearch *search)
{
    return ECO_SHAPE == ECO_GRID || search->finds_cells;
}

ECO_INLINE bool eco_is_neighbour(const EcoSearch *search, size_t row)
{
    const EcoAgent *agent = (const EcoAgent *)(search->rows + row * search->row_bytes);
    EcoThing thing = eco_thing(agent, false);
    if (search->by_cells)
        return eco_range_has(search->cells_x, eco_cell_coordinate(thing, 0)) &&
               eco_range_has(search->cells_y, eco_cell_coordinate(thing, 1));
    Vec offset = eco_offset(search->world, search->centre, eco_position_of(thing));
    return (agent->id != search->own_id) & (eco_square(offset) <= search->limit);
}

/* Finds more neighbours, or returns false. Where distances need testing, it tests up to 32 rows and
 * sets `found`. Collecting the results as bits avoids a branch that could not be predicted. */
ECO_INLINE bool eco_next_batch(EcoSearch *search)
{
    if (eco_is_dense(search))
        return eco_next_run(search);
    while (search->next >= search->end) {
        if (!eco_next_run(search))
            return false;
    }
    search->base = search->next;
    search->next = search->end - search->next < 32 ? search->end : search->next + 32;
    for (size_t row = search->next; row > search->base; row--)
        search->found = 2 * search->found + eco_is_neighbour(search, row - 1);
    return true;
}

ECO_INLINE bool eco_has_found(const EcoSearch *search)
{
    return eco_is_dense(search) ? search->next < search->end : search->found != 0;
}

ECO_INLINE size_t eco_found_row(const EcoSearch *search)
{
    if (eco_is_dense(search))
        return search->next;
#ifdef __CUDACC__
    return search->base + (uint32_t)__ffs((int)search->found) - 1;
#else
    return search->base + (uint32_t)__builtin_ctz(search->found);
#endif
}

ECO_INLINE void eco_pass_found(EcoSearch *search)
{
    search->next += eco_is_dense(search);
    search->found &= search->found - 1;
}

ECO_INLINE bool eco_found_self(const EcoSearch *search, const void *other)
{
    if (!other)
        __builtin_unreachable(); /* which spares the body a check for NULL */
    return search->finds_cells
               ? search->next == search->own_row
               : ECO_SHAPE == ECO_GRID && ((const EcoAgent *)other)->id == search->own_id;
}

#define ECO_READABLE(Kind) ((const struct Kind *)eco->readable[eco_table_##Kind])

/* After a `break` there is still a row found, which ends the outer loop too. */
#define ECO_SEARCH(Kind, other, radius, search)                                             \
    for (EcoSearch search =                                                                 \
             eco_search(eco, eco_table_##Kind, sizeof(struct Kind), ECO_THING(me), radius); \
         !eco_has_found(&search) && eco_next_batch(&search);)                               \
        for (const struct Kind *other = NULL;                                               \
             eco_has_found(&search) &&                                                      \
             (other = ECO_READABLE(Kind) + eco_found_row(&search), true);                   \
             eco_pass_found(&search))                                                       \
            if (eco_found_self(&search, other)) {                                           \
            } else

#define eco_NEAR(Kind, other, radius) ECO_SEARCH(Kind, other, radius, eco_search_##other)

#define eco_COUNT_NEAR(Kind, other, radius, condition)            \
    ({                                                            \
        unsigned eco_count = 0;                                   \
        eco_NEAR(Kind, other, radius) eco_count += !!(condition); \
        (int)eco_count;                                           \
    })

/* The neighbour that meets the condition and has the lowest rank, or NULL. */
#define ECO_LOWEST(key, Kind, other, radius, condition, rank) \
    ({                                                        \
        const uint64_t eco_tie_key = (key);                   \
        const struct Kind *eco_best = NULL;                   \
        uint64_t eco_lowest = UINT64_MAX;                     \
        eco_NEAR(Kind, other, radius)                         \
        {                                                     \
            uint64_t eco_rank = (rank);                       \
            if (eco_rank < eco_lowest && (condition))         \
                eco_best = other, eco_lowest = eco_rank;      \
        }                                                     \
        eco_best;                                             \
    })

/* Multiplying by an odd number permutes the rows, so no two get the same number. */
ECO_INLINE uint32_t eco_scramble(uint64_t key, uint32_t row)
{
    uint32_t bits = (row ^ (uint32_t)key) * 0x9e3779b1;
    bits = (bits ^ bits >> 15 ^ (uint32_t)(key >> 32)) * 0x85ebca6b;
    return (bits ^ bits >> 13) * 0xc2b2ae35;
}

#define ECO_RANDOM_RANK(Kind, other) \
    eco_scramble(eco_tie_key, (uint32_t)(other - ECO_READABLE(Kind)))

/* Floats that are not negative sort as their bits do. A draw breaks ties. */
#define ECO_DISTANCE_RANK(Kind, other)                                     \
    ((uint64_t)eco_bits_of_float(eco_square(eco_offset_to(other))) << 32 | \
     ECO_RANDOM_RANK(Kind, other))

#define eco_NEAREST(key, Kind, other, radius, condition) \
    ECO_LOWEST(key, Kind, other, radius, condition, ECO_DISTANCE_RANK(Kind, other))
#define eco_RANDOM_NEAR(key, Kind, other, radius, condition) \
    ECO_LOWEST(key, Kind, other, radius, condition, ECO_RANDOM_RANK(Kind, other))

/* Each round searches again, for the lowest rank beyond the last. */
typedef struct {
    uint64_t key, next_rank;
    int left;
    bool is_in_body;
} EcoNearest;

#define ECO_NEXT_NEAREST(Kind, other, radius, state)                            \
    ({                                                                          \
        const struct Kind *eco_next =                                           \
            eco_NEAREST(state.key, Kind, eco_each, radius,                      \
                        ECO_DISTANCE_RANK(Kind, eco_each) >= state.next_rank);  \
        const uint64_t eco_tie_key = state.key;                                 \
        state.next_rank = eco_next ? ECO_DISTANCE_RANK(Kind, eco_next) + 1 : 0; \
        state.left = eco_next ? state.left : 0;                                 \
        state.is_in_body = eco_next != NULL;                                    \
        eco_next;                                                               \
    })

#define ECO_K_NEAREST(key, Kind, other, radius, k, state)                                      \
    for (EcoNearest state = {key, 0, (int)(k), false}; !state.is_in_body && state.left-- > 0;) \
        for (const struct Kind *other = ECO_NEXT_NEAREST(Kind, other, radius, state);          \
             state.is_in_body; state.is_in_body = false)

#define eco_K_NEAREST(key, Kind, other, radius, k) \
    ECO_K_NEAREST(key, Kind, other, radius, k, eco_nearest_##other)

ECO_INLINE bool eco_exists(uint32_t table, const void *row)
{
    return table >= ECO_MAX_KINDS || ((const EcoAgent *)row)->id != 0;
}

/* Tries random rows first. If those all fail, few can qualify, and it draws among all of them. */
enum { ECO_TRIES = 64 };

#define eco_ANY(key, Kind, other, condition)                                               \
    ({                                                                                     \
        const uint64_t eco_any_key = (key);                                                \
        const uint32_t eco_rows = eco->world->totals->used[eco_table_##Kind];              \
        const struct Kind *eco_any = NULL;                                                 \
        for (uint32_t eco_i = 0, eco_seen = 0;                                             \
             eco_rows && eco_i < ECO_TRIES + eco_rows && !(eco_any && eco_i <= ECO_TRIES); \
             eco_i++) {                                                                    \
            uint64_t eco_draw = eco_subkey(eco_any_key, eco_i);                            \
            const struct Kind *other =                                                     \
                ECO_READABLE(Kind) +                                                       \
                (eco_i < ECO_TRIES ? eco_below(eco_draw, eco_rows) : eco_i - ECO_TRIES);   \
            if (eco_exists(eco_table_##Kind, other) && (condition) &&                      \
                eco_below(eco_draw, ++eco_seen) == 0)                                      \
                eco_any = other;                                                           \
        }                                                                                  \
        eco_any;                                                                           \
    })
