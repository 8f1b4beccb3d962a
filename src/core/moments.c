#include "core/moments.h"

#include <math.h>

__extension__ typedef __int128 Int128;

float moments_scale(double largest)
{
    int exponent = 0;
    frexp(MAX(largest, 1e-9), &exponent);
    return ldexpf(1, MOMENTS_BITS - exponent);
}

double mean_of(double sum, int64_t count)
{
    return count > 0 ? sum / (double)count : (double)NAN;
}

double moments_mean(const Moments *moments, float scale)
{
    return mean_of((double)moments->sum, moments->count) / (double)scale;
}

double moments_deviation(const Moments *moments, float scale)
{
    Int128 squares = ((Int128)moments->squares_high << MOMENTS_BITS) + moments->squares_low;
    Int128 scaled_variance = squares * moments->count - (Int128)moments->sum * moments->sum;
    return mean_of(sqrt((double)scaled_variance), moments->count) / (double)scale;
}
