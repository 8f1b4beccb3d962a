/* The boids' fixed-point steering, against the rules in double precision. */
#include "tests/support/worlds.h"
#include "worlds/boids/flocking.h"

typedef struct {
    double at[3];
} Exact;

static Exact exact_of(Vec3 v)
{
    return (Exact){{(double)v.x, (double)v.y, (double)v.z}};
}

static double length(Exact v)
{
    return hypot(hypot(v.at[0], v.at[1]), v.at[2]);
}

static Exact plus(Exact a, Exact b, double times)
{
    for (int i = 0; i < 3; i++)
        a.at[i] += times * b.at[i];
    return a;
}

static Exact resized(Exact v, double size)
{
    return plus((Exact){0}, v, size / length(v));
}

static double degrees_between(Exact a, Term b)
{
    Exact unit = resized((Exact){{b.x, b.y, b.z}}, 1);
    return 2 * asin(length(plus(resized(a, 1), unit, -1)) / 2) * 180 / M_PI;
}

static Exact exact_offset(const BoidRules *rules, Point from, Point to)
{
    Exact units = {{(int32_t)(to.x - from.x), (int32_t)(to.y - from.y), (int32_t)(to.z - from.z)}};
    return plus((Exact){0}, units, (double)rules->world_size * 0x1p-32);
}

static void check_directions(const char *settings)
{
    Sim *sim = open_sim("boids", 1, settings);
    const BoidRules *rules = &((const Boids *)sim->host.data)->rules;
    int wrong[4] = {0};
    for (uint32_t i = 0; i < 20000; i++) {
        double distance =
            (double)CONTACT_DISTANCE * pow(599.9 / (double)CONTACT_DISTANCE, i / 19999.0);
        RandomDraw draw = random_draw((Tick){0}, 0, i, 0);
        Vec3 direction = random_unit_vector(draw.word[3], draw.word[0]);
        Point from = {draw.word[0], draw.word[1], draw.word[2]};
        Point to = moved_by(rules, from, vec3_scale(direction, (float)distance));
        Exact offset = exact_offset(rules, from, to);
        Vec3 rounded = offset_between(rules, from, to);

        /* Written so that NAN, from a term of zero, is wrong too. */
        wrong[0] += !(degrees_between(offset, separation_term(rounded, 600)) < 0.02);
        wrong[1] += !(degrees_between(offset, fleeing_term(rules, rounded, 600)) < 0.05);
        wrong[2] += !(degrees_between(exact_of(direction),
                                      alignment_term(rules, vec3_scale(direction, 3))) < 0.02);
        Term cohesion = term_add(term_scale(cohesion_term(rules, from, to), DETAIL),
                                 term_if(cohesion_detail(rules, from, to), distance < 60));
        wrong[3] += !(degrees_between(offset, cohesion) < (distance < 1 ? 0.6 : 0.15));
    }

    cr_expect(wrong[0] + wrong[1] + wrong[2] + wrong[3] == 0,
              "%s: separation %d, fleeing %d, alignment %d, cohesion %d", settings, wrong[0],
              wrong[1], wrong[2], wrong[3]);
    sim_close(sim);
}

Test(steering, each_direction_holds_from_touching_to_the_widest_vision)
{
    check_directions("world_size=1400");
    check_directions("world_size=14000");
    check_directions("world_size=1e6");
}

static Exact exact_steer(Exact desired, Exact velocity)
{
    if (length(desired) == 0)
        return desired;
    Exact change = plus(resized(desired, 6), velocity, -1);
    return length(change) > 0.2 ? resized(change, 0.2) : change;
}

/* The manual's rule, by brute force, for the state at the start of the last tick. */
static Exact exact_velocity(const Boids *boids, uint32_t self)
{
    const float *gene = boids->prey_genes[boids->sorted.id[self]].gene;
    double vision = (double)gene[GENE_PREY_VISION];
    Point at = flock_point(&boids->sorted, self);
    Exact desired[4] = {0};
    for (uint32_t other = 0; other < spatial_active_count(&boids->prey_hash); other++) {
        Exact r = exact_offset(&boids->rules, at, flock_point(&boids->sorted, other));
        if (other == self || length(r) >= vision)
            continue;
        desired[0] = plus(desired[0], r, length(r) < 60 ? -pow(length(r), -2) : 0);
        desired[1] = plus(desired[1], exact_of(flock_velocity(&boids->sorted, other)), 1);
        desired[2] = plus(desired[2], r, 1);
    }
    for (uint32_t other = 0; other < boids->rules.predators; other++) {
        Exact r = exact_offset(&boids->rules, at, boids->threats[other]);
        desired[3] = plus(desired[3], r, length(r) < vision ? -pow(length(r), -3) : 0);
    }
    Exact old = exact_of(flock_velocity(&boids->sorted, self));
    Exact velocity = old;
    for (int i = 0; i < 4; i++)
        velocity = plus(velocity, exact_steer(desired[i], old), i < 3 ? (double)gene[i] : 2);
    return resized(velocity, CLAMP(length(velocity), 3, 6));
}

/* A neighbour within a coarse step of the edge of vision may fall on the other side of it, so a few
 * prey differ by more than rounding. */
static void check_tick(const char *settings)
{
    Sim *sim = open_sim("hunt", 2, settings);
    const Boids *boids = sim->host.data;
    advance(sim, 160);
    uint32_t living = spatial_active_count(&boids->prey_hash);
    uint32_t close = 0;
    double total = 0;
    for (uint32_t slot = 0; slot < living; slot++) {
        double error = length(
            plus(exact_velocity(boids, slot), exact_of(flock_velocity(&boids->prey, slot)), -1));
        close += error < 0.002;
        total += error;
    }
    cr_expect_gt(living, 500);
    cr_expect_gt(close, 0.97 * living, "%s: %u of %u", settings, close, living);
    cr_expect_lt(total / living, 0.001, "%s", settings);
    sim_close(sim);
}

Test(steering, a_whole_tick_follows_the_rule)
{
    check_tick("");
    check_tick("separation=0.45 alignment=0.35 cohesion=0.4 prey_vision=520");
    check_tick("separation=0.2 cohesion=2.5");
    check_tick("prey_vision=40");
}
