/* Draws the frames of a film: each twin's world with a legend, under a line with the tick. */
#pragma once

#include "server/messages.h"
#include "sim/sim.h"
#include "tui/draw/camera.h"
#include "tui/film/image.h"

typedef struct {
    size_t count;
    Sim *sim[TWIN_COUNT];
    const char *label[TWIN_COUNT]; /* over each world; NULL without twins */
    uint32_t trait;                /* as in View */
    AncestryColours colours;
    Angle angle;
    int size; /* the most pixels along the longer side of a world */
    uint64_t every;
    Image image;

    /* Private. */
    Camera camera;
    View view;
    int pixels_per_sample, text_scale, legend_lines;
    Frame *frame;
} Film;

/* Chooses the size of the image, once the public members are set. Close the film even on failure.
 */
bool film_open(Film *film, Error *error);
void film_close(Film *film);

/* Draws the simulations as they are now into the image. */
bool film_draw(Film *film, Error *error);
