#include "sweep/refine.h"

#include <inttypes.h>
#include <stdlib.h>

/* The work of a round grows with the square of a curve's points. */
enum { MAX_CURVE_POINTS = 400, MAX_CURVES = 10000, MAX_REFINED = 100000 };

enum { DEFAULT_POINTS_PER_CURVE = 6 };

static bool find_statistic(const Sweep *sweep, int *statistic, Error *error)
{
    Statistics statistics = sweep_statistics(sweep);
    return text_to_choice(sweep->settings.refine.text, statistics.name, "statistic", statistic,
                          error);
}

size_t refine_statistic(const Sweep *sweep)
{
    int statistic = 0;
    find_statistic(sweep, &statistic, &(Error){0});
    return (size_t)statistic;
}

uint64_t refine_curve_count(const Sweep *sweep)
{
    return sweep_grid_size(sweep) / sweep->axis[sweep_refined_axis(sweep)].count;
}

uint64_t refine_curve_start(const Sweep *sweep, uint64_t curve)
{
    size_t axis = sweep_refined_axis(sweep);
    uint64_t stride = sweep_stride(sweep, axis);
    return curve / stride * stride * sweep->axis[axis].count + curve % stride;
}

uint64_t refine_start_of(const Sweep *sweep, uint64_t combination)
{
    size_t axis = sweep_refined_axis(sweep);
    uint64_t grid_size = sweep_grid_size(sweep);
    return combination >= grid_size
               ? sweep->refined[combination - grid_size].combination
               : combination - sweep_position(sweep, combination, axis) * sweep_stride(sweep, axis);
}

int refine_compare(const Sweep *sweep, uint64_t a, uint64_t b)
{
    if (refine_start_of(sweep, a) != refine_start_of(sweep, b))
        return refine_start_of(sweep, a) < refine_start_of(sweep, b) ? -1 : 1;
    size_t axis = sweep_refined_axis(sweep);
    double x = sweep_combination(sweep, a).value[axis].number;
    double y = sweep_combination(sweep, b).value[axis].number;
    return (x > y) - (x < y);
}

Path refine_curve_name(const Sweep *sweep, uint64_t curve)
{
    Combination combination = sweep_combination(sweep, refine_curve_start(sweep, curve));
    Path name = {""};
    for (size_t i = 0; i < sweep->axis_count; i++) {
        if (i != sweep_refined_axis(sweep))
            name = path_format("%s%s%s=%s", name.text, *name.text ? ", " : "",
                               key_name(sweep->axis[i].key[0]).text,
                               axis_format(&sweep->axis[i], 0, combination.value[i]).text);
    }
    return name;
}

uint64_t refine_budget(const Sweep *sweep)
{
    uint64_t runs = sweep->settings.refine_runs;
    return !*sweep->settings.refine.text ? 0
           : runs                        ? runs / sweep->replicates
                                         : DEFAULT_POINTS_PER_CURVE * refine_curve_count(sweep);
}

bool refine_check(const Sweep *sweep, Error *error)
{
    if (!*sweep->settings.refine.text)
        return !sweep->settings.refine_runs ||
               error_input(error, "--refine-runs needs a statistic to refine");
    size_t axis = sweep_refined_axis(sweep);
    if (!find_statistic(sweep, &(int){0}, error))
        return false;
    if (axis == MAX_AXES)
        return error_input(error,
                           "there must be a few values to start from, as in --vary KEY=0:1:0.5");
    if (sweep->axis[axis].count >= MAX_CURVE_POINTS || refine_curve_count(sweep) > MAX_CURVES)
        return error_input(error,
                           "it starts from fewer than %d values, for each of at most %d curves",
                           MAX_CURVE_POINTS, MAX_CURVES);
    if (refine_budget(sweep) == 0)
        return error_input(
            error, "--refine-runs must be at least %" PRIu64 ", the replicates of one value",
            sweep->replicates);
    return refine_budget(sweep) <= MAX_REFINED ||
           error_input(error, "it can add at most %d values", MAX_REFINED);
}

bool refine_add_point(Sweep *sweep, RefinedPoint point, Error *error)
{
    RefinedPoint *grown = reallocarray(sweep->refined, sweep->refined_count + 1, sizeof *grown);
    if (!grown)
        return error_no_memory(error);
    sweep->refined = grown;
    sweep->refined[sweep->refined_count++] = point;
    return true;
}

typedef struct {
    const Sweep *sweep;
    const RecordFile *values;
    size_t statistic;
    CurvePoint point[MAX_CURVE_POINTS];
    Curve curve;
} CurveReader;

static bool read_value(const CurveReader *reader, size_t point, uint64_t replicate, double *value,
                       Error *error)
{
    RunValues values;
    uint64_t run = reader->point[point].combination * reader->sweep->replicates + replicate;
    bool read = record_file_read(reader->values, run, &values, error);
    *value = values.value[reader->statistic];
    return read;
}

static int compare_points(const void *first, const void *second)
{
    double a = ((const CurvePoint *)first)->x;
    double b = ((const CurvePoint *)second)->x;
    return (a > b) - (a < b);
}

static void list_points(CurveReader *reader, uint64_t start)
{
    const Sweep *sweep = reader->sweep;
    size_t index = sweep_refined_axis(sweep);
    const Axis *axis = &sweep->axis[index];
    Curve *curve = &reader->curve;
    *curve = (Curve){reader->point, 0, axis_has_log_scale(axis), axis_is_whole(axis)};
    for (size_t i = 0; i < axis->count; i++) {
        curve->point[curve->count++] =
            (CurvePoint){axis->value[i].number, start + i * sweep_stride(sweep, index)};
    }
    for (size_t i = 0; i < sweep->refined_count && curve->count < MAX_CURVE_POINTS; i++) {
        if (sweep->refined[i].combination == start)
            curve->point[curve->count++] =
                (CurvePoint){sweep->refined[i].value, sweep_grid_size(sweep) + i};
    }
    qsort(curve->point, curve->count, sizeof *curve->point, compare_points);
}

static bool read_curve(CurveReader *reader, uint64_t curve, Error *error)
{
    reader->statistic = refine_statistic(reader->sweep);
    list_points(reader, refine_curve_start(reader->sweep, curve));
    for (size_t i = 0; i < reader->curve.count; i++) {
        for (uint64_t replicate = 0; replicate < reader->sweep->replicates; replicate++) {
            double value = 0;
            if (!read_value(reader, i, replicate, &value, error))
                return false;
            estimates_add(&reader->point[i].estimate, &value, 1);
        }
    }
    return true;
}

typedef struct {
    RefinedPoint point;
    double score;
} Candidate;

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return a->point.combination < b->point.combination ? -1 : 1;
}

/* If the budget does not cover every curve, the steepest come first. */
bool refine_add_round(Sweep *sweep, const RecordFile *values, Error *error)
{
    uint64_t left = refine_budget(sweep) - sweep->refined_count;
    if (left == 0)
        return true;
    Candidate *candidates = calloc(refine_curve_count(sweep), sizeof *candidates);
    if (!candidates)
        return error_no_memory(error);
    CurveReader reader = {sweep, values};
    size_t count = 0;
    bool ok = true;
    for (uint64_t curve = 0; ok && curve < refine_curve_count(sweep); curve++) {
        Candidate *next = &candidates[count];
        next->point.combination = refine_curve_start(sweep, curve);
        ok = read_curve(&reader, curve, error);
        count += ok && reader.curve.count < MAX_CURVE_POINTS &&
                 curve_choose_next(&reader.curve, &next->point.value, &next->score);
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    for (size_t i = 0; ok && i < MIN(count, left); i++)
        ok = refine_add_point(sweep, candidates[i].point, error);
    free(candidates);
    return ok;
}

/* A replicate has one seed at every value, so each gives its own estimate of the position. */
static bool estimate_position(const CurveReader *reader, Transition transition, Estimate *position,
                              Error *error)
{
    for (uint64_t replicate = 0; replicate < reader->sweep->replicates; replicate++) {
        double y[MAX_CURVE_POINTS];
        for (size_t i = transition.first; i <= transition.last; i++) {
            if (!read_value(reader, i, replicate, &y[i], error))
                return false;
        }
        estimate_add(position, curve_step_position(&reader->curve, transition, y));
    }
    return true;
}

bool refine_find_boundary(const Sweep *sweep, const RecordFile *values, uint64_t curve,
                          BoundaryEstimate *boundary, Error *error)
{
    const double none = (double)NAN;
    *boundary = (BoundaryEstimate){none, none, none, none, none, none, none, none};
    CurveReader reader = {sweep, values};
    Transition transition;
    Estimate position = {0};
    if (!read_curve(&reader, curve, error))
        return false;
    if (!curve_find_transition(&reader.curve, &transition))
        return true;
    if (!estimate_position(&reader, transition, &position, error))
        return false;
    double margin =
        fmax(estimate_margin(&position), 0) + curve_resolution(&reader.curve, transition);
    const CurvePoint *first = &reader.point[transition.first];
    const CurvePoint *last = &reader.point[transition.last];
    *boundary = (BoundaryEstimate){curve_value_at(&reader.curve, position.mean),
                                   curve_value_at(&reader.curve, position.mean - margin),
                                   curve_value_at(&reader.curve, position.mean + margin),
                                   first->x,
                                   last->x,
                                   first->estimate.mean,
                                   last->estimate.mean,
                                   HUGE_VAL,
                                   curve_classify(&reader.curve, transition)};
    for (const CurvePoint *point = first; point < last; point++)
        boundary->finest_step = fmin(boundary->finest_step, point[1].x - point->x);
    return true;
}
