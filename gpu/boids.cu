/* Boids on the GPU. A tick is five launches for a small flock, with no word to the host. */
#include "gpu/phases.cuh"
#include "worlds/boids/phases.h"

DEFINE_GPU_PHASES(Boids, BOIDS_PHASES);

template <uint32_t LANES>
RULE Sum pooled(Sum sum)
{
    return Sum{sum_over_lanes<LANES>(sum.x), sum_over_lanes<LANES>(sum.y),
               sum_over_lanes<LANES>(sum.z)};
}

/* A sorted prey as its neighbours see it, in one load. Blips borrow the array of the young. */
struct alignas(16) PackedPrey {
    int16_t x, y, z, vx, vy, vz;
};

static_assert(sizeof(PackedPrey) == sizeof(PreyGenes));

RULE void place_prey_and_packed(const Boids *boids, Tick tick UNUSED, size_t row)
{
    uint32_t slot = spatial_slot(&boids->prey_hash, row);
    flock_copy(&boids->sorted, slot, &boids->prey, row);
    Term at = company_term(&boids->rules, Point{}, flock_point(&boids->prey, row));
    Term heading = heading_term(&boids->rules, flock_velocity(&boids->prey, row));
    ((PackedPrey *)boids->prey_young)[slot] =
        PackedPrey{(int16_t)at.x,      (int16_t)at.y,      (int16_t)at.z,
                   (int16_t)heading.x, (int16_t)heading.y, (int16_t)heading.z};
}

/* look_at_prey again, in 16 and 32 bits. The strip must be too short to overflow them. */
template <uint32_t LANES>
RULE void glance_along(const Boids *boids, uint32_t self, float vision, SlotRange slots,
                       Sight *sight)
{
    const BoidRules *rules = &boids->rules;
    const PackedPrey *packed_prey = (const PackedPrey *)boids->prey_young;
    const PackedPrey own = packed_prey[self];
    float radius = crowding_radius(rules, vision);
    uint32_t limit = coarse_limit(rules, vision);
    uint32_t close = coarse_limit(rules, radius + 3 * rules->coarse_unit);
    Term company = {};
    Term heading = {};
    for (uint32_t other = slots.first + threadIdx.x % LANES; other < slots.end; other += LANES) {
        PackedPrey packed = packed_prey[other];
        Term way = {(int16_t)(packed.x - own.x), (int16_t)(packed.y - own.y),
                    (int16_t)(packed.z - own.z)};
        uint32_t square = square_of_16(way);
        if (square < limit && other != self) {
            company = term_add(company, way);
            heading = term_add(heading, Term{packed.vx, packed.vy, packed.vz});
        }
        if (square < close && other != self)
            look_closely_at(rules, flock_point(&boids->sorted, self),
                            flock_point(&boids->sorted, other), radius, sight);
    }
    sight->company.x += (int64_t)company.x * DETAIL;
    sight->company.y += (int64_t)company.y * DETAIL;
    sight->company.z += (int64_t)company.z * DETAIL;
    sum_add(&sight->heading, heading);
}

template <uint32_t LANES>
RULE Sight glance_around(const Boids *boids, uint32_t self)
{
    const uint32_t longest = 32768;
    uint32_t lane = threadIdx.x % LANES;
    float vision = boids->prey_genes[boids->sorted.id[self]].gene[GENE_PREY_VISION];
    if (!fits_16_bits(boids, view_reach(&boids->rules, vision)))
        return look_around(boids, self, lane, LANES);
    Sight sight = {};
    Search search = search_around(&boids->prey_hash, flock_point(&boids->sorted, self),
                                  view_reach(&boids->rules, vision));
    for (SlotRange slots; search_next(&search, &boids->prey_hash, &slots);) {
        for (; slots.first < slots.end; slots.first += longest)
            glance_along<LANES>(boids, self, vision,
                                SlotRange{slots.first, MIN(slots.first + longest, slots.end)},
                                &sight);
    }
    if (boids->ledger->hunting)
        look_at_predators(boids, self, vision, lane, LANES, &sight);
    return sight;
}

/* LANES threads look around for each prey, reading each strip side by side. */
template <uint32_t LANES>
static __global__ void __launch_bounds__(BLOCK, 1) fly_kernel(const Boids boids)
{
    uint32_t slot = (uint32_t)(thread_number() / LANES);
    uint32_t lane = threadIdx.x % LANES;
    bool living = slot < spatial_active_count(&boids.prey_hash);
    Sight own = living ? glance_around<LANES>(&boids, slot) : Sight{};
    Sight sight = {pooled<LANES>(own.crowding), pooled<LANES>(own.heading),
                   pooled<LANES>(own.company), pooled<LANES>(own.danger)};
    if (lane == 0 && living)
        move_prey(&boids, slot, &sight);
    else if (lane == 0 && slot < boids.rules.prey)
        keep_dead_prey(&boids, slot);
}

template <uint32_t LANES>
static void fly_prey_with(Gpu *gpu, const Boids *boids)
{
    gpu_launch(gpu, fly_kernel<LANES>, blocks_for((uint64_t)boids->rules.prey * LANES), BLOCK,
               *boids);
}

/* Even a million fly faster with two lanes each than with one, once flocks make the strips uneven.
 */
static size_t fly_in_lanes(const PhaseArgs *args)
{
    Gpu *gpu = (Gpu *)args->backend;
    const Boids *boids = (const Boids *)args->state;
    uint32_t lanes = lanes_for(gpu, boids->rules.prey);
    if (lanes >= WARP)
        fly_prey_with<WARP>(gpu, boids);
    else if (lanes >= 4)
        fly_prey_with<4>(gpu, boids);
    else
        fly_prey_with<2>(gpu, boids);
    return 1;
}

/* A warp looks for each predator's target. */
static __global__ void __launch_bounds__(BLOCK, 1) chase_kernel(const Boids boids, DeviceTick tick)
{
    size_t id = thread_number() / WARP;
    uint32_t lane = threadIdx.x % WARP;
    if (id >= boids.rules.predators)
        return;

    /* One lane reads the predator for all, since it will also be the one to move it. */
    Point at = lane == 0 ? boids.predators[id].at : Point{};
    float range = lane == 0 ? hunting_range(&boids, id) : 0;
    at = Point{from_lane_0(at.x), from_lane_0(at.y), from_lane_0(at.z)};
    Closest best = closest_within(&boids, at, from_lane_0(range), NOBODY, lane, WARP);
    for (int apart = WARP / 2; apart > 0; apart /= 2)
        best = closer_of(&boids, best,
                         Closest{__shfl_xor_sync(WHOLE_WARP, best.slot, apart),
                                 __shfl_xor_sync(WHOLE_WARP, best.square, apart)});
    if (lane == 0)
        pursue(&boids, tick_of(tick), id, best.slot);
}

static size_t chase_in_warps(const PhaseArgs *args)
{
    Gpu *gpu = (Gpu *)args->backend;
    const Boids *boids = (const Boids *)args->state;
    if (lanes_for(gpu, boids->rules.predators) < WARP)
        return 0;
    gpu_launch(gpu, chase_kernel, blocks_for((uint64_t)boids->rules.predators * WARP), BLOCK,
               *boids, device_tick(args));
    return 1;
}

static size_t sort_and_pack(const PhaseArgs *args)
{
    const Boids *boids = (const Boids *)args->state;
    gpu_sort<locate_prey, place_prey_and_packed>((Gpu *)args->backend, boids, boids->prey_hash,
                                                 device_tick(args), boids->rules.prey);
    return 1;
}

/* With warps to spare, one long strip keeps every lane busy, where short ones would each wait on
 * memory in turn. */
static SpatialShape shape(void *gpu, size_t prey, double reach)
{
    return spatial_shape(lanes_for((Gpu *)gpu, (uint32_t)prey) >= 2 * WARP ? 0 : prey, reach, 3,
                         SPACE_TORUS);
}

static constexpr auto tuned = TunedPhases<PHASE_COUNT>()
                                  .with(PHASE_sort_prey, sort_and_pack)
                                  .with(PHASE_fly_prey, fly_in_lanes)
                                  .with(PHASE_chase, chase_in_warps);
extern const PhaseList boids_gpu = {phases, PHASE_COUNT, tuned.at, shape};
