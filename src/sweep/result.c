#include "sweep/result.h"

#include "base/checksum_file.h"
#include "sim/stats_format.h"
#include "store/preset_compare.h"
#include "store/run_folder.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const result_names[] = {"missing", "done", "ended", "reached", "failed", NULL};

static const char *const recorded_files[] = {RUN_PRESET_FILE, STATS_FILE, NULL};

static long long stats_size(const Directory *folder)
{
    struct stat status;
    return fstatat(folder->descriptor, STATS_FILE, &status, 0) == 0 ? status.st_size : -1;
}

/* A result is current if its files are unchanged and its run.ini matches the planned settings. */
static bool is_current(const Directory *folder, const Preset *planned, long long size, Error *cause)
{
    if (!planned)
        return error_input(cause, "it was made with other settings");
    if (size != stats_size(folder) || !checksums_match(folder, recorded_files))
        return error_input(cause, "its run.ini or stats.csv has changed since it finished");
    Preset recorded;
    bool current = folder_read_preset(folder, &recorded, cause) &&
                   (preset_same_run(&recorded, planned, cause) ||
                    error_at(cause, "it was made with other settings"));
    preset_free(&recorded);
    return current;
}

/* The file is one line: a result name, then the size of stats.csv or the cause of a failure.
 * Nothing is synced, which would take longer than a small run. Instead, a run whose files are
 * incomplete after a power cut is done again. */
Result result_read(const Directory *folder, const Preset *planned)
{
    char line[sizeof(Error) + 16] = "";
    FILE *file = file_open_to_read(folder, RESULT_FILE);
    bool has_line = file && fgets(line, sizeof line, file) && strchr(line, '\n');
    if (file)
        fclose(file);
    char *rest = line;
    int kind = RESULT_NONE;
    Result result = {0};
    if (!has_line ||
        !text_to_choice(strsep(&rest, " "), result_names, "result", &kind, &(Error){0}) || !rest)
        return result;
    if (kind == RESULT_FAILED)
        error_failed(&result.cause, "%s", strsep(&rest, "\n"));
    if (kind == RESULT_FAILED ||
        is_current(folder, planned, strtoll(rest, NULL, 10), &result.cause))
        result.kind = (ResultKind)kind;
    return result;
}

static bool write_failure(const void *cause, FILE *file)
{
    fputs("failed ", file);
    text_print(file, cause);
    return fputc('\n', file) != EOF;
}

bool result_write(const Directory *folder, const Result *result, Error *error)
{
    if (result->kind == RESULT_FAILED)
        return file_write(folder, RESULT_FILE, write_failure, result->cause.text, error);
    ShortText line = text_format("%s %lld\n", result_names[result->kind], stats_size(folder));
    return checksums_write(folder, recorded_files, error) &&
           file_write(folder, RESULT_FILE, file_put_text, line.text, error);
}

void result_remove(const Directory *folder)
{
    if (unlinkat(folder->descriptor, RESULT_FILE, 0) != 0)
        return;
    unlinkat(folder->descriptor, CHECKSUMS_FILE, 0);
    directory_remove(folder, "plots");
}
