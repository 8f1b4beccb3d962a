#include "base/directory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const Directory working_directory = {AT_FDCWD};

bool directory_open(Directory *directory, const Directory *parent, const char *name, Error *error)
{
    Path path = directory_path(parent, name);
    int descriptor = openat(parent->descriptor, name, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0 && *path.text) {
        *directory = (Directory){descriptor, path};
        return true;
    }
    int cause = descriptor < 0 ? errno : ENAMETOOLONG;
    if (descriptor >= 0)
        close(descriptor);
    *directory = (Directory){0};
    return error_input(error, "%s: %s", *path.text ? path.text : name, strerror(cause));
}

void directory_close(Directory *directory)
{
    if (*directory->path.text)
        close(directory->descriptor);
    *directory = (Directory){0};
}

bool directory_make(Directory *directory, const Directory *parent, const char *name, Error *error)
{
    *directory = (Directory){0};
    if (!*name || strlen(name) > PATH_MAX - 100)
        return error_input(error, "the name of the folder is %s", *name ? "too long" : "empty");
    Path partial = path_join(name, "");
    for (char *slash = strchr(partial.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        struct stat status;
        if (mkdirat(parent->descriptor, partial.text, 0777) != 0 && errno != EEXIST)
            return error_failed(error, "cannot make %s: %s",
                                directory_path(parent, partial.text).text, strerror(errno));
        if (fstatat(parent->descriptor, partial.text, &status, 0) != 0 || !S_ISDIR(status.st_mode))
            return error_input(error, "%s is a file, where a folder is needed",
                               directory_path(parent, partial.text).text);
        *slash = '/';
    }
    return directory_open(directory, parent, name, error);
}

Path directory_path(const Directory *directory, const char *name)
{
    return directory->descriptor == AT_FDCWD ? path_format("%s", name)
                                             : path_join(directory->path.text, name);
}

Path directory_location(const Directory *directory)
{
    Path link = path_format("/proc/self/fd/%d", directory->descriptor);
    Path location;
    bool moved =
        !path_is_same(directory->path.text, link.text) && realpath(link.text, location.text);
    return moved ? location : directory->path;
}

bool directory_has(const Directory *directory, const char *name)
{
    return faccessat(directory->descriptor, name, F_OK, 0) == 0;
}

bool directory_forbids_writing(const Directory *directory, const char *name)
{
    return faccessat(directory->descriptor, name, W_OK, 0) != 0 && errno != ENOENT;
}

bool directory_names_file(const Directory *directory, const char *name, int descriptor)
{
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && fstatat(directory->descriptor, name, &named, 0) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

void directory_remove(const Directory *parent, const char *name)
{
    int descriptor =
        openat(parent->descriptor, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *listing = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        unlinkat(descriptor, entry->d_name, 0);
    closedir(listing);
    unlinkat(parent->descriptor, name, AT_REMOVEDIR);
}

bool directory_error(const Directory *directory, const char *name, Error *error)
{
    return error_failed(error, "%s: %s", directory_path(directory, name).text, strerror(errno));
}
