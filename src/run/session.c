#include "run/session.h"

#include "core/machine.h"
#include "run/door.h"
#include "run/interrupt.h"
#include "run/pacer.h"
#include "run/saves.h"
#include "run/seat.h"

#include <inttypes.h>
#include <stdlib.h>

#define BATCH_SECONDS 0.02
#define LISTEN_SECONDS 0.005 /* between looks at the sockets, when ticks come faster */
#define FLUSH_SECONDS 0.25

enum { MAX_SEATS = 8 };

typedef struct {
    Run *run;
    const Terms *terms;
    Seat *seats[MAX_SEATS]; /* an owner has the first */
    size_t seat_count;
    uint64_t restarts;

    Pacer pacer;
    bool paused;
    bool step; /* one tick is due, though paused */
    double speed;
    double next_tick, next_listen, next_flush; /* when each is due */
} Session;

#define EACH_SEAT(seat, session) \
    for (Seat **seat = (session)->seats; seat < (session)->seats + (session)->seat_count; seat++)

static bool is_job(const Session *session)
{
    return session->terms->owner < 0;
}

static void set_paused(Session *session, bool paused)
{
    session->paused = paused;
    session->pacer = pacer_start(BATCH_SECONDS);
    session->next_tick = machine_seconds();
}

/* The preset as it was given, less the edits made on screen. */
static bool preset_for_restart(const Session *session, const Command *command, Preset *preset,
                               Error *error)
{
    if (!preset_copy(preset, &session->run->sim->preset, error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < preset->schedule.count; i++) {
        const Edit *edit = &preset->schedule.edit[i];
        if (edit->place != PLACE_NOWHERE && edit->kind != EDIT_RESEED)
            preset->schedule.edit[kept++] = *edit;
    }
    preset->schedule.count = kept;
    preset->params = command->restart.params;
    preset->seed = command->restart.seed;
    free(preset->parent);
    preset->parent = NULL;
    return preset_check(preset, error);
}

/* The old run goes on if the new one cannot start. A folder is never rewound: it keeps the old. */
static bool restart(Session *session, Seat *seat, const Command *command, Error *error)
{
    Run *run = session->run;
    if (is_job(session) || seat != session->seats[0])
        return error_input(error,
                           "a job cannot be restarted from here (fork one of its checkpoints)");
    Preset preset;
    Sim *sim = preset_for_restart(session, command, &preset, error)
                   ? sim_open(&preset, &session->terms->hardware, error)
                   : NULL;
    preset_free(&preset);
    if (!sim)
        return false;
    Error notice;
    bool had_folder = run->folder != NULL;
    if (had_folder)
        error_input(&notice, "s saves this restart as a new run; the old is kept in %s",
                    run->folder->path.text);
    if (had_folder && (!run_save(run, error) || !run_finish_record(run, error))) {
        sim_close(sim);
        return false;
    }
    if (had_folder)
        seat_tell(seat, &notice);
    sim_close(run->sim);
    run->sim = sim;
    session->restarts++;
    EACH_SEAT (each, session)
        (*each)->draft.generation_count = 0;
    return true;
}

static bool save(Run *run, Seat *seat, Error *error)
{
    if (!saves_keep(run, error))
        return false;
    Error notice;
    error_input(&notice, "saved tick %" PRIu64 " in %s", run->sim->tick, run->folder->path.text);
    seat_tell(seat, &notice);
    return true;
}

/* A command that cannot be obeyed is no reason to end the run: its viewer is told why. */
static bool obey(Session *session, Seat *seat, const Command *command, Error *refusal)
{
    Sim *sim = session->run->sim;
    if (command->type >= COMMAND_PAUSE && !seat->in_control)
        return error_input(refusal, "this view is read-only");
    switch (command->type) {
    case COMMAND_VIEW:
        seat->draft.view = command->view;
        return true;
    case COMMAND_CONTROL:
        seat->in_control = command->control;
        return true;
    case COMMAND_SAVE:
        return save(session->run, seat, refusal);
    case COMMAND_SPEED:
        session->speed = command->speed;
        set_paused(session, session->paused);
        return true;
    case COMMAND_SET:
        return sim_edit(sim,
                        (Edit){.param = &sim->preset.world->params.row[command->set.row],
                               .value = command->set.value},
                        refusal);
    case COMMAND_RESTART:
        return restart(session, seat, command, refusal);
    default:
        session->step = command->type == COMMAND_STEP;
        set_paused(session, command->type != COMMAND_RESUME);
        return true;
    }
}

static void mark_stale(Session *session)
{
    EACH_SEAT (seat, session)
        (*seat)->stale = true;
}

/* Commands are obeyed in order, so a step is taken before the next one is read. */
static void hear(Session *session, Seat *seat)
{
    link_pump(&seat->link);
    Command command;
    while (!session->step && seat_take(seat, session->run->sim->preset.world, &command)) {
        if (command.type == COMMAND_NEXT_FRAME) {
            seat->ready = true;
            continue;
        }
        Error refusal;
        if (!obey(session, seat, &command, &refusal))
            seat_tell(seat, &refusal);
        seat->draft.commands_done++;
        seat->next_frame = 0;
        mark_stale(session);
    }
}

static bool has_left(const Seat *seat)
{
    return seat->link.broken && !link_has_message(&seat->link);
}

/* A job that nobody is in control of runs flat out, however its last viewer left it. */
static void clear_seats(Session *session)
{
    bool controlled = false;
    for (size_t i = session->seat_count; i-- > !is_job(session);) {
        if (has_left(session->seats[i])) {
            seat_close(session->seats[i]);
            session->seats[i] = session->seats[--session->seat_count];
        }
    }
    EACH_SEAT (seat, session)
        controlled |= is_job(session) && seat_keeps_control(*seat);
    if (is_job(session) && !controlled && (session->paused || !isinf(session->speed))) {
        session->speed = HUGE_VAL;
        set_paused(session, false);
    }
}

static void admit(Session *session, int socket, bool as_guest)
{
    Seat *seat = socket >= 0 ? seat_open(socket, &session->run->sim->preset, as_guest) : NULL;
    if (seat && session->seat_count < MAX_SEATS)
        session->seats[session->seat_count++] = seat;
    else
        seat_close(seat);
}

/* Waits until something is due, or a viewer has something to say. */
static void listen_until(Session *session, double deadline)
{
    const Folder *folder = session->run->folder;
    struct pollfd watched[1 + MAX_SEATS] = {{folder ? folder->door : -1, POLLIN, 0}};
    for (size_t i = 0; i < session->seat_count; i++) {
        const Seat *seat = session->seats[i];
        watched[1 + i] = link_interest(&seat->link);
        deadline = link_has_message(&seat->link) ? 0 : MIN(deadline, seat_frame_due(seat));
    }
    double seconds =
        CLAMP(deadline - machine_seconds(), 0, 0.5); /* a signal may not end the wait */
    ppoll(watched, 1 + session->seat_count, &(struct timespec){0, (long)(seconds * 1e9)}, NULL);

    if (watched[0].revents & POLLIN)
        admit(session, door_admit(watched[0].fd), true);
    EACH_SEAT (seat, session)
        hear(session, *seat);
    clear_seats(session);
}

static bool send_frames(Session *session, Error *error)
{
    EACH_SEAT (each, session) {
        Seat *seat = *each;
        if (seat_frame_due(seat) > machine_seconds())
            continue;
        seat->draft.restarts = session->restarts;
        seat->draft.paused = session->paused;
        seat->draft.speed = session->speed;
        seat->draft.rate = session->pacer.rate;
        if (!seat_send_frame(seat, session->run, error))
            return false;
    }
    return true;
}

static double next_tick_due(const Session *session)
{
    return session->step ? 0 : session->paused ? HUGE_VAL : session->next_tick;
}

static uint64_t ticks_due(const Session *session, double now)
{
    if (now < next_tick_due(session))
        return 0;
    double due = session->step           ? 1
                 : isinf(session->speed) ? HUGE_VAL
                                         : 1 + (now - session->next_tick) * session->speed;
    uint64_t ticks = (uint64_t)MIN(due, (double)session->pacer.batch);
    uint64_t tick = session->run->sim->tick;
    return tick < session->terms->stop ? MIN(ticks, session->terms->stop - tick) : ticks;
}

static bool note_generation(Session *session, Error *error)
{
    Sim *sim = session->run->sim;
    if (session->seat_count == 0 || !sim->plan.generation_ticks ||
        sim->tick % sim->plan.generation_ticks != 0)
        return true;
    Report report;
    if (!sim_report(sim, &report, error))
        return false;
    EACH_SEAT (seat, session)
        seat_note_generation(*seat, &report);
    return true;
}

static bool run_due_ticks(Session *session, Error *error)
{
    double now = machine_seconds();
    uint64_t ticks = ticks_due(session, now);
    if (ticks == 0)
        return true;
    const Sim *sim = session->run->sim;
    uint64_t before = sim->tick;
    if (!run_advance(session->run, ticks, error))
        return false;
    ticks = sim->tick - before;
    pacer_note(&session->pacer, ticks, now);
    session->step = false;
    mark_stale(session);

    /* Time that a slow world has lost is not made up later. */
    session->next_tick = MAX(session->next_tick + (double)ticks / session->speed, now - 0.1);
    if (sim->ended || sim->tick == session->terms->stop)
        set_paused(session, true);
    return ticks == 0 || note_generation(session, error);
}

static bool keep_record(Session *session, double now, Error *error)
{
    const Terms *terms = session->terms;
    Run *run = session->run;
    bool asked = interrupt_take_save();
    if (asked && is_job(session) && !run_save(run, error))
        return false;
    if (asked && !is_job(session) && !save(run, session->seats[0], error))
        seat_tell(session->seats[0], error);
    if (now < session->next_flush)
        return true;
    session->next_flush = now + FLUSH_SECONDS;
    if (terms->before_flush)
        terms->before_flush();
    if (!run_flush(run, error))
        return false;
    if (terms->after_flush)
        terms->after_flush(run->sim->tick, terms->stop, session->pacer.rate);
    return true;
}

static bool is_over(const Session *session)
{
    const Sim *sim = session->run->sim;
    if (is_job(session))
        return sim->tick >= session->terms->stop || sim->ended || interrupt_signal();
    return session->seat_count == 0 || has_left(session->seats[0]);
}

static bool take_turn(Session *session, Error *error)
{
    double now = machine_seconds();
    if (now >= session->next_listen || now < next_tick_due(session)) {
        listen_until(session, next_tick_due(session));
        session->next_listen = machine_seconds() + LISTEN_SECONDS;
    }
    if (is_over(session))
        return true;
    return send_frames(session, error) && keep_record(session, now, error) &&
           run_due_ticks(session, error);
}

bool session_run(Run *run, const Terms *terms, Error *error)
{
    Session session = {run, terms,
                       .speed = terms->owner < 0 ? HUGE_VAL : run->sim->preset.world->pace};
    set_paused(&session, run->sim->tick == terms->stop);
    admit(&session, terms->owner, false);
    /* The owner's first frame is of the world as it starts, however long the first tick takes. */
    while (!is_over(&session) && !is_job(&session) && !session.seats[0]->ready)
        listen_until(&session, HUGE_VAL);

    bool sound = true;
    while (sound && !is_over(&session))
        sound = take_turn(&session, error);
    EACH_SEAT (seat, &session)
        seat_close(*seat);
    return sound;
}
