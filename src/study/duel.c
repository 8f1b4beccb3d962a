#include "study/duel.h"

#include "study/gnuplot.h"

#include <inttypes.h>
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

static bool load_samples(Tourney *tourney, Matrix *matrix, const char *folder, size_t samples,
                         Error *error)
{
    const Preset *preset = &tourney->arena;
    Plan plan = preset->world->plan(&preset->params);
    if (!preset->world->rivalry || !plan.generation_ticks)
        return error_input(error, "%s is not a run in which two species evolve by generations",
                           folder);
    Shelf shelf;
    bool loaded = shelf_open(&shelf, folder, error);
    keep_generations(&shelf, &plan);
    if (loaded && shelf.count < 2)
        loaded = error_input(
            error, "%s needs the checkpoints of two generations after the %s (run it further)",
            folder, preset->world->milestone);
    samples = MIN(samples, shelf.count);
    for (size_t i = 0; loaded && i < samples; i++) {
        uint64_t tick =
            shelf.item[(i * (shelf.count - 1) + (samples - 1) / 2) / MAX(samples - 1, 1)].tick;
        Path path = shelf_path(&shelf, tick);
        loaded = checkpoint_read(&tourney->sample[i], path.text, error) &&
                 (preset_same_start(&tourney->sample[i].preset, preset, error) ||
                  error_at(error, "%s does not go with %s", path.text, preset->name));
        matrix->generation[matrix->samples++] = tick / plan.generation_ticks;
    }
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

bool duel_play(Matrix *matrix, const Request *request, size_t samples, uint64_t bouts, Error *error)
{
    *matrix = (Matrix){0};
    Tourney *tourney = calloc(1, sizeof *tourney);
    if (!tourney)
        return error_no_memory(error);
    bool played = folder_read_preset(request->source, &tourney->arena, error) &&
                  load_samples(tourney, matrix, request->source, samples, error) &&
                  prepare_arena(tourney, matrix, request, error) &&
                  play_all(tourney, matrix, bouts, request->hardware.team.threads, error);
    matrix->world = tourney->arena.world;
    for (size_t i = 0; i < MAX_SAMPLES; i++)
        checkpoint_free(&tourney->sample[i]);
    preset_free(&tourney->arena);
    free(tourney);
    return played;
}

bool duel_write_csv(const void *what, FILE *csv)
{
    const Matrix *matrix = what;
    const char *const *sides = matrix->world->rivalry->sides;
    fprintf(csv, "%s_generation", sides[0]);
    for (size_t j = 0; j < matrix->samples; j++)
        fprintf(csv, ",%s_%" PRIu64, sides[1], matrix->generation[j]);
    for (size_t i = 0; i < matrix->samples; i++) {
        fprintf(csv, "\n%" PRIu64, matrix->generation[i]);
        for (size_t j = 0; j < matrix->samples; j++)
            fprintf(csv, isnan(matrix->score[i][j]) ? "," : ",%.6g", matrix->score[i][j]);
    }
    return fputc('\n', csv) != EOF;
}

static Word name_sample(const void *matrix, size_t sample)
{
    return text_of_real((double)((const Matrix *)matrix)->generation[sample]);
}

static bool write_script(const void *what, FILE *script)
{
    const Matrix *matrix = what;
    const Rivalry *rivalry = matrix->world->rivalry;
    gnuplot_begin(script, "duel", "each generation against each", true);
    fprintf(script, "set xlabel 'generation of the %s'\nset ylabel 'generation of the %s'\n",
            rivalry->sides[1], rivalry->sides[0]);
    gnuplot_name_tics(script, 'x', matrix->samples, name_sample, matrix);
    gnuplot_name_tics(script, 'y', matrix->samples, name_sample, matrix);
    gnuplot_heat_map(script, "'../duel.csv' skip 1 matrix every ::1", "($1 - 1):2", "$3",
                     rivalry->score, matrix->samples * matrix->samples);
    return true;
}

bool duel_save(const Matrix *matrix, const char *folder, Error *error)
{
    Path plots = path_in(folder, "plots");
    return file_replace(folder, "duel.csv", duel_write_csv, matrix, error) &&
           path_make_folder(plots.text, error) &&
           gnuplot_save(plots.text, "duel", write_script, matrix, error);
}

bool duel_draw(const char *folder, const char *format, Error *error)
{
    return gnuplot_run(path_in(folder, "plots").text, (const char *[]){"duel", NULL}, format,
                       error);
}
