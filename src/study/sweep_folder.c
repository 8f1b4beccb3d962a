#include "study/sweep_folder.h"

#include "base/ini.h"
#include "config/catalogue.h"
#include "config/preset_file.h"
#include "store/preset_compare.h"
#include "store/run_source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define START "start.ini"

const char *const sweep_plan_files[] = {SWEEP_PLAN_FILE, START, NULL};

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

/* The sweep has only its directory so far. */
static bool read_plan(Sweep *sweep, Error *error)
{
    const Directory *directory = &sweep->directory;
    Path plan = directory_path(directory, SWEEP_PLAN_FILE);
    size_t size = 0;
    char *text = file_read(directory, SWEEP_PLAN_FILE, MAX_PRESET_BYTES, &size, error);
    sweep->replicates = 1;
    bool loaded = text && preset_read(&sweep->base, directory, START, error) &&
                  preset_check(&sweep->base, error) &&
                  ini_text_read(plan.text, text, size, read_key, sweep, error) &&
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

static bool write_plan(const void *what, FILE *file)
{
    const Sweep *sweep = what;
    fprintf(file, "[sweep]\nformat = %d\n", SWEEP_VERSION);
    for (size_t i = 0; i < sweep->axis_count; i++)
        ini_text_write(file, "vary", sweep->axis[i].text);
    fprintf(file, "replicates = %" PRIu64 "\n", sweep->replicates);
    ini_text_write(file, "window", sweep->window.text);
    return true;
}

/* Lays out what the options ask for. A sweep that is there lends its seed and its first tick. */
static bool design_sweep(Sweep *sweep, RunSource *run_source, const Request *request,
                         const SweepOptions *design, const Sweep *recorded, Error *error)
{
    Request seeded = *request;
    if (!run_source_load(run_source, request, NOT_GIVEN, error))
        return false;
    bool forks = run_source->now != NOT_GIVEN;
    uint64_t now = forks && recorded ? recorded->base.first_tick : run_source->now;
    if (!request->has_seed && (forks || !run_source->preset.has_seed)) {
        seeded.has_seed = true;
        seeded.seed = recorded ? sweep_seed(recorded, 0) : preset_fresh_seed();
    }
    if (!request_apply(&seeded, &run_source->preset, now, error) ||
        !run_source_set_parent(run_source, &seeded, error) ||
        (!recorded && !run_source_check_stop(run_source, request, error)) ||
        !preset_copy(&sweep->base, &run_source->preset, error))
        return false;
    sweep->base.first_tick = forks ? now : 0;
    for (size_t i = 0; i < design->vary_count; i++) {
        if (!sweep_add_axis(sweep, design->varies[i], error))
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

/* These two may change at any time, since neither changes a run. */
static bool take_choices(Sweep *sweep, const SweepOptions *design, Error *error)
{
    if (design->replicates != NOT_GIVEN)
        sweep->replicates = design->replicates;
    if (design->window)
        snprintf(sweep->window.text, sizeof sweep->window.text, "%s", design->window);
    return sweep_check(sweep, error);
}

/* The runs of a fork start from start.ckpt, so an edit of start.ini cannot change what came before.
 * If the checkpoint cannot be read, the runs that need it report that. */
static bool check_start_state(const Sweep *sweep, Error *error)
{
    Checkpoint start;
    if (!checkpoint_read(&start, &sweep->directory, SWEEP_CHECKPOINT_FILE, error))
        return true;
    bool sound = preset_leads_to(&sweep->base, &start, error) &&
                 (start.tick == sweep->base.first_tick ||
                  error_input(error, "%s must have first_tick = %" PRIu64 ", as %s has",
                              sweep->base.name, start.tick, start.preset.name));
    checkpoint_free(&start);
    return sound;
}

static bool take_up(Sweep *sweep, const Request *request, const SweepOptions *design, Error *error)
{
    const Directory *directory = &sweep->directory;
    if (!read_plan(sweep, error) || !check_start_state(sweep, error) ||
        !(sweep_check_effect(sweep, error) ||
          error_at(error, "%s", directory_path(directory, SWEEP_PLAN_FILE).text)))
        return false;
    Sweep wanted = {0};
    RunSource run_source = {0};
    bool same = folder_holds_sweep(request->source) && !catalogue_find(request->source)
                    ? (!request_changes_run(request) && design->vary_count == 0) ||
                          error_input(error, "only --replicates and --window can change")
                    : design_sweep(&wanted, &run_source, request, design, sweep, error) &&
                          is_same_plan(sweep, &wanted, error);
    run_source_free(&run_source);
    sweep_free(&wanted);
    if (!same)
        return error_at(error, "%s holds a different sweep (use another --out)",
                        directory->path.text);
    bool changes = (design->replicates != NOT_GIVEN && design->replicates != sweep->replicates) ||
                   (design->window && strcmp(design->window, sweep->window.text) != 0);
    return take_choices(sweep, design, error) &&
           (!changes || folder_is_read_only(directory) ||
            file_replace(directory, SWEEP_PLAN_FILE, write_plan, sweep, error));
}

/* The plan comes last, since it is what makes the folder a sweep's. */
static bool record(const Sweep *sweep, const RunSource *run_source, Error *error)
{
    const Directory *directory = &sweep->directory;
    return (!run_source->checkpoint.state.data ||
            checkpoint_save(&run_source->checkpoint, directory, SWEEP_CHECKPOINT_FILE, error)) &&
           preset_save(&sweep->base, directory, START, error) &&
           file_replace(directory, SWEEP_PLAN_FILE, write_plan, sweep, error);
}

static bool is_free(const char *path, Error *error)
{
    static const char *const taken[] = {"run.ini", "runs", "runs.csv", "summary.csv"};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        if (path_exists(path_in(path, taken[i]).text) && !folder_holds_sweep(path))
            return error_input(error, "%s has a %s, and is no sweep (choose another folder)", path,
                               taken[i]);
    }
    return true;
}

/* The folder is made only once the plan is known to be sound. */
static bool prepare_new(Sweep *sweep, RunSource *run_source, const Request *request,
                        const SweepOptions *design, Error *error)
{
    if (!design_sweep(sweep, run_source, request, design, NULL, error) ||
        !take_choices(sweep, design, error) || !sweep_check_effect(sweep, error) ||
        !is_free(request->out, error))
        return false;
    run_source_tell_tick(run_source, request);
    return run_source_catch_up(run_source, request, run_source->now, error) &&
           directory_make(&sweep->directory, &working_directory, request->out, error);
}

/* Another process may have recorded the plan while this one was preparing it. */
static bool record_or_take_up(Sweep *sweep, const RunSource *run_source, const Request *request,
                              const SweepOptions *design, Error *error)
{
    if (sweep->base.world && !directory_has(&sweep->directory, SWEEP_PLAN_FILE))
        return record(sweep, run_source, error);
    Directory directory = sweep->directory;
    sweep->directory = (Directory){0};
    sweep_free(sweep);
    *sweep = (Sweep){directory};
    return take_up(sweep, request, design, error);
}

bool sweep_open(Sweep *sweep, const Request *request, const SweepOptions *design, Error *error)
{
    *sweep = (Sweep){.replicates = 1};
    const char *path = request->out ? request->out : request->source;
    if (!request->out && !folder_holds_sweep(path))
        return error_input(error, "a new sweep needs --out DIR");
    if (folder_holds_sweep(request->source) && !catalogue_find(request->source) &&
        !path_is_same(request->source, path))
        return error_input(
            error, "%s is a sweep: go on with it without --out, or start another from %s/" START,
            request->source, request->source);

    RunSource run_source = {0};
    bool sound = folder_holds_sweep(path)
                     ? directory_open(&sweep->directory, &working_directory, path, error)
                     : prepare_new(sweep, &run_source, request, design, error);
    bool needs_lock = sound && (sweep->base.world || !folder_is_read_only(&sweep->directory));
    int lock = needs_lock ? file_lock(&sweep->directory, ".plan-lock", true, error) : -1;
    bool opened = sound && (lock >= 0 || !needs_lock) &&
                  record_or_take_up(sweep, &run_source, request, design, error);
    if (lock >= 0)
        close(lock);
    run_source_free(&run_source);
    return opened;
}
