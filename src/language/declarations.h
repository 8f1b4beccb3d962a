/* Parses the declarations of a world's data: PARAMS, STATES and the tuples that describe fields. */
#pragma once

#include "language/model.h"

/* Each of these reads one argument. `what` describes it, for a message. */
bool parse_name(const Model *model, Tokens argument, const char *what, const char **name,
                Error *error);
bool parse_string(const Model *model, Tokens argument, const char *what, const char **text,
                  Error *error);
bool parse_choice(const Model *model, Tokens argument, const char *const *choices, const char *what,
                  int *choice, Error *error);

bool parse_params(Model *model, const Arguments *arguments, Error *error);
bool parse_states(Model *model, const Arguments *arguments, Error *error);

/* Reads the fields in the arguments from `first` on, and lays out the table's rows. */
bool parse_fields(Model *model, uint32_t table, const Arguments *arguments, size_t first,
                  Error *error);
