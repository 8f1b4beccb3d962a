/* `ecotone [SOURCE]`: shows the menu, and starts or attaches to the run that the viewer shows. */
#include "base/signals.h"
#include "cli/background.h"
#include "cli/commands.h"
#include "cli/plot.h"
#include "cli/rebuild.h"
#include "cli/twin_sweep.h"
#include "config/catalogue.h"
#include "store/folder_socket.h"
#include "store/run_source.h"
#include "store/run_start.h"
#include "store/versus.h"
#include "tui/menu.h"
#include "tui/sweep/sweep_viewer.h"
#include "tui/viewer.h"

#include <inttypes.h>
#include <unistd.h>

/* How long to wait for a tick in progress, when there is nothing to save. */
#define TICK_WAIT_SECONDS 0.2

/* The viewer would hide stderr, so messages from start-up are shown as a notice in the viewer. */
static void add_to_notice(void *notify_context, const char *text)
{
    Error *notice = notify_context;
    Error before = *notice;
    error_input(notice, "%s%s%s", before.text, *before.text ? "; " : "", text);
}

static bool attach(Terminal *terminal, const Request *request, const Directory *folder,
                   ViewerOptions *viewer, Error *error)
{
    if (request_changes_run(request))
        return error_input(error,
                           "%s is running: attach without options, and take control to edit it",
                           request->source);
    viewer->socket = folder_socket_connect(folder, error);
    viewer->folder = request->source;
    viewer->rebuild = NULL;
    if (viewer->socket < 0)
        return false;
    bool viewed = viewer_run(terminal, viewer, error);
    close(viewer->socket);
    return viewed;
}

static bool keeps_terminal(ExitReason exit_reason)
{
    return exit_reason == LEAVE_TO_MENU || exit_reason == LEAVE_TO_REBUILT_WORLD;
}

static bool report_exit(const Request *request, const RunOutcome *outcome, ExitReason exit_reason,
                        Error *error)
{
    const char *folder = outcome->folder.text;
    if (*outcome->twin_folder.text)
        saved_runs_remember(outcome->twin_folder.text);
    if (*outcome->twin_folder.text && !keeps_terminal(exit_reason))
        cli_message("the other twin is saved in %s", outcome->twin_folder.text);
    if (!*folder)
        return true;
    saved_runs_remember(folder);
    if (exit_reason == LEAVE_TO_BACKGROUND && !outcome->ended)
        return background_start(outcome, request, error);
    if (keeps_terminal(exit_reason))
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

static bool find_pause_tick(const Request *request, Preset preset, uint64_t *tick, Error *error)
{
    preset.ticks = request->ticks;
    preset.generations = request->generations;
    return preset_stop(&preset, tick, error) || error_at(error, "--generations");
}

/* A run must finish its current tick before it can be saved, which can take very long. */
static void wait_for_save(ServerThread *thread, ExitReason *exit_reason)
{
    for (bool warned = false; !server_thread_wait(thread, TICK_WAIT_SECONDS);) {
        if (warned || (keeps_terminal(*exit_reason) && !signals_received()))
            continue;
        *exit_reason = signals_received() ? LEAVE_DISCONNECTED : *exit_reason;
        terminal_restore();
        cli_message("saving after this tick (press Ctrl-C%s to quit now, without saving)",
                    signals_received() ? "" : " twice");
        warned = true;
    }
}

/* A finished run opens paused, and so does an unrecorded fork of a run folder. */
static void pause_at_end(const Run *run, const Request *request, LoopOptions *loop, Error *notice)
{
    uint64_t end = MAX(run->sim->tick, run->replay_until);
    if (loop->stop != NOT_GIVEN)
        return;
    if (run->folder && end > 0 && end == preset_headless_stop(&run->sim->preset)) {
        loop->stop = end;
        error_input(notice, "This run has finished. Space runs it on, and adds to its folder.");
    } else if (!run->folder && source_kind(request->source) == SOURCE_FOLDER) {
        loop->stop = end;
    }
}

static bool start_twin(Run *twin, const Run *run, const Request *request, Error *error)
{
    *twin = (Run){.save_options = run->save_options};
    if (request->versus_count == 0)
        return true;
    uint64_t now = MAX(run->sim->tick, run->replay_until);
    twin->sim = versus_open(run->sim, request, now, error);
    return twin->sim && sim_stop_at_until(twin->sim, now, error);
}

/* The values that the preset itself has, before any --set. A saved run has no others. */
static Params preset_values(const Request *request, const Preset *running)
{
    Preset preset = {0};
    bool is_loaded = request->assignment_count > 0 &&
                     source_kind(request->source) == SOURCE_PRESET &&
                     catalogue_load(&preset, request->source, &(Error){0}) &&
                     world_base(preset.world) == world_base(running->world);
    Params params = is_loaded ? preset.params : running->params;
    preset_free(&preset);
    return params;
}

static bool start_on_screen(Run *run, const Request *request, LoopOptions *loop, Error *notice,
                            Error *error)
{
    Request on_screen = *request;
    on_screen.on_screen = true;
    on_screen.ticks = on_screen.generations = NOT_GIVEN; /* these only set the pause tick */
    on_screen.notify = add_to_notice;
    on_screen.show_progress = NULL;
    on_screen.notify_context = notice;
    if (run_start(run, &on_screen, error) &&
        find_pause_tick(request, run->sim->preset, &loop->stop, error) &&
        start_twin(loop->twin, run, request, error)) {
        pause_at_end(run, request, loop, notice);
        return true;
    }
    run_close(run);
    run_close(loop->twin);
    return false;
}

static bool run_and_view(Terminal *terminal, const Request *request, ViewerOptions *viewer,
                         Error *error)
{
    static TwinSweeps sweeps; /* the thread may outlive this call */
    sweeps = (TwinSweeps){request->hardware};
    Run run;
    LoopOptions loop = {
        .hardware = request->hardware, .twin = &(Run){0}, twin_sweep_start, &sweeps};
    if (!start_on_screen(&run, request, &loop, &viewer->notice, error))
        return false;
    Params values = preset_values(request, &run.sim->preset);
    viewer->preset_values = &values;
    Path folder = run.folder ? run.folder->directory.path : (Path){""};
    viewer->folder = !run.folder && source_kind(request->source) == SOURCE_FOLDER ? request->source
                                                                                  : folder.text;
    viewer->may_save = run.folder != NULL;
    ServerThread *thread = server_thread_start(&run, loop, &viewer->socket, error);
    if (!thread)
        return false;

    bool viewed = viewer_run(terminal, viewer, error);
    viewer->folder = NULL;
    viewer->preset_values = NULL;
    bool must_save =
        viewer->exit_reason == LEAVE_DISCONNECTED || viewer->exit_reason == LEAVE_TO_BACKGROUND;
    if (must_save)
        server_thread_save_at_end(thread);
    close(viewer->socket);
    if (!keeps_terminal(viewer->exit_reason))
        terminal_restore();
    if (must_save || viewer->may_save)
        wait_for_save(thread, &viewer->exit_reason);
    else
        server_thread_wait(thread, TICK_WAIT_SECONDS);
    if (*sweeps.last.text && !keeps_terminal(viewer->exit_reason))
        cli_message("%s", sweeps.last.text);
    RunOutcome outcome;
    return server_thread_finish(thread, &outcome, error) && viewed &&
           report_exit(request, &outcome, viewer->exit_reason, error);
}

/* A viewer cannot attach to a sweep's run or to another user's job. It forks those instead. */
static bool has_job_to_attach(const Request *request, Directory *folder, bool *here, Error *error)
{
    return !request->out && source_kind(request->source) == SOURCE_FOLDER &&
           directory_open(folder, &working_directory, request->source, error) &&
           folder_is_locked(folder, error, here) && !folder_is_in_sweep(request->source) &&
           !folder_is_read_only(folder);
}

static bool watch_once(Terminal *terminal, Rebuild *rebuild, ExitReason *exit_reason, Error *error)
{
    const Request copy = rebuild->request; /* a rebuild changes the original */
    const Request *request = &copy;
    ViewerOptions viewer = {
        .name = request->source, .notice = rebuild->notice, rebuild_world, rebuild, LEAVE_TO_MENU};
    Directory folder = {0};
    bool here = true;
    bool watched = !has_job_to_attach(request, &folder, &here, error)
                       ? run_and_view(terminal, request, &viewer, error)
                   : here ? attach(terminal, request, &folder, &viewer, error)
                          : error_at(error, "to attach, log in to the run's host");
    directory_close(&folder);
    *exit_reason = viewer.exit_reason;
    return watched;
}

static bool watch(Terminal *terminal, Rebuild *rebuild, ExitReason *exit_reason, Error *error)
{
    bool watched = true;
    do
        watched = watch_once(terminal, rebuild, exit_reason, error);
    while (watched && *exit_reason == LEAVE_TO_REBUILT_WORLD);
    return watched;
}

/* A run of the sweep is opened through its run.ini, so it starts from tick 0 and writes nothing. */
static bool watch_sweep(Terminal *terminal, const Request *request, ExitReason *exit_reason,
                        Error *error)
{
    if (request_changes_run(request) || request->out)
        return error_input(
            error, "%s is a sweep: open it without options, or change it with 'ecotone sweep'",
            request->source);
    SweepViewer *viewer = sweep_viewer_open(request->source, error);
    Error notice = {0};
    for (ChosenRun chosen; viewer && *exit_reason == LEAVE_TO_MENU;) {
        sweep_viewer_run(viewer, terminal, &notice, &chosen);
        if (!*chosen.preset.text)
            break;
        Rebuild rebuild = {*request};
        rebuild.request.source = chosen.preset.text;
        rebuild.request.ticks = chosen.stop;
        error_input(&rebuild.notice, "m goes back to the sweep.");
        notice = watch(terminal, &rebuild, exit_reason, error) ? (Error){0} : *error;
    }
    bool ok = viewer && (*exit_reason == LEAVE_TO_MENU || !*notice.text);
    sweep_viewer_close(viewer);
    *exit_reason = LEAVE_PROGRAM;
    return ok;
}

static bool source_is_sweep(const Request *request)
{
    return request->source && source_kind(request->source) == SOURCE_FOLDER &&
           folder_holds_sweep(request->source);
}

/* If a run cannot start, the menu stays open and shows the error. */
static bool menu_loop(Terminal *terminal, const Request *request, Error *error)
{
    Menu menu = {0};
    bool watched = true;
    Request chosen = *request;
    for (ExitReason exit_reason = LEAVE_TO_MENU;
         exit_reason == LEAVE_TO_MENU &&
         (watched = menu_run(terminal, &menu, &chosen.source, error)) && chosen.source;) {
        watched = watch(terminal, &(Rebuild){chosen}, &exit_reason, error);
        if (!watched && exit_reason == LEAVE_TO_MENU) {
            menu.problem = *error;
            watched = true;
        }
    }
    menu_close(&menu);
    return watched;
}

/* Checks the source and options first, so that their errors are reported even with no terminal. */
static bool fail_without_terminal(const Request *request, Error *error)
{
    if (source_is_sweep(request))
        return error_input(error,
                           "there is no terminal to draw the sweep on (use 'ecotone status %s')",
                           path_for_shell(request->source).text);
    RunSource source = {0};
    bool ok = !request->source || (run_source_load(&source, request, 0, error) &&
                                   request_apply(request, &source.preset, NOT_GIVEN, error));
    run_source_free(&source);
    return ok &&
           error_input(error, "there is no terminal to draw on (use 'ecotone run %s' for CSV)",
                       request->source ? path_for_shell(request->source).text : "SOURCE");
}

bool command_watch(const Options *options, Error *error)
{
    Request request = options->request;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return fail_without_terminal(&request, error);
    signals_catch();
    Terminal *terminal = terminal_open(options->bandwidth, error);
    if (!terminal)
        return false;
    ExitReason exit_reason = LEAVE_TO_MENU;
    bool shown = source_is_sweep(&request)
                     ? watch_sweep(terminal, &request, &exit_reason, error)
                     : !request.source || watch(terminal, &(Rebuild){request}, &exit_reason, error);
    if (request.source) {
        /* Options that were given for one preset may not apply to the next. */
        request = request_default();
        request.hardware = options->request.hardware;
        request.save_options = options->request.save_options;
        request.notify = options->request.notify;
    }
    if (shown && exit_reason == LEAVE_TO_MENU)
        shown = menu_loop(terminal, &request, error);
    terminal_close(terminal);
    return shown;
}
