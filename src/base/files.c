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

/* Pipes are read too, so the size is not known ahead. Only the pages that are used cost memory. */
static char *read_all(FILE *file, size_t most, size_t *size, Error *error)
{
    char *text = NULL;
    *size = 0;
    for (size_t room = 1 << 16; *size <= most; room *= 2) {
        char *grown = realloc(text, room + 1);
        if (!grown)
            break;
        text = grown;
        *size += fread(text + *size, 1, room - *size, file);
        text[*size] = '\0';
        if (*size < room && *size <= most && !ferror(file))
            return text;
        if (*size < room)
            break;
    }
    if (*size > most)
        error_input(error, "it may be at most %s", text_of_bytes((double)most).text);
    else
        error_input(error, "%s", strerror(errno));
    free(text);
    return NULL;
}

char *file_read(const Directory *directory, const char *name, size_t most, size_t *size,
                Error *error)
{
    FILE *file = file_open_to_read(directory, name);
    if (!file)
        error_input(error, "%s", strerror(errno));
    char *text = file ? read_all(file, most, size, error) : NULL;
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

static bool cannot_write(const Directory *directory, const char *name, Error *error)
{
    return error_failed(error, "%s: %s", directory_path(directory, name).text, strerror(errno));
}

bool file_write(const Directory *directory, const char *name, FileWriter *write, const void *what,
                Error *error)
{
    FILE *file = open_stream(directory, name, O_WRONLY | O_CREAT | O_TRUNC, "w");
    bool written = file && write(what, file);
    return (file && file_close(file) && written) || cannot_write(directory, name, error);
}

/* Some file systems cannot sync a directory. The rename has still happened, so that is ignored. */
static void sync_directory(const Directory *directory)
{
    int descriptor = openat(directory->descriptor, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

/* Waits for any other process that is writing the draft. That process renames the file which was
 * locked, so the lock is then taken again. */
static int lock_draft(const Directory *directory, const char *draft, Error *error)
{
    for (;;) {
        int lock = file_lock(directory, draft, true, error);
        if (lock < 0 || directory_names_file(directory, draft, lock))
            return lock;
        close(lock);
    }
}

bool file_replace(const Directory *directory, const char *name, FileWriter *write, const void *what,
                  Error *error)
{
    /* Drafts are named only by their ending, so those that kills leave behind do not pile up. */
    char draft[32];
    snprintf(draft, sizeof draft, ".draft%s", strchrnul(name, '.'));
    int lock = lock_draft(directory, draft, error);
    FILE *file = lock >= 0 && ftruncate(lock, 0) == 0 ? fdopen(lock, "w") : NULL;
    bool written = file && write(what, file) && fflush(file) == 0 && !ferror(file) &&
                   fsync(lock) == 0 &&
                   renameat(directory->descriptor, draft, directory->descriptor, name) == 0;
    if (written) {
        sync_directory(directory);
    } else {
        cannot_write(directory, name, error);
        unlinkat(directory->descriptor, draft, 0);
    }
    if (!file && lock >= 0)
        close(lock);
    return file && (fclose(file) == 0 || !written || cannot_write(directory, name, error)) &&
           written;
}

bool file_put_text(const void *text, FILE *file)
{
    return fputs(text, file) != EOF;
}

int file_lock(const Directory *directory, const char *name, bool wait, Error *error)
{
    int file = openat(directory->descriptor, name, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    struct flock whole = {.l_type = F_WRLCK};
    if (file >= 0 && fcntl(file, wait ? F_OFD_SETLKW : F_OFD_SETLK, &whole) == 0)
        return file;
    int cause = errno;
    if (file >= 0)
        close(file);
    error_failed(error, "cannot lock %s: %s", directory_path(directory, name).text,
                 strerror(cause));
    errno = cause;
    return -1;
}
