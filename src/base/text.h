/* Parses the names and numbers that users type, and formats numbers for display. */
#pragma once

#include "base/error.h"

#include <stdio.h>

/* Compares two names, ignoring letter case and treating '-' as '_'. */
bool text_same_name(const char *a, const char *b);

/* These remove the surrounding blanks or pair of quotes in place, and return the new start. */
char *text_trim(char *text);
char *text_unquote(char *text);

/* Splits FROM..TO in place, and returns the trimmed TO. Returns NULL if there are not exactly two
 * dots in a row. */
char *text_split_range(char *text);

/* Finds the name closest to a mistyped one. Set `typed`, then offer each candidate in turn. */
typedef struct {
    const char *typed;
    const char *best; /* NULL unless a name is close */
    size_t distance;
} ClosestName;

void closest_name_offer(ClosestName *closest, const char *name);

typedef struct {
    char text[280];
} Suggestion;

/* Returns "did you mean 'NAME'? ", or an empty string if no name was close. */
Suggestion closest_name_suggestion(const ClosestName *closest);

/* Finds `typed` in a list that ends with NULL. `what` names the kind of thing, for the message. */
bool text_to_choice(const char *typed, const char *const *choices, const char *what, int *choice,
                    Error *error);

/* Parses a finite decimal number, such as 12, .5 or 1e6. Any other text is an error. */
bool text_to_real(const char *text, double *value, Error *error);

/* Parses a whole number from `min` to `max`. A form such as 1e6 is accepted. */
bool text_to_count(const char *text, uint64_t min, uint64_t max, uint64_t *value, Error *error);

/* Returns the length in bytes of the longest prefix that is valid UTF-8 and has no NUL. */
size_t text_utf8_length(const char *text, size_t size);

/* Duplicates a string, which may be NULL. */
bool text_copy(char **copy, const char *text, Error *error);

/* A short string that can be returned by value. */
typedef struct {
    char text[56];
} ShortText;

/* Formats like snprintf, and truncates text that is too long. */
ShortText text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* Formats a number with the fewest digits that read back as the same double. */
ShortText text_of_real(double value);

/* Rounds to so many significant decimal digits, as printing the number and reading it back does. */
double text_round(double value, int digits);

/* Formats a number in at most about seven characters, such as "1.25M". NAN becomes "-". */
ShortText text_of_compact(double value);

/* Formats a duration as H:MM:SS. */
ShortText text_of_duration(double seconds);

/* Formats a size in bytes, such as "1.5 GiB". */
ShortText text_of_bytes(double bytes);

/* Prints untrusted text, replacing each control character with '?'. */
void text_print(FILE *file, const char *text);
