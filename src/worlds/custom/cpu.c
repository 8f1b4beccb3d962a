/* One-file worlds on the CPU. */
#include "core/cpu_phases.h"
#include "worlds/custom/cpu_sort.h"
#include "worlds/custom/crash_guard.h"
#include "worlds/custom/description.h"
#include "worlds/custom/phases.h"
#include "worlds/custom/steps.h"

extern const PhaseList custom_cpu;

static void run_steps(const PhaseArgs *args)
{
    custom_run_steps(&custom_cpu, args, 0);
}

typedef struct {
    EcoRole role;
    uint32_t round;
} PassCall;

/* After a fault the remaining chunks are skipped, since each might spin up to the loop limit. */
static void pass_chunk(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Custom *custom = args->state;
    const PassCall *call = args->out;
    if (!__atomic_load_n(&custom->eco.work->fault, __ATOMIC_RELAXED))
        run_guarded(custom->step.passes[call->role], custom->step.item, &custom->eco,
                    (EcoPassArgs){args->tick.seed, call->round}, first, end);
}

static void run_pass(const PhaseArgs *args, EcoRole role, uint32_t round)
{
    const Custom *custom = args->state;
    const Item *item = &custom->world->model.item[custom->step.item];
    bool is_light = round > 0 || role == ECO_SETTLE || role == ECO_OFFER;
    CpuLoop loop = {{pass_chunk}, is_light ? 2 : item_cost(item)};
    cpu_run(args->backend, &loop, (PhaseArgs){custom, args->tick, .out = &(PassCall){role, round}},
            eco_rows_to_run(&custom->eco, custom->step.table));
    custom->eco.work->halted |= custom->eco.work->fault != 0;
}

static void run_pair_rounds(const PhaseArgs *args)
{
    const EcoWork *work = ((const Custom *)args->state)->eco.work;
    for (uint32_t round = 0; work->next_round == round; round++) {
        run_pass(args, ECO_PROPOSE, round);
        run_pass(args, ECO_SETTLE, round);
    }
}

static void run_sort(const PhaseArgs *args)
{
    custom_cpu_sort(args->backend, args->state);
}

static void snapshot_chunk(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const EcoTable *table = step_table(args->state);
    size_t skipped = (size_t)first * table->row_bytes;
    memcpy(table->snapshot + skipped, table->rows + skipped,
           (size_t)(end - first) * table->row_bytes);
}

static void run_snapshot(const PhaseArgs *args)
{
    const Custom *world = args->state;
    cpu_run(args->backend, &(CpuLoop){{snapshot_chunk}, 0.08 * step_table(world)->row_bytes}, *args,
            STEP_ROWS);
}

#define CPU_OWN(name)
#define CPU_PASS(name, role) CPU_RUNNER(name, run_pass(args, role, 0))

DEFINE_CPU_PHASES(Custom, CUSTOM_PHASES);
const PhaseList custom_cpu = {phases, PHASE_COUNT};
