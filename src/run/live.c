#include "run/live.h"

#include "core/machine.h"
#include "run/pacer.h"
#include "run/recorder.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#define FRAME_SECONDS (1.0 / 30)

/* On a huge world frames come less often, so that making them takes at most this share of the time.
 */
#define FRAME_SHARE 0.1

typedef struct {
    Mailbox *mailbox;
    LiveOptions options;
    Preset preset; /* as it was given, for restarts */
    Sim *sim;      /* NULL after a failure */
    Recorder recorder;
    Error failure;

    Pacer pacer;
    double speed;
    double next_tick, next_frame; /* when each is due */
    bool step;                    /* one tick is due, though paused */
    bool stale;                   /* the viewer has not been sent the latest */
    Frame *draft;                 /* the next frame, less its marks */
} Live;

static void tell(Live *live, const Error *notice)
{
    live->draft->notice = *notice;
    live->draft->notices++;
    live->stale = true;
}

static void set_paused(Live *live, bool paused)
{
    live->draft->paused = paused;
    live->pacer = pacer_start(FRAME_SECONDS / 2);
    live->next_tick = machine_seconds();
}

/* The viewer stays, to show the last frame and the cause, and may restart. */
static void fail(Live *live, const Error *error)
{
    live->failure = *error;
    tell(live, error);
    recorder_close(&live->recorder, NULL, NULL);
    sim_close(live->sim);
    live->sim = NULL;
    set_paused(live, true);
}

static bool open_sim(Live *live, const Preset *preset, Error *error)
{
    Sim *sim = sim_open(preset, &live->options.hardware, error);
    if (!sim)
        return false;
    live->sim = sim;
    live->draft->hardware = sim_hardware(sim);
    live->draft->seed = preset->seed;

    live->draft->generation_count = 0;
    set_paused(live, live->draft->paused || live->options.pause_at == 0);
    if (!sim->gpu && sim->no_gpu.status != STATUS_DONE) {
        error_at(&sim->no_gpu, "using the CPU");
        tell(live, &sim->no_gpu);
    }
    return true;
}

/* The old run goes on if the new one cannot start. */
static void restart(Live *live, const Params *params, uint64_t seed)
{
    Error error;
    Sim *old = live->sim;
    Preset preset = live->preset;
    preset.params = *params;
    preset.seed = seed;
    if (!preset_check(&preset, &error) || !open_sim(live, &preset, &error)) {
        tell(live, &error);
        return;
    }
    live->draft->restarts++;
    if (live->recorder.csv) {
        if (recorder_close(&live->recorder, old, &error))
            error_input(&error, "%s keeps the run up to the restart; this one is not recorded",
                        live->options.folder);
        else
            live->failure = error;
        tell(live, &error);
    }
    sim_close(old);
}

static void set(Live *live, size_t row, double value)
{
    Error error;
    Edit edit = {.param = &live->preset.world->params.row[row], .value = value};
    if (!live->sim || sim_edit(live->sim, edit, &error))
        return;
    if (error.status == STATUS_BAD_INPUT)
        tell(live, &error);
    else
        fail(live, &error);
}

static void obey(Live *live, const Command *command)
{
    switch (command->type) {
    case COMMAND_PAUSE:
    case COMMAND_RESUME:
    case COMMAND_STEP:
        live->step = command->type == COMMAND_STEP;
        set_paused(live, command->type != COMMAND_RESUME);
        break;
    case COMMAND_SPEED:
        live->speed = command->speed;
        set_paused(live, live->draft->paused);
        break;
    case COMMAND_VIEW:
        live->draft->view = command->view;
        break;
    case COMMAND_SET:
        set(live, command->set.row, command->set.value);
        break;
    case COMMAND_RESTART:
        restart(live, &command->restart.params, command->restart.seed);
        break;
    }
    live->draft->commands_done++;
    live->stale = true;
    live->next_frame = 0;
}

static bool is_running(const Live *live)
{
    return live->sim && !live->sim->ended && (!live->draft->paused || live->step);
}

static uint64_t ticks_due(const Live *live, double now)
{
    if (!is_running(live))
        return 0;
    double due = 1;
    if (!live->draft->paused)
        due = now < live->next_tick ? 0
              : isinf(live->speed)  ? HUGE_VAL
                                    : 1 + (now - live->next_tick) * live->speed;
    uint64_t ticks = (uint64_t)MIN(due, (double)live->pacer.batch);

    uint64_t tick = live->sim->tick;
    uint64_t generation = live->sim->plan.generation_ticks;
    if (generation)
        ticks = MIN(ticks, generation - tick % generation);
    return tick < live->options.pause_at ? MIN(ticks, live->options.pause_at - tick) : ticks;
}

static bool note_generation(Live *live, Error *error)
{
    Frame *draft = live->draft;
    if (draft->generation_count == FRAME_GENERATIONS)
        memmove(draft->generations, draft->generations + 1,
                --draft->generation_count * sizeof(Report));
    return sim_report(live->sim, &draft->generations[draft->generation_count++], error);
}

static bool run_due_ticks(Live *live, Error *error)
{
    double now = machine_seconds();
    uint64_t ticks = ticks_due(live, now);
    if (ticks == 0)
        return true;
    Sim *sim = live->sim;
    uint64_t before = sim->tick;
    if (!recorder_advance(&live->recorder, sim, ticks, error))
        return false;
    ticks = sim->tick - before;
    pacer_note(&live->pacer, ticks, now);
    live->step = false;
    live->stale = true;

    /* Time that a slow world has lost is not made up later. */
    live->next_tick = MAX(live->next_tick + (double)ticks / live->speed, now - 0.1);
    if (sim->ended || sim->tick == live->options.pause_at)
        set_paused(live, true);
    uint64_t generation = sim->plan.generation_ticks;
    return !(ticks && generation && sim->tick % generation == 0) || note_generation(live, error);
}

static bool post_frame(Live *live, Error *error)
{
    double began = machine_seconds();
    Frame *draft = live->draft;
    size_t marks = (size_t)draft->view.columns * draft->view.rows;
    Frame *frame = calloc(1, sizeof *frame + marks * sizeof(Mark));
    if (!frame)
        return error_no_memory(error);
    if (live->sim) {
        draft->params = live->sim->params;
        draft->plan = live->preset.world->plan(&draft->params);
        draft->rate = live->pacer.rate;
        if (!sim_report(live->sim, &draft->report, error) ||
            !sim_sample(live->sim, &draft->view, frame->marks, error) ||
            !recorder_flush(&live->recorder, live->sim, error)) {
            free(frame);
            return false;
        }
    }
    *frame = *draft;
    mailbox_post(live->mailbox, frame);
    draft->generation_count = 0;
    live->stale = false;
    live->next_frame = began + MAX(FRAME_SECONDS, (machine_seconds() - began) / FRAME_SHARE);
    return true;
}

/* While the world runs, no frame is made for a viewer that has not taken the last. */
static bool post_due_frame(Live *live, Error *error)
{
    if (!live->stale || machine_seconds() < live->next_frame)
        return true;
    if (is_running(live) && live->next_frame > 0 && mailbox_is_full(live->mailbox)) {
        live->next_frame += FRAME_SECONDS;
        return true;
    }
    return post_frame(live, error);
}

static double next_deadline(const Live *live)
{
    double deadline = live->stale ? live->next_frame : HUGE_VAL;
    if (is_running(live))
        deadline = MIN(deadline, live->draft->paused ? 0 : live->next_tick);
    return deadline;
}

static void live_free(Live *live)
{
    recorder_close(&live->recorder, NULL, NULL);
    sim_close(live->sim);
    preset_free(&live->preset);
    free(live->draft);
    free(live);
}

/* Commands are obeyed in order, so a step is taken before the next one is read. */
static bool take_mail(Live *live)
{
    Command command;
    Mail mail = mailbox_next(live->mailbox, next_deadline(live), &command);
    for (; mail == MAIL_COMMAND; mail = mailbox_next(live->mailbox, 0, &command)) {
        obey(live, &command);
        if (command.type == COMMAND_STEP)
            break;
    }
    return mail != MAIL_HUNG_UP;
}

static void *serve(void *argument)
{
    Live *live = argument;
    Error error;
    while (take_mail(live)) {
        if (!post_due_frame(live, &error) || !run_due_ticks(live, &error))
            fail(live, &error);
    }
    if (!recorder_close(&live->recorder, live->sim, &error))
        live->failure = error;

    Mailbox *mailbox = live->mailbox;
    error = live->failure;
    live_free(live);
    mailbox_leave(mailbox, &error);
    return NULL;
}

/* Signals are for the viewer's thread, whose wait they should interrupt. */
static bool spawn(Live *live, Error *error)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    int result = pthread_create(&thread, NULL, serve, live);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (result != 0)
        return error_failed(error, "cannot start a thread: %s", strerror(result));
    pthread_detach(thread);
    return true;
}

static bool prepare(Live *live, const Preset *preset, Error *error)
{
    live->speed = preset->world->pace;
    live->draft = calloc(1, sizeof *live->draft);
    if (!live->draft)
        return error_no_memory(error);
    if (!preset_copy(&live->preset, preset, error) || !open_sim(live, preset, error))
        return false;
    const char *folder = live->options.folder;
    return !folder || recorder_open_folder(&live->recorder, folder, live->sim, error);
}

Mailbox *live_start(const Preset *preset, const LiveOptions *options, Error *error)
{
    Live *live = calloc(1, sizeof *live);
    if (!live) {
        error_no_memory(error);
        return NULL;
    }
    live->options = *options;
    Mailbox *mailbox = prepare(live, preset, error) ? mailbox_open(error) : NULL;
    live->mailbox = mailbox;
    if (mailbox && spawn(live, error))
        return mailbox;
    if (mailbox) {
        mailbox_leave(mailbox, NULL);
        mailbox_hang_up(mailbox, 0, error);
    }
    live_free(live);
    return NULL;
}
