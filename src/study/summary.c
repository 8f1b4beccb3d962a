#include "study/summary.h"

#include "core/machine.h"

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

static Word value_of(const Sweep *sweep, uint64_t combination, size_t axis, size_t key)
{
    return param_format(sweep->axis[axis].key[key].param, sweep_value(sweep, combination, axis));
}

static void write_key_values(FILE *csv, const Sweep *sweep, uint64_t combination)
{
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        for (size_t key = 0; key < sweep->axis[axis].key_count; key++)
            fprintf(csv, "%s,", value_of(sweep, combination, axis, key).text);
    }
}

static bool cannot_write(const Summary *summary, Error *error)
{
    return error_failed(error, "cannot write the results in %s: %s", summary->sweep->path.text,
                        strerror(errno));
}

bool summary_open(Summary *summary, const Sweep *sweep, Error *error)
{
    const char *path = sweep->path.text;
    *summary =
        (Summary){.sweep = sweep, .lock = file_lock(path_in(path, ".lock").text, false, error)};
    if (summary->lock < 0 && errno == EAGAIN)
        return error_input(
            error, "%s is being swept by another process (to share the work, use --shard)", path);
    if (summary->lock < 0 || !window_parse(&summary->window, sweep->window.text, error))
        return false;
    summary->runs = fopen(path_in(path, "runs.csv").text, "we");
    summary->summary = summary->runs ? fopen(path_in(path, "summary.csv").text, "we") : NULL;
    if (!summary->summary)
        return cannot_write(summary, error);
    write_key_names(summary->runs, sweep);
    fputs("replicate,seed,status,", summary->runs);
    stats_write_header(summary->runs, &sweep->base);
    write_key_names(summary->summary, sweep);
    fputs("statistic,n,mean,sd,ci_low,ci_high\n", summary->summary);
    return true;
}

/* Each run gives one value of each statistic, however many rows it has in the window. */
static bool take_stats(Summary *summary, const Preset *preset, char *last_line, Error *error)
{
    Path path = path_in(sweep_run_folder(summary->sweep, summary->written).text, "stats.csv");
    FILE *csv = fopen(path.text, "re");
    if (!csv)
        return error_failed(error, "%s: %s", path.text, strerror(errno));
    uint64_t first = 0;
    uint64_t last = 0;
    window_ticks(summary->window, preset, &first, &last);
    Estimate within[MAX_COLUMNS] = {0};
    Report row;
    bool outside = true;
    for (char line[STATS_LINE]; fgets(line, sizeof line, csv);) {
        if (!stats_parse_row(line, preset->world, &row))
            continue;
        memcpy(last_line, line, STATS_LINE);
        if (summary->window.kind == WINDOW_LAST_ROW)
            memset(within, 0, sizeof within);
        if (row.tick < first || row.tick > last)
            continue;
        outside = false;
        for (size_t i = 0; i < preset->world->columns.count; i++) {
            if (!isnan(row.value[i]))
                estimate_add(&within[i], row.value[i]);
        }
    }
    fclose(csv);
    summary->outside += outside;
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        if (within[i].count > 0)
            estimate_add(&summary->estimate[i], within[i].mean);
    }
    return true;
}

static bool take_run(Summary *summary, const Result *result, Error *error)
{
    const Sweep *sweep = summary->sweep;
    uint64_t run = summary->written;
    char last_line[STATS_LINE] = "";
    size_t commas = sweep->base.world->columns.count + sweep->base.hash;
    memset(last_line, ',', commas);
    last_line[commas] = '\n';
    Preset preset = {0};
    bool taken = result->kind == RESULT_FAILED || (sweep_preset(sweep, run, &preset, error) &&
                                                   take_stats(summary, &preset, last_line, error));
    preset_free(&preset);
    if (!taken)
        return false;
    summary->ended += result->kind == RESULT_ENDED;
    if (result->kind == RESULT_FAILED && summary->failed++ == 0) {
        summary->first_failure = result->cause;
        error_at(&summary->first_failure, "%s", sweep_run_folder(sweep, run).text);
    }
    write_key_values(summary->runs, sweep, run / sweep->replicates);
    fprintf(summary->runs, "%" PRIu64 ",%" PRIu64 ",%s,%s", run % sweep->replicates + 1,
            sweep_seed(sweep, run), result_names[result->kind], last_line);
    return true;
}

static void close_combination(Summary *summary, uint64_t combination)
{
    const World *world = summary->sweep->base.world;
    for (size_t i = 0; i < world->columns.count; i++) {
        const Estimate *estimate = &summary->estimate[i];
        double margin = estimate_margin(estimate);
        const double figures[] = {estimate_mean(estimate), estimate_deviation(estimate),
                                  estimate->mean - margin, estimate->mean + margin};
        write_key_values(summary->summary, summary->sweep, combination);
        fprintf(summary->summary, "%s,%" PRIu64, world->columns.row[i].name, estimate->count);
        for (size_t j = 0; j < COUNT_OF(figures); j++)
            fprintf(summary->summary, isnan(figures[j]) ? "," : ",%.9g", figures[j]);
        fputc('\n', summary->summary);
    }
    for (int i = 0; i < MAX_HEADLINES && world->headlines[i] && combination < TABLE_ROWS; i++)
        summary->headline[combination][i] =
            summary->estimate[world_find_column(world, world->headlines[i])];
    memset(summary->estimate, 0, sizeof summary->estimate);
}

bool summary_advance(Summary *summary, uint64_t end, double seconds, Error *error)
{
    const Sweep *sweep = summary->sweep;
    for (double deadline = machine_seconds() + seconds;
         summary->written < end && machine_seconds() < deadline;) {
        Result result = replicate_result(sweep, summary->written);
        if (result.kind == RESULT_NONE)
            break;
        if (!take_run(summary, &result, error))
            return false;
        if (++summary->written % sweep->replicates == 0)
            close_combination(summary, summary->written / sweep->replicates - 1);
    }
    return (fflush(summary->runs) == 0 && !ferror(summary->runs) && fflush(summary->summary) == 0 &&
            !ferror(summary->summary)) ||
           cannot_write(summary, error);
}

void summary_close(Summary *summary)
{
    if (summary->runs)
        fclose(summary->runs);
    if (summary->summary)
        fclose(summary->summary);
    if (summary->lock >= 0)
        close(summary->lock);
}

static void print_row(const Summary *summary, FILE *table, uint64_t combination, bool names)
{
    enum { FIGURE_COLUMNS = 20 };
    const Sweep *sweep = summary->sweep;
    const char *const *headlines = sweep->base.world->headlines;
    for (size_t axis = 0; axis < sweep->axis_count; axis++) {
        Word name = key_name(sweep->axis[axis].key[0]);
        fprintf(table, "%*s ", MAX((int)strlen(name.text), 8),
                names ? name.text : value_of(sweep, combination, axis, 0).text);
    }
    for (int i = 0; i < MAX_HEADLINES && headlines[i]; i++) {
        const Estimate *estimate = &summary->headline[combination][i];
        char figure[2 * sizeof(Word) + 4];
        snprintf(figure, sizeof figure, estimate->count > 1 ? "%s +- %s" : "%s",
                 text_of_size(estimate_mean(estimate)).text,
                 text_of_size(estimate_margin(estimate)).text);
        fprintf(table, "%*s", FIGURE_COLUMNS, names ? headlines[i] : figure);
    }
    fputc('\n', table);
}

void summary_print(const Summary *summary, FILE *table)
{
    uint64_t combinations = sweep_combinations(summary->sweep);
    print_row(summary, table, 0, true);
    for (uint64_t i = 0; i < MIN(combinations, TABLE_ROWS); i++)
        print_row(summary, table, i, false);
    if (combinations > TABLE_ROWS)
        fprintf(table, "and %" PRIu64 " more\n", combinations - TABLE_ROWS);
}
