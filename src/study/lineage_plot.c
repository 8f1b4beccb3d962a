#include "study/lineage_plot.h"

#include "plot/gnuplot_script.h"
#include "study/lineage_csv.h"

#include <stdlib.h>

enum { MAX_PANELS = 8 };

typedef struct {
    const Ancestry *ancestry;
    const AgentKind *kind;
    ShortText name;
    uint32_t *line; /* from the youngest back to its founder */
    size_t length;
} Descent;

static ShortText figure_name(const char *figure, const AgentKind *kind)
{
    return text_format("%s-%.30s", figure, kind->name);
}

typedef struct {
    const World *world;
    const AgentKind *kind;
} MullerFigure;

/* Each strain has a hue, and its clades differ in brightness. Clades with no strain are grey. */
static void put_strain_colours(const World *world, FILE *script)
{
    fprintf(
        script,
        "array strain[clades]\n"
        "do for [n = 1:clades] {\n"
        "    stats data every :::n - 1::n - 1 using 5 nooutput\n"
        "    strain[n] = STATS_max\n"
        "}\n"
        "tint(s, n) = hsv2rgb(s < 0 ? 0 : s / %zu.0, s < 0 ? 0 : 0.75, 0.85 - 0.35 * spread(n))\n"
        "colour(n) = tint(strain[n + 1], n)\nset key title 'strain'\n",
        world->strain_count);
}

/* The golden ratio gives neighbouring clades distant colours. */
static bool put_muller_script(const void *context, FILE *script)
{
    const MullerFigure *figure = context;
    ShortText name = figure_name("muller", figure->kind);
    gnuplot_begin(script, name.text, path_format("lineages of %s", figure->kind->name).text, false);
    fprintf(script,
            "data = '%s.csv'\nstats data using 1:3 nooutput\nclades = int(STATS_max_x) + 1\n"
            "spread(n) = n * 0.618034 - floor(n * 0.618034)\n",
            name.text);
    if (figure->world->strain_count > 0)
        put_strain_colours(figure->world, script);
    else
        fputs("colour(n) = hsv2rgb(spread(n), 0.35 + 0.15 * (n % 3), 0.95 - 0.1 * (n % 4))\n"
              "unset key\n",
              script);
    fputs("set xlabel 'tick'\nset ylabel 'share of the population'\nset yrange [0:1]\n"
          "set autoscale xfix\nset style fill solid noborder\n"
          "plot for [n = 0:clades - 1] data every :::n::n using 2:3:4 with filledcurves "
          "linecolor rgb (n ? colour(n) : 0xdddddd) notitle",
          script);
    for (size_t i = 0; i < figure->world->strain_count; i++) {
        fprintf(script, ", NaN with boxes linecolor rgb tint(%zu, 0) title ", i);
        gnuplot_quote(script, figure->world->strain[i]);
    }
    fputc('\n', script);
    return true;
}

static bool put_descent_csv(const void *context, FILE *csv)
{
    const Descent *descent = context;
    lineage_csv_header(descent->ancestry->world, csv);
    for (size_t i = descent->length; i-- > 0;)
        lineage_csv_row(descent->ancestry->world, ancestry_at(descent->ancestry, descent->line[i]),
                        csv);
    return true;
}

/* A matrix has a row of the picture for each weight. It is the world's only gene. */
static void put_matrix_panel(const Descent *descent, const Attribute *gene, FILE *script)
{
    enum { FIRST_GENE_COLUMN = 7 };
    const WeightMatrix *matrix = gene->matrix;
    int inputs = (int)strlen(matrix->ascii);
    fprintf(script,
            "set xlabel 'births since the founder'\nset ylabel 'weights, by output'\n"
            "set autoscale xfix\nset yrange [-0.5:%d - 0.5] \nset cbrange [-1:1]\nset cbtics 1\n"
            "set palette defined (-1 '#d55e00', 0 '#ffffff', 1 '#0072b2')\n"
            "set style fill solid noborder\nset ytics (",
            weight_count(matrix));
    for (int i = 0; i < (int)matrix->output_count; i++)
        fprintf(script, "%s'%s' %d", i ? ", " : "", matrix->outputs[i], i * inputs + inputs / 2);
    fprintf(script,
            ")\nplot for [w = 0:%d] '%s.csv' skip 1 using 0:(w):(0.5):(0.5):(column(w + %d)) with "
            "boxxyerror linecolor palette\n",
            weight_count(matrix) - 1, descent->name.text, FIRST_GENE_COLUMN);
}

static bool put_descent_script(const void *context, FILE *script)
{
    const Descent *descent = context;
    const Attribute *genes[MAX_PANELS];
    size_t count = 0;
    EACH_ROW (attribute, descent->kind->attributes) {
        if (attribute->uses & INHERITED && !attribute->choices && count < MAX_PANELS)
            genes[count++] = attribute;
    }
    Path title =
        path_format("genes along the line of descent of the youngest of %s", descent->kind->name);
    gnuplot_begin(script, descent->name.text, title.text, count > 2);
    fputs("unset key\n", script);
    if (count > 0 && genes[0]->matrix) {
        put_matrix_panel(descent, genes[0], script);
        return true;
    }
    fprintf(script,
            "unset title\nset xlabel 'tick of birth'\nset xtics rotate by -30\n"
            "set multiplot layout %zu,%d title '%s'\n",
            (count + 1) / 2, count > 1 ? 2 : 1, title.text);
    for (size_t i = 0; i < count; i++)
        fprintf(script,
                "set ylabel '%s'\nstats [*:*][*:*] '%s.csv' using 'origin_time':'%s' nooutput\n"
                "pad = 0.05 * (STATS_max_y - STATS_min_y) + 0.01 * abs(STATS_max_y) + 1e-6\n"
                "plot [STATS_min_x:STATS_max_x + 1][STATS_min_y - pad:STATS_max_y + pad] '%s.csv' "
                "using 'origin_time':'%s' with steps linecolor rgb '#%06x'\n",
                genes[i]->name, descent->name.text, genes[i]->name, descent->name.text,
                genes[i]->name, gnuplot_colour(HUE_BLUE));
    fputs("unset multiplot\n", script);
    return true;
}

static bool has_gene_to_draw(const AgentKind *kind)
{
    EACH_ROW (attribute, kind->attributes) {
        if (attribute->uses & INHERITED && !attribute->choices)
            return true;
    }
    return false;
}

static bool add_descent(PlotFolder *plots, const LineageTree *tree, size_t kind, Error *error)
{
    const Ancestry *ancestry = tree->ancestry;
    const AgentKind *species = &ancestry->world->agents->kinds.row[kind];
    Descent descent = {ancestry, species, figure_name("descent", species),
                       calloc(tree->count + 1, sizeof *descent.line)};
    if (!descent.line)
        return error_no_memory(error);
    uint32_t index = NO_INDIVIDUAL;
    for (size_t i = 0; i < tree->count; i++) {
        if (ancestry_at(ancestry, tree->member[i])->label.kind == kind &&
            ancestry_is_living(ancestry, tree->member[i]))
            index = tree->member[i];
    }
    for (; index != NO_INDIVIDUAL; index = ancestry_at(ancestry, index)->parent)
        descent.line[descent.length++] = index;
    bool added =
        descent.length == 0 || !has_gene_to_draw(species) ||
        (plot_folder_save(plots, text_format("%.40s.csv", descent.name.text).text, put_descent_csv,
                          &descent, error) &&
         plot_folder_add_script(plots, descent.name.text, put_descent_script, &descent, error));
    free(descent.line);
    return added;
}

bool lineage_add_plots(PlotFolder *plots, const LineageTree *tree, const Muller *muller,
                       Error *error)
{
    const AgentKind *kind = &tree->ancestry->world->agents->kinds.row[muller->kind];
    ShortText name = figure_name("muller", kind);
    return plot_folder_save(plots, text_format("%.40s.csv", name.text).text, muller_put_bands,
                            muller, error) &&
           plot_folder_add_script(plots, name.text, put_muller_script,
                                  &(MullerFigure){tree->ancestry->world, kind}, error) &&
           add_descent(plots, tree, muller->kind, error);
}
