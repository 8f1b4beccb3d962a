#include "run/recorder.h"

#include "run/folder.h"

#include <errno.h>
#include <inttypes.h>

void recorder_open_stream(Recorder *recorder, FILE *stream, const Sim *sim)
{
    const Preset *preset = &sim->preset;
    bool by_generation = preset->every == NOT_GIVEN && sim->plan.generation_ticks > 0;
    *recorder = (Recorder){.csv = stream,
                           .every = by_generation                ? sim->plan.generation_ticks
                                    : preset->every == NOT_GIVEN ? 1
                                                                 : preset->every,
                           .from_start = !by_generation,
                           .last_row = NOT_GIVEN,
                           .edits_saved = preset->schedule.count};
    fputs("tick", stream);
    for (size_t i = 0; i < preset->world->columns.count; i++)
        fprintf(stream, ",%s", preset->world->columns.row[i].name);
    fputs(preset->hash ? ",state_hash\n" : "\n", stream);
}

bool recorder_open_folder(Recorder *recorder, const char *folder, const Sim *sim, Error *error)
{
    *recorder = (Recorder){0};
    FILE *csv = folder_create(folder, &sim->preset, error);
    if (!csv)
        return false;
    recorder_open_stream(recorder, csv, sim);
    recorder->folder = folder;
    return true;
}

static bool write_failed(const Recorder *recorder, Error *error)
{
    if (recorder->folder)
        return error_failed(error, "%s/stats.csv: %s", recorder->folder, strerror(errno));
    return error_failed(error, "cannot write the statistics: %s", strerror(errno));
}

static bool write_row(Recorder *recorder, Sim *sim, Error *error)
{
    if (recorder->last_row == sim->tick)
        return true;
    Report report;
    const State *state = sim->preset.hash ? sim_state(sim, error) : NULL;
    if ((sim->preset.hash && !state) || !sim_report(sim, &report, error))
        return false;

    const World *world = sim->preset.world;
    fprintf(recorder->csv, "%" PRIu64, sim->tick);
    for (size_t i = 0; i < world->columns.count; i++) {
        if (isnan(report.value[i]))
            fputc(',', recorder->csv);
        else if (world->columns.row[i].type == COLUMN_COUNT)
            fprintf(recorder->csv, ",%" PRId64, (int64_t)report.value[i]);
        else
            fprintf(recorder->csv, ",%.6g", report.value[i]);
    }
    if (state)
        fprintf(recorder->csv, ",%016" PRIx64, state_hash(state));
    fputc('\n', recorder->csv);
    recorder->last_row = sim->tick;
    return !ferror(recorder->csv) || write_failed(recorder, error);
}

bool recorder_advance(Recorder *recorder, Sim *sim, uint64_t ticks, Error *error)
{
    if (!recorder->csv)
        return sim_advance(sim, ticks, error);
    uint64_t since = sim->tick % recorder->every;
    if (since == 0 && (sim->tick > 0 || recorder->from_start) && !write_row(recorder, sim, error))
        return false;
    return sim_advance(sim, MIN(ticks, recorder->every - since), error);
}

bool recorder_flush(Recorder *recorder, const Sim *sim, Error *error)
{
    if (!recorder->csv)
        return true;
    if (recorder->folder && recorder->edits_saved != sim->preset.schedule.count) {
        if (!folder_save_preset(recorder->folder, &sim->preset, error))
            return false;
        recorder->edits_saved = sim->preset.schedule.count;
    }
    return fflush(recorder->csv) == 0 || write_failed(recorder, error);
}

bool recorder_close(Recorder *recorder, Sim *sim, Error *error)
{
    if (!recorder->csv)
        return true;
    bool written =
        !sim || (write_row(recorder, sim, error) && recorder_flush(recorder, sim, error));
    if (recorder->folder && fclose(recorder->csv) != 0 && sim && written)
        written = write_failed(recorder, error);
    *recorder = (Recorder){0};
    return written;
}
