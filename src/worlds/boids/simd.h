/* The few vector operations that the compiler does not find by itself, for AVX2 and for
 * AVX-512. A file defines WIDE_BITS as 256 or 512, and WIDE_VBMI2 if it may use that, and then
 * includes this. Only for x86-64. */
#pragma once

#include "core/cpu_backend.h"

#include <immintrin.h>

/* Shorts has SHORTS numbers of 16 bits, and a Mask picks among them. Ints has half as many of 32
 * bits, and so has Words, whose arithmetic wraps. */
enum { SHORTS = WIDE_BITS / 16 };

typedef int32_t Ints __attribute__((vector_size(WIDE_BITS / 8)));
typedef uint32_t Words __attribute__((vector_size(WIDE_BITS / 8)));

/* What mask_bits has for each number. */
enum { BITS_EACH = 32 / SHORTS };
#define EVEN_BITS (BITS_EACH == 1 ? 0x55555555U : 0x33333333U)

#if defined(WIDE_VBMI2)
#define WIDE_CODE VBMI2_CODE
#elif WIDE_BITS == 512
#define WIDE_CODE AVX512_CODE
#else
#define WIDE_CODE AVX2_CODE
#endif
#define SIMD static inline __attribute__((always_inline)) WIDE_CODE

#if WIDE_BITS == 512

#define OPERATION(name) _mm512_##name

typedef __m512i Shorts;
typedef __mmask32 Mask;

/* `count` is at least 1. */
SIMD Mask mask_first(int32_t count)
{
    return _bzhi_u32(~0U, (uint32_t)MIN(count, SHORTS));
}

SIMD Mask shorts_below(Shorts a, Shorts b)
{
    return _mm512_cmplt_epi16_mask(a, b);
}

SIMD bool shorts_any(Shorts values)
{
    return _mm512_test_epi32_mask(values, values) != 0;
}

/* For a negative `low`: those from it to -1. */
SIMD Mask shorts_just_negative(Shorts values, Shorts low)
{
    return _mm512_cmpge_epu16_mask(values, low);
}

SIMD uint32_t mask_bits(Mask mask)
{
    return mask;
}

/* Fills a vector with rows of a table, which are 16 bytes each. */
SIMD Shorts rows_gather(const void *table, const uint32_t *numbers)
{
    const __m128i *rows = table;
    return _mm512_inserti64x4(
        _mm512_castsi256_si512(_mm256_loadu2_m128i(rows + numbers[1], rows + numbers[0])),
        _mm256_loadu2_m128i(rows + numbers[3], rows + numbers[2]), 1);
}

/* From a table of SHORTS words. Only the low bits of a place count. */
SIMD Words words_look_up(const uint32_t *table, Ints places)
{
    return (Words)_mm512_permutex2var_epi32(_mm512_loadu_si512(table), (Shorts)places,
                                            _mm512_loadu_si512(table + 16));
}

/* Writes those that the mask picks to the front of `to`, and rubbish up to SHORTS after them. */
SIMD void shorts_pack(void *to, Shorts values, Mask mask)
{
#ifdef WIDE_VBMI2
    _mm512_storeu_si512(to, _mm512_mask_compress_epi16(values, mask, values));
#else
    /* Only 32-bit numbers compress, so the places of each half do, once for each mask. */
    const __m512i places = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m256i low = _mm512_cvtepi32_epi16(_mm512_maskz_compress_epi32((__mmask16)mask, places));
    __m256i high = _mm512_cvtepi32_epi16(_mm512_maskz_compress_epi32(
        (__mmask16)(mask >> 16), _mm512_add_epi32(places, _mm512_set1_epi32(16))));
    Shorts packed =
        _mm512_permutexvar_epi16(_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1), values);
    _mm256_storeu_si256(to, _mm512_castsi512_si256(packed));
    _mm256_storeu_si256((void *)((int16_t *)to + __builtin_popcount(mask & 0xffff)),
                        _mm512_extracti64x4_epi64(packed, 1));
#endif
}

#else

#define OPERATION(name) _mm256_##name

typedef __m256i Shorts, Mask;

SIMD Mask mask_first(int32_t count)
{
    static const int16_t window[2 * SHORTS] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                               -1, -1, -1, -1, -1, -1, -1, -1};
    return _mm256_loadu_si256((const __m256i *)(window + SHORTS - MIN(count, SHORTS)));
}

SIMD Mask shorts_below(Shorts a, Shorts b)
{
    return _mm256_cmpgt_epi16(b, a);
}

SIMD Mask shorts_just_negative(Shorts values, Shorts low)
{
    return _mm256_cmpeq_epi16(_mm256_max_epu16(values, low), values);
}

SIMD uint32_t mask_bits(Mask mask)
{
    return (uint32_t)_mm256_movemask_epi8(mask);
}

SIMD bool shorts_any(Shorts values)
{
    return !_mm256_testz_si256(values, values);
}

SIMD Shorts rows_gather(const void *table, const uint32_t *numbers)
{
    const __m128i *rows = table;
    return _mm256_loadu2_m128i(rows + numbers[1], rows + numbers[0]);
}

SIMD Words words_look_up(const uint32_t *table, Ints places)
{
    __m256 low = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const void *)table), (Shorts)places);
    __m256 high =
        _mm256_permutevar8x32_ps(_mm256_loadu_ps((const void *)(table + 8)), (Shorts)places);
    return (Words)_mm256_blendv_ps(low, high, (__m256)_mm256_slli_epi32((Shorts)places, 28));
}

/* The byte shuffle that packs eight numbers, given two bits for each. */
SIMD __m128i packing_of(uint32_t bits)
{
    uint64_t nibbles = _pext_u64(0xfedcba9876543210, _pdep_u64(bits, 0x1111111111111111) * 15);
    __m128i pairs = _mm_cvtepu8_epi16(_mm_cvtsi64_si128((int64_t)nibbles));
    return _mm_and_si128(_mm_or_si128(pairs, _mm_slli_epi16(pairs, 4)), _mm_set1_epi8(15));
}

SIMD void shorts_pack(void *to, Shorts values, Mask mask)
{
    uint32_t low = mask_bits(mask) & 0xffff;
    uint32_t high = mask_bits(mask) >> 16;
    _mm_storeu_si128(to, _mm_shuffle_epi8(_mm256_castsi256_si128(values), packing_of(low)));
    _mm_storeu_si128((void *)((char *)to + __builtin_popcount(low)),
                     _mm_shuffle_epi8(_mm256_extracti128_si256(values, 1), packing_of(high)));
}

#endif

SIMD Shorts shorts_load(const void *from)
{
    Shorts shorts;
    memcpy(&shorts, from, sizeof shorts);
    return shorts;
}

SIMD Shorts shorts_repeat(int32_t value)
{
    return OPERATION(set1_epi16)((int16_t)value);
}

/* The two at `from`, over and over. */
SIMD Shorts shorts_repeat_two(const void *from)
{
    int32_t two;
    memcpy(&two, from, sizeof two);
    return OPERATION(set1_epi32)(two);
}

/* How far each lies beyond `half` either side of zero. */
SIMD Shorts shorts_beyond(Shorts values, Shorts half)
{
    return OPERATION(subs_epu16)(OPERATION(abs_epi16)(values), half);
}

/* It wraps. */
SIMD Shorts shorts_sub(Shorts a, Shorts b)
{
    return OPERATION(sub_epi16)(a, b);
}

/* -1 for each that is negative, and otherwise 0. */
SIMD Shorts shorts_signs(Shorts values)
{
    return OPERATION(srai_epi16)(values, 15);
}

/* Adds to each of `sum` the products of its two values. */
SIMD Ints ints_add_products(Ints sum, Shorts a, Shorts b)
{
#ifdef WIDE_VBMI2
    return (Ints)_mm512_dpwssd_epi32((Shorts)sum, a, b);
#else
    return sum + (Ints)OPERATION(madd_epi16)(a, b);
#endif
}

/* A rough square is the sum of the top 16 bits of three squares: short of (x^2 + y^2 + z^2) / 2^16
 * by under 3. This is how far that exceeds a positive `limit`, up to 32767. */
SIMD Shorts shorts_square_over(Shorts x, Shorts y, Shorts z, Shorts limit)
{
    Shorts flat = OPERATION(add_epi16)(shorts_sub(OPERATION(mulhi_epi16)(x, x), limit),
                                       OPERATION(mulhi_epi16)(y, y));
    return OPERATION(adds_epi16)(flat, OPERATION(mulhi_epi16)(z, z));
}

/* `first`, and the numbers after it. */
SIMD Shorts shorts_count_from(size_t first)
{
    static const int16_t places[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                     11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                     22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return OPERATION(add_epi16)(shorts_load(places), shorts_repeat((int32_t)first));
}

/* Which one of its low 31 bits each has set. That is its exponent as a float. */
SIMD Ints words_place_of_bit(Words bit)
{
    return ((Ints)OPERATION(cvtepi32_ps)((Shorts)bit) >> 23) - 127;
}

/* A bit for each of eight words. */
SIMD uint32_t ints_not_zero(const uint32_t *eight)
{
    __m256i zero =
        _mm256_cmpeq_epi32(_mm256_loadu_si256((const __m256i *)eight), _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(zero)) ^ 0xff;
}

SIMD uint32_t mask_count(Mask mask)
{
    return (uint32_t)__builtin_popcount(mask_bits(mask)) / BITS_EACH;
}
