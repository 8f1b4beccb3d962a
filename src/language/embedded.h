/* Text that the Makefile builds into the program. */
#pragma once

/* The headers of runtime/, joined into one. */
extern const char embedded_runtime[];

typedef struct {
    const char *name, *source;
} Example;

/* The worlds in presets/. Ends with a NULL name. */
extern const Example embedded_examples[];
