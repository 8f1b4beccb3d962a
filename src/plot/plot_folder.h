/* Saves gnuplot scripts in a folder and runs them. gnuplot does not report a failed write, so it
 * draws into memory files, and this module saves the pictures from there. */
#pragma once

#include "store/run_request.h"

/* The output formats, ending with NULL. "terminal" draws with text characters on stdout. */
extern const char *const plot_formats[];

typedef struct {
    Directory directory;
    const char *format;
    bool write_failed; /* as opposed to bad input, or a gnuplot that is missing or too old */

    /* Private. */
    bool is_temporary;
    ShortText queued[MAX_COLUMNS + 1];
    size_t queued_count;
} PlotFolder;

/* Opens the request's `out` if it has one, and otherwise plots/ in the source folder. If that is
 * read-only, it uses NAME-plots in the working directory, or a temporary folder for text plots.
 * Call plot_folder_close even on failure. */
bool plot_folder_open(PlotFolder *plots, const Directory *source, const Request *request,
                      const char *format, Error *error);
void plot_folder_close(PlotFolder *plots);

bool plot_folder_draws_text(const PlotFolder *plots);

/* Like plot_folder_open, for plots that belong in no source folder: NAME-plots is the default. */
bool plot_folder_open_apart(PlotFolder *plots, const char *name, const Request *request,
                            const char *format, Error *error);

/* Saves a file of data for the scripts to read. */
bool plot_folder_save(PlotFolder *plots, const char *file, FileWriter *write, const void *context,
                      Error *error);

/* Saves NAME.gp, and queues it to be drawn. */
bool plot_folder_add_script(PlotFolder *plots, const char *name, FileWriter *write,
                            const void *context, Error *error);

/* Draws the queued scripts, and empties the queue. */
bool plot_folder_draw(PlotFolder *plots, Error *error);
