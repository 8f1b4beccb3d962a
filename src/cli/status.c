/* `ecotone status`: says how far a run or a sweep is. It needs only to read the folder. */
#include "base/machine.h"
#include "cli/commands.h"
#include "store/stats_reader.h"
#include "sweep/monitor.h"
#include "sweep/run.h"

#include <inttypes.h>
#include <unistd.h>

/* A run's speed is measured by watching its rows for at most this long. */
#define WATCH_SECONDS 2.0

enum { POLL_MICROSECONDS = 20000 };

static void print_line(const char *label, const char *text)
{
    printf("%-10s", label);
    text_print(stdout, text);
    putchar('\n');
}

static ShortText share_text(uint64_t done, uint64_t total)
{
    return text_format("%" PRIu64 " of %" PRIu64 " (%d%%)", done, total,
                       (int)(100.0 * (double)done / (double)MAX(total, 1)));
}

static void print_failures(const Monitor *monitor)
{
    const Sweep *sweep = &monitor->sweep;
    print_line("failed", text_format("%" PRIu64, monitor->failed).text);
    for (size_t i = 0; i < MIN(monitor->failed, MAX_LISTED_FAILURES); i++) {
        uint64_t run = monitor->failed_run[i];
        print_line("", path_format("%s: %s", sweep_run_name(sweep, run).text,
                                   sweep_run_result(sweep, run).cause.text)
                           .text);
    }
    if (monitor->failed > MAX_LISTED_FAILURES)
        print_line("", path_format("and %" PRIu64 " more: grep ^failed %s/runs/*/result",
                                   monitor->failed - MAX_LISTED_FAILURES,
                                   path_for_shell(sweep->directory.path.text).text)
                           .text);
}

static bool print_sweep(const char *path, Error *error)
{
    Monitor monitor;
    bool opened = monitor_open(&monitor, path, false, error);
    if (opened) {
        monitor_step(&monitor, HUGE_VAL);
        print_line("sweep", monitor.sweep.base.world->name);
        print_line("state", monitor_state(&monitor).text);
        print_line("runs", share_text(monitor.done, monitor_total(&monitor)).text);
        print_failures(&monitor);
    }
    if (opened && !monitor.is_running && (monitor.failed || monitor.done < monitor_total(&monitor)))
        print_line("go on", path_format("ecotone sweep %s", path_for_shell(path).text).text);
    monitor_close(&monitor);
    return opened;
}

/* Times the gap between two flushes of new rows. Returns ticks a second, or 0 if rows are too rare.
 */
static double measure_rate(const Directory *folder, const World *world, uint64_t *tick)
{
    double first_time = 0;
    uint64_t first_tick = 0;
    for (double end = machine_seconds() + WATCH_SECONDS; machine_seconds() < end;
         usleep(POLL_MICROSECONDS)) {
        uint64_t latest = stats_last_row(folder, world, NOT_GIVEN).tick;
        if (latest <= *tick)
            continue;
        *tick = latest;
        if (first_tick && machine_seconds() - first_time > WATCH_SECONDS / 5)
            return (double)(latest - first_tick) / (machine_seconds() - first_time);
        first_time = first_tick ? first_time : machine_seconds();
        first_tick = first_tick ? first_tick : latest;
    }
    return 0;
}

static void print_run(const Directory *folder, const Preset *preset)
{
    Error holder;
    bool is_running = folder_is_locked(folder, &holder, &(bool){0});
    Report last = stats_last_row(folder, preset->world, NOT_GIVEN);
    uint64_t stop = preset_headless_stop(preset);
    double rate = is_running ? measure_rate(folder, preset->world, &last.tick) : 0;
    bool has_reached = *preset->until.text && condition_holds(&preset->until, preset->world, &last);
    print_line("run", preset->world->name);
    if (is_running && rate > 0 && last.tick < stop)
        print_line("state", text_format("running, %s left",
                                        text_of_duration((double)(stop - last.tick) / rate).text)
                                .text);
    else
        print_line("state", is_running                         ? "running"
                            : last.tick >= stop || has_reached ? "finished"
                                                               : "stopped");
    print_line("ticks", share_text(last.tick, MAX(stop, last.tick)).text);
    if (is_running)
        print_line("process", holder.text);
    else if (has_reached)
        print_line("reached", preset->until.text);
    else if (last.tick < stop && folder_is_in_sweep(folder->path.text))
        print_line("go on", "resume the sweep that this run belongs to");
    else if (last.tick < stop)
        print_line("go on",
                   path_format("ecotone run %s", path_for_shell(folder->path.text).text).text);
}

bool command_status(const Options *options, Error *error)
{
    const char *path = options->request.source;
    if (!path)
        return error_input(error, "status needs the folder of a run or a sweep");
    if (folder_holds_sweep(path))
        return print_sweep(path, error);
    Directory folder;
    Preset preset = {0};
    bool read = folder_open(&folder, path, error) && folder_read_preset(&folder, &preset, error);
    if (read)
        print_run(&folder, &preset);
    preset_free(&preset);
    directory_close(&folder);
    return read;
}
