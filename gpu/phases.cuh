/* Turns a world's list of phases into kernel launches. core/phase.h describes the list. */
#pragma once

#include "gpu/sort.cuh"

#define GPU_RUNNER(name, ...)                                        \
    static void run_##name(const PhaseArgs *args)                    \
    {                                                                \
        Gpu *gpu = (Gpu *)args->backend;                             \
        const WorldStruct *world = (const WorldStruct *)args->state; \
        __VA_ARGS__;                                                 \
    }

#define GPU_EACH(rule, items, cost) GPU_RUNNER(rule, gpu_each<rule>(gpu, world, args->tick, items))
#define GPU_SUM(rule, items, cost, Sums, total) \
    GPU_RUNNER(rule, gpu_sum<rule>(gpu, world, args->tick, (Sums *)(total), items))
#define GPU_TALLY(rule, items, cost, Sums) GPU_SUM(rule, items, cost, Sums, args->out)
#define GPU_DRAW(rule, items, cost) \
    GPU_RUNNER(rule, gpu_draw<rule>(gpu, world, args->view, args->out, items))
#define GPU_SORT(name, items, hash, locate, locate_cost, place, place_cost) \
    GPU_RUNNER(name, gpu_sort<locate, place>(gpu, world, hash, args->tick, items))
#define GPU_SCAN(name, items, array) GPU_RUNNER(name, gpu_scan(gpu, array, items))
#define GPU_PHASE(kind, events, ...) GPU_##kind(__VA_ARGS__)

#define DEFINE_GPU_PHASES(Struct, LIST) DEFINE_PHASES(Struct, LIST, GPU_PHASE)

/* Fills in a PhaseList's `tuned`, since C++ has no designated initialisers for arrays. */
template <size_t COUNT>
struct TunedPhases {
    TunedPhase *at[COUNT] = {};

    constexpr TunedPhases with(size_t phase, TunedPhase *tuned) const
    {
        TunedPhases more = *this;
        more.at[phase] = tuned;
        return more;
    }
};
