/* Tests what the rules of a one-file world compute, against plain C in the test. */

#include "tests/support/one_file.h"

#include <inttypes.h>
#include <stdlib.h>

TestSuite(language, .init = enter_scratch_folder, .fini = leave_scratch_folder);

enum { DOTS = 150 };

typedef struct {
    const char *shape, *edges;
} Space;

static double distance_between(Sim *sim, Space space, size_t a, size_t b)
{
    double square = 0;
    double longest = 0;
    for (int axis = 0; axis < (strcmp(space.shape, "CUBE") == 0 ? 3 : 2); axis++) {
        const char name[] = {"xyz"[axis], '\0'};
        double offset = fabs(field_of(sim, 0, a, name) - field_of(sim, 0, b, name));
        offset = strcmp(space.edges, "TORUS") == 0 ? fmin(offset, 20 - offset) : offset;
        square += offset * offset;
        longest = fmax(longest, offset);
    }
    return strcmp(space.shape, "GRID") == 0 ? longest : sqrt(square);
}

static void expect_all_pairs_result(Space space)
{
    Sim *sim = open_source(
        path_format("WORLD(\"\", %s, %s, 20)\n"
                    "AGENTS(dots, %d, \"o\", RED, (float, reach, \"\"), (int, ids, \"\"))\n"
                    "START(dots) { me->reach = 24 * uniform() * uniform() * uniform(); }\n"
                    "RULE(dots, look) { NEAR(dots, other, me->reach) me->ids += other->id; }\n",
                    space.shape, space.edges, DOTS)
            .text,
        "");
    advance(sim, 1);
    for (size_t a = 0; a < DOTS; a++) {
        double ids = 0;
        for (size_t b = 0; b < DOTS; b++)
            ids += a != b && distance_between(sim, space, a, b) <= field_of(sim, 0, a, "reach")
                       ? field_of(sim, 0, b, "id")
                       : 0;
        cr_assert_eq(field_of(sim, 0, a, "ids"), ids, "%s with %s", space.shape, space.edges);
    }
    sim_close(sim);
}

Test(language, near_finds_what_a_search_of_all_pairs_finds)
{
    static const char *const shapes[] = {"GRID", "PLANE", "CUBE"};
    for (size_t i = 0; i < 6; i++)
        expect_all_pairs_result((Space){shapes[i / 2], i % 2 ? "TORUS" : "WALLS"});
}

Test(language, k_nearest_goes_from_the_nearest_on_and_break_leaves_a_search)
{
    Sim *sim = open_source(
        "WORLD(\"\", PLANE, WALLS, 20) AGENTS(dots, 10, \"o\", RED, (int, order, \"\"), (int, "
        "visits, \"\"))\n"
        "START(dots) { move_to(me, vec(me->id * me->id / 10.0, 1)); }\n"
        "RULE(dots, look) {\n"
        "    K_NEAREST(dots, other, 99, 3) me->order = 10 * me->order + other->id;\n"
        "    NEAR(dots, other, 99) { if (++me->visits == 2) break; }\n"
        "}\n"
        "SUM(dots, fifth, \"\", me->order, me->id == 5) SUM(dots, visits, \"\", me->visits)",
        "");
    advance(sim, 1);
    cr_expect_eq(column(sim, "fifth"), 463);
    cr_expect_eq(column(sim, "visits"), 20);
    sim_close(sim);
}

Test(language, a_rule_reads_the_world_as_it_was_when_the_rule_began)
{
    Sim *sim = open_source(
        "WORLD(\"\", GRID, TORUS, 9, 1) CELLS((int, v, \"\")) SHOW(cells, on, \"#\", RED, me->v)\n"
        "START(cells) { me->v = me->x == 0; } SUM(cells, at, \"\", me->x * me->v)\n"
        "RULE(cells, shift) { me->v = cell_at(vec(me->x - 1, 0))->v; }",
        "");
    advance(sim, 12);
    cr_expect(column(sim, "on") == 1 && column(sim, "at") == 3);
    sim_close(sim);
}

Test(language, pairs_are_disjoint_and_form_until_no_more_can)
{
    Sim *sim = open_sim(SOURCE_TREE "/tests/worlds/crowd.c", 1, "");
    advance(sim, 3);
    cr_expect_eq(column(sim, "wallflowers"), 1);
    int partner[302] = {0};
    for (size_t row = 0; row < 301; row++)
        partner[(int)field_of(sim, 0, row, "id")] = (int)field_of(sim, 0, row, "partner");
    for (int id = 1; id <= 301; id++)
        cr_expect(partner[id] == 0 || partner[partner[id]] == id);
    sim_close(sim);

    sim = open_source("WORLD(\"\", GRID, WALLS, 1) AGENTS(wolves, 30, \"W\", RED) AGENTS(sheep, "
                      "31, \"o\", WHITE)\n"
                      "PAIR(wolves, sheep, eat, 0) { die(other, \"eaten\"); }",
                      "");
    advance(sim, 1);
    cr_expect_eq(column(sim, "sheep"), 1);
    advance(sim, 5);
    cr_expect(report_of(sim).extinct[1] && report_of(sim).extinct_at[1] == 2);
    sim_close(sim);
}

Test(language, with_a_preference_each_gets_the_best_that_is_left)
{
    Sim *sim = open_source(
        "WORLD(\"\", GRID, WALLS, 20, 1) AGENTS(dots, 5, \"o\", RED) CELLS((bool, taken, \"\"))\n"
        "PAIR(dots, cells, claim, 20, other->x != 18, other->x) { other->taken = true; }\n"
        "SUM(cells, chosen, \"\", me->x, me->taken)",
        "");
    advance(sim, 1);
    cr_expect_eq(column(sim, "chosen"), 19 + 17 + 16 + 15 + 14);
    sim_close(sim);
}

Test(language, children_get_consecutive_ids_as_the_arrays_grow)
{
    Sim *sim =
        open_source("WORLD(\"\", PLANE, TORUS, 9) AGENTS(dots, 1, \"o\", RED, (int, depth, \"\"))\n"
                    "RULE(dots, split) { give_birth(dots, me)->depth++; }\n"
                    "SUM(dots, ids, \"\", me->id) MOST(dots, deepest, \"\", me->depth)\n"
                    "COUNT(dots, first_born, \"\", me->parent == 1)",
                    "");
    advance(sim, 12);
    cr_expect_eq(column(sim, "dots"), 4096);
    cr_expect_eq(column(sim, "ids"), 4096.0 * 4097 / 2);
    cr_expect(column(sim, "deepest") == 12 && column(sim, "first_born") == 12);
    sim_close(sim);
}

Test(language, measures_are_accurate_at_any_scale)
{
    static const char *const scales[] = {"1e-30", "1", "-1e30"};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        Sim *sim =
            open_source("WORLD(\"\", PLANE, TORUS, 9) PARAMS((float, s, 1, -1e38, 1e38, \"\"))\n"
                        "AGENTS(dots, 1000, \"o\", RED, (float, v, \"\")) START(dots) { me->v = "
                        "p->s * (me->id - 200.0); }\n"
                        "MEAN(dots, mean, \"\", me->v) SD(dots, sd, \"\", me->v) LEAST(dots, "
                        "least, \"\", me->v)\n"
                        "MOST(dots, most, \"\", me->v) MEAN(dots, none, \"\", 1, false) SUM(dots, "
                        "nothing, \"\", 1, false)",
                        text_format("s=%s", scales[i]).text);
        double scale = strtod(scales[i], NULL);
        cr_expect_float_eq(column(sim, "mean") / scale, 300.5, 1e-4);
        cr_expect_float_eq(column(sim, "sd") / fabs(scale), sqrt((1e6 - 1) / 12), 1e-4);
        cr_expect_float_eq(column(sim, scale > 0 ? "least" : "most") / scale, -199, 1e-4);
        cr_expect_float_eq(column(sim, scale > 0 ? "most" : "least") / scale, 800, 1e-4);
        cr_expect(isnan(column(sim, "none")) && column(sim, "nothing") == 0);
        sim_close(sim);
    }
}

Test(language, maths_is_as_accurate_as_a_float)
{
    Sim *sim = open_source("WORLD(\"\", PLANE, TORUS, 9) AGENTS(dots, 500, \"o\", RED, (float, a, "
                           "\"\"), (float, b, \"\"), (float, f[8], \"\"))\n"
                           "START(dots) { me->a = 20 * normal(); me->b = 3 * uniform(); me->f[0] = "
                           "sin(me->a); me->f[1] = cos(me->a);\n"
                           "    me->f[2] = atan2(me->b - 1.5, me->a); me->f[3] = exp(me->a); "
                           "me->f[4] = log(me->b); me->f[5] = pow(me->b, me->a / 8);"
                           " me->f[6] = tanh(me->a / 100.0); me->f[7] = ceil(me->a); }",
                           "");
    for (size_t row = 0; row < 500; row++) {
        double a = field_of(sim, 0, row, "a");
        double b = field_of(sim, 0, row, "b");
        const double exact[] = {sin(a), cos(a),        atan2(b - 1.5, a), exp(a),
                                log(b), pow(b, a / 8), tanh(a / 100),     ceil(a)};
        for (size_t i = 0; i < COUNT_OF(exact); i++)
            cr_assert_float_eq(field_of(sim, 0, row, text_format("f_%zu", i).text), exact[i],
                               1.2e-7 * fabs(exact[i]) + 1e-10);
    }
    sim_close(sim);
}

Test(language, draws_have_their_distributions_and_are_independent)
{
    Sim *sim =
        open_source("WORLD(\"\", PLANE, TORUS, 9) AGENTS(dots, 100000, \"o\", RED, (float, u[2], "
                    "\"\"), (float, g, \"\"), (int, k, \"\"), (int, s, \"\"))\n"
                    "START(dots) { for (int i = 0; i < 2; i++) me->u[i] = uniform();\n"
                    "    me->g = normal(); me->k = pick(6) + 10 * chance(0.25); me->s = "
                    "shuffled(me->id - 1, 100000); }\n"
                    "MEAN(dots, product, \"\", me->u[0] * me->u[1]) SD(dots, g, \"\", me->g) "
                    "MEAN(dots, k, \"\", me->k)\n"
                    "SUM(dots, s, \"\", me->s) COUNT(dots, fixed, \"\", me->s == me->id - 1)",
                    "");
    cr_expect_float_eq(column(sim, "product"), 0.25, 0.003);
    cr_expect_float_eq(column(sim, "g"), 1, 0.01);
    cr_expect_float_eq(column(sim, "k"), 5, 0.06);
    cr_expect(column(sim, "s") == 1e5 * 99999 / 2 && column(sim, "fixed") < 10);
    sim_close(sim);
}

/* These hashes are part of version 1 of the language. */
static const struct {
    const char *name, *settings;
    uint64_t hash;
} pinned[] = {
    {SOURCE_TREE "/tests/worlds/plane.c", "", 0x31ea2b41f47f3303},
    {SOURCE_TREE "/tests/worlds/crowd.c", "", 0xd53245b9087854d9},
    {"life", "", 0x0c3ce1440ea30c1f},
    {"schelling", "", 0x4f5a9ca63624bbbe},
    {"wolfsheep", "", 0xb8090ce7f86fd554},
    {"birds", "", 0x3a65110389cf39ed},
    {"ants", "", 0x2632cc6a5c42b3eb},
    {"hunt-plain", "settle_ticks=5 hunt_ticks=10", 0x996de3ed472aae2c},
};

Test(language, results_are_pinned_and_the_same_on_any_number_of_threads)
{
    for (size_t i = 0; i < COUNT_OF(pinned); i++) {
        for (int threads = 1; threads <= 3; threads += 2) {
            Sim *sim = open_sim_on(&(Hardware){BACKEND_CPU, 0, {threads, .always_split = true}},
                                   pinned[i].name, 1, pinned[i].settings);
            advance(sim, 40);
            cr_expect_eq(hash_of(sim), pinned[i].hash, "%s: 0x%016" PRIx64, pinned[i].name,
                         hash_of(sim));
            sim_close(sim);
        }
    }
}
