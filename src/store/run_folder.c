#include "store/run_folder.h"

#include "config/preset_file.h"
#include "sim/stats_format.h"
#include "store/folder_socket.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#define LOCK_FILE ".lock"

bool folder_holds_run(const char *path)
{
    return path_exists(path_join(path, RUN_PRESET_FILE).text);
}

bool folder_holds_sweep(const char *path)
{
    return path_exists(path_join(path, SWEEP_PLAN_FILE).text);
}

bool folder_is_in_sweep(const char *path)
{
    Path copy = path_join(path, "");
    Path runs = path_is_folder(path) ? path_join(path, "..") : path_join(dirname(copy.text), ".");
    Path sweep = path_join(runs.text, "..");
    return folder_holds_sweep(sweep.text) &&
           path_is_same(runs.text, path_join(sweep.text, "runs").text);
}

bool folder_is_read_only(const Directory *folder)
{
    static const char *const names[] = {".", LOCK_FILE, STATS_FILE, "checkpoints", "runs.csv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (directory_forbids_writing(folder, names[i]))
            return true;
    }
    return false;
}

bool folder_open(Directory *folder, const char *path, Error *error)
{
    *folder = (Directory){0};
    if (folder_holds_sweep(path))
        return error_input(error, "%s holds a sweep: its runs are in %s/runs", path, path);
    if (!folder_holds_run(path) && errno != EACCES)
        return error_input(error, "%s is not a run folder: it has no run.ini", path);
    return directory_open(folder, &working_directory, path, error);
}

bool folder_read_preset(const Directory *folder, Preset *preset, Error *error)
{
    bool read = preset_read(preset, folder, RUN_PRESET_FILE, error) && preset_check(preset, error);
    if (read && !preset->has_seed)
        read = error_input(error, "%s has no seed, so it does not record a run", preset->name);
    if (!read)
        preset_free(preset);
    return read;
}

bool folder_is_locked(const Directory *folder, Error *holder, bool *here)
{
    const char *path = folder->path.text;
    FILE *file = file_open_to_read(folder, LOCK_FILE);
    if (!file)
        return false;
    struct utsname names;
    uname(&names);
    char host[sizeof names.nodename] = "";
    char pid[16] = "";
    bool has_holder = fscanf(file, "%64s %15s", host, pid) == 2;
    fclose(file);
    *here = !has_holder || strcmp(host, names.nodename) == 0;
    if (has_holder)
        error_input(holder, "%s is being written by process %s on %s", path, pid, host);
    else
        error_input(holder, "%s is being written by another process", path);
    return file_is_locked(folder, LOCK_FILE);
}

static bool check_usable(const Directory *directory, Error *error)
{
    if (directory_has(directory, SWEEP_PLAN_FILE))
        return error_input(error, "%s holds a sweep (choose another folder)", directory->path.text);
    if (!directory_has(directory, RUN_PRESET_FILE) &&
        (directory_has(directory, STATS_FILE) || directory_has(directory, "checkpoints")))
        return error_input(
            error, "%s has a stats.csv or checkpoints but no run.ini (choose another folder)",
            directory->path.text);
    return true;
}

static bool take_lock(Folder *folder, Error *error)
{
    folder->lock = file_lock(&folder->directory, LOCK_FILE, false, error);
    bool here = false;
    if (folder->lock < 0 && errno == EAGAIN)
        folder_is_locked(&folder->directory, error, &here);
    return folder->lock >= 0;
}

Folder *folder_claim(const Directory *parent, const char *name, Error *error)
{
    Folder *folder = malloc(sizeof *folder);
    if (!folder) {
        error_no_memory(error);
        return NULL;
    }
    *folder = (Folder){.lock = -1, .listener = -1};
    if (directory_make(&folder->directory, parent, name, error) &&
        check_usable(&folder->directory, error) && take_lock(folder, error) &&
        checkpoint_store_open(&folder->checkpoints, &folder->directory, error))
        return folder;
    folder_release(folder);
    return NULL;
}

/* Failures are ignored: the run works without either, although viewers cannot attach. */
void folder_announce(Folder *folder, bool with_socket)
{
    /* ext4 writes a truncated file to the disk when it is closed, so a new one is not truncated. */
    struct utsname names;
    struct stat status;
    bool is_empty = fstat(folder->lock, &status) == 0 && status.st_size == 0;
    if (uname(&names) == 0 && (is_empty || ftruncate(folder->lock, 0) == 0))
        dprintf(folder->lock, "%s %d\n", names.nodename, (int)getpid());
    folder->listener = with_socket ? folder_socket_listen(&folder->directory) : -1;
}

bool folder_check_lock(const Folder *folder, Error *error)
{
    return directory_names_file(&folder->directory, LOCK_FILE, folder->lock) ||
           error_failed(error, "%s, or its lock file, was deleted while the run was writing to it",
                        folder->directory.path.text);
}

void folder_release(Folder *folder)
{
    if (!folder)
        return;
    if (folder->listener >= 0 && folder_check_lock(folder, &(Error){0}))
        folder_socket_remove(&folder->directory);
    if (folder->listener >= 0)
        close(folder->listener);
    if (folder->lock >= 0)
        close(folder->lock);
    checkpoint_store_close(&folder->checkpoints);
    directory_close(&folder->directory);
    free(folder);
}
