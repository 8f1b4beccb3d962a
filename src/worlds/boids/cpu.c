#include "worlds/boids/cpu.h"

#include "core/cpu_sort.h"
#include "worlds/boids/breeding.h"
#include "worlds/boids/flocking.h"
#include "worlds/boids/generation.h"

RULE void found_prey(const Boids *boids, Tick tick, size_t id)
{
    for (uint32_t i = 0; i < PREY_GENES; i++)
        boids->prey_genes[id].gene[i] = first_gene(&boids->rules, tick, (uint32_t)id, i);
    scatter_prey(boids, tick, id);
}

RULE void found_predator(const Boids *boids, Tick tick, size_t id)
{
    for (uint32_t i = 0; i < PREDATOR_GENES; i++)
        boids->hunter_genes[id].gene[i] =
            first_gene(&boids->rules, tick, (uint32_t)id, PREY_GENES + i);
}

/* The sort scatters only the rows, into the place of the ids. Fetching the rest is faster. */
RULE void enrol_prey(const Boids *boids, Tick tick UNUSED, size_t row)
{
    boids->sorted.id[spatial_slot(&boids->prey_hash, row)] = (uint32_t)row;
}

RULE void fetch_prey(const Boids *boids, Tick tick UNUSED, size_t slot)
{
    flock_copy(&boids->sorted, slot, &boids->prey, boids->sorted.id[slot]);
    Point at = flock_point(&boids->sorted, slot);
    Term heading = heading_term(&boids->rules, flock_velocity(&boids->sorted, slot));
    boids->coarse.x[slot] = (uint16_t)(at.x >> boids->rules.coarse_bits);
    boids->coarse.y[slot] = (uint16_t)(at.y >> boids->rules.coarse_bits);
    boids->coarse.z[slot] = (uint16_t)(at.z >> boids->rules.coarse_bits);
    boids->coarse.vx[slot] = (int16_t)heading.x;
    boids->coarse.vy[slot] = (int16_t)heading.y;
    boids->coarse.vz[slot] = (int16_t)heading.z;
}

RULE void keep_dead_loop(const PhaseArgs *job, uint32_t first, uint32_t end)
{
    const Boids boids = *(const Boids *)job->state;
    size_t living = spatial_present(&boids.prey_hash);
    INDEPENDENT
    for (size_t slot = living + first; slot < living + end; slot++)
        keep_dead_prey(&boids, slot);
}

static void fly_plain(const PhaseArgs *job, uint32_t first, uint32_t end)
{
    const Boids *boids = job->state;
    uint32_t last = MIN(end * GROUP, spatial_present(&boids->prey_hash));
    for (uint32_t slot = first * GROUP; slot < last; slot++) {
        Sight sight = look_around(boids, slot, 0, 1);
        move_prey(boids, slot, &sight);
    }
}

static void chase_plain(const PhaseArgs *job, uint32_t first, uint32_t end)
{
    for (uint32_t id = first; id < end; id++)
        chase(job->state, job->tick, id);
}

static const Phase fly_phase = {
    {fly_plain, ON_X86(boids_fly_avx2), ON_X86(boids_fly_avx512), ON_X86(boids_fly_vbmi2)},
    70 * GROUP};
static const Phase chase_phase = {
    {chase_plain, ON_X86(boids_chase_avx2), ON_X86(boids_chase_avx512)}, 200};

PHASE(Boids, found_prey, 200);
PHASE(Boids, found_predator, 100);
PHASE(Boids, locate_prey, 1);
PHASE(Boids, enrol_prey, 1);
PHASE(Boids, fetch_prey, 4);
PHASE_OF_LOOP(keep_dead, 1);
PHASE(Boids, locate_predator, 2);
PHASE(Boids, place_predator, 2);
PHASE(Boids, settle_attack, 2);
PHASE(Boids, mark_parent, 2);
PHASE(Boids, list_parent, 2);
PHASE(Boids, breed_prey, 100);
PHASE(Boids, breed_predator, 100);
PHASE(Boids, replace_prey, 1);
PHASE(Boids, replace_predator, 1);
PHASE(Boids, scatter_prey, 40);
PHASE(Boids, scatter_predator, 40);
SUMMING_PHASE(Boids, Spacing, measure_spacing, 300);
SUMMING_PHASE(Boids, BoidSums, tally_boids, 10);
SAMPLE_PHASE(Boids, sample_boids, 10);

void boids_populate(void *cpu, void *state, Tick first)
{
    const Boids *boids = state;
    PhaseArgs job = {.state = boids, .tick = first};
    cpu_run(cpu, &found_prey_phase, job, boids->prey_count);
    cpu_run(cpu, &found_predator_phase, job, boids->predator_count);
}

static void sort_prey(const Cpu *cpu, const Boids *boids)
{
    cpu_sort(cpu, &boids->prey_hash, &locate_prey_phase, &enrol_prey_phase,
             (PhaseArgs){.state = boids}, boids->prey_count);
    cpu_run(cpu, &fetch_prey_phase, (PhaseArgs){.state = boids}, boids->prey_count);
}

static void sort_predators(const Cpu *cpu, const Boids *boids)
{
    cpu_sort(cpu, &boids->predator_hash, &locate_predator_phase, &place_predator_phase,
             (PhaseArgs){.state = boids}, boids->predator_count);
}

static void fly_prey(const Cpu *cpu, const Boids *boids)
{
    PhaseArgs job = {.state = boids};
    uint32_t living = spatial_present(&boids->prey_hash);
    cpu_run(cpu, &fly_phase, job, (living + GROUP - 1) / GROUP);
    cpu_run(cpu, &keep_dead_phase, job, boids->prey_count - living);
}

static void fly(void *cpu, const Boids *boids, Tick first, uint64_t ticks, bool hunting)
{
    for (PhaseArgs job = {.state = boids, .tick = first}; ticks > 0; ticks--, job.tick.number++) {
        sort_prey(cpu, boids);
        if (hunting)
            sort_predators(cpu, boids);
        fly_prey(cpu, boids);
        if (hunting) {
            cpu_run(cpu, &chase_phase, job, boids->predator_count);
            cpu_run(cpu, &settle_attack_phase, job, boids->predator_count);
        }
    }
}

static void renew_prey(void *cpu, const Boids *boids, Tick tick)
{
    PhaseArgs job = {.state = boids, .tick = tick};
    cpu_run(cpu, &mark_parent_phase, job, boids->prey_count + 1);
    cpu_scan(cpu, boids->parent_rank, boids->prey_count + 1);
    cpu_run(cpu, &list_parent_phase, job, boids->prey_count);
    cpu_run(cpu, &breed_prey_phase, job, boids->prey_count);
    cpu_run(cpu, &replace_prey_phase, job, boids->prey_count);
    cpu_run(cpu, &scatter_prey_phase, job, boids->prey_count);
}

static void renew_predators(void *cpu, const Boids *boids, Tick tick)
{
    PhaseArgs job = {.state = boids, .tick = tick};
    cpu_run(cpu, &breed_predator_phase, job, boids->predator_count);
    cpu_run(cpu, &replace_predator_phase, job, boids->predator_count);
}

static void scatter_predators(void *cpu, const Boids *boids, Tick tick)
{
    cpu_run(cpu, &scatter_predator_phase, (PhaseArgs){.state = boids, .tick = tick},
            boids->predator_count);
}

static void measure(void *cpu, const Boids *boids, int spacing)
{
    sort_prey(cpu, boids);
    PhaseArgs job = {.state = boids, .out = &boids->ledger->spacing[spacing]};
    cpu_run(cpu, &measure_spacing_phase, job, boids->prey_count);
}

static SpatialShape shape(void *cpu, size_t prey, double reach)
{
    Vectors vectors = ((const Cpu *)cpu)->vectors;
    return vectors ? spatial_shape_for_groups(prey, reach, vectors >= VECTORS_AVX512 ? 16 : 8)
                   : spatial_shape(prey, reach, 3, SPACE_TORUS);
}

static void tally(void *cpu, const void *state, int64_t *sums)
{
    cpu_run(cpu, &tally_boids_phase, (PhaseArgs){.state = state, .out = sums},
            boids_tally_items(state));
}

static void sample(void *cpu, const void *state, const View *view, uint32_t *words)
{
    cpu_run(cpu, &sample_boids_phase, (PhaseArgs){.state = state, .in = view, .out = words},
            boids_tally_items(state));
}

static uint64_t advance(void *cpu, void *state, Tick first, uint64_t ticks)
{
    static const BoidSteps steps = {
        renew_prey, renew_predators, scatter_predators, fly, measure, shape, tally};
    return boids_advance(&steps, cpu, state, first, ticks);
}

const Engine boids_cpu = {advance, tally, sample};
