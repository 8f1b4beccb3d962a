/* Matches the header of a file of agents to the attributes of a world. */
#pragma once

#include "base/csv_reader.h"
#include "core/agent_file.h"

#define NO_CSV_COLUMN SIZE_MAX

typedef struct {
    size_t species, strain, tick; /* columns of the CSV, or NO_CSV_COLUMN */

    /* For each of the AgentFile's columns: where it is in the CSV, and for each kind whether a dump
     * has a value there that cannot be set. */
    size_t source[MAX_CSV_COLUMNS];
    bool is_ignored[MAX_CSV_COLUMNS][MAX_KINDS];
} AgentHeader;

/* Also fills in the file's columns. It leaves out those that set nothing, such as a dump's ids. */
bool agent_columns_read(AgentHeader *header, AgentFile *file, const CsvReader *csv, Error *error);
