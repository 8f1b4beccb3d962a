/* How something in a world looks, in one word. */
#pragma once

#include "core/portable.h"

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

/* From the top byte down: a species, a shade, a tint and one of the species' glyphs; 0 where there
 * is nothing. Of two marks for one place the greater shows: the later species, then the brighter.
 * The tint is 0 for the species' own hue, 1 + another hue, or FIRST_LEVEL + a level of the lens. */
typedef uint32_t Mark;

enum { BRIGHTEST = 255, FIRST_LEVEL = 1 + HUE_COUNT, LENS_LEVELS = 60 };

#define MARK_PART static inline HOST_AND_DEVICE

MARK_PART Mark mark_of(uint32_t species, uint32_t shade, uint32_t glyph)
{
    return (species + 1) << 24 | shade << 16 | glyph;
}

MARK_PART Mark mark_tinted(Mark mark, Hue hue)
{
    return mark | ((uint32_t)hue + 1) << 8;
}

MARK_PART Mark mark_at_level(Mark mark, uint32_t level)
{
    return mark | (FIRST_LEVEL + level) << 8;
}

MARK_PART uint32_t mark_species(Mark mark)
{
    return (mark >> 24) - 1;
}

MARK_PART uint32_t mark_shade(Mark mark)
{
    return mark >> 16 & 0xff;
}

MARK_PART uint32_t mark_glyph(Mark mark)
{
    return mark & 0xff;
}

MARK_PART bool mark_has_level(Mark mark)
{
    return (mark >> 8 & 0xff) >= FIRST_LEVEL;
}

MARK_PART uint32_t mark_level(Mark mark)
{
    return (mark >> 8 & 0xff) - FIRST_LEVEL;
}

/* Only for a mark that has no level. */
MARK_PART Hue mark_hue(Mark mark, Hue of_species)
{
    uint32_t tint = mark >> 8 & 0xff;
    return tint ? (Hue)(tint - 1) : of_species;
}
