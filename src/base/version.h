/* The program's version, as printed and as recorded in saved files. */
#pragma once

#define ECOTONE_VERSION "0.1.0"
