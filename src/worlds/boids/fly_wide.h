/* The boids' tick in vectors, bit for bit as the rules have it. It is compiled once for each width.
 *
 * Each prey glances at its neighbours by itself. For everything else a group of prey that lie next
 * to each other in the hash fill the lanes, and the loops call the rules, for the compiler to
 * vectorise. */
#pragma once

#include "worlds/boids/cpu.h"
#include "worlds/boids/glance.h"
#include "worlds/boids/hunting.h"
#include "worlds/boids/slot_set.h"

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
}

/* Takes back out of a glance's sums those that prove to be out of view. */
WIDE void settle_doubts(const Boids *boids, uint32_t self, float vision, uint32_t first,
                        uint32_t bits, int32_t *sums)
{
    const BoidRules *rules = &boids->rules;
    for (; bits; bits &= bits - 1) {
        uint32_t other = first + (uint32_t)__builtin_ctz(bits);
        const CoarseFlock *flock = &boids->coarse;
        Term company = {(int16_t)(flock->x[other] - flock->x[self]),
                        (int16_t)(flock->y[other] - flock->y[self]),
                        (int16_t)(flock->z[other] - flock->z[self])};
        int32_t unseen = !in_view(company, coarse_limit(rules, vision));
        const int32_t terms[] = {company.x,        company.y,        company.z,
                                 flock->vx[other], flock->vy[other], flock->vz[other]};
        for (size_t i = 0; i < COUNT_OF(terms); i++)
            sums[i] += unseen * terms[i];
    }
}

typedef struct {
    int32_t x[GROUP], y[GROUP], z[GROUP];
} Terms;

WIDE void terms_add(Terms *terms, size_t lane, Term term)
{
    terms->x[lane] += term.x;
    terms->y[lane] += term.y;
    terms->z[lane] += term.z;
}

WIDE void crowd_from(const Boids *boids, Group *group, const uint32_t *others, uint32_t count)
{
    const BoidRules *rules = &boids->rules;
    Terms crowding = {0};
    Terms detail = {0};
    for (uint32_t i = 0; i < count; i++) {
        Point there = flock_point(&boids->sorted, others[i]);
        EACH_LANE (lane) {
            Point at = flock_point(&boids->sorted, group->first + lane);
            float radius = crowding_radius(rules, group->gene[GENE_PREY_VISION][lane]);
            Vec3 offset = offset_between(rules, at, there);
            terms_add(&crowding, lane, crowding_term(offset, radius));
            terms_add(&detail, lane, company_detail(rules, at, there, is_within(offset, radius)));
        }
    }
    EACH_LANE (lane) {
        sums_add(&group->crowding, lane,
                 (Term){crowding.x[lane], crowding.y[lane], crowding.z[lane]});
        sums_add(&group->company, lane, (Term){detail.x[lane], detail.y[lane], detail.z[lane]});
    }
}

/* Empties the set. */
WIDE void look_closely(const Boids *boids, Group *group, SlotSet *close)
{
    enum { MOST_TERMS = 31 }; /* that 32 bits can add up */
    uint32_t others[MOST_TERMS];
    uint32_t count = 0;
    for (uint32_t first = 0, bits = 0; set_take(close, &first, &bits);) {
        for (; bits; bits &= bits - 1) {
            others[count++] = first + (uint32_t)__builtin_ctz(bits);
            if (count == MOST_TERMS) {
                crowd_from(boids, group, others, count);
                count = 0;
            }
        }
    }
    crowd_from(boids, group, others, count);
}

typedef struct {
    Steps steps;
    SlotSet close; /* those that may be crowding any of the group */
} Workspace;

/* `ends` gets the end of each lane's steps. */
WIDE bool plan_glances(const Boids *boids, const Group *group, Steps *steps, uint32_t *ends)
{
    const SpatialHash *hash = &boids->prey_hash;
    const uint32_t *const along[] = {boids->sorted.x, boids->sorted.y, boids->sorted.z};
    const uint32_t bins[] = {hash->shape.nx, hash->shape.ny, hash->shape.nz};
    Span spans[3][GROUP];
    for (int axis = 0; axis < 3; axis++) {
        EACH_LANE (lane)
            spans[axis][lane] = spatial_span_on_torus(
                along[axis][group->first + lane],
                view_reach(&boids->rules, group->gene[GENE_PREY_VISION][lane]), bins[axis]);
    }
    bool fits = fits_16_bits(boids, group->widest);
    steps->count = 0;
    for (uint32_t lane = 0; fits && lane < group->count; lane++) {
        fits = glance_plan(steps, lane, hash, spans[0][lane], spans[1][lane], spans[2][lane]);
        ends[lane] = steps->count;
    }
    return fits;
}

/* Returns false if the crowd is too dense, or the world too wide, for 16 bits. */
WIDE bool group_look_at_prey(const Boids *boids, Group *group, Workspace *space)
{
    Steps *steps = &space->steps;
    uint32_t ends[1 + GROUP] = {0};
    if (bounds_for(&boids->rules, group->widest).seen > INT16_MAX ||
        !plan_glances(boids, group, steps, ends + 1))
        return false;
    int32_t crowding[GROUP], sure[GROUP], seen[GROUP];
    EACH_LANE (lane) {
        Bounds bounds = bounds_for(&boids->rules, group->gene[GENE_PREY_VISION][lane]);
        crowding[lane] = bounds.crowding;
        sure[lane] = bounds.sure;
        seen[lane] = bounds.seen;
    }
    int32_t sums[GROUP][8] = {0};
    for (size_t lane = 0; lane < group->count; lane++)
        glance_take(steps, ends[lane], ends[lane + 1], &boids->coarse, group->first + lane,
                    (Bounds){crowding[lane], sure[lane], seen[lane]}, sums[lane]);

    EACH_NOTED (step, steps, unsure) {
        uint32_t lane = steps->lane[step];
        settle_doubts(boids, group->first + lane, group->gene[GENE_PREY_VISION][lane],
                      steps->first[step], bits_of_shorts(steps->unsure[step]), sums[lane]);
    }
    bool fits = true;
    glance_drop_selves(steps, group->first);
    EACH_NOTED (step, steps, close)
        fits =
            fits && set_add(&space->close, steps->first[step], bits_of_shorts(steps->close[step]));

    const CoarseFlock *flock = &boids->coarse;
    EACH_LANE (lane) {
        size_t self = group->first + lane;
        group->company.x[lane] = -DETAIL * (double)sums[lane][0];
        group->company.y[lane] = -DETAIL * (double)sums[lane][1];
        group->company.z[lane] = -DETAIL * (double)sums[lane][2];
        group->heading.x[lane] = -(sums[lane][3] + flock->vx[self]);
        group->heading.y[lane] = -(sums[lane][4] + flock->vy[self]);
        group->heading.z[lane] = -(sums[lane][5] + flock->vz[self]);
    }
    look_closely(boids, group, &space->close);
    return fits;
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
    group->half.x = enclose(boids->sorted.x + group->first, group->count, &group->centre.x);
    group->half.y = enclose(boids->sorted.y + group->first, group->count, &group->centre.y);
    group->half.z = enclose(boids->sorted.z + group->first, group->count, &group->centre.z);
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

WIDE void fly_groups(const Job *job, uint32_t first, uint32_t end)
{
    const Boids boids = *(const Boids *)job->state;
    uint32_t living = spatial_present(&boids.prey_hash);
    Workspace space;
    space.close = (SlotSet){0};
    for (uint32_t number = first; number < end; number++) {
        Group group = {.first = number * GROUP, .count = MIN(living - number * GROUP, GROUP)};
        gather(&boids, &group);
        if (!group_look_at_prey(&boids, &group, &space)) {
            boids_fly_plain(job, number, number + 1);
            continue;
        }
        if (boids.ledger->hunting)
            group_look_at_predators(&boids, &group);
        group_move(&boids, &group);
    }
}

/* Each lane keeps the nearest that it has met, and the lower id at one distance. */
WIDE Closest closest_by_lanes(const Boids *boids, Point at, float range)
{
    float squares[GROUP];
    uint32_t slots[GROUP], ids[GROUP];
    EACH_LANE (lane) {
        squares[lane] = range * range;
        slots[lane] = NOBODY;
        ids[lane] = 0;
    }
    Search search = search_around(&boids->prey_hash, at, range / boids->rules.side);
    for (Strip strip; search_next(&search, &boids->prey_hash, &strip);) {
        for (uint32_t first = strip.first; first < strip.end; first += GROUP) {
            EACH_LANE (lane) {
                uint32_t slot = first + (uint32_t)lane;
                uint32_t id = boids->sorted.id[first + lane];
                Vec3 offset =
                    offset_between(&boids->rules, at, flock_point(&boids->sorted, first + lane));
                float square = vec3_dot(offset, offset);
                bool closer = (slot < strip.end) & ((square < squares[lane]) |
                                                    ((square == squares[lane]) & (id < ids[lane])));
                squares[lane] = closer ? square : squares[lane];
                slots[lane] = closer ? slot : slots[lane];
                ids[lane] = closer ? id : ids[lane];
            }
        }
    }
    float least = squares[0];
    for (size_t lane = 1; lane < GROUP; lane++)
        least = MIN(least, squares[lane]);
    uint64_t best = UINT64_MAX;
    for (size_t lane = 0; lane < GROUP; lane++)
        best = MIN(best,
                   squares[lane] == least ? (uint64_t)ids[lane] << 32 | slots[lane] : UINT64_MAX);
    return (Closest){(uint32_t)best, least};
}

WIDE void chase_widely(const Job *job, uint32_t first, uint32_t end)
{
    const Boids boids = *(const Boids *)job->state;
    for (uint32_t id = first; id < end; id++) {
        float range = hunting_range(&boids, id);
        Closest best = {NOBODY};
        for (float reach = 0; best.slot == NOBODY && reach < range;) {
            reach = wider_reach(&boids, reach);
            best = closest_by_lanes(&boids, boids.predators[id].at, MIN(reach, range));
        }
        pursue(&boids, job->tick, id, best.slot);
    }
}
