#include "sweep/contrasts.h"

#include "base/path.h"
#include "sweep/design.h"

#include <inttypes.h>

static bool has_key(const Axis *axis, Key key)
{
    for (const Key *own = axis->key; own < axis->key + axis->key_count; own++) {
        if (strcmp(key_name(*own).text, key_name(key).text) == 0)
            return true;
    }
    return false;
}

static bool find_axis(const Sweep *sweep, char *keys, size_t *index, Error *error)
{
    Axis typed = {0};
    bool parsed = axis_parse_keys(&typed, sweep->base.world, keys, error);
    *index = 0;
    while (parsed && *index < sweep->axis_count && !has_key(&sweep->axis[*index], typed.key[0]))
        ++*index;
    parsed = parsed &&
             (*index < sweep->axis_count ||
              error_input(
                  error,
                  "%s is not varied (give it to --vary, with the control's value among the others)",
                  key_name(typed.key[0]).text));
    axis_free(&typed);
    return parsed;
}

static bool parse_control(Controls *controls, char *text, Error *error)
{
    char *keys = strsep(&text, "=");
    size_t index = 0;
    if (!text)
        return error_input(error, "expected KEY=VALUE");
    if (!find_axis(controls->sweep, keys, &index, error))
        return false;
    const Axis *axis = &controls->sweep->axis[index];
    ShortText name = key_name(axis->key[0]);
    Value *value = &controls->value[index];
    if (controls->is_controlled[index])
        return error_input(error, "%s is given twice", name.text);
    if (axis->kind == AXIS_SAMPLED)
        return error_input(error, "%s is sampled, so no two points differ in it alone", name.text);
    controls->is_controlled[index] = true;
    text = text_unquote(text_trim(text));
    if (!axis_parse_formatted(axis, axis->files ? path_stem(text).text : text, value, error))
        return false;
    return axis->kind != AXIS_LIST ||
           id_map_get(&axis->positions, axis_value_id(axis, *value)) != NOT_IN_MAP ||
           error_input(error, "%.80s is not among the values of %s (add it to --vary)", text,
                       name.text);
}

/* The design_row_id that a combination has once the control's values are put into it. */
static uint64_t control_row_id(const Controls *controls, Combination combination)
{
    for (size_t i = 0; i < controls->sweep->axis_count; i++)
        combination.value[i] =
            controls->is_controlled[i] ? controls->value[i] : combination.value[i];
    return design_row_id(controls->sweep, &combination);
}

static bool controls_design(const Controls *controls)
{
    bool any = false;
    for (size_t i = 0; i < controls->sweep->axis_count; i++)
        any |= controls->is_controlled[i] && controls->sweep->axis[i].kind == AXIS_DESIGN;
    return any;
}

bool controls_parse(Controls *controls, const Sweep *sweep, Error *error)
{
    *controls = (Controls){sweep};
    SweepSettings settings = sweep->settings;
    for (char *rest = settings.control; rest && *rest;) {
        if (!parse_control(controls, strsep(&rest, "\n"), error))
            return false;
    }
    for (uint64_t row = controls_design(controls) ? sweep->design_rows : 0; row-- > 0;) {
        Combination combination = sweep_combination(sweep, row * sweep_stride(sweep, 0));
        uint64_t id = design_row_id(sweep, &combination);
        if (id != control_row_id(controls, combination))
            continue;
        id_map_remove(&controls->design_rows, id);
        if (!id_map_put(&controls->design_rows, id, (uint32_t)row))
            return error_no_memory(error);
    }
    return true;
}

void controls_free(Controls *controls)
{
    id_map_free(&controls->design_rows);
}

static uint64_t find_in_grid(const Controls *controls, uint64_t combination)
{
    const Sweep *sweep = controls->sweep;
    uint64_t control = combination / (sweep_grid_size(sweep) / sweep_rows(sweep));
    if (controls_design(controls))
        control = id_map_get(&controls->design_rows,
                             control_row_id(controls, sweep_combination(sweep, combination)));
    if (control == NOT_IN_MAP)
        return NOT_GIVEN;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        const Axis *axis = &sweep->axis[i];
        if (axis->kind == AXIS_LIST)
            control = control * axis->count +
                      (controls->is_controlled[i]
                           ? id_map_get(&axis->positions, axis_value_id(axis, controls->value[i]))
                           : sweep_position(sweep, combination, i));
    }
    return control;
}

uint64_t controls_find(const Controls *controls, uint64_t combination)
{
    const Sweep *sweep = controls->sweep;
    uint64_t grid_size = sweep_grid_size(sweep);
    if (combination < grid_size)
        return find_in_grid(controls, combination);
    RefinedPoint point = sweep->refined[combination - grid_size];
    uint64_t control = find_in_grid(controls, point.combination);
    if (controls->is_controlled[sweep_refined_axis(sweep)])
        return control;
    for (size_t i = 0; i < sweep->refined_count; i++) {
        if (sweep->refined[i].combination == control && sweep->refined[i].value == point.value)
            return grid_size + i;
    }
    return NOT_GIVEN;
}

bool contrasts_check(const Sweep *sweep, Error *error)
{
    Controls controls;
    bool ok = controls_parse(&controls, sweep, error);
    for (uint64_t row = 0; ok && controls_design(&controls) && row < sweep->design_rows; row++) {
        ok = find_in_grid(&controls, row * sweep_stride(sweep, 0)) != NOT_GIVEN ||
             error_input(error,
                         "row %" PRIu64
                         " of the design has no control: no row has the control's values "
                         "and is otherwise the same (add one, or give --control for each column)",
                         row + 1);
    }
    controls_free(&controls);
    return ok;
}

bool contrasts_estimate(const Sweep *sweep, const RecordFile *values, uint64_t combination,
                        uint64_t control, Estimate differences[MAX_STATISTICS], Error *error)
{
    memset(differences, 0, MAX_STATISTICS * sizeof *differences);
    for (uint64_t replicate = 0; replicate < sweep->replicates; replicate++) {
        RunValues own;
        RunValues other;
        if (!record_file_read(values, combination * sweep->replicates + replicate, &own, error) ||
            !record_file_read(values, control * sweep->replicates + replicate, &other, error))
            return false;
        for (size_t i = 0; i < MAX_STATISTICS; i++)
            own.value[i] -= other.value[i];
        estimates_add(differences, own.value, MAX_STATISTICS);
    }
    return true;
}
