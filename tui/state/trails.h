/* Where agents have lately been, remembered from frame to frame. */
#pragma once

#include "server/messages.h"

typedef struct {
    View view;
    uint64_t tick;
    Sprite *sprites; /* one for each sample, with a shade that fades */
} Trails;

/* They scroll with a view that pans, and start again when it changes in any other way. */
void trails_add(Trails *trails, const Frame *frame);

void trails_clear(Trails *trails);
