/* An append-only file of rows, such as a CSV. Rows are buffered in memory until a flush. A flush
 * fails if another program has deleted, replaced or resized the file, because appending would then
 * leave a gap in it. */
#pragma once

#include "base/files.h"

typedef struct {
    FILE *rows; /* write to this; NULL while the file is closed */

    /* Private. */
    const Directory *directory; /* NULL for standard output */
    const char *name;
    int descriptor;
    uint64_t size, keep_bytes; /* the size on disk, and what the next flush truncates it to */
    char *buffer;
    size_t buffered, flushed;
} AppendFile;

/* Creates the file if it is missing. The struct must not move, and the directory and the name must
 * outlive it. With a NULL directory, the rows go to standard output. */
bool append_file_open(AppendFile *file, const Directory *directory, const char *name, Error *error);

/* Makes the next flush truncate the file to `size` before it appends. Until then the file keeps its
 * old rows, so none is lost if the process is killed in between. */
void append_file_truncate(AppendFile *file, uint64_t size);

/* Whether the buffer is large enough that the caller should flush it. */
bool append_file_is_full(const AppendFile *file);

bool append_file_flush(AppendFile *file, Error *error);

/* Waits until the flushed rows are on the disk (fsync). */
bool append_file_sync(const AppendFile *file, Error *error);

/* Discards any rows that were not flushed. Closing a zeroed AppendFile does nothing. */
bool append_file_close(AppendFile *file, Error *error);
