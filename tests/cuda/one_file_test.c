/* Runs one-file worlds as CUDA on the stand-in, and compares them with the CPU. */
#include "config/catalogue.h"
#include "study/compare_backends.h"
#include "tests/cuda/standin/standin.h"
#include "tests/support/shell.h"

#include <stdlib.h>

static void use_stand_in_compiler(void)
{
    enter_scratch_folder();
    setenv("NVCC", SOURCE_TREE "/tests/cuda/standin/nvcc", true);
}

TestSuite(one_file_kernels, .init = use_stand_in_compiler, .fini = leave_scratch_folder);

static const Hardware gpu = {BACKEND_CUDA, 0, {.threads = 1}};

static void expect_same_as_cpu(const char *name, uint64_t ticks, const char *settings)
{
    Error error;
    Difference difference;
    const World *world = catalogue_find_world(name, &error);
    cr_assert_not_null(world, "%s", error.text);
    const Trial trial = {"small", ticks, settings ? settings : world->trials.row[1].settings};
    stand_in.schedule++;
    cr_assert(compare_backends(world, &trial, 1, &reference_cpu, &gpu, &difference, &error),
              "%s: %s", name, error.text);
    cr_expect(!difference.differ, "%s: %s at tick %d", name, difference.where,
              (int)difference.tick);
    cr_expect(stand_in.calls > 0 && stand_in.leaks == 0);
}

Test(one_file_kernels, every_feature_agrees_with_the_cpu)
{
    expect_same_as_cpu(SOURCE_TREE "/tests/worlds/plane.c", 13, "");
    expect_same_as_cpu(SOURCE_TREE "/tests/worlds/plane.c", 4, NULL);
    expect_same_as_cpu(SOURCE_TREE "/tests/worlds/plane.c", 4, "bugs=0");
}

Test(one_file_kernels, pairs_of_many_rounds_agree_with_the_cpu)
{
    expect_same_as_cpu(SOURCE_TREE "/tests/worlds/crowd.c", 3, "");
}

Test(one_file_kernels, the_grid_examples_agree_with_the_cpu)
{
    expect_same_as_cpu("life", 90, "side=9\ndensity=0.4");
    expect_same_as_cpu("schelling", 1, "");
    expect_same_as_cpu("wolfsheep", 4, "");
}

Test(one_file_kernels, the_other_examples_agree_with_the_cpu)
{
    expect_same_as_cpu("birds", 4, "");
    expect_same_as_cpu("ants", 2, NULL);
    expect_same_as_cpu("hunt-plain", 90,
                       "prey=30\npredators=3\nsettle_ticks=2\nhunt_ticks=20\nworld_size=400");
}

Test(one_file_kernels, a_nan_names_its_rule_and_tick)
{
    Error error;
    write_file("bad.c",
               "WORLD(\"\", PLANE, WALLS, 9) AGENTS(dots, 300, \"o\", RED, (float, v, \"\"))\n"
               "RULE(dots, divide) { me->v = 1.0 / (40 - world->tick); }\n");
    Sim *sim = open_sim_on(&gpu, "bad.c", 1, "");
    cr_expect(!sim_advance(sim, 64, &error));
    expect_contains(error.text,
                    "bad.c:2: the rule 'divide' of dots failed at tick 40: it made the field 'v'");
    sim_close(sim);
}

Test(one_file_kernels, without_a_cuda_compiler_auto_says_so_and_uses_the_cpu)
{
    Error error;
    setenv("NVCC", "no-such-nvcc", true);
    Sim *sim = open_sim_on(&(Hardware){BACKEND_AUTO, 0, {.threads = 1}}, "birds", 1, "scale=4");
    cr_expect_null(sim->gpu);
    expect_contains(sim->no_gpu.text,
                    "'no-such-nvcc' was not found, and a one-file world needs a CUDA compiler");
    cr_expect_null(sim_open(&sim->preset, &gpu, &error));
    sim_close(sim);
}
