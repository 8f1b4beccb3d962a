#include "sweep/plan_file.h"

#include "base/ini.h"
#include "config/preset_file.h"
#include "sweep/design.h"
#include "sweep/plan_check.h"
#include "sweep/refine.h"

#include <inttypes.h>
#include <stdlib.h>

enum { NEWEST_FORMAT = 2 };

enum { FORMAT, VARY, REPLICATES, WINDOW, DESIGN, SAMPLE, CONTROL, REFINE, REFINE_RUNS, KEEP };

static const char *const key_names[] = {
    "format",  "vary",   "replicates",  "window",           "design", "sample",
    "control", "refine", "refine_runs", "keep_checkpoints", NULL};

const char *const *sweep_plan_files(bool with_design)
{
    static const char *const names[] = {SWEEP_DESIGN_FILE, SWEEP_PLAN_FILE, SWEEP_START_FILE, NULL};
    return names + !with_design;
}

bool sweep_add_control(SweepSettings *settings, const char *text, Error *error)
{
    size_t used = strlen(settings->control);
    size_t room = sizeof settings->control - used;
    return (size_t)snprintf(settings->control + used, room, "%s\n", text) < room ||
           error_input(error, "the controls are too long");
}

typedef struct {
    Sweep *sweep;
    const Directory *folder;
} PlanReader;

static bool read_setting(SweepSettings *settings, int key, const char *value, Error *error)
{
    static const Param keep = {.name = "keep_checkpoints", .type = PARAM_SWITCH};
    double on = 0;
    if (key == CONTROL)
        return sweep_add_control(settings, value, error);
    if (key == REFINE_RUNS)
        return text_to_count(value, 1, MAX_RUNS, &settings->refine_runs, error);
    if (key == KEEP && !param_parse(&keep, value, &on, error))
        return false;
    if (key == KEEP)
        settings->keeps_checkpoints = on != 0;
    else
        *(key == WINDOW ? &settings->window : &settings->refine) = text_format("%s", value);
    return true;
}

static bool read_key(void *context, const char *section UNUSED, const char *name, const char *value,
                     int line UNUSED, Error *error)
{
    const PlanReader *reader = context;
    Sweep *sweep = reader->sweep;
    int key = 0;
    if (!name || !text_to_choice(name, key_names, "key", &key, error))
        return !name;
    switch (key) {
    case FORMAT:
        return text_to_count(value, 1, NEWEST_FORMAT, &(uint64_t){0}, error) ||
               error_at(error, "this format needs a newer ecotone");
    case VARY:
        return sweep_add_vary(sweep, value, error);
    case REPLICATES:
        return text_to_count(value, 1, MAX_REPLICATES, &sweep->replicates, error);
    case SAMPLE:
        return text_to_count(value, 1, MAX_RUNS, &sweep->sample, error);
    case DESIGN:
        return sweep->axis_count == 0 && strcmp(value, SWEEP_DESIGN_FILE) == 0
                   ? design_read(sweep, reader->folder, SWEEP_DESIGN_FILE, error)
                   : error_input(error,
                                 "expected one 'design = " SWEEP_DESIGN_FILE "', before any vary");
    default:
        return read_setting(&sweep->settings, key, value, error);
    }
}

static bool read_ini(const Directory *folder, const char *name, IniVisitor *visit, void *context,
                     Error *error)
{
    size_t size = 0;
    char *text = file_read(folder, name, MAX_PRESET_BYTES, &size, error);
    bool read =
        text && ini_read(directory_path(folder, name).text, text, size, visit, context, error);
    free(text);
    return read;
}

bool sweep_read_plan(Sweep *sweep, const Directory *folder, Error *error)
{
    sweep->replicates = 1;
    if (!preset_read(&sweep->base, folder, SWEEP_START_FILE, error) ||
        !preset_check(&sweep->base, error))
        return false;
    sweep->base.holds_swept_files = true;
    return read_ini(folder, SWEEP_PLAN_FILE, read_key, &(PlanReader){sweep, folder}, error) &&
           (sweep_check(sweep, error) ||
            error_at(error, "%s", directory_path(folder, SWEEP_PLAN_FILE).text));
}

static bool read_refined_point(void *context, const char *section UNUSED, const char *key,
                               const char *value, int line UNUSED, Error *error)
{
    Sweep *sweep = context;
    RefinedPoint point = {0};
    if (!key || !text_to_count(key, 1, sweep_grid_size(sweep), &point.combination, error))
        return !key;
    point.combination--;
    return text_to_real(value, &point.value, error) && refine_add_point(sweep, point, error);
}

bool sweep_load(Sweep *sweep, const char *path, Error *error)
{
    *sweep = (Sweep){0};
    const Directory *folder = &sweep->directory;
    return directory_open(&sweep->directory, &working_directory, path, error) &&
           sweep_read_plan(sweep, folder, error) &&
           (!*sweep->settings.refine.text || !directory_has(folder, SWEEP_REFINED_FILE) ||
            read_ini(folder, SWEEP_REFINED_FILE, read_refined_point, sweep, error));
}

/* A plan that format 1 can hold is written in it, so that earlier releases can read it too. */
static int format_of(const Sweep *sweep)
{
    const SweepSettings *settings = &sweep->settings;
    bool is_newer = sweep->design_rows || sweep->sample || *settings->control ||
                    *settings->refine.text || settings->keeps_checkpoints ||
                    *sweep->base.until.text;
    for (size_t i = 0; i < sweep->axis_count; i++)
        is_newer |= sweep->axis[i].is_logarithmic || sweep->axis[i].key[0].last_tick;
    return 1 + is_newer;
}

static bool write_plan(const void *context, FILE *file)
{
    const Sweep *sweep = context;
    const SweepSettings *settings = &sweep->settings;
    fprintf(file, "[sweep]\nformat = %d\n", format_of(sweep));
    if (sweep->design_rows)
        fputs("design = " SWEEP_DESIGN_FILE "\n", file);
    for (size_t i = 0; i < sweep->axis_count; i++) {
        if (sweep->axis[i].kind != AXIS_DESIGN)
            ini_write_text(file, key_names[VARY], sweep->axis[i].text);
    }
    if (sweep->sample)
        fprintf(file, "sample = %" PRIu64 "\n", sweep->sample);
    fprintf(file, "replicates = %" PRIu64 "\n", sweep->replicates);
    ini_write_text(file, key_names[WINDOW], settings->window.text);
    for (const char *line = settings->control, *end; (end = strchr(line, '\n')); line = end + 1)
        ini_write_part(file, key_names[CONTROL], line, (size_t)(end - line));
    if (*settings->refine.text)
        ini_write_text(file, key_names[REFINE], settings->refine.text);
    if (settings->refine_runs)
        fprintf(file, "refine_runs = %" PRIu64 "\n", settings->refine_runs);
    if (settings->keeps_checkpoints)
        fputs("keep_checkpoints = on\n", file);
    return true;
}

bool sweep_save_plan(const Sweep *sweep, const Directory *folder, Error *error)
{
    return preset_save(&sweep->base, folder, SWEEP_START_FILE, error) &&
           (!sweep->design_rows ||
            file_replace(folder, SWEEP_DESIGN_FILE, design_put, sweep, error)) &&
           file_replace(folder, SWEEP_PLAN_FILE, write_plan, sweep, error);
}

bool sweep_save_settings(const Sweep *sweep, Error *error)
{
    return file_replace(&sweep->directory, SWEEP_PLAN_FILE, write_plan, sweep, error);
}

static bool write_refined(const void *context, FILE *file)
{
    const Sweep *sweep = context;
    fputs("[refined]\n", file);
    for (size_t i = 0; i < sweep->refined_count; i++)
        fprintf(file, "%" PRIu64 " = %s\n", sweep->refined[i].combination + 1,
                text_of_real(sweep->refined[i].value).text);
    return true;
}

bool sweep_save_refined(const Sweep *sweep, Error *error)
{
    return file_replace(&sweep->directory, SWEEP_REFINED_FILE, write_refined, sweep, error);
}
