/* Compiles a translated world into a shared library, caches that, and loads it. */
#pragma once

#include "language/model.h"

typedef enum { TARGET_CPU, TARGET_CUDA, TARGETS } Target;

/* The function of each pass of each item, or NULL. runtime/passes.h gives their types. */
typedef struct {
    void *pass[MAX_ITEMS][ECO_ROLES];
    void (**failed_check)(EcoFault fault, uint32_t line); /* NULL for a GPU; see runtime/checks.h */
} Module;

/* `architecture` is a GPU's, such as 90, and is not used for the CPU. A mistake in the source is
 * STATUS_BAD_INPUT. Any number of processes may call this at once. */
bool module_load(Module *module, const Model *model, Target target, int architecture, Error *error);
