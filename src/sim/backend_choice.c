#include "sim/backend_choice.h"

const char *const backend_names[] = {
    [BACKEND_AUTO] = "auto", [BACKEND_CPU] = "cpu", [BACKEND_CUDA] = "cuda", NULL};

ShortText cpu_description(const Cpu *cpu)
{
    return text_format(
        "cpu %s, %d thread%s",
        (const char *[SIMD_LEVELS]){"plain", "avx2", "avx512", "vbmi2"}[cpu->vectors], cpu->threads,
        cpu->threads == 1 ? "" : "s");
}

ShortText gpu_description(const Gpu *gpu)
{
    return text_format("cuda, %.40s", gpu_name(gpu));
}

bool gpu_describe(int device, ShortText *description, Error *error)
{
    Gpu *gpu = gpu_open(device, error);
    if (!gpu)
        return false;
    *description = gpu_description(gpu);
    gpu_close(gpu);
    return true;
}
