/* The family tree of the individuals that an Ancestry holds, through their first parents. */
#pragma once

#include "sim/ancestry.h"

#include <stdio.h>

typedef struct {
    const Ancestry *ancestry;
    uint32_t *member; /* indexes, with each parent before its children */
    size_t count;
    uint32_t *children; /* for each index, how many of its children are members */
} LineageTree;

/* Its members are the living and their ancestors, or with `everyone` all that are held. Free it
 * even on failure. */
bool lineage_tree_build(LineageTree *tree, const Ancestry *ancestry, bool everyone, Error *error);
void lineage_tree_free(LineageTree *tree);

/* Puts the members in order of id. Until then, their order may depend on the number of threads. */
bool lineage_tree_sort(LineageTree *tree, Error *error);

/* Writes each founder's tree on a line. Nodes are named by id, and lengths are ticks between
 * births. */
bool lineage_tree_write_newick(const LineageTree *tree, FILE *file, Error *error);

typedef struct {
    uint64_t living, founders;    /* the founders that have living descendants, or that live */
    uint64_t size;                /* of the tree: Faith's phylogenetic diversity, in births */
    double diversity;             /* Shannon's entropy of the founders' shares, in nats */
    double mrca_depth, mrca_time; /* births from its founder, and its tick; NAN if there is none */
} LineageSummary;

bool lineage_tree_summarise(const LineageTree *tree, size_t kind, LineageSummary *summary,
                            Error *error);
