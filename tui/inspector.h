/* The pane that describes the agent that has been picked. */
#pragma once

#include "run/message.h"
#include "tui/canvas.h"

int inspector_rows(const World *world, const Subject *subject);
void inspector_draw(Canvas *canvas, Rect area, const World *world, const Subject *subject);
