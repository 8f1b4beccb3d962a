#include "sweep/folder.h"

#include "config/catalogue.h"
#include "store/preset_compare.h"
#include "store/run_source.h"
#include "sweep/design.h"
#include "sweep/growth.h"
#include "sweep/output_files.h"
#include "sweep/plan_check.h"
#include "sweep/plan_file.h"

#include <inttypes.h>
#include <unistd.h>

#define PLAN_LOCK ".plan-lock"
#define WORK_LOCK ".work-lock"

bool sweep_is_running(const Directory *folder)
{
    return file_is_locked(folder, WORK_LOCK) || file_is_locked(folder, SWEEP_SUMMARY_LOCK);
}

struct timespec sweep_running_since(const Directory *folder)
{
    struct stat status = {0};
    fstatat(folder->descriptor, WORK_LOCK, &status, 0);
    return status.st_mtim;
}

/* The first process to work on the sweep dates the lock. */
static bool take_work_lock(Sweep *sweep, Error *error)
{
    bool is_first = !sweep_is_running(&sweep->directory);
    sweep->work_lock = file_lock_shared(&sweep->directory, WORK_LOCK, error);
    if (sweep->work_lock >= 0 && is_first)
        futimens(sweep->work_lock, NULL);
    return sweep->work_lock >= 0;
}

static bool source_is_sweep(const Request *request)
{
    return folder_holds_sweep(request->source) && !catalogue_find(request->source);
}

/* Loads the base preset that the options ask for. `recorded` is the plan already in the folder, or
 * NULL. If there is one, it supplies the default seed and a fork's first tick. --until is left for
 * later, since it may name a strain that an axis brings in. */
static bool load_base(RunSource *source, const Request *request, const Sweep *recorded,
                      Error *error)
{
    Request seeded = *request;
    seeded.until = NULL;
    if (!run_source_load(source, request, NOT_GIVEN, error))
        return false;
    bool is_fork = source->now != NOT_GIVEN;
    uint64_t now = is_fork && recorded ? recorded->base.first_tick : source->now;
    if (!request->has_seed && (is_fork || !source->preset.has_seed)) {
        seeded.has_seed = true;
        seeded.seed = recorded ? sweep_seed(recorded, 0) : preset_fresh_seed();
    }
    bool loaded = request_apply(&seeded, &source->preset, now, error) &&
                  run_source_set_parent(source, &seeded, error);
    source->preset.first_tick = is_fork ? now : 0;
    return loaded;
}

static bool add_axes(Sweep *sweep, const SweepOptions *options, Error *error)
{
    if (options->design && !design_read(sweep, &working_directory, options->design, error))
        return false;
    for (size_t i = 0; i < options->vary_count; i++) {
        if (!sweep_add_vary(sweep, options->varies[i], error))
            return false;
    }
    return true;
}

static void apply_settings(Sweep *sweep, const SweepOptions *options)
{
    const SweepSettings *given = &options->settings;
    SweepSettings *settings = &sweep->settings;
    sweep->sample = options->sample ? options->sample : sweep->sample;
    if (options->replicates != NOT_GIVEN && options->replicates != sweep->replicates) {
        /* The number of refined values stays the same. */
        settings->refine_runs = settings->refine_runs / sweep->replicates * options->replicates;
        sweep->replicates = options->replicates;
    }
    settings->window = options->window ? text_format("%s", options->window) : settings->window;
    if (*given->control)
        memcpy(settings->control, given->control, sizeof settings->control);
    settings->refine = *given->refine.text ? given->refine : settings->refine;
    settings->refine_runs = given->refine_runs ? given->refine_runs : settings->refine_runs;
    settings->keeps_checkpoints |= given->keeps_checkpoints;
}

static bool check_with_options(const Sweep *sweep, const SweepOptions *options, Error *error)
{
    Statistics statistics = sweep_statistics(sweep);
    return sweep_check(sweep, error) &&
           statistic_choice_parse(&(StatisticChoice){0}, &statistics, options->columns, error);
}

static bool has_same_settings(const Sweep *first, const Sweep *second)
{
    const SweepSettings *a = &first->settings;
    const SweepSettings *b = &second->settings;
    return first->replicates == second->replicates && strcmp(a->window.text, b->window.text) == 0 &&
           strcmp(a->control, b->control) == 0 && strcmp(a->refine.text, b->refine.text) == 0 &&
           a->refine_runs == b->refine_runs && a->keeps_checkpoints == b->keeps_checkpoints;
}

static bool is_same_base(const Preset *a, const Preset *b, Error *error)
{
    uint64_t end = a->parent ? a->first_tick : NOT_GIVEN; /* a parent may have been edited since */
    if (!preset_same_start(a, b, error))
        return false;
    if (!a->parent != !b->parent || a->first_schedule != b->first_schedule ||
        schedule_fingerprint(&a->schedule, end) != schedule_fingerprint(&b->schedule, end))
        return error_input(error, "it has another schedule, seed or parent");
    return (a->every == b->every && a->hash == b->hash) ||
           error_input(error, "it has another --every or --hash");
}

/* Handles a repeated `sweep SOURCE --out DIR`. */
static bool repeat_command(Sweep *wanted, const Sweep *recorded, const Request *request,
                           const SweepOptions *options, Error *error)
{
    RunSource source = {0};
    bool ok = load_base(&source, request, recorded, error) &&
              is_same_base(&recorded->base, &source.preset, error);
    wanted->base.ticks = source.preset.ticks;
    wanted->base.generations = source.preset.generations;
    wanted->base.holds_swept_files = false;
    const char *until = *source.preset.until.text ? source.preset.until.text : "never";
    ok = ok && add_axes(wanted, options, error) &&
         request_apply_until(&(Request){.until = request->until ? request->until : until},
                             &wanted->base, error);
    run_source_free(&source);
    return ok;
}

/* Handles `sweep DIR`, which keeps the recorded axes unless the options give them all again. */
static bool continue_folder(Sweep *wanted, const Sweep *recorded, const Request *request,
                            const SweepOptions *options, Error *error)
{
    Request stop = {
        .ticks = request->ticks, .generations = request->generations, .every = NOT_GIVEN};
    Request others = *request;
    others.ticks = others.generations = NOT_GIVEN;
    if (request_changes_run(&others))
        return error_input(error,
                           "--set, --seed, --agents, --until, --every and --hash cannot change");
    if (!request_apply(&stop, &wanted->base, NOT_GIVEN, error))
        return false;
    if (options->design || options->vary_count > 0) {
        wanted->base.holds_swept_files = false;
        return add_axes(wanted, options, error);
    }
    bool ok = !recorded->design_rows ||
              design_read(wanted, &recorded->directory, SWEEP_DESIGN_FILE, error);
    for (size_t i = wanted->axis_count; ok && i < recorded->axis_count; i++)
        ok = sweep_add_vary(wanted, recorded->axis[i].text, error);
    return ok;
}

/* Builds the plan that the options ask for, and checks that it includes the recorded one. */
static bool build_wanted(Sweep *wanted, const Sweep *recorded, const Request *request,
                         const SweepOptions *options, bool *is_same, Error *error)
{
    *wanted = (Sweep){.sample = recorded->sample, recorded->replicates, recorded->settings};
    apply_settings(wanted, options);
    if (!preset_copy(&wanted->base, &recorded->base, error) ||
        !(source_is_sweep(request) ? continue_folder : repeat_command)(wanted, recorded, request,
                                                                       options, error))
        return false;
    uint64_t stop = preset_headless_stop(&recorded->base);
    if (preset_headless_stop(&wanted->base) < stop)
        return error_input(error, "its runs stop at tick %" PRIu64, stop);
    if (strcmp(wanted->base.until.text, recorded->base.until.text) != 0)
        return error_input(error, "it has another --until");
    return growth_check(recorded, wanted, is_same, error);
}

static bool grow(Sweep *sweep, const Sweep *wanted, const Request *request, Error *error)
{
    Directory folder = sweep->directory;
    if (folder_is_read_only(&folder))
        return error_input(error, "%s is read-only, so it cannot grow (copy it first)",
                           folder.path.text);
    if (sweep_is_running(&folder))
        return error_input(error,
                           "%s cannot grow while it is being swept (stop that process first)",
                           folder.path.text);
    if (!sweep_check_effect(wanted, error) || !growth_apply(sweep, wanted, error))
        return false;
    if (sweep_grid_size(wanted) > sweep_grid_size(sweep))
        request_notify(request, "%s grows from %" PRIu64 " combinations to %" PRIu64,
                       folder.path.text, sweep_grid_size(sweep), sweep_grid_size(wanted));
    if (preset_headless_stop(&wanted->base) > preset_headless_stop(&sweep->base))
        request_notify(request, "the runs now go on to tick %" PRIu64 "%s",
                       preset_headless_stop(&wanted->base),
                       sweep->settings.keeps_checkpoints
                           ? ""
                           : ", so the finished ones start again (see --keep-checkpoints)");
    sweep->directory = (Directory){0};
    sweep_free(sweep);
    sweep->directory = folder;
    return sweep_read_plan(sweep, &folder, error);
}

static bool update(Sweep *sweep, const Request *request, const SweepOptions *options, Error *error)
{
    Sweep wanted;
    bool is_same = false;
    bool ok = (build_wanted(&wanted, sweep, request, options, &is_same, error) ||
               error_at(error, "%s holds a different sweep (use another --out)",
                        sweep->directory.path.text)) &&
              check_with_options(&wanted, options, error);
    if (ok &&
        (!is_same || preset_headless_stop(&wanted.base) > preset_headless_stop(&sweep->base))) {
        ok = grow(sweep, &wanted, request, error);
    } else if (ok && !has_same_settings(sweep, &wanted)) {
        apply_settings(sweep, options);
        ok = folder_is_read_only(&sweep->directory) || sweep_save_settings(sweep, error);
    }
    sweep_free(&wanted);
    return ok;
}

/* The runs of a fork start from start.ckpt, so start.ini must not contradict the history of that
 * checkpoint. If the checkpoint cannot be read, the runs that need it report the error. */
static bool check_start_state(const Sweep *sweep, Error *error)
{
    Checkpoint start;
    if (!checkpoint_read(&start, &sweep->directory, SWEEP_CHECKPOINT_FILE, error))
        return true;
    bool ok = preset_matches_checkpoint(&sweep->base, &start, error) &&
              (start.tick == sweep->base.first_tick ||
               error_input(error, "%s must have first_tick = %" PRIu64 ", as %s has",
                           sweep->base.name, start.tick, start.preset.name));
    checkpoint_free(&start);
    return ok;
}

static bool reopen(Sweep *sweep, const Request *request, const SweepOptions *options, Error *error)
{
    const Directory *directory = &sweep->directory;
    return growth_finish(directory, error) && sweep_read_plan(sweep, directory, error) &&
           check_start_state(sweep, error) &&
           (sweep_check_effect(sweep, error) ||
            error_at(error, "%s", directory_path(directory, SWEEP_PLAN_FILE).text)) &&
           update(sweep, request, options, error);
}

static bool save_new(const Sweep *sweep, const RunSource *source, Error *error)
{
    const Directory *directory = &sweep->directory;
    return (!source->checkpoint.state.data ||
            checkpoint_save(&source->checkpoint, directory, SWEEP_CHECKPOINT_FILE, error)) &&
           sweep_save_plan(sweep, directory, error);
}

static bool check_folder_unused(const char *path, Error *error)
{
    static const char *const names[] = {
        "run.ini",
        "runs",
    };
    for (size_t i = 0; i < COUNT_OF(names) + OUTPUT_COUNT; i++) {
        const char *name = i < COUNT_OF(names) ? names[i] : output_names[i - COUNT_OF(names)];
        if (path_exists(path_join(path, name).text) && !folder_holds_sweep(path))
            return error_input(error, "%s has a %s, and is not a sweep (choose another folder)",
                               path, name);
    }
    return true;
}

/* The folder is created only once the plan is known to be valid. */
static bool prepare_new(Sweep *sweep, RunSource *source, const Request *request,
                        const SweepOptions *options, Error *error)
{
    apply_settings(sweep, options);
    if (!load_base(source, request, NULL, error) ||
        !run_source_check_stop(source, request, error) ||
        !preset_copy(&sweep->base, &source->preset, error) || !add_axes(sweep, options, error) ||
        !request_apply_until(request, &sweep->base, error) ||
        !check_with_options(sweep, options, error) || !sweep_check_effect(sweep, error) ||
        !check_folder_unused(request->out, error) || !preset_load_world(&sweep->base, 0, error))
        return false;
    run_source_notify_tick(source, request);
    return run_source_catch_up(source, request, source->now, error) &&
           directory_make(&sweep->directory, &working_directory, request->out, error);
}

/* Another process may have saved a plan while this process was preparing its own. */
static bool save_or_reopen(Sweep *sweep, const RunSource *source, const Request *request,
                           const SweepOptions *options, Error *error)
{
    if (sweep->base.world && !directory_has(&sweep->directory, SWEEP_PLAN_FILE))
        return save_new(sweep, source, error);
    Directory directory = sweep->directory;
    sweep->directory = (Directory){0};
    sweep_free(sweep);
    *sweep = (Sweep){directory};
    return reopen(sweep, request, options, error) && preset_load_world(&sweep->base, 0, error);
}

bool sweep_open(Sweep *sweep, const Request *request, const SweepOptions *options, Error *error)
{
    *sweep = (Sweep){.replicates = 1};
    const char *path = request->out ? request->out : request->source;
    if (!request->out && !folder_holds_sweep(path))
        return error_input(error, "a new sweep needs --out DIR");
    if (source_is_sweep(request) && !path_is_same(request->source, path))
        return error_input(error,
                           "%s is a sweep: go on with it without --out, or start another from "
                           "%s/" SWEEP_START_FILE,
                           request->source, request->source);

    RunSource source = {0};
    bool ok = folder_holds_sweep(path)
                  ? directory_open(&sweep->directory, &working_directory, path, error)
                  : prepare_new(sweep, &source, request, options, error);
    bool needs_lock = ok && (sweep->base.world || !folder_is_read_only(&sweep->directory));
    int lock = needs_lock ? file_lock(&sweep->directory, PLAN_LOCK, true, error) : -1;
    bool opened =
        ok && (lock >= 0 || !needs_lock) && save_or_reopen(sweep, &source, request, options, error);
    opened = opened && (!needs_lock || take_work_lock(sweep, error));
    if (lock >= 0)
        close(lock);
    run_source_free(&source);
    return opened;
}
