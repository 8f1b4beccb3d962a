/* Tests the rules of the predprey world. */
#include "tests/support/worlds.h"
#include "worlds/predprey/rules.h"

#include <stdlib.h>

enum { SIDE = 256 };

typedef enum { EMPTY, PREY, PREDATOR, WALL } Occupant;

/* A reference implementation with one byte for each cell, and a border of walls. */
typedef struct {
    uint8_t cell[SIDE + 2][SIDE + 2];
} Board;

typedef struct {
    int x, y;
} Spot;

static Spot neighbour(Spot spot, int i)
{
    return (Spot){spot.x + i % 3 - 1, spot.y + i / 3 - 1};
}

#define AT(board, spot) (board)->cell[(spot).y + 1][(spot).x + 1]

static void read_board(Board *board, const Sim *sim)
{
    const Predprey *grid = sim->host.data;
    memset(board, WALL, sizeof *board);
    for (uint32_t y = 0; y < grid->rules.height; y++) {
        for (uint32_t x = 0; x < grid->rules.width; x++) {
            size_t at = row_start(grid, y) + x / WORD_CELLS;
            board->cell[y + 1][x + 1] =
                (uint8_t)((grid->prey[at] >> x % WORD_CELLS & 1) * PREY +
                          (grid->predators[at] >> x % WORD_CELLS & 1) * PREDATOR);
        }
    }
}

/* Turns each neighbour that is `from` into `to`, and lists them. */
static int convert_neighbours(Board *board, Spot spot, Occupant from, Occupant to, Spot *list)
{
    int count = 0;
    for (int i = 0; i < 9; i++) {
        Spot next = neighbour(spot, i);
        if (AT(board, next) == from) {
            AT(board, next) = (uint8_t)to;
            list[count++] = next;
        }
    }
    return count;
}

typedef struct {
    Spot spot[SIDE * SIDE];
    int count;
} SpotList;

/* Lists the cells of one kind in reading order, mirrored by the tick's two low bits. */
static void list_all(const Board *board, Occupant kind, uint64_t tick, SpotList *list)
{
    list->count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        Spot spot = {tick & 1 ? SIDE - 1 - i % SIDE : i % SIDE,
                     tick & 2 ? SIDE - 1 - i / SIDE : i / SIDE};
        if (AT(board, spot) == kind)
            list->spot[list->count++] = spot;
    }
}

/* Kills cells at random, and leaves the survivors in the list, in order. */
static void cull(Board *board, SpotList *list, Occupant kind, double death, unsigned *seed)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        if (AT(board, list->spot[i]) == kind && rand_r(seed) >= death * RAND_MAX)
            list->spot[kept++] = list->spot[i];
        else if (AT(board, list->spot[i]) == kind)
            AT(board, list->spot[i]) = EMPTY;
    }
    list->count = kept;
}

/* The published rules. Predators eat one at a time, in the order of their list. */
static void sequential_tick(Board *board, SpotList *predators, const double death[2],
                            unsigned *seed)
{
    static SpotList prey;
    list_all(board, PREY, 0, &prey);
    for (int i = 0, old = prey.count; i < old; i++)
        prey.count += convert_neighbours(board, prey.spot[i], EMPTY, PREY, prey.spot + prey.count);
    cull(board, &prey, PREY, death[0], seed);

    for (int i = 0, old = predators->count; i < old; i++) {
        int eaten = convert_neighbours(board, predators->spot[i], PREY, PREDATOR,
                                       predators->spot + predators->count);
        predators->count += eaten;
        if (eaten == 0)
            AT(board, predators->spot[i]) = EMPTY;
    }
    cull(board, predators, PREDATOR, death[1], seed);
}

Test(predprey, without_random_deaths_a_tick_equals_the_sequential_rule)
{
    static Board expected;
    static Board actual;
    static SpotList predators;
    unsigned seed = 1;
    for (int trial = 0; trial < 40; trial++) {
        char settings[200];
        int width = trial < 8 ? 29 + trial : (int)uniform(&seed, 1, SIDE);
        snprintf(
            settings, sizeof settings,
            "prey_death=0 predator_death=0 width=%d height=%d prey_density=%g predator_density=%g",
            width, 1 + trial, 0.01 * trial, trial % 2 ? 0.03 : 0.3);
        Sim *sim = open_sim("predprey", (uint64_t)trial, settings);
        for (uint64_t tick = 0; tick < 8; tick++) {
            read_board(&expected, sim);
            list_all(&expected, PREDATOR, tick, &predators);
            sequential_tick(&expected, &predators, (double[]){0, 0}, &seed);
            advance(sim, 1);
            read_board(&actual, sim);
            cr_assert(memcmp(&expected, &actual, sizeof actual) == 0, "%s, tick %d", settings,
                      (int)tick);
        }
        sim_close(sim);
    }
}

/* Shares of the cells over ticks 201 to 1,000: [ours, sequential][prey, predators]. */
static void add_shares(const double death[2], unsigned seed, double shares[2][2], double weight)
{
    static Board board;
    static SpotList predators;
    static SpotList prey;
    char settings[100];
    snprintf(settings, sizeof settings, "prey_death=%g predator_death=%g", death[0], death[1]);
    Sim *sim = open_sim("predprey", seed, settings);
    read_board(&board, sim);
    list_all(&board, PREDATOR, 0, &predators);
    for (int tick = 1; tick <= 1000; tick++) {
        advance(sim, 1);
        sequential_tick(&board, &predators, death, &seed);
        if (tick <= 200)
            continue;
        list_all(&board, PREY, 0, &prey);
        Report report = report_of(sim);
        double counts[2][2] = {{report.value[0], report.value[1]}, {prey.count, predators.count}};
        for (int i = 0; i < 4; i++)
            shares[i / 2][i % 2] += weight * counts[i / 2][i % 2] / (800.0 * SIDE * SIDE);
    }
    sim_close(sim);
}

Test(predprey, densities_are_close_to_the_sequential_rules)
{
    static const struct {
        double death[2], published[2];
    } cases[] = {{{0.2, 0.3}, {0.1197, 0.1057}},
                 {{0.4, 0.6}, {0.2887, 0.0752}},
                 {{0.3, 0.2}, {0.1035, 0.1040}},
                 {{0.3, 0.45}, {NAN, NAN}}};
    static const double tolerance[] = {0.04, 0.025};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double shares[2][2] = {0};
        for (unsigned seed = 1; seed <= 3; seed++)
            add_shares(cases[i].death, seed, shares, 1.0 / 3);
        cr_log_info("deaths %g %g: prey %.4f against %.4f, predators %.4f against %.4f",
                    cases[i].death[0], cases[i].death[1], shares[0][0], shares[1][0], shares[0][1],
                    shares[1][1]);
        for (int kind = 0; kind < 2; kind++) {
            cr_expect_float_eq(shares[0][kind] / shares[1][kind], 1, tolerance[kind]);
            if (!isnan(cases[i].published[kind]))
                cr_expect_float_eq(shares[0][kind] / cases[i].published[kind], 1, tolerance[kind]);
        }
    }
}

Test(predprey, death_rates_are_resolved_finely)
{
    Sim *sim =
        open_sim("predprey-huge", 1, "prey_density=1 predator_density=0 prey_death=0.000004");
    double deaths = 0;
    for (int tick = 0; tick < 30; tick++) {
        advance(sim, 1);
        deaths += 4096.0 * 4096 - column(sim, "prey");
    }
    double expected = 30 * 4096.0 * 4096 * 0.000004;
    cr_expect_float_eq(deaths, expected, 4 * sqrt(expected));
    sim_close(sim);
}

/* One roll decides both of an eaten prey's chances of death, and they must stay independent. */
Test(predprey, a_new_predator_has_the_usual_chance_of_death)
{
    Sim *sim = open_sim("predprey", 1,
                        "width=2048 height=2048 prey_density=0.5 predator_density=0.5 "
                        "prey_death=0.6 predator_death=0.25");
    const Predprey *grid = sim->host.data;
    advance(sim, 1);
    double eaten = 0;
    double new_predators = 0;
    for (size_t at = row_start(grid, 0); at < row_start(grid, grid->rules.height) - 1; at++) {
        eaten += count_bits(grid->quarry[at] & ~grid->prey[at]);
        new_predators += count_bits(grid->quarry[at] & grid->predators[at]);
    }
    cr_expect_float_eq(eaten / (2048.0 * 2048), 0.5 * 0.4, 0.004);
    cr_expect_float_eq(new_predators / eaten, 0.75, 0.002);
    sim_close(sim);
}

Test(predprey, extinction_has_its_tick_however_the_run_is_batched)
{
    Sim *sim = open_sim("predprey", 1, "predator_death@5=1 prey_death@20=1");
    advance(sim, 50);
    Report report = report_of(sim);
    cr_expect(report.extinct[PREDPREY_PREY] && report.extinct[PREDPREY_PREDATORS]);
    cr_expect_eq(report.extinct_at[PREDPREY_PREDATORS], 6);
    cr_expect_eq(report.extinct_at[PREDPREY_PREY], 21);
    sim_close(sim);
}

Test(predprey, paint_replaces_a_disc_up_to_the_wall)
{
    Sim *sim = open_sim("predprey", 1, "prey_density=1 predator_density=0");
    Error error;
    cr_assert(
        sim_edit(sim, (Edit){EDIT_PAINT, .stroke = {PREDPREY_PREDATORS, 32, 100, 2}}, &error));
    cr_assert(sim_edit(sim, (Edit){EDIT_PAINT, .stroke = {PREDPREY_SPECIES, 255, 255, 1}}, &error));
    cr_expect_eq(column(sim, "predators"), 13);
    cr_expect_eq(column(sim, "prey"), SIDE * SIDE - 13 - 3);
    sim_close(sim);
}
