/* The sort has two levels, and needs no atomics. Each part of the rows first deals its agents into
 * the snapshot, by ranges of bins. Each range, which fits in a cache, is then sorted back. */
#include "worlds/custom/cpu_sort.h"

#include "worlds/custom/rows.h"

enum { MAX_PARTS = 128, ROWS_PER_PART = 4096 };

typedef struct {
    EcoTable table;
    Bins bins;
    uint32_t rows, parts, ranges;
    uint32_t shift;                        /* turns a bin into its range */
    uint32_t range_start[MAX_PARTS + 1];   /* the first row of each range */
    uint32_t cursor[MAX_PARTS][MAX_PARTS]; /* for each part and range: a count, and then a row */
} Sort;

static uint32_t first_row_of(const Sort *sort, uint32_t part)
{
    return (uint32_t)((uint64_t)sort->rows * part / sort->parts);
}

/* A row is an EcoAgent and then whole words. This is faster than a call of memcpy. */
static inline void copy_row(char *restrict to, const char *restrict from, size_t bytes)
{
    memcpy(to, from, sizeof(EcoAgent) / 2);
    for (size_t at = sizeof(EcoAgent) / 2; at + 16 < bytes; at += 16) {
        memcpy(to + at, from + at, 16);
        __asm__ volatile(""); /* or gcc would turn the loop into that call */
    }
    memcpy(to + bytes - 16, from + bytes - 16, 16);
}

static void count_ranges(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    Sort *sort = args->out;
    const EcoTable table = sort->table;
    const Bins bins = sort->bins;
    const uint32_t shift = sort->shift;
    for (uint32_t part = first; part < end; part++) {
        uint32_t *count = memset(sort->cursor[part], 0, sort->ranges * sizeof *count);
        for (size_t row = first_row_of(sort, part), last = first_row_of(sort, part + 1); row < last;
             row++) {
            uint32_t bin = table.result[row] = bin_of(&bins, agent_at(&table, row));
            bool exists = bin != NO_BIN;
            count[exists ? bin >> shift : 0] += exists;
        }
    }
}

static void deal_to_ranges(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    Sort *sort = args->out;
    const EcoTable table = sort->table;
    const uint32_t shift = sort->shift;
    for (uint32_t part = first; part < end; part++) {
        uint32_t *cursor = sort->cursor[part];
        for (size_t row = first_row_of(sort, part), last = first_row_of(sort, part + 1); row < last;
             row++) {
            uint32_t bin = table.result[row];
            if (bin == NO_BIN)
                continue;
            size_t to = cursor[bin >> shift]++;
            table.list[to] = bin;
            copy_row(table.snapshot + to * table.row_bytes, table.rows + row * table.row_bytes,
                     table.row_bytes);
        }
    }
}

/* `start` first gets the end of each bin. Filling the bins from the back leaves it at their starts.
 */
static void sort_ranges(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Sort *sort = args->out;
    const EcoTable table = sort->table;
    for (uint32_t range = first; range < end; range++) {
        size_t first_row = sort->range_start[range];
        size_t end_row = sort->range_start[range + 1];
        size_t first_bin = (size_t)range << sort->shift;
        size_t end_bin = MIN(((size_t)range + 1) << sort->shift, bins_total(&sort->bins));
        memset(table.start + first_bin, 0, (end_bin - first_bin) * sizeof *table.start);
        for (size_t row = first_row; row < end_row; row++)
            table.start[table.list[row]]++;
        uint32_t sum = (uint32_t)first_row;
        for (size_t bin = first_bin; bin < end_bin; bin++)
            table.start[bin] = sum += table.start[bin];
        for (size_t row = end_row; row-- > first_row;) {
            size_t to = --table.start[table.list[row]];
            copy_row(table.rows + to * table.row_bytes, table.snapshot + row * table.row_bytes,
                     table.row_bytes);
        }
    }
}

/* Turns the counts into the rows that each part writes to, and returns their total. */
static uint32_t assign_rows(Sort *sort)
{
    uint32_t total = 0;
    for (uint32_t range = 0; range < sort->ranges; range++) {
        sort->range_start[range] = total;
        for (uint32_t part = 0; part < sort->parts; part++) {
            uint32_t count = sort->cursor[part][range];
            sort->cursor[part][range] = total;
            total += count;
        }
    }
    return sort->range_start[sort->ranges] = total;
}

void custom_cpu_sort(const Cpu *cpu, const Custom *custom)
{
    if (custom->eco.work->halted)
        return;
    uint32_t *used = &custom->eco.totals->used[custom->step.table];
    Sort sort; /* not zeroed, because `cursor` is large and mostly unused */
    sort.table = *step_table(custom);
    sort.bins = bins_of(custom);
    sort.rows = *used;
    sort.parts = MIN(MAX(*used / ROWS_PER_PART, (uint32_t)cpu->threads), MAX_PARTS);
    uint32_t bins = bins_total(&sort.bins);
    for (sort.shift = 0; (bins - 1) >> sort.shift >= sort.parts;)
        sort.shift++;
    sort.ranges = ((bins - 1) >> sort.shift) + 1;

    const PhaseArgs args = {.out = &sort};
    double rows = *used;
    cpu_run(cpu, &(CpuLoop){{count_ranges}, 2 * rows / sort.parts}, args, sort.parts);
    uint32_t agents = assign_rows(&sort);
    cpu_run(cpu, &(CpuLoop){{deal_to_ranges}, 3 * rows / sort.parts}, args, sort.parts);
    cpu_run(cpu, &(CpuLoop){{sort_ranges}, (4 * rows + 0.5 * bins) / sort.ranges}, args,
            sort.ranges);
    memset(agent_at(&sort.table, agents), 0, (size_t)(*used - agents) * sort.table.row_bytes);
    *used = sort.table.start[bins] = agents;
}
