/* Tests the rules of the selection world. */
#include "tests/support/worlds.h"
#include "worlds/selection/state.h"

enum { START = 1000000, TRIES = 1000 };

/* Organisms stand still and pay nothing, unless the settings say otherwise. */
static Sim *open_still(uint64_t seed, const char *settings)
{
    char all[300];
    snprintf(all, sizeof all, "food=0 stride=0 radius_cost=0 speed_cost=0 strength_cost=0 %s",
             settings);
    return open_sim("selection", seed, all);
}

static uint32_t coordinate(double at)
{
    return (uint32_t)(at / 5 * 0x1p32);
}

/* A non-fighter of power 24 with the tag `row` + 1. It heads along y. */
static Organism *put_organism(Sim *sim, size_t row, double x, double y)
{
    const Selection *world = sim->host.data;
    world->tag[row] = row + 1;
    world->organisms[row] = (Organism){
        coordinate(x), coordinate(y), {0, 1}, START, .gene = {1, 5, 5, 14, 0.05F, 0.3F, 0.2F}};
    return &world->organisms[row];
}

static Organism *put_fighter(Sim *sim, size_t row, double x, double y)
{
    Organism *fighter = put_organism(sim, row, x, y);
    fighter->gene[AGGRESSIVENESS] = 15;
    fighter->gene[SPEED] = 0.1F;
    return fighter;
}

/* Returns NULL if the organism is dead. */
static const Organism *find(const Sim *sim, uint64_t tag)
{
    const Selection *world = sim->host.data;
    for (size_t row = 0; row < world->extent->used; row++) {
        if (world->tag[row] == tag)
            return &world->organisms[row];
    }
    return NULL;
}

static void put_food(Sim *sim, size_t row, double x, double y)
{
    ((const Selection *)sim->host.data)->food[row] = (Food){coordinate(x), coordinate(y), 0};
}

Test(selection, the_three_equations_are_as_published)
{
    Sim *sim = open_sim("selection", 1, "population=3000");
    const Selection *world = sim->host.data;
    for (const Organism *self = world->organisms; self < world->organisms + 3000; self++) {
        double aggressiveness = (double)self->gene[AGGRESSIVENESS];
        double strength = (double)self->gene[STRENGTH];
        double radius = (double)self->gene[RADIUS];
        double speed = (double)self->gene[SPEED];
        cr_assert_eq(consumption_of(&world->rules, self),
                     llround(200 * radius + 1000.0 / 41 * speed + 2000.0 / 14 * strength));
        cr_assert_eq(power_of(&world->rules, self), 2 * strength + 280 * radius);
        cr_assert_eq(is_fighter(&world->rules, self),
                     4 * aggressiveness + 2 * strength + 280 * radius - 7 * (1400.0 / 41) * speed >
                         9.2);
        cr_assert_eq(self->gene[TEAM_SPIRIT], 15 - self->gene[AGGRESSIVENESS]);
    }
    static const struct {
        const char *name;
        double mean;
    } starts[] = {{"aggressiveness", 8}, {"strength", 8},   {"leadership", 8},
                  {"team_spirit", 7},    {"radius", 0.045}, {"speed", 0.215},
                  {"sense", 0.2},        {"energy", 2e6},   {"food", 20}};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        cr_expect_float_eq(column(sim, starts[i].name) / starts[i].mean, 1, 0.035, "%s",
                           starts[i].name);
    sim_close(sim);
}

Test(selection, team_spirit_can_be_a_gene_of_its_own)
{
    Sim *sim = open_sim("selection", 1, "spirit_gene=on");
    cr_expect_gt(fabs(column(sim, "team_spirit") + column(sim, "aggressiveness") - 15), 0.01);
    sim_close(sim);
}

Test(selection, an_organism_heads_for_the_nearest_food_that_it_senses)
{
    Sim *sim = open_still(1, "population=2 food=3");
    put_organism(sim, 0, 1, 1);
    put_organism(sim, 1, 3, 3);
    put_food(sim, 0, 0.8, 1);
    put_food(sim, 1, 1.3, 1);
    put_food(sim, 2, 3.36, 3);
    advance(sim, 1);
    cr_expect_eq(find(sim, 1)->heading.x, -1);
    cr_expect_eq(find(sim, 2)->heading.y, 1);
    cr_expect_eq(column(sim, "food"), 3);
    sim_close(sim);
}

Test(selection, one_claimant_eats_and_the_food_comes_back_in_time)
{
    int first = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Sim *sim = open_still(seed, "population=2 food=1 regrow_ticks=10");
        put_organism(sim, 0, 1, 1);
        put_organism(sim, 1, 1.28, 1);
        put_food(sim, 0, 1.14, 1);
        advance(sim, 1);
        cr_assert_eq(find(sim, 1)->energy + find(sim, 2)->energy, 2 * START + 2000000);
        cr_assert_eq(find(sim, 1)->heading.y, 1);
        first += find(sim, 1)->energy > START;
        advance(sim, 8);
        cr_assert_eq(column(sim, "food"), 0);
        advance(sim, 1);
        cr_assert_eq(column(sim, "food"), 1, "it is there for the tenth tick after the meal");
        sim_close(sim);
    }
    cr_expect(first > 30 && first < 70);
}

Test(selection, an_organism_follows_the_best_leader_of_its_team_nearby)
{
    Sim *sim = open_still(1, "population=5");
    static const struct {
        double x, y;
        float leadership;
        uint64_t team;
    } organisms[] = {
        {2, 2, 5, 7}, {2.4, 2, 9, 7}, {2.2, 2, 8, 7}, {1.7, 2, 15, 8}, {2, 1.4, 15, 7}};
    for (size_t i = 0; i < COUNT_OF(organisms); i++) {
        Organism *self = put_organism(sim, i, organisms[i].x, organisms[i].y);
        self->gene[LEADERSHIP] = organisms[i].leadership;
        self->team = organisms[i].team;
    }
    advance(sim, 1);
    cr_expect_eq(find(sim, 1)->heading.x, 1);
    cr_expect_eq(find(sim, 2)->heading.y, 1, "the leader keeps its heading");
    cr_expect_eq(find(sim, 3)->heading.y, 1, "so does a follower that is close");
    cr_expect_eq(column(sim, "cooperators"), 3);
    sim_close(sim);
}

Test(selection, a_move_reflects_or_wraps_and_costs_energy)
{
    for (int torus = 0; torus < 2; torus++) {
        Sim *sim = open_sim("selection", 1,
                            torus ? "population=1 food=0 boundary=torus" : "population=1 food=0");
        put_organism(sim, 0, 1, 4.99);
        advance(sim, 1);
        cr_expect_float_eq(find(sim, 1)->y * 0x1p-32 * 5, torus ? 0.014 : 4.986, 1e-6);
        cr_expect_eq(find(sim, 1)->heading.y, torus ? 1 : -1);
        cr_expect_eq(find(sim, 1)->energy, START - 732);
        advance(sim, 2000);
        cr_expect(column(sim, "deaths_starved") == 1 && isnan(column(sim, "power")));
        cr_expect_eq(report_of(sim).extinct_at[0], 1367);
        sim_close(sim);
    }
}

Test(selection, non_fighters_team_up_by_their_spirit_and_the_lesser_leader_joins)
{
    int teams = 0;
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        Sim *sim = open_still(seed, "population=2");
        put_organism(sim, 0, 1, 1)->team = 77;
        Organism *leader = put_organism(sim, 1, 1.09, 1);
        leader->gene[LEADERSHIP] = 6;
        leader->gene[TEAM_SPIRIT] = 7;
        advance(sim, 1);
        cr_assert(find(sim, 1)->cooldown == 25 && find(sim, 2)->heading.y != 1);
        bool joined = find(sim, 1)->team == 2;
        cr_assert(joined ? find(sim, 2)->team == 2
                         : find(sim, 1)->team == 77 && find(sim, 2)->team == 0);
        teams += joined;
        sim_close(sim);
    }
    cr_expect_float_eq((double)teams / TRIES, 21.0 / 28, 0.04);
}

Test(selection, only_available_organisms_that_choose_each_other_meet)
{
    Sim *sim = open_still(1, "population=9");
    for (size_t i = 0; i < 3; i++)
        put_organism(sim, i, 1, 1);
    put_organism(sim, 3, 2, 1)->team = put_organism(sim, 4, 2, 1)->team = 7;
    put_organism(sim, 5, 3, 1)->cooldown = 2;
    put_organism(sim, 6, 3, 1);
    put_organism(sim, 7, 4, 1);
    put_organism(sim, 8, 4.101, 1);
    advance(sim, 1);
    cr_expect_eq(find(sim, 1)->cooldown + find(sim, 2)->cooldown + find(sim, 3)->cooldown, 50);
    for (uint64_t tag = 4; tag <= 9; tag++)
        cr_expect_eq(find(sim, tag)->cooldown, tag == 6);
    sim_close(sim);
}

/* Checks how often a fighter of speed 0.1 and a non-fighter of speed 0.3 each die in a meeting. */
static void expect_deaths(const char *settings, float fighter_strength, double fighter,
                          double runner)
{
    double deaths[2] = {0};
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        Sim *sim = open_still(seed, settings);
        put_fighter(sim, 0, 1, 1)->gene[STRENGTH] = fighter_strength;
        put_organism(sim, 1, 1, 1);
        advance(sim, 1);
        deaths[0] += !find(sim, 1);
        deaths[1] += !find(sim, 2);
        cr_assert_eq(column(sim, "energy") * column(sim, "population"), 2 * START);
        cr_assert_eq(column(sim, "deaths_killed") + column(sim, "population"), 2);
        sim_close(sim);
    }
    cr_expect_float_eq(deaths[0] / TRIES, fighter, fighter > 0 ? 0.04 : 1e-9, "%s", settings);
    cr_expect_float_eq(deaths[1] / TRIES, runner, runner > 0 ? 0.04 : 1e-9, "%s", settings);
}

Test(selection, fight_or_flight_under_each_rule)
{
    expect_deaths("population=2", 6, 0, 0.25);
    expect_deaths("population=2", 5, 0, 0.125);
    expect_deaths("population=2", 4, 0, 0);
    expect_deaths("population=2 anyone_kills=on", 4, 0.25, 0);
    expect_deaths("population=2 faster_escapes=on", 6, 0, 0);
}

Test(selection, teammates_nearby_add_their_power_by_their_spirit)
{
    /* Power 24, and half of a teammate's 24, against 35 or 37. */
    static const struct {
        float strength;
        double helper_x;
        uint64_t loser;
    } cases[] = {{10.5F, 1.4, 1}, {11.5F, 1.4, 2}, {10.5F, 1.6, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sim *sim = open_still(1, "population=3");
        put_fighter(sim, 0, 1, 1)->gene[STRENGTH] = cases[i].strength;
        put_fighter(sim, 1, 1, 1)->team = 7;
        Organism *helper = put_organism(sim, 2, cases[i].helper_x, 1);
        helper->team = 7;
        helper->gene[TEAM_SPIRIT] = 7;
        advance(sim, 1);
        cr_expect(!find(sim, cases[i].loser) && column(sim, "population") == 2, "case %zu", i);
        sim_close(sim);
    }
}

/* Splits 2,000 identical organisms. Gives the share of children whose strength has changed, and the
 * largest change. */
static void split_all(const char *settings, double *changed, double *farthest)
{
    Sim *sim = open_still(1, settings);
    const Selection *world = sim->host.data;
    for (size_t row = 0; row < 2000; row++) {
        Organism *parent = put_organism(sim, row, 1, 1);
        parent->energy = 4000001;
        parent->team = 7;
    }
    advance(sim, 1);
    cr_expect(column(sim, "births") == 2000 && column(sim, "energy") == 2000000.5);
    *changed = *farthest = 0;
    for (const Organism *child = world->organisms + 2000; child < world->organisms + 4000;
         child++) {
        cr_assert(child->team == 0 && child->x != coordinate(1) && child->born == 1);
        *changed += (child->gene[STRENGTH] != 5) / 2000.0;
        *farthest = fmax(*farthest, fabs((double)child->gene[STRENGTH] - 5));
    }
    sim_close(sim);
}

Test(selection, a_split_halves_the_energy_and_mutates_or_redraws_the_genes)
{
    double changed = 0;
    double farthest = 0;
    split_all("population=2000", &changed, &farthest);
    cr_expect_float_eq(changed, 0.25, 0.03);
    cr_expect(farthest > 2.7 && farthest <= 2.8);
    split_all("population=2000 heredity=off", &changed, &farthest);
    cr_expect(changed > 0.999 && farthest > 9.9);
}

Test(selection, a_population_outgrows_its_arrays_and_loses_nobody)
{
    Sim *sim = open_still(1, "population=1 energy=8192 split_energy=2 fight_threshold=1000");
    advance(sim, 20);
    cr_expect_eq(column(sim, "population"), 8192);
    cr_expect_eq(column(sim, "energy"), 1);
    cr_expect(sim->tick == 20 && !sim->ended);
    sim_close(sim);
}

Test(selection, every_birth_and_death_is_counted)
{
    Sim *sim = open_sim("selection-large", 1, "");
    advance(sim, 2500);
    cr_expect_eq(column(sim, "population"), 1000 + column(sim, "births") -
                                                column(sim, "deaths_starved") -
                                                column(sim, "deaths_killed"));
    cr_expect(column(sim, "deaths_starved") > 0 && column(sim, "deaths_killed") > 0);
    sim_close(sim);
}
