/* Everything that the screen of a running world shows. */
#pragma once

#include "config/preset.h"
#include "tui/state/chart_history.h"
#include "tui/state/prompt.h"
#include "tui/state/sliders.h"
#include "tui/state/tools.h"
#include "tui/state/trails.h"

typedef enum { PAGE_NONE, PAGE_HELP, PAGE_STATISTICS } Page;

/* The user's requests are kept here, apart from the frame, so that a key's effect shows at once
 * even while the simulation is in the middle of a long tick. */
typedef struct {
    const Preset *preset;
    Frame *frame; /* the latest; NULL before the first */
    History by_tick, by_generation;
    enum { ROLE_OWNER, ROLE_READ_ONLY, ROLE_CONTROLLER, ROLE_DISCONNECTED } role;
    bool paused;
    double speed;

    Camera camera;
    uint32_t trait;          /* the trait that colours agents, numbered as in View.trait */
    AncestryColours colours; /* only while `trait` is 0 */
    bool has_trails;
    Trails trails;
    Tools tools;
    Sliders sliders;
    long chart; /* the index of the first chart shown */
    Page page;
    int line; /* on a page: the chosen statistic, or how far the help has scrolled */
    Prompt prompt;
    Error notice; /* shown until the next key */
} Scene;

static inline KeyContext scene_context(const Scene *scene)
{
    return scene->page ? IN_PAGE : scene->tools.context;
}
