/* A file that grows by whole rows while a job runs. Rows gather in memory until they are flushed.
 * A flush fails if another program has deleted, replaced or resized the file, because appending
 * would then leave a gap in it. */
#pragma once

#include "base/files.h"

typedef struct {
    FILE *rows; /* write to this; NULL while the file is closed */

    /* Private. */
    const Directory *directory; /* NULL for standard output */
    const char *name;
    int descriptor;
    uint64_t size, kept; /* on disk, and how much of that is to stay */
    char *buffer;
    size_t buffered, flushed;
} AppendFile;

/* Creates the file if it is missing. The struct must not move, and the directory and the name must
 * outlive it. With a NULL directory, the rows go to standard output. */
bool append_file_open(AppendFile *file, const Directory *directory, const char *name, Error *error);

/* Has the next flush cut the file to this size before it appends. Until then the file keeps its
 * old rows, so a kill in between loses none. */
void append_file_truncate(AppendFile *file, uint64_t size);

/* Whether so many rows are waiting that they should be flushed. */
bool append_file_is_full(const AppendFile *file);

bool append_file_flush(AppendFile *file, Error *error);

/* Waits until all that was flushed is on the disk. */
bool append_file_sync(const AppendFile *file, Error *error);

/* Drops any rows that were not flushed. Closing a zeroed one does nothing. */
bool append_file_close(AppendFile *file, Error *error);
