#include "sweep/run_summary.h"

#include "store/stats_reader.h"

static bool read_rows(RunSummary *summary, Window window, const Preset *preset, StatsReader *reader,
                      Courses *courses, Error *error)
{
    uint64_t first = 0;
    uint64_t last = 0;
    window_ticks(window, preset, &first, &last);
    Estimate in_window[MAX_COLUMNS] = {0};
    const Report *row = &reader->row;
    uint64_t hash = 0;
    summary->is_outside = true;
    if (courses)
        courses_begin_run(courses, preset);
    CsvStep step = CSV_ROW;
    while ((step = stats_reader_next(reader, error)) == CSV_ROW) {
        if ((preset->hash && !stats_reader_hash(reader, &hash, error)) ||
            (courses && !courses_add_row(courses, row, error)))
            return false;
        if (window.kind == WINDOW_LAST_ROW)
            memset(in_window, 0, sizeof in_window);
        if (row->tick < first || row->tick > last)
            continue;
        summary->is_outside = false;
        estimates_add(in_window, row->value, preset->world->columns.count);
    }
    summary->last_row = stats_format_row(preset->world, row, preset->hash ? &hash : NULL);
    for (size_t i = 0; i < preset->world->columns.count; i++)
        summary->values.value[i] = estimate_mean(&in_window[i]);
    return step == CSV_END;
}

bool run_summary_read(RunSummary *summary, const Sweep *sweep, uint64_t run, ResultKind result,
                      Courses *courses, Error *error)
{
    size_t columns = sweep->base.world->columns.count;
    *summary = (RunSummary){0};
    for (size_t i = 0; i < MAX_STATISTICS; i++)
        summary->values.value[i] = (double)NAN;
    if (result == RESULT_FAILED) {
        memset(summary->last_row.text, ',', columns + sweep->base.hash);
        summary->last_row.text[columns + sweep->base.hash] = '\n';
        return true;
    }
    Window window;
    Preset preset;
    Directory folder = {0};
    StatsReader reader = {0};
    bool ok = sweep_preset(sweep, run, &preset, error) &&
              window_parse(&window, sweep->settings.window.text, error) &&
              directory_open(&folder, &sweep->directory, sweep_run_name(sweep, run).text, error) &&
              stats_reader_open(&reader, &folder, preset.world, error) &&
              read_rows(summary, window, &preset, &reader, courses, error);
    summary->values.value[columns + EVENT_REACHED] = result == RESULT_REACHED;
    if (result == RESULT_REACHED)
        summary->values.value[columns + EVENT_TICK] = (double)reader.row.tick;
    stats_reader_close(&reader);
    directory_close(&folder);
    preset_free(&preset);
    return ok;
}
