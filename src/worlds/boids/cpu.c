/* The boids world on the CPU. Vector loops replace the sort, the flight and the chase. */
#include "core/cpu_phases.h"
#include "worlds/boids/phases.h"
#include "worlds/boids/simd/loops.h"

DEFINE_CPU_PHASES(Boids, BOIDS_PHASES);

/* The sort scatters only row numbers, into sorted.id. Gathering the other arrays afterwards is
 * faster than scattering them. */
RULE void place_prey_row(const Boids *boids, Tick tick UNUSED, size_t row)
{
    boids->sorted.id[spatial_slot(&boids->prey_hash, row)] = (uint32_t)row;
}

RULE void gather_prey(const Boids *boids, Tick tick UNUSED, size_t slot)
{
    flock_copy(&boids->sorted, slot, &boids->prey, boids->sorted.id[slot]);
    Point at = flock_point(&boids->sorted, slot);
    Term alignment = alignment_term(&boids->rules, flock_velocity(&boids->sorted, slot));
    boids->coarse.x[slot] = (uint16_t)(at.x >> boids->rules.coarse_bits);
    boids->coarse.y[slot] = (uint16_t)(at.y >> boids->rules.coarse_bits);
    boids->coarse.z[slot] = (uint16_t)(at.z >> boids->rules.coarse_bits);
    boids->coarse.vx[slot] = (int16_t)alignment.x;
    boids->coarse.vy[slot] = (int16_t)alignment.y;
    boids->coarse.vz[slot] = (int16_t)alignment.z;
}

RULE void keep_dead_body(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Boids boids = *(const Boids *)args->state;
    size_t living = spatial_active_count(&boids.prey_hash);
    INDEPENDENT
    for (size_t slot = living + first; slot < living + end; slot++)
        keep_dead_prey(&boids, slot);
}

EACH_LOOP(Boids, place_prey_row, 1);
EACH_LOOP(Boids, gather_prey, 4);
CPU_LOOP(keep_dead, 1);

static size_t sort_and_pack(const PhaseArgs *args)
{
    const Boids *boids = args->state;
    const Cpu *cpu = args->backend;
    if (!cpu->vectors)
        return 0;
    cpu_sort(cpu, &boids->prey_hash, &locate_prey_loop, &place_prey_row_loop, *args,
             boids->rules.prey);
    cpu_run(cpu, &gather_prey_loop, *args, boids->rules.prey);
    return 1;
}

static const CpuLoop fly_loop = {
    {NULL, ON_X86(boids_fly_avx2), ON_X86(boids_fly_avx512), ON_X86(boids_fly_vbmi2)}, 70 * GROUP};

/* In slot order, a large flock's plane of bins has left the cache before the next plane reads it.
 * So each plane is cut into tiles of about this many groups, and a column of tiles is done in turn.
 */
enum { TILE_GROUPS = 256 };

static uint32_t group_count(const Boids *boids)
{
    return (spatial_active_count(&boids->prey_hash) + GROUP - 1) / GROUP;
}

static uint32_t tiles_in_plane(const Boids *boids)
{
    return group_count(boids) / boids->prey_hash.shape.nz / TILE_GROUPS;
}

static void fly_tiles(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    const Boids *boids = args->state;
    const uint64_t planes = boids->prey_hash.shape.nz, across = tiles_in_plane(boids);
    const uint64_t groups = group_count(boids);
    for (uint32_t item = first; item < end; item++) {
        uint64_t tile = item % planes * across + item / planes;
        fly_loop.function[((const Cpu *)args->backend)->vectors](
            args, (uint32_t)(groups * tile / (planes * across)),
            (uint32_t)(groups * (tile + 1) / (planes * across)));
    }
}

static size_t fly_in_groups(const PhaseArgs *args)
{
    static const CpuLoop tile_loop = {{fly_tiles}, 70 * GROUP * TILE_GROUPS};
    const Boids *boids = args->state;
    const Cpu *cpu = args->backend;
    if (!cpu->vectors)
        return 0;
    uint32_t living = spatial_active_count(&boids->prey_hash);
    uint32_t tiles = tiles_in_plane(boids) * boids->prey_hash.shape.nz;
    if (tiles_in_plane(boids) > 1 && tiles >= 4 * (uint32_t)cpu->threads)
        cpu_run(cpu, &tile_loop, *args, tiles);
    else
        cpu_run(cpu, &fly_loop, *args, group_count(boids));
    cpu_run(cpu, &keep_dead_loop, *args, boids->rules.prey - living);
    return 1;
}

static size_t chase_with_vectors(const PhaseArgs *args)
{
    static const CpuLoop loop = {{NULL, ON_X86(boids_chase_avx2), ON_X86(boids_chase_avx512)}, 200};
    const Cpu *cpu = args->backend;
    if (!cpu->vectors)
        return 0;
    cpu_run(cpu, &loop, *args, ((const Boids *)args->state)->rules.predators);
    return 1;
}

static SpatialShape shape(void *cpu, size_t prey, double reach)
{
    SimdLevel vectors = ((const Cpu *)cpu)->vectors;
    return vectors ? spatial_shape_for_groups(prey, reach, vectors >= SIMD_AVX512 ? 16 : 8)
                   : spatial_shape(prey, reach, 3, SPACE_TORUS);
}

static TunedPhase *const tuned[PHASE_COUNT] = {[PHASE_sort_prey] = sort_and_pack,
                                               [PHASE_fly_prey] = fly_in_groups,
                                               [PHASE_chase] = chase_with_vectors};
const PhaseList boids_cpu = {phases, PHASE_COUNT, tuned, shape};
