/* Tests what a sweep makes of its runs: boundaries, contrasts, courses and figures. */
#include "sweep/boundary.h"
#include "tests/support/shell.h"

TestSuite(analysis, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define SMALL "predprey --seed 1 --set width=24 --set height=24 --ticks 30 "
#define REFINED                                                                                \
    SMALL "--vary prey_density=0.2,0.4 --vary predator_death=0:1:0.5 --replicates 3 --refine " \
          "prey --refine-runs 21 --no-plots "
#define SAME_FOLDER "diff -r -x '.*lock' "

enum { REPLICATES = 8, POINTS = 11 };

/* A step of 1 at `at`, or a ramp of that width around it, on a slope and with noise. */
static CurvePoint measure(double x, double at, double width, unsigned *seed,
                          double values[REPLICATES])
{
    CurvePoint point = {x};
    for (int i = 0; i < REPLICATES; i++) {
        values[i] = CLAMP((x - at) / width + 0.5, 0, 1) + 0.3 * x + uniform(seed, -0.1, 0.1);
        estimate_add(&point.estimate, values[i]);
    }
    return point;
}

Test(analysis, refinement_finds_a_noisy_step_to_a_hundredth_with_eleven_points)
{
    unsigned seed = 1;
    for (int trial = 0; trial < 200; trial++) {
        double at = uniform(&seed, 0.05, 0.95);
        double width = trial % 2 ? 1e-9 : 0.03;
        double values[REPLICATES];
        CurvePoint points[POINTS] = {measure(0, at, width, &seed, values),
                                     measure(0.5, at, width, &seed, values),
                                     measure(1, at, width, &seed, values)};
        Curve curve = {points, 3};
        for (double x = 0; curve.count < POINTS; curve.count++) {
            cr_assert(curve_choose_next(&curve, &x, &(double){0}));
            size_t i = curve.count;
            for (; points[i - 1].x > x; i--)
                points[i] = points[i - 1];
            points[i] = measure(x, at, width, &seed, values);
        }
        Transition transition;
        double means[POINTS];
        for (size_t i = 0; i < POINTS; i++)
            means[i] = points[i].estimate.mean;
        cr_assert(curve_find_transition(&curve, &transition));
        double miss = fabs(curve_step_position(&curve, transition, means) - at);
        cr_expect_lt(miss, width > 0.01 ? width / 2 : 0.003, "trial %d", trial);
    }
}

Test(analysis, a_flat_curve_has_no_boundary_and_whole_numbers_run_out)
{
    CurvePoint points[] = {{1, .estimate = {1, 5}}, {2, .estimate = {1, 5}}, {4}};
    Curve curve = {points, 3, .is_whole = true};
    double x = 0;
    cr_expect_not(curve_find_transition(&curve, &(Transition){0}));
    points[1].estimate.mean = 9;
    cr_expect(curve_find_transition(&curve, &(Transition){0}));
    cr_expect_not(curve_choose_next(&curve, &x, &(double){0}));
    points[2].estimate = (Estimate){1, 9};
    cr_expect(curve_choose_next(&curve, &x, &(double){0}) && x == 3);
}

Test(analysis, a_transition_is_sharp_gradual_or_within_the_noise)
{
    static const struct {
        double mean[4], sum_squares;
        TransitionKind kind;
    } cases[] = {{{0, 0, 9, 9}, 9, TRANSITION_SHARP},
                 {{0, 3, 6, 9}, 9, TRANSITION_GRADUAL},
                 {{0, 0, 9, 9}, 900, TRANSITION_WITHIN_NOISE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CurvePoint points[4];
        for (int x = 0; x < 4; x++)
            points[x] = (CurvePoint){x, .estimate = {10, cases[i].mean[x], cases[i].sum_squares}};
        Curve curve = {points, 4};
        Transition transition;
        cr_assert(curve_find_transition(&curve, &transition));
        cr_expect_eq(curve_classify(&curve, transition), cases[i].kind, "case %zu", i);
    }
}

Test(analysis, more_replicates_keep_the_number_of_refined_values)
{
    cr_expect_str_eq(must_succeed("ecotone sweep " REFINED "--out s >/dev/null; "
                                  "ecotone sweep s --replicates 5 --no-plots >/dev/null; "
                                  "grep -c = s/refined.ini")
                         ->out,
                     "7\n");
}

/* The expected ends are those of scipy's binomtest, with method="wilson". */
Test(analysis, the_share_of_runs_that_reach_an_event_has_wilsons_interval)
{
    Interval some = estimate_interval(&(Estimate){5, 0.4, 1.2}, true);
    cr_expect(fabs(some.low - 0.117621) < 1e-6 && fabs(some.high - 0.769276) < 1e-6);
    expect_contains(must_succeed("ecotone sweep " SMALL
                                 "--until 'prey < 0' --replicates 5 --out s; "
                                 "cat s/summary.csv")
                        ->out,
                    "event_reached,5,0,0,0,0.43448");
}

/* The only blob lives for start_energy / living_cost ticks, so the true boundary is known. */
Test(analysis, a_sweep_reports_a_known_boundary)
{
    expect_contains(must_succeed("ecotone sweep blobs --set sun=0 --set grass_density=0 --set "
                                 "move_cost=0 --set action_cost=0 "
                                 "--set egg_energy=255 --set width=8 --ticks 37 --vary "
                                 "start_energy=1,128 --until 'blobs == 0' "
                                 "--refine event_reached --refine-runs 7 --no-plots --out s")
                        ->out,
                    "boundary at start_energy = 37.5 (interval 37 to 38)");
}

Test(analysis, refinement_is_the_same_after_shards_a_kill_or_on_several_ranks)
{
    must_succeed("ecotone sweep " REFINED
                 "--threads 1 --out one; test $(wc -l <one/runs.csv) = 40; "
                 "for i in 1 2; do ecotone sweep " REFINED "--shard $i/2 --out two; done; "
                 "ecotone sweep two --no-plots & until [ -e two/runs/8-1 ]; do sleep 0.001; done; "
                 "kill -9 $! || true; wait; "
                 "ecotone sweep two --no-plots; " SAME_FOLDER "-x '.draft*' one two; "
                 "ecotone sweep " REFINED "--refine-runs 6 --out more; ecotone sweep " REFINED
                 "--out more; " SAME_FOLDER "one more; "
                 "if command -v ecotone-mpi; then mpiexec -n 3 ecotone-mpi sweep " REFINED
                 "--out ranks; " SAME_FOLDER "one ranks; fi");
}

Test(analysis, a_control_of_a_design_is_the_row_that_is_otherwise_the_same)
{
    write_file("d.csv", "sun,move_cost\n0.5,1\n0.1,2\n0.1,1\n0.4,2\n");
    cr_expect_str_eq(must_succeed("ecotone sweep blobs --ticks 1 --design d.csv --control sun=0.1 "
                                  "--no-plots --out s >/dev/null; "
                                  "grep ',sun,' s/contrasts.csv | xargs; ecotone sweep s --control "
                                  "sun=0.5 --control move_cost=1 "
                                  "--no-plots >/dev/null; grep ',sun,' s/contrasts.csv | xargs")
                         ->out,
                     "0.5,1,sun,1,0.4,,, 0.4,2,sun,1,0.3,,,\n0.1,2,sun,1,-0.4,,, "
                     "0.1,1,sun,1,-0.4,,, 0.4,2,sun,1,-0.1,,,\n");
    expect_contains(shell("ecotone sweep s --control sun=0.5")->err,
                    "row 2 of the design has no control");
}

Test(analysis, a_course_counts_only_the_runs_that_are_still_going)
{
    must_succeed("ecotone run " SMALL "--ticks 13 --out r --no-plots; ecotone sweep r --seed 1 "
                 "--ticks 42 --every 5 --replicates 9 "
                 "--until 'prey > 100' --no-plots --out s; grep -q reached s/runs.csv; grep -q "
                 "done s/runs.csv; "
                 "cmp <(awk -F, '$2 == \"prey\" { print $3, $1 }' s/courses.csv) "
                 "<(cut -d, -f1 s/runs/*/stats.csv | grep -E '^13|^42|[05]$' | sort -n | uniq -c | "
                 "awk '{ print $1, $2 }')");
}

Test(analysis, bad_options_are_refused_before_a_folder_is_made)
{
    static const char *const cases[][2] = {
        {"--vary sun=0..1", "needs --sample"},
        {"--vary sun=0,1 --sample 9", "needs a range"},
        {"--vary sun=0..1:log --sample 9", "above 0"},
        {"--vary sun=0:1:x2", "never leads"},
        {"--vary sun=0,1 --control sun=0.5", "not among the values"},
        {"--vary sun=0,1 --control move_cost=1", "not varied"},
        {"--vary sun=0..1 --sample 9 --control sun=0", "is sampled"},
        {"--vary sun=0,1 --refine blob", "did you mean 'blobs'"},
        {"--vary heredity=on,off --refine blobs", "values to start from"},
        {"--vary sun=0,1 --refine blobs --refine-runs 2 --replicates 3", "at least 3"},
        {"--vary sun=0,1 --columns gras", "did you mean 'grass'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *result =
            shell("ecotone sweep blobs %s --out s; echo $?; ls", cases[i][0]);
        cr_expect_str_eq(result->out, "2\n", "%s", cases[i][0]);
        expect_contains(result->err, cases[i][1]);
    }
}

Test(analysis, each_kind_of_sweep_gets_its_figures_without_a_warning)
{
    static const char *const cases[][2] = {
        {"--vary prey_death=0,1 --vary predator_death=0,1 --vary prey_density=0.1,0.2 --replicates "
         "2",
         "prey"},
        {"--vary prey_density=0.1,0.2 --vary prey_death=0:1:0.2 --vary "
         "predator_death@0..9=0..1,1..0",
         "prey"},
        {"--vary prey_death=0.01..1:log --vary predator_death=0..1 --sample 5", "prey"},
        {"--vary prey_death=0,1 --refine prey --replicates 2", "prey"},
        {"--vary prey_death=0,1 --control prey_death=0 --every 9 --replicates 2",
         "contrast-prey course-prey prey"},
        {"--every 100 --ticks 0", "course-prey"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *result = must_succeed(
            "rm -rf s; ecotone sweep " SMALL "%s --columns prey --format svg --out s >/dev/null "
            "2>log; grep -v '^ecotone: ' log || true; "
            "ecotone plot s --columns prey --format terminal 2>&1 >/dev/null; basename -s .svg "
            "s/plots/*.svg | xargs printf ' %%s'",
            cases[i][0]);
        cr_expect_str_eq(result->out, text_format(" %s", cases[i][1]).text, "%s: %s", cases[i][0],
                         result->out);
    }
}

Test(analysis, runs_are_overlaid_and_their_names_stay_text)
{
    const ShellResult *result = must_succeed(
        "odd='`touch x`'\\''s'; ecotone run " SMALL "--no-plots --out a; test ! -e a/plots; "
        "ecotone run " SMALL "--no-plots --set prey_death@0..30=0..0.6 --out \"$odd\"; "
        "ecotone plot a \"$odd\" --format svg --out both; test ! -e both/x; ls both/*.svg; "
        "ecotone plot \"$odd\" --against prey_death --columns prey --out loop; ls loop/*.png; sed "
        "-n 17p loop/overlay-1.csv | cut -d, -f1,4; "
        "grep -c 'touch x' both/prey.svg");
    expect_contains(result->out,
                    "both/predators.svg\nboth/prey.svg\nloop/prey-by-prey_death.png\n15,0.3\n");
}
