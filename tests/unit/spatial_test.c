/* The spatial hash and its two searches, against brute force. */
#include "core/cpu_sort.h"
#include "tests/support/worlds.h"
#include "worlds/boids/simd/search.h"

enum { MAX_POINTS = 700 };

typedef struct {
    SpatialHash hash;
    uint32_t count;
    const Point *points;
    uint32_t *agent_in; /* by slot */
} Cloud;

/* Every seventh agent is left out of the hash. */
RULE bool is_absent(size_t agent)
{
    return agent % 7 == 6;
}

RULE void locate(const Cloud *cloud, Tick tick UNUSED, size_t agent)
{
    cloud->hash.bin[agent] = is_absent(agent) ? spatial_bins(&cloud->hash)
                                              : spatial_bin(&cloud->hash, cloud->points[agent]);
}

RULE void place(const Cloud *cloud, Tick tick UNUSED, size_t agent)
{
    cloud->agent_in[spatial_slot(&cloud->hash, agent)] = (uint32_t)agent;
}

EACH_LOOP(Cloud, locate, 1);
EACH_LOOP(Cloud, place, 1);

static double gap(uint32_t a, uint32_t b, float half, Boundary boundary)
{
    double apart = fabs((double)a - b) * 0x1p-32;
    return fmax((boundary == SPACE_TORUS ? fmin(apart, 1 - apart) : apart) - (double)half, 0);
}

typedef void Searcher(const Cloud *cloud, Point centre, Vec3 half, float reach, int *visits);

static void search_scalar(const Cloud *cloud, Point centre, Vec3 half, float reach, int *visits)
{
    Search search = search_around_box(&cloud->hash, centre, half, reach);
    for (SlotRange slots; search_next(&search, &cloud->hash, &slots);) {
        for (uint32_t slot = slots.first; slot < slots.end; slot++)
            visits[cloud->agent_in[slot]]++;
    }
}

static void search_in_chunks(const Cloud *cloud, Point centre, Vec3 half, float reach, int *visits)
{
    enum { LENGTH = 3, MAX_CHUNKS = 11 };
    SlotRanges ranges = {0};
    ranges_start(&ranges, &cloud->hash, centre, half, reach);
    while (ranges_refill(&ranges, &cloud->hash, cloud->count % 4)) {
        uint32_t first[MAX_CHUNKS + SPLIT_WIDTH];
        int32_t left[MAX_CHUNKS + SPLIT_WIDTH];
        size_t chunks = ranges_split(&ranges, LENGTH, MAX_CHUNKS, first, left);
        for (size_t chunk = 0; chunk < chunks; chunk++) {
            for (int32_t i = 0; i < MIN(left[chunk], LENGTH); i++)
                visits[cloud->agent_in[first[chunk] + (uint32_t)i]]++;
        }
    }
}

/* Counts the agents that a search misses, visits twice, or visits although they are absent. */
static int mistakes(Searcher *search, const Cloud *cloud, Point centre, Vec3 half, float reach)
{
    int visits[MAX_POINTS] = {0};
    search(cloud, centre, half, reach, visits);
    int wrong = 0;
    Boundary boundary = cloud->hash.shape.boundary;
    for (uint32_t i = 0; i < cloud->count; i++) {
        Point at = cloud->points[i];
        double distance = hypot(
            hypot(gap(at.x, centre.x, half.x, boundary), gap(at.y, centre.y, half.y, boundary)),
            gap(at.z, centre.z, half.z, boundary));
        wrong += is_absent(i)                ? visits[i] != 0
                 : distance <= (double)reach ? visits[i] != 1
                                             : visits[i] > 1;
    }
    return wrong;
}

/* Clumps sit on the edge where coordinates wrap, and a coarse lattice puts many exactly on bin
 * borders and exactly at the reach. */
static uint32_t coordinate(unsigned *seed, double spread, bool lattice)
{
    uint32_t at = (uint32_t)(int64_t)(uniform(seed, -spread, spread) * 0x1p31);
    return lattice ? at & 0xf0000000 : at;
}

static void check_random_cloud(unsigned *seed, int number)
{
    static Point points[MAX_POINTS];
    static uint32_t bin[MAX_POINTS], rank[MAX_POINTS], start[MAX_POINTS + 1], agent_in[MAX_POINTS];
    int dimensions = 2 + number % 2;
    Boundary boundary = number / 2 % 2 ? SPACE_TORUS : SPACE_WALLED;
    bool lattice = number % 5 == 0;
    uint32_t count = (uint32_t)uniform(seed, 1, number % 3 ? MAX_POINTS : 100);
    double spread = number % 7 < 4 ? 1 : exp(uniform(seed, -20, 0));
    for (uint32_t i = 0; i < count; i++) {
        points[i].x = coordinate(seed, spread, lattice);
        points[i].y = coordinate(seed, spread, lattice);
        points[i].z = dimensions == 3 ? coordinate(seed, spread, lattice) : 0;
    }

    /* The searches below use reaches unrelated to the one that the hash is shaped for. */
    SpatialShape shape = spatial_shape(count, exp(uniform(seed, -5, 0.5)), dimensions, boundary);
    if (number % 16 == 3)
        shape = spatial_shape_for_groups(count, 1, 1);
    Cloud cloud = {{shape, bin, rank, start}, count, points, agent_in};
    cr_assert_lt(spatial_bins(&cloud.hash), spatial_bin_rows(count));
    Cpu cpu = {.threads = 1 + number % 3, .always_split = true};
    cpu_sort(&cpu, &cloud.hash, &locate_loop, &place_loop, (PhaseArgs){.state = &cloud}, count);

    int wrong = 0;
    for (uint32_t i = 0; i < MIN(count, 40); i++) {
        float reach = lattice ? (float)(i % 18) / 16 : (float)exp(uniform(seed, -6, 1));
        float size = i % 2 ? 0 : (float)uniform(seed, 0, 0.5);
        Vec3 half = vec3(size, size / 2, size / 5);
        wrong += mistakes(search_scalar, &cloud, points[i], half, reach);
        if (boundary == SPACE_TORUS)
            wrong += mistakes(search_in_chunks, &cloud, points[i], half, reach);
    }
    cr_assert_eq(wrong, 0, "cloud %d", number);
}

Test(spatial, equals_brute_force)
{
    unsigned seed = 1;
    for (int number = 0; number < 840; number++)
        check_random_cloud(&seed, number);
}

Test(spatial, offsets_take_the_short_way_only_on_a_torus)
{
    const float unit = 100 * 0x1p-32F;
    const uint32_t one = (uint32_t)(0x1p32 / 100);
    cr_expect_float_eq(spatial_offset(51 * one, 49 * one, SPACE_TORUS) * unit, -2, 1e-4F);
    cr_expect_float_eq(spatial_offset(99 * one, one, SPACE_TORUS) * unit, 2, 1e-4F);
    cr_expect_float_eq(spatial_offset(99 * one, one, SPACE_WALLED) * unit, -98, 1e-4F);
}

Test(spatial, the_far_corner_has_the_last_bin)
{
    SpatialHash hash = {.shape = spatial_shape(5000, 10.0 / 105, 3, SPACE_TORUS)};
    cr_expect_eq(spatial_bin(&hash, (Point){UINT32_MAX, UINT32_MAX, UINT32_MAX}),
                 spatial_bins(&hash) - 1);
}

Test(spatial, wider_vision_gives_fewer_rows)
{
    cr_expect_lt(spatial_shape(1000, 520.0 / 1400, 3, SPACE_TORUS).ny,
                 spatial_shape(1000, 170.0 / 1400, 3, SPACE_TORUS).ny);
}
