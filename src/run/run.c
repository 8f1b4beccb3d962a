#include "run/run.h"

#include "core/machine.h"
#include "run/preset_file.h"

#include <errno.h>
#include <unistd.h>

static void begin(Run *run, FILE *csv, Folder *folder)
{
    run->csv = csv;
    run->folder = folder;
    run->cadence = stats_cadence(&run->sim->preset);
    run->last_row = run->saved_tick = NOT_GIVEN;
    run->listed_edits = run->sim->preset.schedule.count;
    run->saved_at = machine_seconds();
}

static void drop_record(Run *run)
{
    if (run->folder && run->csv)
        fclose(run->csv);
    folder_release(run->folder);
    stats_hash_free(&run->stats_hash);
    run->folder = NULL;
    run->csv = NULL;
}

static bool write_failed(const Run *run, Error *error)
{
    if (run->folder)
        return error_failed(error, "%s/stats.csv: %s", run->folder->path.text, strerror(errno));
    return error_failed(error, "cannot write the statistics: %s", strerror(errno));
}

void run_record_stream(Run *run, FILE *stream)
{
    run->sim->preset.first_tick = run->sim->tick;
    begin(run, stream, NULL);
    stats_write_header(stream, &run->sim->preset);
}

static bool save_preset(const Run *run, Error *error)
{
    if (!run->keeping.lean || run->sim->tick > run->sim->preset.first_tick)
        return preset_save(&run->sim->preset, run->folder->path.text, "run.ini", error);
    Path path = path_in(run->folder->path.text, "run.ini");
    FILE *file = fopen(path.text, "we");
    if (file)
        preset_write(&run->sim->preset, file);
    return (file && fclose(file) == 0) || error_failed(error, "%s: %s", path.text, strerror(errno));
}

/* run.ini comes first, since it is what makes the folder a run's. */
static bool open_files(Run *run, uint64_t stats_bytes, Error *error)
{
    if (!save_preset(run, error))
        return false;
    run->csv = fopen(path_in(run->folder->path.text, "stats.csv").text, "ae");
    if (!run->csv || ftruncate(fileno(run->csv), (off_t)stats_bytes) != 0 ||
        fseeko(run->csv, 0, SEEK_END) != 0)
        return write_failed(run, error);
    if (stats_bytes == 0)
        stats_write_header(run->csv, &run->sim->preset);
    return true;
}

bool run_record_on(Run *run, Folder *folder, uint64_t stats_bytes, Error *error)
{
    begin(run, NULL, folder);
    folder_move_in(folder, !run->keeping.lean);
    shelf_set_aside_after(&folder->shelf, run->sim->tick);
    /* A run from tick 0 needs no checkpoint to start again from. */
    bool needs_first = folder->shelf.count == 0 && run->sim->tick > 0 && !run->keeping.lean;
    if (open_files(run, stats_bytes, error) && (!needs_first || run_save(run, error)))
        return true;
    drop_record(run);
    return false;
}

bool run_record_afresh(Run *run, Folder *folder, Error *error)
{
    Preset *preset = &run->sim->preset;
    preset->first_tick = run->sim->tick;
    if (!preset->parent)
        preset->first_schedule = schedule_fingerprint(&preset->schedule, NOT_GIVEN);
    return run_record_on(run, folder, 0, error);
}

static bool write_row(Run *run, Error *error)
{
    if (run->last_row == run->sim->tick)
        return true;
    run->last_row = run->sim->tick;
    if (run->folder)
        run->bytes_before_last_row = (uint64_t)ftello(run->csv);
    return stats_write_row(run->csv, run->sim, error) &&
           (!ferror(run->csv) || write_failed(run, error));
}

bool run_advance(Run *run, uint64_t ticks, Error *error)
{
    Sim *sim = run->sim;
    uint64_t generation = sim->plan.generation_ticks;
    if (generation)
        ticks = MIN(ticks, generation - sim->tick % generation);
    if (!run->csv)
        return sim_advance(sim, ticks, error);

    if (stats_row_is_due(&run->cadence, sim->tick) && !write_row(run, error))
        return false;
    if (sim->tick < run->cadence.first)
        ticks = MIN(ticks, run->cadence.first - sim->tick);
    if (!sim_advance(sim, MIN(ticks, run->cadence.every - sim->tick % run->cadence.every), error))
        return false;
    bool due = run->folder && ((generation && sim->tick % generation == 0 && !run->keeping.lean) ||
                               machine_seconds() - run->saved_at >= run->keeping.seconds);
    return !due || run_save(run, error);
}

bool run_flush(Run *run, Error *error)
{
    const Preset *preset = &run->sim->preset;
    if (run->folder && run->listed_edits != preset->schedule.count) {
        if (!save_preset(run, error))
            return false;
        run->listed_edits = preset->schedule.count;
    }
    return !run->csv || (fflush(run->csv) == 0 && !ferror(run->csv)) || write_failed(run, error);
}

/* All that a checkpoint counts on is on the disk before it is. */
bool run_save(Run *run, Error *error)
{
    Sim *sim = run->sim;
    if (!run_flush(run, error))
        return false;
    if (!run->folder || (run->saved_tick == sim->tick && run->saved_edits == run->listed_edits))
        return true;
    if (fsync(fileno(run->csv)) != 0)
        return write_failed(run, error);

    Checkpoint checkpoint;
    if (!sim_checkpoint(sim, &checkpoint, error))
        return false;
    checkpoint.stats_bytes =
        run->last_row == sim->tick ? run->bytes_before_last_row : (uint64_t)ftello(run->csv);
    if (!stats_hash_to(&run->stats_hash, run->folder->path.text, checkpoint.stats_bytes,
                       &checkpoint.stats_hash, error)) {
        error->status = STATUS_FAILED;
        return false;
    }
    if (!shelf_add(&run->folder->shelf, &checkpoint, run->keeping.budget, error))
        return false;
    run->saved_tick = sim->tick;
    run->saved_edits = run->listed_edits;
    run->saved_at = machine_seconds();
    return true;
}

bool run_write_last_row(Run *run, Error *error)
{
    return write_row(run, error) && run_flush(run, error);
}

bool run_finish_record(Run *run, Error *error)
{
    bool finished = !run->csv || (run_save(run, error) && run_write_last_row(run, error));
    drop_record(run);
    return finished;
}

void run_close(Run *run)
{
    drop_record(run);
    sim_close(run->sim);
    run->sim = NULL;
}
