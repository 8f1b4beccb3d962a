/* Everything that the screen of a sweep shows. */
#pragma once

#include "sweep/monitor.h"

typedef struct {
    Monitor monitor;
    uint64_t combination, replicate; /* the chosen run */
    size_t statistic;
    size_t plot;  /* counts the presses of the key that changes the plot */
    Error notice; /* shown until the next key */
} SweepScene;

static inline const Estimate *sweep_scene_estimate(const SweepScene *scene, uint64_t combination)
{
    return monitor_estimate(&scene->monitor, combination, scene->statistic);
}
