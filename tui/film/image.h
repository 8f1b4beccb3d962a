/* A picture whose pixels are numbers in the palette of tui/draw/palette.h. */
#pragma once

#include "tui/draw/canvas.h"

typedef struct {
    int width, height;
    uint8_t *pixels;
} Image;

/* These clip to `area`, which must be inside the image. */
void image_fill(Image *image, Rect area, Rect shape, int colour);
void image_disc(Image *image, Rect area, int x, int y, int radius, int colour);
void image_line(Image *image, Rect area, double x, double y, double to_x, double to_y, int colour);

/* The size of a character with its spacing, before it is scaled. */
enum { LETTER_WIDTH = 6, LETTER_HEIGHT = 11 };

/* Writes at the top left of `area`, and moves its left edge past the text. */
void image_text(Image *image, Rect *area, int scale, int colour, const char *text);
