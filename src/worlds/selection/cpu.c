/* The selection world on the CPU. Tuned loops replace all of a tick but its last phase. */
#include "core/cpu_phases.h"
#include "worlds/selection/batches.h"
#include "worlds/selection/phases.h"

DEFINE_CPU_PHASES(Selection, SELECTION_PHASES);

/* Fewer organisms would not fill one group. */
enum { MIN_TUNED_ORGANISMS = LANES };

/* The proposals of the last tick are no longer needed, so their array holds the order. */
RULE void place_row_number(const Selection *world, Tick tick UNUSED, size_t row)
{
    if (world->hash.bin[row] == NO_BIN)
        return;
    uint32_t slot = spatial_slot(&world->hash, row);
    world->sorted_tag[slot] = world->tag[row];
    world->proposals[slot] = (uint32_t)row;
}

RULE void place_and_regrow(const Selection *world, Tick tick UNUSED, size_t row)
{
    uint32_t slot = spatial_slot(&world->food_hash, row);
    world->sorted_food_id[slot] = world->food_id[row];
    world->sorted_food[slot] = regrown(world->food[row]);
}

#define SPARSE_LOOP(name, flags, rule, cost)                                                \
    RULE void name##_body(const PhaseArgs *args, uint32_t first, uint32_t end)              \
    {                                                                                       \
        const Selection *world = args->state;                                               \
        for (uint32_t list[SPARSE_BATCH]; first < end; first += SPARSE_BATCH) {             \
            for (uint32_t i = 0, count = list_batch(world, world->flags, first, end, list); \
                 i < count; i++)                                                            \
                rule(world, args->tick, list[i]);                                           \
        }                                                                                   \
    }                                                                                       \
    CPU_LOOP(name, cost)

EACH_LOOP(Selection, place_row_number, 2);
EACH_LOOP(Selection, place_and_regrow, 2);
CPU_LOOP(forage, 25);
SPARSE_LOOP(eat_claimed, has_bid, eat, 1);
CPU_LOOP(propose_in_groups, 8);
SPARSE_LOOP(meet_busy, is_busy, meet, 1);
CPU_LOOP(settle_busy, 3);

#define SWAP(a, b)                   \
    do {                             \
        __typeof__(a) swapped = (a); \
        (a) = (b);                   \
        (b) = swapped;               \
    } while (0)

/* The plain phases copy every row into the sorted arrays and then back. Here each row is copied
 * once, and the arrays change places. Returns the world as `forage` must see it. */
static Selection sort_and_swap(Selection *world, const PhaseArgs *args)
{
    cpu_sort(args->backend, &world->hash, &locate_organism_loop, &place_row_number_loop, *args,
             world->extent->used);
    cpu_sort(args->backend, &world->food_hash, &locate_food_loop, &place_and_regrow_loop, *args,
             world->rules.food);
    SWAP(world->organisms, world->sorted);
    SWAP(world->food, world->sorted_food);
    SWAP(world->food_id, world->sorted_food_id);
    Selection foraging = *world;
    foraging.row_of_slot = world->proposals;
    foraging.sorted_food = world->food;
    foraging.sorted_food_id = world->food_id;
    return foraging;
}

static size_t run_tick(const PhaseArgs *args)
{
    Selection *world = (Selection *)args->state;
    const Cpu *cpu = args->backend;
    if (args->events != ON_TICK || !cpu_runs_tuned_loops(cpu) || !has_room(world) ||
        world->extent->used < MIN_TUNED_ORGANISMS)
        return 0;
    const Selection foraging = sort_and_swap(world, args);
    uint32_t living = spatial_active_count(&world->hash);
    memset(world->tag + living, 0, (world->extent->used - living) * sizeof *world->tag);
    cpu_run(cpu, &forage_loop, (PhaseArgs){&foraging, args->tick}, living);
    cpu_run(cpu, &eat_claimed_loop, *args, living);
    cpu_run(cpu, &propose_in_groups_loop, *args, living);
    cpu_run(cpu, &meet_busy_loop, *args, living);
    cpu_sum(cpu, &settle_busy_loop, *args, living, world->totals, sizeof *world->totals);
    return PHASE_finish_tick - PHASE_sort_organisms;
}

static TunedPhase *const tuned[PHASE_COUNT] = {[PHASE_sort_organisms] = run_tick};
const PhaseList selection_cpu = {phases, PHASE_COUNT, tuned};
