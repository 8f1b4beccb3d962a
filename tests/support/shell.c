#include "tests/support/shell.h"

#include <ftw.h>
#include <linux/capability.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/ecotone-test-XXXXXX";

static void put_first_on_path(const char *programs)
{
    char path[8192];
    snprintf(path, sizeof path, "%s:%s", programs, getenv("PATH"));
    setenv("PATH", path, true);
}

void enter_scratch_folder(void)
{
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
    /* Reset inherited signal settings, since the program leaves an ignored signal ignored. */
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGTSTP, SIGUSR1};
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], SIG_DFL);
    const char *other = getenv("PROGRAM_FOLDER"); /* another build to test instead */
    put_first_on_path(other ? other : BUILD_FOLDER);
    setenv("XDG_STATE_HOME", folder, true);
    setenv("XDG_CONFIG_HOME", folder, true);
    setenv("XDG_CACHE_HOME", folder, true);
    setenv("LC_ALL", "C", true);              /* as in a batch job */
    setenv("CUDA_VISIBLE_DEVICES", "", true); /* so that the tests behave the same with a GPU */
}

void skip_plots(void)
{
    char programs[sizeof folder + 16];
    snprintf(programs, sizeof programs, "%s/.no-plots", folder);
    must_succeed("mkdir %s; ln -s /bin/true %s/gnuplot", programs, programs);
    put_first_on_path(programs);
}

static int make_writable(const char *path, const struct stat *status, int kind,
                         struct FTW *walk UNUSED)
{
    return kind == FTW_D ? chmod(path, status->st_mode | S_IWUSR) : 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void leave_scratch_folder(void)
{
    nftw(folder, make_writable, 16, FTW_PHYS);
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void read_file(const char *path, char *text, size_t size)
{
    FILE *file = fopen(path, "re");
    cr_assert_not_null(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

const ShellResult *shell(const char *format, ...)
{
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);

    pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "r", stdin) && freopen(".out", "w", stdout) &&
            freopen(".err", "w", stderr))
            execlp("bash", "bash", "-c", command, NULL);
        _exit(127);
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    static ShellResult outcome;
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    read_file(".out", outcome.out, sizeof outcome.out);
    read_file(".err", outcome.err, sizeof outcome.err);
    return &outcome;
}

const ShellResult *must_succeed(const char *format, ...)
{
    char commands[4000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(commands, sizeof commands, format, arguments);
    va_end(arguments);
    const ShellResult *outcome = shell("set -eo pipefail; %s", commands);
    cr_assert_eq(outcome->status, 0, "%s\n%s%s", commands, outcome->out, outcome->err);
    return outcome;
}

void enforce_file_permissions(void)
{
    if (geteuid() == 0 && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) != 0)
        cr_skip_test("root cannot give up its right to write anywhere");
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "we");
    cr_assert_not_null(file);
    fputs(text, file);
    fclose(file);
}

int count_lines(const char *text)
{
    int lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}
