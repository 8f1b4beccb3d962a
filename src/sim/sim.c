#include "sim/sim.h"

#include "config/strains.h"
#include "sim/growth.h"
#include "sim/tracking.h"

#include <stdlib.h>

/* Like sim_finish, after the world's own rules have run. */
static bool finish_rules(Sim *sim, Error *error)
{
    const World *world = sim->preset.world;
    bool is_sound = !world->check_fault ||
                    world->check_fault(sim_engine(sim), sim_live_state(sim), sim->tick, error);
    return sim_finish(sim, error) && is_sound;
}

static void close_gpu(Sim *sim)
{
    if (sim->gpu && sim->owns_gpu)
        gpu_close(sim->gpu);
    free(sim->device.data);
    sim->gpu = NULL;
    sim->device.data = NULL;
}

static bool open_gpu(Sim *sim, const Hardware *hardware, Error *error)
{
    sim->owns_gpu = !hardware->gpu;
    sim->gpu = sim->owns_gpu ? gpu_open(hardware->device, error) : hardware->gpu;
    if (!sim->owns_gpu)
        gpu_reset(sim->gpu);
    if (sim->gpu && preset_load_world(&sim->preset, gpu_architecture(sim->gpu), error) &&
        state_create(&sim->device, error)) {
        gpu_allocate(sim->gpu, &sim->device);
        if (gpu_finish(sim->gpu, error))
            return true;
    }
    close_gpu(sim);
    return false;
}

static bool choose_back_end(Sim *sim, const Hardware *hardware, Error *error)
{
    double cost = sim->plan.tick_cost;
    if (hardware->backend == BACKEND_CUDA && !open_gpu(sim, hardware, error))
        return error_at(error, "cannot use CUDA");
    if (hardware->backend == BACKEND_AUTO && cost / sim->cpu.threads > MIN_GPU_TICK_NANOSECONDS)
        open_gpu(sim, hardware, &sim->no_gpu);
    sim->engine = sim->gpu ? gpu_engine(sim->gpu, sim->preset.world)
                           : cpu_engine(&sim->cpu, sim->preset.world->cpu);
    return true;
}

/* The usual agents that a starting file replaces are never founders, so they are not looked at. */
static bool start_tracking(Sim *sim, const Checkpoint *checkpoint, const AncestryOptions *tracking,
                           Error *error)
{
    const Schedule *schedule = &sim->preset.schedule;
    const Labels *labels = checkpoint && checkpoint->labels.label ? &checkpoint->labels : NULL;
    if (!tracking && !labels && sim->preset.world->strain_count == 0)
        return true;
    bool awaits_file =
        sim->edits_done == 0 && schedule->count > 0 && schedule->edit[0].kind == EDIT_START;
    sim->ancestry =
        ancestry_open(sim->preset.world, tracking ? *tracking : (AncestryOptions){0}, error);
    return sim->ancestry && tracking_reserve(sim, error) &&
           (!labels || ancestry_load(sim->ancestry, labels, error)) &&
           (awaits_file || tracking_match(sim, error));
}

static bool start(Sim *sim, Checkpoint *checkpoint, const Hardware *hardware,
                  const AncestryOptions *tracking, Error *error)
{
    const World *world = sim->preset.world;
    sim->params = sim->preset.params;
    sim->seed = sim->preset.seed;
    sim->until_from = NOT_GIVEN;
    sim->plan = world_plan(world, &sim->params);
    sim->cpu = hardware->cpu;
    if (checkpoint) {
        sim->host = checkpoint->state;
        checkpoint->state.data = NULL;
        sim_skip_past_edits(sim, checkpoint);
    } else {
        sim->host.layout = &world_base(world)->layout;
        memcpy(sim->host.rows, sim->plan.rows, sizeof sim->host.rows);
    }
    sim->device = sim->host;
    sim->device.data = NULL;

    if (!preset_load_world(&sim->preset, 0, error) || !choose_back_end(sim, hardware, error) ||
        (!checkpoint && !state_create(&sim->host, error)) ||
        !state_allocate(&sim->host, !sim->gpu, error))
        return false;
    sim_configure(sim);
    if (checkpoint)
        sim_upload(sim);
    else
        sim_engine(sim)->run(&sim->engine, sim_live_state(sim), ON_START, sim_next_tick(sim), 1);
    return finish_rules(sim, error) && start_tracking(sim, checkpoint, tracking, error) &&
           sim_apply_due_edits(sim, error);
}

static Sim *open_sim(const Preset *preset, Checkpoint *checkpoint, const Hardware *hardware,
                     const AncestryOptions *tracking, Error *error)
{
    Sim *sim = calloc(1, sizeof *sim);
    if (!sim) {
        error_no_memory(error);
        return NULL;
    }
    if (preset_copy(&sim->preset, preset, error) &&
        start(sim, checkpoint, hardware, tracking, error))
        return sim;
    sim_close(sim);
    return NULL;
}

Sim *sim_open(const Preset *preset, const Hardware *hardware, Error *error)
{
    return open_sim(preset, NULL, hardware, NULL, error);
}

Sim *sim_open_tracked(const Preset *preset, const Hardware *hardware,
                      const AncestryOptions *tracking, Error *error)
{
    return open_sim(preset, NULL, hardware, tracking, error);
}

Sim *sim_resume(const Preset *preset, Checkpoint *checkpoint, const Hardware *hardware,
                Error *error)
{
    return open_sim(preset, checkpoint, hardware, NULL, error);
}

void sim_close(Sim *sim)
{
    if (!sim)
        return;
    close_gpu(sim);
    ancestry_close(sim->ancestry);
    free(sim->events);
    free(sim->labels.label);
    state_free(&sim->host);
    preset_free(&sim->preset);
    free(sim);
}

static uint64_t run_ticks(Sim *sim, uint64_t first, uint64_t ticks)
{
    const World *world = sim->preset.world;
    if (world->advance)
        return world->advance(&sim->engine, sim_live_state(sim), (Tick){sim->seed, first}, ticks);
    sim->engine.run(&sim->engine, sim_live_state(sim), ON_TICK, (Tick){sim->seed, first}, ticks);
    return ticks;
}

typedef int64_t RowSums[MAX_SUMS];

static void observe_row(Sim *sim, RowSums sums)
{
    memset(sums, 0, sizeof(RowSums));
    sim->engine.observe(&sim->engine, sim_live_state(sim), ON_STATISTICS, NULL, sums,
                        sizeof(RowSums));
}

static Report report_of(const Sim *sim, uint64_t tick, const RowSums sums)
{
    Report report = {.tick = tick};
    const World *world = sim->preset.world;
    world->report(sim_live_state(sim), sums, &report);
    for (size_t i = 0; i < world->strain_count; i++)
        report.value[world->base->columns.count + i] = (double)sim->ancestry->living_of_strain[i];
    return report;
}

/* Runs up to tick `until` with no wait in between, and makes the block's reports on the way. If the
 * world halts, the reports from later ticks are dropped. */
static bool run_until(Sim *sim, uint64_t until, ReportBlock *block, Error *error)
{
    const World *world = sim->preset.world;
    const Engine *engine = sim_engine(sim);
    RowSums sums[MAX_GATHERED_ROWS];
    size_t observed = block->done;
    uint64_t tick = sim->tick;
    for (uint64_t stop = tick; tick == stop && tick < until;) {
        if (observed < block->count && block->tick[observed] == tick)
            observe_row(sim, sums[observed++]);
        stop = observed < block->count ? MIN(block->tick[observed], until) : until;
        tick += run_ticks(sim, tick, stop - tick);
    }
    uint64_t counted =
        world->count_ticks ? world->count_ticks(engine, sim_live_state(sim), tick) : tick;
    if (!sim_finish(sim, error))
        return false;
    sim->is_halted = counted < tick;
    sim->strokes = counted > sim->tick ? 0 : sim->strokes;
    sim->tick = counted;
    sim->host_is_current = sim->has_report = false;
    for (size_t i = block->done; i < observed && block->tick[i] <= counted; i++) {
        block->report[i] = report_of(sim, block->tick[i], sums[i]);
        if (block->report[i].has_fault)
            break;
        block->done++;
    }
    return tracking_collect(sim, error);
}

/* The CPU checks for a halt after each tick, which costs it nothing. A tick that halted part way is
 * finished on its own. The ancestry takes in each tick, or each generation of a world that breeds.
 */
static uint64_t next_stop(const Sim *sim, uint64_t end)
{
    const World *world = sim->preset.world;
    uint64_t generation = sim->plan.generation_ticks;
    if ((world->count_ticks && (!sim->gpu || sim->is_halted)) || (sim->ancestry && !world->advance))
        return sim->tick + 1;
    if (sim->ancestry && generation)
        end = MIN(end, sim->tick - sim->tick % generation + generation);
    return MIN(MIN(end, sim_next_edit_tick(sim)), MAX(sim->until_from, sim->tick + 1));
}

static bool check_until(Sim *sim, Error *error)
{
    Report report;
    if (sim->tick < sim->until_from)
        return true;
    if (!sim_report(sim, &report, error))
        return false;
    sim->reached_until = condition_holds(&sim->preset.until, sim->preset.world, &report);
    sim->ended |= sim->reached_until;
    return true;
}

bool sim_stop_at_until(Sim *sim, uint64_t from, Error *error)
{
    const Preset *preset = &sim->preset;
    from = MAX(from, strain_arrival(preset->world, &preset->schedule, preset->until.column));
    from = MAX(from, strain_arrival(preset->world, &preset->schedule, preset->until.other_column));
    sim->until_from = *preset->until.text ? from : NOT_GIVEN;
    return check_until(sim, error);
}

void sim_pass_until(Sim *sim)
{
    sim->ended = sim->reached_until = false;
    sim->until_from = NOT_GIVEN;
}

const char *sim_end_reason(const Sim *sim)
{
    return sim->reached_until ? sim->preset.until.text : sim->preset.world->end_reason;
}

bool sim_advance_reporting(Sim *sim, uint64_t ticks, ReportBlock *block, Error *error)
{
    for (uint64_t end = sim->tick + ticks; sim->tick < end && !sim->ended;) {
        uint64_t until = next_stop(sim, end);
        if (!run_until(sim, until, block, error))
            return false;

        /* A world that stops early has ended, has a fault or needs larger arrays. */
        bool can_continue = sim->tick == until;
        if (!can_continue &&
            !(finish_rules(sim, error) && sim_grow_arrays(sim, 0, &can_continue, error)))
            return false;
        if (!sim_apply_due_edits(sim, error))
            return false;
        sim->ended = !can_continue;
        if (!sim->is_halted && !check_until(sim, error))
            return false;
    }
    return true;
}

bool sim_advance(Sim *sim, uint64_t ticks, Error *error)
{
    ReportBlock none; /* too large to clear for each tick */
    none.count = none.done = 0;
    return sim_advance_reporting(sim, ticks, &none, error);
}

bool sim_report(Sim *sim, Report *report, Error *error)
{
    if (!sim->has_report) {
        RowSums sums;
        sim_engine(sim);
        observe_row(sim, sums);
        if (!sim_finish(sim, error))
            return false;
        sim->report = report_of(sim, sim->tick, sums);
    }
    *report = sim->report;
    sim->has_report = !report->has_fault;
    return !report->has_fault || finish_rules(sim, error);
}

bool sim_sample(Sim *sim, View view, uint32_t *words, Error *error)
{
    view.tick = (uint32_t)sim->tick;
    memset(words, 0, view_words(&view) * sizeof *words);
    if (view.trait)
        view.source = world_trait_source(sim->preset.world, view.trait - 1, sim_live_state(sim));
    sim_engine(sim)->observe(&sim->engine, sim_live_state(sim), ON_PICTURE, &view, words,
                             view_words(&view) * sizeof *words);
    return sim_finish(sim, error);
}

static bool draw_densities(Sim *sim, View view, Sprite *sprites, uint32_t *max_density,
                           Error *error)
{
    uint32_t *words = calloc(view_words(&view) + 1, sizeof *words);
    bool drawn = words ? sim_sample(sim, view, words, error) : error_no_memory(error);
    if (drawn)
        *max_density = view_density_sprites(&view, words, sprites);
    free(words);
    return drawn;
}

bool sim_draw(Sim *sim, View view, Sprite *sprites, uint32_t *max_density, Error *error)
{
    return (view.kind == VIEW_SPRITES ? sim_sample(sim, view, sprites, error)
                                      : draw_densities(sim, view, sprites, max_density, error)) &&
           (view.colours == BY_NO_ANCESTRY || tracking_colour(sim, &view, sprites, error));
}

bool sim_replace_field(Sim *sim, const char *name, const State *from, Error *error)
{
    const Field *field = from->layout->fields.row;
    while (strcmp(field->name, name) != 0)
        field++;
    if (!sim_state(sim, error))
        return false;
    memcpy(state_array(&sim->host, field), state_array(from, field),
           state_array_bytes(from, field));
    sim_upload(sim);
    return sim_finish(sim, error);
}

void sim_watch(Sim *sim, size_t slot, WatchedAgent watch)
{
    sim_death_watch(sim)->watch[slot] = watch;
}

bool sim_death(Sim *sim, size_t slot, Death *death, Error *error)
{
    *death = (Death){0};
    sim_engine(sim)->fetch(&sim->engine, death, sim_death_watch(sim)->death + slot, sizeof *death);
    return sim_finish(sim, error);
}

bool sim_checkpoint(Sim *sim, Checkpoint *checkpoint, Error *error)
{
    free(sim->labels.label);
    sim->labels = (Labels){0};
    if (sim->preset.world->strain_count && !ancestry_save(sim->ancestry, &sim->labels, error))
        return false;
    *checkpoint =
        (Checkpoint){sim->preset, sim->tick, sim->strokes, .state = sim->host, sim->labels};
    return sim_state(sim, error) != NULL;
}

ShortText sim_hardware(const Sim *sim)
{
    return sim->gpu ? gpu_description(sim->gpu) : cpu_description(&sim->cpu);
}
