/* Describes the blobs world's agents and their attributes. */
#pragma once

#include "core/attribute.h"

extern const AgentKind blobs_kinds[3];
extern const Attribute blobs_checks[8];
