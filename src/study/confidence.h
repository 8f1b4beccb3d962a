/* The mean of independent values, with its 95% interval by Student's t. */
#pragma once

#include "base/portable.h"

typedef struct {
    uint64_t count;
    double mean;
    double squares; /* about the mean */
} Estimate;

void estimate_add(Estimate *estimate, double value);

/* Each is NAN with too few values. The margin is half the width of the interval. */
double estimate_mean(const Estimate *estimate);
double estimate_deviation(const Estimate *estimate);
double estimate_margin(const Estimate *estimate);
