/* Rewrites the C inside a rule, a helper or a measure into calls of the runtime. On the way it
 * records the code's effects, and refuses whatever could differ between threads or back ends. */
#pragma once

#include "language/model.h"

typedef struct {
    Model *model;
    Item *item; /* gains the effects */
    FILE *out;
    int line;   /* of the source, that the output has reached */
    int places; /* the number of the next place that draws */
    Error *error;
} Rewriter;

bool rewrite(Rewriter *rewriter, Tokens tokens);

/* Starts a line of output that the compiler will attribute to the token's line of the source. */
void rewrite_seek(Rewriter *rewriter, const Token *token);

/* The name that the compiler's messages give to the source. */
#define SOURCE_ALIAS "eco_source"

/* What a helper's name starts with in the output. */
#define HELPER_PREFIX "eco_helper_"
