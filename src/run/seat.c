#include "run/seat.h"

#include "core/machine.h"
#include "run/preset_file.h"
#include "run/version.h"

#include <stdlib.h>
#include <unistd.h>

#define FRAME_SECONDS (1.0 / 30)

/* Drawing takes a core from a job that may be using them all, so one that only looks gets fewer. */
#define ONLOOKER_FRAME_SECONDS (1.0 / 8)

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

static bool is_sound(const Command *command, const World *world)
{
    if (command->type == COMMAND_VIEW) {
        const View *view = &command->view;
        return (uint64_t)view->columns * view->rows <= MOST_MARKS &&
               view->lens <= world->lenses.count && view->step_x > 0 && view->step_y > 0 &&
               isfinite(view->left + view->top + view->step_x + view->step_y);
    }
    if (command->type == COMMAND_SET && command->set.row < world->params.count) {
        const Param *param = &world->params.row[command->set.row];
        return param->timing == LIVE && command->set.value >= param->min &&
               command->set.value <= param->max;
    }
    return command->type == COMMAND_SPEED
               ? command->speed > 0
               : command->type <= COMMAND_RESTART && command->type != COMMAND_SET;
}

bool seat_take(Seat *seat, const World *world, Command *command)
{
    size_t size = 0;
    Command *message = link_take(&seat->link, &size);
    if (!message)
        return false;
    bool sound = size == sizeof *message && is_sound(message, world);
    if (sound)
        *command = *message;
    else
        link_close(&seat->link);
    free(message);
    return sound;
}

void seat_tell(Seat *seat, const Error *notice)
{
    seat->draft.notice = *notice;
    seat->draft.notices++;
    seat->stale = true;
}

void seat_note_generation(Seat *seat, const Report *report)
{
    Frame *draft = &seat->draft;
    if (draft->generation_count == FRAME_GENERATIONS)
        memmove(draft->generations, draft->generations + 1,
                --draft->generation_count * sizeof(Report));
    draft->generations[draft->generation_count++] = *report;
}

/* A paused world makes no frames of itself, so one is sent now and then just to be answered. */
bool seat_keeps_control(Seat *seat)
{
    double quiet = machine_seconds() - seat->last_frame;
    seat->stale |= seat->in_control && quiet > 1;
    if (seat->in_control && !seat->ready && quiet > PATIENCE_SECONDS) {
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

bool seat_send_frame(Seat *seat, Run *run, Error *error)
{
    double began = machine_seconds();
    Sim *sim = run->sim;
    size_t size = frame_bytes(&seat->draft.view);
    Frame *frame = malloc(size);
    if (!frame)
        return error_no_memory(error);
    *frame = seat->draft;
    frame->in_control = seat->in_control;
    frame->has_folder = run->folder != NULL;
    frame->hardware = sim_hardware(sim);
    frame->seed = sim->seed;
    frame->params = sim->params;
    frame->plan = sim->preset.world->plan(&sim->params);
    bool made = sim_report(sim, &frame->report, error) &&
                sim_sample(sim, &frame->view, frame_marks(frame), error);
    if (made)
        link_send(&seat->link, frame, size);
    free(frame);

    seat->draft.generation_count = 0;
    seat->stale = seat->ready = false;
    seat->last_frame = machine_seconds();
    seat->next_frame = began + MAX(seat->in_control ? FRAME_SECONDS : ONLOOKER_FRAME_SECONDS,
                                   (machine_seconds() - began) / FRAME_SHARE);
    return made;
}
