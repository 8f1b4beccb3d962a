#include "tui/panes/screen.h"

#include "tui/panes/inspector.h"
#include "tui/panes/pages.h"
#include "tui/panes/slider_pane.h"
#include "tui/panes/status_pane.h"
#include "tui/panes/title_footer.h"
#include "tui/panes/twin_panes.h"
#include "tui/panes/world_overlay.h"
#include "tui/panes/world_view.h"

#include <inttypes.h>

Panes screen_layout(const Scene *scene, int width, int height)
{
    const World *world = scene->preset->world;
    const InspectedAgent *inspected = scene->run.frame ? &scene->run.frame->inspected : NULL;
    int rows = inspected && inspected->info.id ? inspector_rows(world, inspected) : 0;
    return scene->has_twins ? layout_twin_panes(width, height, world, rows, scene->active == TWIN_B)
                            : layout_panes(width, height, world, rows);
}

static ShortText playback_text(const Scene *scene)
{
    const Playback *playback = scene->run.frame ? &scene->run.frame->playback : NULL;
    if (scene->role == ROLE_DISCONNECTED)
        return (ShortText){"the job has ended"};
    if (playback && playback->target_tick)
        return text_format("skipping to %" PRIu64, playback->target_tick);
    if (scene->paused || isinf(scene->speed))
        return text_format(scene->paused ? "paused" : "speed unlimited");
    return text_format("speed %g/s", scene->speed);
}

static void draw_title(Canvas *canvas, Rect bar, const Scene *scene)
{
    static const char *const roles[] = {[ROLE_OWNER] = "",
                                        [ROLE_READ_ONLY] = "attached, read-only; ",
                                        [ROLE_CONTROLLER] = "attached, in control; ",
                                        [ROLE_DISCONNECTED] = ""};
    static const char *const angles[] = {"top", "front", "side", "3D"};
    char state[80];
    snprintf(state, sizeof state, "%s%s", roles[scene->role], playback_text(scene).text);
    bar = title_draw(canvas, bar, scene->preset->name, state);

    const Camera *camera = &scene->camera;
    const View *view = scene->run.frame ? &scene->run.frame->view : NULL;
    if (scene->preset->world->shape == SHAPE_CUBE)
        canvas_text(canvas, &bar, BANNER, "   %s view", angles[camera->angle]);
    if (view && camera_is_zoomed_in(camera, view))
        canvas_text(
            canvas, &bar, BANNER, "   x %s-%s y %s-%s of %sx%s", text_of_compact(view->left).text,
            text_of_compact(fmin(view->left + view->columns * view->step_x, camera->width)).text,
            text_of_compact(view->top).text,
            text_of_compact(fmin(view->top + view->rows * view->step_y, camera->height)).text,
            text_of_compact(camera->width).text, text_of_compact(camera->height).text);
}

static void draw_brushes(Canvas *canvas, Rect line, const Scene *scene)
{
    const char *const *brushes = scene->preset->world->brushes->names;
    canvas_text(canvas, &line, STRONG, " paint");
    for (int i = 0; i < world_brush_count(scene->preset->world) + scene->tools.has_copy; i++) {
        rect_take_left(&line, 1);
        canvas_text(canvas, &line, i == scene->tools.brush ? BANNER : FAINT,
                    i == scene->tools.brush ? "[%s]" : "%s", brushes[i] ? brushes[i] : "copy");
    }
    Stroke stroke = tools_command(&scene->tools, &scene->camera).stroke;
    canvas_text(canvas, &line, PLAIN, "  radius %s at %s, %s", text_of_compact(stroke.radius).text,
                text_of_compact(stroke.x).text, text_of_compact(stroke.y).text);
}

static void draw_prompt(Canvas *canvas, Rect line, const Prompt *prompt)
{
    canvas_text(canvas, &line, ACCENT, " %s: ", prompt->label);
    canvas_text(canvas, &line, prompt->is_selected ? BANNER : STRONG, "%s", prompt->typed.text);
    canvas_text(canvas, &line, prompt->is_selected ? PLAIN : BANNER, " ");
    canvas_text(canvas, &line, FAINT, "  %s; enter accepts, esc cancels", prompt->hint.text);
}

static void draw_hint(Canvas *canvas, Rect line, const Scene *scene)
{
    const World *world = scene->preset->world;
    const Frame *frame = scene->run.frame;
    if (scene->prompt.kind)
        draw_prompt(canvas, line, &scene->prompt);
    else if (scene->notice.status != STATUS_DONE)
        notice_draw(canvas, line, scene->notice.text);
    else if (frame && frame->playback.target_tick)
        canvas_text(canvas, &line, PLAIN, " Skipping to tick %" PRIu64 ". Space or Esc stops here.",
                    frame->playback.target_tick);
    else if (scene->tools.context == IN_PAINT)
        draw_brushes(canvas, line, scene);
    else if (scene->tools.context == IN_INSPECTOR)
        canvas_text(canvas, &line, PLAIN,
                    scene->tools.follow ? " Following the agent."
                                        : " Enter picks the agent nearest to the cursor.");
    else if (frame && frame->report.ended)
        canvas_text(canvas, &line, WARNING, " The run has ended: %s. r restarts.",
                    world->end_reason);
    else if (frame && frame->report.tick < frame->playback.farthest_tick)
        canvas_text(canvas, &line, PLAIN,
                    " Rewound from tick %" PRIu64 ". Space replays; an edit starts a new future.",
                    frame->playback.farthest_tick);
    else if (scene->role == ROLE_READ_ONLY)
        canvas_text(canvas, &line, PLAIN,
                    " Looking changes nothing. o takes control; q leaves the job running.");
    else
        sliders_draw_hint(canvas, line, &scene->run.sliders,
                          frame ? &frame->params : &scene->preset->params);
}

static int footer_conditions(const Scene *scene)
{
    const World *world = scene->preset->world;
    return (scene->role == ROLE_OWNER ? WITH_OWN_RUN | WITH_CONTROL : WITH_JOB) |
           (scene->role == ROLE_CONTROLLER ? WITH_CONTROL : 0) |
           (scene_context(scene) != IN_WORLD ||
                    (scene->run.frame && scene->run.frame->playback.target_tick)
                ? WITH_MODE
                : 0) |
           (scene->has_twins ? WITH_TWINS : WITH_ONE_RUN) |
           (world->shape == SHAPE_CUBE ? WITH_CUBE : 0) |
           (world_trait_count(world) || world_has_ancestry(world) ? WITH_TRAIT : 0) |
           (strchr(world->name, '.') ? WITH_FILE : 0) |
           (scene->run.frame && scene->run.frame->plan.generation_ticks ? WITH_GENERATIONS : 0);
}

static void draw_world(Canvas *canvas, Rect pane, const Scene *scene, const RunState *run)
{
    world_view_draw(canvas, mapping_of(&run->frame->view, pane).area, scene->preset->world,
                    run->frame, run->trails.sprites);
    world_overlay_draw(canvas, pane, scene, run->frame);
}

static void draw_twins(Canvas *canvas, const Panes *panes, const Scene *scene)
{
    const World *world = scene->preset->world;
    const Frame *frames[TWIN_COUNT];
    frames[scene->active] = scene->run.frame;
    frames[twin_other(scene->active)] = scene->other.frame;
    twin_draw_label(canvas, panes->label, world, scene->run.frame, scene->active, true);
    twin_draw_label(canvas, panes->other_label, world, scene->other.frame,
                    twin_other(scene->active), false);
    twin_draw_differences(canvas, panes->differences, world, frames[TWIN_A], frames[TWIN_B]);
    if (panes->other_view.height > 0)
        draw_world(canvas, panes->other_view, scene, &scene->other);
}

static void draw_frame(Canvas *canvas, const Panes *panes, const Scene *scene,
                       const ChartData *data)
{
    const World *world = data->world;
    const Frame *frame = scene->run.frame;
    draw_world(canvas, panes->world_view, scene, &scene->run);
    if (scene->has_twins && scene->other.frame)
        draw_twins(canvas, panes, scene);
    status_draw(canvas, panes->status, world, frame);
    status_draw_timeline(canvas, panes->timeline, frame);
    status_draw_statistics(canvas, panes->statistics, world, &frame->report);
    inspector_draw(canvas, panes->inspector, world, &frame->inspected);
    charts_draw(canvas, panes->charts, data, scene->chart);
}

void screen_draw(Canvas *canvas, const Scene *scene)
{
    if (too_small_draw(canvas))
        return;
    const Frame *frame = scene->run.frame;
    ChartData data = {scene->preset->world,
                      frame,
                      &scene->run.by_tick,
                      &scene->run.by_generation,
                      scene->has_twins ? &scene->other.by_tick : NULL,
                      scene->has_twins ? &scene->other.by_generation : NULL};
    Panes panes = screen_layout(scene, canvas->width, canvas->height);
    draw_title(canvas, panes.title, scene);
    footer_draw(canvas, panes.footer, scene_context(scene), footer_conditions(scene));
    if (scene->page == PAGE_HELP) {
        page_draw_help(canvas, panes.page, scene->preset, scene->line);
    } else if (scene->page == PAGE_STATISTICS && frame) {
        page_draw_statistics(canvas, panes.page, &data, scene->line);
    } else {
        if (frame)
            draw_frame(canvas, &panes, scene, &data);
        sliders_draw(canvas, panes.sliders, &scene->run.sliders,
                     frame ? &frame->params : &scene->preset->params);
        draw_hint(canvas, panes.hint, scene);
    }
}
