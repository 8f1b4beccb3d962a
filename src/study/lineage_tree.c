#include "study/lineage_tree.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    uint64_t id;
    uint32_t index;
} Member;

static int compare_ids(const void *first, const void *second)
{
    uint64_t a = ((const Member *)first)->id;
    uint64_t b = ((const Member *)second)->id;
    return (a > b) - (a < b);
}

bool lineage_tree_sort(LineageTree *tree, Error *error)
{
    Member *members = calloc(tree->count + 1, sizeof *members);
    if (!members)
        return error_no_memory(error);
    for (size_t i = 0; i < tree->count; i++)
        members[i] =
            (Member){ancestry_at(tree->ancestry, tree->member[i])->label.id, tree->member[i]};
    qsort(members, tree->count, sizeof *members, compare_ids);
    for (size_t i = 0; i < tree->count; i++)
        tree->member[i] = members[i].index;
    free(members);
    return true;
}

/* Reverses the members from `first` on. */
static void reverse_members(LineageTree *tree, size_t first)
{
    for (size_t last = tree->count; first + 1 < last; first++) {
        uint32_t member = tree->member[first];
        tree->member[first] = tree->member[--last];
        tree->member[last] = member;
    }
}

bool lineage_tree_build(LineageTree *tree, const Ancestry *ancestry, bool everyone, Error *error)
{
    size_t places = (size_t)ancestry->places + 1;
    *tree = (LineageTree){ancestry, calloc(places, sizeof(uint32_t)), 0,
                          calloc(places, sizeof(uint32_t))};
    bool *is_member = calloc(places, sizeof *is_member);
    if (!tree->member || !tree->children || !is_member) {
        free(is_member);
        return error_no_memory(error);
    }
    for (uint32_t start = 0; start < ancestry->places; start++) {
        const Individual *individual = ancestry_at(ancestry, start);
        if (everyone ? !individual->holds || individual->label.id == NOT_YET
                     : !ancestry_is_living(ancestry, start))
            continue;
        size_t first_new = tree->count;
        for (uint32_t index = start; index != NO_INDIVIDUAL && !is_member[index];) {
            is_member[index] = true;
            tree->member[tree->count++] = index;
            index = ancestry_at(ancestry, index)->parent;
            if (index != NO_INDIVIDUAL)
                tree->children[index]++;
        }
        reverse_members(tree, first_new);
    }
    free(is_member);
    return true;
}

void lineage_tree_free(LineageTree *tree)
{
    free(tree->member);
    free(tree->children);
    *tree = (LineageTree){0};
}

typedef struct {
    uint32_t first_child, next_sibling;
} Links;

/* A line of descent can be millions long, so this does not recurse. */
static void write_one_tree(const Ancestry *ancestry, const Links *links, uint32_t root, FILE *file)
{
    for (uint32_t index = root;;) {
        for (; links[index].first_child != NO_INDIVIDUAL; index = links[index].first_child)
            fputc('(', file);
        for (;; fputc(')', file)) {
            const Individual *node = ancestry_at(ancestry, index);
            uint64_t since = index == root ? 0 : ancestry_at(ancestry, node->parent)->label.born;
            fprintf(file, "%" PRIu64 ":%" PRIu64, node->label.id, node->label.born - since);
            if (index == root || links[index].next_sibling != NO_INDIVIDUAL)
                break;
            index = node->parent;
        }
        fputs(index == root ? ";\n" : ",", file);
        if (index == root)
            return;
        index = links[index].next_sibling;
    }
}

bool lineage_tree_write_newick(const LineageTree *tree, FILE *file, Error *error)
{
    const Ancestry *ancestry = tree->ancestry;
    Links *links = reallocarray(NULL, (size_t)ancestry->places + 1, sizeof *links);
    if (!links)
        return error_no_memory(error);
    memset(links, 0xff, ((size_t)ancestry->places + 1) * sizeof *links);
    for (size_t i = tree->count; i-- > 0;) {
        uint32_t index = tree->member[i];
        uint32_t parent = ancestry_at(ancestry, index)->parent;
        if (parent != NO_INDIVIDUAL) {
            links[index].next_sibling = links[parent].first_child;
            links[parent].first_child = index;
        }
    }
    for (size_t i = 0; i < tree->count; i++) {
        if (ancestry_at(ancestry, tree->member[i])->parent == NO_INDIVIDUAL)
            write_one_tree(ancestry, links, tree->member[i], file);
    }
    free(links);
    return true;
}

/* With one founder, the tree begins as a chain, which ends at the most recent common ancestor. */
static void find_common_ancestor(const LineageTree *tree, size_t kind, LineageSummary *summary)
{
    double depth = 0;
    for (size_t i = 0; i < tree->count; i++) {
        uint32_t index = tree->member[i];
        const Label *label = &ancestry_at(tree->ancestry, index)->label;
        if (label->kind != kind)
            continue;
        if (tree->children[index] != 1 || label->died == NOT_YET) {
            summary->mrca_depth = depth;
            summary->mrca_time = (double)label->born;
            return;
        }
        depth++;
    }
}

bool lineage_tree_summarise(const LineageTree *tree, size_t kind, LineageSummary *summary,
                            Error *error)
{
    const Ancestry *ancestry = tree->ancestry;
    *summary = (LineageSummary){.mrca_depth = (double)NAN, (double)NAN};
    uint32_t *living_below = calloc((size_t)ancestry->places + 1, sizeof *living_below);
    if (!living_below)
        return error_no_memory(error);
    const double scale = 1 << 24;
    int64_t weighted_logs = 0; /* in fixed point, so that the members' order does not matter */
    for (size_t i = tree->count; i-- > 0;) {
        uint32_t index = tree->member[i];
        const Individual *individual = ancestry_at(ancestry, index);
        if (individual->label.kind != kind)
            continue;
        summary->size++;
        uint32_t living = living_below[index] + (individual->label.died == NOT_YET);
        if (individual->parent != NO_INDIVIDUAL) {
            living_below[individual->parent] += living;
        } else if (living > 0) {
            summary->founders++;
            summary->living += living;
            weighted_logs += llround(scale * living * log(living));
        }
    }
    free(living_below);
    double living = (double)summary->living;
    summary->diversity =
        summary->founders > 1 ? log(living) - (double)weighted_logs / scale / living : 0;
    if (summary->founders == 1)
        find_common_ancestor(tree, kind, summary);
    return true;
}
