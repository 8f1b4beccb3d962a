/* Turns a world's list of phases into CPU loops. core/phase.h describes the list. */
#pragma once

#include "core/cpu_sort.h"

#define CPU_RUNNER(name, ...)                          \
    static void run_##name(const PhaseArgs *args)      \
    {                                                  \
        const WorldStruct *world UNUSED = args->state; \
        __VA_ARGS__;                                   \
    }

#define CPU_SUM(rule, items, cost, Sums, destination)                               \
    RULE void rule##_body(const PhaseArgs *args, uint32_t first, uint32_t end)      \
    {                                                                               \
        const WorldStruct state = *(const WorldStruct *)args->state;                \
        Sums sums = {0};                                                            \
        for (size_t item = first; item < end; item++)                               \
            rule(&state, args->tick, &sums, item);                                  \
        _Static_assert(sizeof sums <= MAX_SUMS * sizeof(int64_t), "too many sums"); \
        const Sums total = sums; /* the copy lets `sums` stay in registers */       \
        cpu_add_sums(args->out, &total, sizeof total);                              \
    }                                                                               \
    CPU_LOOP(rule, cost);                                                           \
    CPU_RUNNER(rule, cpu_sum(args->backend, &rule##_loop, *args, items, destination, sizeof(Sums)))

#define CPU_EACH(rule, items, cost)     \
    EACH_LOOP(WorldStruct, rule, cost); \
    CPU_RUNNER(rule, cpu_run(args->backend, &rule##_loop, *args, items))
#define CPU_TALLY(rule, items, cost, Sums) CPU_SUM(rule, items, cost, Sums, args->out)
#define CPU_DRAW(rule, items, cost)                                            \
    RULE void rule##_body(const PhaseArgs *args, uint32_t first, uint32_t end) \
    {                                                                          \
        for (size_t item = first; item < end; item++)                          \
            rule(args->state, args->view, args->out, item);                    \
    }                                                                          \
    CPU_LOOP(rule, cost);                                                      \
    CPU_RUNNER(rule, cpu_run(args->backend, &rule##_loop, *args, items))
#define CPU_SORT(name, items, hash, locate, locate_cost, place, place_cost) \
    EACH_LOOP(WorldStruct, locate, locate_cost);                            \
    EACH_LOOP(WorldStruct, place, place_cost);                              \
    CPU_RUNNER(name, cpu_sort(args->backend, &hash, &locate##_loop, &place##_loop, *args, items))
#define CPU_SCAN(name, items, array) CPU_RUNNER(name, cpu_scan(args->backend, array, items))
#define CPU_PHASE(kind, events, ...) CPU_##kind(__VA_ARGS__)

#define DEFINE_CPU_PHASES(Struct, LIST) DEFINE_PHASES(Struct, LIST, CPU_PHASE)
