#include "plot/statistics.h"

Statistics statistics_of_world(const World *world)
{
    Statistics statistics = {0};
    EACH_ROW (column, world->columns)
        statistics.name[statistics.count++] = column->name;
    return statistics;
}

bool statistic_choice_includes(const StatisticChoice *choice, size_t index)
{
    bool found = choice->count == 0;
    for (size_t i = 0; i < choice->count; i++)
        found |= choice->index[i] == index;
    return found;
}

void statistic_choice_add(StatisticChoice *choice, size_t index)
{
    if (choice->count == 0 || !statistic_choice_includes(choice, index))
        choice->index[choice->count++] = index;
}

bool statistic_choice_parse(StatisticChoice *choice, const Statistics *statistics, const char *list,
                            Error *error)
{
    *choice = (StatisticChoice){0};
    while (list) {
        ShortText name = text_format("%.*s", (int)strcspn(list, ","), list);
        int index = 0;
        if (!text_to_choice(text_trim(name.text), statistics->name, "column", &index, error))
            return error_at(error, "--columns");
        statistic_choice_add(choice, (size_t)index);
        list = strchr(list, ',') ? strchr(list, ',') + 1 : NULL;
    }
    return true;
}
