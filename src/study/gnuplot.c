#include "study/gnuplot.h"

#include "core/text.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const gnuplot_formats[] = {"png", "svg", "pdf", "terminal", NULL};

/* Writes a string that gnuplot takes as plain text, whatever it holds. Between single quotes
 * gnuplot runs no backticks and expands no macros. A quote itself, and a backslash, which can
 * swallow what follows it, are joined on as escapes. */
static void put_text(FILE *script, const char *text)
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

void gnuplot_begin(FILE *script, const char *name, const char *title, bool square)
{
    fprintf(script, "# In this folder, draw it with:  gnuplot -e \"kind='svg'\" %s.gp\n", name);
    fprintf(script,
            "if (!exists('kind')) kind = 'png'\n"
            "if (!exists('across')) across = 80\n"
            "set encoding utf8\n"
            "if (kind eq 'png') set terminal pngcairo noenhanced size 1400,%d font 'sans,17' "
            "linewidth 1.6\n"
            "if (kind eq 'svg') set terminal svg noenhanced size 700,%d font 'sans,12' background "
            "'white'\n"
            "if (kind eq 'pdf') set terminal pdfcairo noenhanced size 14cm,%dcm font 'sans,10'\n"
            "if (kind eq 'terminal') set terminal dumb noenhanced nofeed size across,%d\n"
            "if (kind ne 'terminal') set output '%s.'.kind\n"
            "set datafile separator ','\n"
            "set tics out nomirror\n"
            "set key below height 1 reverse Left samplen 2\n"
            "set title ",
            square ? 1400 : 900, square ? 700 : 450, square ? 14 : 9, square ? 40 : 24, name);
    put_text(script, title);
    fputc('\n', script);
}

/* Yellow is too faint on white, and orange too like a pale red, so it becomes blue. */
uint32_t gnuplot_colour(Hue hue)
{
    static const uint32_t colours[] = {
        [HUE_TEXT] = 0x444444,   [HUE_RED] = 0xd55e00,  [HUE_YELLOW] = 0x0072b2,
        [HUE_GREEN] = 0x009e73,  [HUE_CYAN] = 0x56b4e9, [HUE_BLUE] = 0x0072b2,
        [HUE_MAGENTA] = 0xcc79a7};
    return colours[hue];
}

void gnuplot_name_tics(FILE *script, char axis, size_t count,
                       Word (*name)(const void *context, size_t position), const void *context)
{
    enum { MOST_TICS = 11 };
    fprintf(script, "set %crange [-0.5:%zu - 0.5]\nset %ctics (", axis, count, axis);
    for (size_t i = 0; i < count; i += (count - 1) / MOST_TICS + 1)
        fprintf(script, "%s'%s' %zu", i ? ", " : "", name(context, i).text, i);
    fputs(")\n", script);
}

/* The colours are from viridis, which reads in grey too. In text, only the numbers can show. */
void gnuplot_heat_map(FILE *script, const char *data, const char *place, const char *value,
                      const char *label, size_t cells)
{
    enum { MOST_NUMBERED = 100 };
    fprintf(script,
            "set palette defined (0 '#3b528b', 1 '#21918c', 2 '#5ec962', 3 '#fde725')\n"
            "set cblabel '%s'\nset autoscale cbfix\nset style fill solid noborder\nunset key\n"
            "plot for [cells = 1:(kind ne 'terminal')] %s using %s:(0.5):(0.5):(%s) with "
            "boxxyerror linecolor palette",
            label, data, place, value);
    fprintf(script,
            ", \\\n    for [numbers = 1:(%d || kind eq 'terminal')] %s using %s:(sprintf(abs(%s) < "
            "100 ? '%%.3g' : '%%.0f', %s)) with labels\n",
            cells <= MOST_NUMBERED, data, place, value, value);
}

bool gnuplot_save(const char *folder, const char *name,
                  bool (*write)(const void *what, FILE *script), const void *what, Error *error)
{
    char file[64];
    snprintf(file, sizeof file, "%s.gp", name);
    return file_replace(folder, file, write, what, error);
}

/* The scripts name no path, so the folder can be moved, and its name is never code. They are UTF-8,
 * of which gnuplot complains in another locale, such as a batch job's. Returns an errno. */
static int start_gnuplot(pid_t *child, const char *folder, char *commands)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **variables = calloc(count + 2, sizeof *variables);
    if (!variables)
        return ENOMEM;
    variables[0] = "LC_ALL=C.UTF-8"; /* of two with one name, the first counts */
    memcpy(variables + 1, environ, count * sizeof *variables);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    char *arguments[] = {"gnuplot", "--default-settings", "-e", commands, NULL};
    int cause = posix_spawnp(child, "gnuplot", &actions, NULL, arguments, variables);
    posix_spawn_file_actions_destroy(&actions);
    free(variables);
    return cause;
}

bool gnuplot_run(const char *folder, const char *const *names, const char *format, Error *error)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    char commands[2048];
    int used = snprintf(commands, sizeof commands, "kind='%s'; across=%d", format,
                        size.ws_col ? MAX(size.ws_col - 1, 40) : 79);
    for (; *names && used < (int)sizeof commands; names++)
        used += snprintf(commands + used, sizeof commands - (size_t)used,
                         "; reset; load '%s.gp'; unset output", *names);

    pid_t child = 0;
    fflush(stdout);
    int cause = start_gnuplot(&child, folder, commands);
    if (cause == ENOENT)
        return error_failed(
            error, "the plots need gnuplot (install gnuplot-nox; their scripts are in %s)", folder);
    if (cause != 0)
        return error_failed(error, "cannot run gnuplot: %s", strerror(cause));
    int status = 0;
    return (waitpid(child, &status, 0) == child && status == 0) ||
           error_failed(error, "gnuplot could not draw the scripts in %s", folder);
}
