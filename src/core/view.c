#include "core/view.h"

#include <math.h>

static const uint32_t *dominant_species(const uint32_t *words, size_t sample, uint32_t *species)
{
    const uint32_t *densities = words + sample * MAX_SPECIES * DENSITY_WORDS;
    const uint32_t *best = densities;
    *species = 0;
    for (uint32_t candidate = 1; candidate < MAX_SPECIES; candidate++) {
        const uint32_t *density = densities + (size_t)candidate * DENSITY_WORDS;
        /* When colouring by a trait, a species that has the trait beats one that lacks it. */
        bool has_trait = density[DENSITY_LEVEL_SUM] > 0;
        if (has_trait != (best[DENSITY_LEVEL_SUM] > 0)
                ? has_trait
                : density[DENSITY_COUNT] >= best[DENSITY_COUNT]) {
            best = density;
            *species = candidate;
        }
    }
    return best;
}

/* Rounds up to a power of two or 1.5 times one, so that the brightness scale seldom changes. */
static uint32_t round_up_scale(uint32_t count)
{
    uint64_t power = 1;
    while (power < count)
        power *= 2;
    return (uint32_t)MIN(power >= 4 && count <= power / 4 * 3 ? power / 4 * 3 : power, UINT32_MAX);
}

uint32_t view_density_sprites(const View *view, const uint32_t *words, Sprite *sprites)
{
    uint32_t species = 0;
    uint32_t highest = 0;
    for (size_t sample = 0; sample < view_samples(view); sample++) {
        uint32_t count = dominant_species(words, sample, &species)[DENSITY_COUNT];
        highest = MAX(highest, count);
    }
    highest = round_up_scale(highest);

    for (size_t sample = 0; sample < view_samples(view); sample++) {
        const uint32_t *density = dominant_species(words, sample, &species);
        uint32_t count = density[DENSITY_COUNT];
        Sprite sprite =
            sprite_of(species, (uint32_t)(BRIGHTEST * sqrt((double)count / highest)), 0);
        if (count > 0 && density[DENSITY_LEVEL_SUM] >= count)
            sprite = sprite_at_level(sprite, density[DENSITY_LEVEL_SUM] / count - 1);
        sprites[sample] = count > 0 ? sprite : 0;
    }
    return highest;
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
