#include "sweep/boundary.h"

#include "base/text.h"

#include <math.h>

enum { MAX_DIGITS = 9 };

static double scaled(const Curve *curve, double x)
{
    return curve->is_logarithmic ? log(x) : x;
}

static double distance(const Curve *curve, size_t first, size_t last)
{
    return scaled(curve, curve->point[last].x) - scaled(curve, curve->point[first].x);
}

double curve_value_at(const Curve *curve, double position)
{
    double x = curve->is_logarithmic ? exp(position) : position;
    return CLAMP(x, curve->point[0].x, curve->point[curve->count - 1].x);
}

static double mean_at(const Curve *curve, size_t i)
{
    return estimate_mean(&curve->point[i].estimate);
}

static double squared_error(const Estimate *estimate)
{
    double deviation = estimate_deviation(estimate);
    return estimate->count > 1 ? deviation * deviation / (double)estimate->count : 0;
}

/* The number with the fewest digits near the middle of the gap after a point, or NAN. */
static double middle_of_gap(const Curve *curve, size_t gap)
{
    double low = curve->point[gap].x;
    double high = curve->point[gap + 1].x;
    double middle = curve->is_logarithmic ? sqrt(low * high) : (low + high) / 2;
    if (curve->is_whole)
        return high - low > 1 ? CLAMP(round(middle), low + 1, high - 1) : (double)NAN;
    for (int digits = 1; digits <= MAX_DIGITS; digits++) {
        double rounded = text_round(middle, digits);
        if (fabs(rounded - middle) <= 0.2 * (middle - low))
            return rounded;
    }
    return (double)NAN;
}

static bool find_best_pair(const Curve *curve, bool must_divide, Transition *best)
{
    *best = (Transition){.score = -HUGE_VAL};
    for (size_t first = curve->count, divisible = curve->count; first-- > 0;) {
        if (first + 1 < curve->count && !(must_divide && isnan(middle_of_gap(curve, first))))
            divisible = first;
        for (size_t last = divisible + 1; last < curve->count; last++) {
            double change = fabs(mean_at(curve, last) - mean_at(curve, first));
            double noise = sqrt(squared_error(&curve->point[first].estimate) +
                                squared_error(&curve->point[last].estimate));
            double score = (change - noise) / sqrt(distance(curve, first, last));
            if (change > 0 && score >= best->score)
                *best = (Transition){first, last, score};
        }
    }
    return best->last > 0;
}

bool curve_find_transition(const Curve *curve, Transition *transition)
{
    return find_best_pair(curve, false, transition);
}

/* Divides the gap that adds most to curve_resolution. A flat gap counts for a little, so that no
 * part of the transition stays unmeasured for ever. */
bool curve_choose_next(const Curve *curve, double *x, double *score)
{
    Transition transition;
    if (!find_best_pair(curve, true, &transition))
        return false;
    double whole_change = fabs(mean_at(curve, transition.last) - mean_at(curve, transition.first));
    double best = 0;
    for (size_t gap = transition.first; gap < transition.last; gap++) {
        double change =
            fmax(fabs(mean_at(curve, gap + 1) - mean_at(curve, gap)), 0.05 * whole_change);
        double weight = change * distance(curve, gap, gap + 1);
        if (weight > best && !isnan(middle_of_gap(curve, gap))) {
            best = weight;
            *x = middle_of_gap(curve, gap);
        }
    }
    *score = transition.score;
    return true;
}

/* The next point of the transition that has a mean. Its last point always has one. */
static size_t next_measured(const Curve *curve, size_t point)
{
    do
        point++;
    while (isnan(mean_at(curve, point)));
    return point;
}

TransitionKind curve_classify(const Curve *curve, Transition transition)
{
    double change = fabs(mean_at(curve, transition.last) - mean_at(curve, transition.first));
    if (change <= estimate_margin(&curve->point[transition.first].estimate) +
                      estimate_margin(&curve->point[transition.last].estimate))
        return TRANSITION_WITHIN_NOISE;
    for (size_t i = transition.first, next = 0; i < transition.last; i = next) {
        next = next_measured(curve, i);
        if (2 * fabs(mean_at(curve, next) - mean_at(curve, i)) >= change)
            return TRANSITION_SHARP;
    }
    return 4 * distance(curve, transition.first, transition.last) >
                   distance(curve, 0, curve->count - 1)
               ? TRANSITION_GRADUAL
               : TRANSITION_SHARP;
}

double curve_step_position(const Curve *curve, Transition transition, const double *y)
{
    double before = mean_at(curve, transition.first);
    double after = mean_at(curve, transition.last);
    double position = scaled(curve, curve->point[transition.first].x);
    for (size_t i = transition.first, next = 0; i < transition.last; i = next) {
        next = next_measured(curve, i);
        double height = ((isnan(y[i]) ? mean_at(curve, i) : y[i]) +
                         (isnan(y[next]) ? mean_at(curve, next) : y[next])) /
                        2;
        position += distance(curve, i, next) * (after - height) / (after - before);
    }
    return position;
}

double curve_resolution(const Curve *curve, Transition transition)
{
    double area = 0;
    for (size_t i = transition.first, next = 0; i < transition.last; i = next) {
        next = next_measured(curve, i);
        area += distance(curve, i, next) * fabs(mean_at(curve, next) - mean_at(curve, i)) / 2;
    }
    return area / fabs(mean_at(curve, transition.last) - mean_at(curve, transition.first));
}
