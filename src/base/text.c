#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static int fold(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A' + 'a';
    return letter == '-' ? '_' : letter;
}

bool text_same_name(const char *a, const char *b)
{
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return !*a && !*b;
}

char *text_trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r\n", text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t");
}

char *text_unquote(char *text)
{
    size_t length = strlen(text);
    if (length < 2 || !strchr("\"'", text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* Counts the insertions, deletions, replacements and swaps of adjacent letters that turn one name
 * into the other. Only the first MAX_LENGTH bytes are compared, since no real name is longer. */
static size_t edit_distance(const char *a, const char *b)
{
    enum { MAX_LENGTH = 63 };
    size_t a_length = strnlen(a, MAX_LENGTH);
    size_t b_length = strnlen(b, MAX_LENGTH);
    size_t distance[MAX_LENGTH + 1][MAX_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = MAX(i, j);
            if (i > 0 && j > 0) {
                size_t replaced = distance[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
                best = MIN(replaced, MIN(distance[i - 1][j], distance[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                best = MIN(best, distance[i - 2][j - 2] + 1);
            distance[i][j] = best;
        }
    }
    return distance[a_length][b_length];
}

/* A name is close if at most a third of its letters are wrong, or if it contains what was typed, as
 * "prey_vision" contains "vision". A substring match ranks between one and two wrong letters. */
void closest_name_offer(ClosestName *closest, const char *name)
{
    size_t length = strlen(closest->typed);
    size_t edits = edit_distance(closest->typed, name);
    bool is_substring = length >= 3 && strcasestr(name, closest->typed);
    size_t distance = is_substring ? MIN(16 * edits, 16 + edits) : 16 * edits;
    bool is_close = is_substring || 3 * edits <= MAX(length, strlen(name));
    if (is_close && (!closest->best || distance < closest->distance)) {
        closest->best = name;
        closest->distance = distance;
    }
}

Suggestion closest_name_suggestion(const ClosestName *closest)
{
    Suggestion question = {""};
    if (closest->best)
        snprintf(question.text, sizeof question.text, "did you mean '%.255s'? ", closest->best);
    return question;
}

bool text_to_choice(const char *typed, const char *const *choices, const char *what, int *choice,
                    Error *error)
{
    ClosestName closest = {.typed = typed};
    char all[256] = "";
    for (int i = 0; choices[i]; i++) {
        if (text_same_name(typed, choices[i])) {
            *choice = i;
            return true;
        }
        closest_name_offer(&closest, choices[i]);
        size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s%s", i ? ", " : "", choices[i]);
    }
    return error_input(error, "there is no %s '%.80s' (%s%che choices are %s)", what, typed,
                       closest_name_suggestion(&closest).text, closest.best ? 'T' : 't', all);
}

char *text_split_range(char *text)
{
    char *dots = strstr(text, "..");
    if (!dots || dots[2] == '.')
        return NULL;
    *dots = '\0';
    return text_trim(dots + 2);
}

double text_round(double value, int digits)
{
    return strtod(text_format("%.*g", digits, value).text, NULL) + 0.0;
}

bool text_to_real(const char *text, double *value, Error *error)
{
    if (!*text)
        return error_input(error, "the value is missing");
    if (strchr(text, ','))
        return error_input(
            error, "'%.80s' has a comma: write decimals as in 0.5, and thousands as in 1000", text);
    char *end = NULL;
    double number = strtod(text, &end);
    /* strtod alone would also accept nan, inf and hexadecimal. */
    if (*end || text[strspn(text, "0123456789+-.eE")])
        return error_input(error, "'%.80s' is not a number", text);
    if (!isfinite(number))
        return error_input(error, "'%.80s' is too large", text);
    *value = number == 0 ? 0 : number; /* never -0 */
    return true;
}

bool text_to_count(const char *text, uint64_t min, uint64_t max, uint64_t *value, Error *error)
{
    bool too_low = false;
    bool too_high = false;
    uint64_t count = 0;
    if (*text && !text[strspn(text, "0123456789")]) {
        errno = 0;
        count = strtoull(text, NULL, 10); /* a double would round a 64-bit seed */
        too_high = errno == ERANGE;
    } else {
        double number = 0;
        if (!text_to_real(text, &number, error))
            return false;
        if (number != floor(number))
            return error_input(error, "%.80s is not a whole number", text);
        if (number > 0x1p53 && number <= (double)max)
            return error_input(error, "%.80s is too large to be exact: write every digit", text);
        too_low = number < 0;
        too_high = number > 0x1p53;
        count = too_low || too_high ? 0 : (uint64_t)number;
    }
    too_high = too_high || count > max;
    if (too_high || too_low || count < min)
        return error_input(
            error, "%.80s is outside %" PRIu64 " to %" PRIu64 " (the nearest valid is %" PRIu64 ")",
            text, min, max, too_high ? max : min);
    *value = count;
    return true;
}

bool text_copy(char **copy, const char *text, Error *error)
{
    *copy = text ? strdup(text) : NULL;
    return *copy || !text || error_no_memory(error);
}

ShortText text_format(const char *format, ...)
{
    ShortText result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

ShortText text_of_real(double value)
{
    ShortText result;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, value);
        if (strtod(result.text, NULL) == value)
            break;
    }
    return result;
}

ShortText text_of_compact(double value)
{
    ShortText result = {"-"};
    double size = fabs(value);
    if (size >= 1e9)
        snprintf(result.text, sizeof result.text, "%.3gG", value / 1e9);
    else if (size >= 1e6)
        snprintf(result.text, sizeof result.text, "%.4gM", value / 1e6);
    else if (size >= 100)
        snprintf(result.text, sizeof result.text, "%.0f", value);
    else if (!isnan(value))
        snprintf(result.text, sizeof result.text, size < 0.01 ? "%.2g" : "%.3g", value);
    return result;
}

ShortText text_of_duration(double seconds)
{
    uint64_t whole = (uint64_t)MIN(seconds + 0.5, 1e15);
    return text_format("%" PRIu64 ":%02d:%02d", whole / 3600, (int)(whole / 60 % 60),
                       (int)(whole % 60));
}

ShortText text_of_bytes(double bytes)
{
    bool large = bytes >= 0x1p30;
    return text_format("%.1f %s", bytes / (large ? 0x1p30 : 0x1p20), large ? "GiB" : "MiB");
}

void text_print(FILE *file, const char *text)
{
    int pending = 0; /* UTF-8 continuation bytes still expected */
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        /* U+0080 to U+009F are control characters too, both in UTF-8 and as stray single bytes. */
        bool is_c1_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f;
        bool control =
            is_c1_control || *at < ' ' || *at == 0x7f || (*at >= 0x80 && *at <= 0x9f && !pending);
        fputc(control ? '?' : *at, file);
        at += is_c1_control;
        pending = *at >= 0xc0   ? 1 + (*at >= 0xe0) + (*at >= 0xf0)
                  : *at >= 0x80 ? MAX(pending - 1, 0)
                                : 0;
    }
}

size_t text_utf8_length(const char *text, size_t size)
{
    size_t length = strnlen(text, size);
    size_t left = length;
    char *in = (char *)text;
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    for (bool more = true; more;) {
        char discarded[4096];
        char *out = discarded;
        size_t capacity = sizeof discarded;
        more = iconv(converter, &in, &left, &out, &capacity) == (size_t)-1 && errno == E2BIG;
    }
    iconv_close(converter);
    return length - left;
}
