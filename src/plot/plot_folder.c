#include "plot/plot_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const plot_formats[] = {"png", "svg", "pdf", "terminal", NULL};

bool plot_folder_draws_text(const PlotFolder *plots)
{
    return strcmp(plots->format, "terminal") == 0;
}

static bool open_named(PlotFolder *plots, const char *name, Error *error)
{
    Path path = path_format("%s-plots", name);
    if (plot_folder_draws_text(plots)) {
        const char *temporary = getenv("TMPDIR");
        path = path_join(temporary && *temporary ? temporary : P_tmpdir, "ecotone-XXXXXX");
        plots->is_temporary = mkdtemp(path.text) != NULL;
        if (!plots->is_temporary)
            return error_failed(error, "cannot make a temporary folder: %s", strerror(errno));
    }
    return directory_make(&plots->directory, &working_directory, path.text, error);
}

static bool open_fallback(PlotFolder *plots, const Directory *source, Error *error)
{
    Path path;
    return open_named(plots,
                      path_stem(realpath(source->path.text, path.text) ? path.text : "").text,
                      error) ||
           error_at(error, "%s is read-only, so the plots need another folder (see --out)",
                    source->path.text);
}

bool plot_folder_open_apart(PlotFolder *plots, const char *name, const Request *request,
                            const char *format, Error *error)
{
    *plots = (PlotFolder){.format = format};
    return request->out ? plot_folder_open(plots, &working_directory, request, format, error)
                        : open_named(plots, name, error);
}

bool plot_folder_open(PlotFolder *plots, const Directory *source, const Request *request,
                      const char *format, Error *error)
{
    *plots = (PlotFolder){.format = format};
    bool read_only =
        directory_forbids_writing(source, directory_has(source, "plots") ? "plots" : ".");
    plots->write_failed =
        !(request->out ? directory_make(&plots->directory, &working_directory, request->out, error)
          : read_only  ? open_fallback(plots, source, error)
                       : directory_make(&plots->directory, source, "plots", error));
    return !plots->write_failed;
}

void plot_folder_close(PlotFolder *plots)
{
    if (plots->is_temporary)
        directory_remove(&working_directory, plots->directory.path.text);
    directory_close(&plots->directory);
}

bool plot_folder_save(PlotFolder *plots, const char *file, FileWriter *write, const void *context,
                      Error *error)
{
    plots->write_failed = !file_replace(&plots->directory, file, write, context, error);
    return !plots->write_failed;
}

bool plot_folder_add_script(PlotFolder *plots, const char *name, FileWriter *write,
                            const void *context, Error *error)
{
    if (plots->queued_count == COUNT_OF(plots->queued) && !plot_folder_draw(plots, error))
        return false;
    plots->queued[plots->queued_count++] = text_format("%s", name);
    return plot_folder_save(plots, path_format("%s.gp", name).text, write, context, error);
}

/* The locale is set because gnuplot complains about UTF-8 scripts in other locales, such as a batch
 * job's. Returns 0 or an errno value. */
static int start_gnuplot(pid_t *child, char *commands)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **environment = calloc(count + 2, sizeof *environment);
    if (!environment)
        return ENOMEM;
    environment[0] = "LC_ALL=C.UTF-8"; /* overrides any later LC_ALL */
    memcpy(environment + 1, environ, count * sizeof *environment);

    /* SIGXFSZ must kill gnuplot, or a file size limit would truncate a picture with no error. */
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    char *arguments[] = {"gnuplot", "--default-settings", "-e", commands, NULL};
    int errnum = posix_spawnp(child, "gnuplot", NULL, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    free(environment);
    return errnum;
}

/* Draws each queued script into the memfd at the same index in `pictures`. gnuplot enters the
 * folder through a descriptor, so the folder can be moved, and its name is never run as code. */
static bool run_gnuplot(PlotFolder *plots, const int *pictures, Error *error)
{
    const char *folder = plots->directory.path.text;
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    char commands[COUNT_OF(plots->queued) * 160];
    int inherited = dup(plots->directory.descriptor);
    char *end = commands + sprintf(commands, "cd '/dev/fd/%d'; kind='%s'; across=%d", inherited,
                                   plots->format, size.ws_col ? MAX(size.ws_col - 1, 40) : 79);
    for (size_t i = 0; i < plots->queued_count; i++)
        end += sprintf(end, "; reset; target='/dev/fd/%d'; load '%s.gp'; unset output", pictures[i],
                       plots->queued[i].text);

    pid_t child = 0;
    int errnum = start_gnuplot(&child, commands);
    close(inherited);
    if (errnum == ENOENT)
        return error_failed(
            error, "the plots need gnuplot (install gnuplot-nox; their scripts are in %s)", folder);
    if (errnum != 0)
        return error_failed(error, "cannot run gnuplot: %s", strerror(errnum));
    int status = 0;
    if (waitpid(child, &status, 0) == child && status == 0)
        return true;
    plots->write_failed = WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ;
    if (plots->write_failed)
        return error_failed(error, "cannot write the plots in %s: %s", folder, strerror(EFBIG));
    return error_failed(error, "gnuplot could not draw the scripts in %s", folder);
}

static bool copy_picture(const void *picture, FILE *file)
{
    char block[1 << 16];
    ssize_t size = 0;
    while ((size = read(*(const int *)picture, block, sizeof block)) > 0)
        fwrite(block, 1, (size_t)size, file);
    return size == 0;
}

bool plot_folder_draw(PlotFolder *plots, Error *error)
{
    int pictures[COUNT_OF(plots->queued)];
    size_t count = 0;
    while (count < plots->queued_count && (pictures[count] = memfd_create("plot", 0)) >= 0)
        count++;
    bool drawn = count == plots->queued_count
                     ? run_gnuplot(plots, pictures, error)
                     : error_failed(error, "cannot draw the plots: %s", strerror(errno));
    for (size_t i = 0; i < count; i++) {
        if (drawn && plot_folder_draws_text(plots))
            copy_picture(&pictures[i], stdout);
        else if (drawn)
            drawn = plot_folder_save(
                plots, path_format("%s.%s", plots->queued[i].text, plots->format).text,
                copy_picture, &pictures[i], error);
        close(pictures[i]);
    }
    plots->queued_count = 0;
    return drawn;
}
