/* Translates a parsed world into C that compiles, after the runtime, for the CPU and for CUDA. */
#pragma once

#include "language/model.h"

/* Sets the model's code, its causes of death, each item's effects and each parameter's timing. */
bool model_translate(Model *model, Error *error);

/* Writes the whole file to compile. This is a FileWriter for a translated Model. */
bool model_write_code(const void *model, FILE *file);
