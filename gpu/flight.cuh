/* The flight kernel for enough prey to fill the card: one thread for each prey.
 *
 * A warp runs as long as its slowest lane, so the kernel evens out the lanes' work in three ways:
 *
 * 1. Each thread lists its prey's ranges of slots first. The search is then one flat loop, and a
 *    lane never waits for another to finish a row of bins.
 * 2. The block sorts its prey by their number of candidates, and a warp takes 32 that are alike.
 * 3. A close neighbour needs a division and more loads. Those are listed, and done together. */
#pragma once

#include "gpu/block_scan.cuh"
#include "gpu/packed_prey.cuh"
#include "gpu/torus_search.cuh"

/* A step of the loop covers STEP neighbouring slots. */
enum : uint32_t { STEP = 4, MAX_RANGES = 20, MAX_CLOSE = 8, FLIGHT_BLOCKS = 3 };

/* The number of steps of a prey whose ranges do not fit. A second kernel moves it. */
enum : uint32_t { NOT_LISTED = UINT32_MAX };

/* The last index is a thread, so that the lanes of a warp use different banks. */
struct FlightLists {
    uint32_t range_first[MAX_RANGES][BLOCK];
    uint16_t range_length[MAX_RANGES][BLOCK];
    uint16_t steps[BLOCK];
    uint32_t close[MAX_CLOSE][BLOCK];
    uint32_t class_start[BLOCK];
    uint8_t order[BLOCK];
};

/* Lists the ranges that are not empty, and returns their steps or NOT_LISTED. */
RULE uint32_t list_ranges(const Boids *boids, uint32_t slot, FlightLists *lists)
{
    float reach = view_reach(&boids->rules, packed_prey(boids)[slot].vision);
    if (!fits_16_bits(boids, reach))
        return NOT_LISTED;
    uint32_t ranges = 0;
    uint32_t steps = 0;
    search_torus(&boids->prey_hash, flock_point(&boids->sorted, slot), reach,
                 [&](uint32_t first, uint32_t end) {
                     if (ranges < MAX_RANGES) {
                         lists->range_first[ranges][threadIdx.x] = first;
                         lists->range_length[ranges][threadIdx.x] = (uint16_t)(end - first);
                     }
                     ranges += first < end;
                     steps += (end - first + STEP - 1) / STEP;
                 });
    return ranges <= MAX_RANGES && steps <= MAX_CANDIDATES / STEP ? steps : NOT_LISTED;
}

/* A logarithm of the count, from 0 to 255: the exponent and first four bits of it as a float. */
RULE uint32_t work_class(uint32_t steps)
{
    return (__float_as_uint((float)(steps + 1)) - __float_as_uint(1.0F)) >> 19;
}

/* Sorts the block's threads by their steps, and returns the one whose prey this thread takes.
 */
RULE uint32_t deal_by_work(FlightLists *lists, uint32_t steps)
{
    lists->steps[threadIdx.x] = (uint16_t)steps;
    lists->class_start[threadIdx.x] = 0;
    __syncthreads();
    uint32_t rank = shared_increment(&lists->class_start[work_class(steps)]);
    __syncthreads();
    lists->class_start[threadIdx.x] = block_prefix(lists->class_start[threadIdx.x]);
    __syncthreads();
    lists->order[lists->class_start[work_class(steps)] + rank] = (uint8_t)threadIdx.x;
    __syncthreads();
    return lists->order[threadIdx.x];
}

RULE uint32_t most_in_warp(uint32_t value)
{
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        uint32_t other = __shfl_xor_sync(FULL_WARP_MASK, value, distance);
        value = MAX(value, other);
    }
    return value;
}

/* Empties this thread's list of close prey. An entry is a step's first slot, and below that a bit
 * for each of its slots that is close. */
RULE void add_close_list(const Boids *boids, const Watcher &watcher, const FlightLists *lists,
                         uint32_t *count, Sum *separation, Term *detail)
{
#pragma unroll 1
    for (uint32_t entry = 0; entry % (1 << STEP) != 0 || *count > 0; entry &= entry - 1) {
        if (entry % (1 << STEP) == 0)
            entry = lists->close[--*count][threadIdx.x];
        SteeringSums sums = {*separation};
        add_close_prey(boids, watcher, (entry >> STEP) + (uint32_t)__ffs((int)entry) - 1, &sums);
        *separation = sums.separation;
        *detail = term_add(*detail, Term{(int32_t)sums.cohesion.x, (int32_t)sums.cohesion.y,
                                         (int32_t)sums.cohesion.z});
    }
}

/* Adds the first STEP of `length` slots, and returns a bit for each that may be close. It issues
 * all of its loads before it uses any, and does not branch. */
RULE uint32_t add_step(const PackedPrey *prey, const Watcher &watcher, uint32_t first,
                       int32_t length, PackedSums *packed)
{
    PackedPrey other[STEP];
    for (int32_t i = 0; i < (int32_t)STEP; i++)
        other[i] = load_prey(prey + (first + (uint32_t)MIN(i, length - 1)));
    uint32_t close = 0;
    for (int32_t i = 0; i < (int32_t)STEP; i++) {
        if (add_candidate(watcher, other[i], i < length, packed))
            close |= 1U << i;
    }
    return close;
}

/* Searches the ranges that thread `lister` listed. The whole warp must call this. */
RULE SteeringSums search_listed(const Boids *boids, const Watcher &watcher, FlightLists *lists,
                                uint32_t lister, uint32_t steps)
{
    const PackedPrey *prey = packed_prey(boids);
    Sum separation = {};
    Term detail = {}; /* of cohesion; 32 bits are enough, and save registers */
    PackedSums packed = {};
    uint32_t range = 0;
    uint32_t first = 0;
    int32_t length = 0;
    uint32_t listed = 0;
    for (uint32_t left = most_in_warp(steps); left-- > 0;) {
        if (left < steps) {
            if (length <= 0) {
                first = lists->range_first[range][lister];
                length = lists->range_length[range++][lister];
            }
            if (uint32_t close = add_step(prey, watcher, first, length, &packed))
                lists->close[listed++][threadIdx.x] = first << STEP | close;
            first += STEP;
            length -= (int32_t)STEP;
        }
        if (__any_sync(FULL_WARP_MASK, listed == MAX_CLOSE) || left == 0)
            add_close_list(boids, watcher, lists, &listed, &separation, &detail);
    }
    SteeringSums sums = {separation};
    sum_add(&sums.cohesion, detail);
    add_packed_sums(packed, &sums);
    remove_own_velocity(boids, watcher.slot, &sums);
    return sums;
}

/* This comes before the search for prey, whose sums would otherwise hold many registers. */
RULE Vec3 search_predators(const Boids *boids, const Watcher &watcher)
{
    const BoidRules *rules = &boids->rules;
    const Point at = flock_point(&boids->sorted, watcher.slot);
    Sum fleeing = {};
    if (boids->ledger->hunting)
        search_torus(&boids->predator_hash, at, watcher.vision / rules->world_size,
                     [&](uint32_t first, uint32_t end) {
#pragma unroll 1
                         for (uint32_t slot = first; slot < end; slot++)
                             add_threat(rules, at, boids->threats[slot], watcher.vision, &fleeing);
                     });
    return sum_vector(fleeing);
}

RULE void finish_flight(const Boids *boids, uint32_t slot, const SteeringSums &sums, Vec3 fleeing)
{
    steer_and_move(boids, slot, sum_vector(sums.separation), sum_vector(sums.alignment),
                   sum_vector(sums.cohesion), fleeing);
}

/* By slot. The sort has finished with this array. */
RULE uint32_t *unlisted_flags(const Boids *boids)
{
    return boids->prey_hash.rank;
}

RULE void fly_body(const Boids *boids, Task task UNUSED)
{
    __shared__ FlightLists lists;
    const uint32_t first = blockIdx.x * BLOCK;
    const uint32_t living = spatial_active_count(&boids->prey_hash);
    uint32_t slot = first + threadIdx.x;
    if (slot >= living && slot < boids->rules.prey)
        keep_dead_prey(boids, slot);
    if (first >= living)
        return;

    uint32_t steps = slot < living ? list_ranges(boids, slot, &lists) : 0;
    if (slot < living)
        unlisted_flags(boids)[slot] = steps == NOT_LISTED;
    uint32_t lister = deal_by_work(&lists, steps == NOT_LISTED ? 0 : steps);
    steps = lists.steps[lister];
    slot = first + lister;
    const Watcher watcher = watcher_at(boids, MIN(slot, living - 1));
    Vec3 fleeing = steps > 0 ? search_predators(boids, watcher) : Vec3{};
    SteeringSums sums = search_listed(boids, watcher, &lists, lister, steps);
    if (steps > 0) /* a listed prey is its own candidate */
        finish_flight(boids, slot, sums, fleeing);
}

/* This is a kernel of its own, or its registers would limit the occupancy of the other. */
RULE void fly_unlisted_body(const Boids *boids, Task task UNUSED)
{
    if (thread_index() >= spatial_active_count(&boids->prey_hash) ||
        !unlisted_flags(boids)[thread_index()])
        return;
    const Watcher watcher = watcher_at(boids, (uint32_t)thread_index());
    Vec3 fleeing = search_predators(boids, watcher);
    finish_flight(boids, watcher.slot, search_prey<1>(boids, watcher), fleeing);
}

static inline void fly_with_one_thread_each(Gpu *gpu, const Boids *boids)
{
    uint32_t blocks = blocks_for(boids->rules.prey);
    gpu_launch<fly_body, BLOCK, FLIGHT_BLOCKS>(gpu, blocks, boids, Tick{});
    gpu_launch<fly_unlisted_body>(gpu, blocks, boids, Tick{});
}
