#include "study/duel.h"

#include "run/preset_compare.h"

#include <stdlib.h>

typedef struct {
    Preset arena; /* one generation, under the parameters of the last sample */
    Checkpoint sample[MAX_SAMPLES];
    Hardware hardware;
} Tourney;

/* Keeps the checkpoints that end a generation in which both sides took part. */
static void keep_generations(Shelf *shelf, const Plan *plan)
{
    size_t kept = 0;
    for (size_t i = 0; i < shelf->count; i++) {
        if (shelf->item[i].tick > plan->milestone &&
            shelf->item[i].tick % plan->generation_ticks == 0)
            shelf->item[kept++] = shelf->item[i];
    }
    shelf->count = kept;
}

static void free_samples(Tourney *tourney)
{
    for (size_t i = 0; i < MAX_SAMPLES; i++)
        checkpoint_free(&tourney->sample[i]);
}

/* Takes a damaged checkpoint off the list, so that the next try spreads the samples over the rest.
 */
static bool skip_checkpoint(Shelf *shelf, Shelved *item, const Request *request, Error *error)
{
    if (error->status != STATUS_BAD_INPUT ||
        checkpoint_is_newer(shelf->folder, shelf_name(item->tick).text))
        return false;
    request_tell(request, "%s; it is left out of the duel", error->text);
    memmove(item, item + 1, (size_t)(shelf->item + --shelf->count - item) * sizeof *item);
    return true;
}

static bool read_samples(Tourney *tourney, Matrix *matrix, Shelf *shelf, const Request *request,
                         size_t wanted, Error *error)
{
    const Preset *preset = &tourney->arena;
    uint64_t generation_ticks = preset->world->plan(&preset->params).generation_ticks;
    while (matrix->samples < MAX(MIN(wanted, shelf->count), 2)) {
        if (shelf->count < 2 && folder_is_in_sweep(request->source))
            return error_input(error,
                               "a sweep's run keeps no checkpoints (make them with 'ecotone run %s "
                               "--out DIR', and duel DIR)",
                               path_for_shell(preset->name).text);
        if (shelf->count < 2)
            return error_input(error,
                               "%s needs the checkpoints of two generations after the %s (run it "
                               "further, unless it has ended)",
                               request->source, preset->world->milestone);
        size_t gaps = MAX(MIN(wanted, shelf->count) - 1, 1);
        Shelved *item = &shelf->item[(matrix->samples * (shelf->count - 1) + gaps / 2) / gaps];
        Checkpoint *sample = &tourney->sample[matrix->samples];
        if (checkpoint_read(sample, shelf->folder, shelf_name(item->tick).text, error)) {
            if (!preset_leads_to(preset, sample, error))
                return false;
            matrix->generation[matrix->samples++] = item->tick / generation_ticks;
        } else if (skip_checkpoint(shelf, item, request, error)) {
            free_samples(tourney);
            matrix->samples = 0;
        } else {
            return false;
        }
    }
    return true;
}

static bool load_samples(Tourney *tourney, Matrix *matrix, const Directory *folder,
                         const Request *request, size_t samples, Error *error)
{
    const Preset *preset = &tourney->arena;
    Plan plan = preset->world->plan(&preset->params);
    if (!preset->world->rivalry || !plan.generation_ticks)
        return error_input(error, "%s is not a run in which two species evolve by generations",
                           request->source);
    Shelf shelf;
    bool listed = shelf_open(&shelf, folder, error);
    keep_generations(&shelf, &plan);
    bool loaded = listed && read_samples(tourney, matrix, &shelf, request, samples, error);
    shelf_close(&shelf);
    return loaded;
}

static bool prepare_arena(Tourney *tourney, const Matrix *matrix, const Request *request,
                          Error *error)
{
    Preset *arena = &tourney->arena;
    arena->params = preset_params_at(arena, tourney->sample[matrix->samples - 1].tick - 1);
    arena->schedule.count = 0;
    tourney->hardware = (Hardware){BACKEND_CPU, .team = {1, request->hardware.team.vectors}};
    if (!request_apply(request, arena, NOT_GIVEN, error))
        return false;
    for (size_t i = 0; i < arena->world->params.count; i++) {
        const Param *param = &arena->world->params.row[i];
        if (param->timing != LIVE && arena->place[param->index] == PLACE_OPTION)
            return error_input(error, "--set: %s cannot change for a duel", param->name);
    }
    return preset_assign(arena, arena->world->rivalry->setting, NOT_GIVEN, error);
}

static bool play_bout(const Tourney *tourney, const size_t pair[2], uint64_t bout, double *score,
                      Error *error)
{
    Preset preset = tourney->arena;
    const Rivalry *rivalry = preset.world->rivalry;
    preset.seed += 1 + bout;
    Report report;
    Sim *sim = sim_open(&preset, &tourney->hardware, error);
    bool played =
        sim && sim_implant(sim, rivalry->genes[0], &tourney->sample[pair[0]].state, error) &&
        sim_implant(sim, rivalry->genes[1], &tourney->sample[pair[1]].state, error) &&
        sim_advance(sim, sim->plan.generation_ticks, error) && sim_report(sim, &report, error);
    if (played)
        *score += report.value[world_find_column(preset.world, rivalry->score)];
    sim_close(sim);
    return played;
}

static bool play_all(const Tourney *tourney, Matrix *matrix, uint64_t bouts, int threads,
                     Error *error)
{
    bool played = true;
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (size_t cell = 0; cell < matrix->samples * matrix->samples; cell++) {
        const size_t pair[] = {cell / matrix->samples, cell % matrix->samples};
        double total = 0;
        Error cause;
        bool sound = true;
        for (uint64_t bout = 0; sound && bout < bouts; bout++)
            sound = play_bout(tourney, pair, bout, &total, &cause);
        matrix->score[pair[0]][pair[1]] = total / (double)bouts;
#pragma omp critical
        if (!sound) {
            played = false;
            *error = cause;
        }
    }
    return played;
}

bool duel_play(Duel *duel, const Directory *folder, const Request *request, size_t samples,
               uint64_t bouts, Error *error)
{
    *duel = (Duel){.bouts = bouts};
    Matrix *matrix = &duel->matrix;
    Tourney *tourney = calloc(1, sizeof *tourney);
    if (!tourney)
        return error_no_memory(error);
    bool played = folder_read_preset(folder, &tourney->arena, error) &&
                  load_samples(tourney, matrix, folder, request, samples, error) &&
                  prepare_arena(tourney, matrix, request, error) &&
                  play_all(tourney, matrix, bouts, request->hardware.team.threads, error);
    matrix->world = tourney->arena.world;
    duel->arena = tourney->arena;
    free_samples(tourney);
    free(tourney);
    return played;
}
