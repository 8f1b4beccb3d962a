/* Tests `ecotone status`. */
#include "tests/support/shell.h"

TestSuite(status, .init = enter_scratch_folder, .fini = leave_scratch_folder);

Test(status, a_run_is_running_then_stopped_then_finished)
{
    const char *out =
        must_succeed("ecotone run predprey --ticks 1e12 --every 100 --out r & until [ -s "
                     "r/stats.csv ]; do sleep 0.01; done; "
                     "ecotone status r; kill -9 $!; wait; ecotone status r; "
                     "ecotone run blobs --ticks 3 --no-plots --out f; ecotone status f")
            ->out;
    expect_contains(out, " left\n");
    expect_contains(out, "is being written by process");
    expect_contains(out, "state     stopped\n");
    expect_contains(out, "go on     ecotone run r\n");
    expect_contains(out, "state     finished\nticks     3 of 3 (100%)\n");
}

Test(status, a_sweep_lists_its_failures_without_write_access)
{
    shell("ecotone sweep flock --set prey=9 --ticks 1 --vary prey_speed=1,6,2 --no-plots --out s; "
          "chmod -R a-w s");
    enforce_file_permissions();
    const char *out = must_succeed("ecotone status s; chmod -R u+w s")->out;
    expect_contains(
        out, "state     finished\nruns      3 of 3 (100%)\nfailed    2\n          runs/1-1: ");
    expect_contains(out, "runs/3-1: ");
    expect_contains(out, "above prey_speed");
}

Test(status, a_shard_counts_as_running_and_gives_the_time_left)
{
    const char *out =
        must_succeed("ecotone sweep predprey --ticks 99 --replicates 1e6 --shard 1/2 --out s & "
                     "until [ -e s/runs/1-41/result ]; do sleep 0.01; done; ecotone status s; kill "
                     "-9 $!; wait; ecotone status s")
            ->out;
    expect_contains(out, "state     running, ");
    expect_contains(out, "of 1000000 (0%)\n");
    expect_contains(out, "state     stopped\n");
    cr_expect_eq(shell("ecotone status .")->status, 2);
}
