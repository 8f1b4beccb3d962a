/* Reads and writes the results of duels. The newest is duel.csv, with its settings in duel.ini.
 * Earlier duels are kept as duel-1, duel-2 and so on. */
#pragma once

#include "study/duel.h"

/* Returns "duel" for 0, and otherwise "duel-NUMBER". */
ShortText duel_name(unsigned number);

/* A FileWriter for a DuelMatrix. */
bool duel_write_csv(const void *matrix, FILE *csv);

/* Reads NAME.csv. */
bool duel_read_csv(DuelMatrix *matrix, const Directory *folder, const char *name,
                   const World *world, Error *error);

/* Saves the duel as the newest. `kept_as` is set to the number that the previous duel was renamed
 * to, or to 0 if there was none or it had the same settings and scores. */
bool duel_save(const Duel *duel, const Directory *folder, unsigned *kept_as, Error *error);

bool duel_exists(const Directory *folder, unsigned number);
