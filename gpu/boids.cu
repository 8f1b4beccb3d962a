/* Boids on the GPU. A tick is five launches for a small flock, with no word to the host. */
#include "gpu/sort.cuh"
#include "worlds/boids/breeding.h"
#include "worlds/boids/flocking.h"
#include "worlds/boids/generation.h"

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
RULE void glance_along(const Boids *boids, uint32_t self, float vision, SlotRange strip,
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
    for (uint32_t other = strip.first + threadIdx.x % LANES; other < strip.end; other += LANES) {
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
    for (SlotRange strip; search_next(&search, &boids->prey_hash, &strip);) {
        for (; strip.first < strip.end; strip.first += longest)
            glance_along<LANES>(boids, self, vision,
                                SlotRange{strip.first, MIN(strip.first + longest, strip.end)},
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
    bool living = slot < spatial_present(&boids.prey_hash);
    Sight own = living ? glance_around<LANES>(&boids, slot) : Sight{};
    Sight sight = {pooled<LANES>(own.crowding), pooled<LANES>(own.heading),
                   pooled<LANES>(own.company), pooled<LANES>(own.danger)};
    if (lane == 0 && living)
        move_prey(&boids, slot, &sight);
    else if (lane == 0 && slot < boids.prey_count)
        keep_dead_prey(&boids, slot);
}

template <uint32_t LANES>
static void fly_prey_with(Gpu *gpu, const Boids *boids)
{
    gpu_launch(gpu, fly_kernel<LANES>, blocks_for((uint64_t)boids->prey_count * LANES), BLOCK,
               *boids);
}

/* Even a million fly faster with two lanes each than with one, once flocks make the strips uneven.
 */
static void fly_prey(Gpu *gpu, const Boids *boids)
{
    uint32_t lanes = lanes_for(gpu, boids->prey_count);
    if (lanes >= WARP)
        fly_prey_with<WARP>(gpu, boids);
    else if (lanes >= 4)
        fly_prey_with<4>(gpu, boids);
    else
        fly_prey_with<2>(gpu, boids);
}

/* A warp looks for each predator's target. */
static __global__ void __launch_bounds__(BLOCK, 1) chase_kernel(const Boids boids, DeviceTick tick)
{
    size_t id = thread_number() / WARP;
    uint32_t lane = threadIdx.x % WARP;
    if (id >= boids.predator_count)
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

static void chase_prey(Gpu *gpu, const Boids *boids, DeviceTick tick)
{
    if (lanes_for(gpu, boids->predator_count) >= WARP)
        gpu_launch(gpu, chase_kernel, blocks_for((uint64_t)boids->predator_count * WARP), BLOCK,
                   *boids, tick);
    else
        gpu_each<chase>(gpu, boids, tick, boids->predator_count);
}

static void sort_prey(Gpu *gpu, const Boids *boids, DeviceTick tick)
{
    gpu_sort<locate_prey, place_prey_and_packed>(gpu, boids, boids->prey_hash, tick,
                                                 boids->prey_count);
}

/* With warps to spare, one long strip keeps every lane busy, where short ones would each wait on
 * memory in turn. */
static SpatialShape shape(void *gpu, size_t prey, double reach)
{
    return spatial_shape(lanes_for((Gpu *)gpu, (uint32_t)prey) >= 2 * WARP ? 0 : prey, reach, 3,
                         SPACE_TORUS);
}

static void fly(void *on, const Boids *boids, Tick first, uint64_t ticks, bool hunting)
{
    Gpu *gpu = (Gpu *)on;
    gpu_run_ticks(gpu, first, ticks, [=](DeviceTick tick) {
        sort_prey(gpu, boids, tick);
        if (hunting)
            gpu_sort<locate_predator, place_predator>(gpu, boids, boids->predator_hash, tick,
                                                      boids->predator_count);
        fly_prey(gpu, boids);
        if (hunting) {
            chase_prey(gpu, boids, tick);
            gpu_each<settle_attack>(gpu, boids, tick, boids->predator_count);
        }
    });
}

static void renew_prey(void *on, const Boids *boids, Tick now)
{
    Gpu *gpu = (Gpu *)on;
    DeviceTick tick = gpu_tick(gpu, now);
    gpu_each<mark_parent>(gpu, boids, tick, boids->prey_count + 1);
    gpu_scan(gpu, boids->parent_rank, boids->prey_count + 1);
    gpu_each<list_parent>(gpu, boids, tick, boids->prey_count);
    gpu_each<breed_prey>(gpu, boids, tick, boids->prey_count);
    gpu_each<replace_prey>(gpu, boids, tick, boids->prey_count);
    gpu_each<scatter_prey>(gpu, boids, tick, boids->prey_count);
}

static void renew_predators(void *on, const Boids *boids, Tick now)
{
    Gpu *gpu = (Gpu *)on;
    DeviceTick tick = gpu_tick(gpu, now);
    gpu_each<breed_predator>(gpu, boids, tick, boids->predator_count);
    gpu_each<replace_predator>(gpu, boids, tick, boids->predator_count);
}

static void scatter_predators(void *on, const Boids *boids, Tick now)
{
    Gpu *gpu = (Gpu *)on;
    gpu_each<scatter_predator>(gpu, boids, gpu_tick(gpu, now), boids->predator_count);
}

static void measure(void *on, const Boids *boids, int spacing)
{
    Gpu *gpu = (Gpu *)on;
    DeviceTick tick = gpu_any_tick(gpu);
    sort_prey(gpu, boids, tick);
    gpu_sum<measure_spacing>(gpu, boids, tick, boids->ledger->spacing + spacing, boids->prey_count);
}

static void tally(void *gpu, const void *state, int64_t *sums)
{
    const Boids *boids = (const Boids *)state;
    gpu_tally<tally_boids, BoidSums>((Gpu *)gpu, boids, sums, boids_tally_items(boids));
}

static void sample(void *gpu, const void *state, const View *view, uint32_t *words)
{
    const Boids *boids = (const Boids *)state;
    gpu_sample<sample_boids>((Gpu *)gpu, boids, view, words, boids_tally_items(boids));
}

static uint64_t advance(void *gpu, void *state, Tick first, uint64_t ticks)
{
    static const BoidSteps steps = {
        renew_prey, renew_predators, scatter_predators, fly, measure, shape, tally};
    return boids_advance(&steps, gpu, (Boids *)state, first, ticks);
}

extern const Engine boids_gpu = {advance, tally, sample};
