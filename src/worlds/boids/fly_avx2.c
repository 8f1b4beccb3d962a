/* The prey's steering in AVX2, bit for bit as flocking.h has it.
 *
 * Eight prey that are next to each other in the hash fill the lanes, and share one search. So no
 * sum is ever added across lanes, and no lane idles at the end of a strip. Only the 16-bit loop
 * over neighbours restates a rule: the other loops call flocking.h, for the compiler to vectorise.
 */
#include "core/wide.h"
#include "worlds/boids/cpu.h"
#include "worlds/boids/flocking.h"

#define EACH_LANE(lane) INDEPENDENT for (size_t lane = 0; lane < GROUP; lane++)

/* Doubles hold these whole numbers exactly, and unlike int64_t they convert in AVX2. */
typedef struct {
    double x[GROUP], y[GROUP], z[GROUP];
} Sums;

/* The last group may be short. Its spare lanes read past the living, see nothing and are dropped.
 */
typedef struct {
    uint32_t first, count;
    float gene[PREY_GENES][GROUP];
    Point centre;
    Vec3 half;
    float widest; /* vision */
    Sums crowding, heading, company, danger;
} Group;

WIDE void sums_add(Sums *sums, size_t lane, Term term)
{
    sums->x[lane] += term.x;
    sums->y[lane] += term.y;
    sums->z[lane] += term.z;
}

WIDE Vec3 sums_vector(const Sums *sums, size_t lane)
{
    return vec3((float)sums->x[lane], (float)sums->y[lane], (float)sums->z[lane]);
}

/* The middle and half the length of a stretch of the torus that holds these coordinates. */
WIDE float enclose(const uint32_t *coordinates, uint32_t count, uint32_t *middle)
{
    int32_t low = 0;
    int32_t high = 0;
    EACH_LANE (lane) {
        int32_t offset = (int32_t)(coordinates[lane] - coordinates[0]) & -((uint32_t)lane < count);
        low = MIN(low, offset);
        high = MAX(high, offset);
    }
    uint32_t half = ((uint32_t)high - (uint32_t)low) / 2;
    *middle = coordinates[0] + (uint32_t)low + half;
    return (float)half * 0x1p-32F;
}

WIDE void gather(const Boids *boids, Group *group)
{
    const uint32_t *id = boids->sorted.id + group->first;
    for (size_t lane = 0; lane < group->count; lane++) {
        __builtin_prefetch(&boids->prey_genes[id[lane + GROUP]]);
        for (int i = 0; i < PREY_GENES; i++)
            group->gene[i][lane] = boids->prey_genes[id[lane]].gene[i];
        group->widest = MAX(group->widest, group->gene[GENE_PREY_VISION][lane]);
    }
    group->half.x = enclose(boids->sorted.x + group->first, group->count, &group->centre.x);
    group->half.y = enclose(boids->sorted.y + group->first, group->count, &group->centre.y);
    group->half.z = enclose(boids->sorted.z + group->first, group->count, &group->centre.z);
}

/* In a wide world 16 bits wrap more than once. Could the search reach a prey so far off that it
 * would seem to be in view? */
WIDE bool could_alias(const Boids *boids, const Group *group)
{
    const BoidRules *rules = &boids->rules;
    const SpatialShape *shape = &boids->prey_hash.shape;
    float window = 0x1p16F * rules->coarse_unit / rules->side;
    float half = MAX(MAX(group->half.x, group->half.y), group->half.z);
    float bin = 1 / (float)MIN(shape->nx, shape->ny);
    return rules->coarse_bits < 16 &&
           2 * (half + view_reach(rules, group->widest)) + bin > 0.99F * window;
}

/* The neighbours of one round of the 16-bit loop: too few to overflow its 32-bit sums. */
enum { ROUND_STRIPS = 64, ROUND_PAIRS = 2048 };

typedef struct {
    Strip strips[ROUND_STRIPS];
    uint32_t strip_count;
    Strip rest;                      /* of a strip that did not fit */
    uint32_t close[ROUND_PAIRS + 1]; /* twice the first slot of a pair, plus 1 if it has a second */
    uint32_t close_count;
} Round;

WIDE bool plan_round(const SpatialHash *hash, Search *search, Round *round)
{
    uint32_t count = 0;
    uint32_t room = 2 * (ROUND_PAIRS - ROUND_STRIPS);
    Strip strip = round->rest;
    while (count < ROUND_STRIPS && room > 0 &&
           (strip.first < strip.end || search_next(search, hash, &strip))) {
        uint32_t length = MIN(strip.end - strip.first, room);
        round->strips[count] = (Strip){strip.first, strip.first + length};
        count += length > 0;
        room -= length;
        strip.first += length;
    }
    round->rest = strip;
    round->strip_count = count;
    return count > 0;
}

WIDE void sums_add_lanes(Sums *sums, const Lanes axes[3], double scale)
{
    int32_t terms[3][GROUP];
    for (int axis = 0; axis < 3; axis++)
        lanes_store(terms[axis], axes[axis]);
    EACH_LANE (lane) {
        sums->x[lane] += scale * terms[0][lane];
        sums->y[lane] += scale * terms[1][lane];
        sums->z[lane] += scale * terms[2][lane];
    }
}

/* Sums company and heading over two neighbours at a time, and lists those that may be crowding. */
WIDE void look_coarsely(const Boids *boids, Group *group, Round *round)
{
    const BoidRules *rules = &boids->rules;
    const CoarseFlock flock = boids->coarse;
    uint32_t limits[GROUP];
    EACH_LANE (lane)
        limits[lane] = coarse_limit(rules, group->gene[GENE_PREY_VISION][lane]);
    const Sixteen limit = sixteen_double(limits);
    const Lanes close = lanes_flipped(
        coarse_limit(rules, crowding_radius(rules, group->widest) + 3 * rules->coarse_unit));
    const Pairs x = pairs_double(flock.x + group->first);
    const Pairs y = pairs_double(flock.y + group->first);
    const Pairs z = pairs_double(flock.z + group->first);

    Lanes company[3] = {0};
    Lanes heading[3] = {0};
    size_t close_count = 0;
    for (const Strip *strip = round->strips; strip < round->strips + round->strip_count; strip++) {
        for (size_t other = strip->first, end = strip->end; other < end; other += 2) {
            Pairs dx = pairs_sub(pairs_repeat(flock.x + other), x);
            Pairs dy = pairs_sub(pairs_repeat(flock.y + other), y);
            Pairs dz = pairs_sub(pairs_repeat(flock.z + other), z);
            Sixteen square = sixteen_squares(dx, dy, dz);
            bool both = other + 1 < end;
            Pairs seen = pairs_keep_second(sixteen_below(square, limit), both);
            company[0] = pairs_accumulate(company[0], dx, seen);
            company[1] = pairs_accumulate(company[1], dy, seen);
            company[2] = pairs_accumulate(company[2], dz, seen);
            heading[0] = pairs_accumulate(heading[0], pairs_repeat(flock.vx + other), seen);
            heading[1] = pairs_accumulate(heading[1], pairs_repeat(flock.vy + other), seen);
            heading[2] = pairs_accumulate(heading[2], pairs_repeat(flock.vz + other), seen);
            round->close[close_count] = (uint32_t)(2 * other + both);
            close_count += sixteen_any_below(square, close);
        }
    }
    round->close_count = (uint32_t)close_count;
    sums_add_lanes(&group->company, company, DETAIL);
    sums_add_lanes(&group->heading, heading, 1);
}

WIDE void look_closely(const Boids *boids, Group *group, const Round *round)
{
    const BoidRules *rules = &boids->rules;
    int32_t detail[3][GROUP] = {0};
    for (uint32_t i = 0; i < round->close_count; i++) {
        Point first = flock_point(&boids->sorted, round->close[i] / 2);
        Point second = flock_point(&boids->sorted, round->close[i] / 2 + 1);
        float has_second = (float)(round->close[i] % 2);
        EACH_LANE (lane) {
            Point at = flock_point(&boids->sorted, group->first + lane);
            float radius = crowding_radius(rules, group->gene[GENE_PREY_VISION][lane]);
            Vec3 a = offset_between(rules, at, first);
            Vec3 b = offset_between(rules, at, second);
            sums_add(&group->crowding, lane,
                     term_add(crowding_term(a, radius), crowding_term(b, radius * has_second)));
            Term both =
                term_add(company_detail(rules, at, first, is_within(a, radius)),
                         company_detail(rules, at, second, is_within(b, radius * has_second)));
            detail[0][lane] += both.x;
            detail[1][lane] += both.y;
            detail[2][lane] += both.z;
        }
    }
    EACH_LANE (lane)
        sums_add(&group->company, lane, (Term){detail[0][lane], detail[1][lane], detail[2][lane]});
}

WIDE void group_look_at_prey(const Boids *boids, Group *group)
{
    Search search = search_around_box(&boids->prey_hash, group->centre, group->half,
                                      view_reach(&boids->rules, group->widest));
    Round round;
    round.rest = (Strip){0, 0};
    while (plan_round(&boids->prey_hash, &search, &round)) {
        look_coarsely(boids, group, &round);
        look_closely(boids, group, &round);
    }

    /* Each prey saw itself, and only its heading made a difference. */
    EACH_LANE (lane) {
        Term own = heading_term(&boids->rules, flock_velocity(&boids->sorted, group->first + lane));
        sums_add(&group->heading, lane, term_scale(own, -1));
    }
}

WIDE void flee_from(const Boids *boids, Group *group, const uint32_t *threats, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        Point threat = boids->threats[threats[i]];
        EACH_LANE (lane) {
            Vec3 offset = offset_between(&boids->rules,
                                         flock_point(&boids->sorted, group->first + lane), threat);
            sums_add(&group->danger, lane,
                     danger_term(&boids->rules, offset, group->gene[GENE_PREY_VISION][lane]));
        }
    }
}

WIDE float gap_along(uint32_t centre, float half, uint32_t coordinate)
{
    float gap = fabsf(spatial_offset(centre, coordinate, SPACE_TORUS) * 0x1p-32F) - half;
    return gap + fabsf(gap); /* twice the gap, or 0 inside: a form that needs no branch */
}

/* Predators are sparse and their strips hold many that are out of view, so those are sifted out. */
WIDE void group_look_at_predators(const Boids *boids, Group *group)
{
    enum { SIEVE = 64 };
    Search search = search_around_box(&boids->predator_hash, group->centre, group->half,
                                      group->widest / boids->rules.side);
    for (Strip strip; search_next(&search, &boids->predator_hash, &strip);) {
        for (uint32_t first = strip.first; first < strip.end; first += SIEVE) {
            uint32_t count = MIN(strip.end - first, SIEVE);
            uint32_t near[SIEVE];
            INDEPENDENT
            for (size_t i = 0; i < count; i++) {
                Point at = boids->threats[first + i];
                Vec3 gap = vec3(gap_along(group->centre.x, group->half.x, at.x),
                                gap_along(group->centre.y, group->half.y, at.y),
                                gap_along(group->centre.z, group->half.z, at.z));
                near[i] = vec3_dot(gap, gap) <= 4 * search.reach * search.reach;
            }
            uint32_t threats[SIEVE];
            uint32_t kept = 0;
            for (uint32_t i = 0; i < count; i++) {
                threats[kept] = first + i;
                kept += near[i];
            }
            flee_from(boids, group, threats, kept);
        }
    }
}

WIDE void group_move(const Boids *boids, const Group *group)
{
    uint32_t id[GROUP], x[GROUP], y[GROUP], z[GROUP];
    float vx[GROUP], vy[GROUP], vz[GROUP];
    const Flock moved = {id, x, y, z, vx, vy, vz};
    const size_t first = group->first;
    EACH_LANE (lane) {
        PreyGenes genes = {{group->gene[0][lane], group->gene[1][lane], group->gene[2][lane],
                            group->gene[3][lane]}};
        Vec3 velocity =
            next_velocity(&boids->rules, flock_velocity(&boids->sorted, first + lane), genes,
                          sums_vector(&group->crowding, lane), sums_vector(&group->heading, lane),
                          sums_vector(&group->company, lane), sums_vector(&group->danger, lane));
        Point at = moved_by(&boids->rules, flock_point(&boids->sorted, first + lane), velocity);
        flock_set(&moved, lane, boids->sorted.id[first + lane], at, velocity);
    }
    if (group->count == GROUP) {
        EACH_LANE (lane)
            flock_copy(&boids->prey, first + lane, &moved, lane);
        memset(boids->alive + first, 1, GROUP);
        return;
    }
    for (size_t lane = 0; lane < group->count; lane++) {
        flock_copy(&boids->prey, first + lane, &moved, lane);
        boids->alive[first + lane] = 1;
    }
}

VECTOR_CODE void boids_fly_avx2(const Job *job, uint32_t first, uint32_t end)
{
    const Boids boids = *(const Boids *)job->state;
    uint32_t living = spatial_present(&boids.prey_hash);
    for (uint32_t number = first; number < end; number++) {
        Group group = {.first = number * GROUP, .count = MIN(living - number * GROUP, GROUP)};
        gather(&boids, &group);
        if (could_alias(&boids, &group)) {
            boids_fly_plain(job, number, number + 1);
            continue;
        }
        group_look_at_prey(&boids, &group);
        if (boids.ledger->hunting)
            group_look_at_predators(&boids, &group);
        group_move(&boids, &group);
    }
}
