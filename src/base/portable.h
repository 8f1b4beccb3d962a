/* What lets one header serve as C for the CPU and as CUDA C++ for the GPU.
 *
 * A RULE is a function that both compile. It may use + - * /, sqrtf and fabsf, which are exact
 * everywhere, and nothing else from libm. src/README.md lists the other pitfalls. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <cuda_runtime.h>
#define RULE static __device__ __forceinline__
#define HOST_AND_DEVICE __host__ __device__
#define C_LINKAGE extern "C"
#else
#define RULE static inline __attribute__((always_inline))
#define HOST_AND_DEVICE
#define C_LINKAGE extern
#endif

/* For a parameter that a function takes only because all of its kind do. */
#define UNUSED __attribute__((unused))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Macros, so that they serve every number type. Unlike fminf, they order zeros alike everywhere. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* The shared_ functions are the only way that two items of a phase may touch one place. Each
 * commutes, so the result does not depend on who comes first. */
#ifdef __cplusplus

RULE uint32_t count_bits(uint32_t word)
{
    return (uint32_t)__popc(word);
}

RULE void shared_add(int64_t *place, int64_t amount)
{
    atomicAdd((unsigned long long *)place, (unsigned long long)amount);
}

RULE void shared_add32(uint32_t *place, uint32_t amount)
{
    atomicAdd(place, amount);
}

RULE uint32_t shared_count(uint32_t *place)
{
    return atomicAdd(place, 1U);
}

RULE void shared_max32(uint32_t *place, uint32_t value)
{
    atomicMax(place, value);
}

RULE void shared_max64(uint64_t *place, uint64_t value)
{
    atomicMax((unsigned long long *)place, (unsigned long long)value);
}

RULE bool shared_redeem(uint64_t *place, uint64_t ticket)
{
    return atomicCAS((unsigned long long *)place, (unsigned long long)ticket, 0ULL) == ticket;
}

#else

RULE uint32_t count_bits(uint32_t word)
{
    return (uint32_t)__builtin_popcount(word);
}

RULE void shared_add(int64_t *place, int64_t amount)
{
    __atomic_fetch_add(place, amount, __ATOMIC_RELAXED);
}

RULE void shared_add32(uint32_t *place, uint32_t amount)
{
    __atomic_fetch_add(place, amount, __ATOMIC_RELAXED);
}

/* Adds 1. The old value depends on who comes first, so it may decide only a slot. */
RULE uint32_t shared_count(uint32_t *place)
{
    return __atomic_fetch_add(place, 1, __ATOMIC_RELAXED);
}

#define SHARED_SWAP(place, old, value) \
    __atomic_compare_exchange_n(place, old, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)

RULE void shared_max32(uint32_t *place, uint32_t value)
{
    uint32_t old = __atomic_load_n(place, __ATOMIC_RELAXED);
    while (old < value && !SHARED_SWAP(place, &old, value)) {
    }
}

RULE void shared_max64(uint64_t *place, uint64_t value)
{
    uint64_t old = __atomic_load_n(place, __ATOMIC_RELAXED);
    while (old < value && !SHARED_SWAP(place, &old, value)) {
    }
}

/* True for the one caller whose ticket won a shared_max64, and leaves the place clear. */
RULE bool shared_redeem(uint64_t *place, uint64_t ticket)
{
    return SHARED_SWAP(place, &ticket, 0);
}

#endif
