/* Names and numbers as people type them. */
#pragma once

#include "base/error.h"

#include <stdio.h>

/* Letter case does not matter in a name, and '-' is the same as '_'. */
C_LINKAGE bool text_same_name(const char *a, const char *b);

/* Each cuts a text in place: of the blanks at its ends, or of a pair of quotes around it. */
C_LINKAGE char *text_trim(char *text);
C_LINKAGE char *text_unquote(char *text);

/* Finds the closest of several names to one that was mistyped: offer it each in turn. */
typedef struct {
    const char *typed;
    const char *best; /* NULL unless a name is close */
    size_t distance;
} ClosestName;

C_LINKAGE void closest_name_offer(ClosestName *nearest, const char *name);

typedef struct {
    char text[280];
} Question;

/* "did you mean 'NAME'? ", or nothing if no name was close. */
C_LINKAGE Question closest_name_question(const ClosestName *nearest);

/* Finds `typed` in a list that ends with NULL. `what` names the kind of thing, for the message. */
C_LINKAGE bool text_to_choice(const char *typed, const char *const *choices, const char *what,
                              int *choice, Error *error);

/* A finite decimal number, such as 12, .5 or 1e6, and nothing else. */
C_LINKAGE bool text_to_real(const char *text, double *value, Error *error);

/* A whole number from `least` to `most`; 1e6 counts as one. */
C_LINKAGE bool text_to_count(const char *text, uint64_t least, uint64_t most, uint64_t *value,
                             Error *error);

/* A short text, returned by value. */
typedef struct {
    char text[48];
} ShortText;

/* The fewest digits that read back as the same number. */
C_LINKAGE ShortText text_of_real(double value);

/* A number in at most about seven characters, or "-" for NAN. */
C_LINKAGE ShortText text_of_size(double value);

/* Such as "1.5 GiB". */
C_LINKAGE ShortText text_of_bytes(double bytes);

/* Writes a user's text with each control character made into '?'. */
C_LINKAGE void text_print(FILE *file, const char *text);
