#include "sweep/plan.h"

#include "sweep/hypercube.h"
#include "sweep/vary.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

void sweep_free(Sweep *sweep)
{
    directory_close(&sweep->directory);
    preset_free(&sweep->base);
    while (sweep->axis_count > 0)
        axis_free(&sweep->axis[--sweep->axis_count]);
    record_file_close(&sweep->design);
    free(sweep->refined);
    if (sweep->work_lock > 0)
        close(sweep->work_lock);
    *sweep = (Sweep){0};
}

Axis *sweep_add_axis(Sweep *sweep, Error *error)
{
    if (sweep->axis_count < MAX_AXES)
        return &sweep->axis[sweep->axis_count++];
    error_input(error, "a sweep may vary at most %d keys", MAX_AXES);
    return NULL;
}

bool sweep_add_vary(Sweep *sweep, const char *text, Error *error)
{
    Axis *axis = sweep_add_axis(sweep, error);
    return axis && vary_parse(axis, &sweep->base, text, error);
}

uint64_t sweep_rows(const Sweep *sweep)
{
    return MAX(MAX(sweep->design_rows, sweep->sample), 1);
}

uint64_t sweep_grid_size(const Sweep *sweep)
{
    uint64_t count = sweep_rows(sweep);
    for (size_t i = 0; i < sweep->axis_count; i++)
        count *= sweep->axis[i].count;
    return count;
}

uint64_t sweep_combinations(const Sweep *sweep)
{
    return sweep_grid_size(sweep) + sweep->refined_count;
}

uint64_t sweep_runs(const Sweep *sweep)
{
    return sweep_combinations(sweep) * sweep->replicates;
}

uint64_t sweep_stride(const Sweep *sweep, size_t axis)
{
    uint64_t stride = 1;
    for (size_t i = axis + 1; i < sweep->axis_count; i++)
        stride *= sweep->axis[i].count;
    return stride;
}

size_t sweep_position(const Sweep *sweep, uint64_t combination, size_t axis)
{
    return combination / sweep_stride(sweep, axis) % sweep->axis[axis].count;
}

size_t sweep_varied_axes(const Sweep *sweep, size_t varied[MAX_AXES])
{
    size_t count = 0;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        if (axis_varies(&sweep->axis[i]))
            varied[count++] = i;
    }
    return count;
}

size_t sweep_refined_axis(const Sweep *sweep)
{
    for (size_t i = sweep->axis_count; i-- > 0;) {
        if (sweep->axis[i].count > 1 && axis_is_numeric(&sweep->axis[i]))
            return i;
    }
    return MAX_AXES;
}

/* The design's temporary file was written whole, so only a broken disk can fail a read. */
static Combination grid_combination(const Sweep *sweep, uint64_t number)
{
    Combination combination;
    for (size_t i = sweep->axis_count; i-- > 0;) {
        const Axis *axis = &sweep->axis[i];
        if (axis->kind == AXIS_LIST)
            combination.value[i] = axis->value[number % axis->count];
        number /= axis->count;
    }
    if (sweep->design_rows &&
        !record_file_read(&sweep->design, number, combination.value, &(Error){0}))
        abort();
    uint32_t dimension = 0;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        if (sweep->axis[i].kind == AXIS_SAMPLED)
            combination.value[i] = (Value){hypercube_value(&sweep->axis[i], sweep_seed(sweep, 0),
                                                           dimension++, number, sweep->sample)};
    }
    return combination;
}

Combination sweep_combination(const Sweep *sweep, uint64_t number)
{
    uint64_t grid_size = sweep_grid_size(sweep);
    if (number < grid_size)
        return grid_combination(sweep, number);
    const RefinedPoint *point = &sweep->refined[number - grid_size];
    Combination combination = grid_combination(sweep, point->combination);
    combination.value[sweep_refined_axis(sweep)].number = point->value;
    return combination;
}

uint64_t sweep_seed(const Sweep *sweep, uint64_t run)
{
    return preset_seed_at(&sweep->base, sweep->base.first_tick) +
           run % sweep->replicates * SEED_STRIDE;
}

ShortText sweep_run_name(const Sweep *sweep, uint64_t run)
{
    return text_format("runs/%" PRIu64 "-%" PRIu64, run / sweep->replicates + 1,
                       run % sweep->replicates + 1);
}

Path sweep_run_path(const Sweep *sweep, uint64_t run)
{
    return directory_path(&sweep->directory, sweep_run_name(sweep, run).text);
}

/* Applies the same --set and --seed options that would reproduce this run with `ecotone run`. */
bool sweep_preset(const Sweep *sweep, uint64_t run, Preset *preset, Error *error)
{
    char texts[MAX_AXES][2 * sizeof(ShortText)];
    const char *assignments[MAX_AXES];
    Request request = {.assignments = assignments,
                       .has_seed = true,
                       .seed = sweep_seed(sweep, run),
                       .ticks = NOT_GIVEN,
                       .generations = NOT_GIVEN,
                       .every = NOT_GIVEN};
    Combination combination = sweep_combination(sweep, run / sweep->replicates);
    for (size_t i = 0; i < sweep->axis_count; i++) {
        for (size_t j = 0; j < sweep->axis[i].key_count; j++) {
            Key key = sweep->axis[i].key[j];
            char *text = texts[request.assignment_count];
            snprintf(text, sizeof texts[0], "%s=%s", key_name(key).text,
                     axis_format_for_set(&sweep->axis[i], j, combination.value[i]).text);
            assignments[request.assignment_count++] = text;
        }
    }
    return preset_copy(preset, &sweep->base, error) &&
           request_apply(&request, preset, sweep->base.parent ? sweep->base.first_tick : NOT_GIVEN,
                         error);
}

Statistics sweep_statistics(const Sweep *sweep)
{
    Statistics statistics = statistics_of_world(sweep->base.world);
    if (*sweep->base.until.text) {
        statistics.name[statistics.count++] = "event_reached";
        statistics.name[statistics.count++] = "event_tick";
    }
    return statistics;
}
