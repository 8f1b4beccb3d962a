#include "study/duel_plot.h"

#include "plot/gnuplot_script.h"
#include "study/duel_results.h"

typedef struct {
    ShortText name;
    DuelMatrix matrix;
} HeatMap;

static ShortText sample_label(const void *matrix, size_t sample)
{
    return text_of_real((double)((const DuelMatrix *)matrix)->generation[sample]);
}

static bool write_script(const void *context, FILE *script)
{
    const HeatMap *map = context;
    const DuelMatrix *matrix = &map->matrix;
    const DuelRules *rules = matrix->world->duel_rules;
    gnuplot_begin(script, map->name.text, "each generation against each", true);
    fputs("$scores << END\n", script);
    for (size_t i = 0; i < matrix->samples * matrix->samples; i++) {
        size_t row = i / matrix->samples;
        size_t column = i % matrix->samples;
        if (!isnan(matrix->score[row][column]))
            fprintf(script, "%zu,%zu,%.6g\n", column, row, matrix->score[row][column]);
    }
    fprintf(script, "END\nset xlabel 'generation of the %s'\nset ylabel 'generation of the %s'\n",
            rules->sides[1], rules->sides[0]);
    gnuplot_name_tics(script, 'x', matrix->samples, sample_label, matrix);
    gnuplot_name_tics(script, 'y', matrix->samples, sample_label, matrix);
    gnuplot_heat_map(script, "$scores", "1:2", "$3", rules->score,
                     matrix->samples * matrix->samples);
    return true;
}

static bool add_plot(PlotFolder *plots, const Directory *folder, const World *world,
                     unsigned number, Error *error)
{
    HeatMap map = {duel_name(number)};
    return duel_read_csv(&map.matrix, folder, map.name.text, world, error) &&
           plot_folder_add_script(plots, map.name.text, write_script, &map, error);
}

bool duel_add_plots(PlotFolder *plots, const Directory *folder, const World *world,
                    bool with_earlier, Error *error)
{
    if (!world->duel_rules)
        return true;
    bool added = !duel_exists(folder, 0) || add_plot(plots, folder, world, 0, error);
    for (unsigned number = 1; added && with_earlier && duel_exists(folder, number); number++)
        added = add_plot(plots, folder, world, number, error);
    return added;
}
