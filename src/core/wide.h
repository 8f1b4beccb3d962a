/* The few 16-bit vector operations that the compiler does not find by itself, for AVX2 and for
 * AVX-512. A file defines WIDE_BITS as 256 or 512, and then includes this. Only for x86-64. */
#pragma once

#include "core/team.h"

#include <immintrin.h>

/* Shorts has SHORTS numbers of 16 bits, Ints half as many of 32, and a Mask picks among Shorts. */
enum { SHORTS = WIDE_BITS / 16 };

/* What mask_bits has for each number. */
enum { BITS_EACH = 32 / SHORTS };
#define FIRST_BITS (BITS_EACH == 1 ? ~0U : 0x55555555U)

#if WIDE_BITS == 512

#define WIDE_CODE AVX512_CODE
#define WIDE static inline __attribute__((always_inline)) WIDE_CODE
#define OPERATION(name) _mm512_##name

typedef __m512i Shorts, Ints;
typedef __mmask32 Mask;

/* `count` is at least 1. */
WIDE Mask mask_first(int32_t count)
{
    return _bzhi_u32(~0U, (uint32_t)MIN(count, SHORTS));
}

/* Those of `among` where a is below b. */
WIDE Mask shorts_below(Mask among, Shorts a, Shorts b)
{
    return _mm512_mask_cmplt_epi16_mask(among, a, b);
}

WIDE uint32_t mask_bits(Mask mask)
{
    return mask;
}

/* Takes from each of `sum` those of its two values that the mask picks. */
WIDE Ints ints_take(Ints sum, Shorts values, Mask mask)
{
    /* With the intrinsic, gcc 12 copies each sum out and back in every round of a loop. */
    __asm__("vpdpwssd %2, %1, %0" : "+v"(sum) : "v"(_mm512_movm_epi16(mask)), "vm"(values));
    return sum;
}

WIDE __m256i ints_fold(Ints ints)
{
    return _mm256_add_epi32(_mm512_castsi512_si256(ints), _mm512_extracti64x4_epi64(ints, 1));
}

#else

#define WIDE_CODE AVX2_CODE
#define WIDE static inline __attribute__((always_inline)) WIDE_CODE
#define OPERATION(name) _mm256_##name

typedef __m256i Shorts, Ints, Mask;

WIDE Mask mask_first(int32_t count)
{
    static const int16_t window[2 * SHORTS] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                               -1, -1, -1, -1, -1, -1, -1, -1};
    return _mm256_loadu_si256((const __m256i *)(window + SHORTS - MIN(count, SHORTS)));
}

WIDE Mask shorts_below(Mask among, Shorts a, Shorts b)
{
    return _mm256_and_si256(among, _mm256_cmpgt_epi16(b, a));
}

WIDE uint32_t mask_bits(Mask mask)
{
    return (uint32_t)_mm256_movemask_epi8(mask);
}

WIDE Ints ints_take(Ints sum, Shorts values, Mask mask)
{
    return _mm256_add_epi32(sum, _mm256_madd_epi16(values, mask));
}

WIDE __m256i ints_fold(Ints ints)
{
    return ints;
}

#endif

WIDE Shorts shorts_load(const void *from)
{
    Shorts shorts;
    memcpy(&shorts, from, sizeof shorts);
    return shorts;
}

WIDE Shorts shorts_repeat(int32_t value)
{
    return OPERATION(set1_epi16)((int16_t)value);
}

/* It wraps. */
WIDE Shorts shorts_sub(Shorts a, Shorts b)
{
    return OPERATION(sub_epi16)(a, b);
}

/* The sum of the squares' top 16 bits, up to 32767: short of (x^2 + y^2 + z^2) / 2^16 by under 3.
 */
WIDE Shorts shorts_rough_square(Shorts x, Shorts y, Shorts z)
{
    Shorts flat = OPERATION(adds_epi16)(OPERATION(mulhi_epi16)(x, x), OPERATION(mulhi_epi16)(y, y));
    return OPERATION(adds_epi16)(flat, OPERATION(mulhi_epi16)(z, z));
}

/* The total of each of six, and then two more words. */
WIDE void ints_total_six(const Ints six[6], int32_t totals[8])
{
    __m256i first = _mm256_hadd_epi32(_mm256_hadd_epi32(ints_fold(six[0]), ints_fold(six[1])),
                                      _mm256_hadd_epi32(ints_fold(six[2]), ints_fold(six[3])));
    __m256i rest = _mm256_hadd_epi32(ints_fold(six[4]), ints_fold(six[5]));
    rest = _mm256_hadd_epi32(rest, rest);
    _mm256_storeu_si256((__m256i *)totals,
                        _mm256_add_epi32(_mm256_permute2x128_si256(first, rest, 0x20),
                                         _mm256_permute2x128_si256(first, rest, 0x31)));
}

/* A bit for each of eight words. */
WIDE uint32_t ints_not_zero(const uint32_t *eight)
{
    __m256i zero =
        _mm256_cmpeq_epi32(_mm256_loadu_si256((const __m256i *)eight), _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(zero)) ^ 0xff;
}

/* What mask_bits gave, as one bit for each number. */
WIDE uint32_t bits_of_shorts(uint32_t bits)
{
    return BITS_EACH == 1 ? bits : _pext_u32(bits, FIRST_BITS);
}
