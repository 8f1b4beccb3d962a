/* Tests that error messages suggest a remedy, and that the remedy works. */
#include "config/catalogue.h"
#include "tests/support/shell.h"
#include "worlds/registry.h"

#include <stdlib.h>

TestSuite(advice, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

#define RUN ECOTONE_NO_PLOTS "run "

Test(advice, only_a_close_name_is_suggested)
{
    static const char *const unrelated[] = {"run predprey --set sun=1", "run zebra",
                                            "run hunt --colour", "run hunt --backend tpu9",
                                            "list termites"};
    for (size_t i = 0; i < COUNT_OF(unrelated); i++) {
        const ShellResult *outcome = shell("ecotone %s", unrelated[i]);
        cr_expect(outcome->status == 2 && !contains(outcome->err, "did you mean"), "%s",
                  outcome->err);
    }
}

Test(advice, each_suggested_remedy_works)
{
    static const char *const cases[][3] = {
        {"run predprey --set sun=1", "'ecotone list predprey'", "list predprey"},
        {"run predprey --vary prey_death=0,1", "belongs to 'ecotone sweep'",
         "sweep predprey --vary prey_death=0,1 --ticks 1 --out s"},
        {"run predprey --samples 2", "belongs to 'ecotone duel'", "duel --samples 2 --help"},
        {"list flock", "its world is 'boids'", "list boids"},
        {"verify blobs-dusk", "its world is 'blobs'", "list blobs"},
        {"run blobs --set snu=1", "did you mean 'sun'", "run blobs --set sun=1 --ticks 1"},
        {"run 'my run' --set sun@5=0", "give this --set to 'ecotone run 'my run/run.ini''",
         "run 'my run/run.ini' --set sun@5=0"},
        {"run blobs --seed 2 --out 'my run'", "'ecotone run 'my run''", "run 'my run'"},
        {"run 'my run' --seed 2", "fork it with --out", "run 'my run' --seed 2 --out reseeded"},
        {"duel hs/runs/1-1", "'ecotone run hs/runs/1-1/run.ini --out DIR', and duel DIR",
         "run hs/runs/1-1/run.ini --out DIR && " ECOTONE_NO_PLOTS "duel DIR"},
        {"run 'my run' --hash", "fork it with --out", "run 'my run' --hash --out hashed"},
    };
    must_succeed(RUN "blobs --seed 1 --ticks 20 --out 'my run'; " ECOTONE_NO_PLOTS
                     "sweep hunt --seed 1 --set prey=40 --set predators=2 --set hunt_ticks=30 "
                     "--generations 2 --out hs");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *outcome = shell(ECOTONE_NO_PLOTS "%s", cases[i][0]);
        cr_expect_eq(outcome->status, 2, "%s", cases[i][0]);
        expect_contains(outcome->err, cases[i][1]);
        must_succeed(ECOTONE_NO_PLOTS "%s", cases[i][2]);
    }
    cr_expect_not(contains(shell(RUN "my*/checkpoints/*.ckpt --set sun@5=0")->err, "("));
}

static bool is_accepted(const World *world, const Param *param, const char *at, const char *value,
                        Error *error)
{
    char assignment[200];
    snprintf(assignment, sizeof assignment, "%s%s=%s", param->name, at, value);
    Preset preset = checked_preset(world->main_preset, 1, "");
    bool accepted =
        preset_assign(&preset, assignment, NOT_GIVEN, error) && preset_check(&preset, error);
    preset_free(&preset);
    return accepted;
}

static void expect_nearest_to_work(const World *world, const Param *param, const char *at,
                                   double wrong)
{
    static const char phrase[] = "the nearest valid is ";
    Error error;
    cr_assert_not(is_accepted(world, param, at, text_of_real(wrong).text, &error));
    char *nearest = strstr(error.text, phrase);
    cr_assert_not_null(nearest, "%s", error.text);
    ShortText value = text_of_real(strtod(nearest + strlen(phrase), NULL));
    cr_expect(is_accepted(world, param, at, value.text, &error), "%s", error.text);
}

Test(advice, the_nearest_valid_value_of_every_parameter_is_accepted)
{
    for (const World *const *world = worlds; *world; world++) {
        for (size_t i = 0; i < (*world)->params.count; i++) {
            const Param *param = &(*world)->params.row[i];
            if (param->type != PARAM_REAL && param->type != PARAM_WHOLE)
                continue;
            expect_nearest_to_work(*world, param, "", param->max + 100);
            expect_nearest_to_work(*world, param, param->timing == LIVE ? "@5" : "",
                                   param->min - 100);
        }
    }
    expect_contains(shell("ecotone run hunt --set cohesion=200 --set weight_max=2")->err,
                    "nearest valid is 2)");
    expect_contains(shell("ecotone sweep hunt --vary cohesion=200 --out s")->err,
                    "nearest valid is 3)");
}

Test(advice, an_edit_of_the_past_in_run_ini_is_named_with_its_remedy)
{
    static const char *const cases[][2] = {
        {"$a[tick 9]\\nsun = 0.5",
         "the run went past tick 9 without 'sun = 0.5' (delete that line"},
        {"s/^sun = 0.1/sun = 0.2/",
         "'sun = 0.2' under [tick 5] is not what the run had (change it back to 'sun = 0.1')"},
        {"/^sun = 0.1/d", "the run had 'sun = 0.1' under [tick 5], which is now missing"},
        {"s/^paint = blobs 3/paint = blobs 4/", "change it back to 'paint = blobs 3 3 3'"}};
    must_succeed(RUN "blobs --seed 1 --set sun@5=0.1 --set 'paint@20=blobs 3 3 3' --ticks 20 --out "
                     "r; cp r/run.ini was");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *outcome =
            shell("sed '%s' was >r/run.ini; " RUN "r --ticks 30", cases[i][0]);
        cr_expect_eq(outcome->status, 2, "%s", cases[i][0]);
        expect_contains(outcome->err, cases[i][1]);
    }
    must_succeed("cp was r/run.ini; " RUN "r --ticks 30");
}

Test(advice, a_job_warns_that_it_does_not_read_an_edited_run_ini)
{
    must_succeed(RUN "predprey --ticks 1e12 --every 1000 --out r 2>log & trap \"kill $!\" EXIT; "
                     "until [ -s r/stats.csv ]; do sleep 0.02; done; echo '[tick 5]' >>r/run.ini; "
                     "timeout 100 sh -c 'until grep -q \"a running job does not read it\" log; do "
                     "sleep 0.02; done'");
}

/* The first tick of this flock takes minutes. */
Test(advice, a_signal_is_acknowledged_in_a_long_tick_and_a_second_one_quits)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    must_succeed(RUN "hunt --seed 1 --set prey=300000 --set world_size=100 --ticks 0 --out r");
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const ShellResult *outcome =
            shell("set -m; " RUN "r --ticks 1000 --threads 1 --no-vector 2>log & until [ -S "
                  "r/.socket ]; do sleep 0.02; done; sleep 0.3; "
                  "kill -%d $!; until grep -q 'stopping after this tick' log; do sleep 0.02; done; "
                  "sleep 0.1; "
                  "kill -%d $!; wait $!; status=$?; rm r/.socket; cat log; exit $status",
                  signals[i], signals[i]);
        cr_expect_eq(outcome->status, 128 + signals[i]);
        expect_contains(outcome->out, "again: quitting without saving");
    }
    must_succeed("ecotone dump r/checkpoints/*.ckpt >/dev/null");
}

Test(advice, the_two_signals_of_timeout_count_as_one)
{
    const ShellResult *outcome =
        shell("timeout --preserve-status 0.5 " RUN "predprey-huge --ticks 1e12 --out r");
    cr_expect(outcome->status == 128 + SIGTERM && !contains(outcome->err, "again:"), "%s",
              outcome->err);
}

Test(advice, a_read_only_folder_is_dumped_plotted_dueled_swept_and_forked)
{
    must_succeed(RUN "hunt --seed 1 --set prey=40 --set predators=2 --set hunt_ticks=30 "
                     "--generations 2 --out r; " ECOTONE_NO_PLOTS
                     "sweep r/run.ini --vary cohesion=1,2 --out s >table; chmod -R a-w r s; mkdir "
                     "was; cp -a r s was");
    enforce_file_permissions();
    must_succeed(
        "touch r/file && false; ecotone dump r; ecotone plot r --format terminal; test ! "
        "-e r-plots; "
        "ecotone plot r --format svg; test -s r-plots/world.svg; ecotone plot s --format "
        "svg --out here; test -s here/prey.svg; " ECOTONE_NO_PLOTS "duel r; " ECOTONE_NO_PLOTS
        "duel r --out duels; test -s duels/duel.csv; ecotone sweep s | cmp - table; " RUN
        "r --generations 3 --out fork; " ECOTONE_NO_PLOTS "sweep r --generations 3 --out branches");
    expect_contains(must_succeed(RUN "r --generations 3")->err,
                    "r is read-only, so this goes on from tick 260 in a fork");
    must_succeed("cmp fork/stats.csv ecotone/r-*/stats.csv; diff -r r was/r; diff -r s was/s");
}
