#include "tui/viewer.h"

#include "base/machine.h"
#include "tui/input/dispatch.h"
#include "tui/panes/screen.h"
#include "tui/state/chart_history_loader.h"

#include <stdlib.h>
#include <time.h>

#define RADIANS_PER_FRAME 0.008
#define FLASH_SECONDS 0.25
#define KEEPALIVE_SECONDS 1

/* At unlimited speed, drawing may take at most this fraction of one core from the simulation. */
#define DRAWING_FRACTION 0.03

typedef struct {
    Controls controls;
    HistoryLoader *loader;    /* NULL once the folder's statistics are in the charts */
    ViewRequest view_request; /* the last one sent */
    bool redraw;              /* the scene has changed */
    bool needs_frame;         /* request the next frame once this one is on the screen */
    double requested_at, last_sent_at;
    KeyPress early_keys[64]; /* keys typed before the server's Hello arrived */
    size_t early_count;
    double cpu_seconds; /* this thread's CPU time at the last frame request */
} Viewer;

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static ViewRequest view_request_of(const Scene *scene)
{
    ViewRequest view_request = {camera_view(&scene->camera), scene->tools.follow};
    double rate =
        isinf(scene->speed) && scene->run.frame ? scene->run.frame->playback.rate : scene->speed;
    view_request.view.trait = scene->trait;
    view_request.view.colours = scene->colours;
    view_request.view.event_ticks = (uint32_t)CLAMP(FLASH_SECONDS * rate, 3, 25);
    return view_request;
}

static bool same_view_request(const ViewRequest *first, const ViewRequest *second)
{
    const View *a = &first->view;
    const View *b = &second->view;
    bool same_place = first->follow || (a->left == b->left && a->top == b->top);
    return first->follow == second->follow && same_place && a->columns == b->columns &&
           a->rows == b->rows && a->trait == b->trait && a->colours == b->colours &&
           view_only_pans(a, b);
}

static void draw(Viewer *viewer, Terminal *terminal)
{
    Controls *controls = &viewer->controls;
    Scene *scene = &controls->scene;
    Canvas *canvas = terminal_canvas(terminal);
    bool fits = layout_fits(canvas->width, canvas->height);
    controls->panes = fits ? screen_layout(scene, canvas->width, canvas->height) : (Panes){0};
    scene->camera.pane = controls->panes.world_view;
    scene->camera.unicode = canvas->unicode;
    scene->camera.colours = canvas->colours;
    ViewRequest view_request = view_request_of(scene);
    if (!same_view_request(&view_request, &viewer->view_request))
        server_link_send(&controls->link, (Command){COMMAND_VIEW, .view_request = view_request});
    viewer->view_request = view_request;
    screen_draw(canvas, scene);
    viewer->redraw = false;
}

/* Requests the next frame. It is called only once the last frame is on the screen, so that frames
 * never queue up behind a slow link. Returns the seconds until a postponed request is due, or
 * HUGE_VAL if the request was sent. */
static double request_frame(Viewer *viewer)
{
    Scene *scene = &viewer->controls.scene;
    double now = machine_seconds();
    bool full_speed = isinf(scene->speed) && !scene->paused && scene->run.frame &&
                      scene->run.frame->commands_done == viewer->controls.link.commands_sent;
    double wait =
        viewer->requested_at + (thread_seconds() - viewer->cpu_seconds) / DRAWING_FRACTION - now;
    if (full_speed && wait > 0)
        return wait;
    if (scene->camera.angle == IN_ORBIT && scene->camera.auto_orbit && !scene->paused &&
        !scene->has_trails)
        camera_orbit(&scene->camera, RADIANS_PER_FRAME, 0);
    viewer->view_request = view_request_of(scene);
    server_link_send(&viewer->controls.link,
                     (Command){COMMAND_NEXT_FRAME, .view_request = viewer->view_request});
    viewer->needs_frame = false;
    viewer->requested_at = viewer->last_sent_at = now;
    viewer->cpu_seconds = thread_seconds();
    return HUGE_VAL;
}

/* After a restart or an edit of the past, the folder's rows belong to another run. */
static void load_history(Viewer *viewer)
{
    Scene *scene = &viewer->controls.scene;
    RunState *run = scene->has_twins && scene->active == TWIN_B ? &scene->other : &scene->run;
    if (!viewer->loader ||
        (!(run->frame && run->frame->playback.branches) &&
         !history_loader_step(viewer->loader, &run->by_tick, &run->by_generation, &scene->notice)))
        return;
    history_loader_close(viewer->loader);
    viewer->loader = NULL;
    viewer->redraw = true;
}

static void init_scene(Viewer *viewer, const ViewerOptions *options)
{
    Controls *controls = &viewer->controls;
    Scene *scene = &controls->scene;
    const Preset *preset = &controls->link.preset;
    WorldPlan plan = world_plan(preset->world, &preset->params);
    controls->seed = preset->seed;
    scene->preset = preset;
    scene->role = controls->link.is_job ? ROLE_READ_ONLY : ROLE_OWNER;
    scene->speed = controls->link.is_job ? HUGE_VAL : preset->world->default_speed;
    scene->notice = options->notice;
    scene->camera = camera_open(preset->world, &plan);
    scene->colours = preset->world->strain_count ? BY_STRAIN : BY_NO_ANCESTRY;
    scene->tools = (Tools){IN_WORLD, .size = 1};
    scene->run.sliders = sliders_open(preset->world, &preset->params);
    scene->run.sliders.preset = options->preset_values ? *options->preset_values : preset->params;
    viewer->loader = history_loader_open(options->folder, preset, &scene->notice);
}

/* Takes any new frame and redraws. Returns the seconds until the next call is due. */
static double update(Viewer *viewer, Terminal *terminal, ViewerOptions *options)
{
    Controls *controls = &viewer->controls;
    if (!controls->scene.preset) {
        init_scene(viewer, options);
        draw(viewer, terminal);
        for (size_t i = 0; i < viewer->early_count; i++)
            controls_handle_press(controls, viewer->early_keys[i]);
        viewer->redraw = viewer->needs_frame = true;
    }
    load_history(viewer);
    for (Frame *frame; (frame = server_link_take_frame(&controls->link));) {
        bool is_last = !frame->has_twins || frame->twin != frame->active;
        options->may_save |= frame->has_folder;
        viewer->redraw |= is_last;
        viewer->needs_frame |= is_last;
        scene_apply_frame(&controls->scene, frame,
                          frame->commands_done == controls->link.commands_sent);
    }
    if (controls->link.connection.broken && controls->scene.role != ROLE_DISCONNECTED) {
        controls->scene.role = ROLE_DISCONNECTED;
        viewer->redraw = true;
    }
    if (controls->scene.role == ROLE_CONTROLLER &&
        machine_seconds() - viewer->last_sent_at > KEEPALIVE_SECONDS) {
        server_link_send(&controls->link, (Command){.type = COMMAND_KEEPALIVE});
        viewer->last_sent_at = machine_seconds();
    }
    if (viewer->redraw)
        draw(viewer, terminal);
    return terminal_show(terminal) && viewer->needs_frame ? request_frame(viewer) : HUGE_VAL;
}

static bool rebuild(Viewer *viewer, Terminal *terminal, const ViewerOptions *options)
{
    Scene *scene = &viewer->controls.scene;
    if (!options->rebuild)
        return error_input(&scene->notice, "A running job cannot be rebuilt.");
    error_input(&scene->notice, "Building...");
    draw(viewer, terminal);
    terminal_show(terminal);
    return options->rebuild(options->rebuild_context, scene->preset, &scene->run.sliders.restart,
                            viewer->controls.seed, &scene->notice);
}

/* Returns true if a key asks to leave. */
static bool handle_keys(Viewer *viewer, Terminal *terminal, ViewerOptions *options)
{
    Controls *controls = &viewer->controls;
    for (KeyPress press; (press = terminal_press(terminal)).key;) {
        if (!controls->scene.preset && press.pasted)
            continue;
        if (!controls->scene.preset && viewer->early_count < COUNT_OF(viewer->early_keys))
            viewer->early_keys[viewer->early_count++] = press;
        Action action = controls->scene.preset ? controls_handle_press(controls, press)
                                               : key_bindings_lookup(IN_WORLD, press.key).action;
        if (action == ACTION_QUIT || action == ACTION_MENU || action == ACTION_BACKGROUND) {
            bool detaches = action == ACTION_BACKGROUND && !controls->link.is_job;
            options->exit_reason = action == ACTION_MENU ? LEAVE_TO_MENU
                                   : detaches            ? LEAVE_TO_BACKGROUND
                                                         : LEAVE_PROGRAM;
            return true;
        }
        if (action == ACTION_REBUILD && controls->scene.preset &&
            rebuild(viewer, terminal, options)) {
            options->exit_reason = LEAVE_TO_REBUILT_WORLD;
            return true;
        }
        options->may_save |= action == ACTION_SAVE;
        viewer->redraw = true;
    }
    return false;
}

static bool event_loop(Viewer *viewer, Terminal *terminal, ViewerOptions *options, Error *error)
{
    ServerLink *link = &viewer->controls.link;
    do {
        if (!link->preset.world && !server_link_read_hello(link, options->name, error))
            return false;
        double timeout = link->preset.world ? update(viewer, terminal, options) : HUGE_VAL;
        if (link->connection.broken && !link->is_job) {
            options->exit_reason = LEAVE_PROGRAM;
            return true;
        }
        if (!terminal_wait(terminal, connection_poll_events(&link->connection),
                           viewer->loader ? 0 : timeout)) {
            options->exit_reason = LEAVE_DISCONNECTED;
            return true;
        }
    } while (!handle_keys(viewer, terminal, options));
    return true;
}

bool viewer_run(Terminal *terminal, ViewerOptions *options, Error *error)
{
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return error_no_memory(error);
    viewer->controls.link.connection = connection_open(options->socket);
    bool ok = event_loop(viewer, terminal, options, error);
    server_link_close(&viewer->controls.link);
    history_loader_close(viewer->loader);
    scene_free(&viewer->controls.scene);
    free(viewer);
    return ok;
}
