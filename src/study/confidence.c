#include "study/confidence.h"

#include <math.h>

/* Welford's update, which loses nothing when the values lie close together. */
void estimate_add(Estimate *estimate, double value)
{
    double step = value - estimate->mean;
    estimate->mean += step / (double)++estimate->count;
    estimate->squares += step * (value - estimate->mean);
}

double estimate_mean(const Estimate *estimate)
{
    return estimate->count > 0 ? estimate->mean : (double)NAN;
}

double estimate_deviation(const Estimate *estimate)
{
    return estimate->count > 1 ? sqrt(estimate->squares / (double)(estimate->count - 1))
                               : (double)NAN;
}

/* The chance that |t| is below sqrt(freedom) tan(angle): a finite series in the angle's cosine. */
static double chance_within(double angle, uint64_t freedom)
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
    if (freedom > 200) /* where Fisher's expansion is good to seven digits */
        return z + (z * z + 1) * z / (4 * n) + ((5 * z * z + 16) * z * z + 3) * z / (96 * n * n);
    double low = 0;
    for (int halving = 2; halving < 40; halving++) {
        double middle = low + ldexp(M_PI, -halving);
        low = chance_within(middle, freedom) < 0.95 ? middle : low;
    }
    return sqrt(n) * tan(low);
}

double estimate_margin(const Estimate *estimate)
{
    double error = estimate_deviation(estimate) / sqrt((double)estimate->count);
    return error > 0 ? critical_t(estimate->count - 1) * error : error;
}
