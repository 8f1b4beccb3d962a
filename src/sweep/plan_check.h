/* Refuses a plan that is impossible, or that would not do what it says. */
#pragma once

#include "sweep/plan.h"

/* Checks the number of runs, and that the keys and the settings are valid for those runs. */
bool sweep_check(const Sweep *sweep, Error *error);

/* After sweep_check, checks that each key applies before the runs stop and is not overridden. */
bool sweep_check_effect(const Sweep *sweep, Error *error);
