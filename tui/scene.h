/* Everything that the screen of a running world shows, and the drawing of it. */
#pragma once

#include "run/message.h"
#include "run/preset.h"
#include "tui/camera.h"
#include "tui/chart.h"
#include "tui/sliders.h"

/* What the user has asked for is held here, apart from the frame, so that a key shows at once even
 * while the simulation is in the middle of a long tick. */
typedef struct {
    const Preset *preset;
    Frame *frame; /* the latest; NULL before the first */
    History by_tick, by_generation;
    Camera camera;
    Sliders sliders;
    enum { ROLE_OWNER, ROLE_ONLOOKER, ROLE_CONTROLLER, ROLE_LEFT_BEHIND } role;
    bool paused, help;
    double speed;
    uint32_t lens; /* as in a View */
    size_t chart;  /* the first one shown */
    Error notice;  /* shown until the next key */
} Scene;

void scene_draw(Canvas *canvas, const Scene *scene);
