#include "config/strains.h"

#include <pthread.h>
#include <stdlib.h>

enum { MAX_STRAIN_CHARTS = MAX_STRAINS / MAX_SERIES, MAX_CHARTS = MAX_COLUMNS + MAX_STRAIN_CHARTS };

typedef struct StrainWorld StrainWorld;
struct StrainWorld {
    World world;
    StrainNames names;
    ShortText column_names[MAX_STRAINS];
    Column columns[MAX_COLUMNS];
    Chart charts[MAX_CHARTS];
    Figure figures[MAX_CHARTS];
    StrainWorld *next;
};

bool strain_names_add(StrainNames *names, const AgentFile *file, Error *error)
{
    for (const ShortText *name = file->strain; name < file->strain + file->strain_count; name++) {
        size_t at = 0;
        bool is_known = false;
        for (size_t i = 0; i < names->count; i++) {
            at += strcmp(names->name[i].text, name->text) < 0;
            is_known |= strcmp(names->name[i].text, name->text) == 0;
            if (strcmp(names->name[i].text, name->text) != 0 &&
                text_same_name(names->name[i].text, name->text))
                return error_input(error, "%s: the strains '%s' and '%s' are too much alike",
                                   file->path, names->name[i].text, name->text);
        }
        if (is_known)
            continue;
        if (names->count == MAX_STRAINS)
            return error_input(error, "%s: a run may have at most %d strains", file->path,
                               MAX_STRAINS);
        memmove(names->name + at + 1, names->name + at, (names->count++ - at) * sizeof *name);
        names->name[at] = text_format("%s", name->text);
    }
    return true;
}

/* The strains' charts come first, so that the screen shows them without being asked. */
static void describe(StrainWorld *own, const World *base)
{
    static const char *const figure_names[MAX_STRAIN_CHARTS] = {"strain-counts",
                                                                "more-strain-counts"};
    World *world = &own->world;
    size_t count = own->names.count;
    size_t charts = (count + MAX_SERIES - 1) / MAX_SERIES;
    *world = *base;
    world->base = base;
    world->strain_count = count;
    memcpy(own->columns, base->columns.row, base->columns.count * sizeof(Column));
    memcpy(own->charts + charts, base->charts.row, base->charts.count * sizeof(Chart));
    memcpy(own->figures + charts, base->figures.row, base->figures.count * sizeof(Figure));
    for (size_t i = 0; i < count; i++) {
        own->column_names[i] = text_format("strain_%.30s", own->names.name[i].text);
        const char *name = own->column_names[i].text;
        int column = (int)world->columns.count++;
        world->strain[i] = own->names.name[i].text;
        own->columns[column] = (Column){name, COLUMN_COUNT, "living agents of this strain"};
        Chart *chart = &own->charts[i / MAX_SERIES];
        chart->title = "strains";
        chart->series[chart->series_count++] = (Series){column, strain_hue(i)};
        own->figures[i / MAX_SERIES].name = figure_names[i / MAX_SERIES];
        own->figures[i / MAX_SERIES].label = "count";
        own->figures[i / MAX_SERIES].curves[i % MAX_SERIES] = name;
    }
    for (size_t i = 0; i < MIN(count, MAX_HEADLINES - 1); i++)
        world->headlines[i + 1] = own->column_names[i].text;
    world->columns.row = own->columns;
    world->charts.row = own->charts;
    world->figures.row = own->figures;
    world->charts.count += charts;
    world->figures.count += charts;
}

static bool check_columns(const World *base, const StrainNames *names, Error *error)
{
    if (base->columns.count + names->count > MAX_COLUMNS)
        return error_input(error, "%s has room in its statistics for only %zu strains", base->name,
                           MAX_COLUMNS - base->columns.count);
    for (size_t i = 0; i < names->count; i++) {
        ShortText column = text_format("strain_%.30s", names->name[i].text);
        if (world_find_column(base, column.text) >= 0)
            return error_input(error, "%s already has a column %s", base->name, column.text);
    }
    return true;
}

const World *world_with_strains(const World *base, const StrainNames *names, Error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static StrainWorld *known;
    if (names->count == 0 || !check_columns(base, names, error))
        return names->count == 0 ? base : NULL;
    pthread_mutex_lock(&lock);
    StrainWorld *own = known;
    for (; own; own = own->next) {
        bool is_same = own->world.base == base && own->names.count == names->count;
        for (size_t i = 0; is_same && i < names->count; i++)
            is_same = strcmp(own->names.name[i].text, names->name[i].text) == 0;
        if (is_same)
            break;
    }
    if (!own && (own = calloc(1, sizeof *own))) {
        own->names = *names;
        own->next = known;
        known = own;
        describe(own, base);
    }
    pthread_mutex_unlock(&lock);
    if (!own)
        error_no_memory(error);
    return own ? &own->world : NULL;
}

uint64_t strain_arrival(const World *world, const Schedule *schedule, int column)
{
    int strain = column - (int)world_base(world)->columns.count;
    for (size_t i = 0; strain >= 0 && i < schedule->count; i++) {
        const Edit *edit = &schedule->edit[i];
        for (size_t j = 0; edit_has_file(edit) && j < edit->agents->strain_count; j++) {
            if (strcmp(edit->agents->strain[j].text, world->strain[strain]) == 0)
                return edit->tick;
        }
    }
    return 0;
}
