#include "base/append_file.h"

#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FLUSH_AT_BYTES = 1 << 20 };

static bool write_error(const AppendFile *file, Error *error)
{
    if (errno == EPIPE && !signals_check_stop(error)) /* Ctrl-C also killed the pipe's reader */
        return false;
    if (!file->directory)
        return error_failed(error, "cannot write the output: %s", strerror(errno));
    return directory_error(file->directory, file->name, error);
}

bool append_file_open(AppendFile *file, const Directory *directory, const char *name, Error *error)
{
    *file = (AppendFile){.directory = directory, .name = name};
    file->descriptor = directory ? openat(directory->descriptor, name,
                                          O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)
                                 : fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    struct stat status;
    if (file->descriptor >= 0 && fstat(file->descriptor, &status) == 0) {
        file->size = file->keep_bytes = (uint64_t)status.st_size;
        file->rows = open_memstream(&file->buffer, &file->buffered);
    }
    if (file->rows)
        return true;
    write_error(file, error);
    if (file->descriptor >= 0)
        close(file->descriptor);
    return false;
}

static bool check_unchanged(const AppendFile *file, Error *error)
{
    struct stat status;
    if (!file->directory || (directory_names_file(file->directory, file->name, file->descriptor) &&
                             fstat(file->descriptor, &status) == 0 &&
                             (!S_ISREG(status.st_mode) || (uint64_t)status.st_size == file->size)))
        return true;
    return error_failed(error,
                        "%s was changed or deleted while it was being written (run the same "
                        "command again to resume)",
                        directory_path(file->directory, file->name).text);
}

void append_file_truncate(AppendFile *file, uint64_t size)
{
    file->keep_bytes = MIN(size, file->keep_bytes);
}

bool append_file_is_full(const AppendFile *file)
{
    return ftello(file->rows) >= FLUSH_AT_BYTES;
}

bool append_file_flush(AppendFile *file, Error *error)
{
    if (fflush(file->rows) != 0 || ferror(file->rows))
        return error_no_memory(error);
    if (!check_unchanged(file, error))
        return false;
    if (file->keep_bytes < file->size && ftruncate(file->descriptor, (off_t)file->keep_bytes) != 0)
        return write_error(file, error);
    file->size = file->keep_bytes;
    while (file->flushed < file->buffered) {
        ssize_t count =
            write(file->descriptor, file->buffer + file->flushed, file->buffered - file->flushed);
        if (count < 0)
            return write_error(file, error);
        file->flushed += (size_t)count;
        file->keep_bytes = file->size += (uint64_t)count;
    }
    file->flushed = 0;
    rewind(file->rows);
    return true;
}

bool append_file_sync(const AppendFile *file, Error *error)
{
    return fsync(file->descriptor) == 0 || write_error(file, error);
}

bool append_file_close(AppendFile *file, Error *error)
{
    if (!file->rows)
        return true;
    fclose(file->rows);
    free(file->buffer);
    bool closed = close(file->descriptor) == 0 || write_error(file, error);
    *file = (AppendFile){0};
    return closed;
}
