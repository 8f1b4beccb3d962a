#include "sweep/figures/figure.h"

#include "plot/gnuplot_script.h"

bool figure_keeps(uint64_t index, uint64_t count, uint64_t kept)
{
    return count <= kept || index == 0 ||
           index * (kept - 1) / (count - 1) != (index - 1) * (kept - 1) / (count - 1);
}

void figure_label_axis(FILE *script, char letter, const Axis *axis)
{
    const char *unit = axis->key[0].param->unit;
    fprintf(script, "set %clabel '", letter);
    for (size_t i = 0; i < axis->key_count; i++)
        fprintf(script, "%s%s", i ? " and " : "", key_name(axis->key[i]).text);
    fprintf(script, *unit ? " (%s)'\n" : "'\n", unit);
}

static ShortText value_label(const void *context, size_t position)
{
    const Axis *axis = context;
    return axis_format(axis, 0,
                       axis->kind == AXIS_LIST ? axis->value[position] : (Value){(double)position});
}

void figure_name_values(FILE *script, char letter, const Axis *axis)
{
    size_t count = axis->kind == AXIS_LIST ? axis->count : (size_t)axis->key[0].param->max + 1;
    gnuplot_name_tics(script, letter, count, value_label, axis);
}

void figure_set_axis(FILE *script, char letter, const Axis *axis)
{
    figure_label_axis(script, letter, axis);
    fprintf(script, "%sset logscale %c\n", axis_has_log_scale(axis) ? "" : "un", letter);
    if (axis->kind == AXIS_SAMPLED && axis->from < axis->to)
        fprintf(script, "set %crange [%.15g:%.15g]\nset %ctics autofreq\n", letter, axis->from,
                axis->to, letter);
    else if (axis_is_numeric(axis) || (axis->kind != AXIS_LIST && axis->key[0].last_tick))
        fprintf(script, "set %crange [*:*]\nset %ctics autofreq\n", letter, letter);
    else
        figure_name_values(script, letter, axis);
}

void figure_write_keys(FILE *script, const SweepFigure *figure)
{
    fputc('\'', script);
    for (size_t i = 0; i < figure->dimensions; i++)
        fprintf(script, "%s%s", i ? ", " : "", key_name(figure_axis(figure, i)->key[0]).text);
    fputc('\'', script);
}
