#include "study/duel.h"

#include "store/preset_compare.h"
#include "study/worker_pool.h"

#include <stdlib.h>

typedef struct {
    Preset preset; /* for one match; see Duel.preset */
    Checkpoint sample[MAX_SAMPLES];
    size_t samples;
    uint64_t replicates;
    double *score; /* of each match */
} Tournament;

/* Keeps only the checkpoints at the end of a generation in which both species took part. */
static void keep_generation_ends(CheckpointStore *checkpoints, const WorldPlan *plan)
{
    size_t kept = 0;
    for (size_t i = 0; i < checkpoints->count; i++) {
        if (checkpoints->item[i].tick > plan->milestone &&
            checkpoints->item[i].tick % plan->generation_ticks == 0)
            checkpoints->item[kept++] = checkpoints->item[i];
    }
    checkpoints->count = kept;
}

static void free_samples(Tournament *tournament)
{
    for (size_t i = 0; i < MAX_SAMPLES; i++)
        checkpoint_free(&tournament->sample[i]);
}

/* Drops a damaged checkpoint from the list, so that the samples can be spread over the others. */
static bool skip_checkpoint(CheckpointStore *checkpoints, StoredCheckpoint *item,
                            const Request *request, Error *error)
{
    if (error->status != STATUS_BAD_INPUT ||
        checkpoint_is_newer(checkpoints->folder, checkpoint_store_name(item->tick).text))
        return false;
    request_notify(request, "%s; it is left out of the duel", error->text);
    checkpoint_store_unlist(checkpoints, item);
    return true;
}

static bool read_samples(Tournament *tournament, DuelMatrix *matrix, CheckpointStore *checkpoints,
                         const Request *request, size_t wanted, Error *error)
{
    const Preset *preset = &tournament->preset;
    uint64_t generation_ticks = world_plan(preset->world, &preset->params).generation_ticks;
    while (matrix->samples < MAX(MIN(wanted, checkpoints->count), 2)) {
        if (checkpoints->count < 2 && folder_is_in_sweep(request->source))
            return error_input(error,
                               "a sweep's run keeps no checkpoints (make them with 'ecotone run %s "
                               "--out DIR', and duel DIR)",
                               path_for_shell(preset->name).text);
        if (checkpoints->count < 2)
            return error_input(error,
                               "%s needs the checkpoints of two generations after the %s (run it "
                               "further, unless it has ended)",
                               request->source, preset->world->milestone);
        size_t gaps = MAX(MIN(wanted, checkpoints->count) - 1, 1);
        StoredCheckpoint *item =
            &checkpoints->item[(matrix->samples * (checkpoints->count - 1) + gaps / 2) / gaps];
        Checkpoint *sample = &tournament->sample[matrix->samples];
        if (checkpoint_read(sample, checkpoints->folder, checkpoint_store_name(item->tick).text,
                            error)) {
            if (!preset_matches_checkpoint(preset, sample, error))
                return false;
            matrix->generation[matrix->samples++] = item->tick / generation_ticks;
        } else if (skip_checkpoint(checkpoints, item, request, error)) {
            free_samples(tournament);
            matrix->samples = 0;
        } else {
            return false;
        }
    }
    return true;
}

static bool load_samples(Tournament *tournament, DuelMatrix *matrix, const Directory *folder,
                         const Request *request, size_t samples, Error *error)
{
    const Preset *preset = &tournament->preset;
    WorldPlan plan = world_plan(preset->world, &preset->params);
    if (!preset->world->duel_rules || !plan.generation_ticks)
        return error_input(error, "%s is not a run in which two species evolve by generations",
                           request->source);
    CheckpointStore checkpoints;
    bool listed = checkpoint_store_open(&checkpoints, folder, error);
    keep_generation_ends(&checkpoints, &plan);
    bool loaded = listed && read_samples(tournament, matrix, &checkpoints, request, samples, error);
    checkpoint_store_close(&checkpoints);
    return loaded;
}

static bool prepare_preset(Tournament *tournament, const DuelMatrix *matrix, const Request *request,
                           Error *error)
{
    Preset *preset = &tournament->preset;
    preset->params = preset_params_at(preset, tournament->sample[matrix->samples - 1].tick - 1);
    preset->schedule.count = 0;
    if (!request_apply(request, preset, NOT_GIVEN, error))
        return false;
    EACH_ROW (param, preset->world->params) {
        if (param->timing != LIVE && preset->line[param->index] == LINE_COMMAND)
            return error_input(error, "--set: %s cannot change for a duel", param->name);
    }
    return preset_assign(preset, preset->world->duel_rules->setting, NOT_GIVEN, error);
}

/* Matches are numbered by the first side's sample, then the second's, and then the replicate. */
static bool play_match(void *context, uint64_t match, Worker *worker, Error *error)
{
    const Tournament *tournament = context;
    Preset preset = tournament->preset;
    const DuelRules *rules = preset.world->duel_rules;
    size_t cell = match / tournament->replicates;
    const State *first = &tournament->sample[cell / tournament->samples].state;
    const State *second = &tournament->sample[cell % tournament->samples].state;
    preset.seed += 1 + match % tournament->replicates;
    Report report;
    Sim *sim = sim_open(&preset, worker_hardware(worker), error);
    bool played = sim && sim_replace_field(sim, rules->genes[0], first, error) &&
                  sim_replace_field(sim, rules->genes[1], second, error) &&
                  sim_advance(sim, sim->plan.generation_ticks, error) &&
                  sim_report(sim, &report, error);
    if (played)
        tournament->score[match] = report.value[world_find_column(preset.world, rules->score)];
    sim_close(sim);
    return played || worker_should_retry(worker);
}

static bool play_all(Tournament *tournament, DuelMatrix *matrix, uint64_t replicates,
                     const Hardware *hardware, Error *error)
{
    const Preset *preset = &tournament->preset;
    size_t cells = matrix->samples * matrix->samples;
    tournament->samples = matrix->samples;
    tournament->replicates = replicates;
    tournament->score = calloc(cells * replicates + 1, sizeof *tournament->score);
    Jobs jobs = {{cells * replicates, preset}, tournament, play_match};
    job_size_include(&jobs.size, preset,
                     world_plan(preset->world, &preset->params).generation_ticks);
    if (!tournament->score)
        return error_no_memory(error);
    bool played = worker_pool_run(&jobs, hardware, error);
    for (size_t cell = 0; cell < cells; cell++) {
        double total = 0;
        for (uint64_t replicate = 0; replicate < replicates; replicate++)
            total += tournament->score[cell * replicates + replicate];
        matrix->score[cell / matrix->samples][cell % matrix->samples] = total / (double)replicates;
    }
    free(tournament->score);
    return played;
}

bool duel_play(Duel *duel, const Directory *folder, const Request *request, size_t samples,
               uint64_t replicates, Error *error)
{
    *duel = (Duel){.replicates = replicates};
    DuelMatrix *matrix = &duel->matrix;
    Tournament *tournament = calloc(1, sizeof *tournament);
    if (!tournament)
        return error_no_memory(error);
    bool played = folder_read_preset(folder, &tournament->preset, error) &&
                  load_samples(tournament, matrix, folder, request, samples, error) &&
                  prepare_preset(tournament, matrix, request, error) &&
                  play_all(tournament, matrix, replicates, &request->hardware, error);
    matrix->world = tournament->preset.world;
    duel->preset = tournament->preset;
    free_samples(tournament);
    free(tournament);
    return played;
}
