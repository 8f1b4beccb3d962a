#include "tui/state/chart_history_loader.h"

#include "store/stats_reader.h"

#include <stdlib.h>

enum { ROWS_PER_STEP = 10000 };

struct HistoryLoader {
    StatsReader reader;
    uint64_t generation_ticks;
    History by_tick, by_generation;
};

HistoryLoader *history_loader_open(const char *folder, const Preset *preset, Error *problem)
{
    Directory directory;
    if (!directory_open(&directory, &working_directory, folder, &(Error){0}))
        return NULL;
    HistoryLoader *loader =
        directory_has(&directory, STATS_FILE) ? calloc(1, sizeof *loader) : NULL;
    bool opened = loader && stats_reader_open(&loader->reader, &directory, preset->world, problem);
    directory_close(&directory);
    if (!opened) {
        history_loader_close(loader);
        return NULL;
    }
    loader->generation_ticks = world_plan(preset->world, &preset->params).generation_ticks;
    return loader;
}

static void prepend(History *loaded, History *live)
{
    for (size_t i = 0; i < live->count; i++)
        history_add(loaded, &live->span[i]);
    *live = *loaded;
}

bool history_loader_step(HistoryLoader *loader, History *by_tick, History *by_generation,
                         Error *problem)
{
    for (int i = 0; i < ROWS_PER_STEP; i++) {
        if (stats_reader_next(&loader->reader, problem) != CSV_ROW) {
            prepend(&loader->by_tick, by_tick);
            prepend(&loader->by_generation, by_generation);
            return true;
        }
        StatsSpan row = stats_span_of(&loader->reader.row);
        history_add(&loader->by_tick, &row);
        if (loader->generation_ticks && row.tick > 0 && row.tick % loader->generation_ticks == 0)
            history_add(&loader->by_generation, &row);
    }
    return false;
}

void history_loader_close(HistoryLoader *loader)
{
    if (loader)
        stats_reader_close(&loader->reader);
    free(loader);
}
