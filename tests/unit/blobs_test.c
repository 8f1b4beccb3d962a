/* Tests the rules of the blobs world. */
#include "tests/support/worlds.h"
#include "worlds/blobs/rules.h"

enum { WIDTH = 5, MIDDLE = 12, ALWAYS = 15 << INPUT_ENERGY };

/* Opens an empty 5x5 grid with no sun. */
static Sim *open_bare(uint64_t seed, const char *settings)
{
    char all[200];
    snprintf(all, sizeof all,
             "width=5 height=5 grass_density=0 blob_density=0 sun=0 mutation_rate=0 %s", settings);
    return open_sim("blobs", seed, all);
}

/* A blob whose given outputs always fire. Its id is its first cell, plus 1. */
static Creature *put_blob(Sim *sim, size_t cell, int energy, uint32_t outputs)
{
    const Blobs *world = sim->host.data;
    world->energy[cell] = (uint16_t)energy;
    world->blob[cell] = (Creature){.id = cell + 1};
    for (int i = 0; i < OUTPUTS; i++)
        world->blob[cell].brain.excite[i] = fired(outputs, i) ? ALWAYS : 0;
    return &world->blob[cell];
}

static void put_egg(Sim *sim, size_t cell, EggState state, uint64_t mother)
{
    const Blobs *world = sim->host.data;
    world->egg_state[cell] = (uint8_t)state;
    world->egg[cell] = (Creature){.id = mother};
}

Test(blobs, an_output_fires_when_its_sum_is_above_zero)
{
    Brain brain = {.excite = {0x3, 0x3, 0x2000}, .inhibit = {0x4, 0xc}};
    cr_expect_eq(brain_think(&brain, 0xf), 1);
    cr_expect_eq(brain_think(&brain, 0x2005), 4);
    cr_expect_eq(brain_think(&brain, 0), 0);
}

Test(blobs, a_blob_senses_nearby_grass_its_energy_and_an_egg)
{
    Sim *sim = open_bare(1, "grass_density=1");
    const Blobs *world = sim->host.data;
    world->grass[MIDDLE - WIDTH + 1] = 0;
    static const int quarters[][2] = {{1, 0},   {63, 0},  {64, 1},  {127, 1},
                                      {128, 2}, {191, 2}, {192, 3}, {255, 3}};
    for (size_t i = 0; i < COUNT_OF(quarters); i++) {
        put_blob(sim, MIDDLE, quarters[i][0], 0);
        cr_expect_eq(sense(world, MIDDLE), 0x1fbU | 1U << (9 + quarters[i][1]));
    }
    put_blob(sim, WIDTH - 1, 1, 0);
    put_egg(sim, WIDTH - 1, EGG_LAID, 1);
    cr_expect_eq(sense(world, WIDTH - 1), 1U << 3 | 1U << 4 | 1U << 7 | 1U << 9 | 1U << 13);
    sim_close(sim);
}

Test(blobs, eating_gains_energy_and_every_action_costs_some)
{
    static const struct {
        uint32_t outputs;
        int grass, before, after;
    } cases[] = {{0, 1, 10, 9},
                 {1 << DO_EAT, 1, 10, 48},
                 {1 << DO_EAT, 0, 10, 8},
                 {1 << DO_EAT, 1, 250, 255},
                 {1 << DO_EAT, 1, 1, 39},
                 {1 << GO_LEFT | 1 << GO_RIGHT, 0, 10, 9},
                 {1 << GO_LEFT | 1 << GO_UP, 0, 10, 8},
                 {7 << DO_EAT, 0, 10, 6},
                 {7 << DO_EAT, 0, 4, 0},
                 {7 << DO_EAT, 0, 2, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sim *sim = open_bare(1, "");
        const Blobs *world = sim->host.data;
        world->grass[0] = (uint8_t)cases[i].grass;
        put_blob(sim, 0, cases[i].before, cases[i].outputs);
        advance(sim, 1);
        cr_expect_eq(world->energy[0], cases[i].after, "case %zu", i);
        cr_expect_eq(world->grass[0], cases[i].grass && !fired(cases[i].outputs, DO_EAT));
        cr_expect_eq(column(sim, "deaths"), cases[i].after == 0);
        sim_close(sim);
    }
}

Test(blobs, laying_needs_a_free_cell_and_more_energy_than_an_egg_takes)
{
    Sim *sim = open_bare(1, "");
    const Blobs *world = sim->host.data;
    put_blob(sim, 0, 52, 1 << DO_LAY);
    const Creature *mother = put_blob(sim, 1, 53, 1 << DO_LAY);
    put_blob(sim, 2, 200, 1 << DO_LAY);
    put_egg(sim, 2, EGG_LAID, 99);
    advance(sim, 1);
    cr_expect(world->egg_state[0] == NO_EGG && world->energy[0] == 50);
    cr_expect(world->egg_state[1] == EGG_LAID && world->energy[1] == 1);
    cr_expect(memcmp(&world->egg[1], mother, sizeof *mother) == 0);
    cr_expect(world->egg[2].id == 99 && world->energy[2] == 198);
    sim_close(sim);
}

Test(blobs, only_another_blob_fertilises_and_only_once)
{
    Sim *sim = open_bare(1, "");
    const Blobs *world = sim->host.data;
    for (size_t cell = 0; cell < 3; cell++)
        put_blob(sim, cell, 100, 1 << DO_FERTILISE)->generation = 7;
    put_egg(sim, 0, EGG_LAID, 1);
    put_egg(sim, 1, EGG_LAID, 1);
    put_egg(sim, 2, EGG_FERTILE, 1);
    advance(sim, 1);
    cr_expect_eq(world->egg_state[0], EGG_LAID);
    cr_expect(world->egg_state[1] == EGG_FERTILE && world->egg[1].generation == 8);
    cr_expect_eq(world->egg[2].generation, 0);
    sim_close(sim);
}

/* Checks the shares of +1 and -1 weights in children of an all +1 mother and an all -1 father. */
static void expect_shares(double redraw, double plus, double minus)
{
    enum { CHILDREN = 2000 };
    double shares[2] = {0};
    for (uint32_t i = 0; i < CHILDREN; i++) {
        Brain child = {0};
        Brain father = {0};
        for (int output = 0; output < OUTPUTS; output++)
            child.excite[output] = father.inhibit[output] = (1 << INPUTS) - 1;
        brain_inherit(&child, &father, (Tick){1, 1}, 0, i, chance_of(redraw));
        for (int output = 0; output < OUTPUTS; output++) {
            cr_assert((child.excite[output] & child.inhibit[output]) == 0 &&
                      (child.excite[output] | child.inhibit[output]) >> INPUTS == 0);
            shares[0] += count_bits(child.excite[output]) / (98.0 * CHILDREN);
            shares[1] += count_bits(child.inhibit[output]) / (98.0 * CHILDREN);
        }
    }
    cr_expect_float_eq(shares[0], plus, 0.004);
    cr_expect_float_eq(shares[1], minus, 0.004);
}

Test(blobs, weights_cross_over_and_are_redrawn)
{
    expect_shares(0, 0.5, 0.5);
    expect_shares(0.3, 0.45, 0.45);
    expect_shares(1, 1.0 / 3, 1.0 / 3);
}

Test(blobs, without_heredity_a_child_is_random)
{
    for (int heredity = 0; heredity < 2; heredity++) {
        Sim *sim = open_bare(1, heredity ? "" : "heredity=off");
        put_blob(sim, 0, 100, 1 << DO_FERTILISE);
        put_egg(sim, 0, EGG_LAID, 9);
        advance(sim, 1);
        const Brain *child = &((const Blobs *)sim->host.data)->egg[0].brain;
        cr_expect_eq((child->inhibit[0] | child->inhibit[1] | child->inhibit[2]) == 0, heredity);
        sim_close(sim);
    }
}

Test(blobs, a_move_needs_a_cell_inside_that_was_free_at_the_start)
{
    Sim *sim = open_bare(1, "");
    const Blobs *world = sim->host.data;
    put_blob(sim, 0, 100, 1 << GO_RIGHT);
    put_blob(sim, 1, 100, 1 << GO_RIGHT | 1 << GO_DOWN);
    put_blob(sim, 9, 100, 1 << GO_RIGHT);
    put_blob(sim, 20, 100, 1 << GO_RIGHT);
    put_blob(sim, 21, 1, 0);
    advance(sim, 1);
    cr_expect(world->blob[0].id == 1 && world->energy[1] == 0 && world->blob[7].id == 2 &&
              world->energy[7] == 98);
    cr_expect(world->blob[9].id == 10 && world->blob[20].id == 21 && world->energy[21] == 0);
    sim_close(sim);
}

Test(blobs, a_contested_cell_goes_to_one_claimant_and_none_is_favoured)
{
    static const struct {
        size_t cell;
        uint32_t outputs;
    } claimants[] = {{11, 1 << GO_RIGHT}, {13, 1 << GO_LEFT}, {18, 1 << GO_LEFT | 1 << GO_UP}};
    int wins[3] = {0};
    for (uint64_t seed = 0; seed < 600; seed++) {
        Sim *sim = open_bare(seed, "");
        const Blobs *world = sim->host.data;
        for (int i = 0; i < 3; i++)
            put_blob(sim, claimants[i].cell, 100, claimants[i].outputs);
        advance(sim, 1);
        for (int i = 0; i < 3; i++) {
            bool won = world->blob[MIDDLE].id == claimants[i].cell + 1;
            cr_assert_eq(world->energy[claimants[i].cell], won ? 0 : 98);
            wins[i] += won;
        }
        sim_close(sim);
    }
    cr_expect_eq(wins[0] + wins[1] + wins[2], 600);
    for (int i = 0; i < 3; i++)
        cr_expect(wins[i] > 160 && wins[i] < 240, "%d", wins[i]);
}

Test(blobs, a_fertile_egg_hatches_once_its_cell_is_free_and_others_spoil)
{
    Sim *sim = open_bare(1, "living_cost=0");
    const Blobs *world = sim->host.data;
    put_egg(sim, 0, EGG_FERTILE, 7);
    put_blob(sim, 0, 100, 1 << GO_RIGHT);
    put_egg(sim, 10, EGG_LAID, 7);
    put_egg(sim, 20, EGG_FERTILE, 7);
    put_blob(sim, 20, 100, 0);
    advance(sim, 1);
    cr_expect(world->energy[0] == 50 && world->egg_state[0] == NO_EGG && world->blob[0].id > 25);
    advance(sim, 98);
    cr_expect_eq(column(sim, "eggs"), 2);
    advance(sim, 1);
    cr_expect_eq(column(sim, "eggs"), 0);
    cr_expect_eq(column(sim, "births"), 1);
    sim_close(sim);
}

Test(blobs, grass_grows_at_the_suns_rate)
{
    Sim *sim = open_bare(1, "width=301 height=301 sun=0.03 sun@2=1");
    advance(sim, 2);
    cr_expect_float_eq(column(sim, "grass") / (301 * 301), 1 - 0.97 * 0.97, 0.003);
    advance(sim, 1);
    cr_expect_eq(column(sim, "grass"), 301 * 301);
    sim_close(sim);
}

Test(blobs, the_energy_ledger_balances_exactly)
{
    Sim *sim = open_sim("blobs", 1, "sun@400=0.2 action_cost@500=9 grass_energy@600=200");
    const Blobs *world = sim->host.data;
    cr_expect_eq(column(sim, "energy_in"), 100 * column(sim, "blobs"));
    for (int tick = 0; tick < 800; tick++) {
        Error error;
        if (tick % 50 == 49)
            sim_edit(sim, (Edit){EDIT_PAINT, .stroke = {tick / 50 % 5, 20, 20, 9}}, &error);
        advance(sim, 1);
        int64_t stored = 0;
        for (size_t cell = 0; cell < (size_t)64 * 64; cell++)
            stored += world->energy[cell] + (world->egg_state[cell] ? 50 : 0);
        cr_assert_eq(stored,
                     world->ledger->energy_in - world->ledger->energy_spent -
                         world->ledger->energy_lost,
                     "tick %d", tick);
        cr_assert_eq((double)stored, column(sim, "energy_stored"));
    }
    cr_expect(column(sim, "births") > 0 && column(sim, "energy_lost") > 0);
    sim_close(sim);
}

Test(blobs, without_sun_blobs_die_out_and_the_tick_is_reported)
{
    Sim *sim = open_sim("blobs", 1, "sun=0 grass_density=0");
    while (column(sim, "blobs") > 0)
        advance(sim, 1);
    uint64_t tick = sim->tick;
    advance(sim, 50);
    cr_expect(report_of(sim).extinct[0] && isnan(column(sim, "mean_energy")));
    cr_expect_eq(report_of(sim).extinct_at[0], tick);
    sim_close(sim);
}

Test(blobs, a_cell_takes_at_most_160_bytes)
{
    Sim *sim = open_sim("blobs", 1, "");
    cr_expect_leq(state_bytes(&sim->host, true), (size_t)160 * 64 * 64);
    sim_close(sim);
}
