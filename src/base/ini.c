#include "base/ini.h"

#include "base/text.h"

#include <ini.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

typedef struct {
    const char *next; /* the text not yet read */
    int line;
    char section[64];
    IniVisitor *visit;
    void *context;
    Error *error;
    bool failed;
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

static int on_key(void *context, const char *section, const char *key, const char *raw)
{
    (void)section;
    Reader *reader = context;
    char *value = malloc(strlen(raw) + 1);
    if (value && !unquote(raw, value))
        strip_comment(raw, value);
    reader->failed = value ? !reader->visit(reader->context, reader->section, key, value,
                                            reader->line, reader->error)
                           : !error_no_memory(reader->error);
    free(value);
    return !reader->failed;
}

/* Headings are parsed here because inih reports neither empty sections nor text after the ']'. */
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

/* Drops the indent, since inih would treat an indented line as continuing the previous value. A
 * no-break space, common in text pasted from a web page, becomes a plain space. */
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

static char *next_line(char *line, int capacity, void *context)
{
    Reader *reader = context;
    if (reader->failed || !*reader->next)
        return NULL;
    size_t length = strcspn(reader->next, "\n");
    copy_line(line, reader->next, MIN(length, (size_t)capacity - 1));
    reader->next += length + (reader->next[length] == '\n');
    reader->line++;

    const char *carriage_return = strchr(line, '\r');
    if (carriage_return && carriage_return[strspn(carriage_return, BLANKS)])
        reader->failed = !error_input(
            reader->error, "lines end in a bare carriage return (save the file with LF or CRLF)");
    else if (line[0] == '[')
        reader->failed = !parse_heading(reader, line);
    else if (!is_blank_or_comment(line) && !strpbrk(line, "=:"))
        reader->failed = !error_input(reader->error, "expected KEY = VALUE");
    return reader->failed ? NULL : line;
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
    Reader reader = {.next = text, .visit = visit, .context = context, .error = error};
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        reader.next += strlen(byte_order_mark);

    static pthread_mutex_t inih_lock = PTHREAD_MUTEX_INITIALIZER; /* inih's options are global */
    pthread_mutex_lock(&inih_lock);
    ini_use_stack = false;
    ini_allow_inline_comments = false; /* inih would also cut inside quotes */
    ini_max_line = ini_initial_alloc = (int)size + 3;
    int bad_line = ini_parse_stream(next_line, &reader, on_key, &reader);
    pthread_mutex_unlock(&inih_lock);
    if (reader.failed)
        return error_at(error, "%s:%d", name, reader.line);
    if (bad_line > 0)
        return error_input(error, "%s:%d: expected KEY = VALUE", name, bad_line);
    return bad_line == 0 || error_no_memory(error);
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
