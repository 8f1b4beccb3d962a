#include "run/files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Path path_in(const char *folder, const char *name)
{
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= PATH_MAX || !*folder)
        path.text[0] = '\0';
    return path;
}

Path path_of_user(const char *variable, const char *usual)
{
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    return path_in(base && *base == '/' ? base : path_in(home ? home : "", usual).text, "ecotone");
}

Word path_stem(const char *path)
{
    enum { LONGEST = 19 };
    const char *base = basename(path);
    Word stem = {""};
    for (size_t i = 0; i < LONGEST && base[i] && base[i] != '.'; i++)
        stem.text[i] = isascii(base[i]) && isalnum(base[i]) ? base[i] : '-';
    return isalnum(*stem.text) ? stem : (Word){"run"};
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool path_make_folder(const char *path, Error *error)
{
    if (!*path || strlen(path) > PATH_MAX - 100)
        return error_input(error, "the name of the folder is %s", *path ? "too long" : "empty");
    Path partial = path_in(path, "");
    for (char *slash = strchr(partial.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial.text, 0777) != 0 && errno != EEXIST)
            return error_failed(error, "cannot make %s: %s", partial.text, strerror(errno));
        if (!path_is_folder(partial.text))
            return error_input(error, "%s is a file, where a folder is needed", partial.text);
        *slash = '/';
    }
    return true;
}

/* Some file systems cannot sync a folder, and the rename stands all the same. */
static void sync_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* Waits for any other process that is writing the draft, after which the name may be another
 * file's. */
static int claim_draft(const char *path, Error *error)
{
    for (;;) {
        int lock = file_lock(path, true, error);
        struct stat held, named;
        if (lock < 0 ||
            (fstat(lock, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino))
            return lock;
        close(lock);
    }
}

bool file_replace(const char *folder, const char *name, bool (*write)(const void *what, FILE *file),
                  const void *what, Error *error)
{
    /* Drafts are named only by their ending, so those that kills leave behind do not pile up. */
    char hidden[32];
    snprintf(hidden, sizeof hidden, ".draft%s", strchrnul(name, '.'));
    Path draft = path_in(folder, hidden);
    Path final = path_in(folder, name);
    int lock = claim_draft(draft.text, error);
    FILE *file = lock >= 0 && ftruncate(lock, 0) == 0 ? fdopen(lock, "w") : NULL;
    bool written = file && write(what, file) && fflush(file) == 0 && !ferror(file) &&
                   fsync(lock) == 0 && rename(draft.text, final.text) == 0;
    if (written) {
        sync_folder(folder);
    } else {
        error_failed(error, "%s: %s", final.text, strerror(errno));
        unlink(draft.text);
    }
    if (file)
        fclose(file);
    else if (lock >= 0)
        close(lock);
    return written;
}

/* Pipes are read too, so the size is not known ahead. Only the pages that are used cost memory. */
static char *read_all(FILE *file, size_t most, size_t *size, Error *error)
{
    char *text = NULL;
    *size = 0;
    for (size_t room = 1 << 16; room / 2 <= most; room *= 2) {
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

char *file_read(const char *path, size_t most, size_t *size, Error *error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        error_input(error, "%s", strerror(errno));
    char *text = file ? read_all(file, most, size, error) : NULL;
    if (file)
        fclose(file);
    if (!text)
        error_at(error, "%s", path);
    return text;
}

int file_lock(const char *path, bool wait, Error *error)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    struct flock whole = {.l_type = F_WRLCK};
    if (file >= 0 && fcntl(file, wait ? F_OFD_SETLKW : F_OFD_SETLK, &whole) == 0)
        return file;
    int cause = errno;
    if (file >= 0)
        close(file);
    error_failed(error, "cannot lock %s: %s", path, strerror(cause));
    errno = cause;
    return -1;
}
