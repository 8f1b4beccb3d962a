#include "sweep/run.h"

#include "base/machine.h"
#include "base/signals.h"
#include "sim/batch_timer.h"
#include "store/preset_compare.h"
#include "store/run_source.h"

#include <stdatomic.h>

#define BATCH_SECONDS 0.1

/* The runs on a GPU all advance by the same number of ticks, so that they share every launch. It is
 * enough ticks to outweigh the cost of waking each run's thread. */
#define GPU_BATCH_NANOSECONDS 10e6
enum { MAX_GPU_BATCH_TICKS = 1024 };

Result sweep_run_result(const Sweep *sweep, uint64_t run)
{
    Error ignored;
    Directory folder;
    if (!directory_open(&folder, &sweep->directory, sweep_run_name(sweep, run).text, &ignored))
        return (Result){RESULT_NONE};
    Preset planned;
    bool is_runnable = sweep_preset(sweep, run, &planned, &ignored);
    Result result = result_read(&folder, is_runnable ? &planned : NULL);
    preset_free(&planned);
    directory_close(&folder);
    return result;
}

/* A run resumes from its own checkpoint if that is readable and has the planned settings.
 * Only the stop may have changed. */
static bool load_source(RunSource *source, const Sweep *sweep, uint64_t number, Folder *folder,
                        bool *resumes, Error *error)
{
    Preset planned;
    if (!sweep_preset(sweep, number, &planned, error)) {
        preset_free(&planned);
        return false;
    }
    *resumes = folder->checkpoints.count > 0 &&
               run_source_load_to_resume(source, &(Request){0}, folder, error) &&
               source->checkpoint.state.data &&
               source->checkpoint.tick <= preset_headless_stop(&planned);
    source->preset.ticks = planned.ticks;
    source->preset.generations = planned.generations;
    *resumes = *resumes && preset_same_run(&source->preset, &planned, error);
    if (*resumes) {
        preset_free(&planned);
        return true;
    }
    run_source_free(source);
    source->preset = planned;
    checkpoint_store_clear(&folder->checkpoints);
    return sweep->base.first_tick == 0 ||
           checkpoint_read(&source->checkpoint, &sweep->directory, SWEEP_CHECKPOINT_FILE, error);
}

/* Rows after the checkpoint are dropped: the run always continues to its stop and rewrites them. */
static bool start_run(Run *run, const Sweep *sweep, uint64_t number, const Hardware *hardware,
                      Folder *folder, Error *error)
{
    RunSource source = {0};
    bool resumes = false;
    if (load_source(&source, sweep, number, folder, &resumes, error))
        run->sim = run_source_start(&source, &(Request){.hardware = *hardware}, error);
    uint64_t stats_bytes = source.checkpoint.stats_bytes;
    run_source_free(&source);
    if (!run->sim || !sim_stop_at_until(run->sim, 0, error)) {
        folder_release(folder);
        return false;
    }
    return resumes ? run_resume_recording(run, folder, stats_bytes, (StatsExtent){0}, error)
                   : run_start_recording(run, folder, error);
}

static uint64_t gpu_batch_ticks(const WorldPlan *plan)
{
    uint64_t ticks = MIN_GPU_BATCH_TICKS;
    while (ticks < MAX_GPU_BATCH_TICKS && (double)ticks * plan->tick_cost < GPU_BATCH_NANOSECONDS)
        ticks *= 2;
    return ticks;
}

static ResultKind run_to_stop(Run *run, bool saves_last_tick, Worker *worker, Error *error)
{
    const Sim *sim = run->sim;
    uint64_t stop = preset_headless_stop(&sim->preset);
    for (BatchTimer timer = batch_timer_start(BATCH_SECONDS); sim->tick < stop && !sim->ended;) {
        if (signals_received() || worker_should_move(worker, sim, stop))
            return run_save(run, error) ? RESULT_NONE : RESULT_FAILED;
        double began = machine_seconds();
        uint64_t before = sim->tick;
        uint64_t batch = sim->gpu ? gpu_batch_ticks(&sim->plan) : timer.batch;
        if (!run_advance(run, MIN(batch, stop - before), error))
            return RESULT_FAILED;
        batch_timer_record(&timer, sim->tick - before, began);
    }
    if ((saves_last_tick && !run_save(run, error)) || !run_finish_stats(run, error))
        return RESULT_FAILED;
    return sim->reached_until ? RESULT_REACHED : sim->tick < stop ? RESULT_ENDED : RESULT_DONE;
}

static bool is_finished(Result result)
{
    return result.kind != RESULT_NONE && result.kind != RESULT_FAILED;
}

/* An edit of the plan can make a million runs stale, so only the first is reported. */
static void warn_if_stale(const Result *result, const Folder *folder, const Request *request)
{
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    if (result->kind == RESULT_NONE && *result->cause.text && !atomic_flag_test_and_set(&warned))
        request_notify(request, "doing %s again, and any other stale run: %s",
                       folder->directory.path.text, result->cause.text);
}

/* Takes ownership of `folder`. */
static bool run_in_folder(Folder *folder, const Sweep *sweep, uint64_t number,
                          const Request *request, Worker *worker, Error *error)
{
    Directory directory; /* a second handle, since a run that fails to start releases `folder` */
    if (!directory_open(&directory, &folder->directory, ".", error)) {
        folder_release(folder);
        return false;
    }
    directory.path = folder->directory.path;
    result_remove(&directory);
    Run run = {.save_options = request->save_options};
    run.save_options.minimal = true;
    Result result = {RESULT_FAILED};
    if (start_run(&run, sweep, number, worker_hardware(worker), folder, &result.cause))
        result.kind = run_to_stop(&run, sweep->settings.keeps_checkpoints, worker, &result.cause);
    if (result.kind == RESULT_FAILED && worker_should_retry(worker))
        result.kind = RESULT_NONE;
    bool written = result.kind == RESULT_NONE || result_write(&directory, &result, error);
    if (written && is_finished(result) && !sweep->settings.keeps_checkpoints)
        checkpoint_store_clear(&run.folder->checkpoints);
    run_close(&run);
    directory_close(&directory);
    return written;
}

static bool is_held_elsewhere(const Sweep *sweep, const char *name)
{
    Directory folder;
    bool here = false;
    bool held = directory_open(&folder, &sweep->directory, name, &(Error){0}) &&
                folder_is_locked(&folder, &(Error){0}, &here);
    directory_close(&folder);
    return held;
}

bool sweep_run_execute(const Sweep *sweep, uint64_t number, const Request *request, Worker *worker,
                       Error *error)
{
    ShortText name = sweep_run_name(sweep, number);
    if (is_finished(sweep_run_result(sweep, number)) &&
        (sweep->settings.keeps_checkpoints ||
         !directory_has(&sweep->directory, path_join(name.text, "checkpoints").text)))
        return true;
    Folder *folder = folder_claim(&sweep->directory, name.text, error);
    if (!folder)
        return is_held_elsewhere(sweep, name.text) || is_finished(sweep_run_result(sweep, number));
    Result result = sweep_run_result(sweep, number); /* another process may just have finished it */
    if (!is_finished(result)) {
        warn_if_stale(&result, folder, request);
        return run_in_folder(folder, sweep, number, request, worker, error);
    }
    if (!sweep->settings.keeps_checkpoints)
        checkpoint_store_clear(&folder->checkpoints);
    folder_release(folder);
    return true;
}

JobSize sweep_job_size(const Sweep *sweep, uint64_t count)
{
    JobSize size = {count, &sweep->base};
    for (int end = 0; end < 2; end++) {
        Preset preset;
        if (sweep_preset(sweep, end ? sweep_runs(sweep) - 1 : 0, &preset, &(Error){0}))
            job_size_include(&size, &preset, preset_headless_stop(&preset) - preset.first_tick);
        preset_free(&preset);
    }
    return size;
}
