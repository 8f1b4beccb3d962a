/* Everything that the screen of a sweep shows. */
#pragma once

#include "sweep/monitor.h"

typedef struct {
    Monitor monitor;
    uint64_t combination, replicate; /* the chosen run */
    uint64_t row;                    /* of the table, which has that combination */
    uint64_t *order; /* the combination in each row of a refined sweep; otherwise NULL */
    size_t statistic;
    size_t plot;  /* counts the presses of the key that changes the plot */
    Error notice; /* shown until the next key */
} SweepScene;

static inline const Estimate *sweep_scene_estimate(const SweepScene *scene, uint64_t combination)
{
    return monitor_estimate(&scene->monitor, combination, scene->statistic);
}

static inline uint64_t sweep_scene_combination(const SweepScene *scene, uint64_t row)
{
    return scene->order ? scene->order[row] : row;
}
