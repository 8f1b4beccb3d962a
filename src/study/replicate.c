#include "study/replicate.h"

#include "core/machine.h"
#include "run/interrupt.h"
#include "run/origin.h"
#include "run/pacer.h"
#include "study/sweep_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BATCH_SECONDS 0.1

const char *const result_names[] = {"missing", "done", "ended", "failed", NULL};

static long long stats_size(const char *folder)
{
    struct stat status;
    return stat(path_in(folder, "stats.csv").text, &status) == 0 ? status.st_size : -1;
}

/* A line of a word and then either the size of stats.csv or a cause. Nothing is synced, which would
 * take longer than a small run: after a power cut, a run whose files fell short is done again. */
Result replicate_result(const Sweep *sweep, uint64_t run)
{
    Path folder = sweep_run_folder(sweep, run);
    char line[sizeof(Error)] = "";
    FILE *file = fopen(path_in(folder.text, "result").text, "re");
    bool whole = file && fgets(line, sizeof line, file) && strchr(line, '\n');
    if (file)
        fclose(file);
    char *rest = line;
    int kind = RESULT_NONE;
    Result result = {0};
    if (!whole ||
        !text_to_choice(strsep(&rest, " "), result_names, "result", &kind, &result.cause) || !rest)
        return result;
    if (kind == RESULT_FAILED)
        error_failed(&result.cause, "%s", strsep(&rest, "\n"));
    if (kind == RESULT_FAILED || strtoll(rest, NULL, 10) == stats_size(folder.text))
        result.kind = (ResultKind)kind;
    return result;
}

static bool write_result(const char *folder, Result result, Error *error)
{
    Path path = path_in(folder, "result");
    FILE *file = fopen(path.text, "we");
    if (file && result.kind == RESULT_FAILED) {
        fputs("failed ", file);
        text_print(file, result.cause.text);
        fputc('\n', file);
    } else if (file) {
        fprintf(file, "%s %lld\n", result_names[result.kind], stats_size(folder));
    }
    return (file && fclose(file) == 0) || error_failed(error, "%s: %s", path.text, strerror(errno));
}

/* From its own checkpoint, if it has one that opens; otherwise from the start. */
static bool start(Run *run, const Sweep *sweep, uint64_t number, const Hardware *hardware,
                  Folder *folder, Error *error)
{
    Request request = {.hardware = *hardware};
    Origin origin = {0};
    bool resumes = folder->shelf.count > 0 &&
                   origin_load_to_resume(&origin, &request, folder, error) &&
                   origin.checkpoint.state.data;
    bool loaded = resumes;
    if (!resumes) {
        origin_free(&origin);
        shelf_clear(&folder->shelf);
        loaded = sweep_preset(sweep, number, &origin.preset, error) &&
                 (sweep->base.first_tick == 0 ||
                  checkpoint_read(&origin.checkpoint, sweep_checkpoint(sweep).text, error));
    }
    uint64_t stats_bytes = origin.checkpoint.stats_bytes;
    run->sim = loaded ? origin_start(&origin, &request, error) : NULL;
    origin_free(&origin);
    if (!run->sim) {
        folder_release(folder);
        return false;
    }
    return resumes ? run_record_on(run, folder, stats_bytes, error)
                   : run_record_afresh(run, folder, error);
}

static ResultKind finish(Run *run, Error *error)
{
    const Sim *sim = run->sim;
    uint64_t stop = preset_headless_stop(&sim->preset);
    for (Pacer pacer = pacer_start(BATCH_SECONDS); sim->tick < stop && !sim->ended;) {
        if (interrupt_signal())
            return run_save(run, error) ? RESULT_NONE : RESULT_FAILED;
        double began = machine_seconds();
        uint64_t before = sim->tick;
        if (!run_advance(run, MIN(pacer.batch, stop - before), error))
            return RESULT_FAILED;
        pacer_note(&pacer, sim->tick - before, began);
    }
    if (!run_write_last_row(run, error))
        return RESULT_FAILED;
    return sim->tick < stop ? RESULT_ENDED : RESULT_DONE;
}

static bool is_finished(const Sweep *sweep, uint64_t number)
{
    ResultKind kind = replicate_result(sweep, number).kind;
    return kind == RESULT_DONE || kind == RESULT_ENDED;
}

bool replicate_run(const Sweep *sweep, uint64_t number, const Hardware *hardware, Keeping keeping,
                   Error *error)
{
    Path path = sweep_run_folder(sweep, number);
    if (is_finished(sweep, number) && !path_exists(path_in(path.text, "checkpoints").text))
        return true;
    Folder *folder = folder_claim(path.text, error);
    bool here = false;
    if (!folder)
        return folder_is_alive(path.text, &(Error){0}, &here) || is_finished(sweep, number);
    if (is_finished(sweep, number)) {
        shelf_clear(&folder->shelf);
        folder_release(folder);
        return true;
    }
    unlink(path_in(path.text, "result").text);

    keeping.lean = true;
    Run run = {.keeping = keeping};
    Result result = {RESULT_FAILED};
    if (start(&run, sweep, number, hardware, folder, &result.cause))
        result.kind = finish(&run, &result.cause);
    bool written = result.kind == RESULT_NONE || write_result(path.text, result, error);
    if (written && result.kind != RESULT_NONE && result.kind != RESULT_FAILED)
        shelf_clear(&run.folder->shelf);
    run_close(&run);
    return written;
}
