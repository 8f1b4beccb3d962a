/* Tests that a CSV file saved by a spreadsheet gives the same plots, or an error with the cause. */
#include "tests/support/shell.h"

TestSuite(csv, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

#define HUNT                                                                                      \
    "run hunt --seed 1 --set prey=40 --set predators=2 --set hunt_ticks=30 --set settle_ticks=0 " \
    "--generations 3 --out r"

/* Shell filters that imitate the ways in which a spreadsheet may save a file. */
static const char *const filters[] = {"tr , ';'",
                                      "tr , '\\t'",
                                      "tr ',.' ';,'",
                                      "sed 's/$/\\r/'",
                                      "tr '\\n' '\\r'",
                                      "sed '1s/^/\\xef\\xbb\\xbf/'",
                                      "sed 's/[^,]*/\"&\"/g'",
                                      "sed 's/,/ , /g'",
                                      "sed G",
                                      "sed '$a,,,'",
                                      "head -c -1",
                                      "tr , ';' | sed '1isep=;'"};

static void expect_same_plots(const char *folder, const char *file)
{
    must_succeed("cp %s/%s clean; " ECOTONE_NO_PLOTS
                 "plot %s --out expected || true; test -s expected/data.csv",
                 folder, file, folder);
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        must_succeed("rm -rf got; (%s) <clean >%s/%s; " ECOTONE_NO_PLOTS
                     "plot %s --out got || true; diff -r expected got",
                     filters[i], folder, file, folder);
}

Test(csv, statistics_may_be_saved_by_a_spreadsheet)
{
    must_succeed(ECOTONE_NO_PLOTS HUNT);
    expect_same_plots("r", "stats.csv");
    must_succeed(
        "awk -F, -v OFS=, '{ t = $2; $2 = $4; $4 = t; print \"x\", $0 }' clean >r/stats.csv; "
        "ecotone plot r --out got --format svg; cmp expected/data.csv got/data.csv");
}

Test(csv, a_duel_may_be_saved_by_a_spreadsheet)
{
    must_succeed(ECOTONE_NO_PLOTS HUNT "; " ECOTONE_NO_PLOTS "duel r");
    expect_same_plots("r", "duel.csv");
}

Test(csv, a_summary_may_be_saved_by_a_spreadsheet)
{
    must_succeed(ECOTONE_NO_PLOTS "sweep blobs --seed 1 --ticks 9 --vary sun=0.1,0.25 --vary "
                                  "heredity=on,off --replicates 2 --out s");
    expect_same_plots("s", "summary.csv");
}

Test(csv, an_ambiguous_file_is_refused_with_the_line_number)
{
    static const char *const cases[][2] = {
        {"tick;prey;predators\n0;1.234;5\n",
         "stats.csv:2: prey: '1.234' looks like a thousands separator"},
        {"tick,prey,predators\n0,\"1,234\",5\n",
         "stats.csv:2: prey: '1,234' looks like a thousands separator"},
        {"tick,prey,predators\n0,1,234,5\n",
         "stats.csv:2: the row has 4 fields, and the header has 3"},
        {"tick,prey,predators\n0,1,2\n1,many,2\n", "stats.csv:3: prey: 'many' is not a number"},
        {"tick,prey,predators\n1,1,2\n0,1,2\n", "stats.csv:3: the ticks must rise"},
        {"tick,prey,predators\n0,\"1,2\n", "a quote is never closed"},
        {"My run\ntick,prey,predators\n0,1,2\n", "stats.csv:1: there is no column 'tick'"},
        {"tick,prey,prey,predators\n0,1,2,3\n", "more than one column is named 'prey'"},
        {"", "stats.csv is empty"}};
    must_succeed(ECOTONE_NO_PLOTS "run predprey --ticks 1 --out r");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("r/stats.csv", cases[i][0]);
        const ShellResult *outcome = shell("ecotone plot r");
        cr_expect_eq(outcome->status, 2, "%s", cases[i][0]);
        expect_contains(outcome->err, cases[i][1]);
    }
    expect_contains(shell("echo tick | iconv -t UTF-16 >r/stats.csv; ecotone plot r")->err,
                    "save it as UTF-8");
}

Test(csv, a_row_that_a_kill_cut_short_is_not_plotted)
{
    must_succeed(ECOTONE_NO_PLOTS
                 "run predprey --seed 1 --ticks 2 --out r; cp r/stats.csv whole; printf "
                 "3,19000,4 >>r/stats.csv; "
                 "ecotone plot r --format svg; cmp whole r/plots/data.csv");
}
