#include "core/view.h"

#include <math.h>

static const uint32_t *commonest(const uint32_t *words, size_t sample, uint32_t *species)
{
    const uint32_t *crowds = words + sample * MAX_SPECIES * DENSITY_WORDS;
    const uint32_t *best = crowds;
    *species = 0;
    for (uint32_t kind = 1; kind < MAX_SPECIES; kind++) {
        const uint32_t *crowd = crowds + (size_t)kind * DENSITY_WORDS;
        /* Through a lens, those that have its trait come before the rest. */
        bool has_trait = crowd[DENSITY_LEVEL_SUM] > 0;
        if (has_trait != (best[DENSITY_LEVEL_SUM] > 0)
                ? has_trait
                : crowd[DENSITY_COUNT] >= best[DENSITY_COUNT]) {
            best = crowd;
            *species = kind;
        }
    }
    return best;
}

/* The next power of two, or one and a half of one: a scale that seldom jumps. */
static uint32_t steady_above(uint32_t count)
{
    uint64_t power = 1;
    while (power < count)
        power *= 2;
    return (uint32_t)MIN(power >= 4 && count <= power / 4 * 3 ? power / 4 * 3 : power, UINT32_MAX);
}

uint32_t view_density_sprites(const View *view, const uint32_t *words, Sprite *sprites)
{
    uint32_t species = 0;
    uint32_t most = 0;
    for (size_t sample = 0; sample < view_samples(view); sample++) {
        uint32_t count = commonest(words, sample, &species)[DENSITY_COUNT];
        most = MAX(most, count);
    }
    most = steady_above(most);

    for (size_t sample = 0; sample < view_samples(view); sample++) {
        const uint32_t *crowd = commonest(words, sample, &species);
        uint32_t count = crowd[DENSITY_COUNT];
        Sprite sprite = sprite_of(species, (uint32_t)(BRIGHTEST * sqrt((double)count / most)), 0);
        if (count > 0 && crowd[DENSITY_LEVEL_SUM] >= count)
            sprite = sprite_at_level(sprite, crowd[DENSITY_LEVEL_SUM] / count - 1);
        sprites[sample] = count > 0 ? sprite : 0;
    }
    return most;
}

static double first_edge(double middle, uint32_t samples, double step, double length)
{
    double last = ceil(length / step - 1e-6) - samples;
    return step > 0 ? step * CLAMP(floor(middle / step - samples / 2.0 + 0.5), 0, MAX(last, 0)) : 0;
}

void view_centre(View *view, double x, double y, double width, double height)
{
    view->left = first_edge(x, view->columns, view->step_x, width);
    view->top = first_edge(y, view->rows, view->step_y, height);
}

bool view_only_pans(const View *a, const View *b)
{
    return a->step_x == b->step_x && a->step_y == b->step_y && a->kind == b->kind &&
           a->glyph_mode == b->glyph_mode && a->projection.toward.x == b->projection.toward.x &&
           a->projection.toward.y == b->projection.toward.y &&
           a->projection.toward.z == b->projection.toward.z;
}
