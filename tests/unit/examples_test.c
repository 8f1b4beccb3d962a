/* Checks each example of a one-file world against a reference from outside it. The figures for
 * schelling, wolfsheep and birds are what tests/bench/classics.py prints. */
#include "language/embedded.h"
#include "tests/support/shell.h"

#include <stdlib.h>

TestSuite(examples, .init = enter_scratch_folder, .fini = leave_scratch_folder);

/* The mean of a column over some seeds, and over the ticks from `first` to `last`. */
static double mean_of_runs(const char *name, const char *settings, const char *statistic, int seeds,
                           uint64_t first, uint64_t last)
{
    double sum = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        Sim *sim = open_sim(name, (uint64_t)seed, settings);
        for (advance(sim, first - 1); sim->tick < last;) {
            advance(sim, 1);
            sum += column(sim, statistic);
        }
        sim_close(sim);
    }
    return sum / seeds / (double)(last - first + 1);
}

#define expect_within(value, expected, share) \
    cr_expect_float_eq(value, expected, (share) * (expected))

/* Golly's torus has the same width and height, and its pattern is cropped to the living cells. */
static const char life_against_golly[] =
    "rle() { ecotone dump life --set side=48 --seed 5 --ticks $1 | awk -F, '\n"
    "    NR > 1 { row[$3] = row[$3] ($4 ? \"o\" : \"b\") }\n"
    "    END { print \"#CXRLE Pos=-24,-24\\nx = 48, y = 48, rule = B3/S23:T48,48\"\n"
    "          for (y = 0; y < 48; y++) print row[y] (y < 47 ? \"$\" : \"!\") }'; }\n"
    "rle 0 >start.rle; rle 150 >ours.rle\n"
    "bgolly -q -q -m 150 -i 1 -o theirs.rle start.rle; bgolly -q -q -m 0 -o again.rle ours.rle\n"
    "cmp theirs.rle again.rle; tr -cd o <ours.rle | wc -c\n";

Test(examples, life_matches_golly_cell_for_cell)
{
    write_file("compare", life_against_golly);
    cr_expect_gt(strtol(must_succeed("bash -eo pipefail compare | tail -1")->out, NULL, 10), 50);
}

Test(examples, schelling_matches_the_sequential_model)
{
    expect_within(mean_of_runs("schelling", "", "happy", 5, 20, 20), 0.9997, 0.02);
    expect_within(mean_of_runs("schelling", "", "like", 5, 20, 20), 16.3, 0.02);
    cr_expect_eq(mean_of_runs("schelling", "", "reds", 2, 1, 3), 4000);
}

Test(examples, wolfsheep_matches_the_sequential_model)
{
    expect_within(mean_of_runs("wolfsheep", "", "sheep", 20, 1, 100), 1524, 0.02);
    expect_within(mean_of_runs("wolfsheep", "", "wolves", 20, 1, 100), 2383, 0.02);
}

Test(examples, birds_match_the_sequential_model)
{
    cr_expect_float_eq(mean_of_runs("birds", "", "in_view", 20, 100, 100), 50, 8);
}

Test(examples, ants_bring_more_food_home_with_trails_than_without)
{
    cr_expect_gt(mean_of_runs("ants", "", "home", 4, 600, 600),
                 1.5 * mean_of_runs("ants", "lay=0", "home", 4, 600, 600));
}

Test(examples, hunt_plain_has_the_trends_of_the_built_in_hunt)
{
    static const char *const genes[] = {"cohesion", "prey_vision", "predator_turn"};
    const char *const names[] = {"hunt", "hunt-plain"};
    double change[2][COUNT_OF(genes)];
    for (size_t world = 0; world < 2; world++) {
        Hardware cpu = fast_cpu();
        Sim *sim = open_sim_on(&cpu, names[world], 1, "prey=500 predators=25 world_size=1111");
        for (size_t i = 0; i < COUNT_OF(genes); i++)
            change[world][i] = 1 / column(sim, genes[i]);
        advance(sim, (uint64_t)35 * 550);
        for (size_t i = 0; i < COUNT_OF(genes); i++)
            change[world][i] *= column(sim, genes[i]);
        cr_expect(change[world][0] < 0.9 && change[world][1] > 1.2 && change[world][2] > 1.5,
                  "%s: %g, %g, %g", names[world], change[world][0], change[world][1],
                  change[world][2]);
        sim_close(sim);
    }
}

/* Counts the lines that hold code, and checks their width. Comments in examples are whole lines. */
static int count_code_lines(const char *source)
{
    int lines = 0;
    for (const char *end; (end = strchr(source, '\n')); source = end + 1) {
        const char *first = source + strspn(source, " ");
        cr_expect_leq(end - source, 100, "%.100s", source);
        lines += first < end && strncmp(first, "/*", 2) != 0 && strncmp(first, "* ", 2) != 0;
    }
    return lines;
}

Test(examples, are_no_longer_than_in_agents_jl)
{
    for (const Example *example = embedded_examples; example->name; example++) {
        int limit = strcmp(example->name, "schelling") == 0   ? 26
                    : strcmp(example->name, "birds") == 0     ? 42
                    : strcmp(example->name, "wolfsheep") == 0 ? 73
                                                              : 200;
        cr_expect_leq(count_code_lines(example->source), limit, "%s", example->name);
    }
}
