/* AVX2 and AVX-512 operations that the compiler does not generate by itself (x86-64 only). Before
 * including this, define VECTOR_BITS as 256 or 512, and USE_VBMI2 if VBMI2 may be used. */
#pragma once

#include "core/cpu_backend.h"

#include <immintrin.h>
#include <stdalign.h>

/* Shorts holds SHORTS 16-bit elements, and a Mask selects among them. Ints and Words hold half as
 * many 32-bit elements. Words are unsigned, so their arithmetic wraps. */
enum { SHORTS = VECTOR_BITS / 16 };

typedef int32_t Ints __attribute__((vector_size(VECTOR_BITS / 8)));
typedef uint32_t Words __attribute__((vector_size(VECTOR_BITS / 8)));

/* VECTOR_ALIGNED would give only 16 bytes, since a struct is not compiled for a target. */
#define VECTOR_ALIGNED alignas(VECTOR_BITS / 8)

/* How many bits mask_bits returns for each element. */
enum { BITS_PER_SHORT = 32 / SHORTS };
#define EVEN_BITS (BITS_PER_SHORT == 1 ? 0x55555555U : 0x33333333U)

#if defined(USE_VBMI2)
#define SIMD_TARGET VBMI2_CODE
#elif VECTOR_BITS == 512
#define SIMD_TARGET AVX512_CODE
#else
#define SIMD_TARGET AVX2_CODE
#endif
#define SIMD static inline __attribute__((always_inline)) SIMD_TARGET

#if VECTOR_BITS == 512

#define OPERATION(name) _mm512_##name

typedef __m512i Shorts;
typedef __mmask32 Mask;

/* Selects the first `count` elements. `count` must be at least 1. */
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

/* Selects the elements from `low` to -1. `low` must be negative. */
SIMD Mask shorts_just_negative(Shorts values, Shorts low)
{
    return _mm512_cmpge_epu16_mask(values, low);
}

SIMD uint32_t mask_bits(Mask mask)
{
    return mask;
}

/* Fills a vector with rows of a table, which are 16 bytes each. */
SIMD Shorts gather_rows(const void *table, const uint32_t *numbers)
{
    const __m128i *rows = table;
    return _mm512_inserti64x4(
        _mm512_castsi256_si512(_mm256_loadu2_m128i(rows + numbers[1], rows + numbers[0])),
        _mm256_loadu2_m128i(rows + numbers[3], rows + numbers[2]), 1);
}

/* Reads from a table of SHORTS words. Only the low bits of an index are used. */
SIMD Words words_look_up(const uint32_t *table, Ints indexes)
{
    return (Words)_mm512_permutex2var_epi32(_mm512_loadu_si512(table), (Shorts)indexes,
                                            _mm512_loadu_si512(table + 16));
}

/* Packs the selected elements at the front of `to`. Garbage may follow, up to SHORTS in all. */
SIMD void shorts_pack(void *to, Shorts values, Mask mask)
{
#ifdef USE_VBMI2
    _mm512_storeu_si512(to, _mm512_mask_compress_epi16(values, mask, values));
#else
    /* Without VBMI2 only 32-bit elements compress, so compress the indexes of each half and then
     * permute. The compiler shares the index work between calls with the same mask. */
    const __m512i indexes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m256i low = _mm512_cvtepi32_epi16(_mm512_maskz_compress_epi32((__mmask16)mask, indexes));
    __m256i high = _mm512_cvtepi32_epi16(_mm512_maskz_compress_epi32(
        (__mmask16)(mask >> 16), _mm512_add_epi32(indexes, _mm512_set1_epi32(16))));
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

SIMD Shorts gather_rows(const void *table, const uint32_t *numbers)
{
    const __m128i *rows = table;
    return _mm256_loadu2_m128i(rows + numbers[1], rows + numbers[0]);
}

SIMD Words words_look_up(const uint32_t *table, Ints indexes)
{
    __m256 low = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const void *)table), (Shorts)indexes);
    __m256 high =
        _mm256_permutevar8x32_ps(_mm256_loadu_ps((const void *)(table + 8)), (Shorts)indexes);
    return (Words)_mm256_blendv_ps(low, high, (__m256)_mm256_slli_epi32((Shorts)indexes, 28));
}

/* The byte shuffle that packs eight elements, given two mask bits for each. */
SIMD __m128i pack_shuffle(uint32_t bits)
{
    uint64_t nibbles = _pext_u64(0xfedcba9876543210, _pdep_u64(bits, 0x1111111111111111) * 15);
    __m128i pairs = _mm_cvtepu8_epi16(_mm_cvtsi64_si128((int64_t)nibbles));
    return _mm_and_si128(_mm_or_si128(pairs, _mm_slli_epi16(pairs, 4)), _mm_set1_epi8(15));
}

SIMD void shorts_pack(void *to, Shorts values, Mask mask)
{
    uint32_t low = mask_bits(mask) & 0xffff;
    uint32_t high = mask_bits(mask) >> 16;
    _mm_storeu_si128(to, _mm_shuffle_epi8(_mm256_castsi256_si128(values), pack_shuffle(low)));
    _mm_storeu_si128((void *)((char *)to + __builtin_popcount(low)),
                     _mm_shuffle_epi8(_mm256_extracti128_si256(values, 1), pack_shuffle(high)));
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

/* Broadcasts the pair of 16-bit values at `from`. */
SIMD Shorts shorts_repeat_two(const void *from)
{
    int32_t two;
    memcpy(&two, from, sizeof two);
    return OPERATION(set1_epi32)(two);
}

/* max(|value| - half, 0) for each element. */
SIMD Shorts shorts_beyond(Shorts values, Shorts half)
{
    return OPERATION(subs_epu16)(OPERATION(abs_epi16)(values), half);
}

/* Wraps on overflow. */
SIMD Shorts shorts_sub(Shorts a, Shorts b)
{
    return OPERATION(sub_epi16)(a, b);
}

/* -1 for each negative element, and 0 for the others. */
SIMD Shorts shorts_signs(Shorts values)
{
    return OPERATION(srai_epi16)(values, 15);
}

/* Multiplies `a` by `b`, and adds each adjacent pair of products to an element of `sum`. */
SIMD Ints ints_add_products(Ints sum, Shorts a, Shorts b)
{
#ifdef USE_VBMI2
    return (Ints)_mm512_dpwssd_epi32((Shorts)sum, a, b);
#else
    return sum + (Ints)OPERATION(madd_epi16)(a, b);
#endif
}

/* Returns the rough square minus a positive `limit`, saturating at 32767. A rough square sums the
 * top 16 bits of x^2, y^2 and z^2, so it is less than 3 below (x^2 + y^2 + z^2) / 2^16. */
SIMD Shorts shorts_square_over(Shorts x, Shorts y, Shorts z, Shorts limit)
{
    Shorts flat = OPERATION(add_epi16)(shorts_sub(OPERATION(mulhi_epi16)(x, x), limit),
                                       OPERATION(mulhi_epi16)(y, y));
    return OPERATION(adds_epi16)(flat, OPERATION(mulhi_epi16)(z, z));
}

/* first, first + 1, first + 2, and so on. */
SIMD Shorts shorts_count_from(size_t first)
{
    static const int16_t indexes[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                      11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                      22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return OPERATION(add_epi16)(shorts_load(indexes), shorts_repeat((int32_t)first));
}

/* The index of each word's one set bit, which must be below 31. It is the word's float exponent. */
SIMD Ints words_bit_index(Words bit)
{
    return ((Ints)OPERATION(cvtepi32_ps)((Shorts)bit) >> 23) - 127;
}

/* A bit for each of eight words, set if the word is not zero. */
SIMD uint32_t nonzero_bits(const uint32_t *eight)
{
    __m256i zero =
        _mm256_cmpeq_epi32(_mm256_loadu_si256((const __m256i *)eight), _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(zero)) ^ 0xff;
}

SIMD uint32_t mask_count(Mask mask)
{
    return (uint32_t)__builtin_popcount(mask_bits(mask)) / BITS_PER_SHORT;
}
