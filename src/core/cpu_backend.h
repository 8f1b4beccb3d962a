/* The CPU back end: runs one phase of a tick over many items, on several threads. */
#pragma once

#include "base/machine.h"
#include "core/phase.h"

typedef struct {
    int threads;
    SimdLevel vectors; /* at most machine_simd_level() */
    bool always_split; /* use every thread even where that is slower, to check that they agree */
} Cpu;

Engine cpu_engine(Cpu *cpu, const PhaseList *phases);

/* Runs the items from `first` to `end` - 1. */
typedef void LoopFunction(const PhaseArgs *args, uint32_t first, uint32_t end);

typedef struct {
    LoopFunction *function[SIMD_LEVELS]; /* all give the same bits; the SIMD ones may be NULL */
    double cost;                         /* rough nanoseconds per item, for cpu_threads_for */
} CpuLoop;

/* How many threads to use for work that takes this long on one thread. */
int cpu_threads_for(const Cpu *cpu, double nanoseconds);

/* Ends this thread's OpenMP workers, before another thread takes over. While OpenMP has more
 * threads than cores, even idle ones, it sleeps between phases, and waking outlasts a small
 * tick. */
void cpu_release_threads(void);

/* Runs items 0 to count - 1, which must not depend on each other, in any order. */
void cpu_run(const Cpu *cpu, const CpuLoop *loop, PhaseArgs args, uint32_t count);

/* Like cpu_run, for a loop that adds to a struct of int64_t at args->out. Each thread has its own,
 * so that the threads share no cache line until those are added to `total` at the end. */
void cpu_sum(const Cpu *cpu, const CpuLoop *loop, PhaseArgs args, uint32_t count, void *total,
             size_t size);

/* Whether to use tuned loops that are written in portable vectors. On x86-64 they are left out with
 * the other vector code, so that there is a plain reference to compare them with. */
static inline bool cpu_runs_tuned_loops(const Cpu *cpu UNUSED)
{
#ifdef __x86_64__
    return cpu->vectors > SIMD_NONE;
#else
    return true;
#endif
}

/* These attributes enable an instruction set. AVX-512 brings fused multiply-add, which gcc 12 uses
 * for some vectorised patterns in spite of -ffp-contract=off. So few loops use AVX-512, and a test
 * searches the program for fused instructions. */
#ifdef __x86_64__
#define AVX2_CODE __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define AVX512_FEATURES "avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt"
#define AVX512_CODE __attribute__((target(AVX512_FEATURES)))
#define VBMI2_CODE __attribute__((target(AVX512_FEATURES ",avx512vbmi2,avx512vnni")))
#define ON_X86(loop) loop
#else
#define AVX2_CODE
#define AVX512_CODE
#define ON_X86(loop) NULL
#endif

/* Promises the vectoriser that no iteration of the next loop reads what another writes. */
#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#endif

/* Defines NAME_KIND, which is NAME_body compiled for one instruction set. */
#define COMPILE_LOOP(name, kind, CODE)                                                  \
    CODE static void name##_##kind(const PhaseArgs *args, uint32_t first, uint32_t end) \
    {                                                                                   \
        name##_body(args, first, end);                                                  \
    }

/* Defines the CpuLoop NAME_loop from NAME_body, which is compiled once plain and once for AVX2. */
#define CPU_LOOP(name, cost)            \
    COMPILE_LOOP(name, plain, )         \
    COMPILE_LOOP(name, avx2, AVX2_CODE) \
    static const CpuLoop name##_loop = {{name##_plain, name##_avx2}, cost}

/* Like CPU_LOOP, and also for AVX-512. It is only for integer code, which has nothing to fuse. */
#define INTEGER_LOOP(name, cost)            \
    COMPILE_LOOP(name, plain, )             \
    COMPILE_LOOP(name, avx2, AVX2_CODE)     \
    COMPILE_LOOP(name, avx512, AVX512_CODE) \
    static const CpuLoop name##_loop = {{name##_plain, name##_avx2, name##_avx512}, cost}

/* Defines RULE_loop from an EACH rule. The copy of the struct tells the compiler that stores into
 * the arrays leave the struct alone. */
#define EACH_LOOP(Struct, rule, cost)                                          \
    RULE void rule##_body(const PhaseArgs *args, uint32_t first, uint32_t end) \
    {                                                                          \
        const Struct state = *(const Struct *)args->state;                     \
        const Tick tick = args->tick;                                          \
        INDEPENDENT                                                            \
        for (size_t item = first; item < end; item++)                          \
            rule(&state, tick, item);                                          \
    }                                                                          \
    CPU_LOOP(rule, cost)

/* Adds a struct of int64_t to a total. */
void cpu_add_sums(int64_t *total, const void *sums, size_t size);
