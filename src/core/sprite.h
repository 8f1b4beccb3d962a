/* Sprites: the appearance of something in a world, packed into 32 bits. */
#pragma once

#include "base/host_device.h"

enum { MAX_SPECIES = 6 };

typedef enum {
    HUE_TEXT,
    HUE_RED,
    HUE_YELLOW,
    HUE_GREEN,
    HUE_CYAN,
    HUE_BLUE,
    HUE_MAGENTA,
    HUE_COUNT
} Hue;

/* From the top byte down: 1 + the species, a shade, a tint and one of the species' glyphs. 0 means
 * empty. Of two sprites for one sample the greater is shown: the later species, then the brighter.
 * The tint is 0 for the species' own hue, 1 + another hue, or FIRST_LEVEL + a trait level. */
typedef uint32_t Sprite;

enum { BRIGHTEST = 255, FIRST_LEVEL = 1 + HUE_COUNT, TRAIT_LEVELS = 60 };

#define SPRITE_FUNCTION static inline HOST_AND_DEVICE

SPRITE_FUNCTION Sprite sprite_of(uint32_t species, uint32_t shade, uint32_t glyph)
{
    return (species + 1) << 24 | shade << 16 | glyph;
}

SPRITE_FUNCTION Sprite sprite_tinted(Sprite sprite, Hue hue)
{
    return sprite | ((uint32_t)hue + 1) << 8;
}

SPRITE_FUNCTION Sprite sprite_at_level(Sprite sprite, uint32_t level)
{
    return sprite | (FIRST_LEVEL + level) << 8;
}

SPRITE_FUNCTION uint32_t sprite_species(Sprite sprite)
{
    return (sprite >> 24) - 1;
}

SPRITE_FUNCTION uint32_t sprite_shade(Sprite sprite)
{
    return sprite >> 16 & 0xff;
}

SPRITE_FUNCTION uint32_t sprite_glyph(Sprite sprite)
{
    return sprite & 0xff;
}

SPRITE_FUNCTION bool sprite_has_level(Sprite sprite)
{
    return (sprite >> 8 & 0xff) >= FIRST_LEVEL;
}

SPRITE_FUNCTION uint32_t sprite_level(Sprite sprite)
{
    return (sprite >> 8 & 0xff) - FIRST_LEVEL;
}

/* How something looks that lacks the colour which the view shows. */
SPRITE_FUNCTION Sprite sprite_greyed(Sprite sprite)
{
    return sprite_tinted(
        sprite_of(sprite_species(sprite), sprite_shade(sprite) / 2, sprite_glyph(sprite)),
        HUE_TEXT);
}

/* Only for a sprite that has no level. */
SPRITE_FUNCTION Hue sprite_hue(Sprite sprite, Hue of_species)
{
    uint32_t tint = sprite >> 8 & 0xff;
    return tint ? (Hue)(tint - 1) : of_species;
}
