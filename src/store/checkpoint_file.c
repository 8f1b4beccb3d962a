#include "store/checkpoint_file.h"

#include "config/preset_file.h"
#include "core/validate_state.h"
#include "store/checkpoint_container.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The content is a count, that many entries, and then the data of each entry in turn. */
typedef struct {
    char name[48];
    uint64_t rows, row_bytes;
} Entry;

enum {
    PRESET,
    TICK,
    STROKES,
    STATS_BYTES,
    STATS_HASH,
    FIRST_FIELD,
    MAX_ENTRIES = FIRST_FIELD + MAX_FIELDS + 1
};

/* This comes after the fields. No field has such a name. */
#define LABELS_ENTRY "(labels)"

static const char *const fixed_names[] = {"preset", "tick", "strokes", "stats_bytes", "stats_hash"};

typedef struct {
    uint64_t count;
    Entry entry[MAX_ENTRIES];
} Contents;

static void add(Contents *contents, ByteRange *pieces, const char *name, const void *data,
                size_t rows, size_t row_bytes)
{
    Entry *entry = &contents->entry[contents->count];
    *entry = (Entry){.rows = rows, .row_bytes = row_bytes};
    snprintf(entry->name, sizeof entry->name, "%s", name);
    pieces[++contents->count] = (ByteRange){data, rows * row_bytes};
}

bool checkpoint_write(const Checkpoint *checkpoint, FILE *file)
{
    Error error;
    size_t size = 0;
    char *text = file_write_to_string(preset_put, &checkpoint->preset, &size, &error);
    if (!text)
        return false;
    Contents contents = {0};
    ByteRange pieces[1 + MAX_ENTRIES];
    add(&contents, pieces, fixed_names[PRESET], text, size, 1);
    add(&contents, pieces, fixed_names[TICK], &checkpoint->tick, 1, sizeof(uint64_t));
    add(&contents, pieces, fixed_names[STROKES], &checkpoint->strokes, 1, sizeof(uint64_t));
    add(&contents, pieces, fixed_names[STATS_BYTES], &checkpoint->stats_bytes, 1, sizeof(uint64_t));
    add(&contents, pieces, fixed_names[STATS_HASH], &checkpoint->stats_hash, 1, sizeof(uint64_t));
    const State *state = &checkpoint->state;
    EACH_ROW (field, state->layout->fields) {
        if (field->role != FIELD_SCRATCH)
            add(&contents, pieces, field->name, state_array(state, field),
                state->rows[field->table], field->size);
    }
    const Labels *labels = &checkpoint->labels;
    if (labels->label)
        add(&contents, pieces, LABELS_ENTRY, labels->label, labels->count, sizeof(Label));
    pieces[0] = (ByteRange){&contents, sizeof contents.count + contents.count * sizeof(Entry)};
    bool written =
        container_write(file, labels->label ? CHECKPOINT_VERSION : 1, pieces, 1 + contents.count);
    free(text);
    return written;
}

static bool write_callback(const void *checkpoint, FILE *file)
{
    return checkpoint_write(checkpoint, file);
}

bool checkpoint_save(const Checkpoint *checkpoint, const Directory *directory, const char *name,
                     Error *error)
{
    return file_replace(directory, name, write_callback, checkpoint, error);
}

static bool malformed(const char *name, Error *error)
{
    return error_input(error, "the checkpoint's '%.48s' is missing, or has the wrong size", name);
}

/* Also checks that the entries' sizes add up to exactly the rest of the content. */
static bool read_contents(Container *container, Contents *contents, Error *error)
{
    if (!container_read(container, &contents->count, sizeof contents->count, error))
        return false;
    if (contents->count < FIRST_FIELD || contents->count > MAX_ENTRIES)
        return malformed("table of contents", error);
    if (!container_read(container, contents->entry, contents->count * sizeof(Entry), error))
        return false;
    uint64_t left = container->left;
    for (size_t i = 0; i < contents->count; i++) {
        Entry *entry = &contents->entry[i];
        entry->name[sizeof entry->name - 1] = '\0';
        if (entry->row_bytes == 0 || entry->rows > left / entry->row_bytes)
            return malformed(entry->name, error);
        left -= entry->rows * entry->row_bytes;
        bool fits = i == PRESET ? entry->row_bytes == 1
                                : entry->rows == 1 && entry->row_bytes == sizeof(uint64_t);
        if (i < FIRST_FIELD && (!fits || strcmp(entry->name, fixed_names[i]) != 0))
            return malformed(fixed_names[i], error);
    }
    return left == 0 || malformed("table of contents", error);
}

static bool read_preset(Container *container, size_t size, const char *name, Preset *preset,
                        Error *error)
{
    if (size > MAX_PRESET_BYTES)
        return malformed(fixed_names[PRESET], error);
    char *text = calloc(1, size + 1);
    bool read = text ? container_read(container, text, size, error) &&
                           preset_parse(preset, "its preset", text, size, error) &&
                           preset_check(preset, error)
                     : error_no_memory(error);
    free(text);
    if (!read)
        return false;
    free(preset->name);
    return text_copy(&preset->name, name, error);
}

static const Entry *find_entry(const Contents *contents, const char *name)
{
    for (size_t i = FIRST_FIELD; i < contents->count; i++) {
        if (strcmp(contents->entry[i].name, name) == 0)
            return &contents->entry[i];
    }
    return NULL;
}

/* Finds each entry's field, and the size of each table, before anything is allocated. */
static bool match_fields(const Contents *contents, const Preset *preset, State *state,
                         const Field **fields, Error *error)
{
    const World *world = preset->world;
    state->layout = &world_base(world)->layout;
    memcpy(state->rows, world_plan(world, &preset->params).rows, sizeof state->rows);
    EACH_ROW (field, world->layout.fields) {
        const Entry *entry = find_entry(contents, field->name);
        if (entry && field->role == FIELD_TAG && entry->rows > 0 && entry->rows <= MAX_ROWS)
            state->rows[field->table] = entry->rows;
    }
    if (world->resize)
        world->resize(state->rows);
    EACH_ROW (field, world->layout.fields) {
        const Entry *entry = find_entry(contents, field->name);
        if (field->role == FIELD_SCRATCH || (!entry && field->default_row))
            continue;
        if (!entry || entry->rows != state->rows[field->table] || entry->row_bytes != field->size)
            return malformed(field->name, error);
        fields[entry - contents->entry] = field;
    }
    for (size_t i = FIRST_FIELD; i < contents->count; i++) {
        if (!fields[i])
            return error_input(error, "%s has no use for the checkpoint's '%s'", world->name,
                               contents->entry[i].name);
    }
    return true;
}

static void fill_missing_fields(const Contents *contents, const State *state)
{
    EACH_ROW (field, state->layout->fields) {
        if (!field->default_row || find_entry(contents, field->name))
            continue;
        for (size_t row = 0; row < state->rows[field->table]; row++)
            memcpy((char *)state_array(state, field) + row * field->size, field->default_row,
                   field->size);
    }
}

static bool read_state(Container *container, const Contents *contents, Checkpoint *checkpoint,
                       Error *error)
{
    State *state = &checkpoint->state;
    const Field *fields[MAX_ENTRIES] = {0};
    if (!match_fields(contents, &checkpoint->preset, state, fields, error) ||
        !state_create(state, error) || !state_allocate(state, false, error))
        return false;
    for (size_t i = FIRST_FIELD; i < contents->count; i++) {
        if (!container_read(container, state_array(state, fields[i]),
                            state_array_bytes(state, fields[i]), error))
            return false;
    }
    const World *world = checkpoint->preset.world;
    fill_missing_fields(contents, state);
    world_configure(world, state, &checkpoint->preset.params);
    const char *invalid = checkpoint->tick > MAX_TICK
                              ? fixed_names[TICK]
                              : find_invalid_field(world, state, checkpoint->tick);
    return !invalid ||
           error_input(error, "the checkpoint's '%s' holds a value that no run could", invalid);
}

/* Removes the labels' entry from the contents, and returns it. Its name is empty if there is none.
 */
static Entry take_labels_entry(Contents *contents)
{
    bool has_labels = contents->count > FIRST_FIELD &&
                      strcmp(contents->entry[contents->count - 1].name, LABELS_ENTRY) == 0;
    return has_labels ? contents->entry[--contents->count] : (Entry){""};
}

static bool read_labels(Container *container, const Entry *entry, Checkpoint *checkpoint,
                        Error *error)
{
    if (!*entry->name)
        return true;
    if (entry->row_bytes != sizeof(Label) || !world_has_ancestry(checkpoint->preset.world))
        return malformed(LABELS_ENTRY, error);
    Labels *labels = &checkpoint->labels;
    *labels =
        (Labels){calloc(entry->rows + 1, sizeof(Label)), entry->rows, checkpoint->preset.world};
    return (labels->label || error_no_memory(error)) &&
           container_read(container, labels->label, entry->rows * sizeof(Label), error) &&
           (labels_are_valid(labels) || error_input(error, "the checkpoint's '" LABELS_ENTRY
                                                           "' holds a value that no run could"));
}

bool checkpoint_parse_as(const World *world, Checkpoint *checkpoint, const char *name,
                         const void *bytes, size_t size, Error *error)
{
    *checkpoint = (Checkpoint){0};
    Container container;
    Contents contents = {0};
    bool parsed =
        container_open(&container, bytes, size, CHECKPOINT_VERSION, error) &&
        read_contents(&container, &contents, error) &&
        read_preset(&container, contents.entry[PRESET].rows, name, &checkpoint->preset, error) &&
        container_read(&container, &checkpoint->tick, sizeof(uint64_t), error) &&
        container_read(&container, &checkpoint->strokes, sizeof(uint64_t), error) &&
        container_read(&container, &checkpoint->stats_bytes, sizeof(uint64_t), error) &&
        container_read(&container, &checkpoint->stats_hash, sizeof(uint64_t), error);
    if (parsed && world)
        checkpoint->preset.world = world;
    const Entry labels = parsed ? take_labels_entry(&contents) : (Entry){""};
    parsed = parsed && read_state(&container, &contents, checkpoint, error) &&
             read_labels(&container, &labels, checkpoint, error);
    container_close(&container);
    if (!parsed)
        checkpoint_free(checkpoint);
    return parsed || error_at(error, "%s", name);
}

bool checkpoint_parse(Checkpoint *checkpoint, const char *name, const void *bytes, size_t size,
                      Error *error)
{
    return checkpoint_parse_as(NULL, checkpoint, name, bytes, size, error);
}

bool checkpoint_read(Checkpoint *checkpoint, const Directory *directory, const char *name,
                     Error *error)
{
    *checkpoint = (Checkpoint){0};
    struct stat status = {0};
    Path path = directory_path(directory, name);
    int file = openat(directory->descriptor, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    void *bytes = MAP_FAILED;
    if (file >= 0 && fstat(file, &status) == 0)
        bytes = mmap(NULL, (size_t)MAX(status.st_size, 1), PROT_READ, MAP_PRIVATE, file, 0);
    int cause = errno;
    if (file >= 0)
        close(file);
    if (bytes == MAP_FAILED)
        return (cause == ENOENT ? error_input : error_failed)(error, "%s: %s", path.text,
                                                              strerror(cause));
    bool parsed = checkpoint_parse(checkpoint, path.text, bytes, (size_t)status.st_size, error);
    munmap(bytes, (size_t)MAX(status.st_size, 1));
    return parsed;
}

/* Returns 0 for a file that does not begin as a checkpoint. Only regular files are opened, since
 * reading a pipe would consume its first bytes. */
static uint64_t version_of(const Directory *directory, const char *name)
{
    struct stat status;
    bool is_regular =
        fstatat(directory->descriptor, name, &status, 0) == 0 && S_ISREG(status.st_mode);
    FILE *file = is_regular ? file_open_to_read(directory, name) : NULL;
    if (!file)
        return 0;
    uint64_t version = container_version(file);
    fclose(file);
    return version;
}

bool checkpoint_is(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return (suffix && strcmp(suffix, ".ckpt") == 0) || version_of(&working_directory, path) > 0;
}

bool checkpoint_is_newer(const Directory *directory, const char *name)
{
    return version_of(directory, name) > CHECKPOINT_VERSION;
}
