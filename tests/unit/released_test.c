/* Tests that commands print and store the same bytes as in a release, and that its folders open. */
#include "tests/support/shell.h"

TestSuite(released, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

Test(released, every_preset_and_kind_of_folder_gives_the_recorded_bytes)
{
    must_succeed(
        "cd '%s/tests/released'; script=$PWD/digests.sh expected=$PWD/digests; cd - >/dev/null; "
        "\"$script\" | diff \"$expected\" -",
        SOURCE_TREE);
}

Test(released, a_stored_sweep_does_not_repeat_finished_runs)
{
    const ShellResult *outcome =
        must_succeed("cp -r '%s/tests/released/folders/finished-sweep' s; cp -r s was; ecotone "
                     "plot s; ecotone sweep s; diff -r was/runs s/runs",
                     SOURCE_TREE);
    cr_expect_not(contains(outcome->err, "stale"), "%s", outcome->err);
    expect_contains(
        must_succeed("sed -i 's/0.3/0.5/' s/sweep.ini; " ECOTONE_NO_PLOTS "sweep s")->err,
        "starts at 0.3, not 0.5");
}

Test(released, a_stored_duel_is_plotted_and_kept)
{
    must_succeed("cp -r '%s/tests/released/folders/dueled' r; cp r/duel.csv was; ecotone plot r; "
                 "test -s r/plots/duel.png; ecotone duel r --replicates 1; cmp was r/duel-1.csv",
                 SOURCE_TREE);
}

Test(released, a_stored_sweep_grows_without_repeating_its_runs)
{
    must_succeed(
        "cp -r '%s/tests/released/folders/finished-sweep' s; touch -d 2001-01-01 s/runs/*/*; "
        "old=$(ls s/runs/*/result | wc -l); vary=$(sed -n 's/^vary = \"\\(.*\\)\"/--vary \\1/p' "
        "s/sweep.ini); "
        "ecotone sweep s ${vary/=/=0.05,} --no-plots; test $(ls s/runs/*/result | wc -l) -gt $old; "
        "test $(find s/runs -name result ! -newermt 2002-01-01 | wc -l) = $old",
        SOURCE_TREE);
}

Test(released, abbreviated_options_keep_their_meaning)
{
    expect_contains(
        must_succeed("ecotone sweep blobs --ticks 1 --r 2 --re 3 --d 0 --de 0 --out s")->err,
        "1 x 3 runs");
}
