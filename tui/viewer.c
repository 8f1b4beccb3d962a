#include "tui/viewer.h"

#include "run/stats.h"
#include "tui/keys.h"
#include "tui/layout.h"
#include "tui/remote.h"
#include "tui/scene.h"

#include <stdlib.h>

typedef struct {
    Scene scene;
    Remote remote;
    uint64_t seed;
    Rect field;
    View view; /* the last one asked for */
} Viewer;

static void send(Viewer *viewer, Command command)
{
    remote_send(&viewer->remote, command);
}

static void change_speed(Viewer *viewer, int direction)
{
    static const double speeds[] = {0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, HUGE_VAL};
    int now = 0;
    while (speeds[now] < viewer->scene.speed)
        now++;
    viewer->scene.speed = speeds[CLAMP(now + direction, 0, (int)COUNT_OF(speeds) - 1)];
    send(viewer, (Command){COMMAND_SPEED, .speed = viewer->scene.speed});
}

static void move_slider(Viewer *viewer, int direction)
{
    Sliders *sliders = &viewer->scene.sliders;
    const Param *param = &sliders->world->params.row[sliders->chosen];
    if (sliders_move(sliders, direction, &viewer->scene.notice) && param->timing == LIVE)
        send(viewer,
             (Command){COMMAND_SET, .set = {sliders->chosen, sliders->shown.value[param->index]}});
}

static void move_camera(Camera *camera, Rect field, Action action)
{
    if (field.width == 0)
        return;
    if (action == ACTION_FIT)
        camera->row = HUGE_VAL;
    else if (action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT)
        camera_zoom(camera, field, action == ACTION_ZOOM_IN ? 2 : 0.5);
    else
        camera_pan(camera, field, (action == ACTION_PAN_RIGHT) - (action == ACTION_PAN_LEFT),
                   (action == ACTION_PAN_DOWN) - (action == ACTION_PAN_UP));
}

/* The keys that change the run. */
static void steer(Viewer *viewer, Action action)
{
    Scene *scene = &viewer->scene;
    switch (action) {
    case ACTION_PAUSE:
        scene->paused = !scene->paused;
        send(viewer, (Command){.type = scene->paused ? COMMAND_PAUSE : COMMAND_RESUME});
        break;
    case ACTION_STEP:
        scene->paused = true;
        send(viewer, (Command){.type = COMMAND_STEP});
        break;
    case ACTION_FASTER:
    case ACTION_SLOWER:
        change_speed(viewer, action == ACTION_FASTER ? 1 : -1);
        break;
    case ACTION_DECREASE:
    case ACTION_INCREASE:
        move_slider(viewer, action == ACTION_INCREASE ? 1 : -1);
        break;
    case ACTION_RESTART:
    case ACTION_RESEED:
        viewer->seed = action == ACTION_RESEED ? preset_fresh_seed() : viewer->seed;
        send(viewer, (Command){COMMAND_RESTART, .restart = {scene->sliders.restart, viewer->seed}});
        break;
    default:
        break;
    }
}

static void toggle_control(Viewer *viewer)
{
    Scene *scene = &viewer->scene;
    if (scene->role != ROLE_ONLOOKER && scene->role != ROLE_CONTROLLER)
        return;
    scene->role = scene->role == ROLE_ONLOOKER ? ROLE_CONTROLLER : ROLE_ONLOOKER;
    send(viewer, (Command){COMMAND_CONTROL, .control = scene->role == ROLE_CONTROLLER});
}

static void act(Viewer *viewer, Action action)
{
    Scene *scene = &viewer->scene;
    scene->notice = (Error){0};
    scene->help = action == ACTION_HELP && !scene->help;
    switch (action) {
    case ACTION_NONE:
    case ACTION_HELP:
        break;
    case ACTION_SAVE:
        send(viewer, (Command){.type = COMMAND_SAVE});
        break;
    case ACTION_CONTROL:
        toggle_control(viewer);
        break;
    case ACTION_PREVIOUS:
    case ACTION_NEXT:
        sliders_choose(&scene->sliders, action == ACTION_NEXT ? 1 : -1);
        break;
    case ACTION_CHART:
        scene->chart++;
        break;
    case ACTION_LENS:
        scene->lens = (scene->lens + 1) % (uint32_t)(scene->preset->world->lenses.count + 1);
        break;
    case ACTION_ZOOM_IN:
    case ACTION_ZOOM_OUT:
    case ACTION_FIT:
    case ACTION_PAN_LEFT:
    case ACTION_PAN_DOWN:
    case ACTION_PAN_UP:
    case ACTION_PAN_RIGHT:
        move_camera(&scene->camera, viewer->field, action);
        break;
    default:
        if (scene->role == ROLE_ONLOOKER)
            error_input(&scene->notice, "This view is read-only: o takes control.");
        else if (scene->role != ROLE_LEFT_BEHIND)
            steer(viewer, action);
    }
}

static void receive(Viewer *viewer, Frame *frame)
{
    Scene *scene = &viewer->scene;
    const Frame *last = scene->frame;
    if (last && last->restarts != frame->restarts)
        scene->by_tick.added = scene->by_generation.added = 0;
    if (frame->plan.width != scene->camera.width || frame->plan.height != scene->camera.height)
        scene->camera = camera_open(scene->preset->world, &frame->plan);
    if (frame->notices != (last ? last->notices : 0))
        scene->notice = frame->notice;

    /* A frame from before the latest command would undo it on screen. */
    if (frame->commands_done == viewer->remote.commands_sent) {
        scene->paused = frame->paused;
        scene->speed = frame->speed;
        if (scene->role == ROLE_CONTROLLER && !frame->in_control)
            scene->role = ROLE_ONLOOKER;
        sliders_follow(&scene->sliders, &frame->params);
    }
    for (size_t i = 0; i < frame->generation_count; i++)
        history_add(&scene->by_generation, &frame->generations[i]);
    history_add(&scene->by_tick, &frame->report);
    free(scene->frame);
    scene->frame = frame;
}

static bool same_view(const View *a, const View *b)
{
    return a->columns == b->columns && a->rows == b->rows && a->left == b->left &&
           a->top == b->top && a->step_x == b->step_x && a->step_y == b->step_y &&
           a->lens == b->lens;
}

static void show(Viewer *viewer, Terminal *terminal)
{
    Canvas *canvas = terminal_canvas(terminal);
    if (layout_fits(canvas->width, canvas->height)) {
        viewer->field =
            layout_panes(canvas->width, canvas->height, viewer->scene.preset->world).field;
        View view = camera_view(&viewer->scene.camera, viewer->field);
        view.lens = viewer->scene.lens;
        if (!same_view(&view, &viewer->view))
            send(viewer, (Command){COMMAND_VIEW, .view = view});
        viewer->view = view;
    }
    scene_draw(canvas, &viewer->scene);
    terminal_show(terminal);
}

/* Returns true if a key asks to leave. */
static bool take_keys(Viewer *viewer, Terminal *terminal, Visit *visit)
{
    for (int key = terminal_key(terminal); key; key = terminal_key(terminal)) {
        Action action = keys_action(IN_WORLD, key);
        if (action == ACTION_QUIT || action == ACTION_MENU || action == ACTION_BACKGROUND) {
            bool hands_over = action == ACTION_BACKGROUND && !viewer->remote.is_job;
            visit->leaving = action == ACTION_MENU ? LEAVE_TO_MENU
                             : hands_over          ? LEAVE_TO_BACKGROUND
                                                   : LEAVE_PROGRAM;
            return true;
        }
        visit->may_save |= action == ACTION_SAVE;
        if (viewer->scene.preset)
            act(viewer, action);
    }
    return false;
}

static void remember_row(void *context, const Report *row)
{
    Scene *scene = context;
    uint64_t generation = scene->preset->world->plan(&scene->preset->params).generation_ticks;
    if (generation && row->tick > 0 && row->tick % generation == 0)
        history_add(&scene->by_generation, row);
    else if (!generation)
        history_add(&scene->by_tick, row);
}

static void set_scene(Viewer *viewer, const Visit *visit)
{
    Scene *scene = &viewer->scene;
    const Preset *preset = &viewer->remote.preset;
    Plan plan = preset->world->plan(&preset->params);
    viewer->seed = preset->seed;
    scene->preset = preset;
    scene->role = viewer->remote.is_job ? ROLE_ONLOOKER : ROLE_OWNER;
    scene->speed = viewer->remote.is_job ? HUGE_VAL : preset->world->pace;
    scene->notice = visit->notice;
    scene->camera = camera_open(preset->world, &plan);
    scene->sliders = sliders_open(preset->world, &preset->params);
    stats_read_recent(visit->folder, preset->world, remember_row, scene);
}

/* The next frame is asked for only once the last is on the screen, so none queue up behind a slow
 * terminal. */
static void refresh(Viewer *viewer, Terminal *terminal, Visit *visit)
{
    bool first = !viewer->scene.preset;
    if (first)
        set_scene(viewer, visit);
    Frame *frame = remote_take_frame(&viewer->remote);
    if (frame) {
        receive(viewer, frame);
        visit->may_save |= frame->has_folder;
    }
    if (viewer->remote.link.broken)
        viewer->scene.role = ROLE_LEFT_BEHIND;
    show(viewer, terminal);
    if (frame || first)
        send(viewer, (Command){.type = COMMAND_NEXT_FRAME});
}

static bool converse(Viewer *viewer, Terminal *terminal, Visit *visit, Error *error)
{
    Remote *remote = &viewer->remote;
    do {
        if (!remote->preset.world && !remote_hear_greeting(remote, visit->name, error))
            return false;
        if (remote->preset.world)
            refresh(viewer, terminal, visit);
        if (remote->link.broken && !remote->is_job) {
            visit->leaving = LEAVE_PROGRAM;
            return true;
        }
        if (!terminal_wait(link_interest(&remote->link))) {
            visit->leaving = LEAVE_CUT_OFF;
            return true;
        }
    } while (!take_keys(viewer, terminal, visit));
    return true;
}

bool viewer_run(Terminal *terminal, Visit *visit, Error *error)
{
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return error_no_memory(error);
    viewer->remote.link = link_open(visit->socket);
    bool viewed = converse(viewer, terminal, visit, error);
    remote_close(&viewer->remote);
    free(viewer->scene.frame);
    free(viewer);
    return viewed;
}
