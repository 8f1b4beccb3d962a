/* Reduces the terms of a column, which its compiled code has left in `result`, to one number. Sums
 * are in fixed point, relative to the largest term, so any order gives the same bits. */
#pragma once

#include "worlds/custom/state.h"

/* One item of find_extreme covers this many rows. */
enum { EXTREME_ROWS = 32 };

#define INFINITE_BITS 0x7f800000U
#define SIGN_BIT 0x80000000U

RULE float float_of_bits(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The most extreme term has the highest rank. No term ranks as 0, and one that is not finite ranks
 * as UINT32_MAX. For a sum, the rank is the term's magnitude. */
RULE uint32_t rank_of_term(uint32_t bits, Measure measure)
{
    uint32_t ascending = bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
    return bits == ECO_NO_TERM        ? 0
           : bits == INFINITE_BITS    ? UINT32_MAX
           : measure == MEASURE_MOST  ? ascending
           : measure == MEASURE_LEAST ? ~ascending
                                      : bits & ~SIGN_BIT;
}

RULE void find_extreme(const Custom *custom, Tick tick UNUSED, size_t item)
{
    size_t end = MIN((item + 1) * EXTREME_ROWS, eco_rows_to_run(&custom->eco, custom->step.table));
    uint32_t highest = 0;
    for (size_t row = item * EXTREME_ROWS; row < end; row++) {
        uint32_t rank = rank_of_term(step_table(custom)->result[row], custom->step.measure);
        highest = MAX(highest, rank);
    }
    if (highest)
        shared_max32(&custom->eco.work->extreme, highest);
}

RULE void count_term(const Custom *custom, Tick tick UNUSED, EcoSums *sums, size_t row)
{
    sums->count += IS_IN_USE(custom, row) && step_table(custom)->result[row] != ECO_NO_TERM;
}

/* The power of two that brings the largest term below 2^30. */
RULE double scale_of_terms(const EcoWork *work)
{
    uint64_t bits = (uint64_t)(1023 + 156 - (work->extreme >> 23)) << 52;
    double scale = 0;
    memcpy(&scale, &bits, sizeof scale);
    return scale;
}

RULE void add_digits(int64_t digits[2], double value)
{
    int64_t whole = (int64_t)value;
    digits[0] += whole;
    digits[1] += (int64_t)((value - (double)whole) * 0x1p32);
}

RULE void sum_term(const Custom *custom, Tick tick UNUSED, EcoSums *sums, size_t row)
{
    uint32_t bits = IS_IN_USE(custom, row) ? step_table(custom)->result[row] : ECO_NO_TERM;
    if (bits == ECO_NO_TERM || bits == INFINITE_BITS)
        return;
    double term = (double)float_of_bits(bits) * scale_of_terms(custom->eco.work);
    sums->count++;
    add_digits(sums->sum, term);
    if (custom->step.measure == MEASURE_SD)
        add_digits(sums->squares, term * term * 0x1p-30);
}

RULE double value_of_digits(const int64_t digits[2])
{
    return (double)digits[0] + (double)digits[1] * 0x1p-32;
}

RULE double value_of_measure(const EcoWork *work, Measure measure)
{
    double count = (double)work->sums.count;
    double sum = value_of_digits(work->sums.sum);
    uint32_t ascending = measure == MEASURE_LEAST ? ~work->extreme : work->extreme;
    if (measure == MEASURE_COUNT)
        return count;
    if (work->extreme == UINT32_MAX || (measure != MEASURE_SUM && count == 0 && work->extreme == 0))
        return (double)float_of_bits(ECO_NO_TERM & ~SIGN_BIT);
    if (measure == MEASURE_LEAST || measure == MEASURE_MOST)
        return (double)float_of_bits(ascending & SIGN_BIT ? ascending & ~SIGN_BIT : ~ascending);
    if (measure != MEASURE_SD)
        return sum / (measure == MEASURE_SUM ? 1 : count) / scale_of_terms(work);
    double variance =
        value_of_digits(work->sums.squares) / count * 0x1p30 - (sum / count) * (sum / count);
    return sqrt(MAX(variance, 0.0)) / scale_of_terms(work);
}

RULE void finish_column(const Custom *custom, Tick tick UNUSED, size_t item UNUSED)
{
    EcoWork *work = custom->eco.work;
    work->column[custom->step.column] = value_of_measure(work, custom->step.measure);
    work->sums = LITERAL(EcoSums, 0);
    work->extreme = 0;
}

RULE void copy_to_report(const Custom *custom, Tick tick UNUSED, size_t item)
{
    CustomReport *report = (CustomReport *)custom->step.out;
    report->column[item] = custom->eco.work->column[item];
    if (item < ECO_MAX_KINDS)
        report->last_death[item] = custom->eco.totals->last_death[item];
    if (item == 0)
        report->fault = custom->eco.work->fault;
}
