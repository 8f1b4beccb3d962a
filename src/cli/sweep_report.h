/* What `ecotone sweep` prints when all of its runs are done. */
#pragma once

#include "sweep/summary_writer.h"

/* Prints the tables on stdout, and on stderr what they hold and which runs they leave out. */
bool sweep_report(const Sweep *sweep, const Summary *summary, Error *error);
