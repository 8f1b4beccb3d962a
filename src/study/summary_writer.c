#include "study/summary_writer.h"

#include "base/checksum_file.h"
#include "base/machine.h"
#include "store/stats_reader.h"
#include "study/sweep_folder.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

static void write_key_names(FILE *csv, const Sweep *sweep)
{
    for (const Axis *axis = sweep->axis; axis < sweep->axis + sweep->axis_count; axis++) {
        for (size_t i = 0; i < axis->key_count; i++)
            fprintf(csv, "param_%s,", key_name(axis->key[i]).text);
    }
}

static ShortText format_value(const Sweep *sweep, uint64_t combination, size_t axis, size_t key)
{
    return param_format(sweep->axis[axis].key[key].param, sweep_value(sweep, combination, axis));
}

static void write_key_values(FILE *csv, const Sweep *sweep, uint64_t combination)
{
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        for (size_t key = 0; key < sweep->axis[axis].key_count; key++)
            fprintf(csv, "%s,", format_value(sweep, combination, axis, key).text);
    }
}

static FILE *stream_for(const Summary *summary, const AppendFile *file)
{
    return summary->discard ? summary->discard : file->rows;
}

static bool flush(Summary *summary, Error *error)
{
    return summary->discard || (append_file_flush(&summary->runs, error) &&
                                append_file_flush(&summary->summary, error));
}

static bool open_files(Summary *summary, Error *error)
{
    const Directory *directory = &summary->sweep->directory;
    summary->lock = file_lock(directory, ".lock", false, error);
    if (summary->lock < 0 && errno == EAGAIN)
        return error_input(error,
                           "%s is being swept by another process (to share the work, use --shard)",
                           directory->path.text);
    if (summary->lock < 0 || !append_file_open(&summary->runs, directory, "runs.csv", error) ||
        !append_file_open(&summary->summary, directory, "summary.csv", error))
        return false;
    append_file_truncate(&summary->runs, 0);
    append_file_truncate(&summary->summary, 0);
    return flush(summary, error) && checksums_write(directory, sweep_plan_files, error);
}

bool summary_open(Summary *summary, const Sweep *sweep, Error *error)
{
    *summary = (Summary){.sweep = sweep, .lock = -1};
    if (folder_is_read_only(&sweep->directory))
        summary->discard = fopencookie(NULL, "w", (cookie_io_functions_t){0});
    if (!window_parse(&summary->window, sweep->window.text, error) ||
        (!summary->discard && !open_files(summary, error)))
        return false;
    FILE *runs = stream_for(summary, &summary->runs);
    FILE *means = stream_for(summary, &summary->summary);
    write_key_names(runs, sweep);
    fprintf(runs, "replicate,seed,status,%s",
            stats_format_header(sweep->base.world, sweep->base.hash).text);
    write_key_names(means, sweep);
    fputs("statistic,n,mean,sd,ci_low,ci_high\n", means);
    return true;
}

/* Each run adds one value per statistic, its mean over the window, however many rows that spans. */
static bool add_window_means(Summary *summary, const Preset *preset, StatsReader *reader,
                             StatsLine *last_line, Error *error)
{
    uint64_t first = 0;
    uint64_t last = 0;
    window_ticks(summary->window, preset, &first, &last);
    Estimate in_window[MAX_COLUMNS] = {0};
    const Report *row = &reader->row;
    uint64_t hash = 0;
    bool outside = true;
    CsvStep step = CSV_ROW;
    while ((step = stats_reader_next(reader, error)) == CSV_ROW) {
        if (preset->hash && !stats_reader_hash(reader, &hash, error))
            return false;
        if (summary->window.kind == WINDOW_LAST_ROW)
            memset(in_window, 0, sizeof in_window);
        if (row->tick < first || row->tick > last)
            continue;
        outside = false;
        for (size_t i = 0; i < preset->world->columns.count; i++) {
            if (!isnan(row->value[i]))
                estimate_add(&in_window[i], row->value[i]);
        }
    }
    *last_line = stats_format_row(preset->world, row, preset->hash ? &hash : NULL);
    summary->outside += outside;
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        if (in_window[i].count > 0)
            estimate_add(&summary->estimate[i], in_window[i].mean);
    }
    return step == CSV_END;
}

static bool read_run_stats(Summary *summary, StatsLine *last_line, Error *error)
{
    const Sweep *sweep = summary->sweep;
    Preset preset;
    Directory folder = {0};
    StatsReader reader = {0};
    bool ok = sweep_preset(sweep, summary->written, &preset, error) &&
              directory_open(&folder, &sweep->directory,
                             sweep_run_name(sweep, summary->written).text, error) &&
              stats_reader_open(&reader, &folder, preset.world, error) &&
              add_window_means(summary, &preset, &reader, last_line, error);
    stats_reader_close(&reader);
    directory_close(&folder);
    preset_free(&preset);
    return ok;
}

static bool add_run(Summary *summary, const Result *result, Error *error)
{
    const Sweep *sweep = summary->sweep;
    uint64_t run = summary->written;
    StatsLine last_line = {""};
    size_t commas = sweep->base.world->columns.count + sweep->base.hash;
    memset(last_line.text, ',', commas);
    last_line.text[commas] = '\n';
    if (result->kind != RESULT_FAILED && !read_run_stats(summary, &last_line, error))
        return false;
    summary->ended += result->kind == RESULT_ENDED;
    if (result->kind == RESULT_FAILED && summary->failed++ == 0) {
        summary->first_failure = result->cause;
        error_at(&summary->first_failure, "%s", sweep_run_path(sweep, run).text);
    }
    FILE *runs = stream_for(summary, &summary->runs);
    write_key_values(runs, sweep, run / sweep->replicates);
    fprintf(runs, "%" PRIu64 ",%" PRIu64 ",%s,%s", run % sweep->replicates + 1,
            sweep_seed(sweep, run), result_names[result->kind], last_line.text);
    return true;
}

static void finish_combination(Summary *summary, uint64_t combination)
{
    const World *world = summary->sweep->base.world;
    FILE *csv = stream_for(summary, &summary->summary);
    for (size_t i = 0; i < world->columns.count; i++) {
        const Estimate *estimate = &summary->estimate[i];
        double margin = estimate_margin(estimate);
        const double measures[] = {estimate_mean(estimate), estimate_deviation(estimate),
                                   estimate->mean - margin, estimate->mean + margin};
        write_key_values(csv, summary->sweep, combination);
        fprintf(csv, "%s,%" PRIu64, world->columns.row[i].name, estimate->count);
        for (size_t j = 0; j < COUNT_OF(measures); j++)
            fprintf(csv, isnan(measures[j]) ? "," : ",%.9g", measures[j]);
        fputc('\n', csv);
    }
    for (int i = 0; i < MAX_HEADLINES && world->headlines[i] && combination < MAX_PRINTED_ROWS; i++)
        summary->headline[combination][i] =
            summary->estimate[world_find_column(world, world->headlines[i])];
    memset(summary->estimate, 0, sizeof summary->estimate);
}

bool summary_advance(Summary *summary, uint64_t end, double seconds, Error *error)
{
    const Sweep *sweep = summary->sweep;
    for (double deadline = machine_seconds() + seconds;
         summary->written < end && machine_seconds() < deadline;) {
        Result result = sweep_run_result(sweep, summary->written);
        if (result.kind == RESULT_NONE)
            break;
        if (!add_run(summary, &result, error))
            return false;
        if (++summary->written % sweep->replicates == 0)
            finish_combination(summary, summary->written / sweep->replicates - 1);
        bool is_full = !summary->discard && (append_file_is_full(&summary->runs) ||
                                             append_file_is_full(&summary->summary));
        if (is_full && !flush(summary, error))
            return false;
    }
    return flush(summary, error);
}

bool summary_finish(Summary *summary, Error *error)
{
    return append_file_close(&summary->runs, error) && append_file_close(&summary->summary, error);
}

void summary_close(Summary *summary)
{
    append_file_close(&summary->runs, &(Error){0});
    append_file_close(&summary->summary, &(Error){0});
    if (summary->discard)
        fclose(summary->discard);
    if (summary->lock >= 0)
        close(summary->lock);
}

static void print_row(const Summary *summary, FILE *table, uint64_t combination, bool is_header)
{
    enum { CELL_WIDTH = 20 };
    const Sweep *sweep = summary->sweep;
    const char *const *headlines = sweep->base.world->headlines;
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        ShortText name = key_name(sweep->axis[axis].key[0]);
        fprintf(table, "%*s ", MAX((int)strlen(name.text), 8),
                is_header ? name.text : format_value(sweep, combination, axis, 0).text);
    }
    for (int i = 0; i < MAX_HEADLINES && headlines[i]; i++) {
        const Estimate *estimate = &summary->headline[combination][i];
        char cell[2 * sizeof(ShortText) + 4];
        snprintf(cell, sizeof cell, estimate->count > 1 ? "%s +- %s" : "%s",
                 text_of_compact(estimate_mean(estimate)).text,
                 text_of_compact(estimate_margin(estimate)).text);
        fprintf(table, "%*s", CELL_WIDTH, is_header ? headlines[i] : cell);
    }
    fputc('\n', table);
}

void summary_print(const Summary *summary, FILE *table)
{
    uint64_t combinations = sweep_combinations(summary->sweep);
    print_row(summary, table, 0, true);
    for (uint64_t i = 0; i < MIN(combinations, MAX_PRINTED_ROWS); i++)
        print_row(summary, table, i, false);
    if (combinations > MAX_PRINTED_ROWS)
        fprintf(table, "and %" PRIu64 " more\n", combinations - MAX_PRINTED_ROWS);
}
