#include "core/validate_state.h"

#include <stdlib.h>

/* Whether each of 0 to count - 1 occurs once. It is also false if memory runs out. */
static bool is_permutation(const uint32_t *ids, size_t count)
{
    bool *seen = calloc(count + 1, sizeof *seen);
    size_t row = 0;
    for (; seen && row < count && ids[row] < count && !seen[ids[row]]; row++)
        seen[ids[row]] = true;
    free(seen);
    return row == count;
}

/* Checks the attributes that are stored in one field. Vacant rows may hold anything. */
static bool are_in_range(const Attribute *attributes, size_t count, const State *state,
                         const Field *field, uint64_t ticks)
{
    const Field *tags = state_find_field(state, field->table, FIELD_TAG);
    for (size_t i = 0; i < count; i++) {
        const Attribute *each = &attributes[i];
        const Storage *storage = &each->storage;
        if (!(each->uses & CHECK) || storage->array != field->offset)
            continue;
        double low = limit_value(&each->low, state->data, ticks);
        double high = limit_value(&each->high, state->data, ticks);
        for (size_t row = 0; row < state->rows[field->table]; row++) {
            double value = value_load(storage->type, storage_address(storage, state->data, row));
            if (!(value >= low && value <= high) && (!tags || state_tag(state, tags, row)))
                return false;
        }
    }
    return true;
}

const char *find_invalid_field(const World *world, const State *state, uint64_t ticks)
{
    EACH_ROW (field, state->layout->fields) {
        bool valid = (field->role != FIELD_ID ||
                      is_permutation(state_array(state, field), state->rows[field->table])) &&
                     are_in_range(world->agents->checks.row, world->agents->checks.count, state,
                                  field, ticks);
        EACH_ROW (kind, world->agents->kinds)
            valid = valid &&
                    are_in_range(kind->attributes.row, kind->attributes.count, state, field, ticks);
        if (!valid)
            return field->name;
    }
    return world->agents->find_invalid ? world->agents->find_invalid(state->data, ticks) : NULL;
}
