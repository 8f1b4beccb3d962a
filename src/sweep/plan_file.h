/* Reads and writes the files that hold a sweep's plan. ecotone(5) describes them. */
#pragma once

#include "sweep/plan.h"

#define SWEEP_START_FILE "start.ini"
#define SWEEP_REFINED_FILE "refined.ini"
#define SWEEP_DESIGN_FILE "sweep-design.csv"

/* Reads the plan of an existing sweep, with the combinations that --refine has added so far. It
 * writes nothing. Free the sweep even on failure. */
bool sweep_load(Sweep *sweep, const char *path, Error *error);

/* Like sweep_load, for a folder that is open, and without the refined combinations. */
bool sweep_read_plan(Sweep *sweep, const Directory *folder, Error *error);

/* Writes all of the plan's files into a folder. sweep.ini, which marks a sweep, comes last. */
bool sweep_save_plan(const Sweep *sweep, const Directory *folder, Error *error);

/* These each write one file of the sweep's own folder: sweep.ini, and the refined combinations. */
bool sweep_save_settings(const Sweep *sweep, Error *error);
bool sweep_save_refined(const Sweep *sweep, Error *error);

bool sweep_add_control(SweepSettings *settings, const char *text, Error *error);

/* The names of the plan's files, which decide what summary.csv holds. Ends with NULL. */
const char *const *sweep_plan_files(bool with_design);
