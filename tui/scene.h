/* Everything that the screen of a running world shows, and the drawing of it. */
#pragma once

#include "run/preset.h"
#include "tui/chart.h"
#include "tui/layout.h"
#include "tui/prompt.h"
#include "tui/sliders.h"
#include "tui/tools.h"
#include "tui/trails.h"

typedef enum { PAGE_NONE, PAGE_HELP, PAGE_STATISTICS } Page;

/* What the user has asked for is held here, apart from the frame, so that a key shows at once even
 * while the simulation is in the middle of a long tick. */
typedef struct {
    const Preset *preset;
    Frame *frame; /* the latest; NULL before the first */
    History by_tick, by_generation;
    enum { ROLE_OWNER, ROLE_ONLOOKER, ROLE_CONTROLLER, ROLE_LEFT_BEHIND } role;
    bool paused;
    double speed;

    Camera camera;
    uint32_t lens; /* as in a View */
    bool has_trails;
    Trails trails;
    Tools tools;
    Sliders sliders;
    long chart; /* the first one shown */
    Page page;
    int line; /* of the page: the chosen statistic, or how far the help has scrolled */
    Prompt prompt;
    Error notice; /* shown until the next key */
} Scene;

Context scene_context(const Scene *scene);

/* Only for a size that fits. */
Panes scene_panes(const Scene *scene, int width, int height);

void scene_draw(Canvas *canvas, const Scene *scene);
