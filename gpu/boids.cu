/* The boids world on the GPU. A small flock's tick is five launches, with no host round trip. */
#include "gpu/flight.cuh"
#include "gpu/phases.cuh"
#include "worlds/boids/phases.h"

DEFINE_GPU_PHASES(Boids, BOIDS_PHASES);

template <uint32_t LANES>
RULE Sum reduce_sum(Sum sum)
{
    return Sum{sum_over_lanes<LANES>(sum.x), sum_over_lanes<LANES>(sum.y),
               sum_over_lanes<LANES>(sum.z)};
}

/* For fewer prey than would fill the card: LANES threads share the search for each. */
template <uint32_t LANES>
RULE void fly_in_lanes_body(const Boids *boids, Task task UNUSED)
{
    uint32_t slot = (uint32_t)(thread_index() / LANES);
    uint32_t lane = threadIdx.x % LANES;
    bool living = slot < spatial_active_count(&boids->prey_hash);
    SteeringSums own = {};
    if (living) {
        const Watcher watcher = watcher_at(boids, slot);
        own = search_prey<LANES>(boids, watcher);
        if (boids->ledger->hunting)
            add_predator_terms(boids, slot, watcher.vision, lane, LANES, &own);
    }
    SteeringSums sums = {reduce_sum<LANES>(own.separation), reduce_sum<LANES>(own.alignment),
                         reduce_sum<LANES>(own.cohesion), reduce_sum<LANES>(own.fleeing)};
    if (lane == 0 && living)
        move_prey(boids, slot, &sums);
    else if (lane == 0 && slot < boids->rules.prey)
        keep_dead_prey(boids, slot);
}

enum : uint32_t { FEW_LANES = 4 };

static size_t fly(const PhaseArgs *args)
{
    Gpu *gpu = (Gpu *)args->backend;
    const Boids *boids = (const Boids *)args->state;
    uint64_t prey = boids->rules.prey;
    uint32_t lanes = threads_per_agent(gpu, boids->rules.prey);
    if (lanes >= WARP)
        gpu_launch<fly_in_lanes_body<WARP>>(gpu, blocks_for(prey * WARP), boids, args->tick);
    else if (lanes >= FEW_LANES)
        gpu_launch<fly_in_lanes_body<FEW_LANES>>(gpu, blocks_for(prey * FEW_LANES), boids,
                                                 args->tick);
    else
        fly_with_one_thread_each(gpu, boids);
    return 1;
}

/* One warp searches for each predator's target. */
RULE void chase_body(const Boids *boids, Task task)
{
    size_t id = thread_index() / WARP;
    uint32_t lane = threadIdx.x % WARP;
    if (id >= boids->rules.predators)
        return;

    /* Only lane 0 reads the predator, since that lane also writes it. */
    Point at = lane == 0 ? boids->predators[id].at : Point{};
    float range = lane == 0 ? hunting_range(boids, id) : 0;
    at = Point{from_lane_0(at.x), from_lane_0(at.y), from_lane_0(at.z)};
    Closest best = closest_within(boids, at, from_lane_0(range), NO_PREY, lane, WARP);
    for (int apart = WARP / 2; apart > 0; apart /= 2)
        best = closer_of(boids, best,
                         Closest{__shfl_xor_sync(FULL_WARP_MASK, best.slot, apart),
                                 __shfl_xor_sync(FULL_WARP_MASK, best.square, apart)});
    if (lane == 0)
        pursue(boids, task.tick, id, best.slot);
}

static size_t chase_in_warps(const PhaseArgs *args)
{
    Gpu *gpu = (Gpu *)args->backend;
    const Boids *boids = (const Boids *)args->state;
    if (threads_per_agent(gpu, boids->rules.predators) < WARP)
        return 0;
    gpu_launch<chase_body>(gpu, blocks_for((uint64_t)boids->rules.predators * WARP), boids,
                           args->tick);
    return 1;
}

static size_t sort_and_pack(const PhaseArgs *args)
{
    const Boids *boids = (const Boids *)args->state;
    gpu_sort<locate_prey, place_prey_and_packed>((Gpu *)args->backend, boids, boids->prey_hash,
                                                 args->tick, boids->rules.prey);
    return 1;
}

/* With warps to spare, one long slot range keeps every lane busy, whereas short ranges would each
 * wait for memory in turn. With one thread for each prey, wider rows keep its list of ranges short.
 */
static SpatialShape shape(void *gpu, size_t prey, double reach)
{
    uint32_t lanes = threads_per_agent((Gpu *)gpu, (uint32_t)prey);
    return spatial_shape(lanes >= 2 * WARP ? 0 : prey, lanes < FEW_LANES ? 1.5 * reach : reach, 3,
                         SPACE_TORUS);
}

static constexpr auto tuned = TunedPhases<PHASE_COUNT>()
                                  .with(PHASE_sort_prey, sort_and_pack)
                                  .with(PHASE_fly_prey, fly)
                                  .with(PHASE_chase, chase_in_warps);
extern const PhaseList boids_gpu = {phases, PHASE_COUNT, tuned.at, shape};
