/* ecotone [SOURCE] */
#include "base/signals.h"
#include "cli/background.h"
#include "cli/commands.h"
#include "cli/plot.h"
#include "store/folder_socket.h"
#include "store/run_source.h"
#include "store/run_start.h"
#include "tui/menu.h"
#include "tui/viewer.h"

#include <inttypes.h>
#include <unistd.h>

/* How long to wait for a tick in progress, when there is nothing to save. */
#define PATIENCE_SECONDS 0.2

/* The screen would hide stderr, so what a start has to tell is shown on it instead. */
static void add_to_notice(void *listener, const char *text)
{
    Error *notice = listener;
    Error before = *notice;
    error_input(notice, "%s%s%s", before.text, *before.text ? "; " : "", text);
}

static bool attach(Terminal *terminal, const Request *request, const Directory *folder,
                   ViewerOptions *visit, Error *error)
{
    if (request_changes_run(request))
        return error_input(error,
                           "%s is running: attach without options, and take control to edit it",
                           request->source);
    visit->socket = folder_socket_connect(folder, error);
    visit->folder = request->source;
    if (visit->socket < 0)
        return false;
    bool viewed = viewer_run(terminal, visit, error);
    close(visit->socket);
    return viewed;
}

static bool report_exit(const Request *request, const RunOutcome *outcome, ExitReason exit_reason,
                        Error *error)
{
    const char *folder = outcome->folder.text;
    if (!*folder)
        return true;
    saved_runs_remember(folder);
    if (exit_reason == LEAVE_TO_BACKGROUND && !outcome->ended)
        return background_start(outcome, request, error);
    if (exit_reason == LEAVE_TO_MENU)
        return true;
    if (outcome->ended)
        cli_message("the run ended at tick %" PRIu64 ", and is saved in %s", outcome->tick, folder);
    else
        cli_message("saved at tick %" PRIu64 "; resume with: ecotone %s", outcome->tick,
                    path_for_shell(folder).text);
    bool has_finished = outcome->ended || outcome->tick >= outcome->stop;
    return exit_reason == LEAVE_DISCONNECTED || !has_finished ||
           cli_plot_finished_run(request, folder, error);
}

static bool find_pause(const Request *request, Preset preset, uint64_t *tick, Error *error)
{
    preset.ticks = request->ticks;
    preset.generations = request->generations;
    return preset_stop(&preset, tick, error) || error_at(error, "--generations");
}

/* A run that is to be saved must first finish its tick, which can take very long. */
static void await_save(ServerThread *thread, ExitReason *exit_reason)
{
    for (bool told = false; !server_thread_wait(thread, PATIENCE_SECONDS);) {
        if (told || (*exit_reason == LEAVE_TO_MENU && !signals_received()))
            continue;
        *exit_reason = signals_received() ? LEAVE_DISCONNECTED : *exit_reason;
        terminal_restore();
        cli_message("saving after this tick (press Ctrl-C%s to quit now, without saving)",
                    signals_received() ? "" : " twice");
        told = true;
    }
}

/* A finished run opens paused, and so does a fork that is only being looked at. */
static void pause_at_end(const Run *run, const Request *request, LoopOptions *loop_options,
                         Error *notice)
{
    uint64_t end = MAX(run->sim->tick, run->replay_until);
    if (loop_options->stop != NOT_GIVEN)
        return;
    if (run->folder && end > 0 && end == preset_headless_stop(&run->sim->preset)) {
        loop_options->stop = end;
        error_input(notice, "This run has finished. Space runs it on, and adds to its folder.");
    } else if (!run->folder && source_kind(request->source) == SOURCE_FOLDER) {
        loop_options->stop = end;
    }
}

static bool host_run(Terminal *terminal, const Request *request, ViewerOptions *visit, Error *error)
{
    Request on_screen = *request;
    on_screen.on_screen = true;
    on_screen.ticks = on_screen.generations = NOT_GIVEN; /* which here only say where to pause */
    on_screen.tell = add_to_notice;
    on_screen.show_progress = NULL;
    on_screen.listener = &visit->notice;
    Run run;
    LoopOptions loop_options = {.hardware = request->hardware};
    if (!run_start(&run, &on_screen, error) ||
        !find_pause(request, run.sim->preset, &loop_options.stop, error)) {
        run_close(&run);
        return false;
    }
    pause_at_end(&run, request, &loop_options, &visit->notice);
    Path folder = run.folder ? run.folder->directory.path : (Path){""};
    visit->folder = !run.folder && source_kind(request->source) == SOURCE_FOLDER ? request->source
                                                                                 : folder.text;
    visit->may_save = run.folder != NULL;
    ServerThread *thread = server_thread_start(&run, loop_options, &visit->socket, error);
    if (!thread)
        return false;

    bool viewed = viewer_run(terminal, visit, error);
    visit->folder = NULL;
    bool keep =
        visit->exit_reason == LEAVE_DISCONNECTED || visit->exit_reason == LEAVE_TO_BACKGROUND;
    if (keep)
        server_thread_save_at_end(thread);
    close(visit->socket);
    if (visit->exit_reason != LEAVE_TO_MENU)
        terminal_restore();
    if (keep || visit->may_save)
        await_save(thread, &visit->exit_reason);
    else
        server_thread_wait(thread, PATIENCE_SECONDS);
    RunOutcome outcome;
    return server_thread_finish(thread, &outcome, error) && viewed &&
           report_exit(request, &outcome, visit->exit_reason, error);
}

/* A sweep's run takes no viewers, and nor does the job of another user. Those are forked instead.
 */
static bool has_job_to_attach(const Request *request, Directory *folder, bool *here, Error *holder)
{
    return !request->out && source_kind(request->source) == SOURCE_FOLDER &&
           directory_open(folder, &working_directory, request->source, holder) &&
           folder_is_alive(folder, holder, here) && !folder_is_in_sweep(request->source) &&
           !folder_is_read_only(folder);
}

static bool watch(Terminal *terminal, const Request *request, ExitReason *exit_reason, Error *error)
{
    ViewerOptions visit = {.name = request->source, .exit_reason = LEAVE_TO_MENU};
    Directory folder = {0};
    bool here = true;
    bool watched = !has_job_to_attach(request, &folder, &here, error)
                       ? host_run(terminal, request, &visit, error)
                   : here ? attach(terminal, request, &folder, &visit, error)
                          : error_at(error, "to attach, log in to the run's host");
    directory_close(&folder);
    *exit_reason = visit.exit_reason;
    return watched;
}

/* A run that cannot start is no reason to leave the menu: the cause is shown there. */
static bool browse(Terminal *terminal, const Request *request, Error *error)
{
    Menu menu = {0};
    bool watched = true;
    Request chosen = *request;
    for (ExitReason exit_reason = LEAVE_TO_MENU;
         exit_reason == LEAVE_TO_MENU &&
         (watched = menu_run(terminal, &menu, &chosen.source, error)) && chosen.source;) {
        watched = watch(terminal, &chosen, &exit_reason, error);
        if (!watched && exit_reason == LEAVE_TO_MENU) {
            menu.problem = *error;
            watched = true;
        }
    }
    menu_close(&menu);
    return watched;
}

/* Bad input is named first, with or without a terminal. */
static bool refuse_without_terminal(const Request *request, Error *error)
{
    RunSource run_source = {0};
    bool sound = !request->source || (run_source_load(&run_source, request, 0, error) &&
                                      request_apply(request, &run_source.preset, NOT_GIVEN, error));
    run_source_free(&run_source);
    return sound &&
           error_input(error, "there is no terminal to draw on (use 'ecotone run %s' for CSV)",
                       request->source ? path_for_shell(request->source).text : "SOURCE");
}

bool command_watch(const Options *options, Error *error)
{
    Request request = options->request;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return refuse_without_terminal(&request, error);
    signals_catch();
    Terminal *terminal = terminal_open(options->bandwidth, error);
    if (!terminal)
        return false;
    ExitReason exit_reason = LEAVE_TO_MENU;
    bool shown = !request.source || watch(terminal, &request, &exit_reason, error);
    if (request.source) {
        /* What was set for one preset may mean nothing to the next. */
        request = request_default();
        request.hardware = options->request.hardware;
        request.save_options = options->request.save_options;
        request.tell = options->request.tell;
    }
    if (shown && exit_reason == LEAVE_TO_MENU)
        shown = browse(terminal, &request, error);
    terminal_close(terminal);
    return shown;
}
