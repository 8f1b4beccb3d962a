/* The columns of a one-file world, and the species, charts and figures that show them. */
#include "worlds/custom/description.h"

_Static_assert(sizeof(CustomReport) <= MAX_SUMS * sizeof(int64_t), "the report travels as sums");

/* The count of a kind has no condition, where a SHOW has one. */
static bool counts_a_kind(const Item *item)
{
    return item->glyph && !item->body.first;
}

static void report(const void *state, const int64_t *sums, Report *report)
{
    const World *world = &((const Custom *)state)->world->world;
    const Model *model = &((const Custom *)state)->world->model;
    CustomReport values;
    memcpy(&values, sums, sizeof values);
    report->has_fault = values.fault != 0;
    for (size_t i = 0; i < world->columns.count; i++)
        report->value[i] = isfinite(values.column[i]) ? values.column[i] + 0.0 : (double)NAN;
    for (size_t i = 0; i < world->species.count; i++) {
        const Item *item = model->column[world->species.row[i].column];
        uint64_t last_death = counts_a_kind(item) ? values.last_death[item->table] : 0;
        report->extinct[i] = last_death > 0 && report->value[item->column] == 0;
        report->extinct_at[i] = report->extinct[i] ? last_death : 0;
    }
}

static void add_species(CustomWorld *world, const Item *item, enum Layer layer)
{
    size_t i = world->world.species.count++;
    world->glyphs[i][0] = item->glyph == '#' ? L'█' : (wchar_t)item->glyph;
    world->ascii[i][0] = item->glyph;
    world->species[i] = (Species){item->name, (int)item->column, item->hue,
                                  layer,      world->glyphs[i],  world->ascii[i]};
}

/* A later species is drawn over an earlier one, so the cells come first. */
static void describe_species(CustomWorld *world)
{
    world->world.species.row = world->species;
    EACH_ITEM (item, &world->model) {
        if (item->glyph && item->table == ECO_CELLS)
            add_species(world, item, LAYER_GROUND);
    }
    EACH_ITEM (item, &world->model) {
        if (item->glyph && item->table != ECO_CELLS)
            add_species(world, item,
                        item->table == 0 && counts_a_kind(item) ? LAYER_NORMAL : LAYER_BOLD);
    }
}

/* The species share charts, and every other column has its own. A figure's name is that of its
 * files, so the shared ones have a hyphen, which no column's name can have. */
static void describe_charts(CustomWorld *world)
{
    static const char *const shared_names[] = {"species-counts", "more-species-counts"};
    World *base = &world->world;
    size_t count = (base->species.count + MAX_SERIES - 1) / MAX_SERIES;
    for (size_t i = 0; i < base->species.count; i++) {
        const Species *species = &world->species[i];
        Chart *chart = &world->charts[i / MAX_SERIES];
        Figure *figure = &world->figures[i / MAX_SERIES];
        chart->title = "counts";
        chart->series[chart->series_count++] = (Series){species->column, species->hue};
        figure->name = shared_names[i / MAX_SERIES];
        figure->label = "count";
        figure->curves[i % MAX_SERIES] = species->name;
    }
    for (int i = 0; i < (int)base->columns.count; i++) {
        const char *name = world->columns[i].name;
        if (world->model.column[i]->glyph)
            continue;
        world->charts[count] =
            (Chart){name, world->model.generations.first != NULL, 1, {{i, HUE_CYAN}}};
        world->figures[count++] = (Figure){name, NULL, name, {name}};
    }
    base->charts.row = world->charts;
    base->figures.row = world->figures;
    base->charts.count = base->figures.count = count;
}

/* A sweep's table shows the kinds whose numbers can change, then the measures, and then the rest.
 */
static void choose_headlines(CustomWorld *world)
{
    const Model *model = &world->model;
    uint32_t changing = 0;
    EACH_ITEM (item, model)
        changing |= item->effects.births | (item->effects.kills ? item_writes(item) : 0);
    size_t count = 0;
    for (int priority = 0; priority < 4; priority++) {
        for (uint32_t i = 0; i < model->column_count && count < MAX_HEADLINES; i++) {
            const Item *item = model->column[i];
            int own = counts_a_kind(item) ? (changing >> item->table & 1 ? 0 : 3)
                      : item->glyph       ? 2
                                          : 1;
            if (own == priority && (priority < 3 || count == 0))
                world->world.headlines[count++] = item->name;
        }
    }
}

void custom_describe_statistics(CustomWorld *world)
{
    const Model *model = &world->model;
    for (uint32_t i = 0; i < model->column_count; i++) {
        const Item *item = model->column[i];
        bool is_whole =
            item->type == ITEM_COUNT || (item->global && item->global->type != FIELD_FLOAT);
        world->columns[i] = (Column){item->name, is_whole ? COLUMN_COUNT : COLUMN_REAL, item->help};
    }
    world->world.columns.row = world->columns;
    world->world.columns.count = model->column_count;
    world->world.report = report;
    describe_species(world);
    describe_charts(world);
    choose_headlines(world);
}
