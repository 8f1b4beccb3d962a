#include "sweep/output_files.h"

#include "base/checksum_file.h"
#include "sweep/plan_file.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

const char *const output_names[OUTPUT_COUNT] = {"runs.csv",    "summary.csv",   "windows.csv",
                                                "courses.csv", "contrasts.csv", "boundary.csv"};

bool output_is_wanted(const Sweep *sweep, Output output)
{
    const bool wanted[OUTPUT_COUNT] = {[RUNS_CSV] = true,
                                       [SUMMARY_CSV] = true,
                                       [WINDOWS_CSV] = *sweep->settings.window.text,
                                       [COURSES_CSV] = sweep->base.every != NOT_GIVEN,
                                       [CONTRASTS_CSV] = *sweep->settings.control,
                                       [BOUNDARY_CSV] = *sweep->settings.refine.text};
    return wanted[output];
}

/* A NULL combination gives the names of the keys. */
FILE *output_begin_row(const OutputFiles *files, Output output, const Combination *combination)
{
    const Sweep *sweep = files->sweep;
    FILE *row = files->is_read_only ? files->discard : files->file[output].rows;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        const Axis *axis = &sweep->axis[i];
        bool is_omitted = output == BOUNDARY_CSV && i == sweep_refined_axis(sweep);
        for (size_t key = 0; !is_omitted && key < axis->key_count; key++)
            fprintf(row, combination ? "%s," : "param_%s,",
                    combination ? axis_format(axis, key, combination->value[i]).text
                                : key_name(axis->key[key]).text);
    }
    return row;
}

static void write_header(const OutputFiles *files, Output output)
{
    static const char *const columns[OUTPUT_COUNT] = {
        [RUNS_CSV] = "replicate,seed,status,",
        [SUMMARY_CSV] = "statistic,n,mean,sd,ci_low,ci_high\n",
        [WINDOWS_CSV] = "replicate,seed,status",
        [COURSES_CSV] = "tick,statistic,n,mean,sd,ci_low,ci_high\n",
        [CONTRASTS_CSV] = "statistic,n,difference,sd,ci_low,ci_high\n",
        [BOUNDARY_CSV] =
            "key,statistic,boundary,ci_low,ci_high,from,to,mean_from,mean_to,finest_step\n"};
    const Sweep *sweep = files->sweep;
    FILE *row = output_begin_row(files, output, NULL);
    fputs(columns[output], row);
    if (output == RUNS_CSV)
        fputs(stats_format_header(sweep->base.world, sweep->base.hash).text, row);
    Statistics statistics = sweep_statistics(sweep);
    for (size_t i = 0; output == WINDOWS_CSV && i < statistics.count; i++)
        fprintf(row, i + 1 < statistics.count ? ",%s" : ",%s\n", statistics.name[i]);
}

static bool open_empty(OutputFiles *files, Error *error)
{
    const Directory *directory = &files->sweep->directory;
    files->lock = file_lock(directory, SWEEP_SUMMARY_LOCK, false, error);
    if (files->lock < 0)
        return errno == EAGAIN &&
               error_input(error,
                           "%s is being swept by another process (to share the work, use --shard)",
                           directory->path.text);
    for (Output i = 0; i < OUTPUT_COUNT; i++) {
        if (output_is_wanted(files->sweep, i) &&
            !append_file_open(&files->file[i], directory, output_names[i], error))
            return false;
        append_file_truncate(&files->file[i], 0);
    }
    return output_files_flush(files, error) &&
           checksums_write(directory, sweep_plan_files(files->sweep->design_rows > 0), error);
}

bool output_files_open(OutputFiles *files, const Sweep *sweep, Error *error)
{
    *files = (OutputFiles){folder_is_read_only(&sweep->directory), sweep};
    if (files->is_read_only)
        files->discard = fopencookie(NULL, "w", (cookie_io_functions_t){0});
    if (files->is_read_only ? !files->discard && !error_no_memory(error)
                            : !open_empty(files, error))
        return false;
    for (Output i = 0; i < OUTPUT_COUNT; i++) {
        if (output_is_wanted(sweep, i))
            write_header(files, i);
    }
    return true;
}

void output_end_with_numbers(FILE *row, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fprintf(row, isnan(numbers[i]) ? "," : ",%.9g", numbers[i]);
    fputc('\n', row);
}

void output_end_with_estimate(FILE *row, const char *name, const Estimate *estimate,
                              bool is_proportion)
{
    Interval interval = estimate_interval(estimate, is_proportion);
    const double measures[] = {interval.mean, estimate_deviation(estimate), interval.low,
                               interval.high};
    fprintf(row, "%s,%" PRIu64, name, estimate->count);
    output_end_with_numbers(row, measures, COUNT_OF(measures));
}

bool output_files_flush(OutputFiles *files, Error *error)
{
    for (Output i = 0; i < OUTPUT_COUNT; i++) {
        if (files->file[i].rows && !append_file_flush(&files->file[i], error))
            return false;
    }
    return true;
}

bool output_files_flush_if_full(OutputFiles *files, Error *error)
{
    bool is_full = false;
    for (Output i = 0; i < OUTPUT_COUNT; i++)
        is_full |= files->file[i].rows && append_file_is_full(&files->file[i]);
    return !is_full || output_files_flush(files, error);
}

bool output_files_close(OutputFiles *files, Error *error)
{
    bool closed = true;
    for (Output i = 0; i < OUTPUT_COUNT; i++)
        closed &= append_file_close(&files->file[i], error);
    if (files->discard)
        fclose(files->discard);
    if (files->lock > 0)
        close(files->lock);
    *files = (OutputFiles){files->is_read_only};
    return closed;
}
