/* Chooses the ticks at which viewers' charts get a report of the statistics.
 *
 * They get one for each row of statistics. Even if rows are rare, they also get one whenever the
 * tick count has grown by a small share, and at both ends of each generation. */
#pragma once

#include "server/server_state.h"

/* The most ticks that the active twin may run before a report is due. */
uint64_t chart_ticks_to_report(const Server *server);

/* Gives the viewers a report of one twin, if one is due after the `ticks` that it has just run. */
bool chart_collect_report(Server *server, Twin twin, uint64_t ticks, Error *error);
