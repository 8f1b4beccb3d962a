/* The boids world on the GPU. A small flock's tick is five launches, with no host round trip. */
#include "gpu/phases.cuh"
#include "worlds/boids/phases.h"

DEFINE_GPU_PHASES(Boids, BOIDS_PHASES);

template <uint32_t LANES>
RULE Sum reduce_sum(Sum sum)
{
    return Sum{sum_over_lanes<LANES>(sum.x), sum_over_lanes<LANES>(sum.y),
               sum_over_lanes<LANES>(sum.z)};
}

/* What neighbours read of a sorted prey, in one load. These are stored in prey_young, which only
 * breeding needs. */
struct alignas(16) PackedPrey {
    int16_t x, y, z, vx, vy, vz;
};

static_assert(sizeof(PackedPrey) == sizeof(PreyGenes));

RULE void place_prey_and_packed(const Boids *boids, Tick tick UNUSED, size_t row)
{
    uint32_t slot = spatial_slot(&boids->prey_hash, row);
    flock_copy(&boids->sorted, slot, &boids->prey, row);
    Term at = cohesion_term(&boids->rules, Point{}, flock_point(&boids->prey, row));
    Term alignment = alignment_term(&boids->rules, flock_velocity(&boids->prey, row));
    ((PackedPrey *)boids->prey_young)[slot] =
        PackedPrey{(int16_t)at.x,        (int16_t)at.y,        (int16_t)at.z,
                   (int16_t)alignment.x, (int16_t)alignment.y, (int16_t)alignment.z};
}

/* add_prey_terms for one slot range, which must be short enough for 32-bit sums of 16-bit terms. */
template <uint32_t LANES>
RULE void add_range_terms(const Boids *boids, uint32_t self, float vision, SlotRange slots,
                          SteeringSums *sums)
{
    const BoidRules *rules = &boids->rules;
    const PackedPrey *packed_prey = (const PackedPrey *)boids->prey_young;
    const PackedPrey own = packed_prey[self];
    float radius = separation_range(rules, vision);
    uint32_t limit = coarse_limit(rules, vision);
    uint32_t close = coarse_limit(rules, radius + 3 * rules->coarse_unit);
    Term cohesion = {};
    Term alignment = {};
    for (uint32_t other = slots.first + threadIdx.x % LANES; other < slots.end; other += LANES) {
        PackedPrey packed = packed_prey[other];
        Term offset = {(int16_t)(packed.x - own.x), (int16_t)(packed.y - own.y),
                       (int16_t)(packed.z - own.z)};
        uint32_t square = square_of_16(offset);
        if (square < limit && other != self) {
            cohesion = term_add(cohesion, offset);
            alignment = term_add(alignment, Term{packed.vx, packed.vy, packed.vz});
        }
        if (square < close && other != self)
            add_close_terms(rules, flock_point(&boids->sorted, self),
                            flock_point(&boids->sorted, other), radius, sums);
    }
    sums->cohesion.x += (int64_t)cohesion.x * DETAIL;
    sums->cohesion.y += (int64_t)cohesion.y * DETAIL;
    sums->cohesion.z += (int64_t)cohesion.z * DETAIL;
    sum_add(&sums->alignment, alignment);
}

template <uint32_t LANES>
RULE SteeringSums packed_steering_sums(const Boids *boids, uint32_t self)
{
    const uint32_t max_slots = 32768;
    uint32_t lane = threadIdx.x % LANES;
    float vision = boids->prey_genes[boids->sorted.id[self]].gene[GENE_PREY_VISION];
    if (!fits_16_bits(boids, view_reach(&boids->rules, vision)))
        return steering_sums(boids, self, lane, LANES);
    SteeringSums sums = {};
    Search search = search_around(&boids->prey_hash, flock_point(&boids->sorted, self),
                                  view_reach(&boids->rules, vision));
    for (SlotRange slots; search_next(&search, &boids->prey_hash, &slots);) {
        for (; slots.first < slots.end; slots.first += max_slots)
            add_range_terms<LANES>(boids, self, vision,
                                   SlotRange{slots.first, MIN(slots.first + max_slots, slots.end)},
                                   &sums);
    }
    if (boids->ledger->hunting)
        add_predator_terms(boids, self, vision, lane, LANES, &sums);
    return sums;
}

/* LANES threads share the search for each prey, and read adjacent slots. */
template <uint32_t LANES>
static __global__ void __launch_bounds__(BLOCK, 1) fly_kernel(const Boids boids)
{
    uint32_t slot = (uint32_t)(thread_index() / LANES);
    uint32_t lane = threadIdx.x % LANES;
    bool living = slot < spatial_active_count(&boids.prey_hash);
    SteeringSums own = living ? packed_steering_sums<LANES>(&boids, slot) : SteeringSums{};
    SteeringSums sums = {reduce_sum<LANES>(own.separation), reduce_sum<LANES>(own.alignment),
                         reduce_sum<LANES>(own.cohesion), reduce_sum<LANES>(own.fleeing)};
    if (lane == 0 && living)
        move_prey(&boids, slot, &sums);
    else if (lane == 0 && slot < boids.rules.prey)
        keep_dead_prey(&boids, slot);
}

template <uint32_t LANES>
static void fly_prey_with(Gpu *gpu, const Boids *boids)
{
    gpu_launch(gpu, fly_kernel<LANES>, blocks_for((uint64_t)boids->rules.prey * LANES), BLOCK,
               *boids);
}

/* Flocking makes the slot ranges uneven, so two lanes beat one even for a million prey. */
static size_t fly_in_lanes(const PhaseArgs *args)
{
    Gpu *gpu = (Gpu *)args->backend;
    const Boids *boids = (const Boids *)args->state;
    uint32_t lanes = threads_per_agent(gpu, boids->rules.prey);
    if (lanes >= WARP)
        fly_prey_with<WARP>(gpu, boids);
    else if (lanes >= 4)
        fly_prey_with<4>(gpu, boids);
    else
        fly_prey_with<2>(gpu, boids);
    return 1;
}

/* One warp searches for each predator's target. */
static __global__ void __launch_bounds__(BLOCK, 1) chase_kernel(const Boids boids, DeviceTick tick)
{
    size_t id = thread_index() / WARP;
    uint32_t lane = threadIdx.x % WARP;
    if (id >= boids.rules.predators)
        return;

    /* Only lane 0 reads the predator, since that lane also writes it. */
    Point at = lane == 0 ? boids.predators[id].at : Point{};
    float range = lane == 0 ? hunting_range(&boids, id) : 0;
    at = Point{from_lane_0(at.x), from_lane_0(at.y), from_lane_0(at.z)};
    Closest best = closest_within(&boids, at, from_lane_0(range), NO_PREY, lane, WARP);
    for (int apart = WARP / 2; apart > 0; apart /= 2)
        best = closer_of(&boids, best,
                         Closest{__shfl_xor_sync(FULL_WARP_MASK, best.slot, apart),
                                 __shfl_xor_sync(FULL_WARP_MASK, best.square, apart)});
    if (lane == 0)
        pursue(&boids, tick_of(tick), id, best.slot);
}

static size_t chase_in_warps(const PhaseArgs *args)
{
    Gpu *gpu = (Gpu *)args->backend;
    const Boids *boids = (const Boids *)args->state;
    if (threads_per_agent(gpu, boids->rules.predators) < WARP)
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

/* With warps to spare, one long slot range keeps every lane busy, whereas short ranges would each
 * wait for memory in turn. */
static SpatialShape shape(void *gpu, size_t prey, double reach)
{
    return spatial_shape(threads_per_agent((Gpu *)gpu, (uint32_t)prey) >= 2 * WARP ? 0 : prey,
                         reach, 3, SPACE_TORUS);
}

static constexpr auto tuned = TunedPhases<PHASE_COUNT>()
                                  .with(PHASE_sort_prey, sort_and_pack)
                                  .with(PHASE_fly_prey, fly_in_lanes)
                                  .with(PHASE_chase, chase_in_warps);
extern const PhaseList boids_gpu = {phases, PHASE_COUNT, tuned.at, shape};
