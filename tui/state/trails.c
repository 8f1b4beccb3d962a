#include "tui/state/trails.h"

#include <stdlib.h>

enum { FRESH_SHADE = 130, FADE_PER_FRAME = 9 };

static Sprite with_shade(Sprite sprite, uint32_t shade)
{
    return sprite - sprite_of(0, sprite_shade(sprite), 0) + sprite_of(0, shade, 0);
}

static Sprite faded(const Trails *trails, long column, long row, uint32_t fade)
{
    const View *view = &trails->view;
    if (!trails->sprites || column < 0 || column >= view->columns || row < 0 || row >= view->rows)
        return 0;
    Sprite sprite = trails->sprites[row * view->columns + column];
    return sprite_shade(sprite) > fade ? with_shade(sprite, sprite_shade(sprite) - fade) : 0;
}

void trails_add(Trails *trails, const Frame *frame)
{
    const View *view = &frame->view;
    if (!view_only_pans(view, &trails->view) || frame->report.tick < trails->tick)
        trails_clear(trails);
    Sprite *sprites =
        view->kind == VIEW_SPRITES ? calloc(view_samples(view) + 1, sizeof *sprites) : NULL;
    long right = lround((view->left - trails->view.left) / view->step_x);
    long down = lround((view->top - trails->view.top) / view->step_y);
    uint32_t fade = frame->report.tick > trails->tick ? FADE_PER_FRAME : 0;
    for (size_t i = 0; sprites && i < view_samples(view); i++) {
        Sprite sprite = frame_sprites(frame)[i];
        sprites[i] = sprite ? with_shade(sprite, FRESH_SHADE)
                            : faded(trails, (long)(i % view->columns) + right,
                                    (long)(i / view->columns) + down, fade);
    }
    free(trails->sprites);
    *trails = (Trails){*view, frame->report.tick, sprites};
}

void trails_clear(Trails *trails)
{
    free(trails->sprites);
    trails->sprites = NULL;
}
