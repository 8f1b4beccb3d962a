#include "study/sweep_folder.h"

#include "base/ini.h"
#include "config/catalogue.h"
#include "config/preset_file.h"
#include "store/preset_compare.h"
#include "store/run_source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define START_FILE "start.ini"

const char *const sweep_plan_files[] = {SWEEP_PLAN_FILE, START_FILE, NULL};

static bool read_key(void *context, const char *section UNUSED, const char *key, const char *value,
                     int line UNUSED, Error *error)
{
    enum { FORMAT, VARY, REPLICATES, WINDOW };
    static const char *const names[] = {"format", "vary", "replicates", "window", NULL};
    Sweep *sweep = context;
    int which = 0;
    uint64_t format = 0;
    if (!key || !text_to_choice(key, names, "key", &which, error))
        return !key;
    if (which == FORMAT)
        return text_to_count(value, 1, SWEEP_VERSION, &format, error) ||
               error_at(error, "this format needs a newer ecotone");
    if (which == WINDOW)
        snprintf(sweep->window.text, sizeof sweep->window.text, "%s", value);
    if (which == REPLICATES)
        return text_to_count(value, 1, MAX_REPLICATES, &sweep->replicates, error);
    return which != VARY || sweep_add_axis(sweep, value, error);
}

/* Fills in a sweep in which only the directory is set. */
static bool read_plan(Sweep *sweep, Error *error)
{
    const Directory *directory = &sweep->directory;
    Path plan = directory_path(directory, SWEEP_PLAN_FILE);
    size_t size = 0;
    char *text = file_read(directory, SWEEP_PLAN_FILE, MAX_PRESET_BYTES, &size, error);
    sweep->replicates = 1;
    bool loaded = text && preset_read(&sweep->base, directory, START_FILE, error) &&
                  preset_check(&sweep->base, error);
    sweep->base.holds_swept_files = true;
    loaded = loaded && ini_read(plan.text, text, size, read_key, sweep, error) &&
             (sweep_check(sweep, error) || error_at(error, "%s", plan.text));
    free(text);
    return loaded;
}

bool sweep_load(Sweep *sweep, const char *path, Error *error)
{
    *sweep = (Sweep){0};
    return directory_open(&sweep->directory, &working_directory, path, error) &&
           read_plan(sweep, error);
}

static bool write_plan(const void *context, FILE *file)
{
    const Sweep *sweep = context;
    fprintf(file, "[sweep]\nformat = %d\n", SWEEP_VERSION);
    for (size_t i = 0; i < sweep->axis_count; i++)
        ini_write_text(file, "vary", sweep->axis[i].text);
    fprintf(file, "replicates = %" PRIu64 "\n", sweep->replicates);
    ini_write_text(file, "window", sweep->window.text);
    return true;
}

/* Builds the plan that the options ask for. `recorded` is the plan already in the folder, or NULL.
 * If there is one, it supplies the default seed and a fork's first tick. */
static bool build_plan(Sweep *sweep, RunSource *source, const Request *request,
                       const SweepOptions *options, const Sweep *recorded, Error *error)
{
    Request seeded = *request;
    if (!run_source_load(source, request, NOT_GIVEN, error))
        return false;
    bool is_fork = source->now != NOT_GIVEN;
    uint64_t now = is_fork && recorded ? recorded->base.first_tick : source->now;
    if (!request->has_seed && (is_fork || !source->preset.has_seed)) {
        seeded.has_seed = true;
        seeded.seed = recorded ? sweep_seed(recorded, 0) : preset_fresh_seed();
    }
    if (!request_apply(&seeded, &source->preset, now, error) ||
        !run_source_set_parent(source, &seeded, error) ||
        (!recorded && !run_source_check_stop(source, request, error)) ||
        !preset_copy(&sweep->base, &source->preset, error))
        return false;
    sweep->base.first_tick = is_fork ? now : 0;
    for (size_t i = 0; i < options->vary_count; i++) {
        if (!sweep_add_axis(sweep, options->varies[i], error))
            return false;
    }
    return true;
}

static bool is_same_plan(const Sweep *recorded, const Sweep *wanted, Error *error)
{
    const Preset *a = &recorded->base;
    const Preset *b = &wanted->base;
    uint64_t end = a->parent ? a->first_tick : NOT_GIVEN; /* a parent may have been edited since */
    if (!preset_same_start(a, b, error))
        return false;
    if (!a->parent != !b->parent || a->first_schedule != b->first_schedule ||
        schedule_fingerprint(&a->schedule, end) != schedule_fingerprint(&b->schedule, end))
        return error_input(error, "it has another schedule, seed or parent");
    if (preset_headless_stop(a) != preset_headless_stop(b))
        return error_input(error, "its runs stop at tick %" PRIu64, preset_headless_stop(a));
    if (a->every != b->every || a->hash != b->hash)
        return error_input(error, "it has another --every or --hash");
    bool same = recorded->axis_count == wanted->axis_count;
    for (size_t i = 0; same && i < recorded->axis_count; i++)
        same = axis_is_same(&recorded->axis[i], &wanted->axis[i]);
    return same || error_input(error, "it has another --vary");
}

/* --replicates and --window may change at any time, since neither changes a run's results. */
static bool apply_options(Sweep *sweep, const SweepOptions *options, Error *error)
{
    if (options->replicates != NOT_GIVEN)
        sweep->replicates = options->replicates;
    if (options->window)
        snprintf(sweep->window.text, sizeof sweep->window.text, "%s", options->window);
    return sweep_check(sweep, error);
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
    if (!read_plan(sweep, error) || !check_start_state(sweep, error) ||
        !(sweep_check_effect(sweep, error) ||
          error_at(error, "%s", directory_path(directory, SWEEP_PLAN_FILE).text)))
        return false;
    Sweep wanted = {0};
    RunSource source = {0};
    bool same = folder_holds_sweep(request->source) && !catalogue_find(request->source)
                    ? (!request_changes_run(request) && options->vary_count == 0) ||
                          error_input(error, "only --replicates and --window can change")
                    : build_plan(&wanted, &source, request, options, sweep, error) &&
                          is_same_plan(sweep, &wanted, error);
    run_source_free(&source);
    sweep_free(&wanted);
    if (!same)
        return error_at(error, "%s holds a different sweep (use another --out)",
                        directory->path.text);
    bool changes = (options->replicates != NOT_GIVEN && options->replicates != sweep->replicates) ||
                   (options->window && strcmp(options->window, sweep->window.text) != 0);
    return apply_options(sweep, options, error) &&
           (!changes || folder_is_read_only(directory) ||
            file_replace(directory, SWEEP_PLAN_FILE, write_plan, sweep, error));
}

/* sweep.ini is written last, since its presence marks the folder as a sweep. */
static bool save_plan(const Sweep *sweep, const RunSource *source, Error *error)
{
    const Directory *directory = &sweep->directory;
    return (!source->checkpoint.state.data ||
            checkpoint_save(&source->checkpoint, directory, SWEEP_CHECKPOINT_FILE, error)) &&
           preset_save(&sweep->base, directory, START_FILE, error) &&
           file_replace(directory, SWEEP_PLAN_FILE, write_plan, sweep, error);
}

static bool check_folder_unused(const char *path, Error *error)
{
    static const char *const names[] = {"run.ini", "runs", "runs.csv", "summary.csv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (path_exists(path_join(path, names[i]).text) && !folder_holds_sweep(path))
            return error_input(error, "%s has a %s, and is not a sweep (choose another folder)",
                               path, names[i]);
    }
    return true;
}

/* The folder is created only once the plan is known to be valid. */
static bool prepare_new(Sweep *sweep, RunSource *source, const Request *request,
                        const SweepOptions *options, Error *error)
{
    if (!build_plan(sweep, source, request, options, NULL, error) ||
        !apply_options(sweep, options, error) || !sweep_check_effect(sweep, error) ||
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
        return save_plan(sweep, source, error);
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
    if (folder_holds_sweep(request->source) && !catalogue_find(request->source) &&
        !path_is_same(request->source, path))
        return error_input(
            error,
            "%s is a sweep: go on with it without --out, or start another from %s/" START_FILE,
            request->source, request->source);

    RunSource source = {0};
    bool ok = folder_holds_sweep(path)
                  ? directory_open(&sweep->directory, &working_directory, path, error)
                  : prepare_new(sweep, &source, request, options, error);
    bool needs_lock = ok && (sweep->base.world || !folder_is_read_only(&sweep->directory));
    int lock = needs_lock ? file_lock(&sweep->directory, ".plan-lock", true, error) : -1;
    bool opened =
        ok && (lock >= 0 || !needs_lock) && save_or_reopen(sweep, &source, request, options, error);
    if (lock >= 0)
        close(lock);
    run_source_free(&source);
    return opened;
}
