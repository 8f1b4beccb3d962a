#include "base/ini.h"

#include <errno.h>
#include <iconv.h>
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

/* How many bytes at the start are UTF-8 text. */
static size_t utf8_length(const char *text, size_t size)
{
    size_t length = strnlen(text, size);
    size_t left = length;
    char *in = (char *)text;
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    for (bool more = true; more;) {
        char sink[4096];
        char *out = sink;
        size_t room = sizeof sink;
        more = iconv(converter, &in, &left, &out, &room) == (size_t)-1 && errno == E2BIG;
    }
    iconv_close(converter);
    return length - left;
}

static bool only_comment(const char *text)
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
            return only_comment(value);
        }
        *out++ = *value;
    }
    return false;
}

/* A comment starts at a '#' or ';' that follows a blank. */
static void uncomment(const char *value, char *out)
{
    size_t length = only_comment(value) ? 0 : strcspn(value, BLANKS);
    while (length > 0 && !only_comment(value + length)) {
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
        uncomment(raw, value);
    reader->failed = value ? !reader->visit(reader->context, reader->section, key, value,
                                            reader->line, reader->error)
                           : !error_no_memory(reader->error);
    free(value);
    return !reader->failed;
}

/* inih says nothing of an empty section, or of what follows the bracket, so headings are read here.
 */
static bool on_heading(Reader *reader, const char *line)
{
    const char *name = line + 1 + strspn(line + 1, BLANKS);
    size_t length = strcspn(name, "]");
    if (!name[length] || !only_comment(name + length + 1))
        return error_input(reader->error, "expected a heading such as [params], alone on its line");
    while (length > 0 && strchr(BLANKS, name[length - 1]))
        length--;
    if (length >= sizeof reader->section)
        return error_input(reader->error, "the heading is too long to be one");
    snprintf(reader->section, sizeof reader->section, "%.*s", (int)length, name);
    return reader->visit(reader->context, reader->section, NULL, NULL, reader->line, reader->error);
}

/* Drops the indent, which inih would take to continue the key before. A no-break space, as text
 * pasted from a web page has, becomes a plain one. */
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

static char *next_line(char *line, int room, void *context)
{
    Reader *reader = context;
    if (reader->failed || !*reader->next)
        return NULL;
    size_t length = strcspn(reader->next, "\n");
    copy_line(line, reader->next, MIN(length, (size_t)room - 1));
    reader->next += length + (reader->next[length] == '\n');
    reader->line++;

    const char *stray = strchr(line, '\r');
    if (stray && stray[strspn(stray, BLANKS)])
        reader->failed = !error_input(
            reader->error, "lines end in a bare carriage return (save the file with LF or CRLF)");
    else if (line[0] == '[')
        reader->failed = !on_heading(reader, line);
    else if (!only_comment(line) && !strpbrk(line, "=:"))
        reader->failed = !error_input(reader->error, "expected KEY = VALUE");
    return reader->failed ? NULL : line;
}

static int line_of(const char *text, size_t position)
{
    int line = 1;
    for (size_t i = 0; i < position; i++)
        line += text[i] == '\n';
    return line;
}

bool ini_text_read(const char *name, const char *text, size_t size, IniVisitor *visit,
                   void *context, Error *error)
{
    size_t valid = utf8_length(text, size);
    if (valid < size)
        return error_input(error, "%s:%d: this is not UTF-8 text (save it as UTF-8)", name,
                           line_of(text, valid));

    static const char byte_order_mark[] = "\xef\xbb\xbf";
    Reader reader = {.next = text, .visit = visit, .context = context, .error = error};
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        reader.next += strlen(byte_order_mark);

    static pthread_mutex_t settings = PTHREAD_MUTEX_INITIALIZER; /* inih's are global */
    pthread_mutex_lock(&settings);
    ini_use_stack = false;
    ini_allow_inline_comments = false; /* it would cut inside quotes */
    ini_max_line = ini_initial_alloc = (int)size + 3;
    int bad_line = ini_parse_stream(next_line, &reader, on_key, &reader);
    pthread_mutex_unlock(&settings);
    if (reader.failed)
        return error_at(error, "%s:%d", name, reader.line);
    if (bad_line > 0)
        return error_input(error, "%s:%d: expected KEY = VALUE", name, bad_line);
    return bad_line == 0 || error_no_memory(error);
}

void ini_text_write(FILE *file, const char *key, const char *text)
{
    fprintf(file, "%s = \"", key);
    for (size_t valid = 0; *text; text++, valid -= valid > 0) {
        if (valid == 0)
            valid = utf8_length(text, strlen(text));
        if (*text == '"')
            fputc('"', file);
        fputc(valid == 0 || *text == '\n' || *text == '\r' ? '?' : *text, file);
    }
    fputs("\"\n", file);
}
