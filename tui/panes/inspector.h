/* The pane that describes the picked agent. */
#pragma once

#include "server/messages.h"
#include "tui/draw/canvas.h"

int inspector_rows(const World *world, const InspectedAgent *inspected);
void inspector_draw(Canvas *canvas, Rect area, const World *world, const InspectedAgent *inspected);
