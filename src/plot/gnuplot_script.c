#include "plot/gnuplot_script.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* Quotes any text so that gnuplot treats it as a literal. Between single quotes gnuplot runs no
 * backticks and expands no macros. A single quote, or a backslash (which can swallow the next
 * character), is concatenated as an octal escape. */
void gnuplot_quote(FILE *script, const char *text)
{
    fputs("('", script);
    while (*text) {
        char plain[256];
        size_t length = MIN(strcspn(text, "'\\"), sizeof plain - 1);
        snprintf(plain, sizeof plain, "%.*s", (int)length, text);
        text_print(script, plain);
        text += length;
        if (*text == '\'' || *text == '\\')
            fprintf(script, "'.\"\\%03o\".'", (unsigned)*text++);
    }
    fputs("')", script);
}

static void begin(FILE *script, const char *name, const char *title, bool square, double font_scale)
{
    fprintf(script, "# In this folder, draw it with:  gnuplot -e \"kind='svg'\" %s.gp\n", name);
    fprintf(
        script,
        "if (!exists('kind')) kind = 'png'\n"
        "if (!exists('across')) across = 80\n"
        "set encoding utf8\n"
        "if (kind eq 'png') set terminal pngcairo noenhanced size 1400,%d font 'sans,%.3g' "
        "linewidth 1.6\n"
        "if (kind eq 'svg') set terminal svg noenhanced size 700,%d font 'sans,%.3g' background "
        "'white'\n"
        "if (kind eq 'pdf') set terminal pdfcairo noenhanced size 14cm,%dcm font 'sans,%.3g'\n"
        "if (kind eq 'terminal') set terminal dumb noenhanced nofeed size across,%d\n"
        "if (exists('target')) set output target\n"
        "if (!exists('target') && kind ne 'terminal') set output '%s.'.kind\n"
        "set datafile separator ','\n"
        "set tics out nomirror\n"
        "set key below height 1 reverse Left samplen 2\n"
        "set title ",
        square ? 1400 : 900, 17 * font_scale, square ? 700 : 450, 12 * font_scale, square ? 14 : 9,
        10 * font_scale, square ? 40 : 24, name);
    gnuplot_quote(script, title);
    fputc('\n', script);
}

void gnuplot_begin(FILE *script, const char *name, const char *title, bool square)
{
    begin(script, name, title, square, 1);
}

/* Yellow maps to blue: yellow is too faint on white, and orange looks like a pale red. */
uint32_t gnuplot_colour(Hue hue)
{
    static const uint32_t colours[] = {
        [HUE_TEXT] = 0x444444,   [HUE_RED] = 0xd55e00,  [HUE_YELLOW] = 0x0072b2,
        [HUE_GREEN] = 0x009e73,  [HUE_CYAN] = 0x56b4e9, [HUE_BLUE] = 0x0072b2,
        [HUE_MAGENTA] = 0xcc79a7};
    return colours[hue];
}

uint32_t gnuplot_series_colour(size_t series, size_t count)
{
    static const uint32_t distinct[] = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                        0xe69f00, 0x56b4e9, 0x444444};
    static const uint32_t viridis[] = {0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xd8c020};
    if (count <= COUNT_OF(distinct))
        return distinct[series];
    size_t position = series * (COUNT_OF(viridis) - 1) * 255 / (count - 1);
    size_t stop = MIN(position / 255, COUNT_OF(viridis) - 2);
    uint32_t share = (uint32_t)(position - stop * 255);
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |= ((viridis[stop] >> shift & 255) * (255 - share) +
                   (viridis[stop + 1] >> shift & 255) * share) /
                      255
                  << shift;
    return colour;
}

void gnuplot_set_range(FILE *script, const char *axis, double low, double high)
{
    double margin = low == high ? fmax(0.01 * fabs(high), 1) : 0.04 * (high - low);
    fprintf(script, "set %srange [%.9g:%.9g]\n", axis, low - margin, high + margin);
}

void gnuplot_begin_panels(FILE *script, const char *name, const char *title, size_t count)
{
    size_t across = count <= 3 ? count : count == 4 ? 2 : count <= 9 ? 3 : count <= 16 ? 4 : 5;
    size_t down = (count + across - 1) / across;
    begin(script, name, "", down > 2, count == 1 ? 1 : across > 3 ? 0.6 : 0.75);
    fprintf(script, "set border 3\nset pointintervalbox 0\nset multiplot layout %zu,%zu title ",
            down, across);
    gnuplot_quote(script, title);
    fputc('\n', script);
}

void gnuplot_name_tics(FILE *script, char axis, size_t count,
                       ShortText (*name)(const void *context, size_t position), const void *context)
{
    enum { MAX_TICS = 11 };
    fprintf(script, "set %crange [-0.5:%zu - 0.5]\nset %ctics (", axis, count, axis);
    for (size_t i = 0; i < count; i += (count - 1) / MAX_TICS + 1)
        fprintf(script, "%s'%s' %zu", i ? ", " : "", name(context, i).text, i);
    fputs(")\n", script);
}

/* A text plot shows only the numbers. */
void gnuplot_heat_map(FILE *script, const char *data, const char *xy, const char *value,
                      const char *label, size_t cells)
{
    enum { MAX_NUMBERED_CELLS = 100 };
    fprintf(script,
            GNUPLOT_PALETTE
            "set cblabel '%s'\nset autoscale cbfix\nset style fill solid noborder\nunset key\n"
            "plot for [cells = 1:(kind ne 'terminal')] %s using %s:(0.5):(0.5):(%s) with "
            "boxxyerror linecolor palette",
            label, data, xy, value);
    fprintf(script,
            ", \\\n    for [numbers = 1:(%d || kind eq 'terminal')] %s using %s:(sprintf(abs(%s) < "
            "100 ? '%%.3g' : '%%.0f', %s)) with labels\n",
            cells <= MAX_NUMBERED_CELLS, data, xy, value, value);
}
