/* Describes the predprey world's agents and their attributes. */
#pragma once

#include "core/attribute.h"

extern const AgentKind predprey_kinds[2];
extern const Attribute predprey_checks[1];

/* Refuses cells outside the walls, and cells that hold both species. */
const char *predprey_find_invalid(const void *state);
