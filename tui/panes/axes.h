/* The axes of a chart, and the positions of values between them. */
#pragma once

#include "tui/draw/braille.h"

enum { LABEL_COLUMNS = 7 };

typedef struct {
    Canvas *canvas;
    Rect area;
    double left, right; /* the ends of the x axis */
    double top, bottom; /* the ends of the y axis */
} Plot;

/* These give a position in braille dots, from the top left corner of the plot's area. */
double plot_x(const Plot *plot, double x);
double plot_y(const Plot *plot, double y);

/* Rounds the end of an axis up to a round number, so that the scale seldom changes. */
double plot_round_up(double max);

/* Draws the axes and shrinks the plot's area to their inside. The texts label the ends of x. */
void plot_draw_axes(Plot *plot, const char *left, const char *right);
