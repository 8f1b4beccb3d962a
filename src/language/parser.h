/* Parses the top level of a one-file world. The bodies of its rules are left as tokens. */
#pragma once

#include "language/model.h"

/* `file` must outlive the model, which starts zeroed. Call model_free even on failure. */
bool model_parse(Model *model, const char *file, const char *source, Error *error);
