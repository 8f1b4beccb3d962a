#include "core/phase.h"

void phase_list_run(const PhaseList *list, const PhaseArgs *args)
{
    for (size_t i = 0; i < list->count;) {
        bool is_due = list->phase[i].events & args->events;
        size_t replaced = is_due && list->tuned && list->tuned[i] ? list->tuned[i](args) : 0;
        if (is_due && replaced == 0)
            list->phase[i].run(args);
        i += MAX(replaced, 1);
    }
}
