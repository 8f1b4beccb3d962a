/* One-file worlds on a GPU. Their own rules are kernels in a library that is built at run time. */
#include "gpu/phases.cuh"
#include "worlds/custom/phases.h"
#include "worlds/custom/steps.h"

extern const PhaseList custom_gpu;

/* Most PAIRs are settled after this many rounds. One block then runs any rounds that remain. */
enum : uint32_t { WIDE_ROUNDS = 4 };

static void run_steps(const PhaseArgs *args)
{
    custom_run_steps(&custom_gpu, args, gpu_architecture((const Gpu *)args->backend));
}

static uint32_t capacity_of(const Custom *custom)
{
    return custom->eco.table[custom->step.table].capacity;
}

static_assert(offsetof(Custom, eco) == 0 && sizeof(EcoTask) == sizeof(Task) &&
              offsetof(EcoTask, seed) == offsetof(Task, tick.seed) &&
              offsetof(EcoTask, round) == offsetof(Task, count));

static void run_pass(const PhaseArgs *args, EcoRole role, uint32_t round)
{
    const Custom *custom = (const Custom *)args->state;
    gpu_enqueue((Gpu *)args->backend, Kernel{(Launcher *)custom->step.passes[role], ECO_BLOCK},
                role == ECO_LAST_ROUNDS ? 1 : blocks_for(capacity_of(custom)),
                Task{custom, nullptr, args->tick, round}, sizeof *custom);
}

static void run_pair_rounds(const PhaseArgs *args)
{
    for (uint32_t round = 0; round < WIDE_ROUNDS; round++) {
        run_pass(args, ECO_PROPOSE, round);
        run_pass(args, ECO_SETTLE, round);
    }
    run_pass(args, ECO_LAST_ROUNDS, WIDE_ROUNDS);
}

/* Rows are whole words. */
RULE void copy_row(const EcoTable *table, char *to, size_t to_row, const char *from,
                   size_t from_row)
{
    size_t words = table->row_bytes / sizeof(uint32_t);
    for (size_t word = 0; word < words; word++)
        ((uint32_t *)to)[to_row * words + word] =
            from ? ((const uint32_t *)from)[from_row * words + word] : 0;
}

RULE void snapshot_row(const Custom *custom, Tick tick UNUSED, size_t row)
{
    const EcoTable *table = step_table(custom);
    if (IS_IN_USE(custom, row))
        copy_row(table, table->snapshot, row, table->rows, row);
}

static void run_snapshot(const PhaseArgs *args)
{
    const Custom *custom = (const Custom *)args->state;
    gpu_each<snapshot_row>((Gpu *)args->backend, custom, args->tick, capacity_of(custom));
}

/* The sort counts with atomics, which list each bin's rows in any order. A row's place in its bin
 * is then the number of rows in that list that are before it, which makes the sort stable. */
RULE void count_row(const Custom *custom, Tick tick, size_t row)
{
    const EcoTable *table = step_table(custom);
    if (!IS_IN_USE(custom, row))
        return;
    Bins bins = bins_of(custom);
    uint32_t bin = table->result[row] = bin_of(&bins, agent_at(table, row));
    if (bin != NO_BIN)
        table->offset[row] = shared_increment(&table->start[bin]);
    snapshot_row(custom, tick, row);
}

RULE void list_row(const Custom *custom, Tick tick UNUSED, size_t row)
{
    const EcoTable *table = step_table(custom);
    if (IS_IN_USE(custom, row) && table->result[row] != NO_BIN)
        table->list[table->start[table->result[row]] + table->offset[row]] = (uint32_t)row;
}

RULE uint32_t agents_sorted(const Custom *custom)
{
    Bins bins = bins_of(custom);
    return step_table(custom)->start[bins_total(&bins)];
}

RULE void place_row(const Custom *custom, Tick tick UNUSED, size_t row)
{
    const EcoTable *table = step_table(custom);
    if (!IS_IN_USE(custom, row))
        return;
    if (row >= agents_sorted(custom))
        copy_row(table, table->rows, row, nullptr, 0);
    uint32_t bin = table->result[row];
    if (bin == NO_BIN)
        return;
    uint32_t to = table->start[bin];
    for (uint32_t slot = to; slot < table->start[bin + 1]; slot++)
        to += table->list[slot] < row;
    copy_row(table, table->rows, to, table->snapshot, row);
}

RULE void finish_sort(const Custom *custom, Tick tick UNUSED, size_t item UNUSED)
{
    if (!custom->eco.work->halted)
        custom->eco.totals->used[custom->step.table] = agents_sorted(custom);
}

static void run_sort(const PhaseArgs *args)
{
    Gpu *gpu = (Gpu *)args->backend;
    const Custom *custom = (const Custom *)args->state;
    const int32_t *cells = custom->eco.cells;
    uint32_t *start = custom->eco.table[custom->step.table].start;
    uint32_t rows = capacity_of(custom);
    uint32_t counters =
        custom->is_grid ? (uint32_t)((custom->step.by_rows ? 1 : cells[0]) * cells[1] + 1) : rows;
    gpu_zero(gpu, start, counters * sizeof *start);
    gpu_each<count_row>(gpu, custom, args->tick, rows);
    gpu_scan(gpu, start, counters);
    gpu_each<list_row>(gpu, custom, args->tick, rows);
    gpu_each<place_row>(gpu, custom, args->tick, rows);
    gpu_each<finish_sort>(gpu, custom, args->tick, 1);
}

#define GPU_OWN(name)
#define GPU_PASS(name, role)                      \
    static void run_##name(const PhaseArgs *args) \
    {                                             \
        run_pass(args, role, 0);                  \
    }

DEFINE_GPU_PHASES(Custom, CUSTOM_PHASES);
extern const PhaseList custom_gpu = {phases, PHASE_COUNT, nullptr, nullptr};
