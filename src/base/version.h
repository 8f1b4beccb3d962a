#pragma once

#define ECOTONE_VERSION "0.1.0"
