/* Reads a CSV file row by row, through libcsv. All CSV input goes through here. It accepts what
 * spreadsheets save: a byte order mark, any line ending, quotes, blank rows, and commas, semicolons
 * or tabs between the fields. Each message names the file and the line. */
#pragma once

#include "base/files.h"

typedef struct CsvReader CsvReader;

enum { MAX_CSV_COLUMNS = 1100 };

/* Reads the header row. Returns NULL on failure. */
CsvReader *csv_reader_open(const Directory *directory, const char *name, Error *error);

/* Like csv_reader_open, for a string that must outlive the reader. `name` is for messages. */
CsvReader *csv_reader_open_text(const char *name, const char *text, Error *error);

void csv_reader_close(CsvReader *reader);

size_t csv_reader_column_count(const CsvReader *reader);
const char *csv_reader_column_name(const CsvReader *reader, size_t column);

/* Whether a column has a name that pandas or R gives to a column of row numbers. */
bool csv_reader_has_row_numbers(const CsvReader *reader, size_t column);

/* Fails unless exactly one column has the name. */
bool csv_reader_find_column(const CsvReader *reader, const char *name, size_t *column,
                            Error *error);

typedef enum { CSV_ROW, CSV_END, CSV_ERROR } CsvStep;

/* Moves to the next row. A last line that has no line ending and too few fields is what a killed
 * writer leaves, and counts as the end of the file. */
CsvStep csv_reader_next(CsvReader *reader, Error *error);

/* For a file that a person has saved: makes such a last line an error. */
void csv_reader_refuse_short_last_row(CsvReader *reader);

/* The line on which the current row ends. */
uint64_t csv_reader_line(const CsvReader *reader);

/* Skips to about the last `bytes` of the file. Line numbers in later messages are then too low. */
void csv_reader_skip_to_tail(CsvReader *reader, uint64_t bytes);

typedef struct {
    uint64_t start, end; /* byte offsets of the current row */
    bool has_line_ending;
} CsvPosition;

CsvPosition csv_reader_position(const CsvReader *reader);

/* Whether the last failure was caused by a NUL byte, which a power cut can leave in a file. */
bool csv_reader_met_nul(const CsvReader *reader);

/* These read a field of the current row. An empty field, NA or nan is read as NAN. A decimal comma
 * is accepted unless commas separate the fields. */
const char *csv_reader_text(const CsvReader *reader, size_t column);
bool csv_reader_real(CsvReader *reader, size_t column, double *value, Error *error);
bool csv_reader_whole(CsvReader *reader, size_t column, double *value, Error *error);

/* Puts "FILE:LINE: " before the message, and returns false. */
bool csv_reader_error_at(const CsvReader *reader, Error *error);
