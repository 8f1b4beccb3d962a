/* The new plan is first saved in .growing. Moving runs/ in there commits the change. The runs then
 * move back under their new numbers, and the plan's files follow. Each step is a rename, so after a
 * kill the rest can always be done. */
#include "sweep/growth.h"

#include "sweep/design.h"
#include "sweep/plan_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define STAGING ".growing"
#define STAGED_RUNS STAGING "/runs"

typedef struct {
    const Sweep *from, *to;
    RecordFile rows; /* the new number of each row of a design */
    bool is_same;
} Renumbering;

static bool check_axis(const Axis *from, const Axis *to, bool *is_same, Error *error)
{
    if (from->kind != to->kind || !axis_has_same_keys(from, to) ||
        (from->kind == AXIS_SAMPLED && (from->from != to->from || from->to != to->to ||
                                        from->is_logarithmic != to->is_logarithmic)))
        return error_input(error, "it has another %s",
                           from->kind == AXIS_DESIGN ? "--design" : "--vary");
    for (size_t i = 0; from->kind == AXIS_LIST && i < from->count; i++) {
        uint32_t position = id_map_get(&to->positions, axis_value_id(from, from->value[i]));
        ShortText value = axis_format(from, 0, from->value[i]);
        if (position == NOT_IN_MAP && to->files &&
            axis_parse_formatted(to, value.text, &(Value){0}, error))
            return error_input(
                error, "the file '%s' has changed (give the new version another name)", value.text);
        if (position == NOT_IN_MAP)
            return error_input(
                error, "it has another --vary, with %s=%s (values can be added, but not removed)",
                key_name(from->key[0]).text, value.text);
        *is_same &= position == i;
    }
    return true;
}

static uint64_t row_id(const Sweep *sweep, uint64_t row)
{
    Combination combination = sweep_combination(sweep, row * sweep_stride(sweep, 0));
    return design_row_id(sweep, &combination);
}

static bool match_design_rows(Renumbering *map, Error *error)
{
    if (!record_file_open(&map->rows, sizeof(uint64_t), error))
        return false;
    for (uint64_t row = 0, found = 0; row < map->from->design_rows; row++, found++) {
        uint64_t id = row_id(map->from, row);
        while (found < map->to->design_rows && row_id(map->to, found) != id)
            found++;
        if (found == map->to->design_rows)
            return error_input(error,
                               "the design lacks row %" PRIu64 " of its " SWEEP_DESIGN_FILE
                               " (rows can be added, but not removed or reordered)",
                               row + 1);
        if (!record_file_write(&map->rows, row, &found, error))
            return false;
    }
    return true;
}

/* Close `map->rows` even on failure. */
static bool renumbering_make(Renumbering *map, const Sweep *from, const Sweep *to, Error *error)
{
    *map = (Renumbering){from, to, .is_same = sweep_grid_size(from) == sweep_grid_size(to)};
    if (from->axis_count != to->axis_count)
        return error_input(error, "it has another --vary%s",
                           from->design_rows ? " or --design" : "");
    for (size_t i = 0; i < from->axis_count; i++) {
        if (!check_axis(&from->axis[i], &to->axis[i], &map->is_same, error))
            return false;
    }
    uint64_t doubled = from->sample;
    while (doubled > 0 && doubled < to->sample)
        doubled *= 2;
    if (doubled != to->sample)
        return error_input(error,
                           "it has --sample %" PRIu64 ", which can only be doubled, once or more",
                           from->sample);
    return !from->design_rows || match_design_rows(map, error);
}

/* Combinations past the grid, such as the refined ones, stay past the new grid. */
static bool renumber(const Renumbering *map, uint64_t *combination, Error *error)
{
    const Sweep *from = map->from;
    uint64_t old = *combination;
    uint64_t grid_size = sweep_grid_size(from);
    if (old >= grid_size) {
        *combination += sweep_grid_size(map->to) - grid_size;
        return true;
    }
    *combination = old / (grid_size / sweep_rows(from));
    if (from->design_rows && !record_file_read(&map->rows, *combination, combination, error))
        return false;
    for (size_t i = 0; i < from->axis_count; i++) {
        const Axis *axis = &from->axis[i];
        const Axis *larger = &map->to->axis[i];
        if (axis->kind == AXIS_LIST)
            *combination =
                *combination * larger->count +
                id_map_get(&larger->positions,
                           axis_value_id(axis, axis->value[sweep_position(from, old, i)]));
    }
    return true;
}

bool growth_check(const Sweep *sweep, const Sweep *larger, bool *is_same, Error *error)
{
    Renumbering map;
    bool extends = renumbering_make(&map, sweep, larger, error);
    *is_same = map.is_same;
    record_file_close(&map.rows);
    return extends;
}

static bool move(const Directory *folder, const char *from, const char *to, Error *error)
{
    return renameat(folder->descriptor, from, folder->descriptor, to) == 0 ||
           directory_error(folder, from, error);
}

/* Anything that is not named like a run keeps its name. */
static bool move_run(const Directory *folder, const Renumbering *map, const char *name,
                     Error *error)
{
    size_t digits = strspn(name, "0123456789");
    Path to = path_join("runs", name);
    if (digits > 0 && *name != '0' && name[digits] == '-') {
        uint64_t combination = strtoull(name, NULL, 10) - 1;
        if (!renumber(map, &combination, error))
            return false;
        to = path_format("runs/%" PRIu64 "%s", combination + 1, name + digits);
    }
    return move(folder, path_join(STAGED_RUNS, name).text, to.text, error);
}

static const char *next_entry(DIR *listing)
{
    const struct dirent *entry = readdir(listing);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(listing);
    return entry ? entry->d_name : NULL;
}

/* While any run is left to move, neither plan has been touched. */
static bool move_runs(const Directory *folder, DIR *listing, Error *error)
{
    const char *name = next_entry(listing);
    if (!name)
        return true;
    Sweep from = {0};
    Sweep to = {0};
    Renumbering map = {0};
    bool ok = sweep_read_plan(&from, folder, error) &&
              directory_open(&to.directory, folder, STAGING, error) &&
              sweep_read_plan(&to, &to.directory, error) &&
              renumbering_make(&map, &from, &to, error);
    for (; ok && name; name = next_entry(listing))
        ok = move_run(folder, &map, name, error);
    record_file_close(&map.rows);
    sweep_free(&from);
    sweep_free(&to);
    return ok;
}

static bool make_runs_folder(const Directory *folder, Error *error)
{
    Directory runs;
    bool made = directory_make(&runs, folder, "runs", error);
    directory_close(&runs);
    return made;
}

bool growth_finish(const Directory *folder, Error *error)
{
    int descriptor = openat(folder->descriptor, STAGED_RUNS, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *listing = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    if (!listing)
        return errno == ENOENT || directory_error(folder, STAGED_RUNS, error);
    bool ok = make_runs_folder(folder, error) && move_runs(folder, listing, error);
    closedir(listing);
    for (const char *const *name = sweep_plan_files(true); ok && *name; name++) {
        Path staged = path_join(STAGING, *name);
        ok = !directory_has(folder, staged.text) || move(folder, staged.text, *name, error);
    }
    ok = ok && (unlinkat(folder->descriptor, STAGED_RUNS, AT_REMOVEDIR) == 0 ||
                directory_error(folder, STAGED_RUNS, error));
    if (ok)
        directory_remove(folder, STAGING);
    return ok;
}

bool growth_apply(const Sweep *sweep, const Sweep *larger, Error *error)
{
    const Directory *folder = &sweep->directory;
    Directory staging;
    bool ok = directory_make(&staging, folder, STAGING, error) &&
              sweep_save_plan(larger, &staging, error) && make_runs_folder(folder, error) &&
              move(folder, "runs", STAGED_RUNS, error) && growth_finish(folder, error);
    directory_close(&staging);
    return ok;
}
