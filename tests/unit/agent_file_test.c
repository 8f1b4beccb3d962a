/* Tests files of agents: --agents, add@TICK and strains. */
#include "tests/support/shell.h"

TestSuite(agents, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 300);

#define RUN "ecotone run "
#define HUNT "hunt --set prey=60 --set predators=4 --set world_size=500 --set hunt_ticks=40 "

/* `row` is a header and one agent, and `ids` is the columns of a dump that a file does not set. */
static const struct {
    const char *source, *row, *ids;
} worlds[] = {
    {HUNT "--set settle_ticks=0", "species,cohesion\nprey,2.5", "2"},
    {"blobs --set width=48 --set height=48", "kind,energy\nblob,77", "4,6"},
    {"selection-large --set population=99 --set world_size=10 --set food=200", "strength\n7.5",
     "2"},
    {"wolfsheep", "species,energy\nsheep,7.5", "2,3"},
};

/* Writes plain.csv with 20 such agents, and marked.csv, in which they have the strain `new`. */
static void write_agents(size_t world)
{
    write_file("row", worlds[world].row);
    must_succeed("awk 'NR == 1; NR == 2 { for (i = 0; i < 20; i++) print }' row >plain.csv; "
                 "sed '1s/$/,strain/; 2,$s/$/,new/' plain.csv >marked.csv");
}

/* A predator gets its position when the hunt starts, so its genes are compared alone. */
Test(agents, a_dump_is_accepted_as_it_is)
{
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        must_succeed("ecotone dump %s --seed 1 --ticks 30 >first.csv; "
                     "ecotone dump %s --seed 2 --ticks 0 --agents first.csv >second.csv; "
                     "values() { grep -v ^predator, $1 | cut -d, --complement -f%s | sort; }; "
                     "diff <(values first.csv) <(values second.csv)",
                     worlds[i].source, worlds[i].source, worlds[i].ids);
    must_succeed("ecotone dump hunt --seed 1 --ticks 200 >first.csv; "
                 "genes='--species predator --columns predator_turn,predator_vision'; "
                 "cmp <(ecotone dump hunt --seed 1 --ticks 200 $genes) "
                 "<(ecotone dump hunt --seed 2 --ticks 0 --agents first.csv $genes)");
}

Test(agents, a_few_rows_set_the_size_of_a_flock_and_the_rest_is_as_usual)
{
    write_file("few.csv", "species,cohesion\nprey,2.5\nprey,0.25\nprey,\n");
    cr_expect_str_eq(
        must_succeed("ecotone dump hunt --set gene_spread=0 --agents few.csv --ticks 0 "
                     "--species prey --columns separation,cohesion")
            ->out,
        "separation,cohesion\n1.5,2.5\n1.5,0.25\n1.5,1\n");
}

Test(agents, added_boids_replace_members_of_the_flock)
{
    write_agents(0);
    cr_expect_str_eq(must_succeed("ecotone dump " HUNT "--seed 1 --set add@7=plain.csv --ticks 7 "
                                  "--species prey --columns cohesion >genes; "
                                  "grep -cx 2.5 genes; wc -l <genes")
                         ->out,
                     "20\n61\n");
}

Test(agents, a_strain_is_counted_and_changes_no_dynamics)
{
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        write_agents(i);
        const ShellResult *result = must_succeed(
            "for file in plain marked; do ecotone run %s --seed 1 --ticks 90 --every 1 --hash "
            "--set add@9=$file.csv >$file; done; "
            "column=$(head -1 marked | tr , '\\n' | grep -nx strain_new | cut -d: -f1); "
            "cut -d, --complement -f$column marked | cmp - plain; "
            "grep -E '^[89],' marked | cut -d, -f$column",
            worlds[i].source);
        cr_expect_str_eq(result->out, "0\n20\n", "%s: %s", worlds[i].source, result->out);
    }
}

Test(agents, a_child_has_the_strain_of_its_first_parent)
{
    write_agents(0);
    cr_expect_str_eq(
        must_succeed("ecotone lineage %s --seed 1 --ticks 170 --set add@0=marked.csv --all | "
                     "sort -n | awk -F, '{ strain[$1] = $NF; gsub(/[][]/, \"\", $2) } "
                     "$2 ~ /^[0-9]/ { wrong += strain[$2] != $NF; heirs += $NF == \"new\" } "
                     "END { print wrong, (heirs > 0) }'",
                     worlds[0].source)
            ->out,
        "0 1\n");
}

Test(agents, a_folder_resumes_and_replays_after_the_file_has_gone)
{
    skip_plots();
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        write_agents(i);
        must_succeed("rm -rf run; options='%s --seed 1 --every 5 --hash --set add@20=marked.csv "
                     "--set add@70=marked.csv'; " RUN "$options --ticks 130 >whole; " RUN
                     "$options --ticks 20 --out run; rm marked.csv; "
                     "for ticks in 55 130; do " RUN "run --ticks $ticks --threads 3; done; "
                     "cmp whole run/stats.csv; " RUN "run/run.ini | cmp - whole",
                     worlds[i].source);
    }
}

Test(agents, a_sweep_varies_the_file)
{
    write_agents(0);
    const ShellResult *result =
        must_succeed("head -4 marked.csv >few.csv; " ECOTONE_NO_PLOTS "sweep " HUNT
                     "--seed 1 --ticks 5 --vary add@4=few.csv,marked.csv --out s >/dev/null; "
                     "rm *.csv; " ECOTONE_NO_PLOTS "sweep s --replicates 2 >/dev/null; "
                     "awk -F, '{ print $NF }' s/runs.csv | sort -n");
    cr_expect_str_eq(result->out, "strain_new\n3\n3\n20\n20\n", "%s", result->out);
}

Test(agents, files_from_pandas_r_and_spreadsheets_give_the_same_run)
{
    static const char *const files[] = {
        "species,cohesion,alignment\nprey,2.5,\nprey,1,0.5\n",
        ",species,cohesion,alignment\n0,prey,2.5,\n1,prey,1.0,0.5\n",
        "\"\",\"species\",\"cohesion\",alignment\n\"1\",\"prey\",2.5,NA\n\"2\",\"prey\",1,0.5\n",
        "\xef\xbb\xbfSpecies;Cohesion;Alignment\r\nPrey;2,5;\r\n;;\r\nPrey;1;0,5\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file("in.csv", files[i]);
        must_succeed("ecotone dump hunt --seed 1 --ticks 2 --agents in.csv >%zu; cmp 0 %zu", i, i);
    }
}

Test(agents, a_bad_file_is_refused_with_its_line_before_anything_runs)
{
    static const char *const cases[][2] = {
        {"species,cohesoin\nprey,1\n", "in.csv:1: boids has no column 'cohesoin' (did you mean"},
        {"species,cohesion\nprey,1\nprey,99\n",
         "in.csv:3: cohesion is 99, and must be from 0 to 3"},
        {"species\npray\n", "in.csv:2: "},
        {"species\nprey\nprey\nprey\n", "in.csv:4: too many agents"},
        {"species,strain\nprey,=SUM(A1)\n", "in.csv:2: '=SUM(A1)' cannot name a strain"},
        {"species,predator_turn\nprey,0.1\n", "in.csv:2: predator_turn: prey has no such value"},
        {"tick,species\n0,prey\n5,prey\n", "in.csv:3: the rows are from more than one tick"},
        {"species\n", "has a header, but no agents"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("in.csv", cases[i][0]);
        const ShellResult *result =
            shell("ecotone run hunt --set prey=2 --set add@900=in.csv --out run; echo $?; ls");
        cr_expect_str_eq(result->out, "2\nin.csv\n");
        expect_contains(result->err, cases[i][1]);
    }
}
