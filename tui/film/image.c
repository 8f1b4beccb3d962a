#include "tui/film/image.h"

#include <ctype.h>

enum { GLYPH_COLUMNS = 5, GLYPH_ROWS = 9 };

/* Each entry is a character and its nine rows from the top. A row is a digit in base 32, whose
 * highest bit is the left pixel. The last entry stands in for any character that is missing. */
static const char font[][1 + GLYPH_ROWS + 1] = {
    "0ehjlphe00", "14c4444e00", "2eh168gv00", "3u11e11u00", "4iiiv22200", "5vgu111u00",
    "6egguhhe00", "7v12244400", "8ehhehhe00", "9ehhf11e00", "a00e1fhf00", "bgguhhhu00",
    "c00fgggf00", "d11fhhhf00", "e00ehvgf00", "f78u888800", "g00fhhhf1e", "hgguhhhh00",
    "i40c444e00", "j20622222s", "kggiksih00", "lc44444600", "m00ullll00", "n00uhhhh00",
    "o00ehhhe00", "p00uhhhugg", "q00fhhhf11", "r00noggg00", "s00fge1u00", "t88u888700",
    "u00hhhhf00", "v00hhaa400", "w00hllla00", "x00ha4ah00", "y00hhhhf1e", "z00v248v00",
    "Aehhvhhh00", "Buhhuhhu00", "Gfggjhhf00", "Mhrlhhhh00", "Tv44444400", " 000000000",
    ".000000400", ",000000480", ":004000400", "-0000e0000", "+0044v4400", "_0000000v0",
    "=000v0v000", "@ehnlngf00", "/11248gg00", "?eh1640400"};

void image_fill(Image *image, Rect area, Rect shape, int colour)
{
    int left = MAX(shape.x, area.x);
    int right = MIN(shape.x + shape.width, area.x + area.width);
    for (int y = MAX(shape.y, area.y);
         left < right && y < MIN(shape.y + shape.height, area.y + area.height); y++)
        memset(image->pixels + (ptrdiff_t)y * image->width + left, colour, (size_t)(right - left));
}

void image_disc(Image *image, Rect area, int x, int y, int radius, int colour)
{
    for (int down = -radius; down <= radius; down++) {
        int across = (int)sqrt(radius * (radius + 0.8) - down * down);
        image_fill(image, area, (Rect){x - across, y + down, 2 * across + 1, 1}, colour);
    }
}

void image_line(Image *image, Rect area, double x, double y, double to_x, double to_y, int colour)
{
    int steps = (int)ceil(fmax(fabs(to_x - x), fabs(to_y - y)));
    for (int i = 0; i <= steps; i++) {
        double share = (double)i / MAX(steps, 1);
        image_fill(
            image, area,
            (Rect){(int)lround(x + (to_x - x) * share), (int)lround(y + (to_y - y) * share), 1, 1},
            colour);
    }
}

/* Only a few capitals have a glyph of their own. */
static const char *find_glyph(char character)
{
    const char *found = font[COUNT_OF(font) - 1];
    for (size_t i = 0; i < COUNT_OF(font); i++) {
        if (font[i][0] == character || font[i][0] == tolower((unsigned char)character))
            found = font[i];
    }
    return found + 1;
}

void image_text(Image *image, Rect *area, int scale, int colour, const char *text)
{
    for (; *text && area->width >= GLYPH_COLUMNS * scale; text++) {
        const char *rows = find_glyph(*text);
        Rect place = rect_take_left(area, LETTER_WIDTH * scale);
        for (int pixel = 0; pixel < GLYPH_ROWS * GLYPH_COLUMNS; pixel++) {
            int row = pixel / GLYPH_COLUMNS;
            int column = pixel % GLYPH_COLUMNS;
            int bits = rows[row] >= 'a' ? rows[row] - 'a' + 10 : rows[row] - '0';
            if (bits >> (GLYPH_COLUMNS - 1 - column) & 1)
                image_fill(
                    image, place,
                    (Rect){place.x + column * scale, place.y + (row + 1) * scale, scale, scale},
                    colour);
        }
    }
}
