#include "tui/viewer.h"

#include "base/machine.h"
#include "tui/input/dispatch.h"
#include "tui/panes/screen.h"
#include "tui/state/history_loader.h"

#include <stdlib.h>
#include <time.h>

#define RADIANS_A_FRAME 0.008
#define FLASH_SECONDS 0.25
#define STILL_HERE_SECONDS 1

/* At full speed, drawing may take this share of one core from the simulation. */
#define DRAWING_SHARE 0.03

typedef struct {
    Controls controls;
    HistoryLoader *loader;    /* NULL once the folder's statistics are in the charts */
    ViewRequest view_request; /* the last one asked for */
    bool redraw;              /* the scene has changed */
    bool owes_request;        /* for the next frame, once this one is on the screen */
    double request_after, last_spoke;
    KeyPress early[64]; /* typed before the greeting came */
    size_t early_count;
    double work; /* this thread's processor time at the last request */
} Viewer;

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void follow(Scene *scene, const Frame *frame)
{
    Position at = project_point(&frame->view.projection, frame->inspected.info.at);
    scene->camera.x = scene->tools.x = at.x;
    scene->camera.y = scene->tools.y = at.y;
}

static void remember(Scene *scene, const Frame *frame)
{
    for (size_t i = 0; i < frame->by_tick.count; i++)
        history_add(&scene->by_tick, &frame->by_tick.span[i]);
    for (size_t i = 0; i < frame->by_generation.count; i++)
        history_add(&scene->by_generation, &frame->by_generation.span[i]);
    StatsSpan now = stats_span_of(&frame->report);
    uint64_t generation_ticks = frame->plan.generation_ticks;
    history_add(&scene->by_tick, &now);
    if (generation_ticks && now.tick > 0 && now.tick % generation_ticks == 0)
        history_add(&scene->by_generation, &now);
}

static void receive(Controls *controls, Frame *frame)
{
    Scene *scene = &controls->scene;
    const Frame *last = scene->frame;
    if (last && last->playback.branches != frame->playback.branches) {
        history_cut(&scene->by_tick, frame->playback.branched_at);
        history_cut(&scene->by_generation, frame->playback.branched_at);
    }
    if (frame->plan.width != scene->camera.width || frame->plan.height != scene->camera.height)
        scene->camera = camera_open(scene->preset->world, &frame->plan);
    scene->camera.agents = frame->plan.agents;
    if (frame->notices != (last ? last->notices : 0))
        scene->notice = frame->notice;

    /* A frame from before the latest command would undo it on screen. */
    if (frame->commands_done == controls->server_connection.commands_sent) {
        scene->paused = frame->playback.paused;
        scene->speed = frame->playback.speed;
        if (scene->role == ROLE_CONTROLLER && !frame->in_control)
            scene->role = ROLE_READ_ONLY;
        sliders_follow(&scene->sliders, &frame->params);
    }
    remember(scene, frame);
    if (scene->has_trails)
        trails_add(&scene->trails, frame);
    if (scene->tools.follow && frame->inspected.info.id)
        follow(scene, frame);
    free(scene->frame);
    scene->frame = frame;
}

static ViewRequest view_request_of(const Scene *scene)
{
    ViewRequest view_request = {camera_view(&scene->camera), scene->tools.follow};
    double rate = isinf(scene->speed) && scene->frame ? scene->frame->playback.rate : scene->speed;
    view_request.view.trait = scene->trait;
    view_request.view.glow = (uint32_t)CLAMP(FLASH_SECONDS * rate, 3, 25);
    return view_request;
}

static bool same_view_request(const ViewRequest *first, const ViewRequest *second)
{
    const View *a = &first->view;
    const View *b = &second->view;
    bool same_place = first->follow || (a->left == b->left && a->top == b->top);
    return first->follow == second->follow && same_place && a->columns == b->columns &&
           a->rows == b->rows && a->trait == b->trait && view_only_pans(a, b);
}

static void draw(Viewer *viewer, Terminal *terminal)
{
    Controls *controls = &viewer->controls;
    Scene *scene = &controls->scene;
    Canvas *canvas = terminal_canvas(terminal);
    bool fits = layout_fits(canvas->width, canvas->height);
    controls->panes = fits ? screen_layout(scene, canvas->width, canvas->height) : (Panes){0};
    scene->camera.pane = controls->panes.field;
    scene->camera.unicode = canvas->unicode;
    scene->camera.colours = canvas->colours;
    ViewRequest view_request = view_request_of(scene);
    if (!same_view_request(&view_request, &viewer->view_request))
        server_connection_send(&controls->server_connection,
                               (Command){COMMAND_VIEW, .view_request = view_request});
    viewer->view_request = view_request;
    screen_draw(canvas, scene);
    viewer->redraw = false;
}

/* The next frame is asked for only once the last is on the screen, so none queue up behind a slow
 * link. Returns how long may pass before this is called again. */
static double request_frame(Viewer *viewer)
{
    Scene *scene = &viewer->controls.scene;
    double now = machine_seconds();
    bool flat_out = isinf(scene->speed) && !scene->paused && scene->frame &&
                    scene->frame->commands_done == viewer->controls.server_connection.commands_sent;
    double wait = viewer->request_after + (thread_seconds() - viewer->work) / DRAWING_SHARE - now;
    if (flat_out && wait > 0)
        return wait;
    if (scene->camera.angle == IN_ORBIT && scene->camera.turning && !scene->paused &&
        !scene->has_trails)
        camera_orbit(&scene->camera, RADIANS_A_FRAME, 0);
    viewer->view_request = view_request_of(scene);
    server_connection_send(&viewer->controls.server_connection,
                           (Command){COMMAND_NEXT_FRAME, .view_request = viewer->view_request});
    viewer->owes_request = false;
    viewer->request_after = viewer->last_spoke = now;
    viewer->work = thread_seconds();
    return HUGE_VAL;
}

/* After a restart or an edit of the past, the folder's rows belong to another run. */
static void load_history(Viewer *viewer)
{
    Scene *scene = &viewer->controls.scene;
    if (!viewer->loader || (!(scene->frame && scene->frame->playback.branches) &&
                            !history_loader_step(viewer->loader, &scene->by_tick,
                                                 &scene->by_generation, &scene->notice)))
        return;
    history_loader_close(viewer->loader);
    viewer->loader = NULL;
    viewer->redraw = true;
}

static void set_scene(Viewer *viewer, const ViewerOptions *visit)
{
    Controls *controls = &viewer->controls;
    Scene *scene = &controls->scene;
    const Preset *preset = &controls->server_connection.preset;
    WorldPlan plan = world_plan(preset->world, &preset->params);
    controls->seed = preset->seed;
    scene->preset = preset;
    scene->role = controls->server_connection.is_job ? ROLE_READ_ONLY : ROLE_OWNER;
    scene->speed = controls->server_connection.is_job ? HUGE_VAL : preset->world->pace;
    scene->notice = visit->notice;
    scene->camera = camera_open(preset->world, &plan);
    scene->tools = (Tools){IN_WORLD, .size = 1};
    scene->sliders = sliders_open(preset->world, &preset->params);
    viewer->loader = history_loader_open(visit->folder, preset, &scene->notice);
}

/* Returns how long may pass before it is called again. */
static double refresh(Viewer *viewer, Terminal *terminal, ViewerOptions *visit)
{
    Controls *controls = &viewer->controls;
    if (!controls->scene.preset) {
        set_scene(viewer, visit);
        draw(viewer, terminal);
        for (size_t i = 0; i < viewer->early_count; i++)
            controls_press(controls, viewer->early[i]);
        viewer->redraw = viewer->owes_request = true;
    }
    load_history(viewer);
    Frame *frame = server_connection_take_frame(&controls->server_connection);
    if (frame) {
        receive(controls, frame);
        visit->may_save |= frame->has_folder;
        viewer->redraw = viewer->owes_request = true;
    }
    if (controls->server_connection.connection.broken &&
        controls->scene.role != ROLE_DISCONNECTED) {
        controls->scene.role = ROLE_DISCONNECTED;
        viewer->redraw = true;
    }
    if (controls->scene.role == ROLE_CONTROLLER &&
        machine_seconds() - viewer->last_spoke > STILL_HERE_SECONDS) {
        server_connection_send(&controls->server_connection, (Command){.type = COMMAND_STILL_HERE});
        viewer->last_spoke = machine_seconds();
    }
    if (viewer->redraw)
        draw(viewer, terminal);
    return terminal_show(terminal) && viewer->owes_request ? request_frame(viewer) : HUGE_VAL;
}

/* Returns true if a key asks to leave. */
static bool take_keys(Viewer *viewer, Terminal *terminal, ViewerOptions *visit)
{
    Controls *controls = &viewer->controls;
    for (KeyPress press; (press = terminal_press(terminal)).key;) {
        if (!controls->scene.preset && press.pasted)
            continue;
        if (!controls->scene.preset && viewer->early_count < COUNT_OF(viewer->early))
            viewer->early[viewer->early_count++] = press;
        Action action = controls->scene.preset ? controls_press(controls, press)
                                               : key_bindings_lookup(IN_WORLD, press.key).action;
        if (action == ACTION_QUIT || action == ACTION_MENU || action == ACTION_BACKGROUND) {
            bool hands_over = action == ACTION_BACKGROUND && !controls->server_connection.is_job;
            visit->exit_reason = action == ACTION_MENU ? LEAVE_TO_MENU
                                 : hands_over          ? LEAVE_TO_BACKGROUND
                                                       : LEAVE_PROGRAM;
            return true;
        }
        visit->may_save |= action == ACTION_SAVE;
        viewer->redraw = true;
    }
    return false;
}

static bool converse(Viewer *viewer, Terminal *terminal, ViewerOptions *visit, Error *error)
{
    ServerLink *server_connection = &viewer->controls.server_connection;
    do {
        if (!server_connection->preset.world &&
            !server_connection_hear_hello(server_connection, visit->name, error))
            return false;
        double patience =
            server_connection->preset.world ? refresh(viewer, terminal, visit) : HUGE_VAL;
        if (server_connection->connection.broken && !server_connection->is_job) {
            visit->exit_reason = LEAVE_PROGRAM;
            return true;
        }
        if (!terminal_wait(terminal, connection_interest(&server_connection->connection),
                           viewer->loader ? 0 : patience)) {
            visit->exit_reason = LEAVE_DISCONNECTED;
            return true;
        }
    } while (!take_keys(viewer, terminal, visit));
    return true;
}

bool viewer_run(Terminal *terminal, ViewerOptions *visit, Error *error)
{
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return error_no_memory(error);
    viewer->controls.server_connection.connection = connection_open(visit->socket);
    bool viewed = converse(viewer, terminal, visit, error);
    server_connection_close(&viewer->controls.server_connection);
    history_loader_close(viewer->loader);
    trails_clear(&viewer->controls.scene.trails);
    free(viewer->controls.scene.frame);
    free(viewer);
    return viewed;
}
