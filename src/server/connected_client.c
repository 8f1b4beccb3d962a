#include "server/connected_client.h"

#include "base/machine.h"
#include "base/version.h"
#include "config/preset_file.h"
#include "server/frame_builder.h"

#include <stdlib.h>
#include <unistd.h>

#define FRAME_SECONDS (1.0 / 30)

/* Drawing takes a core away from the simulation, so a run at full speed gets fewer frames. */
#define FULL_SPEED_FRAME_SECONDS (1.0 / 8)

/* The frame rate drops on a huge world, so that frames take at most this share of the time. */
#define MAX_FRAME_TIME_SHARE 0.04

#define CONTROL_TIMEOUT_SECONDS 3

enum { MAX_SPRITES = 1 << 22 };

/* The schedule is left out, since it may be huge and a viewer does not need it. */
static Hello *make_hello(Preset preset, bool is_job, size_t *size)
{
    Error error;
    preset.schedule.count = 0;
    char *text = file_write_to_string(preset_put, &preset, size, &error);
    Hello *hello = text ? calloc(1, sizeof *hello + *size) : NULL;
    if (hello) {
        *hello = (Hello){ECOTONE_VERSION, sizeof(Frame), sizeof(Command), is_job};
        memcpy(hello->preset, text, *size);
        *size += offsetof(Hello, preset);
    }
    free(text);
    return hello;
}

Client *client_open(int socket, const Preset *preset, bool is_job)
{
    size_t size = 0;
    Hello *hello = make_hello(*preset, is_job, &size);
    Client *client = hello ? calloc(1, sizeof *client) : NULL;
    if (client) {
        client->connection = connection_open(socket);
        client->in_control = !is_job;
        client->needs_frame = true;
        connection_send(&client->connection, hello, size);
    } else {
        close(socket);
    }
    free(hello);
    return client;
}

void client_close(Client *client)
{
    if (!client)
        return;
    connection_close(&client->connection);
    agent_copy_free(&client->copy);
    free(client);
}

static bool is_valid_view(const View *view, const World *world)
{
    return view_samples(view) <= MAX_SPRITES && view->trait <= world_trait_count(world) &&
           view->kind <= VIEW_DENSITY && view->colours <= BY_STRAIN && view->step_x >= 0 &&
           view->step_y >= 0 && isfinite(view->left + view->top + view->step_x + view->step_y);
}

static bool is_valid_stroke(const Stroke *stroke, const Sim *sim)
{
    return stroke->brush >= 0 && stroke->brush <= world_brush_count(sim->preset.world) &&
           stroke->radius >= 0 && isfinite(stroke->radius) && isfinite(stroke->x + stroke->y);
}

static bool is_valid_command(const Command *command, const Sim *sim)
{
    const World *world = sim->preset.world;
    const Param *params = world->params.row;
    switch (command->type) {
    case COMMAND_NEXT_FRAME:
    case COMMAND_VIEW:
        return is_valid_view(&command->view_request.view, world);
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
        return is_valid_stroke(&command->stroke, sim);
    default:
        return command->type <= COMMAND_RESTART;
    }
}

bool client_next_command(Client *client, const Sim *sim, Command *command)
{
    for (size_t size = 0; connection_has_message(&client->connection);) {
        Command *message = connection_receive(&client->connection, &size);
        bool valid = message && size == sizeof *message && is_valid_command(message, sim);
        if (valid)
            *command = *message;
        free(message);
        if (!valid) {
            connection_close(&client->connection);
            return false;
        }
        client->last_message_time = machine_seconds();
        if (command->type >= COMMAND_VIEW)
            return true;
        if (command->type == COMMAND_NEXT_FRAME) {
            client->view_request = command->view_request;
            client->ready = true;
        }
    }
    return false;
}

void client_notify(Client *client, const Error *notice)
{
    client->pending.notice = *notice;
    client->pending.notices++;
    client->needs_frame = true;
}

void client_add_report(Client *client, Twin twin, const StatsSpan *report, bool ends_generation)
{
    stats_span_list_add(&client->reports[twin].by_tick, report);
    if (ends_generation)
        stats_span_list_add(&client->reports[twin].by_generation, report);
}

void client_drop_reports(Client *client, Twin twin)
{
    stats_span_list_clear(&client->reports[twin].by_tick);
    stats_span_list_clear(&client->reports[twin].by_generation);
}

bool client_check_control(Client *client)
{
    if (client->in_control &&
        machine_seconds() - client->last_message_time > CONTROL_TIMEOUT_SECONDS) {
        Error notice;
        error_input(&notice, "This view stalled, so the job went on: o takes control again.");
        client_notify(client, &notice);
        client->in_control = false;
    }
    return client->in_control;
}

double client_frame_due(const Client *client)
{
    return client->needs_frame && client->ready ? client->next_frame_time : HUGE_VAL;
}

View client_view(const Client *client, const Sim *sim)
{
    View view = client->view_request.view;
    const AgentInfo *info = &client->inspection.inspected.info;
    Position at = project_point(&view.projection, info->at);
    if (client->view_request.follow && info->id)
        view_centre(&view, at.x, at.y, sim->plan.width, sim->plan.height);
    return view;
}

bool client_send_frame(Client *client, Sim *sim, View *view, Error *error)
{
    size_t size = frame_bytes(view);
    Frame *frame = malloc(size);
    if (!frame)
        return error_no_memory(error);
    *frame = client->pending;
    frame->reports = client->reports[frame->twin];
    frame->in_control = client->in_control;
    if (frame->twin == frame->active)
        frame->inspected = client->inspection.inspected;
    frame->view = *view;
    bool filled = frame_fill(frame, sim, error);
    if (filled)
        connection_send(&client->connection, frame, size);
    *view = frame->view;
    client_drop_reports(client, frame->twin);
    free(frame);
    return filled;
}

void client_schedule_frame(Client *client, double began)
{
    const Playback *playback = &client->pending.playback;
    bool full_speed = playback->target_tick || (!playback->paused && isinf(playback->speed));
    client->needs_frame = client->ready = false;
    client->next_frame_time = began + MAX(full_speed ? FULL_SPEED_FRAME_SECONDS : FRAME_SECONDS,
                                          (machine_seconds() - began) / MAX_FRAME_TIME_SHARE);
}
