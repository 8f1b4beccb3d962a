#include "run/folder.h"

#include "run/door.h"
#include "run/preset_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

bool folder_holds_run(const char *path)
{
    return path_exists(path_in(path, "run.ini").text);
}

bool folder_read_preset(const char *path, Preset *preset, Error *error)
{
    *preset = (Preset){0};
    if (folder_holds_sweep(path))
        return error_input(error, "%s holds a sweep: its runs are in %s/runs", path, path);
    if (!folder_holds_run(path))
        return error_input(error, "%s is not a run folder: it has no run.ini", path);
    bool read =
        preset_read(preset, path_in(path, "run.ini").text, error) && preset_check(preset, error);
    if (read && !preset->has_seed)
        read = error_input(error, "%s has no seed, so it does not record a run", preset->name);
    if (!read)
        preset_free(preset);
    return read;
}

bool folder_is_alive(const char *path, Error *holder, bool *here)
{
    FILE *file = fopen(path_in(path, ".lock").text, "re");
    if (!file)
        return false;
    struct flock lock = {.l_type = F_WRLCK};
    bool alive = fcntl(fileno(file), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    struct utsname names;
    uname(&names);
    char host[sizeof names.nodename] = "";
    char process[16] = "";
    bool signed_in = fscanf(file, "%64s %15s", host, process) == 2;
    fclose(file);
    *here = !signed_in || strcmp(host, names.nodename) == 0;
    if (signed_in)
        error_input(holder, "%s is being written by process %s on %s", path, process, host);
    else
        error_input(holder, "%s is being written by another process", path);
    return alive;
}

static bool take_lock(Folder *folder, Error *error)
{
    const char *path = folder->path.text;
    folder->lock = file_lock(path_in(path, ".lock").text, false, error);
    bool here = false;
    if (folder->lock < 0 && errno == EAGAIN)
        folder_is_alive(path, error, &here);
    return folder->lock >= 0;
}

bool folder_holds_sweep(const char *path)
{
    return path_exists(path_in(path, "sweep.ini").text);
}

Folder *folder_claim(const char *path, Error *error)
{
    if (folder_holds_sweep(path)) {
        error_input(error, "%s holds a sweep (choose another folder)", path);
        return NULL;
    }
    if (!folder_holds_run(path) && (path_exists(path_in(path, "stats.csv").text) ||
                                    path_exists(path_in(path, "checkpoints").text))) {
        error_input(error,
                    "%s has a stats.csv or checkpoints but no run.ini (choose another folder)",
                    path);
        return NULL;
    }
    Folder *folder = malloc(sizeof *folder);
    if (!folder) {
        error_no_memory(error);
        return NULL;
    }
    *folder = (Folder){.lock = -1, .door = -1};
    snprintf(folder->path.text, sizeof folder->path.text, "%s", path);
    if (path_make_folder(path, error) && take_lock(folder, error) &&
        shelf_open(&folder->shelf, path, error))
        return folder;
    folder_release(folder);
    return NULL;
}

/* Neither is worth failing a run for: without them, only attaching does not work. */
void folder_move_in(Folder *folder, bool with_door)
{
    struct utsname names;
    if (uname(&names) == 0 && ftruncate(folder->lock, 0) == 0)
        dprintf(folder->lock, "%s %d\n", names.nodename, (int)getpid());
    folder->door = with_door ? door_open(folder->path.text) : -1;
}

void folder_release(Folder *folder)
{
    if (!folder)
        return;
    if (folder->door >= 0)
        door_close(folder->door, folder->path.text);
    if (folder->lock >= 0)
        close(folder->lock);
    shelf_close(&folder->shelf);
    free(folder);
}
