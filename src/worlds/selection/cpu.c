#include "worlds/selection/cpu.h"

#include "core/cpu_sort.h"
#include "worlds/selection/birth_death.h"
#include "worlds/selection/foraging.h"
#include "worlds/selection/meeting.h"
#include "worlds/selection/observe.h"

RULE void found_organism(const Selection *world, Tick tick, size_t row)
{
    add_organism(world, tick, row, wide_draw(tick, DRAW_FIRST_TAG, row), NULL,
                 world->rules.start_energy, 0);
}

RULE void found_food(const Selection *world, Tick tick, size_t row)
{
    world->food_id[row] = (uint32_t)row;
    world->food[row] = new_food(tick, DRAW_FIRST_FOOD, (uint32_t)row, 0);
}

PHASE(Selection, found_organism, 150);
PHASE(Selection, found_food, 10);
PHASE(Selection, locate_organism, 3);
PHASE(Selection, place_organism, 8);
PHASE(Selection, locate_food, 2);
PHASE(Selection, place_food, 3);
PHASE(Selection, ripen_food, 1);
PHASE(Selection, steer, 70);
PHASE(Selection, eat_and_move, 10);
PHASE(Selection, propose, 50);
PHASE(Selection, meet, 3);
SUMMING_PHASE(Selection, SelectionTotals, split_or_die, 4);
SUMMING_PHASE(Selection, SelectionSums, tally_world, 30);
SAMPLE_PHASE(Selection, sample_world, 20);

void selection_populate(void *cpu, void *state, Tick first)
{
    const Selection *world = state;
    cpu_run(cpu, &found_organism_phase, (PhaseArgs){world, first}, world->first_population);
    cpu_run(cpu, &found_food_phase, (PhaseArgs){world, first}, world->food_count);
    world->extent->used = world->first_population;
}

static void sort_organisms(const Cpu *cpu, const Selection *world)
{
    cpu_sort(cpu, &world->hash, &locate_organism_phase, &place_organism_phase, (PhaseArgs){world},
             world->extent->used);
}

static void run_tick(const Cpu *cpu, const Selection *world, Tick tick)
{
    PhaseArgs job = {world, tick, .out = world->totals};
    uint32_t rows = world->extent->used;
    sort_organisms(cpu, world);
    cpu_sort(cpu, &world->food_hash, &locate_food_phase, &place_food_phase, job, world->food_count);
    cpu_run(cpu, &ripen_food_phase, job, world->food_count);
    cpu_run(cpu, &steer_phase, job, rows);
    cpu_run(cpu, &eat_and_move_phase, job, rows);
    cpu_run(cpu, &propose_phase, job, rows);
    cpu_run(cpu, &meet_phase, job, rows);
    cpu_run(cpu, &split_or_die_phase, job, rows);
    close_tick(world, tick, 0);
}

static uint64_t advance(void *cpu, void *state, Tick first, uint64_t ticks)
{
    uint64_t done = 0;
    for (; done < ticks && has_room(state); done++)
        run_tick(cpu, state, (Tick){first.seed, first.number + done});
    return done;
}

static uint32_t items_to_observe(const Selection *world)
{
    return MAX(MAX(world->extent->used, world->food_count), 1);
}

static void tally(void *cpu, const void *state, int64_t *sums)
{
    sort_organisms(cpu, state);
    cpu_run(cpu, &tally_world_phase, (PhaseArgs){.state = state, .out = sums},
            items_to_observe(state));
}

static void sample(void *cpu, const void *state, const View *view, uint32_t *words)
{
    sort_organisms(cpu, state);
    cpu_run(cpu, &sample_world_phase, (PhaseArgs){.state = state, .in = view, .out = words},
            items_to_observe(state));
}

const Engine selection_cpu = {advance, tally, sample};
