#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static FILE *open_stream(const Directory *directory, const char *name, int flags, const char *mode)
{
    int descriptor = openat(directory->descriptor, name, flags | O_CLOEXEC, 0666);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, mode) : NULL;
    if (descriptor >= 0 && !file)
        close(descriptor);
    return file;
}

FILE *file_open_to_read(const Directory *directory, const char *name)
{
    return open_stream(directory, name, O_RDONLY, "r");
}

/* The file may be a pipe, so its size is not known ahead. Untouched pages cost no memory. */
static char *read_all(FILE *file, size_t max_size, size_t *size, Error *error)
{
    char *text = NULL;
    *size = 0;
    for (size_t capacity = 1 << 16; *size <= max_size; capacity *= 2) {
        char *grown = realloc(text, capacity + 1);
        if (!grown)
            break;
        text = grown;
        *size += fread(text + *size, 1, capacity - *size, file);
        text[*size] = '\0';
        if (*size < capacity && *size <= max_size && !ferror(file))
            return text;
        if (*size < capacity)
            break;
    }
    if (*size > max_size)
        error_input(error, "the file is too large (it may be at most %s)",
                    text_of_bytes((double)max_size).text);
    else
        error_input(error, "%s", strerror(errno));
    free(text);
    return NULL;
}

char *file_read(const Directory *directory, const char *name, size_t max_size, size_t *size,
                Error *error)
{
    FILE *file = file_open_to_read(directory, name);
    if (!file)
        error_input(error, "%s", strerror(errno));
    char *text = file ? read_all(file, max_size, size, error) : NULL;
    if (file)
        fclose(file);
    if (!text)
        error_at(error, "%s", directory_path(directory, name).text);
    return text;
}

bool file_close(FILE *file)
{
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

bool file_write(const Directory *directory, const char *name, FileWriter *write,
                const void *context, Error *error)
{
    FILE *file = open_stream(directory, name, O_WRONLY | O_CREAT | O_TRUNC, "w");
    bool written = file && write(context, file);
    return (file && file_close(file) && written) || directory_error(directory, name, error);
}

/* Errors are ignored: some file systems cannot sync a directory, and the rename is done anyway. */
static void sync_directory(const Directory *directory)
{
    int descriptor = openat(directory->descriptor, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

/* Locks the temporary file, waiting for any other process that is writing it. That process then
 * renames the file, so the lock is retried until it is on the file that has the name. */
static int lock_temporary(const Directory *directory, const char *temporary, Error *error)
{
    for (;;) {
        int lock = file_lock(directory, temporary, true, error);
        if (lock < 0 || directory_names_file(directory, temporary, lock))
            return lock;
        close(lock);
    }
}

bool file_replace(const Directory *directory, const char *name, FileWriter *write,
                  const void *context, Error *error)
{
    /* The name depends only on the extension, so files left by killed processes do not pile up. */
    char temporary[32];
    snprintf(temporary, sizeof temporary, ".draft%s", strchrnul(name, '.'));
    int lock = lock_temporary(directory, temporary, error);
    FILE *file = lock >= 0 && ftruncate(lock, 0) == 0 ? fdopen(lock, "w") : NULL;
    bool written = file && write(context, file) && fflush(file) == 0 && !ferror(file) &&
                   fsync(lock) == 0 &&
                   renameat(directory->descriptor, temporary, directory->descriptor, name) == 0;
    if (written) {
        sync_directory(directory);
    } else {
        directory_error(directory, name, error);
        unlinkat(directory->descriptor, temporary, 0);
    }
    if (!file && lock >= 0)
        close(lock);
    return file && (fclose(file) == 0 || !written || directory_error(directory, name, error)) &&
           written;
}

char *file_write_to_string(FileWriter *write, const void *context, size_t *size, Error *error)
{
    char *text = NULL;
    FILE *file = open_memstream(&text, size);
    bool written = file && write(context, file);
    if (file && file_close(file) && written)
        return text;
    free(text);
    error_no_memory(error);
    return NULL;
}

bool file_put_text(const void *text, FILE *file)
{
    return fputs(text, file) != EOF;
}

static int take_lock(const Directory *directory, const char *name, short type, bool wait,
                     Error *error)
{
    int file = openat(directory->descriptor, name, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    struct flock whole_file = {.l_type = type};
    if (file >= 0 && fcntl(file, wait ? F_OFD_SETLKW : F_OFD_SETLK, &whole_file) == 0)
        return file;
    int cause = errno;
    if (file >= 0)
        close(file);
    error_failed(error, "cannot lock %s: %s%s", directory_path(directory, name).text,
                 strerror(cause),
                 cause == ENOSYS || cause == ENOLCK
                     ? " (Lustre needs the mount option flock, and NFS its lock service)"
                     : "");
    errno = cause;
    return -1;
}

int file_lock(const Directory *directory, const char *name, bool wait, Error *error)
{
    return take_lock(directory, name, F_WRLCK, wait, error);
}

int file_lock_shared(const Directory *directory, const char *name, Error *error)
{
    return take_lock(directory, name, F_RDLCK, true, error);
}

bool file_is_locked(const Directory *directory, const char *name)
{
    FILE *file = file_open_to_read(directory, name);
    struct flock lock = {.l_type = F_WRLCK};
    bool is_locked = file && fcntl(fileno(file), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    if (file)
        fclose(file);
    return is_locked;
}
