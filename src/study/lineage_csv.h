/* Writes individuals as a phylogeny in the ALife Data Standards' CSV. */
#pragma once

#include "sim/ancestry.h"

#include <stdio.h>

void lineage_csv_header(const World *world, FILE *csv);
void lineage_csv_row(const World *world, const Individual *individual, FILE *csv);
