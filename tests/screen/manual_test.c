/* Runs the manual's examples on a terminal. */
#include "tests/screen/screen.h"

TestSuite(manual, .fini = screen_close);

/* An awk script that writes each .EX block of a page to its own file, unless it is a table. */
static const char extract[] =
    "/^\\.\\\\\" a table/ { table = 1 }\n"
    "/^\\.EE/ { inside = table = 0 }\n"
    "inside && !table { gsub(/\\\\-/, \"-\"); gsub(/\\\\\\(aq/, \"'\"); gsub(/\\\\e/, \"\\\\\");\n"
    "                   print > sprintf(\"example-%02d\", count) }\n"
    "/^\\.EX/ { inside = 1; count++ }\n";

/* Wraps the programs, to make the worlds small and to stop the viewer after a second. */
static const char shim[] =
    "#!/bin/bash\n"
    "program=" BUILD_FOLDER "/${0##*/}\n"
    "[[ $2 == @(boids|hunt) && $1 == @(run|sweep) ]] && set -- \"$@\" --set prey=60 \\\n"
    "    --set predators=2 --set settle_ticks=1 --set hunt_ticks=4 --checkpoint-budget 100K\n"
    "[[ $1$2 == sweepblobs ]] && set -- \"$@\" --set width=16 --set height=16\n"
    "[[ $1 == @(new|run|sweep|duel|plot|dump|lineage|film|status|list|verify) ]] && exec "
    "\"$program\" \"$@\"\n"
    "[[ $1 != study ]] || until [ -e study/plots/world.png ]; do sleep 0.05; done\n"
    "timeout --foreground 1 \"$program\" \"$@\"\n"
    "[ $? = 124 ]\n";

static const char runner[] =
    "set -eo pipefail\n"
    "chmod +x shims/*; PATH=$PWD/shims:$PATH\n"
    "export SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_COUNT=16\n"
    "awk -f extract \"$1\"\n"
    "for example in example-*; do\n"
    "    if name=$(sed -n '1s,^/\\* \\([a-z]*\\.c\\):.*,\\1,p' $example); [ \"$name\" ]; then\n"
    "        cp $example $name; ecotone run $name --ticks 20 >/dev/null\n"
    "    elif grep -q '^\\[preset' $example; then ecotone run ./$example >/dev/null\n"
    "    elif ! grep -q mpiexec $example || [ -x " BUILD_FOLDER "/ecotone-mpi ]; then\n"
    "        bash -eo pipefail $example\n"
    "    fi\n"
    "done\n";

static void prepare(void)
{
    enter_scratch_folder();
    shell("mkdir shims");
    write_file("extract", extract);
    write_file("shims/ecotone", shim);
    write_file("shims/ecotone-mpi", shim);
    write_file("shims/scontrol", "#!/bin/sh\necho \"$*\" >requeued\n");
    write_file("runner", runner);
}

static void expect_examples_to_run(const char *page)
{
    char command[400];
    snprintf(command, sizeof command, "bash runner '%s/man/%s'", SOURCE_TREE, page);
    prepare();
    screen_reopen(command, 100, 30);
    cr_expect_eq(screen_exit_status(), 0, "%s", screen_settled());
}

Test(manual, the_examples_of_the_commands_run)
{
    expect_examples_to_run("ecotone.1");
}

Test(manual, the_example_preset_runs)
{
    expect_examples_to_run("ecotone.5");
}

Test(manual, the_worlds_of_the_rules_page_build_and_its_commands_run)
{
    expect_examples_to_run("ecotone-rules.7");
    must_succeed("test -s fever.c -a -s fire.c -a -s spread/summary.csv");
}

Test(manual, the_experiments_run)
{
    expect_examples_to_run("ecotone-experiments.7");
    cr_expect_str_eq(must_succeed("ls $(sed -n 's/\\\\-/-/g; s/^\\.IR* \\([^ ]*\\.png\\).*/\\1/p' "
                                  "'%s/man/ecotone-experiments.7') | wc -l",
                                  SOURCE_TREE)
                         ->out,
                     "10\n", "every figure that the page names is drawn");
}

Test(manual, the_slurm_script_saves_and_requeues_itself_on_usr1)
{
    prepare();
    screen_reopen(
        "awk -f extract '" SOURCE_TREE "/man/ecotone-experiments.7'; chmod +x shims/scontrol; "
        "rm shims/ecotone; PATH=$PWD/shims:$PATH SLURM_ARRAY_JOB_ID=77 SLURM_ARRAY_TASK_ID=2 "
        "SLURM_ARRAY_TASK_COUNT=16 bash $(grep -l SBATCH example-*) & "
        "until ls */runs/*/stats.csv; do sleep 0.05; done; kill -USR1 $!; wait $!; "
        "ls */runs/*/checkpoints/*.ckpt && grep -x 'requeue 77_2' requeued",
        100, 30);
    cr_expect_eq(screen_exit_status(), 0, "%s", screen_settled());
}
