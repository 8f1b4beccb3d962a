#include "run/stats.h"

#include "run/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

Cadence stats_cadence(const Preset *preset)
{
    uint64_t generation = preset->world->plan(&preset->params).generation_ticks;
    if (preset->every == NOT_GIVEN && generation > 0)
        return (Cadence){generation, MAX(preset->first_tick, 1), false};
    return (Cadence){preset->every == NOT_GIVEN ? 1 : preset->every, preset->first_tick, true};
}

bool stats_row_is_due(const Cadence *cadence, uint64_t tick)
{
    return tick >= cadence->first &&
           (tick % cadence->every == 0 || (cadence->with_first && tick == cadence->first));
}

void stats_write_header(FILE *csv, const Preset *preset)
{
    fputs("tick", csv);
    for (size_t i = 0; i < preset->world->columns.count; i++)
        fprintf(csv, ",%s", preset->world->columns.row[i].name);
    fputs(preset->hash ? ",state_hash\n" : "\n", csv);
}

bool stats_write_row(FILE *csv, Sim *sim, Error *error)
{
    Report report;
    const State *state = sim->preset.hash ? sim_state(sim, error) : NULL;
    if ((sim->preset.hash && !state) || !sim_report(sim, &report, error))
        return false;

    const World *world = sim->preset.world;
    fprintf(csv, "%" PRIu64, sim->tick);
    for (size_t i = 0; i < world->columns.count; i++) {
        if (isnan(report.value[i]))
            fputc(',', csv);
        else if (world->columns.row[i].type == COLUMN_COUNT)
            fprintf(csv, ",%" PRId64, (int64_t)report.value[i]);
        else
            fprintf(csv, ",%.6g", report.value[i]);
    }
    if (state)
        fprintf(csv, ",%016" PRIx64, state_hash(state));
    fputc('\n', csv);
    return true;
}

bool stats_hash_to(StatsHash *progress, const char *folder, uint64_t bytes, uint64_t *hash,
                   Error *error)
{
    if (!progress->state) {
        progress->state = XXH3_createState();
        if (XXH3_64bits_reset(progress->state) != XXH_OK)
            return error_no_memory(error);
    }
    Path path = path_in(folder, "stats.csv");
    FILE *csv = fopen(path.text, "re");
    bool readable = csv && fseeko(csv, (off_t)progress->bytes, SEEK_SET) == 0;
    for (size_t size = 1; readable && size > 0; readable = !ferror(csv)) {
        char block[1 << 16];
        size = fread(block, 1, MIN(sizeof block, bytes - progress->bytes), csv);
        XXH3_64bits_update(progress->state, block, size);
        progress->bytes += size;
    }
    int cause = errno;
    if (csv)
        fclose(csv);
    *hash = XXH3_64bits_digest(progress->state);
    if (!readable && cause != ENOENT)
        return error_failed(error, "%s: %s", path.text, strerror(cause));
    return progress->bytes == bytes || error_input(error, "%s has lost rows", path.text);
}

void stats_hash_free(StatsHash *progress)
{
    XXH3_freeState(progress->state);
    *progress = (StatsHash){0};
}

bool stats_parse_row(char *line, const World *world, Report *row)
{
    *row = (Report){.tick = strtoull(line, &line, 10)};
    for (size_t i = 0; i < world->columns.count; i++) {
        if (*line != ',')
            return false;
        const char *field = ++line;
        double value = *field == '\n' ? 0 : strtod(field, &line);
        row->value[i] = line == field || !isfinite(value) ? (double)NAN : value;
    }
    return strchr(line, '\n') != NULL;
}

void stats_skim(const char *folder, const World *world,
                void (*take)(void *context, const Report *row), void *context)
{
    enum { RUNS = 1024, RUN_BYTES = 4096 };
    FILE *csv = fopen(path_in(folder, "stats.csv").text, "re");
    if (!csv)
        return;
    off_t size = fseeko(csv, 0, SEEK_END) == 0 ? ftello(csv) : 0;
    for (off_t start = 0; start < size; start += MAX(size / RUNS, RUN_BYTES)) {
        char line[STATS_LINE];
        Report row;
        /* The first line is the header, or the end of one that began before. */
        bool more = fseeko(csv, start, SEEK_SET) == 0 && fgets(line, sizeof line, csv);
        while (more && ftello(csv) <= start + RUN_BYTES && fgets(line, sizeof line, csv)) {
            if (stats_parse_row(line, world, &row))
                take(context, &row);
        }
    }
    fclose(csv);
}
