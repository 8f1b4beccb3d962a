/* Everything that the screen of a running world shows. */
#pragma once

#include "config/preset.h"
#include "tui/state/chart_history.h"
#include "tui/state/prompt.h"
#include "tui/state/sliders.h"
#include "tui/state/tools.h"
#include "tui/state/trails.h"

typedef enum { PAGE_NONE, PAGE_HELP, PAGE_STATISTICS } Page;

/* What the viewer keeps of one run. With twins it has two of these. */
typedef struct {
    Frame *frame; /* the latest; NULL before the first */
    History by_tick, by_generation;
    Sliders sliders;
    Trails trails;
} RunState;

/* The user's requests are kept here, apart from the frame, so that a key's effect shows at once
 * even while the simulation is in the middle of a long tick. */
typedef struct {
    const Preset *preset;
    RunState run;   /* of the active twin, or of the only run */
    RunState other; /* used only with twins */
    bool has_twins;
    bool awaits_twin_settings; /* the twins were made by --versus, and no frames show how yet */
    Twin active;
    enum { ROLE_OWNER, ROLE_READ_ONLY, ROLE_CONTROLLER, ROLE_DISCONNECTED } role;
    bool paused;
    double speed;

    Camera camera;
    uint32_t trait;          /* the trait that colours agents, numbered as in View.trait */
    AncestryColours colours; /* only while `trait` is 0 */
    bool has_trails;
    Tools tools;
    long chart; /* the index of the first chart shown */
    Page page;
    int line; /* on a page: the chosen statistic, or how far the help has scrolled */
    Prompt prompt;
    Error notice;     /* shown until the next key */
    uint64_t notices; /* as in the latest frame */
} Scene;

static inline KeyContext scene_context(const Scene *scene)
{
    return scene->page ? IN_PAGE : scene->tools.context;
}

/* Takes ownership of the frame. `is_current` says that the server had handled every command when it
 * made the frame. An older frame would undo the latest commands on screen. */
void scene_apply_frame(Scene *scene, Frame *frame, bool is_current);

/* These do on screen what the commands of the same names do on the server. */
void scene_fork(Scene *scene);
void scene_switch_twin(Scene *scene);
void scene_keep_twin(Scene *scene);

void scene_free(Scene *scene);
