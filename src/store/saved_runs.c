#include "store/saved_runs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static Path state_path(void)
{
    return path_of_user("XDG_STATE_HOME", ".local/state");
}

/* A path in `home` such as "hunt-2026-01-31-2359", numbered from the second attempt on. */
static Path dated_path(const Path *home, const char *source, int attempt)
{
    char date[20];
    struct tm now;
    strftime(date, sizeof date, "%F-%H%M", localtime_r(&(time_t){time(NULL)}, &now));
    char name[64];
    snprintf(name, sizeof name, attempt > 1 ? "%.20s-%s-%d" : "%.20s-%s", path_stem(source).text,
             date, attempt);
    return path_join(home->text, name);
}

static bool make_state_folder(Error *error)
{
    Directory home;
    bool made = directory_make(&home, &working_directory, state_path().text, error);
    directory_close(&home);
    return made;
}

/* A fork of a run folder is named after that folder, not after its run.ini. */
static const char *name_source(const Preset *preset)
{
    return preset->parent && path_is_folder(preset->parent) ? preset->parent : preset->name;
}

bool saved_runs_save(Run *run, Error *error)
{
    if (run->folder)
        return run_save(run, error);
    Path home = state_path();
    if (!make_state_folder(error))
        return error_at(error, "cannot save under XDG_STATE_HOME or HOME");
    for (int attempt = 1;; attempt++) {
        Path path = dated_path(&home, name_source(&run->sim->preset), attempt);
        if (mkdir(path.text, 0700) == 0) {
            Folder *folder = folder_claim(&working_directory, path.text, error);
            return folder && run_start_recording(run, folder, error) && run_save(run, error);
        }
        if (errno != EEXIST)
            return error_failed(error, "cannot make %s: %s", path.text, strerror(errno));
    }
}

static bool is_listed(const char *folder)
{
    SavedRun saves[MAX_SAVED_RUNS];
    for (size_t i = saved_runs_list(saves); i-- > 0;) {
        if (path_is_same(saves[i].path.text, folder))
            return true;
    }
    return false;
}

void saved_runs_remember(const char *folder)
{
    Error error;
    Path home = state_path();
    Path absolute;
    if (is_listed(folder) || !realpath(folder, absolute.text) || !make_state_folder(&error))
        return;
    for (int attempt = 1;
         symlink(absolute.text, dated_path(&home, absolute.text, attempt).text) != 0 &&
         errno == EEXIST;
         attempt++) {
    }
}

static bool read_saved_run(SavedRun *save, const Path *home, const char *name)
{
    Error error;
    CheckpointStore checkpoints;
    Directory folder;
    struct stat status;
    save->path = path_join(home->text, name);
    if (*name == '.' || stat(path_join(save->path.text, STATS_FILE).text, &status) != 0 ||
        !folder_open(&folder, save->path.text, &error))
        return false;
    snprintf(save->name.text, sizeof save->name.text, "%.47s", name);
    save->changed = status.st_mtime;
    bool here = false;
    save->alive = folder_is_locked(&folder, &error, &here);
    save->tick = checkpoint_store_open(&checkpoints, &folder, &error)
                     ? checkpoint_store_newest_tick(&checkpoints)
                     : 0;
    checkpoint_store_close(&checkpoints);
    directory_close(&folder);
    return true;
}

size_t saved_runs_list(SavedRun saves[MAX_SAVED_RUNS])
{
    Path home = state_path();
    DIR *folder = opendir(home.text);
    size_t count = 0;
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
        SavedRun save;
        if (!read_saved_run(&save, &home, entry->d_name))
            continue;
        size_t slot = count;
        for (; slot > 0 && saves[slot - 1].changed < save.changed; slot--) {
            if (slot < MAX_SAVED_RUNS)
                saves[slot] = saves[slot - 1];
        }
        if (slot < MAX_SAVED_RUNS)
            saves[slot] = save;
        count = MIN(count + 1, MAX_SAVED_RUNS);
    }
    if (folder)
        closedir(folder);
    return count;
}
