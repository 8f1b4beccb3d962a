/* The few AVX2 operations that the compiler does not find by itself. Only for x86-64. */
#pragma once

#include "core/team.h"

#include <immintrin.h>

#define WIDE static inline __attribute__((always_inline)) VECTOR_CODE

/* Eight lanes of 32 bits. In a Pairs, each lane holds two 16-bit numbers. */
typedef __m256i Lanes;
typedef __m256i Pairs;

WIDE Lanes lanes_load(const void *eight)
{
    return _mm256_loadu_si256((const __m256i *)eight);
}

WIDE void lanes_store(void *eight, Lanes lanes)
{
    _mm256_storeu_si256((__m256i *)eight, lanes);
}

/* Two adjacent 16-bit numbers, in every lane. */
WIDE Pairs pairs_repeat(const void *two)
{
    int32_t both = 0;
    memcpy(&both, two, sizeof both);
    return _mm256_set1_epi32(both);
}

/* Eight 16-bit numbers, each twice in its own lane. */
WIDE Pairs pairs_double(const void *eight)
{
    Lanes low = _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)eight));
    return _mm256_or_si256(low, _mm256_slli_epi32(low, 16));
}

WIDE Pairs pairs_sub(Pairs a, Pairs b)
{
    return _mm256_sub_epi16(a, b);
}

/* Adds to each lane those of its two numbers whose mask is all ones. */
WIDE Lanes pairs_accumulate(Lanes sum, Pairs values, Pairs mask)
{
    return _mm256_sub_epi32(sum, _mm256_madd_epi16(values, mask));
}

/* An unsigned 32-bit number for each of the sixteen places in a Pairs. The top bit is flipped,
 * since AVX2 only compares signed numbers. */
typedef struct {
    Lanes low, high;
} Sixteen;

/* Each of eight numbers, for both places in its lane. */
WIDE Sixteen sixteen_double(const uint32_t *eight)
{
    Lanes flipped = _mm256_xor_si256(lanes_load(eight), _mm256_set1_epi32(INT32_MIN));
    return (Sixteen){_mm256_unpacklo_epi32(flipped, flipped),
                     _mm256_unpackhi_epi32(flipped, flipped)};
}

WIDE Lanes lanes_square_sum(Pairs xy, Pairs z0)
{
    Lanes flipped = _mm256_xor_si256(_mm256_madd_epi16(z0, z0), _mm256_set1_epi32(INT32_MIN));
    return _mm256_add_epi32(_mm256_madd_epi16(xy, xy), flipped);
}

/* x^2 + y^2 + z^2, exactly. */
WIDE Sixteen sixteen_squares(Pairs x, Pairs y, Pairs z)
{
    Pairs zero = _mm256_setzero_si256();
    return (Sixteen){lanes_square_sum(_mm256_unpacklo_epi16(x, y), _mm256_unpacklo_epi16(z, zero)),
                     lanes_square_sum(_mm256_unpackhi_epi16(x, y), _mm256_unpackhi_epi16(z, zero))};
}

/* A mask of the places where a is below b. */
WIDE Pairs sixteen_below(Sixteen a, Sixteen b)
{
    return _mm256_packs_epi32(_mm256_cmpgt_epi32(b.low, a.low), _mm256_cmpgt_epi32(b.high, a.high));
}

/* Whether any is below a limit, which is the same in every lane and has its top bit flipped. */
WIDE bool sixteen_any_below(Sixteen a, Lanes limit)
{
    return _mm256_movemask_epi8(_mm256_cmpgt_epi32(limit, _mm256_min_epi32(a.low, a.high))) != 0;
}

WIDE Lanes lanes_flipped(uint32_t value)
{
    return _mm256_set1_epi32((int32_t)(value ^ 0x80000000U));
}

/* Clears the second number of every lane, unless `keep` is set. */
WIDE Pairs pairs_keep_second(Pairs pairs, bool keep)
{
    static const int32_t masks[] = {0xffff, -1};
    return _mm256_and_si256(pairs, _mm256_set1_epi32(masks[keep]));
}
