#include "tui/viewer.h"

#include "core/machine.h"
#include "tui/controls.h"
#include "tui/history_loader.h"

#include <stdlib.h>
#include <time.h>

#define RADIANS_A_FRAME 0.008
#define FLASH_SECONDS 0.25
#define STILL_HERE_SECONDS 1

/* At full speed, drawing may take this share of one core from the simulation. */
#define DRAWING_SHARE 0.03

typedef struct {
    Desk desk;
    HistoryLoader *loader; /* NULL once the folder's statistics are in the charts */
    Gaze gaze;             /* the last one asked for */
    bool redraw;           /* the scene has changed */
    bool owes_request;     /* for the next frame, once this one is on the screen */
    double request_after, last_spoke;
    Press early[64]; /* typed before the greeting came */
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
    Place at = eye_project(&frame->view.eye, frame->subject.dossier.at);
    scene->camera.x = scene->tools.x = at.x;
    scene->camera.y = scene->tools.y = at.y;
}

static void remember(Scene *scene, const Frame *frame)
{
    for (size_t i = 0; i < frame->by_tick.count; i++)
        history_add(&scene->by_tick, &frame->by_tick.span[i]);
    for (size_t i = 0; i < frame->by_generation.count; i++)
        history_add(&scene->by_generation, &frame->by_generation.span[i]);
    Span now = span_of(&frame->report);
    uint64_t generation_ticks = frame->plan.generation_ticks;
    history_add(&scene->by_tick, &now);
    if (generation_ticks && now.tick > 0 && now.tick % generation_ticks == 0)
        history_add(&scene->by_generation, &now);
}

static void receive(Desk *desk, Frame *frame)
{
    Scene *scene = &desk->scene;
    const Frame *last = scene->frame;
    if (last && last->course.branches != frame->course.branches) {
        history_cut(&scene->by_tick, frame->course.branched_at);
        history_cut(&scene->by_generation, frame->course.branched_at);
    }
    if (frame->plan.width != scene->camera.width || frame->plan.height != scene->camera.height)
        scene->camera = camera_open(scene->preset->world, &frame->plan);
    scene->camera.agents = frame->plan.agents;
    if (frame->notices != (last ? last->notices : 0))
        scene->notice = frame->notice;

    /* A frame from before the latest command would undo it on screen. */
    if (frame->commands_done == desk->remote.commands_sent) {
        scene->paused = frame->course.paused;
        scene->speed = frame->course.speed;
        if (scene->role == ROLE_CONTROLLER && !frame->in_control)
            scene->role = ROLE_ONLOOKER;
        sliders_follow(&scene->sliders, &frame->params);
    }
    remember(scene, frame);
    if (scene->has_trails)
        trails_add(&scene->trails, frame);
    if (scene->tools.follow && frame->subject.dossier.id)
        follow(scene, frame);
    free(scene->frame);
    scene->frame = frame;
}

static Gaze gaze_of(const Scene *scene)
{
    Gaze gaze = {camera_view(&scene->camera), scene->tools.follow};
    double rate = isinf(scene->speed) && scene->frame ? scene->frame->course.rate : scene->speed;
    gaze.view.lens = scene->lens;
    gaze.view.glow = (uint32_t)CLAMP(FLASH_SECONDS * rate, 3, 25);
    return gaze;
}

static bool same_gaze(const Gaze *first, const Gaze *second)
{
    const View *a = &first->view;
    const View *b = &second->view;
    bool same_place = first->follow || (a->left == b->left && a->top == b->top);
    return first->follow == second->follow && same_place && a->columns == b->columns &&
           a->rows == b->rows && a->lens == b->lens && view_only_pans(a, b);
}

static void draw(Viewer *viewer, Terminal *terminal)
{
    Desk *desk = &viewer->desk;
    Scene *scene = &desk->scene;
    Canvas *canvas = terminal_canvas(terminal);
    bool fits = layout_fits(canvas->width, canvas->height);
    desk->panes = fits ? scene_panes(scene, canvas->width, canvas->height) : (Panes){0};
    scene->camera.pane = desk->panes.field;
    scene->camera.unicode = canvas->unicode;
    scene->camera.colours = canvas->colours;
    Gaze gaze = gaze_of(scene);
    if (!same_gaze(&gaze, &viewer->gaze))
        remote_send(&desk->remote, (Command){COMMAND_VIEW, .gaze = gaze});
    viewer->gaze = gaze;
    scene_draw(canvas, scene);
    viewer->redraw = false;
}

/* The next frame is asked for only once the last is on the screen, so none queue up behind a slow
 * link. Returns how long may pass before this is called again. */
static double request_frame(Viewer *viewer)
{
    Scene *scene = &viewer->desk.scene;
    double now = machine_seconds();
    bool flat_out = isinf(scene->speed) && !scene->paused && scene->frame &&
                    scene->frame->commands_done == viewer->desk.remote.commands_sent;
    double wait = viewer->request_after + (thread_seconds() - viewer->work) / DRAWING_SHARE - now;
    if (flat_out && wait > 0)
        return wait;
    if (scene->camera.angle == IN_ORBIT && scene->camera.turning && !scene->paused &&
        !scene->has_trails)
        camera_orbit(&scene->camera, RADIANS_A_FRAME, 0);
    viewer->gaze = gaze_of(scene);
    remote_send(&viewer->desk.remote, (Command){COMMAND_NEXT_FRAME, .gaze = viewer->gaze});
    viewer->owes_request = false;
    viewer->request_after = viewer->last_spoke = now;
    viewer->work = thread_seconds();
    return HUGE_VAL;
}

/* After a restart or an edit of the past, the folder's rows belong to another run. */
static void load_history(Viewer *viewer)
{
    Scene *scene = &viewer->desk.scene;
    if (!viewer->loader || (!(scene->frame && scene->frame->course.branches) &&
                            !history_loader_step(viewer->loader, &scene->by_tick,
                                                 &scene->by_generation, &scene->notice)))
        return;
    history_loader_close(viewer->loader);
    viewer->loader = NULL;
    viewer->redraw = true;
}

static void set_scene(Viewer *viewer, const Visit *visit)
{
    Desk *desk = &viewer->desk;
    Scene *scene = &desk->scene;
    const Preset *preset = &desk->remote.preset;
    Plan plan = preset->world->plan(&preset->params);
    desk->seed = preset->seed;
    scene->preset = preset;
    scene->role = desk->remote.is_job ? ROLE_ONLOOKER : ROLE_OWNER;
    scene->speed = desk->remote.is_job ? HUGE_VAL : preset->world->pace;
    scene->notice = visit->notice;
    scene->camera = camera_open(preset->world, &plan);
    scene->tools = (Tools){IN_WORLD, .size = 1};
    scene->sliders = sliders_open(preset->world, &preset->params);
    viewer->loader = history_loader_open(visit->folder, preset, &scene->notice);
}

/* Returns how long may pass before it is called again. */
static double refresh(Viewer *viewer, Terminal *terminal, Visit *visit)
{
    Desk *desk = &viewer->desk;
    if (!desk->scene.preset) {
        set_scene(viewer, visit);
        draw(viewer, terminal);
        for (size_t i = 0; i < viewer->early_count; i++)
            controls_press(desk, viewer->early[i]);
        viewer->redraw = viewer->owes_request = true;
    }
    load_history(viewer);
    Frame *frame = remote_take_frame(&desk->remote);
    if (frame) {
        receive(desk, frame);
        visit->may_save |= frame->has_folder;
        viewer->redraw = viewer->owes_request = true;
    }
    if (desk->remote.link.broken && desk->scene.role != ROLE_LEFT_BEHIND) {
        desk->scene.role = ROLE_LEFT_BEHIND;
        viewer->redraw = true;
    }
    if (desk->scene.role == ROLE_CONTROLLER &&
        machine_seconds() - viewer->last_spoke > STILL_HERE_SECONDS) {
        remote_send(&desk->remote, (Command){.type = COMMAND_STILL_HERE});
        viewer->last_spoke = machine_seconds();
    }
    if (viewer->redraw)
        draw(viewer, terminal);
    return terminal_show(terminal) && viewer->owes_request ? request_frame(viewer) : HUGE_VAL;
}

/* Returns true if a key asks to leave. */
static bool take_keys(Viewer *viewer, Terminal *terminal, Visit *visit)
{
    Desk *desk = &viewer->desk;
    for (Press press; (press = terminal_press(terminal)).key;) {
        if (!desk->scene.preset && press.pasted)
            continue;
        if (!desk->scene.preset && viewer->early_count < COUNT_OF(viewer->early))
            viewer->early[viewer->early_count++] = press;
        Action action = desk->scene.preset ? controls_press(desk, press)
                                           : keys_wish(IN_WORLD, press.key).action;
        if (action == ACTION_QUIT || action == ACTION_MENU || action == ACTION_BACKGROUND) {
            bool hands_over = action == ACTION_BACKGROUND && !desk->remote.is_job;
            visit->leaving = action == ACTION_MENU ? LEAVE_TO_MENU
                             : hands_over          ? LEAVE_TO_BACKGROUND
                                                   : LEAVE_PROGRAM;
            return true;
        }
        visit->may_save |= action == ACTION_SAVE;
        viewer->redraw = true;
    }
    return false;
}

static bool converse(Viewer *viewer, Terminal *terminal, Visit *visit, Error *error)
{
    Remote *remote = &viewer->desk.remote;
    do {
        if (!remote->preset.world && !remote_hear_greeting(remote, visit->name, error))
            return false;
        double patience = remote->preset.world ? refresh(viewer, terminal, visit) : HUGE_VAL;
        if (remote->link.broken && !remote->is_job) {
            visit->leaving = LEAVE_PROGRAM;
            return true;
        }
        if (!terminal_wait(terminal, link_interest(&remote->link), viewer->loader ? 0 : patience)) {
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
    viewer->desk.remote.link = link_open(visit->socket);
    bool viewed = converse(viewer, terminal, visit, error);
    remote_close(&viewer->desk.remote);
    history_loader_close(viewer->loader);
    trails_clear(&viewer->desk.scene.trails);
    free(viewer->desk.scene.frame);
    free(viewer);
    return viewed;
}
