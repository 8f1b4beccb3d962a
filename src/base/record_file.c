#include "base/record_file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool fail(Error *error)
{
    return error_failed(error, "cannot use a temporary file in " P_tmpdir ": %s", strerror(errno));
}

bool record_file_open(RecordFile *records, size_t record_size, Error *error)
{
    *records = (RecordFile){tmpfile(), record_size};
    return records->file || fail(error);
}

void record_file_close(RecordFile *records)
{
    if (records->file)
        fclose(records->file);
    *records = (RecordFile){0};
}

bool record_file_read(const RecordFile *records, uint64_t index, void *record, Error *error)
{
    size_t size = records->record_size;
    return pread(fileno(records->file), memset(record, 0, size), size, (off_t)(index * size)) >=
               0 ||
           fail(error);
}

bool record_file_write(const RecordFile *records, uint64_t index, const void *record, Error *error)
{
    size_t size = records->record_size;
    errno = ENOSPC; /* a short write sets none */
    return pwrite(fileno(records->file), record, size, (off_t)(index * size)) == (ssize_t)size ||
           fail(error);
}
