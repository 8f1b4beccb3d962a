#include "study/confidence.h"

#include <math.h>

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
    const double z = 1.959963984540054;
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

ShortText estimate_format(const Estimate *estimate)
{
    return text_format(estimate->count > 1 ? "%s +- %s" : "%s",
                       text_of_compact(estimate_mean(estimate)).text,
                       text_of_compact(estimate_margin(estimate)).text);
}
