#include "sweep/summary_table.h"

#include "sweep/refine.h"

#include <inttypes.h>

enum { CELL_WIDTH = 20, MIN_KEY_WIDTH = 8 };

static void add_headline(StatisticChoice *choice, const Statistics *statistics, const char *name)
{
    int index = 0;
    if (name && choice->count < MAX_HEADLINES &&
        text_to_choice(name, statistics->name, "statistic", &index, &(Error){0}))
        statistic_choice_add(choice, (size_t)index);
}

StatisticChoice sweep_headlines(const Sweep *sweep)
{
    StatisticChoice choice = {0};
    Statistics statistics = sweep_statistics(sweep);
    add_headline(&choice, &statistics, sweep->settings.refine.text);
    for (size_t i = sweep->base.world->columns.count; i < statistics.count; i++)
        add_headline(&choice, &statistics, statistics.name[i]);
    for (size_t i = 0; i < MAX_HEADLINES; i++)
        add_headline(&choice, &statistics, sweep->base.world->headlines[i]);
    return choice;
}

void summary_table_init(SummaryTable *table, const Sweep *sweep, const StatisticChoice *choice)
{
    *table = (SummaryTable){sweep, .shown = choice->count ? *choice : sweep_headlines(sweep)};
    table->shown.count = MIN(table->shown.count, MAX_HEADLINES);
}

void summary_table_add(SummaryTable *table, uint64_t combination, const Estimate *estimates)
{
    if (table->count++ >= MAX_PRINTED_ROWS)
        return;
    struct PrintedRow *row = &table->row[table->count - 1];
    for (; combination >= sweep_grid_size(table->sweep) && row > table->row &&
           refine_compare(table->sweep, combination, row[-1].combination) < 0;
         row--)
        *row = row[-1];
    row->combination = combination;
    for (size_t i = 0; i < table->shown.count; i++)
        row->estimate[i] = estimates[table->shown.index[i]];
}

static ShortText format_cell(const SummaryTable *table, size_t statistic, const Estimate *estimate)
{
    return estimate_format(estimate,
                           !table->has_differences && sweep_is_proportion(table->sweep, statistic));
}

static int key_width(const SummaryTable *table, size_t index)
{
    const Axis *axis = &table->sweep->axis[index];
    size_t width = MAX(strlen(key_name(axis->key[0]).text), MIN_KEY_WIDTH);
    bool fits_values =
        axis->kind != AXIS_LIST || axis->key[0].last_tick || table->sweep->refined_count;
    for (size_t i = 0; fits_values && i < MIN(table->count, MAX_PRINTED_ROWS); i++)
        width =
            MAX(width,
                strlen(axis_format_briefly(
                           axis,
                           sweep_combination(table->sweep, table->row[i].combination).value[index])
                           .text));
    return (int)width;
}

/* A NULL row prints the header. */
static void print_row(const SummaryTable *table, const struct PrintedRow *row, FILE *file)
{
    const Sweep *sweep = table->sweep;
    Statistics statistics = sweep_statistics(sweep);
    Combination combination = sweep_combination(sweep, row ? row->combination : 0);
    for (size_t i = 0; i < sweep->axis_count; i++)
        fprintf(file, "%*s ", key_width(table, i),
                row ? axis_format_briefly(&sweep->axis[i], combination.value[i]).text
                    : key_name(sweep->axis[i].key[0]).text);
    for (size_t i = 0; i < table->shown.count; i++) {
        size_t statistic = table->shown.index[i];
        fprintf(file, "%*s", CELL_WIDTH,
                row ? format_cell(table, statistic, &row->estimate[i]).text
                    : statistics.name[statistic]);
    }
    fputc('\n', file);
}

void summary_table_print(const SummaryTable *table, FILE *file)
{
    print_row(table, NULL, file);
    for (size_t i = 0; i < MIN(table->count, MAX_PRINTED_ROWS); i++)
        print_row(table, &table->row[i], file);
    if (table->count > MAX_PRINTED_ROWS)
        fprintf(file, "and %" PRIu64 " more\n", table->count - MAX_PRINTED_ROWS);
}
