/* Tests one-file worlds as a user meets them: commands, stored copies, trust and mistakes. */
#include "tests/support/shell.h"

TestSuite(one_file, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define PLANE SOURCE_TREE "/tests/worlds/plane.c"
#define RUN "ecotone run --backend cpu "

#define HEAD                                                                                    \
    "WORLD(\"\", PLANE, TORUS, 9)\nAGENTS(dots, 50, \"o\", RED, (float, v, \"\"), (int, a[3], " \
    "\"\"))\n"

Test(one_file, new_writes_an_example_and_overwrites_nothing)
{
    expect_contains(must_succeed("ecotone new mine --from birds")->err, "ecotone mine.c");
    must_succeed("cmp mine.c '" SOURCE_TREE "/presets/birds.c'; cmp <(" RUN
                 "mine.c --seed 1 --ticks 5 --hash) <(" RUN "birds --seed 1 --ticks 5 --hash)");
    cr_expect_eq(shell("ecotone new mine.c --from life")->status, 2);
    must_succeed("grep -q birds mine.c");
    expect_contains(shell("ecotone new other --from hunt")->err, "the examples are ants, birds");
}

Test(one_file, a_file_is_a_source_for_every_command)
{
    must_succeed("cp '" PLANE "' w.c; ecotone verify w.c | grep -c 'same in'; ecotone bench w.c "
                 "--threads 1 | grep '^w.c'");
    expect_contains(must_succeed("ecotone list w.c")->out,
                    "first_mood = angry  (calm, angry, asleep)");
    const char *dump = must_succeed("ecotone dump w.c --ticks 0 --seed 1")->out;
    expect_contains(dump, "species,id,parent,x,y,genes_0,genes_1,genes_2,mood,velocity_x,");
    cr_expect_eq(count_lines(dump), 1 + 30 + 5 + 13 * 8);
    must_succeed("ecotone sweep w.c --vary fertility=0,1 --replicates 2 --ticks 9 --out s; test -s "
                 "s/plots/gene.png; " RUN
                 "w.c --ticks 9 --out r; test -s r/plots/world.png -a -s r/plots/gene.png");
    must_succeed("mkdir p; mv w.c p; printf '[preset]\\nworld = w.c\\n[params]\\nbugs = 7\\n' "
                 ">p/few.ini; " RUN "p/few.ini --ticks 0 | grep '^0,7,'");
}

Test(one_file, a_folder_resumes_and_replays_exactly_after_the_file_has_gone)
{
    skip_plots();
    must_succeed("cp '" PLANE "' w.c; options='--seed 1 --hash --set paint@3=bugs\\ 2\\ 2\\ 1'; "
                 "eval " RUN "w.c $options --ticks 30 >whole; eval " RUN
                 "w.c $options --ticks 11 --out r; echo >>w.c");
    const ShellResult *changed = shell(RUN "w.c --seed 1 --ticks 30 --out r");
    cr_expect_eq(changed->status, 2);
    expect_contains(changed->err, "the source of w.c has changed");
    must_succeed("rm w.c; " RUN "r --ticks 30 --threads 2; cmp whole r/stats.csv; " RUN
                 "r/run.ini | cmp - whole");
}

Test(one_file, a_file_as_editors_save_it_gives_the_same_run)
{
    skip_plots();
    must_succeed("cp '" PLANE "' w.c; " RUN "w.c --seed 1 --ticks 5 --hash >clean; "
                 "{ printf '\\357\\273\\277// caf\\351 \"quoted\" ; #\\r\\n'; sed 's/$/\\r/; s/^   "
                 " /\\xc2\\xa0\\t/' w.c | head -c -2; } >'my w.c'; " RUN
                 "'my w.c' --seed 1 --ticks 5 --hash --out r; cmp clean r/stats.csv; " RUN
                 "r/run.ini | cmp - clean");
    expect_contains(shell("iconv -t UTF-16 w.c >wide.c; " RUN "wide.c")->err,
                    "wide.c: this is not UTF-8");
}

Test(one_file, source_from_someone_else_is_neither_built_nor_loaded_without_trust)
{
    skip_plots();
    must_succeed("cp '" PLANE
                 "' w.c; export XDG_STATE_HOME=$PWD/theirs XDG_CACHE_HOME=$PWD/theirs; " RUN
                 "w.c --ticks 3 --out r; "
                 "ecotone sweep w.c --vary bugs=1,2 --ticks 1 --out s; printf '[preset]\\nworld = "
                 "w.c\\n' >named.ini");
    static const char *const commands[] = {"run r --ticks 9",
                                           "run r/run.ini",
                                           "run r/checkpoints/*3.ckpt",
                                           "run named.ini",
                                           "dump r",
                                           "plot r",
                                           "sweep s",
                                           "sweep r --vary fertility=0,1 --ticks 9 --out t"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const ShellResult *refusal = shell("CC='touch built;' ecotone %s", commands[i]);
        cr_expect_eq(refusal->status, 2, "%s", commands[i]);
        expect_contains(refusal->err, "--trust");
    }
    must_succeed("test ! -e built -a ! -e t; ecotone new copy --from s; cmp copy.c w.c; ecotone "
                 "dump r --trust; ecotone dump r");
}

Test(one_file, a_build_is_cached_in_a_private_folder_and_shared_by_racing_processes)
{
    write_file("w.c", HEAD);
    write_file("counting-cc", "echo >>builds; exec cc \"$@\"\n");
    must_succeed("export CC='sh counting-cc' XDG_CACHE_HOME=$PWD/cache; for i in 1 2 3 4; do " RUN
                 "w.c --ticks 1 & pids+=($!); done; "
                 "for pid in ${pids[*]}; do wait $pid; done; test $(wc -l <builds) = 1; test "
                 "$(stat -c %%a cache/ecotone) = 700");
    expect_contains(shell("chmod 777 cache/ecotone; XDG_CACHE_HOME=$PWD/cache " RUN "w.c")->err,
                    "other users can write");
    expect_contains(shell("CC=absent " RUN "w.c")->err, "needs a C compiler (install gcc");
}

Test(one_file, a_mistake_or_a_race_is_one_line_that_names_its_place)
{
    static const char *const mistakes[][2] = {
        {"RULE(dots, r) { NEAR(dots, other, 1) other->v = 1; }", "a rule can change only me"},
        {"RULE(dots, r) { dots *d = NEAREST(dots, other, 1); if (d) d->v = 1; }", "const"},
        {"RULE(dots, r) { NEAR(dots, other, 1) die(other, \"x\"); }", "a rule can change only me"},
        {"RULE(dots, r) { ((dots *)ANY(dots, d))->v = 1; }", "a cast to a pointer"},
        {"RULE(dots, r) { me[1].v = 1; }", "use NEAR"},
        {"RULE(dots, r) { static int n; me->v = n++; }", "cannot share a variable"},
        {"int counter;", "cannot have global variables"},
        {"RULE(dots, r) { me->v = rand(); }", "use uniform"},
        {"RULE(dots, r) { me->v = erf(1); }", "the C library is not available"},
        {"#include <math.h>", "only <ecotone.h>"},
        {"RULE(dots, r) { me->x = 1; }", "use move"},
        {"RULE(dots, r) { me->w = 1; }", "no member named 'w'"},
        {"RULE(dots, r) { me->v = 1 }", "expected ';'"},
        {"RULE(dots, r) { float f; me->v = f; }", "uninitialized"},
        {"RULE(dots, r) { v = 1; }", "did you mean me->v?"},
        {"RULE(dots, r) { if (me->v = 1) me->v = 2; }", "where == would compare"},
        {"RULE(dots, r) { me->v == 1; }", "no effect"},
        {"RULE(dots, r) { NEAR(dots, other, 1); }", "leaves it empty"},
        {"RULE(dots, r) { world->dots++; }", "cannot change world->dots"},
        {"RULE(dot, r) { }", "did you mean 'dots'?"},
        {"MEAN(dots, m, \"\", uniform())", "cannot draw or search"},
        {"LANGUAGE(2)", "version 1 of the language"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        write_file("w.c", path_format(HEAD "%s\n", mistakes[i][0]).text);
        const ShellResult *result = shell(RUN "w.c");
        cr_expect(result->status == 2 && count_lines(result->err) == 1, "%s\n%s", mistakes[i][0],
                  result->err);
        expect_contains(result->err, "ecotone: w.c:3: ");
        expect_contains(result->err, mistakes[i][1]);
    }
}

Test(one_file, a_fault_names_the_rule_and_tick_and_leaves_the_last_checkpoint_good)
{
    static const char *const faults[][2] = {
        {"me->v = sqrt(-me->x);", "the field 'v' of dots a NaN"},
        {"move(me, vec(1 / me->v, 0));", "a position that is a NaN"},
        {"me->v = NEAREST(dots, other, -1)->v;", "a NULL pointer"},
        {"me->a[me->id] = 1;", "an index outside"},
        {"me->a[0] = 1 / me->a[1];", "by zero"},
        {"me->a[0] = 1e20 * me->x;", "does not fit"},
        {"while (me->v == 0) { }", "may never end"},
        {"for (int i = 0; i < 1000000; i++) give_birth(dots, me);",
         "its births outgrew the memory"},
    };
    for (size_t i = 0; i < COUNT_OF(faults) - SANITIZED; i++) {
        write_file("w.c", path_format(HEAD "RULE(dots, slip) { if (world->tick == 7) { %s } }\n",
                                      faults[i][0])
                              .text);
        const ShellResult *result =
            shell("%s rm -rf r; " RUN "w.c --threads 2 --checkpoint-every 0 --out r",
                  SANITIZED ? "" : "ulimit -v 2000000;");
        cr_expect_eq(result->status, 1, "%s\n%s", faults[i][0], result->err);
        expect_contains(result->err, "w.c:3: the rule 'slip' of dots failed at tick 7: ");
        expect_contains(result->err, faults[i][1]);
        must_succeed(
            "ecotone dump r/checkpoints/*07.ckpt | cmp - <(ecotone dump r/run.ini --ticks 7)");
    }
}

Test(one_file, a_size_out_of_range_is_bad_input)
{
    write_file("w.c", "WORLD(\"\", GRID, TORUS, 10 * p->n)\nPARAMS((int, n, 1, 0, 9999, \"\")) "
                      "AGENTS(a, 1, \"o\", RED)\n");
    const ShellResult *result = shell(RUN "w.c --set n=0");
    cr_expect_eq(result->status, 2);
    expect_contains(result->err, "w.c:1: the width is 0, and must be from 1 to 65535");
}

Test(one_file, a_users_own_preset_or_folder_hides_an_example_of_that_name)
{
    must_succeed("mkdir ecotone; printf '[preset]\\nworld = predprey\\n' >ecotone/life.ini; " RUN
                 "life --ticks 0 | grep predators; " RUN
                 "predprey --ticks 1 --out birds; ecotone dump birds | grep -c predator");
}

Test(one_file, an_mpi_sweep_equals_a_local_one)
{
    if (!path_exists(BUILD_FOLDER "/ecotone-mpi"))
        cr_skip_test("there is no MPI");
    must_succeed(
        "cp '" PLANE
        "' w.c; options='w.c --vary bugs=5,9 --replicates 2 --ticks 9 --seed 1 --format svg'; "
        "mpiexec -n 3 ecotone-mpi sweep $options --out a; ecotone sweep $options --out b; cmp "
        "a/runs.csv b/runs.csv");
}
