#include "run/folder.h"

#include "run/preset_file.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char text[PATH_MAX];
} Path;

/* folder_create has made sure that this fits. */
static Path path_in(const char *folder, const char *name)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static bool make_folders(const char *folder, Error *error)
{
    if (!*folder || strlen(folder) > PATH_MAX - 64)
        return error_input(error, "the name of the run folder is %s",
                           *folder ? "too long" : "empty");
    Path path = path_in(folder, "");
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path.text, 0777) != 0 && errno != EEXIST)
            return error_failed(error, "cannot make %s: %s", path.text, strerror(errno));
        *slash = '/';
    }
    return true;
}

FILE *folder_create(const char *folder, const Preset *preset, Error *error)
{
    if (!make_folders(folder, error))
        return NULL;
    bool taken = access(path_in(folder, "run.ini").text, F_OK) == 0;
    Path stats = path_in(folder, "stats.csv");
    FILE *csv = taken ? NULL : fopen(stats.text, "wxe");
    if (taken || (!csv && errno == EEXIST))
        error_input(error, "%s already holds a run (choose another folder for --out)", folder);
    else if (!csv)
        error_failed(error, "%s: %s", stats.text, strerror(errno));
    if (!csv || folder_save_preset(folder, preset, error))
        return csv;
    fclose(csv);
    unlink(stats.text);
    return NULL;
}

bool folder_save_preset(const char *folder, const Preset *preset, Error *error)
{
    Path draft = path_in(folder, "run.ini.new");
    Path final = path_in(folder, "run.ini");
    FILE *file = fopen(draft.text, "we");
    if (!file)
        return error_failed(error, "%s: %s", final.text, strerror(errno));
    preset_write(preset, file);
    bool written = fflush(file) == 0 && !ferror(file) && fsync(fileno(file)) == 0;
    if (fclose(file) == 0 && written && rename(draft.text, final.text) == 0)
        return true;
    error_failed(error, "%s: %s", final.text, strerror(errno));
    unlink(draft.text);
    return false;
}
