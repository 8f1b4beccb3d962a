#include "sweep/summary_writer.h"

#include "base/machine.h"
#include "sweep/contrasts.h"
#include "sweep/run.h"
#include "sweep/run_summary.h"

#include <inttypes.h>

bool summary_open(Summary *summary, const Sweep *sweep, const StatisticChoice *printed,
                  Error *error)
{
    *summary = (Summary){.sweep = sweep, sweep_statistics(sweep)};
    summary_table_init(&summary->means, sweep, printed);
    summary->contrasts = summary->means;
    summary->contrasts.has_differences = true;
    bool compares = output_is_wanted(sweep, CONTRASTS_CSV) || output_is_wanted(sweep, BOUNDARY_CSV);
    return output_files_open(&summary->files, sweep, error) &&
           (!compares || record_file_open(&summary->values, sizeof(RunValues), error)) &&
           (!output_is_wanted(sweep, COURSES_CSV) ||
            courses_open(&summary->courses, sweep->base.world, error));
}

static FILE *begin_run_row(const Summary *summary, Output output, const Combination *combination,
                           ResultKind result)
{
    FILE *row = output_begin_row(&summary->files, output, combination);
    fprintf(row, "%" PRIu64 ",%" PRIu64 ",%s", summary->written % summary->sweep->replicates + 1,
            sweep_seed(summary->sweep, summary->written), result_names[result]);
    return row;
}

static bool add_run(Summary *summary, const Combination *combination, const Result *result,
                    Error *error)
{
    const Sweep *sweep = summary->sweep;
    RunSummary run;
    if (!run_summary_read(&run, sweep, summary->written, result->kind,
                          output_is_wanted(sweep, COURSES_CSV) ? &summary->courses : NULL, error) ||
        (summary->values.file &&
         !record_file_write(&summary->values, summary->written, &run.values, error)))
        return false;
    estimates_add(summary->estimate, run.values.value, summary->statistics.count);
    summary->outside += run.is_outside;
    summary->ended += result->kind == RESULT_ENDED;
    summary->reached += result->kind == RESULT_REACHED;
    if (result->kind == RESULT_FAILED && summary->failed++ == 0) {
        summary->first_failure = result->cause;
        error_at(&summary->first_failure, "%s", sweep_run_path(sweep, summary->written).text);
    }
    fprintf(begin_run_row(summary, RUNS_CSV, combination, result->kind), ",%s", run.last_row.text);
    if (output_is_wanted(sweep, WINDOWS_CSV))
        output_end_with_numbers(begin_run_row(summary, WINDOWS_CSV, combination, result->kind),
                                run.values.value, summary->statistics.count);
    return true;
}

static void write_estimates(const Summary *summary, Output output, const Combination *combination,
                            const Estimate *estimates)
{
    for (size_t i = 0; i < summary->statistics.count; i++)
        output_end_with_estimate(output_begin_row(&summary->files, output, combination),
                                 summary->statistics.name[i], &estimates[i],
                                 output == SUMMARY_CSV && sweep_is_proportion(summary->sweep, i));
}

static bool write_course(Summary *summary, const Combination *combination, Error *error)
{
    for (uint64_t i = 0; i < summary->courses.count; i++) {
        CoursePoint point;
        if (!courses_read(&summary->courses, i, &point, error) ||
            !output_files_flush_if_full(&summary->files, error))
            return false;
        for (size_t column = 0; column < summary->sweep->base.world->columns.count; column++) {
            FILE *row = output_begin_row(&summary->files, COURSES_CSV, combination);
            fprintf(row, "%" PRIu64 ",", point.tick);
            output_end_with_estimate(row, summary->statistics.name[column], &point.estimate[column],
                                     false);
        }
    }
    courses_clear(&summary->courses);
    return true;
}

static bool finish_combination(Summary *summary, uint64_t number, const Combination *combination,
                               Error *error)
{
    write_estimates(summary, SUMMARY_CSV, combination, summary->estimate);
    summary_table_add(&summary->means, number, summary->estimate);
    memset(summary->estimate, 0, sizeof summary->estimate);
    return write_course(summary, combination, error);
}

bool summary_advance(Summary *summary, uint64_t end, double seconds, Error *error)
{
    const Sweep *sweep = summary->sweep;
    for (double deadline = machine_seconds() + seconds;
         summary->written < end && machine_seconds() < deadline;) {
        Result result = sweep_run_result(sweep, summary->written);
        if (result.kind == RESULT_NONE)
            break;
        uint64_t number = summary->written / sweep->replicates;
        Combination combination = sweep_combination(sweep, number);
        if (!add_run(summary, &combination, &result, error) ||
            (++summary->written % sweep->replicates == 0 &&
             !finish_combination(summary, number, &combination, error)) ||
            !output_files_flush_if_full(&summary->files, error))
            return false;
    }
    return output_files_flush(&summary->files, error);
}

static bool write_contrasts(Summary *summary, Error *error)
{
    const Sweep *sweep = summary->sweep;
    Controls controls;
    bool ok = controls_parse(&controls, sweep, error);
    for (uint64_t number = 0; ok && number < sweep_combinations(sweep); number++) {
        uint64_t control = controls_find(&controls, number);
        if (control == NOT_GIVEN || control == number)
            continue;
        Estimate differences[MAX_STATISTICS];
        Combination combination = sweep_combination(sweep, number);
        ok = contrasts_estimate(sweep, &summary->values, number, control, differences, error) &&
             output_files_flush_if_full(&summary->files, error);
        write_estimates(summary, CONTRASTS_CSV, &combination, differences);
        summary_table_add(&summary->contrasts, number, differences);
    }
    controls_free(&controls);
    return ok;
}

static bool write_boundaries(Summary *summary, Error *error)
{
    const Sweep *sweep = summary->sweep;
    for (uint64_t curve = 0; curve < refine_curve_count(sweep); curve++) {
        BoundaryEstimate found;
        if (!refine_find_boundary(sweep, &summary->values, curve, &found, error))
            return false;
        if (curve < MAX_PRINTED_ROWS)
            summary->boundary[curve] = found;
        Combination combination = sweep_combination(sweep, refine_curve_start(sweep, curve));
        FILE *row = output_begin_row(&summary->files, BOUNDARY_CSV, &combination);
        fprintf(row, "%s,%s", key_name(sweep->axis[sweep_refined_axis(sweep)].key[0]).text,
                summary->statistics.name[refine_statistic(sweep)]);
        const double numbers[] = {found.value, found.ci_low,    found.ci_high, found.from,
                                  found.to,    found.mean_from, found.mean_to, found.finest_step};
        output_end_with_numbers(row, numbers, COUNT_OF(numbers));
    }
    return true;
}

bool summary_finish(Summary *summary, Error *error)
{
    return (!output_is_wanted(summary->sweep, CONTRASTS_CSV) || write_contrasts(summary, error)) &&
           (!output_is_wanted(summary->sweep, BOUNDARY_CSV) || write_boundaries(summary, error)) &&
           output_files_flush(&summary->files, error) && output_files_close(&summary->files, error);
}

void summary_close(Summary *summary)
{
    output_files_close(&summary->files, &(Error){0});
    record_file_close(&summary->values);
    courses_close(&summary->courses);
}
