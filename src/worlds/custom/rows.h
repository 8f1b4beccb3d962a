/* The engine's own rules for the rows of a one-file world: the start, bins, pairs and births. */
#pragma once

#include "worlds/custom/state.h"

RULE void begin_run(const Custom *custom, Tick tick UNUSED, size_t item UNUSED)
{
    EcoTotals *totals = custom->eco.totals;
    totals->next_id = 1;
    for (int kind = 0; kind < ECO_MAX_KINDS; kind++)
        totals->next_id += totals->used[kind] = custom->start_count[kind];
    totals->used[ECO_CELLS] = custom->eco.table[ECO_CELLS].capacity;
    totals->used[ECO_GLOBALS] = 1;
}

RULE void place_at_random(const Custom *custom, EcoAgent *agent, RandomDraw draw)
{
    for (int axis = 0; axis < 3; axis++) {
        if (custom->is_grid)
            agent->at[axis].whole =
                (int32_t)random_below(draw.word[axis], (uint32_t)custom->eco.cells[axis]);
        else if (axis < 2 || custom->is_cube)
            agent->at[axis].real = random_unit(draw.word[axis]) * custom->eco.side[axis];
    }
}

RULE void fill_agent(const Custom *custom, Tick tick, uint32_t row)
{
    EcoAgent *agent = agent_at(step_table(custom), row);
    agent->id = 1 + (uint64_t)row;
    for (uint32_t kind = 0; kind < custom->step.table; kind++)
        agent->id += custom->start_count[kind];
    place_at_random(custom, agent, random_draw(tick, custom->step.table, row, 0));
}

/* Gives a cell its coordinates, or an agent its id and a random position. */
RULE void fill_row(const Custom *custom, Tick tick, size_t row)
{
    const EcoTable *table = step_table(custom);
    size_t width = (size_t)custom->eco.cells[0];
    if (!IS_IN_USE(custom, row))
        return;
    if (custom->step.table == ECO_CELLS)
        *(EcoCell *)(table->rows + row * table->row_bytes) =
            LITERAL(EcoCell, (uint16_t)(row % width), (uint16_t)(row / width));
    else
        fill_agent(custom, tick, (uint32_t)row);
}

/* Outside a grid there is about one bin for each agent, and always fewer than the table has rows. A
 * search visits whole runs of bins along x, so narrow bins cost it nothing and test fewer agents.
 */
RULE void choose_bins(const Custom *custom, Tick tick UNUSED, size_t item UNUSED)
{
    enum { NARROWNESS = 4, MAX_BINS_ACROSS = 1 << 20 };
    const EcoWorld *eco = &custom->eco;
    uint32_t *bins = eco->totals->bins[custom->step.table];
    uint32_t count = MAX(eco->totals->used[custom->step.table], 2U) - 1;
    if (eco->work->halted || custom->step.keeps_bins)
        return;
    uint32_t down = 1;
    if (custom->is_grid) {
        down = (uint32_t)eco->cells[1];
        count = custom->step.by_rows ? down : down * (uint32_t)eco->cells[0];
    } else if (custom->is_cube) {
        while ((uint64_t)NARROWNESS * (down + 1) * (down + 1) * (down + 1) <= count)
            down++;
    } else {
        float ideal = sqrtf((float)count * eco->side[1] / ((float)NARROWNESS * eco->side[0]));
        down = MIN((uint32_t)CLAMP(ideal, 1.0F, (float)MAX_BINS_ACROSS), count);
    }
    bins[1] = down;
    bins[2] = custom->is_cube ? down : 1;
    bins[0] = MIN(count / (bins[1] * bins[2]), (uint32_t)MAX_BINS_ACROSS);
}

/* What a sort needs to find an agent's bin. */
typedef struct {
    uint32_t count[3];
    float scale[3];
    bool is_grid;
} Bins;

RULE Bins bins_of(const Custom *custom)
{
    const EcoWorld *eco = &custom->eco;
    uint32_t table = custom->step.table;
    const uint32_t *count = eco->totals->bins[table];
    return LITERAL(
        Bins, {count[0], count[1], count[2]},
        {eco_bin_scale(eco, table, 0), eco_bin_scale(eco, table, 1), eco_bin_scale(eco, table, 2)},
        custom->is_grid);
}

RULE uint32_t bins_total(const Bins *bins)
{
    return bins->count[0] * bins->count[1] * bins->count[2];
}

RULE uint32_t bin_along(const Bins *bins, const EcoAgent *agent, int axis)
{
    uint32_t bin = bins->is_grid ? (uint32_t)agent->at[axis].whole
                                 : (uint32_t)(int32_t)(agent->at[axis].real * bins->scale[axis]);
    return MIN(bin, bins->count[axis] - 1);
}

/* NO_BIN for a vacant row. */
RULE uint32_t bin_of(const Bins *bins, const EcoAgent *agent)
{
    uint32_t layer = bins->is_grid ? 0 : bin_along(bins, agent, 2);
    uint32_t bin = (layer * bins->count[1] + bin_along(bins, agent, 1)) * bins->count[0] +
                   bin_along(bins, agent, 0);
    return agent->id ? bin : NO_BIN;
}

RULE void begin_pairs(const Custom *custom, Tick tick UNUSED, size_t item UNUSED)
{
    custom->eco.work->next_round = custom->eco.work->pairs = 0;
}

/* The sum of all `result`, once `offset` holds its prefix sums. */
RULE uint32_t total_of_results(const Custom *custom)
{
    const EcoTable *table = step_table(custom);
    uint32_t rows = eco_rows_to_run(&custom->eco, custom->step.table);
    return rows ? table->offset[rows - 1] + table->result[rows - 1] : 0;
}

RULE void list_offer(const Custom *custom, Tick tick UNUSED, size_t row)
{
    const EcoTable *table = step_table(custom);
    if (IS_IN_USE(custom, row) && table->result[row])
        table->list[table->offset[row]] = (uint32_t)row;
}

RULE void count_offers(const Custom *custom, Tick tick UNUSED, size_t item UNUSED)
{
    custom->eco.work->listed = total_of_results(custom);
}

/* Halts the tick if the children do not fit, so that the host can grow the table. */
RULE void reserve_births(const Custom *custom, Tick tick UNUSED, size_t item UNUSED)
{
    const EcoWorld *eco = &custom->eco;
    EcoWork *work = eco->work;
    uint32_t children = custom->step.child_table;
    if (work->halted)
        return;
    uint64_t needed = (uint64_t)eco->totals->used[children] + total_of_results(custom);
    if (needed > ECO_MAX_ROWS && !work->fault)
        work->fault = eco_pack_fault(custom->step.item, ECO_TOO_MANY_AGENTS, 0);
    bool fits = needed <= eco->table[children].capacity;
    eco->totals->rows_needed[children] = fits || work->fault ? 0 : (uint32_t)needed;
    work->halted = !fits || work->fault;
    work->halted_item = custom->step.item;
}

RULE void commit_births(const Custom *custom, Tick tick UNUSED, size_t item UNUSED)
{
    uint32_t births = total_of_results(custom);
    custom->eco.totals->used[custom->step.child_table] += births;
    custom->eco.totals->next_id += births;
}

RULE void end_tick(const Custom *custom, Tick tick UNUSED, size_t item UNUSED)
{
    EcoWork *work = custom->eco.work;
    work->halted |= work->fault != 0;
    custom->eco.totals->ticks += !work->halted;
}
