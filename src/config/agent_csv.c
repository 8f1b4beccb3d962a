#include "config/agent_csv.h"

#include "base/csv_reader.h"
#include "config/agent_columns.h"

#include <ctype.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <xxhash.h>

/* A preset holds the file's text, and must be small enough to read again. */
enum { MAX_TEXT_BYTES = 200 << 20, MAX_STRAIN_LETTERS = 20 };

typedef struct {
    AgentFile *file;
    CsvReader *csv;
    AgentHeader header;
    size_t capacity;
    double tick; /* of the first row, if the file has that column */
} Reader;

static bool is_missing(const char *text)
{
    return !*text || text_same_name(text, "NA") || text_same_name(text, "nan");
}

static const char *field_at(const Reader *reader, size_t column)
{
    return column == NO_CSV_COLUMN ? "" : csv_reader_text(reader->csv, column);
}

static bool read_kind(const Reader *reader, AgentRow *row, Error *error)
{
    const char *names[MAX_KINDS * (1 + MAX_ALIASES) + 1] = {0};
    AgentRow meaning[COUNT_OF(names)];
    int count = 0;
    EACH_ROW (kind, reader->file->world->agents->kinds) {
        for (int alias = 0; alias <= MAX_ALIASES; alias++) {
            meaning[count].kind = (uint8_t)(kind - reader->file->world->agents->kinds.row);
            meaning[count].alias = (uint8_t)alias;
            names[count] = alias ? kind->maker->aliases[alias - 1] : kind->name;
            count += names[count] != NULL;
        }
    }
    int choice = 0;
    if (reader->header.species != NO_CSV_COLUMN &&
        !text_to_choice(field_at(reader, reader->header.species), names, "species", &choice, error))
        return false;
    row->kind = choice < count ? meaning[choice].kind : 0;
    row->alias = choice < count ? meaning[choice].alias : 0;
    return true;
}

/* A strain's name becomes part of a column's name, in CSV files and in plot scripts. */
static bool read_strain(const Reader *reader, AgentRow *row, Error *error)
{
    AgentFile *file = reader->file;
    const char *name = field_at(reader, reader->header.strain);
    row->strain = NO_STRAIN;
    if (is_missing(name))
        return true;
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) ||
           (length && name[length] && strchr("_.-", name[length])))
        length++;
    if (name[length] || length > MAX_STRAIN_LETTERS)
        return error_input(error,
                           "'%.40s' cannot name a strain (use up to %d letters, digits and _)",
                           name, MAX_STRAIN_LETTERS);
    if (!file->world->agents->kinds.row[row->kind].lives)
        return error_input(error, "%s cannot have a strain, since it has no descendants",
                           file->world->agents->kinds.row[row->kind].name);
    size_t index = 0;
    while (index < file->strain_count && strcmp(name, file->strain[index].text) != 0)
        index++;
    if (index == MAX_STRAINS)
        return error_input(error, "a run may have at most %d strains", MAX_STRAINS);
    file->strain[index] = text_format("%s", name);
    file->strain_count = MAX(file->strain_count, index + 1);
    row->strain = (int8_t)index;
    return true;
}

static bool read_tag(const char *text, AgentValue *value, Error *error)
{
    const size_t digits = 16;
    if (*text != 'x' || strlen(text) != 1 + digits ||
        strspn(text + 1, "0123456789abcdef") != digits)
        return error_input(error, "'%.40s' is not a tag (x and 16 hexadecimal digits)", text);
    value->tag = strtoull(text + 1, NULL, 16);
    return true;
}

static bool read_value(const Reader *reader, size_t column, size_t kind, AgentValue *value,
                       Error *error)
{
    const AgentColumn *described = &reader->file->column[column];
    const Attribute *attribute = described->of_kind[kind];
    size_t source = reader->header.source[column];
    const char *text = field_at(reader, source);
    value->number = (double)NAN;
    if (is_missing(text) || (!attribute && reader->header.is_ignored[column][kind]))
        return true;
    int choice = 0;
    bool ok = true;
    if (!attribute) {
        ok = error_input(error, "%s has no such value (leave it empty)",
                         reader->file->world->agents->kinds.row[kind].name);
    } else if (attribute->uses & TAG) {
        ok = read_tag(text, value, error);
    } else if (attribute->choices) {
        ok = text_to_choice(text, attribute->choices, "state", &choice, error);
        value->number = choice;
    } else if (text_same_name(text, "true") || text_same_name(text, "false")) {
        value->number = text_same_name(text, "true");
    } else {
        bool is_real = !attribute->matrix && attribute->storage.type <= TYPE_DOUBLE;
        return (is_real ? csv_reader_real : csv_reader_whole)(reader->csv, source, &value->number,
                                                              error);
    }
    if (!ok)
        error_at(error, "%s", described->name.text);
    return ok || csv_reader_error_at(reader->csv, error);
}

/* A trajectory has each agent many times over. */
static bool check_one_tick(Reader *reader, Error *error)
{
    double tick = 0;
    if (reader->header.tick != NO_CSV_COLUMN &&
        !csv_reader_whole(reader->csv, reader->header.tick, &tick, error))
        return false;
    reader->tick = reader->file->row_count ? reader->tick : tick;
    if (tick == reader->tick || isnan(tick))
        return true;
    error_input(error, "the rows are from more than one tick (keep those of one)");
    return csv_reader_error_at(reader->csv, error);
}

static bool reserve_row(Reader *reader, Error *error)
{
    AgentFile *file = reader->file;
    if (file->row_count < reader->capacity)
        return true;
    reader->capacity = 2 * reader->capacity + 1;
    AgentRow *rows = reallocarray(file->row, reader->capacity, sizeof *rows);
    file->row = rows ? rows : file->row;
    AgentValue *values =
        reallocarray(file->value, reader->capacity * file->column_count + 1, sizeof *values);
    file->value = values ? values : file->value;
    return (rows && values) || error_no_memory(error);
}

static bool read_rows(Reader *reader, Error *error)
{
    AgentFile *file = reader->file;
    CsvStep step = CSV_ROW;
    for (; (step = csv_reader_next(reader->csv, error)) == CSV_ROW; file->row_count++) {
        if (!reserve_row(reader, error) || !check_one_tick(reader, error))
            return false;
        AgentRow *row = &file->row[file->row_count];
        *row = (AgentRow){csv_reader_line(reader->csv)};
        if (!read_kind(reader, row, error) || !read_strain(reader, row, error))
            return csv_reader_error_at(reader->csv, error);
        for (size_t i = 0; i < file->column_count; i++) {
            if (!read_value(reader, i, row->kind,
                            &file->value[file->row_count * file->column_count + i], error))
                return false;
        }
        file->count_of_kind[row->kind]++;
    }
    return step == CSV_END && (file->row_count > 0 ||
                               error_input(error, "%s has a header, but no agents", file->path));
}

static ShortText format_value(const Attribute *attribute, AgentValue value)
{
    if (value.tag == (AgentValue){(double)NAN}.tag)
        return (ShortText){""};
    if (attribute->uses & TAG)
        return text_format("x%016" PRIx64, value.tag);
    return attribute->choices ? text_format("%s", attribute->choices[(int)value.number])
                              : text_of_real(value.number);
}

static bool put_clean_csv(const void *context, FILE *csv)
{
    const AgentFile *file = context;
    fputs(file->strain_count ? "species,strain" : "species", csv);
    for (size_t i = 0; i < file->column_count; i++)
        fprintf(csv, ",%s", file->column[i].name.text);
    const AgentValue *value = file->value;
    for (const AgentRow *row = file->row; row < file->row + file->row_count; row++) {
        const AgentKind *kind = &file->world->agents->kinds.row[row->kind];
        fprintf(csv, "\n%s", row->alias ? kind->maker->aliases[row->alias - 1] : kind->name);
        if (file->strain_count)
            fprintf(csv, ",%s", row->strain == NO_STRAIN ? "" : file->strain[row->strain].text);
        for (size_t i = 0; i < file->column_count; i++)
            fprintf(csv, ",%s", format_value(file->column[i].of_kind[row->kind], *value++).text);
    }
    fputc('\n', csv);
    return true;
}

static void free_file(AgentFile *file)
{
    free(file->path);
    free(file->text);
    free(file->column);
    free(file->row);
    free(file->value);
    free(file);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static AgentFile *known_files;

/* The lock must be held. */
static AgentFile *find_known(const World *world, ShortText name, const char *text)
{
    AgentFile *file = known_files;
    while (file && (file->world != world || strcmp(file->name.text, name.text) != 0 ||
                    strcmp(file->text, text) != 0))
        file = file->next;
    return file;
}

static const AgentFile *remember(AgentFile *file)
{
    pthread_mutex_lock(&lock);
    AgentFile *known = find_known(file->world, file->name, file->text);
    if (known) {
        free_file(file);
    } else {
        file->next = known_files;
        known = known_files = file;
    }
    pthread_mutex_unlock(&lock);
    return known;
}

/* Takes ownership of `csv`, which may be NULL after a failure. */
static const AgentFile *read_file(const World *world, const char *path, CsvReader *csv,
                                  Error *error)
{
    Reader *reader = csv ? calloc(1, sizeof *reader) : NULL;
    AgentFile *file = reader ? calloc(1, sizeof *file) : NULL;
    bool ok = file != NULL || (csv && error_no_memory(error));
    size_t size = 0;
    if (file) {
        *file = (AgentFile){world_base(world), path_stem(path)};
        reader->file = file;
        reader->csv = csv;
        csv_reader_refuse_short_last_row(csv);
        ok = text_copy(&file->path, path, error) &&
             agent_columns_read(&reader->header, file, csv, error) && read_rows(reader, error);
        file->text = ok ? file_write_to_string(put_clean_csv, file, &size, error) : NULL;
        ok = file->text &&
             (size <= MAX_TEXT_BYTES ||
              error_input(error, "%s has too many agents: their values take over %d MiB", path,
                          MAX_TEXT_BYTES >> 20));
        file->hash = XXH64(file->text, size, 0);
    }
    free(reader);
    csv_reader_close(csv);
    if (file && !ok)
        free_file(file);
    return file && ok ? remember(file) : NULL;
}

const AgentFile *agent_csv_read(const World *world, const char *path, Error *error)
{
    return read_file(world, path, csv_reader_open(&working_directory, path, error), error);
}

const AgentFile *agent_csv_parse(const World *world, const char *name, const char *text,
                                 Error *error)
{
    pthread_mutex_lock(&lock);
    const AgentFile *known = find_known(world_base(world), path_stem(name), text);
    pthread_mutex_unlock(&lock);
    return known ? known : read_file(world, name, csv_reader_open_text(name, text, error), error);
}
