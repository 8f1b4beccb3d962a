/* The mean of independent values, with its 95% confidence interval from Student's t. */
#pragma once

#include "base/text.h"

typedef struct {
    uint64_t count;
    double mean;
    double sum_squares; /* of the deviations from the mean */
} Estimate;

void estimate_add(Estimate *estimate, double value);

/* Adds a value to each of `count` estimates, unless that value is NAN. */
void estimates_add(Estimate *estimates, const double *values, size_t count);

/* These return NAN if there are too few values. The margin is half the interval's width. */
double estimate_mean(const Estimate *estimate);
double estimate_deviation(const Estimate *estimate);
double estimate_margin(const Estimate *estimate);

typedef struct {
    double mean, low, high; /* each may be NAN */
} Interval;

/* A proportion is the mean of values that are 0 or 1. It gets Wilson's interval instead. */
Interval estimate_interval(const Estimate *estimate, bool is_proportion);

/* Returns text such as "12.5 +- 0.3", or "2 of 5" for a proportion. */
ShortText estimate_format(const Estimate *estimate, bool is_proportion);
