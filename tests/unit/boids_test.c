/* The boids world's rules for hunting and breeding, and its statistics. */
#include "tests/support/worlds.h"
#include "worlds/boids/hunting.h"

/* Opens a world where the prey do not steer, so those at rest stay put, and the hunt has begun. */
static Sim *open_frozen(uint64_t seed, const char *settings)
{
    char all[400];
    snprintf(all, sizeof all,
             "settle_ticks=0 hunt_ticks=1000 gene_spread=0 steering_force=0 prey_min_speed=0 "
             "capture_radius=0 %s",
             settings);
    Sim *sim = open_sim("hunt", seed, all);
    advance(sim, 1);
    return sim;
}

static Point point(double x, double y)
{
    return (Point){(uint32_t)(x / 1400 * 0x1p32), (uint32_t)(y / 1400 * 0x1p32), 0};
}

static void put_prey(Sim *sim, uint32_t id, double x, double y)
{
    flock_set(&((Boids *)sim->host.data)->prey, id, id, point(x, y), vec3(0, 0, 0));
}

/* The predator heads along x. */
static Predator *put_predator(Sim *sim, uint32_t id, double x, double y)
{
    Predator *predator = &((Boids *)sim->host.data)->predators[id];
    *predator = (Predator){point(x, y), {1, 0, 0}, 0, 0};
    return predator;
}

Test(boids, a_predator_turns_by_its_gene_toward_the_nearest_prey_in_view)
{
    Sim *sim = open_frozen(1, "prey=2 predators=2");
    put_prey(sim, 0, 100, 1390); /* 110 away, across the edge */
    put_prey(sim, 1, 100, 220);
    const Predator *near = put_predator(sim, 0, 100, 100);
    const Predator *far = put_predator(sim, 1, 700, 700);
    advance(sim, 1);
    cr_expect_float_eq(atan2f(near->heading.y, near->heading.x), -0.05F, 1e-5F);
    cr_expect_eq(far->heading.x, 1);
    cr_expect_float_eq(far->at.x * 0x1p-32 * 1400, 709, 1e-3);
    sim_close(sim);
}

Test(boids, turning_is_right_at_every_angle)
{
    for (int degrees = 0; degrees <= 180; degrees += 5) {
        for (int tenths = 0; tenths <= 30; tenths += 3) {
            float radians = (float)(degrees * M_PI / 180);
            float most = (float)tenths / 10;
            Vec3 offset = degrees == 180 ? vec3(-1, 0, 0) : vec3(cosf(radians), sinf(radians), 0);
            Vec3 turned = turn_toward(vec3(1, 0, 0), offset, most);
            cr_expect_float_eq(atan2f(hypotf(turned.y, turned.z), turned.x), MIN(radians, most),
                               1e-4F, "%d degrees, at most %g", degrees, (double)most);
        }
    }
}

Test(boids, a_kill_needs_the_capture_radius_and_costs_the_handling_time)
{
    Sim *sim = open_frozen(1, "prey=2 predators=1 capture_radius@1=40 handling_ticks=3");
    put_prey(sim, 0, 150, 100);
    put_prey(sim, 1, 151, 101);
    const Predator *predator = put_predator(sim, 0, 100, 100);
    static const int alive[] = {2, 1, 1, 1, 1, 0};
    for (size_t tick = 0; tick < COUNT_OF(alive); tick++) {
        advance(sim, 1);
        cr_expect_eq(column(sim, "prey"), alive[tick], "tick %zu", tick);
        cr_expect(tick > 4 || predator->heading.y == 0, "it flies straight while it handles");
    }
    cr_expect_eq(predator->kills, 2);
    cr_expect_eq(report_of(sim).extinct_at[BOIDS_PREY], 7);
    sim_close(sim);
}

Test(boids, one_of_two_attackers_gets_the_kill_and_neither_is_favoured)
{
    uint32_t first = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        Sim *sim = open_frozen(seed, "prey=1 predators=2 capture_radius@1=40");
        put_prey(sim, 0, 120, 100);
        const Predator *a = put_predator(sim, 0, 100, 100);
        const Predator *b = put_predator(sim, 1, 90, 100);
        advance(sim, 1);
        cr_assert_eq(a->kills + b->kills, 1);
        first += a->kills;
        sim_close(sim);
    }
    cr_expect(first > 75 && first < 125, "%u of 200", first);
}

Test(boids, nearby_prey_confuse_a_predator_and_a_miss_costs_time)
{
    uint32_t kills = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        Sim *sim = open_frozen(seed, "prey=6 predators=1 capture_radius@1=40 confusion=0.5");
        put_prey(sim, 0, 120, 100);
        for (uint32_t id = 1; id <= 4; id++)
            put_prey(sim, id, 219, 100 + id);
        put_prey(sim, 5, 221, 100);
        const Predator *predator = put_predator(sim, 0, 100, 100);
        advance(sim, 1);
        cr_assert_eq(predator->busy, predator->kills ? 0 : 30);
        kills += predator->kills;
        sim_close(sim);
    }
    cr_expect_float_eq(kills / 600.0, 1 / (1 + 0.5 * 4), 0.045);
}

Test(boids, two_prey_at_rest_on_one_point_stay_finite)
{
    Sim *sim = open_sim("hunt", 1, "prey=2 predators=1 settle_ticks=0 capture_radius=0");
    advance(sim, 1);
    put_prey(sim, 0, 100, 100);
    put_prey(sim, 1, 100, 100);
    const Predator *predator = put_predator(sim, 0, 100, 100);
    advance(sim, 1);
    cr_expect_eq(vec3_length(flock_velocity(&((Boids *)sim->host.data)->prey, 0)), 3);
    advance(sim, 50);
    cr_expect_float_eq(vec3_length(predator->heading), 1, 1e-5F);
    cr_expect(isfinite(vec3_length(flock_velocity(&((Boids *)sim->host.data)->prey, 1))));
    sim_close(sim);
}

Test(boids, predators_wait_out_the_baseline_and_do_not_breed_in_it)
{
    Sim *sim = open_sim("boids", 1, "baseline_generations=2 settle_ticks=5 hunt_ticks=20");
    double turn = column(sim, "predator_turn");
    double cohesion = column(sim, "cohesion");
    advance(sim, 55);
    cr_expect_eq(column(sim, "generation"), 3);
    cr_expect_eq(column(sim, "predators"), 0);
    cr_expect_eq(column(sim, "survival"), 1);
    cr_expect_eq(column(sim, "predator_turn"), turn);
    cr_expect_neq(column(sim, "cohesion"), cohesion);
    advance(sim, 20);
    cr_expect_eq(column(sim, "predators"), 50);
    cr_expect_lt(column(sim, "survival"), 1);
    advance(sim, 1);
    cr_expect_neq(column(sim, "predator_turn"), turn);
    cr_expect_eq(column(sim, "survival"), 1);
    sim_close(sim);
}

Test(boids, spacing_matches_a_uniform_scatter_and_is_nan_until_measured)
{
    Sim *sim = open_sim("boids", 1, "prey=8000 world_size=2800 settle_ticks=1 hunt_ticks=1");
    cr_expect(isnan(column(sim, "nearest_neighbour")));
    advance(sim, 1);
    cr_expect_float_eq(column(sim, "nearest_neighbour"), 0.55396 * 140, 1);
    cr_expect(isnan(column(sim, "nearest_neighbour_after")));
    advance(sim, 1);
    cr_expect_float_eq(column(sim, "nearest_neighbour_after"), 0.55396 * 140, 1);
    cr_expect_lt(column(sim, "polarisation"), 0.04);
    sim_close(sim);
}

/* Ends a generation in which only the first `survivors` prey lived. Their cohesion alternates
 * between 1 and 2, and that of the dead is 0. The faster-turning half of the predators made all the
 * kills. */
static Sim *rigged_generation(uint32_t survivors, const char *settings)
{
    char all[200];
    snprintf(all, sizeof all,
             "prey=4000 predators=4000 world_size=5000 hunt_ticks=1 mutation_rate=0 %s", settings);
    Sim *sim = open_frozen(1, all);
    Boids *boids = sim->host.data;
    for (uint32_t row = 0; row < 4000; row++) {
        uint32_t id = boids->prey.id[row];
        boids->alive[row] = id < survivors;
        boids->prey_genes[id].gene[GENE_COHESION] = id < survivors ? (float)(1 + id % 2) : 0;
        boids->predators[id].kills = id % 2;
        boids->hunter_genes[id].gene[0] = id % 2 ? 0.2F : 0.1F;
    }
    advance(sim, 1);
    return sim;
}

Test(boids, children_blend_the_survivors_and_the_winners_of_tournaments)
{
    Sim *sim = rigged_generation(2, "");
    cr_expect_float_eq(column(sim, "cohesion"), 1.5, 0.03);
    cr_expect_float_eq(column(sim, "cohesion_sd"), sqrt(0.5 / 4 + 0.5 / 12), 0.02);
    cr_expect_float_eq(column(sim, "predator_turn"), 0.1 + 0.1 * 7 / 8, 0.002);
    sim_close(sim);
}

Test(boids, drift_breeds_from_everyone)
{
    Sim *sim = rigged_generation(400, "drift=on");
    cr_expect_float_eq(column(sim, "cohesion"), 0.15, 0.02);
    cr_expect_float_eq(column(sim, "predator_turn"), 0.15, 0.002);
    sim_close(sim);
}

Test(boids, mutation_has_its_rate_and_size)
{
    Sim *sim = rigged_generation(400, "mutation_rate=0.25");
    cr_expect_float_eq(column(sim, "separation"), 1.5, 0.01);
    cr_expect_float_eq(column(sim, "separation_sd"), sqrt(0.25) * 0.3, 0.012);
    sim_close(sim);
}

Test(boids, one_survivor_ends_the_run)
{
    Sim *sim = rigged_generation(1, "");
    cr_expect(sim->ended && report_of(sim).ended);
    cr_expect_eq(sim->tick, 1);
    sim_close(sim);
}

Test(boids, first_genes_have_their_spread_and_keep_to_their_range)
{
    Sim *sim = open_sim("boids", 1, "prey=20000 cohesion=3");
    cr_expect_float_eq(column(sim, "prey_vision"), 170, 1);
    cr_expect_float_eq(column(sim, "prey_vision_sd"), 34, 1);
    cr_expect_float_eq(column(sim, "cohesion"), 3 - 0.6 / sqrt(2 * M_PI), 0.01);
    sim_close(sim);
}

Test(boids, under_predation_cohesion_falls_and_vision_rises)
{
    Sim *sim = open_sim("hunt", 1, "");
    advance(sim, 40 * sim->plan.generation_ticks);
    cr_expect_lt(column(sim, "cohesion"), 0.8);
    cr_expect_gt(column(sim, "prey_vision"), 230);
    sim_close(sim);
}

Test(boids, a_boid_takes_at_most_128_bytes)
{
    Sim *sim = open_sim("flock", 1, "prey=10000");
    cr_expect_leq(state_bytes(&sim->host, true), (size_t)128 * 10000);
    sim_close(sim);
}
