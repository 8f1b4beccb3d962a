/* Tests the choice of a GPU, and what the user is told when CUDA fails. */
#include "study/verify.h"
#include "tests/cuda/standin/standin.h"
#include "tests/support/worlds.h"
#include "worlds/registry.h"

enum { NO_KERNEL_IMAGE = 209, UNSUPPORTED_PTX = 222 };

static Sim *try_open(Backend backend, int device, const char *name, const char *settings,
                     Error *error)
{
    Preset preset = checked_preset(name, 1, settings);
    Sim *sim = sim_open(&preset, &(Hardware){backend, device, reference_cpu.cpu}, error);
    preset_free(&preset);
    return sim;
}

#define LARGE_WORLD "width=1024 height=1024"

static void expect_refusal(int device, const char *cause, const char *remedy)
{
    Error error;
    cr_expect_null(try_open(BACKEND_CUDA, device, "predprey", LARGE_WORLD, &error));
    cr_expect_eq(error.status, STATUS_FAILED);
    expect_contains(error.text, cause);
    expect_contains(error.text, remedy);

    Sim *sim = try_open(BACKEND_AUTO, device, "predprey", LARGE_WORLD, &error);
    cr_assert(sim && !sim->gpu);
    expect_contains(sim->no_gpu.text, cause);
    advance(sim, 1);
    sim_close(sim);
    cr_expect_eq(stand_in.leaks, 0);
}

Test(failure, no_driver)
{
    stand_in.driver = 0;
    expect_refusal(0, "no NVIDIA driver", "--backend cpu");
}

Test(failure, an_old_driver)
{
    stand_in.driver = 11080;
    expect_refusal(0, "driver is older", "update it");
}

Test(failure, no_visible_device)
{
    stand_in.devices = 0;
    expect_refusal(0, "no GPU is visible", "CUDA_VISIBLE_DEVICES");
}

Test(failure, no_such_device)
{
    expect_refusal(1, "there is no GPU 1", "1 visible");
}

Test(failure, no_matching_kernel)
{
    stand_in.launch_error = NO_KERNEL_IMAGE;
    expect_refusal(0, "no kernels that this GPU can run", "build with an nvcc");
    stand_in.launch_error = UNSUPPORTED_PTX;
    expect_refusal(0, "no kernels that this GPU can run", "build with an nvcc");
}

Test(failure, too_little_memory)
{
    stand_in.memory = 300000;
    expect_refusal(0, "too little free memory", "a smaller world");
    Error error;
    Sim *smaller = try_open(BACKEND_CUDA, 0, "predprey", "", &error);
    cr_expect_not_null(smaller, "%s", error.text);
    sim_close(smaller);
}

Test(failure, too_little_memory_for_a_population_that_grows)
{
    Error error;
    stand_in.memory = 100000;
    Sim *sim = try_open(BACKEND_CUDA, 0, "selection", "split_energy=2", &error);
    cr_assert_not_null(sim);
    cr_expect_not(sim_advance(sim, 20, &error));
    expect_contains(error.text, "outgrew its arrays");
    expect_contains(error.text, "too little free memory");
    sim_close(sim);
}

Test(choice, auto_uses_the_chosen_gpu_only_for_a_large_world)
{
    Error error;
    stand_in.devices = 3;
    Sim *sim = try_open(BACKEND_AUTO, 2, "predprey", "", &error);
    cr_expect(!sim->gpu && stand_in.calls == 0);
    sim_close(sim);
    sim = try_open(BACKEND_AUTO, 2, "predprey", LARGE_WORLD, &error);
    cr_expect(sim->gpu && stand_in.chosen_device == 2);
    expect_contains(sim_hardware(sim).text, "cuda, host stand-in 2");
    sim_close(sim);
}

Test(choice, verify_includes_a_gpu_that_opens)
{
    Error error;
    World world = *registry_find("predprey", &error);
    world.trials.count = 1;
    char table[2000] = "";
    FILE *file = fmemopen(table, sizeof table, "w");
    cr_expect(verify_worlds((const World *[]){&world, NULL}, &reference_cpu, file, &error));
    fclose(file);
    expect_contains(table, "not a GPU same in 1 trials");
    cr_expect_null(strstr(table, "No GPU took part"));
}

/* Makes every kind of CUDA call. Sets `calls` to the number made before sim_close. */
static bool exercise(const char *name, const char *settings, uint64_t ticks, long *calls,
                     Error *error)
{
    Report report;
    Sprite sprites[1];
    Sim *sim = try_open(BACKEND_CUDA, 0, name, settings, error);
    bool succeeded = sim && sim_advance(sim, ticks, error) && sim_report(sim, &report, error) &&
                     sim_sample(sim, (View){1, 1, 0, 0, 1, 1}, sprites, error) &&
                     sim_state(sim, error);
    *calls = stand_in.calls;
    sim_close(sim);
    return succeeded;
}

/* Makes every `stride`th CUDA call fail in turn, and returns the names of those calls. */
static const char *fail_calls(const char *name, const char *settings, uint64_t ticks, long stride)
{
    Error error;
    long calls = 0;
    stand_in.calls = stand_in.failing_call = 0;
    cr_assert(exercise(name, settings, ticks, &calls, &error), "%s", error.text);
    static char failed[1 << 15];
    *failed = 0;
    for (long call = 1, unused = 0; call <= calls; call += stride) {
        stand_in.calls = 0;
        stand_in.failing_call = call;
        cr_assert_not(exercise(name, settings, ticks, &unused, &error), "%s went unchecked",
                      stand_in.failed_call);
        expect_contains(error.text, "CUDA failed while");
        cr_assert_eq(stand_in.leaks, 0, "after %s", stand_in.failed_call);
        size_t length = strlen(failed);
        snprintf(failed + length, sizeof failed - length, "%s ", stand_in.failed_call);
    }
    return failed;
}

Test(failure, every_failed_call_is_reported_and_leaks_nothing)
{
    const char *failed = fail_calls("predprey", "width=3 height=3", 66, 1);
    static const char *const kinds[] = {
        "cudaGetDeviceCount", "cudaSetDevice", "cudaGetDeviceProperties",
        "cudaStreamCreate",   "cudaMalloc",    "cudaMemGetInfo",
        "cudaMemcpy",         "launch",        "Synchronize",
        "BeginCapture",       "EndCapture",    "Instantiate",
        "GraphLaunch",        "GraphDestroy"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        expect_contains(failed, kinds[i]);
}

/* These worlds copy results to the host as they run, and must not use those of a failed call. */
Test(failure, a_failed_call_is_reported_while_breeding_or_growing)
{
    expect_contains(fail_calls("hunt", "prey=3 predators=1 settle_ticks=1 hunt_ticks=3", 6, 3),
                    "launch");
    expect_contains(fail_calls("selection", "population=32 food=1 energy=3e7", 2, 1), "cudaFree");
}
