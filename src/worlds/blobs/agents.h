/* The descriptions of the agents of the blobs world, and of their attributes. */
#pragma once

#include "core/attribute.h"

extern const AgentKind blobs_kinds[3];
extern const Attribute blobs_checks[8];
