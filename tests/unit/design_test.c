/* Tests sweeps of designs and samples, and sweeps that grow. */
#include "sweep/hypercube.h"
#include "tests/support/shell.h"

TestSuite(design, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define SWEEP "ecotone sweep predprey --seed 1 --set width=16 --set height=16 --no-plots "
#define SAME_FOLDER "diff -r -x '.*lock' "

Test(design, rows_run_in_order_with_repeats_and_the_file_may_then_go)
{
    write_file("d.csv", "prey_death,predator_death@3\n0.5,0.1\n0.2,0.9\n0.5,0.1\n");
    cr_expect_str_eq(
        must_succeed(
            SWEEP
            "--design d.csv --vary prey_density=0.1,0.3 --ticks 9 --window 3 --out s >/dev/null; "
            "cp -r s was; rm -r d.csv s/runs/3-1; ecotone sweep s --no-plots "
            ">/dev/null; " SAME_FOLDER "s was; "
            "cmp <(cut -d, -f1-6 s/runs.csv) <(cut -d, -f1-6 s/windows.csv); "
            "ecotone run s/start.ini --set prey_death=0.2 --set predator_death@3=0.9 "
            "--set prey_density=0.3 | cmp - s/runs/4-1/stats.csv; tail -n +2 s/runs.csv | cut -d, "
            "-f1-3 | xargs")
            ->out,
        "0.5,0.1,0.1 0.5,0.1,0.3 0.2,0.9,0.1 0.2,0.9,0.3 0.5,0.1,0.1 0.5,0.1,0.3\n");
}

Test(design, files_as_programs_save_them_give_the_same_sweep)
{
    static const char *const files[] = {
        "sun,heredity\n0.5,on\n0.25,off\n",
        "\xef\xbb\xbfSun;Heredity\r\n0,5;TRUE\r\n0,25;FALSE\r\n;\r\n",
        "sun,heredity,,\n0.5,on,,\n0.25,off,,\n",
        ",param_sun,param_heredity\n0,0.5,True\n1,0.25,False",
        "\"\",\"sun\",\"heredity\"\n\"1\",5e-1,1\n\"2\",.25,0\n",
        "# sun, heredity\n5.000000000000000000e-01, yes\n2.500000000000000000e-01, no\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file("d.csv", files[i]);
        must_succeed("ecotone sweep blobs --seed 1 --ticks 2 --no-plots --design d.csv --out "
                     "s%zu; " SAME_FOLDER "s0 s%zu",
                     i, i);
    }
}

Test(design, a_design_can_name_files_of_agents_beside_it)
{
    must_succeed("mkdir in");
    write_file("in/one.csv", "species,strain\nprey,guests\n");
    write_file("in/two.csv", "species,strain\nprey,guests\nprey,guests\n");
    write_file("in/d.csv", "add@1\ntwo.csv\none.csv\ntwo.csv\n");
    cr_expect_str_eq(must_succeed("ecotone sweep flock --set prey=9 --ticks 3 --design in/d.csv "
                                  "--until 'strain_guests > 1' "
                                  "--control add@1=one.csv --no-plots --out s >/dev/null; rm -r in "
                                  "s/runs; ecotone sweep s --no-plots >/dev/null; "
                                  "cut -d, -f1,4,5 s/runs.csv | xargs")
                         ->out,
                     "param_add@1,status,tick two,reached,1 one,done,3 two,reached,1\n");
}

Test(design, a_sweep_does_not_grow_from_a_file_of_agents_that_has_changed)
{
    write_file("a.csv", "species,cohesion\nprey,1\n");
    must_succeed(
        "ecotone sweep flock --set prey=9 --ticks 3 --vary add@1=a.csv --out s; cp a.csv b.csv");
    write_file("a.csv", "species,cohesion\nprey,2\n");
    const ShellResult *result = shell("ecotone sweep s --vary add@1=a.csv,b.csv");
    cr_expect_eq(result->status, 2);
    expect_contains(result->err, "the file 'a' has changed");
}

Test(design, a_bad_design_gets_its_line_and_makes_no_folder)
{
    static const char *const cases[][2] = {
        {"sunn\n1\n", "d.csv:1: blobs has no parameter 'sunn'"},
        {"0.1,0.2\n0.3,0.4\n", "d.csv:1: the first row must name"},
        {"sun,Sun\n1,1\n", "d.csv:1: two columns"},
        {"sun\n0.1\n\n7\n", "d.csv:4: sun: 7 is outside"},
        {"sun,width\n0.1,9.5\n", "d.csv:2: width: 9.5 is not a whole"},
        {"sun,width\n0.1,9\n,9\n", "d.csv:3: sun: the value is missing"},
        {"sun,width\n0.1,9\n0.2", "d.csv:3"},
        {"sun\n0,1\n", "d.csv:2"},
        {"sun,\n0.1,\n0.2,9\n", "d.csv:3: column 2 has a value but no name"},
        {"sun\n", "no rows"},
        {"width@5\n9\n", "cannot change"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("d.csv", cases[i][0]);
        const ShellResult *result =
            shell("ecotone sweep blobs --design d.csv --out s; echo $?; ls");
        cr_expect_str_eq(result->out, "2\nd.csv\n", "%s", cases[i][0]);
        expect_contains(result->err, cases[i][1]);
    }
}

Test(design, a_hypercube_has_one_point_in_each_stratum_and_keeps_them_when_doubled)
{
    static const Param real = {.type = PARAM_REAL};
    static const uint64_t counts[] = {1, 2, 7, 12, 64, 100, 999};
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        uint64_t count = counts[i / 2];
        const Axis axis = {AXIS_SAMPLED, .key = {{&real}}, 1, .is_logarithmic = i % 2, 1e-3, 10};
        bool is_taken[1000] = {0};
        for (uint64_t point = 0; point < count; point++) {
            double value = hypercube_value(&axis, i, 0, point, count);
            double share = i % 2 ? log10(value / 1e-3) / 4 : (value - 1e-3) / (10 - 1e-3);
            size_t stratum = (size_t)(share * (double)count);
            cr_assert(stratum < count && !is_taken[stratum]);
            is_taken[stratum] = true;
            cr_assert_eq(value, hypercube_value(&axis, i, 0, point, 4 * count));
        }
    }
}

Test(design, the_dimensions_of_a_hypercube_are_independent_and_whole_numbers_are_even)
{
    static const Param whole = {.type = PARAM_WHOLE};
    const Axis axis = {AXIS_SAMPLED, .key = {{&whole}}, 1, .from = 0, 3};
    for (uint64_t count = 4096; count <= 4100; count += 4) {
        double cells[4][4] = {0};
        for (uint64_t point = 0; point < count; point++)
            cells[(int)hypercube_value(&axis, 1, 0, point, count)]
                 [(int)hypercube_value(&axis, 1, 1, point, count)]++;
        for (int row = 0; row < 4; row++) {
            cr_expect_eq(cells[row][0] + cells[row][1] + cells[row][2] + cells[row][3],
                         (double)count / 4);
            for (int across = 0; across < 4; across++)
                cr_expect_float_eq(cells[row][across], 256, 64);
        }
    }
}

Test(design, logarithmic_steps_are_exact)
{
    cr_expect_str_eq(
        must_succeed(SWEEP
                     "--vary prey_death=0.001:1:x10,0.8:0.2:x0.5 --ticks 0 --out s >/dev/null; "
                     "tail -n +2 s/runs.csv | cut -d, -f1 | xargs")
            ->out,
        "0.001 0.01 0.1 1 0.8 0.4 0.2\n");
}

/* The old runs are marked by their date, which a run that is done again would lose. */
static void expect_to_grow(const char *small, const char *large, int kept)
{
    must_succeed(
        "rm -rf s fresh; " SWEEP
        "--ticks 9 --every 3 --window 6 --replicates 2 %s --out s; touch -d 2001-01-01 s/runs/*/*; "
        "for out in s fresh; do " SWEEP
        "--ticks 9 --every 3 --window 6 --replicates 2 %s --out $out; done; " SAME_FOLDER
        "s fresh; "
        "test $(find s -name stats.csv ! -newermt 2002-01-01 | wc -l) = %d",
        small, large, kept);
}

Test(design, a_sweep_grows_into_what_a_fresh_one_would_be)
{
    write_file("a.csv", "prey_death\n0.1\n0.2\n0.1\n");
    write_file("b.csv", "prey_death\n0.3\n0.1\n0.1\n0.2\n0.1\n0.4\n");
    expect_to_grow("--vary prey_death=0.4,0.2 --vary predator_death=0.5",
                   "--vary prey_death=0:0.4:0.1 --vary predator_death=0.3,0.5", 4);
    expect_to_grow("--design a.csv --vary predator_death=0.5",
                   "--design b.csv --vary predator_death=0.3,0.5", 6);
    expect_to_grow("--vary prey_death=0..1 --sample 3", "--vary prey_death=0..1 --sample 12", 6);
    expect_to_grow("--vary prey_death=0,1", "--vary prey_death=0,0.5,1 --ticks 20", 0);
    expect_contains(
        shell(SWEEP "--ticks 9 --design b.csv --out t; " SWEEP "--ticks 9 --design a.csv --out t")
            ->err,
        "lacks row 1");
    expect_contains(
        shell(SWEEP "--vary prey_death=0..1 --sample 2 --out u; ecotone sweep u --sample 3")->err,
        "only be doubled");
}

Test(design, a_longer_sweep_goes_on_from_kept_checkpoints)
{
    must_succeed(SWEEP "--vary prey_death=0,1 --ticks 10 --every 3 --keep-checkpoints --out s; "
                       "ecotone sweep s --ticks 20 --no-plots; " SWEEP
                       "--vary prey_death=0,1 --ticks 20 --every 3 --out fresh; "
                       "cmp {s,fresh}/courses.csv; cmp {s,fresh}/runs/2-1/stats.csv; test $(ls "
                       "s/runs/*/checkpoints/*[12]0.ckpt | wc -l) = 4");
}

Test(design, growth_survives_a_kill_at_every_rename)
{
    write_file(
        "kill.c",
        "#include <signal.h>\n#include <stdlib.h>\n#include <sys/syscall.h>\n#include <unistd.h>\n"
        "int renameat(int a, const char *from, int b, const char *to) {\n"
        "    static int count;\n    if (++count == atoi(getenv(\"KILL_AT\"))) raise(SIGKILL);\n"
        "    return syscall(SYS_renameat2, a, from, b, to, 0);\n}\n");
    write_file("a.csv", "prey_death\n0.1\n0.2\n");
    write_file("b.csv", "prey_death\n0.3\n0.1\n0.2\n");
    must_succeed("cc -shared -fPIC kill.c -o kill.so; sweep='" SWEEP
                 "--ticks 3'; $sweep --design a.csv --out small; "
                 "$sweep --design b.csv --out fresh; touch -d 2001-01-01 small/runs/*/*; for at in "
                 "$(seq 9); do rm -rf s; cp -a small s; "
                 "ASAN_OPTIONS=verify_asan_link_order=0 KILL_AT=$at LD_PRELOAD=$PWD/kill.so $sweep "
                 "--design b.csv --out s && false; "
                 "$sweep --design b.csv --out s; " SAME_FOLDER
                 "s fresh; test $(find s -name stats.csv ! -newermt 2002-01-01 | wc -l) = 2; done");
}

Test(design, a_sweep_does_not_grow_under_a_running_shard)
{
    const ShellResult *result =
        shell(SWEEP "--ticks 1e9 --vary prey_death=0.1 --shard 1/2 --out s & "
                    "until [ -e s/runs/1-1/run.ini ]; do sleep 0.01; done; "
                    "ecotone sweep s --vary prey_death=0,0.1; echo $?; kill $!; wait; ls s/runs");
    cr_expect_str_eq(result->out, "2\n1-1\n");
    expect_contains(result->err, "cannot grow while");
}
