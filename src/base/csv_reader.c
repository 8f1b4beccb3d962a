#include "base/csv_reader.h"

#include <csv.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_ROW_BYTES = 1 << 16 };

typedef struct {
    size_t count, used;
    bool is_complete, is_too_long;
    const char *field[MAX_CSV_COLUMNS];
    char text[MAX_ROW_BYTES];
} Row;

struct CsvReader {
    Path path;
    FILE *file;
    struct csv_parser parser;
    uint64_t line_number;
    CsvPosition position;
    bool met_nul, refuses_short_last_row;
    char decimal_separator; /* '.' or ',', as in the first number with one; 0 until then */
    size_t line_length;
    char line[MAX_ROW_BYTES + 1];
    Row header, row;
};

bool csv_reader_error_at(const CsvReader *reader, Error *error)
{
    return error_at(error, "%s:%" PRIu64, reader->path.text, reader->line_number);
}

static void on_field(void *text, size_t length, void *context)
{
    Row *row = context;
    row->is_too_long |= row->count == MAX_CSV_COLUMNS || length >= MAX_ROW_BYTES - row->used;
    if (row->is_too_long)
        return;
    char *copy = memcpy(row->text + row->used, length ? text : "", length);
    copy[length] = '\0';
    row->field[row->count++] = text_trim(copy);
    row->used += length + 1;
}

static void on_row_end(int terminator UNUSED, void *context)
{
    ((Row *)context)->is_complete = true;
}

/* libcsv is given one line at a time, so that each row's line number and offset are known. */
static CsvStep read_line(CsvReader *reader, Error *error)
{
    size_t length = 0;
    int byte = 0;
    while (length < MAX_ROW_BYTES && (byte = getc_unlocked(reader->file)) > 0 && byte != '\n' &&
           byte != '\r')
        reader->line[length++] = (char)byte;
    int next = byte == '\r' ? getc_unlocked(reader->file) : EOF;
    if (next != '\n')
        ungetc(next, reader->file);
    reader->line[length] = '\0';
    reader->line_length = length;
    reader->line_number++;
    reader->position.end += length + (byte != EOF) + (next == '\n');
    reader->position.has_line_ending = byte != EOF;
    reader->met_nul = byte == 0;

    if (ferror(reader->file))
        error_failed(error, "%s", strerror(errno));
    else if (reader->met_nul)
        error_input(error, "this is not UTF-8 text (save it as UTF-8)");
    else if (length == MAX_ROW_BYTES)
        error_input(error, "the line is longer than %d bytes", MAX_ROW_BYTES);
    else
        return byte == EOF && length == 0 ? CSV_END : CSV_ROW;
    return CSV_ERROR;
}

/* Detects the delimiter, and returns the part of the line to parse. Excel may name the delimiter in
 * a "sep=" line before the header. Otherwise the first delimiter in the header is used. */
static const char *prepare_header(CsvReader *reader)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *line = reader->line;
    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
        line += strlen(byte_order_mark);
    const char *delimiter = strpbrk(line, ",;\t");
    if (delimiter)
        csv_set_delim(&reader->parser, (unsigned char)*delimiter);
    return strncmp(line, "sep=", strlen("sep=")) == 0 ? reader->line + reader->line_length : line;
}

static bool is_blank(const Row *row, size_t first_field)
{
    for (size_t i = first_field; i < row->count; i++) {
        if (*row->field[i])
            return false;
    }
    return true;
}

static void reset(CsvReader *reader, Row *row)
{
    row->count = row->used = 0;
    row->is_complete = row->is_too_long = false;
    reader->position.start = reader->position.end;
}

/* Reads up to the end of the next row that is not blank. A quoted field may span lines. */
static CsvStep read_row(CsvReader *reader, Row *row, Error *error)
{
    struct csv_parser *parser = &reader->parser;
    CsvStep step = CSV_ROW;
    for (reset(reader, row); !row->is_complete && (step = read_line(reader, error)) == CSV_ROW;) {
        bool starts_header = row == &reader->header && row->count == 0;
        const char *text = starts_header ? prepare_header(reader) : reader->line;
        reader->line[reader->line_length] = '\n';
        size_t size = (size_t)(reader->line + reader->line_length + 1 - text);
        if (csv_parse(parser, text, size, on_field, on_row_end, row) != size || row->is_too_long) {
            error_input(error, row->is_too_long ? "the row is too long" : "a quote is misplaced");
            return CSV_ERROR;
        }
        if (row->is_complete && is_blank(row, 0))
            reset(reader, row);
    }
    if (step != CSV_END || csv_fini(parser, NULL, NULL, NULL) == 0)
        return step;
    error_input(error, "a quote is never closed");
    return CSV_ERROR;
}

/* Takes ownership of `file`. If that is NULL, errno says why. */
static CsvReader *open_stream(FILE *file, const Path *path, Error *error)
{
    if (!file) {
        (errno == ENOENT ? error_input : error_failed)(error, "%s: %s", path->text,
                                                       strerror(errno));
        return NULL;
    }
    CsvReader *reader = malloc(sizeof *reader);
    if (!reader) {
        fclose(file);
        error_no_memory(error);
        return NULL;
    }
    memset(reader, 0, offsetof(CsvReader, line)); /* zeroing the buffers too would be slow */
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
    reader->path = *path;
    reader->file = file;
    CsvStep step = read_row(reader, &reader->header, error);
    if (step == CSV_ROW)
        return reader;
    if (step == CSV_END)
        error_input(error, "%s is empty", reader->path.text);
    else
        csv_reader_error_at(reader, error);
    csv_reader_close(reader);
    return NULL;
}

CsvReader *csv_reader_open(const Directory *directory, const char *name, Error *error)
{
    Path path = directory_path(directory, name);
    return open_stream(file_open_to_read(directory, name), &path, error);
}

CsvReader *csv_reader_open_text(const char *name, const char *text, Error *error)
{
    Path path = path_format("%s", name);
    return open_stream(fmemopen((void *)text, strlen(text), "r"), &path, error);
}

void csv_reader_refuse_short_last_row(CsvReader *reader)
{
    reader->refuses_short_last_row = true;
}

uint64_t csv_reader_line(const CsvReader *reader)
{
    return reader->line_number;
}

void csv_reader_close(CsvReader *reader)
{
    if (!reader)
        return;
    fclose(reader->file);
    csv_free(&reader->parser);
    free(reader);
}

size_t csv_reader_column_count(const CsvReader *reader)
{
    return reader->header.count;
}

const char *csv_reader_column_name(const CsvReader *reader, size_t column)
{
    return reader->header.field[column];
}

/* Both write the column with no name, and read it back with one of the others. */
bool csv_reader_has_row_numbers(const CsvReader *reader, size_t column)
{
    const char *name = csv_reader_column_name(reader, column);
    return !*name || strncmp(name, "Unnamed: ", strlen("Unnamed: ")) == 0 ||
           (column == 0 && (strcmp(name, "X") == 0 || strcmp(name, "...1") == 0));
}

bool csv_reader_find_column(const CsvReader *reader, const char *name, size_t *column, Error *error)
{
    size_t found = 0;
    for (size_t i = 0; i < reader->header.count; i++) {
        if (text_same_name(reader->header.field[i], name)) {
            *column = i;
            found++;
        }
    }
    if (found == 1)
        return true;
    error_input(error,
                found ? "more than one column is named '%s'"
                      : "there is no column '%s' (the first row must name the columns, with "
                        "commas, semicolons or tabs between them)",
                name);
    return csv_reader_error_at(reader, error);
}

CsvStep csv_reader_next(CsvReader *reader, Error *error)
{
    const Row *row = &reader->row;
    size_t columns = reader->header.count;
    CsvStep step = read_row(reader, &reader->row, error);
    if (step == CSV_ROW && row->count < columns && !reader->position.has_line_ending &&
        !reader->refuses_short_last_row)
        return CSV_END;
    if (step == CSV_ROW && (row->count < columns || !is_blank(row, columns))) {
        error_input(error, "the row has %zu fields, and the header has %zu%s", row->count, columns,
                    columns == 1 ? " (write decimals with a point)" : "");
        step = CSV_ERROR;
    }
    if (step == CSV_ERROR)
        csv_reader_error_at(reader, error);
    return step;
}

void csv_reader_skip_to_tail(CsvReader *reader, uint64_t bytes)
{
    struct stat status;
    if (fstat(fileno(reader->file), &status) != 0 ||
        (uint64_t)status.st_size <= reader->position.end + bytes ||
        fseeko(reader->file, status.st_size - (off_t)bytes, SEEK_SET) != 0)
        return;
    reader->position.end = (uint64_t)status.st_size - bytes;
    read_line(reader, &(Error){0}); /* skips the rest of a partial line */
}

CsvPosition csv_reader_position(const CsvReader *reader)
{
    return reader->position;
}

bool csv_reader_met_nul(const CsvReader *reader)
{
    return reader->met_nul;
}

const char *csv_reader_text(const CsvReader *reader, size_t column)
{
    return reader->row.field[column];
}

static bool error_in_column(const CsvReader *reader, size_t column, Error *error)
{
    error_at(error, "%.80s", reader->header.field[column]);
    return csv_reader_error_at(reader, error);
}

bool csv_reader_real(CsvReader *reader, size_t column, double *value, Error *error)
{
    const char *text = reader->row.field[column];
    *value = (double)NAN;
    if (!*text || text_same_name(text, "NA") || text_same_name(text, "nan"))
        return true;
    const char *separator = strpbrk(text, ".,");
    if (separator && !reader->decimal_separator)
        reader->decimal_separator = csv_get_delim(&reader->parser) == ',' ? '.' : *separator;
    if (separator && (*separator != reader->decimal_separator || strpbrk(separator + 1, ".,"))) {
        error_input(error,
                    "'%.80s' is ambiguous (save the file with decimal points, and with no "
                    "thousands separators)",
                    text);
        return error_in_column(reader, column, error);
    }
    char copy[80];
    if (separator && *separator == ',' && strlen(text) < sizeof copy) {
        memcpy(copy, text, strlen(text) + 1);
        copy[separator - text] = '.';
        text = copy;
    }
    return text_to_real(text, value, error) || error_in_column(reader, column, error);
}

/* pandas writes whole numbers as 12.0, so that is accepted. 12.000 may mean twelve thousand. */
bool csv_reader_whole(CsvReader *reader, size_t column, double *value, Error *error)
{
    const char *text = reader->row.field[column];
    const char *separator = strpbrk(text, ".,");
    if (separator && strspn(separator + 1, "0123456789") == 3 && !strpbrk(text, "eE"))
        error_input(error, "'%.80s' looks like a thousands separator (save the file without them)",
                    text);
    else if (!csv_reader_real(reader, column, value, error))
        return false;
    else if (isnan(*value) || *value == floor(*value))
        return true;
    else
        error_input(error, "'%.80s' is not a whole number", text);
    return error_in_column(reader, column, error);
}
