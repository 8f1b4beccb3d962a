/* Trails show where agents have recently been. The viewer builds them up from frame to frame. */
#pragma once

#include "server/messages.h"

typedef struct {
    View view;
    uint64_t tick;
    Sprite *sprites; /* one for each sample, with a shade that fades */
} Trails;

/* The trails scroll when the view pans, and are cleared by any other change of view or a rewind. */
void trails_add(Trails *trails, const Frame *frame);

void trails_clear(Trails *trails);
