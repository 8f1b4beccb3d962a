#include "store/run.h"

#include "base/machine.h"
#include "config/preset_file.h"

#define EDITED_PRESET_FILE "run-edited.ini"

static void init_recording(Run *run, Folder *folder)
{
    run->folder = folder;
    run->row_interval = stats_row_interval(&run->sim->preset);
    run->saved_tick = NOT_GIVEN;
    run->preset_edits = run->sim->preset.schedule.count;
    run->saved_at = machine_seconds();
}

static void abandon_recording(Run *run)
{
    checkpoint_writer_finish(&run->writer, &(Error){0});
    stats_writer_close(run->stats, &(Error){0});
    folder_release(run->folder);
    *run = (Run){run->sim, .save_options = run->save_options};
}

bool run_record_on_stdout(Run *run, Error *error)
{
    run->sim->preset.first_tick = run->sim->tick;
    init_recording(run, NULL);
    run->stats = stats_writer_open(NULL, &run->sim->preset, 0, (StatsExtent){0}, error);
    return run->stats != NULL;
}

/* If the user has edited run.ini while the job ran, that copy is renamed, not overwritten. */
static bool save_preset(Run *run, Error *error)
{
    const Directory *directory = &run->folder->directory;
    const Preset *preset = &run->sim->preset;
    if (run->preset_was_edited && renameat(directory->descriptor, RUN_PRESET_FILE,
                                           directory->descriptor, EDITED_PRESET_FILE) == 0)
        error_input(&run->warning, "run.ini was written again; your edited copy is now %s",
                    directory_path(directory, EDITED_PRESET_FILE).text);
    run->preset_was_edited = run->preset_is_pending = false;
    bool needs_sync = !run->save_options.minimal || run->sim->tick > preset->first_tick;
    if (!(needs_sync ? file_replace : file_write)(directory, RUN_PRESET_FILE, preset_put, preset,
                                                  error))
        return false;
    fstatat(directory->descriptor, RUN_PRESET_FILE, &run->preset_stat, 0);
    run->preset_edits = preset->schedule.count;
    return true;
}

/* Warns if another program has changed run.ini, and rewrites the file if it is out of date. */
static bool update_preset(Run *run, Error *error)
{
    const Directory *directory = &run->folder->directory;
    const struct stat *written = &run->preset_stat;
    struct stat now;
    bool exists = fstatat(directory->descriptor, RUN_PRESET_FILE, &now, 0) == 0;
    if (exists && !run->preset_was_edited &&
        (now.st_ino != written->st_ino || now.st_size != written->st_size ||
         now.st_mtim.tv_sec != written->st_mtim.tv_sec ||
         now.st_mtim.tv_nsec != written->st_mtim.tv_nsec)) {
        run->preset_was_edited = true;
        error_input(&run->warning,
                    "%s has been edited, but a running job does not read it (stop the job and "
                    "resume it, or attach and take control)",
                    directory_path(directory, RUN_PRESET_FILE).text);
    }
    bool is_due = run->preset_is_pending ? run->sim->tick >= run->stats->recorded.last_tick
                                         : run->preset_edits != run->sim->preset.schedule.count;
    return !is_due || save_preset(run, error);
}

/* run.ini is written first, because it marks the folder as a run folder. A resumed run delays that
 * until it has caught up: it can still be refused, and must then leave run.ini unchanged. */
bool run_resume_recording(Run *run, Folder *folder, uint64_t stats_bytes, StatsExtent recorded,
                          Error *error)
{
    init_recording(run, folder);
    folder_announce(folder, !run->save_options.minimal);
    checkpoint_store_set_aside_after(&folder->checkpoints, run->sim->tick);
    run->preset_is_pending = run->sim->tick < recorded.last_tick;
    if (run->preset_is_pending)
        fstatat(folder->directory.descriptor, RUN_PRESET_FILE, &run->preset_stat, 0);
    if (run->preset_is_pending || save_preset(run, error))
        run->stats =
            stats_writer_open(&folder->directory, &run->sim->preset, stats_bytes, recorded, error);
    /* A run that starts at tick 0 can be replayed from its preset, without a checkpoint. */
    bool needs_checkpoint =
        folder->checkpoints.count == 0 && run->sim->tick > 0 && !run->save_options.minimal;
    if (run->stats && (!needs_checkpoint || run_save(run, error)))
        return true;
    abandon_recording(run);
    return false;
}

bool run_start_recording(Run *run, Folder *folder, Error *error)
{
    Preset *preset = &run->sim->preset;
    preset->first_tick = run->sim->tick;
    if (!preset->parent)
        preset->first_schedule = schedule_fingerprint(&preset->schedule, NOT_GIVEN);
    run->replay_until = 0;
    return run_resume_recording(run, folder, 0, (StatsExtent){0}, error);
}

bool run_is_catching_up(const Run *run)
{
    return run->folder && run->sim->tick < run->replay_until;
}

static bool add_row(Run *run, const Report *report, const uint64_t *hash, Error *error)
{
    StatsLine line = stats_format_row(run->sim->preset.world, report, hash);
    return stats_writer_add_row(run->stats, report->tick, &line, error);
}

static bool flush_if_full(Run *run, Error *error)
{
    return !append_file_is_full(&run->stats->file) || run_flush(run, error);
}

static bool write_row(Run *run, Error *error)
{
    Sim *sim = run->sim;
    if (stats_writer_has_row(run->stats, sim->tick))
        return true;
    Report report;
    const State *state = sim->preset.hash ? sim_state(sim, error) : NULL;
    if ((sim->preset.hash && !state) || !sim_report(sim, &report, error))
        return false;
    uint64_t hash = state ? state_hash(state) : 0;
    return add_row(run, &report, state ? &hash : NULL, error) && flush_if_full(run, error);
}

static bool advance_to_next_row(Run *run, uint64_t ticks, Error *error)
{
    Sim *sim = run->sim;
    if (stats_next_row(&run->row_interval, sim->tick) == sim->tick && !write_row(run, error))
        return false;
    uint64_t to_next_row = stats_next_row(&run->row_interval, sim->tick + 1) - sim->tick;
    return sim_advance(sim, MIN(ticks, to_next_row), error);
}

static bool advance_by_block(Run *run, uint64_t ticks, Error *error)
{
    Sim *sim = run->sim;
    if (stats_next_row(&run->row_interval, sim->tick) == sim->tick && sim->has_report &&
        !write_row(run, error))
        return false;
    ReportBlock block = {0};
    uint64_t next =
        stats_next_row(&run->row_interval, sim->tick + stats_writer_has_row(run->stats, sim->tick));
    for (; next - sim->tick < ticks && block.count < MAX_GATHERED_ROWS;
         next = stats_next_row(&run->row_interval, next + 1))
        block.tick[block.count++] = next;
    bool advanced = sim_advance_reporting(sim, MIN(ticks, next - sim->tick), &block, error);
    for (size_t i = 0; i < block.done; i++) {
        if (!add_row(run, &block.report[i], NULL, error))
            return false;
    }
    return advanced && flush_if_full(run, error);
}

static bool save(Run *run, bool in_background, Error *error);

/* A hash and the counts of strains are made on the host, so such rows cannot gather on a GPU. */
bool run_advance(Run *run, uint64_t ticks, Error *error)
{
    Sim *sim = run->sim;
    uint64_t generation = sim->plan.generation_ticks;
    if (generation)
        ticks = MIN(ticks, generation - sim->tick % generation);
    if (!run->stats)
        return sim_advance(sim, ticks, error);

    if (!(sim->gpu && !sim->preset.hash && !sim->ancestry ? advance_by_block
                                                          : advance_to_next_row)(run, ticks, error))
        return false;
    bool due =
        run->folder && ((generation && sim->tick % generation == 0 && !run->save_options.minimal) ||
                        machine_seconds() - run->saved_at >= run->save_options.seconds);
    return !due || save(run, sim->gpu != NULL, error);
}

/* run.ini is updated before the CSV, so that no row on disk reflects an edit that run.ini lacks.
 * Replaying run.ini therefore reproduces the CSV whenever the process is killed. */
bool run_flush(Run *run, Error *error)
{
    if (run->folder && !(folder_check_lock(run->folder, error) && update_preset(run, error)))
        return false;
    return !run->stats || append_file_flush(&run->stats->file, error);
}

static bool save(Run *run, bool in_background, Error *error)
{
    Sim *sim = run->sim;
    if (!checkpoint_writer_finish(&run->writer, error) || !run_flush(run, error))
        return false;
    if (!run->folder || (run->saved_tick == sim->tick && run->saved_edits == run->preset_edits))
        return true;

    Checkpoint checkpoint;
    if ((!directory_has(&run->folder->directory, RUN_PRESET_FILE) && !save_preset(run, error)) ||
        !sim_checkpoint(sim, &checkpoint, error))
        return false;
    StatsPrefix prefix = stats_writer_prefix(run->stats, sim->tick);
    checkpoint.stats_bytes = prefix.bytes;
    checkpoint.stats_hash = prefix.hash;
    const CheckpointJob job = {checkpoint, &run->stats->file, &run->folder->checkpoints,
                               run->save_options.budget};
    if (!(in_background && checkpoint_writer_start(&run->writer, &job)) &&
        !checkpoint_job_run(&job, error))
        return false;
    run->saved_tick = sim->tick;
    run->saved_edits = run->preset_edits;
    run->saved_at = machine_seconds();
    return true;
}

bool run_save(Run *run, Error *error)
{
    return save(run, false, error);
}

/* If the run stops while catching up, the file already ends with a later row, so none is added. */
bool run_finish_stats(Run *run, Error *error)
{
    bool has_last_row = run->sim->tick < run->stats->recorded.last_tick && !run->sim->ended;
    bool written = checkpoint_writer_finish(&run->writer, error) &&
                   (has_last_row || write_row(run, error)) && run_flush(run, error) &&
                   (!run->preset_is_pending || save_preset(run, error));
    bool closed = stats_writer_close(run->stats, written ? error : &(Error){0});
    run->stats = NULL;
    return written && closed;
}

bool run_finish_recording(Run *run, Error *error)
{
    bool finished = !run->stats || (run_save(run, error) && run_finish_stats(run, error));
    abandon_recording(run);
    return finished;
}

void run_close(Run *run)
{
    abandon_recording(run);
    sim_close(run->sim);
    run->sim = NULL;
}
