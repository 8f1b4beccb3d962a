#include "run/session.h"

#include "core/machine.h"
#include "run/door.h"
#include "run/interrupt.h"
#include "run/saves.h"
#include "run/stage.h"

#define LISTEN_SECONDS 0.005 /* between looks at the sockets, when ticks come faster */
#define FLUSH_SECONDS 0.25

/* The charts get a report for each row of statistics. However rare the rows are, they also get one
 * each time the run grows by one part in this many, and at both ends of each generation. */
enum { CHART_PARTS = 128 };

static void mark_stale(Stage *stage)
{
    EACH_SEAT (seat, stage)
        (*seat)->stale = true;
}

/* Commands are obeyed in order, so the next is not read until a step or a short skip is over. */
static bool is_hearing(const Stage *stage)
{
    return !stage->step && machine_seconds() >= stage->frames_after;
}

static void hear(Stage *stage, Seat *seat)
{
    link_pump(&seat->link);
    Command command;
    while (is_hearing(stage) && seat_take(seat, stage_sim(stage), &command)) {
        Error refusal;
        if (!stage_obey(stage, seat, &command, &refusal))
            seat_tell(seat, &refusal);
        seat->draft.commands_done++;
        seat->next_frame = 0;
        mark_stale(stage);
    }
}

static bool has_left(const Seat *seat)
{
    return seat->link.broken && !link_has_message(&seat->link);
}

/* A job that nobody is in control of runs flat out, however its last viewer left it. */
static void clear_seats(Stage *stage)
{
    bool is_job = stage_is_job(stage);
    bool controlled = !is_job;
    for (size_t i = stage->seat_count; i-- > !is_job;) {
        if (has_left(stage->seats[i])) {
            seat_close(stage->seats[i]);
            stage->seats[i] = stage->seats[--stage->seat_count];
        }
    }
    EACH_SEAT (seat, stage)
        controlled |= is_job && seat_keeps_control(*seat);
    if (!controlled && (stage->course.paused || !isinf(stage->course.speed))) {
        stage->course.speed = HUGE_VAL;
        stage_set_paused(stage, false);
    }
}

static void admit(Stage *stage, int socket, bool as_guest)
{
    /* The viewer reads the earlier rows from the file. A failure is met again at the next flush. */
    if (socket >= 0)
        run_flush(stage->run, &(Error){0});
    Seat *seat = socket >= 0 ? seat_open(socket, &stage->run->sim->preset, as_guest) : NULL;
    if (seat && stage->seat_count < MAX_SEATS)
        stage->seats[stage->seat_count++] = seat;
    else
        seat_close(seat);
}

/* Waits until something is due, or a viewer has something to say. */
static void listen_until(Stage *stage, double deadline)
{
    const Folder *folder = stage->run->folder;
    struct pollfd watched[1 + MAX_SEATS] = {{folder ? folder->door : -1, POLLIN, 0}};
    for (size_t i = 0; i < stage->seat_count; i++) {
        const Seat *seat = stage->seats[i];
        watched[1 + i] = link_interest(&seat->link);
        deadline = link_has_message(&seat->link) ? 0 : MIN(deadline, seat_frame_due(seat));
    }
    double seconds =
        CLAMP(deadline - machine_seconds(), 0, 0.5); /* a signal may not end the wait */
    ppoll(watched, 1 + stage->seat_count, &(struct timespec){0, (long)(seconds * 1e9)}, NULL);

    if (watched[0].revents & POLLIN)
        admit(stage, door_admit(watched[0].fd), true);
    EACH_SEAT (seat, stage)
        hear(stage, *seat);
    clear_seats(stage);
}

static bool send_frames(Stage *stage, Error *error)
{
    for (size_t i = 0; i < stage->seat_count; i++) {
        Seat *seat = stage->seats[i];
        if (MAX(seat_frame_due(seat), stage->frames_after) > machine_seconds())
            continue;
        seat->draft.has_folder = stage->run->folder != NULL;
        seat->draft.course = stage->course;
        seat->draft.course.rate = stage->pacer.rate;
        seat->draft.course.horizon = stage->run->sim->tick;
        if (!inspection_look(&seat->inspection, stage_sim(stage), i, error) ||
            !seat_send_frame(seat, stage_sim(stage), error))
            return false;
    }
    return true;
}

static double next_tick_due(const Stage *stage)
{
    return stage->step || stage->course.goal ? 0
           : stage->course.paused            ? HUGE_VAL
                                             : stage->next_tick;
}

static uint64_t generation_age(const Sim *sim)
{
    return sim->plan.generation_ticks ? sim->tick % sim->plan.generation_ticks : UINT64_MAX;
}

static uint64_t ticks_due(const Stage *stage, double now)
{
    const Course *course = &stage->course;
    uint64_t tick = stage_sim(stage)->tick;
    if (now < next_tick_due(stage))
        return 0;
    double due = stage->step            ? 1
                 : course->goal         ? (double)(course->goal - tick)
                 : isinf(course->speed) ? HUGE_VAL
                                        : 1 + (now - stage->next_tick) * course->speed;
    uint64_t ticks = (uint64_t)MIN(due, (double)stage->pacer.batch);
    uint64_t unreported = generation_age(stage_sim(stage)) == 0 ? 0 : tick / CHART_PARTS;
    uint64_t to_next_row = stats_next_row(&stage->cadence, tick + 1) - tick;
    if (stage->seat_count > 0)
        ticks = MIN(ticks, stage->past ? unreported + 1 : MIN(unreported + 1, to_next_row));
    uint64_t stop = stage->past ? stage->run->sim->tick : stage->terms->stop;
    return tick < stop ? MIN(ticks, stop - tick) : ticks;
}

/* Between its rows, a world so slow that a batch is one tick has enough reports in its frames. */
static bool note_report(Stage *stage, uint64_t ticks, Error *error)
{
    if (stage->seat_count == 0)
        return true;
    Sim *sim = stage_sim(stage);
    bool has_row = !stage->past && stats_next_row(&stage->cadence, sim->tick) == sim->tick;
    bool has_grown = ticks > (sim->tick - ticks) / CHART_PARTS && stage->pacer.batch > 1;
    if (!has_row && !has_grown && generation_age(sim) > 1)
        return true;
    Report report;
    if (!(stage->past ? sim_report(sim, &report, error) : run_report(stage->run, &report, error)))
        return false;
    Span span = span_of(&report);
    EACH_SEAT (seat, stage)
        seat_note_report(*seat, &span, generation_age(sim) == 0);
    return true;
}

static bool advance(Stage *stage, uint64_t ticks, Error *error)
{
    for (size_t i = 0; i < MAX_SEATS; i++)
        sim_watch(stage_sim(stage), i,
                  i < stage->seat_count ? stage->seats[i]->inspection.watch : (Watch){0});
    return stage->past ? sim_advance(stage->past, ticks, error)
                       : run_advance(stage->run, ticks, error);
}

static bool run_due_ticks(Stage *stage, Error *error)
{
    double now = machine_seconds();
    uint64_t ticks = ticks_due(stage, now);
    if (ticks == 0)
        return true;
    Sim *sim = stage_sim(stage);
    uint64_t before = sim->tick;
    if (!advance(stage, ticks, error))
        return false;
    ticks = sim->tick - before;
    pacer_note(&stage->pacer, ticks, now);
    timeline_note(&stage->timeline, sim, machine_seconds() - now);
    stage->step = false;
    mark_stale(stage);

    /* Time that a slow world has lost is not made up later. */
    stage->next_tick = MAX(stage->next_tick + (double)ticks / stage->course.speed, now - 0.1);
    if (sim->ended || (sim->tick == stage->terms->stop && !stage->course.goal))
        stage_set_paused(stage, true);
    else if (sim->tick == stage->course.goal)
        stage_set_paused(stage, stage->course.paused);
    if (sim->tick == stage->run->sim->tick)
        stage_leave_past(stage);
    return ticks == 0 || note_report(stage, ticks, error);
}

static bool save_on_request(Stage *stage, Error *error)
{
    if (!interrupt_take_save())
        return true;
    if (stage_is_job(stage))
        return run_save(stage->run, error);
    Error notice;
    if (saves_keep(stage->run, &notice))
        error_input(&notice, "saved in %s", stage->run->folder->directory.path.text);
    seat_tell(stage->seats[0], &notice);
    return true;
}

static void pass_on_warning(Stage *stage)
{
    Error *warning = &stage->run->warning;
    if (!*warning->text)
        return;
    if (stage->terms->warn)
        stage->terms->warn(warning->text);
    EACH_SEAT (seat, stage)
        seat_tell(*seat, warning);
    *warning = (Error){0};
}

static bool flush(Stage *stage, Error *error)
{
    const Terms *terms = stage->terms;
    if (terms->before_flush)
        terms->before_flush();
    if (!run_flush(stage->run, error))
        return false;
    pass_on_warning(stage);
    if (terms->after_flush)
        terms->after_flush(stage->run->sim->tick, terms->stop, stage->pacer.rate);
    return true;
}

static bool is_over(const Stage *stage)
{
    const Sim *sim = stage->run->sim;
    if (stage_is_job(stage))
        return sim->tick >= stage->terms->stop || sim->ended || interrupt_signal();
    return stage->seat_count == 0 || has_left(stage->seats[0]);
}

static bool take_turns(Stage *stage, Error *error)
{
    for (double next_listen = 0, next_flush = 0; !is_over(stage);) {
        double now = machine_seconds();
        if (now >= next_listen || now < next_tick_due(stage)) {
            listen_until(stage, next_tick_due(stage));
            next_listen = machine_seconds() + LISTEN_SECONDS;
        }
        if (is_over(stage))
            break;
        bool flushes = now >= next_flush;
        next_flush = flushes ? now + FLUSH_SECONDS : next_flush;
        if (!send_frames(stage, error) || !save_on_request(stage, error) ||
            (flushes && !flush(stage, error)) || !run_due_ticks(stage, error))
            return false;
    }
    return true;
}

bool session_run(Run *run, const Terms *terms, Error *error)
{
    bool is_job = terms->owner < 0;
    Stage stage = {run, terms, .timeline = {is_job ? 0 : run->keeping.rewind},
                   .cadence = stats_cadence(&run->sim->preset),
                   .course.speed = is_job ? HUGE_VAL : run->sim->preset.world->pace};
    stage_set_paused(&stage, MAX(run->sim->tick, run->replay_until) == terms->stop);
    timeline_note(&stage.timeline, run->sim, 0);
    admit(&stage, terms->owner, false);
    /* The owner's first frame is of the world as it starts, however long the first tick takes. */
    while (!is_over(&stage) && !is_job && !stage.seats[0]->ready)
        listen_until(&stage, HUGE_VAL);
    if (!is_job)
        stage_skip_to(&stage, run->replay_until);

    bool sound = take_turns(&stage, error);
    EACH_SEAT (seat, &stage)
        seat_close(*seat);
    stage_leave_past(&stage);
    timeline_forget(&stage.timeline, 0);
    return sound;
}
