#include "core/state.h"

#include "base/machine.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <xxhash.h>

void *state_array(const State *state, const Field *field)
{
    void *array = NULL;
    memcpy(&array, (const char *)state->data + field->offset, sizeof array);
    return array;
}

void state_set_array(State *state, const Field *field, void *array)
{
    memcpy((char *)state->data + field->offset, &array, sizeof array);
}

size_t state_array_bytes(const State *state, const Field *field)
{
    return state->rows[field->table] * field->size;
}

size_t state_bytes(const State *state, bool with_scratch)
{
    size_t bytes = 0;
    EACH_ROW (field, state->layout->fields) {
        if (with_scratch || field->role != FIELD_SCRATCH)
            bytes += state_array_bytes(state, field);
    }
    return bytes;
}

bool state_create(State *state, Error *error)
{
    state->data = calloc(1, state->layout->size);
    return state->data || error_no_memory(error);
}

/* A tick walks every array, so with small pages a large world stalls on TLB misses. */
static void prefer_huge_pages(char *array, size_t bytes)
{
    const size_t huge = (size_t)2 << 20;
    size_t before = -(uintptr_t)array % huge;
    if (bytes >= before + huge)
        madvise(array + before, (bytes - before) / huge * huge, MADV_HUGEPAGE);
}

/* Returns a zeroed array, aligned to a cache line. Each array gets its own offset within a page, or
 * arrays that are walked together would compete for the same cache sets. The pointer to free is
 * stored just before the array. */
static void *new_array(size_t bytes, size_t number)
{
    enum { LINE = 64, PAGE = 4096 };
    char *block = calloc(1, sizeof block + PAGE + bytes + ARRAY_PADDING);
    if (!block)
        return NULL;
    char *array = block + sizeof block;
    array += (5 * number * LINE - (uintptr_t)array) % PAGE;
    memcpy(array - sizeof block, &block, sizeof block);
    prefer_huge_pages(array, bytes);
    return array;
}

static void free_array(const char *array)
{
    char *block = NULL;
    if (array)
        memcpy(&block, array - sizeof block, sizeof block);
    free(block);
}

/* Smaller states skip the memory check, which would take longer than a tiny run does. */
enum { ALWAYS_FITS = 1 << 20 };

bool state_allocate(State *state, bool with_scratch, Error *error)
{
    /* Linux overcommits memory and kills the process later, so check the limit first. */
    size_t needed = state_bytes(state, with_scratch);
    size_t limit = needed > ALWAYS_FITS ? machine_memory() : needed;
    if (needed > limit)
        return error_failed(error, "this world needs %s of memory, and the limit here is %s",
                            text_of_bytes((double)needed).text, text_of_bytes((double)limit).text);

    for (size_t i = 0; i < state->layout->fields.count; i++) {
        const Field *field = &state->layout->fields.row[i];
        if ((field->role == FIELD_SCRATCH && !with_scratch) || state_array(state, field))
            continue;
        void *array = new_array(state_array_bytes(state, field), i);
        if (!array)
            return error_failed(error, "this world needs %s of memory, which is not available",
                                text_of_bytes((double)needed).text);
        state_set_array(state, field, array);
    }
    return true;
}

void state_free(State *state)
{
    if (!state->data)
        return;
    EACH_ROW (field, state->layout->fields)
        free_array(state_array(state, field));
    free(state->data);
    state->data = NULL;
}

bool state_copy(State *to, const State *from, const size_t *rows, Error *error)
{
    *to = (State){.layout = from->layout};
    memcpy(to->rows, rows, sizeof to->rows);
    if (!state_create(to, error) || !state_allocate(to, false, error)) {
        state_free(to);
        return false;
    }
    EACH_ROW (field, from->layout->fields) {
        if (field->role != FIELD_SCRATCH)
            memcpy(state_array(to, field), state_array(from, field),
                   state_array_bytes(from, field));
    }
    return true;
}

bool state_grow(State *state, const size_t *rows, bool with_scratch, Error *error)
{
    State grown;
    if (!state_copy(&grown, state, rows, error) || !state_allocate(&grown, with_scratch, error)) {
        state_free(&grown);
        return false;
    }
    EACH_ROW (field, state->layout->fields) {
        free_array(state_array(state, field));
        state_set_array(state, field, state_array(&grown, field));
    }
    memcpy(state->rows, rows, sizeof state->rows);
    free(grown.data);
    return true;
}

const Field *state_find_field(const State *state, int table, FieldRole role)
{
    EACH_ROW (field, state->layout->fields) {
        if (field->table == table && field->role == role)
            return field;
    }
    return NULL;
}

uint64_t state_tag(const State *state, const Field *tags, size_t row)
{
    return *(const uint64_t *)((const char *)state_array(state, tags) + row * tags->size);
}

uint64_t state_hash_field(const State *state, const Field *field)
{
    const char *array = state_array(state, field);
    const Field *ids = state_find_field(state, field->table, FIELD_ID);
    const Field *tags = state_find_field(state, field->table, FIELD_TAG);
    if (!ids && !tags)
        return XXH3_64bits(array, state_array_bytes(state, field));

    uint64_t sum = 0;
    for (size_t row = 0; row < state->rows[field->table]; row++) {
        uint64_t id =
            ids ? ((const uint32_t *)state_array(state, ids))[row] : state_tag(state, tags, row);
        if (ids || id)
            sum += XXH64(array + row * field->size, field->size, id);
    }
    return sum;
}

uint64_t state_hash(const State *state)
{
    uint64_t hash = 0;
    EACH_ROW (field, state->layout->fields) {
        if (field->role == FIELD_SCRATCH || field->role == FIELD_UNHASHED)
            continue;
        uint64_t digest = state_hash_field(state, field);
        hash = XXH64(&digest, sizeof digest, hash);
    }
    return hash;
}
