#include "tui/viewer.h"

#include "tui/keys.h"
#include "tui/layout.h"
#include "tui/scene.h"

#include <stdlib.h>

typedef struct {
    Scene scene;
    Mailbox *mailbox;
    uint64_t commands_sent;
    uint64_t seed;
    Rect field;
    View view; /* the last one asked for */
} Viewer;

static void send(Viewer *viewer, Command command)
{
    viewer->commands_sent += mailbox_send(viewer->mailbox, &command, &viewer->scene.notice);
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

static void act(Viewer *viewer, Action action)
{
    Scene *scene = &viewer->scene;
    scene->notice = (Error){0};
    scene->help = action == ACTION_HELP && !scene->help;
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
    case ACTION_PREVIOUS:
    case ACTION_NEXT:
        sliders_choose(&scene->sliders, action == ACTION_NEXT ? 1 : -1);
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
        break;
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
    if (frame->commands_done == viewer->commands_sent) {
        scene->paused = frame->paused;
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

static Leaving converse(Viewer *viewer, Terminal *terminal)
{
    do {
        for (int key = terminal_key(); key; key = terminal_key()) {
            Action action = keys_action(IN_WORLD, key);
            if (action == ACTION_QUIT || action == ACTION_MENU)
                return action == ACTION_QUIT ? LEAVE_PROGRAM : LEAVE_TO_MENU;
            act(viewer, action);
        }
        Frame *frame = mailbox_take(viewer->mailbox);
        if (frame)
            receive(viewer, frame);
        show(viewer, terminal);
    } while (terminal_wait(mailbox_bell(viewer->mailbox)));
    return LEAVE_PROGRAM;
}

bool viewer_run(Terminal *terminal, Mailbox *mailbox, const Preset *preset, Leaving *leaving,
                Error *error)
{
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return error_no_memory(error);
    const World *world = preset->world;
    Plan plan = world->plan(&preset->params);
    viewer->mailbox = mailbox;
    viewer->seed = preset->seed;
    viewer->scene.preset = preset;
    viewer->scene.speed = world->pace;
    viewer->scene.camera = camera_open(world, &plan);
    viewer->scene.sliders = sliders_open(world, &preset->params);
    *leaving = converse(viewer, terminal);
    free(viewer->scene.frame);
    free(viewer);
    return true;
}
