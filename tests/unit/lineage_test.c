/* Tests `ecotone lineage`, and the trajectories of `ecotone dump`. */
#include "tests/support/shell.h"

#include <stdlib.h>

TestSuite(lineage, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 300);

#define HUNT "hunt --set prey=60 --set predators=4 --set world_size=500 --set hunt_ticks=40 "

/* Each has births and deaths. `living` is an awk sum over its row of statistics. */
static const struct {
    const char *source, *living;
} worlds[] = {
    {HUNT "--set settle_ticks=0 --ticks 190", "$3 + $4"},
    {"blobs --set width=48 --set height=48 --set 'paint@50=empty 9 9 5' --ticks 400", "$2"},
    {"selection-large --set population=99 --set world_size=10 --set food=200 --ticks 900", "$2"},
    {"wolfsheep --ticks 40", "$2 + $3"},
};

/* Prints the living, and then the rows whose parent is missing, younger, or dead too early. */
static const char check_tree[] =
    "BEGIN { FS = \",\" } FNR == 1 { next }\n"
    "NR == FNR { born[$1] = $3; died[$1] = $4; next }\n"
    "{ living += $4 == \"\"; parent = $2; gsub(/[][]/, \"\", parent); children += parent != "
    "\"none\"\n"
    "  bad += parent != \"none\" && (!(parent in born) || born[parent] > $3 || parent + 0 >= $1)\n"
    "  bad += ($4 == \"\") != ($6 == \"\") || ($4 != \"\" && $4 < $3) }\n"
    "END { print living, bad + 0, (children > 10) }\n";

Test(lineage, the_tree_is_whole_and_its_living_are_the_population)
{
    write_file("check.awk", check_tree);
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        must_succeed("ecotone run %s --seed 1 | awk -F, 'END { print %s, 0, 1 }' >expected; "
                     "for all in '' --all; do ecotone lineage %s --seed 1 $all >tree$all; "
                     "awk -f check.awk tree$all tree$all | diff - expected; done",
                     worlds[i].source, worlds[i].living, worlds[i].source);
}

Test(lineage, the_default_is_everyone_pruned_to_the_ancestors_of_the_living)
{
    write_file("prune.awk", "BEGIN { FS = \",\" } $4 == \"\" || $1 in kept {\n"
                            "    print; parent = $2; gsub(/[][]/, \"\", parent); kept[parent] }\n");
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        must_succeed("ecotone lineage %s --seed 1 --all | tail -n +2 | sort -rn >all; "
                     "ecotone lineage %s --seed 1 --threads 3 | tail -n +2 | sort -rn >pruned; "
                     "awk -f prune.awk all | cmp - pruned; [ $(wc -l <all) -gt $(wc -l <pruned) ]",
                     worlds[i].source, worlds[i].source);
}

Test(lineage, a_stored_run_gives_the_tree_of_its_preset_and_is_not_changed)
{
    must_succeed(ECOTONE_NO_PLOTS "run %s --seed 1 --out run; cp -a run was; "
                                  "ecotone lineage run | cmp - <(ecotone lineage %s --seed 1); "
                                  "diff -r run was",
                 worlds[0].source, worlds[0].source);
    must_succeed("cp -r '" SOURCE_TREE "/tests/formats/1/boids' old; ecotone lineage old >tree; "
                 "grep -q '^0,.none.,0,' <(ecotone lineage old --all)");
}

enum { DRIFTERS = 40, BREEDINGS = 12, DRIFT_SEEDS = 120 };

/* Going back a generation, k lineages choose their parents at random from DRIFTERS. This gives the
 * chance of each number of ancestors after BREEDINGS such steps. */
static void wright_fisher_ancestors(double chance[DRIFTERS + 1])
{
    chance[DRIFTERS] = 1;
    for (int step = 0; step < BREEDINGS; step++) {
        double distinct[DRIFTERS + 1] = {1};
        double next[DRIFTERS + 1] = {0};
        for (int k = 1; k <= DRIFTERS; k++) {
            for (int j = k; j > 0; j--) {
                distinct[j] = (distinct[j] * j + distinct[j - 1] * (DRIFTERS - j + 1)) / DRIFTERS;
                next[j] += chance[k] * distinct[j];
            }
            distinct[0] = 0;
        }
        memcpy(chance, next, sizeof next);
    }
}

Test(lineage, under_drift_the_founders_left_follow_wright_and_fisher)
{
    double chance[DRIFTERS + 1] = {0};
    wright_fisher_ancestors(chance);
    double mean = 0;
    double square = 0;
    for (int k = 1; k <= DRIFTERS; k++) {
        mean += k * chance[k];
        square += k * k * chance[k];
    }
    const ShellResult *result = must_succeed(
        "for seed in $(seq %d); do ecotone lineage hunt --set prey=%d --set drift=on --set "
        "settle_ticks=1 --set hunt_ticks=1 --ticks %d --seed $seed --summary | grep prey | tail "
        "-1; "
        "done | awk -F, '{ sum += $4 } END { print sum / NR }'",
        DRIFT_SEEDS, DRIFTERS, 2 * BREEDINGS + 1);
    cr_expect_float_eq(strtod(result->out, NULL), mean,
                       4 * sqrt((square - mean * mean) / DRIFT_SEEDS), "%s against %g", result->out,
                       mean);
}

/* One agent has one child each tick, and dies, so the tree is a chain. */
Test(lineage, a_chain_has_the_known_summary_and_newick_tree)
{
    write_file("chain.c",
               "WORLD(\"\", GRID, TORUS, 3)\n"
               "AGENTS(link, 1, \"o\", RED, (int, depth, \"\"))\n"
               "RULE(link, pass_on) { give_birth(link, me)->depth++; die(me, \"spent\"); }\n");
    cr_expect_str_eq(must_succeed("ecotone lineage chain.c --ticks 3 | cut -d, -f1-7")->out,
                     "id,ancestor_list,origin_time,destruction_time,species,cause,depth\n"
                     "0,[none],0,1,link,spent,0\n1,[0],1,2,link,spent,1\n"
                     "2,[1],2,3,link,spent,2\n3,[2],3,,link,,3\n");
    cr_expect_str_eq(must_succeed("ecotone lineage chain.c --ticks 3 --newick")->out,
                     "(((3:1)2:1)1:1)0:0;\n");
    cr_expect_str_eq(must_succeed("ecotone lineage chain.c --ticks 3 --summary | tail -1")->out,
                     "3,link,1,1,3,3,0,4\n");
}

Test(lineage, a_folder_gets_the_summary_and_the_plots)
{
    const ShellResult *result = must_succeed(
        "ecotone lineage %s --seed 1 --out tree >/dev/null; ls tree/*.png tree/lineage-*",
        worlds[0].source);
    cr_expect_str_eq(result->out, "tree/descent-predator.png\ntree/descent-prey.png\n"
                                  "tree/lineage-summary.csv\ntree/muller-predator.png\n"
                                  "tree/muller-prey.png\n");
    cr_expect(!contains(result->err, "arning"), "%s", result->err);
    expect_contains(shell("ecotone lineage predprey --ticks 1")->err, "has no lineage");
}

Test(lineage, the_muller_plot_marks_the_clades_of_a_strain)
{
    write_file("guest.csv", "species,strain\nprey,guest\n");
    cr_expect_str_eq(
        must_succeed("ecotone lineage flock --set prey=5 --set add@0=guest.csv --ticks 2 --seed 1 "
                     "--format svg --out f >/dev/null; grep -q guest f/muller-prey.svg; "
                     "grep ',0$' f/muller-prey.csv | cut -d, -f1 | uniq | wc -l")
            ->out,
        "1\n");
}

Test(lineage, a_one_file_world_lists_its_marked_genes_or_else_all_of_its_fields)
{
    write_file("w.c",
               "WORLD(\"genes\", GRID, TORUS, 4)\n"
               "AGENTS(ants, 1, \"a\", RED, (gene float, size, \"s\"), (float, food, \"f\"))\n"
               "AGENTS(bees, 1, \"b\", RED, (float, honey, \"h\"))\n");
    expect_contains(must_succeed("ecotone lineage w.c --ticks 0")->out, ",size,honey,");
}

Test(lineage, a_trajectory_holds_the_dump_of_each_of_its_ticks)
{
    for (size_t i = 1; i < COUNT_OF(worlds); i++)
        must_succeed(
            "ecotone dump %s --seed 1 --every 20 | sed -n 's/^40,//p' >part; test -s part; "
            "ecotone dump %s --seed 1 --ticks 40 | tail -n +2 | cmp - part",
            worlds[i].source, worlds[i].source);
}

/* Boids reuse their ids in each generation, and a trajectory must not. */
Test(lineage, a_sampled_boid_keeps_its_id_and_its_genes)
{
    cr_expect_str_eq(
        must_succeed("ecotone dump %s --seed 1 --every 10 --species prey --sample 5 --columns "
                     "id,cohesion >path; head -1 path; tail -n +2 path | wc -l; "
                     "for fields in 2 2,3; do tail -n +2 path | cut -d, -f$fields | sort -u | "
                     "wc -l; done",
                     worlds[0].source)
            ->out,
        "tick,id,cohesion\n100\n25\n25\n");
}
