/* Small general macros, and the macros and atomics that let one header compile as C for the CPU and
 * as CUDA C++ for the GPU.
 *
 * A RULE is a function compiled for both. It may use + - * /, sqrtf and fabsf, which give the same
 * bits everywhere, and nothing else from libm. src/README.md lists the other pitfalls. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <cuda_runtime.h>
#define RULE static __device__ __forceinline__
#define HOST_AND_DEVICE __host__ __device__
#define C_LINKAGE extern "C"
#define LITERAL(Type, ...) (Type{__VA_ARGS__})
#else
#define RULE static inline __attribute__((always_inline))
#define HOST_AND_DEVICE
#define C_LINKAGE extern
#define LITERAL(Type, ...) ((Type){__VA_ARGS__})
#endif

/* Marks a parameter that is there only to match a callback's signature. */
#define UNUSED __attribute__((unused))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* clang-format off */
/* A constant array with its length: the type, an initialiser, and a loop with a pointer to each row. */
#define TABLE(Row) struct { const Row *row; size_t count; }
#define ROWS(array) {array, COUNT_OF(array)}
#define EACH_ROW(each, table) \
    for (__typeof__(*(table).row) *each = (table).row; each < (table).row + (table).count; each++)
/* clang-format on */

/* Macros, to work on any number type. Unlike fminf, they treat -0 and +0 alike on CPU and GPU. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* The shared_ functions are atomics. They are the only way that two work items of a phase may write
 * to the same address. Each commutes, so the result does not depend on the order of threads. */
#ifdef __cplusplus

RULE uint32_t count_bits(uint32_t word)
{
    return (uint32_t)__popc(word);
}

RULE void shared_add(int64_t *target, int64_t amount)
{
    atomicAdd((unsigned long long *)target, (unsigned long long)amount);
}

RULE void shared_add32(uint32_t *target, uint32_t amount)
{
    atomicAdd(target, amount);
}

RULE uint32_t shared_increment(uint32_t *target)
{
    return atomicAdd(target, 1U);
}

RULE uint64_t shared_increment64(uint64_t *target)
{
    return atomicAdd((unsigned long long *)target, 1ULL);
}

RULE void shared_max32(uint32_t *target, uint32_t value)
{
    atomicMax(target, value);
}

RULE void shared_max64(uint64_t *target, uint64_t value)
{
    atomicMax((unsigned long long *)target, (unsigned long long)value);
}

RULE bool shared_claim(uint64_t *target, uint64_t bid)
{
    return atomicCAS((unsigned long long *)target, (unsigned long long)bid, 0ULL) == bid;
}

#else

RULE uint32_t count_bits(uint32_t word)
{
    return (uint32_t)__builtin_popcount(word);
}

RULE void shared_add(int64_t *target, int64_t amount)
{
    __atomic_fetch_add(target, amount, __ATOMIC_RELAXED);
}

RULE void shared_add32(uint32_t *target, uint32_t amount)
{
    __atomic_fetch_add(target, amount, __ATOMIC_RELAXED);
}

/* Adds 1 and returns the old value. That depends on thread order, so use it only to pick a slot. */
RULE uint32_t shared_increment(uint32_t *target)
{
    return __atomic_fetch_add(target, 1, __ATOMIC_RELAXED);
}

RULE uint64_t shared_increment64(uint64_t *target)
{
    return __atomic_fetch_add(target, 1, __ATOMIC_RELAXED);
}

#define COMPARE_AND_SWAP(target, old, value) \
    __atomic_compare_exchange_n(target, old, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)

RULE void shared_max32(uint32_t *target, uint32_t value)
{
    uint32_t old = __atomic_load_n(target, __ATOMIC_RELAXED);
    while (old < value && !COMPARE_AND_SWAP(target, &old, value)) {
    }
}

RULE void shared_max64(uint64_t *target, uint64_t value)
{
    uint64_t old = __atomic_load_n(target, __ATOMIC_RELAXED);
    while (old < value && !COMPARE_AND_SWAP(target, &old, value)) {
    }
}

/* Returns true for the one caller whose bid won a shared_max64, and resets the target to 0. */
RULE bool shared_claim(uint64_t *target, uint64_t bid)
{
    return COMPARE_AND_SWAP(target, &bid, 0);
}

#endif
