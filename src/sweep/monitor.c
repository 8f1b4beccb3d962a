#include "sweep/monitor.h"

#include "base/checksum_file.h"
#include "base/machine.h"
#include "sweep/folder.h"
#include "sweep/output_files.h"
#include "sweep/plan_file.h"
#include "sweep/refine.h"
#include "sweep/run.h"
#include "sweep/run_summary.h"

#include <fcntl.h>
#include <stdlib.h>

/* A run's state is its ResultKind, with this bit once the date of its result has been seen. */
enum { IS_DATED = 0x80 };

static double seconds_between(struct timespec from, struct timespec to)
{
    return (double)(to.tv_sec - from.tv_sec) + (double)(to.tv_nsec - from.tv_nsec) * 1e-9;
}

static struct timespec plan_change_time(const Directory *folder)
{
    struct stat plan = {0};
    struct stat refined = {0};
    fstatat(folder->descriptor, SWEEP_PLAN_FILE, &plan, 0);
    fstatat(folder->descriptor, SWEEP_REFINED_FILE, &refined, 0);
    return seconds_between(plan.st_mtim, refined.st_mtim) > 0 ? refined.st_mtim : plan.st_mtim;
}

/* With a window, the values are in windows.csv. Any problem only makes the reading slower. */
static void open_csv(Monitor *monitor)
{
    const Sweep *sweep = &monitor->sweep;
    bool has_window = monitor->estimate && output_is_wanted(sweep, WINDOWS_CSV);
    Error ignored;
    if (checksums_match(&sweep->directory, sweep_plan_files(sweep->design_rows > 0)))
        monitor->csv = csv_reader_open(&sweep->directory,
                                       output_names[has_window ? WINDOWS_CSV : RUNS_CSV], &ignored);
    const char *tick = has_window ? *sweep->base.until.text ? "event_tick" : "seed" : "tick";
    bool found =
        monitor->csv &&
        csv_reader_find_column(monitor->csv, "status", &monitor->status_column, &ignored) &&
        csv_reader_find_column(monitor->csv, tick, &monitor->tick_column, &ignored);
    for (size_t i = 0; found && i < sweep->base.world->columns.count; i++)
        found = csv_reader_find_column(monitor->csv, monitor->statistics.name[i],
                                       &monitor->column[i], &ignored);
    if (!found) {
        csv_reader_close(monitor->csv);
        monitor->csv = NULL;
    }
}

bool monitor_open(Monitor *monitor, const char *path, bool with_estimates, Error *error)
{
    *monitor = (Monitor){0};
    Directory folder;
    if (!directory_open(&folder, &working_directory, path, error))
        return false;
    monitor->plan_changed = plan_change_time(&folder);
    monitor->since = sweep_running_since(&folder);
    monitor->is_running = sweep_is_running(&folder);
    directory_close(&folder);
    const Sweep *sweep = &monitor->sweep;
    if (!sweep_load(&monitor->sweep, path, error))
        return false;
    monitor->statistics = sweep_statistics(sweep);
    monitor->state = calloc(sweep_runs(sweep), 1);
    if (with_estimates)
        monitor->estimate =
            calloc(sweep_combinations(sweep), monitor->statistics.count * sizeof(Estimate));
    if (!monitor->state || (with_estimates && !monitor->estimate))
        return error_no_memory(error);
    open_csv(monitor);
    return true;
}

void monitor_close(Monitor *monitor)
{
    csv_reader_close(monitor->csv);
    if (monitor->listing)
        closedir(monitor->listing);
    free(monitor->state);
    free(monitor->estimate);
    sweep_free(&monitor->sweep);
    *monitor = (Monitor){0};
}

static void add_failure(Monitor *monitor, uint64_t run)
{
    size_t slot = MIN(monitor->failed, MAX_LISTED_FAILURES);
    monitor->failed++;
    for (; slot > 0 && monitor->failed_run[slot - 1] > run; slot--) {
        if (slot < MAX_LISTED_FAILURES)
            monitor->failed_run[slot] = monitor->failed_run[slot - 1];
    }
    if (slot < MAX_LISTED_FAILURES)
        monitor->failed_run[slot] = run;
}

static void add_run(Monitor *monitor, uint64_t run, ResultKind kind, const RunValues *values)
{
    size_t count = monitor->statistics.count;
    monitor->state[run] |= (uint8_t)kind;
    monitor->done++;
    if (kind == RESULT_FAILED)
        add_failure(monitor, run);
    else if (monitor->estimate)
        estimates_add(&monitor->estimate[run / monitor->sweep.replicates * count], values->value,
                      count);
}

/* Returns false at the end of the file, which a writer may have left in the middle of a row. */
static bool read_csv_row(Monitor *monitor)
{
    CsvReader *csv = monitor->csv;
    size_t columns = monitor->sweep.base.world->columns.count;
    RunValues values;
    int kind = RESULT_NONE;
    Error ignored;
    bool read =
        monitor->rows_read < sweep_runs(&monitor->sweep) &&
        csv_reader_next(csv, &ignored) == CSV_ROW && csv_reader_position(csv).has_line_ending &&
        text_to_choice(csv_reader_text(csv, monitor->status_column), result_names, "status", &kind,
                       &ignored) &&
        kind != RESULT_NONE &&
        csv_reader_real(csv, monitor->tick_column, &values.value[columns + EVENT_TICK], &ignored);
    for (size_t i = 0; read && monitor->estimate && i < columns; i++)
        read = csv_reader_real(csv, monitor->column[i], &values.value[i], &ignored);
    values.value[columns + EVENT_REACHED] = kind == RESULT_REACHED;
    if (kind != RESULT_REACHED)
        values.value[columns + EVENT_TICK] = (double)NAN;
    if (read && kind != RESULT_FAILED) /* a failed run may since have been tried again */
        add_run(monitor, monitor->rows_read, (ResultKind)kind, &values);
    monitor->rows_read++;
    return read;
}

/* Returns NOT_GIVEN unless the name is C-R, for a run of the plan. */
static uint64_t run_of_name(const Sweep *sweep, const char *name)
{
    char *end = NULL;
    uint64_t combination = strtoull(name, &end, 10) - 1;
    uint64_t replicate = *end == '-' ? strtoull(end + 1, &end, 10) - 1 : NOT_GIVEN;
    return !*end && combination < sweep_combinations(sweep) && replicate < sweep->replicates
               ? combination * sweep->replicates + replicate
               : NOT_GIVEN;
}

static void read_run_folder(Monitor *monitor, const char *name)
{
    const Sweep *sweep = &monitor->sweep;
    uint64_t run = run_of_name(sweep, name);
    struct stat status;
    if (run == NOT_GIVEN || monitor->state[run] & IS_DATED ||
        (monitor->state[run] && !monitor->is_running) ||
        fstatat(dirfd(monitor->listing), path_join(name, RESULT_FILE).text, &status, 0) != 0)
        return;
    if (!monitor->state[run]) {
        ResultKind kind = sweep_run_result(sweep, run).kind;
        RunSummary summary;
        if (kind == RESULT_NONE ||
            (monitor->estimate && !run_summary_read(&summary, sweep, run, kind, NULL, &(Error){0})))
            return;
        add_run(monitor, run, kind, &summary.values);
    }
    monitor->state[run] |= IS_DATED;
    double seconds = seconds_between(monitor->since, status.st_mtim);
    monitor->recent += seconds > 0;
    monitor->recent_seconds = fmax(monitor->recent_seconds, seconds);
}

/* Whether the sweep is running is noted before the pass, so that a last pass follows its end. */
static bool start_pass(Monitor *monitor)
{
    const Directory *folder = &monitor->sweep.directory;
    bool was_running = monitor->is_running;
    monitor->is_running = sweep_is_running(folder);
    if (monitor->has_read_all && !was_running)
        return false;
    int descriptor = openat(folder->descriptor, "runs", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    monitor->listing = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    return monitor->listing != NULL;
}

bool monitor_step(Monitor *monitor, double seconds)
{
    double deadline = machine_seconds() + seconds;
    while (monitor->csv && machine_seconds() < deadline) {
        if (read_csv_row(monitor))
            continue;
        csv_reader_close(monitor->csv);
        monitor->csv = NULL;
    }
    if (monitor->csv)
        return false;
    if (!monitor->listing && !start_pass(monitor))
        return monitor->has_read_all = true;
    for (const struct dirent *entry; (entry = readdir(monitor->listing));) {
        read_run_folder(monitor, entry->d_name);
        if (machine_seconds() >= deadline)
            return false;
    }
    closedir(monitor->listing);
    monitor->listing = NULL;
    return monitor->has_read_all = true;
}

bool monitor_is_stale(const Monitor *monitor)
{
    const Directory *folder = &monitor->sweep.directory;
    return seconds_between(monitor->plan_changed, plan_change_time(folder)) != 0 ||
           seconds_between(monitor->since, sweep_running_since(folder)) != 0;
}

uint64_t monitor_total(const Monitor *monitor)
{
    const Sweep *sweep = &monitor->sweep;
    uint64_t planned = (sweep_grid_size(sweep) + refine_budget(sweep)) * sweep->replicates;
    return monitor->is_running ? MAX(planned, sweep_runs(sweep)) : sweep_runs(sweep);
}

/* The rate comes from the dates of files alone, so the clocks of hosts need not agree. */
ShortText monitor_state(const Monitor *monitor)
{
    uint64_t left = monitor_total(monitor) - monitor->done;
    if (!monitor->has_read_all)
        return (ShortText){"reading"};
    if (!monitor->is_running)
        return text_format(left ? "stopped" : "finished");
    if (monitor->recent == 0 || left == 0 || monitor->since.tv_sec == 0)
        return (ShortText){"running"};
    return text_format(
        "running, %s left",
        text_of_duration((double)left * monitor->recent_seconds / (double)monitor->recent).text);
}

ResultKind monitor_result(const Monitor *monitor, uint64_t run)
{
    return (ResultKind)(monitor->state[run] & ~IS_DATED);
}
