/* An array of equal-sized records in a temporary file, for data that grows with the size of a job.
 * Several threads may read it at once. */
#pragma once

#include "base/error.h"

#include <stdio.h>

typedef struct {
    FILE *file; /* NULL while it is closed */
    size_t record_size;
} RecordFile;

bool record_file_open(RecordFile *records, size_t record_size, Error *error);

/* Closing a zeroed RecordFile does nothing. */
void record_file_close(RecordFile *records);

/* A record that was never written reads as zeros. */
bool record_file_read(const RecordFile *records, uint64_t index, void *record, Error *error);
bool record_file_write(const RecordFile *records, uint64_t index, const void *record, Error *error);
