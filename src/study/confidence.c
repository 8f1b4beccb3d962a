#include "study/confidence.h"

#include <inttypes.h>
#include <math.h>

#define CRITICAL_Z 1.959963984540054 /* of the normal distribution, at 95% */

enum { MAX_SEARCHED_FREEDOM = 200 };

/* Welford's update, which stays accurate when the values lie close together. */
void estimate_add(Estimate *estimate, double value)
{
    double delta = value - estimate->mean;
    estimate->mean += delta / (double)++estimate->count;
    estimate->sum_squares += delta * (value - estimate->mean);
}

void estimates_add(Estimate *estimates, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i]))
            estimate_add(&estimates[i], values[i]);
    }
}

double estimate_mean(const Estimate *estimate)
{
    return estimate->count > 0 ? estimate->mean : (double)NAN;
}

double estimate_deviation(const Estimate *estimate)
{
    return estimate->count > 1 ? sqrt(estimate->sum_squares / (double)(estimate->count - 1))
                               : (double)NAN;
}

/* P(|t| < sqrt(freedom) tan(angle)) for Student's t, as a finite series in cos(angle). */
static double t_probability(double angle, uint64_t freedom)
{
    double cosine = cos(angle);
    double term = freedom % 2 ? cosine : 1;
    double sum = 0;
    for (uint64_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return freedom % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

static double critical_t(uint64_t freedom)
{
    const double z = CRITICAL_Z;
    double n = (double)freedom;
    static _Thread_local double found[MAX_SEARCHED_FREEDOM + 1];
    if (freedom > MAX_SEARCHED_FREEDOM) /* Fisher's expansion is accurate to seven digits here */
        return z + (z * z + 1) * z / (4 * n) + ((5 * z * z + 16) * z * z + 3) * z / (96 * n * n);
    if (found[freedom] > 0)
        return found[freedom];
    double low = 0;
    for (int bit = 2; bit < 40; bit++) {
        double middle = low + ldexp(M_PI, -bit);
        low = t_probability(middle, freedom) < 0.95 ? middle : low;
    }
    return found[freedom] = sqrt(n) * tan(low);
}

double estimate_margin(const Estimate *estimate)
{
    double error = estimate_deviation(estimate) / sqrt((double)estimate->count);
    return error > 0 ? critical_t(estimate->count - 1) * error : error;
}

Interval estimate_interval(const Estimate *estimate, bool is_proportion)
{
    double mean = estimate_mean(estimate);
    if (!is_proportion || estimate->count == 0)
        return (Interval){mean, mean - estimate_margin(estimate), mean + estimate_margin(estimate)};
    double weight = CRITICAL_Z * CRITICAL_Z / (double)estimate->count;
    double middle = mean + weight / 2;
    double margin = sqrt(weight * (mean * (1 - mean) + weight / 4));
    return (Interval){mean, mean > 0 ? (middle - margin) / (1 + weight) : 0,
                      mean < 1 ? (middle + margin) / (1 + weight) : 1};
}

ShortText estimate_format(const Estimate *estimate, bool is_proportion)
{
    if (is_proportion)
        return text_format("%.0f of %" PRIu64, estimate->mean * (double)estimate->count,
                           estimate->count);
    return text_format(estimate->count > 1 ? "%s +- %s" : "%s",
                       text_of_compact(estimate_mean(estimate)).text,
                       text_of_compact(estimate_margin(estimate)).text);
}
