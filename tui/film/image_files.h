/* Writes images as the frames of a GIF, through cgif, or as PNG files, through libpng. */
#pragma once

#include "tui/film/image.h"

#include <cgif.h>
#include <stdio.h>

/* Returns NULL if memory runs out. The caller checks the file's errors, and calls cgif_close. */
CGIF *gif_open(FILE *file, const Image *image);

bool gif_add_frame(CGIF *gif, const Image *image, int hundredths);

/* A FileWriter for an Image. */
bool png_put(const void *context, FILE *file);
