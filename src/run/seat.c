#include "run/seat.h"

#include "core/machine.h"
#include "run/frame.h"
#include "run/preset_file.h"
#include "run/version.h"

#include <stdlib.h>
#include <unistd.h>

#define FRAME_SECONDS (1.0 / 30)

/* Drawing takes a core from a run that may be using them all, so one at full speed gets fewer. */
#define FLAT_OUT_FRAME_SECONDS (1.0 / 8)

/* On a huge world frames come less often, so that making them takes at most this share of the time.
 */
#define FRAME_SHARE 0.04

#define PATIENCE_SECONDS 3

enum { MOST_MARKS = 1 << 22 };

/* The schedule may be huge, and a viewer has no use for it. */
static Greeting *greeting_for(Preset preset, bool is_job, size_t *size)
{
    Error error;
    preset.schedule.count = 0;
    char *text = preset_text(&preset, size, &error);
    Greeting *greeting = text ? calloc(1, sizeof *greeting + *size) : NULL;
    if (greeting) {
        *greeting = (Greeting){ECOTONE_VERSION, sizeof(Frame), sizeof(Command), is_job};
        memcpy(greeting->preset, text, *size);
        *size += offsetof(Greeting, preset);
    }
    free(text);
    return greeting;
}

Seat *seat_open(int socket, const Preset *preset, bool is_job)
{
    size_t size = 0;
    Greeting *greeting = greeting_for(*preset, is_job, &size);
    Seat *seat = greeting ? calloc(1, sizeof *seat) : NULL;
    if (seat) {
        seat->link = link_open(socket);
        seat->in_control = !is_job;
        seat->stale = true;
        link_send(&seat->link, greeting, size);
    } else {
        close(socket);
    }
    free(greeting);
    return seat;
}

void seat_close(Seat *seat)
{
    if (seat)
        link_close(&seat->link);
    free(seat);
}

static bool is_sound_view(const View *view, const World *world)
{
    return view_samples(view) <= MOST_MARKS && view->lens <= world->lenses.count &&
           view->kind <= VIEW_CROWDS && view->step_x >= 0 && view->step_y >= 0 &&
           isfinite(view->left + view->top + view->step_x + view->step_y);
}

static bool is_sound_stroke(const Stroke *stroke, const Sim *sim)
{
    return stroke->brush >= 0 && stroke->brush < world_brush_count(sim->preset.world) &&
           stroke->radius >= 0 && isfinite(stroke->radius) && isfinite(stroke->x + stroke->y);
}

static bool is_sound(const Command *command, const Sim *sim)
{
    const World *world = sim->preset.world;
    const Param *params = world->params.row;
    switch (command->type) {
    case COMMAND_NEXT_FRAME:
    case COMMAND_VIEW:
        return is_sound_view(&command->gaze.view, world);
    case COMMAND_PICK:
        return isfinite(command->pick.x + command->pick.y + command->pick.reach);
    case COMMAND_SPEED:
        return command->speed > 0;
    case COMMAND_SEEK:
        return isfinite(command->seek.amount);
    case COMMAND_SET:
        return command->set.row < world->params.count && params[command->set.row].timing == LIVE &&
               command->set.value >= params[command->set.row].min &&
               command->set.value <= params[command->set.row].max;
    case COMMAND_PAINT:
        return is_sound_stroke(&command->stroke, sim);
    default:
        return command->type <= COMMAND_RESTART;
    }
}

bool seat_take(Seat *seat, const Sim *sim, Command *command)
{
    for (size_t size = 0; link_has_message(&seat->link);) {
        Command *message = link_take(&seat->link, &size);
        bool sound = message && size == sizeof *message && is_sound(message, sim);
        if (sound)
            *command = *message;
        free(message);
        if (!sound) {
            link_close(&seat->link);
            return false;
        }
        seat->last_heard = machine_seconds();
        if (command->type >= COMMAND_VIEW)
            return true;
        if (command->type == COMMAND_NEXT_FRAME) {
            seat->gaze = command->gaze;
            seat->ready = true;
        }
    }
    return false;
}

void seat_tell(Seat *seat, const Error *notice)
{
    seat->draft.notice = *notice;
    seat->draft.notices++;
    seat->stale = true;
}

void seat_note_report(Seat *seat, const Span *report, bool ends_generation)
{
    span_list_add(&seat->draft.by_tick, report);
    if (ends_generation)
        span_list_add(&seat->draft.by_generation, report);
}

void seat_drop_reports(Seat *seat)
{
    span_list_clear(&seat->draft.by_tick);
    span_list_clear(&seat->draft.by_generation);
}

bool seat_keeps_control(Seat *seat)
{
    if (seat->in_control && machine_seconds() - seat->last_heard > PATIENCE_SECONDS) {
        Error notice;
        error_input(&notice, "This view stalled, so the job went on: o takes control again.");
        seat_tell(seat, &notice);
        seat->in_control = false;
    }
    return seat->in_control;
}

double seat_frame_due(const Seat *seat)
{
    return seat->stale && seat->ready ? seat->next_frame : HUGE_VAL;
}

static View view_for(const Seat *seat, const Sim *sim)
{
    View view = seat->gaze.view;
    const Dossier *dossier = &seat->inspection.subject.dossier;
    Place at = eye_project(&view.eye, dossier->at);
    if (seat->gaze.follow && dossier->id)
        view_centre(&view, at.x, at.y, sim->plan.width, sim->plan.height);
    return view;
}

bool seat_send_frame(Seat *seat, Sim *sim, Error *error)
{
    double began = machine_seconds();
    size_t size = frame_bytes(&seat->gaze.view);
    Frame *frame = malloc(size);
    if (!frame)
        return error_no_memory(error);
    *frame = seat->draft;
    frame->in_control = seat->in_control;
    frame->subject = seat->inspection.subject;
    frame->view = view_for(seat, sim);
    bool made = frame_fill(frame, sim, error);
    if (made)
        link_send(&seat->link, frame, size);
    free(frame);

    const Course *course = &seat->draft.course;
    bool flat_out = course->goal || (!course->paused && isinf(course->speed));
    seat_drop_reports(seat);
    seat->stale = seat->ready = false;
    seat->next_frame = began + MAX(flat_out ? FLAT_OUT_FRAME_SECONDS : FRAME_SECONDS,
                                   (machine_seconds() - began) / FRAME_SHARE);
    return made;
}
