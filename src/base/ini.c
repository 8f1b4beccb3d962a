#include "base/ini.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

typedef struct {
    int line;
    char section[64];
    IniVisitor *visit;
    void *context;
    Error *error;
} Reader;

static bool is_blank_or_comment(const char *text)
{
    char first = text[strspn(text, BLANKS)];
    return first == '\0' || first == '#' || first == ';';
}

/* Within quotes, a doubled quote stands for one. Returns false if `value` is not wholly quoted. */
static bool unquote(const char *value, char *out)
{
    char quote = *value++;
    if (quote != '"' && quote != '\'')
        return false;
    for (; *value; value++) {
        if (*value == quote && *++value != quote) {
            *out = '\0';
            return is_blank_or_comment(value);
        }
        *out++ = *value;
    }
    return false;
}

/* A comment starts at a '#' or ';' that follows a blank. */
static void strip_comment(const char *value, char *out)
{
    size_t length = is_blank_or_comment(value) ? 0 : strcspn(value, BLANKS);
    while (length > 0 && !is_blank_or_comment(value + length)) {
        length += strspn(value + length, BLANKS);
        length += strcspn(value + length, BLANKS);
    }
    memcpy(out, value, length);
    out[length] = '\0';
}

/* The key ends at the first '=' or ':'. */
static bool parse_entry(const Reader *reader, char *line)
{
    char *separator = strpbrk(line, "=:");
    if (!separator)
        return error_input(reader->error, "expected KEY = VALUE");
    *separator = '\0';
    char *raw = text_trim(separator + 1);
    char *value = malloc(strlen(raw) + 1);
    if (!value)
        return error_no_memory(reader->error);
    if (!unquote(raw, value))
        strip_comment(raw, value);
    bool visited = reader->visit(reader->context, reader->section, text_trim(line), value,
                                 reader->line, reader->error);
    free(value);
    return visited;
}

static bool parse_heading(Reader *reader, const char *line)
{
    const char *name = line + 1 + strspn(line + 1, BLANKS);
    size_t length = strcspn(name, "]");
    if (!name[length] || !is_blank_or_comment(name + length + 1))
        return error_input(reader->error, "expected a heading such as [params], alone on its line");
    while (length > 0 && strchr(BLANKS, name[length - 1]))
        length--;
    if (length >= sizeof reader->section)
        return error_input(reader->error, "the heading is too long");
    snprintf(reader->section, sizeof reader->section, "%.*s", (int)length, name);
    return reader->visit(reader->context, reader->section, NULL, NULL, reader->line, reader->error);
}

/* Drops the indent. A no-break space, common in text pasted from a web page, becomes a plain space.
 */
static void copy_line(char *line, const char *text, size_t length)
{
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        bool no_break = text[i] == '\xc2' && text[i + 1] == '\xa0';
        i += no_break;
        line[used] = no_break ? ' ' : text[i];
        used += used > 0 || !strchr(BLANKS, line[0]);
    }
    line[used] = '\0';
}

static bool parse_line(Reader *reader, char *line)
{
    const char *carriage_return = strchr(line, '\r');
    if (carriage_return && carriage_return[strspn(carriage_return, BLANKS)])
        return error_input(reader->error,
                           "lines end in a bare carriage return (save the file with LF or CRLF)");
    if (line[0] == '[')
        return parse_heading(reader, line);
    return is_blank_or_comment(line) || parse_entry(reader, line);
}

static int line_number_at(const char *text, size_t position)
{
    int line = 1;
    for (size_t i = 0; i < position; i++)
        line += text[i] == '\n';
    return line;
}

bool ini_read(const char *name, const char *text, size_t size, IniVisitor *visit, void *context,
              Error *error)
{
    size_t valid = text_utf8_length(text, size);
    if (valid < size)
        return error_input(error, "%s:%d: this is not UTF-8 text (save it as UTF-8)", name,
                           line_number_at(text, valid));

    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    char *line = malloc(size + 1);
    if (!line)
        return error_no_memory(error);
    Reader reader = {.visit = visit, .context = context, .error = error};
    bool ok = true;
    for (size_t length = 0; ok && *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        copy_line(line, text, length);
        reader.line++;
        ok = parse_line(&reader, line);
    }
    free(line);
    return ok || error_at(error, "%s:%d", name, reader.line);
}

void ini_write_part(FILE *file, const char *key, const char *text, size_t length)
{
    const char *end = text + length;
    fprintf(file, "%s = \"", key);
    for (size_t valid = 0; text<end; text++, valid -= valid> 0) {
        if (valid == 0)
            valid = text_utf8_length(text, (size_t)(end - text));
        if (*text == '"')
            fputc('"', file);
        fputc(valid == 0 || *text == '\n' || *text == '\r' ? '?' : *text, file);
    }
    fputs("\"\n", file);
}

void ini_write_text(FILE *file, const char *key, const char *text)
{
    ini_write_part(file, key, text, strlen(text));
}
