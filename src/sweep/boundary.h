/* Finds where a noisy curve changes fastest, and where it should be measured next.
 *
 * The transition is the pair of points with the highest score: the difference of their means, less
 * its standard error, over the square root of their distance. For a jump that is the two points on
 * either side, for a gradual step it spans the step, and for a straight line it is the whole curve.
 */
#pragma once

#include "study/confidence.h"

typedef struct {
    double x;
    uint64_t combination;
    Estimate estimate;
} CurvePoint;

typedef struct {
    CurvePoint *point; /* in ascending order of x */
    size_t count;
    bool is_logarithmic, is_whole;
} Curve;

typedef struct {
    size_t first, last;
    double score;
} Transition;

/* These return false if the curve is flat. The second also does if no gap can be divided. */
bool curve_find_transition(const Curve *curve, Transition *transition);
bool curve_choose_next(const Curve *curve, double *x, double *score);

/* A transition is within the noise if the 95% intervals of its two ends overlap. It is gradual if
 * it spans over a quarter of the curve, and no gap in it has as much as half of its change. */
typedef enum { TRANSITION_SHARP, TRANSITION_GRADUAL, TRANSITION_WITHIN_NOISE } TransitionKind;

TransitionKind curve_classify(const Curve *curve, Transition transition);

/* Where a jump would have the same area under it as `y` has across the transition. `y` has a value
 * for each point; a NAN stands for the point's mean. The result is on the curve's scale. */
double curve_step_position(const Curve *curve, Transition transition, const double *y);

/* The most by which the gaps between the points can make that position wrong, on the same scale. */
double curve_resolution(const Curve *curve, Transition transition);

/* Converts from the curve's scale to a value, which is kept within the curve. */
double curve_value_at(const Curve *curve, double position);
