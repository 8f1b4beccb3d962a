#include "sim/label.h"

#include <stdlib.h>

bool labels_copy(Labels *to, const Labels *from, Error *error)
{
    *to = (Labels){0};
    if (!from->label)
        return true;
    *to = (Labels){calloc(from->count + 1, sizeof(Label)), from->count, from->world};
    return (to->label && memcpy(to->label, from->label, from->count * sizeof(Label))) ||
           error_no_memory(error);
}

bool labels_are_valid(const Labels *labels)
{
    const World *world = labels->world;
    for (const Label *label = labels->label; label < labels->label + labels->count; label++) {
        if (label->watch_id == 0 || label->kind >= world->agents->kinds.count ||
            !world->agents->kinds.row[label->kind].lives || label->strain < NO_STRAIN ||
            label->strain >= (int)world->strain_count ||
            (label->died != NOT_YET && !world->agents->kinds.row[label->kind].reuses_ids))
            return false;
    }
    return true;
}

const char *label_cause(const World *world, const Label *label)
{
    static const char *const names[] = {"old_age", "replaced", "erased"};
    return label->died == NOT_YET          ? ""
           : label->cause >= CAUSE_OLD_AGE ? names[label->cause - CAUSE_OLD_AGE]
                                           : world->death_names[label->cause];
}
