#include "tui/draw/palette.h"

/* For each hue: a colour legible on light and dark backgrounds, then the world view's shades. */
static const short palette[HUE_COUNT][1 + SHADES] = {
    [HUE_TEXT] = {DEFAULT_COLOUR, 237, 240, 244, 247, 251, 255},
    [HUE_RED] = {167, 52, 88, 124, 160, 196, 203},
    [HUE_YELLOW] = {172, 58, 94, 136, 178, 220, 227},
    [HUE_GREEN] = {71, 22, 28, 34, 40, 76, 83},
    [HUE_CYAN] = {38, 23, 24, 31, 38, 45, 123},
    [HUE_BLUE] = {69, 17, 19, 26, 27, 69, 111},
    [HUE_MAGENTA] = {170, 53, 90, 127, 164, 170, 213},
};

static const short ramp[RAMP_HUES] = {63, 33, 39, 44, 43, 77, 112, 184, 220, 214, 202, 196};

int palette_colour(int hue, int shade)
{
    return hue < HUE_COUNT ? palette[hue][shade] : ramp[hue - HUE_COUNT];
}

/* After 16 colours that terminals choose for themselves come a cube of 6 levels, and 24 greys. */
void palette_rgb(int colour, uint8_t rgb[3])
{
    enum { FIRST_IN_CUBE = 16, FIRST_GREY = 232 };
    for (int i = 2, rest = MAX(colour - FIRST_IN_CUBE, 0); i >= 0; i--, rest /= 6)
        rgb[i] = (uint8_t)(colour >= FIRST_GREY ? 8 + 10 * (colour - FIRST_GREY)
                           : rest % 6           ? 55 + 40 * (rest % 6)
                                                : 0);
}
