#include "tui/term/terminal.h"

#include "base/machine.h"
#include "base/path.h"
#include "base/signals.h"
#include "tui/term/terminal_state.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

static Terminal *active_terminal; /* NULL while the shell has the screen */
static atomic_bool resized, suspended;

/* A signal handler cannot call ncurses, so the means to restore the terminal are prepared early. */
static struct termios shell_modes;
static char restore_sequence[256];

static void on_resize_or_suspend(int number)
{
    *(number == SIGWINCH ? &resized : &suspended) = true;
}

static void restore_in_handler(void)
{
    if (active_terminal && write(STDOUT_FILENO, restore_sequence, strlen(restore_sequence)) >= 0)
        tcsetattr(STDOUT_FILENO, TCSAFLUSH, &shell_modes);
}

static void on_crash(int number)
{
    restore_in_handler();
    raise(number);
}

/* Signal handlers stay silent while the screen is active, since a message would spoil it. */
static void set_active(Terminal *terminal)
{
    active_terminal = terminal;
    signals_set_silent(terminal != NULL);
}

static void install_if_default(int number, void (*handler)(int), int flags)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
}

/* ncurses skips signals that already have a handler. Its own handlers could write mid-update. */
static void catch_signals(void)
{
    static const int fatal[] = {SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE,
                                SIGILL,  SIGALRM, SIGUSR2, SIGXCPU};
    install_if_default(SIGWINCH, on_resize_or_suspend, SA_RESTART);
    install_if_default(SIGTSTP, on_resize_or_suspend, SA_RESTART);
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        install_if_default(fatal[i], on_crash, (int)SA_RESETHAND);
    signals_set_cleanup(restore_in_handler);
    atexit(terminal_restore); /* OpenMP exits when it cannot make a thread */
}

static void build_restore_sequence(void)
{
    static const char *const names[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    snprintf(restore_sequence, sizeof restore_sequence,
             "\030\033[?1002l\033[?1000l\033[?1006l\033[?2004l");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = tigetstr(names[i]);
        size_t used = strlen(restore_sequence);
        if (text)
            snprintf(restore_sequence + used, sizeof restore_sequence - used, "%.*s",
                     (int)strcspn(text, "$"), text);
    }
}

static void resize_and_clear(Terminal *terminal)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    clear();
    refresh();
    terminal->canvas.width = 0;
    terminal->cleared = true;
}

/* ncurses looks only where the system that built it keeps terminfo, and distributions differ. An
 * empty entry in the list stands for that place. */
static void add_terminfo_folders(void)
{
    const char *chosen = getenv("TERMINFO_DIRS");
    setenv("TERMINFO_DIRS",
           path_format("%s:/etc/terminfo:/lib/terminfo:/usr/share/terminfo:/usr/lib/terminfo",
                       chosen ? chosen : "")
               .text,
           true);
}

static bool has_usable_terminfo(void)
{
    int found;
    if (setupterm(NULL, STDOUT_FILENO, &found) != OK)
        return false;
    bool has_cursor = tigetstr("cup") != NULL;
    del_curterm(cur_term);
    return has_cursor;
}

static bool start_ncurses(Terminal *terminal, Error *error)
{
    terminal->output = fdopen(dup(STDOUT_FILENO), "we");
    terminal->capture = memfd_create("screen", MFD_CLOEXEC);
    if (!terminal->output || terminal->capture < 0 || tcgetattr(STDOUT_FILENO, &shell_modes) != 0)
        return error_failed(error, "cannot open the screen: %s", strerror(errno));
    catch_signals();
    add_terminfo_folders();
    /* A server often lacks a newer terminal's terminfo entry, but vt100 works on all of them. */
    terminal->screen = newterm(has_usable_terminfo() ? NULL : "vt100", terminal->output, stdin);
    return terminal->screen ||
           error_failed(error,
                        "there is no terminfo entry for this terminal (install ncurses-base)");
}

static void free_terminal(Terminal *terminal)
{
    if (terminal->output)
        fclose(terminal->output);
    close(terminal->capture);
    free(terminal->canvas.cells);
    free(terminal);
}

Terminal *terminal_open(double bandwidth, Error *error)
{
    setlocale(LC_CTYPE, ""); /* LC_CTYPE only, so numbers look the same everywhere */
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        error_no_memory(error);
        return NULL;
    }
    if (!start_ncurses(terminal, error)) {
        free_terminal(terminal);
        return NULL;
    }
    build_restore_sequence();
    set_active(terminal);
    terminal->flow_control = flow_control_open(bandwidth);
    terminal->canvas.colours = output_start_colours();
    terminal->canvas.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    curs_set(0);
    refresh();
    input_start();
    return terminal;
}

void terminal_restore(void)
{
    if (!active_terminal)
        return;
    input_stop(active_terminal);
    endwin();
    set_active(NULL);
}

void terminal_close(Terminal *terminal)
{
    terminal_restore();
    delscreen(terminal->screen);
    free_terminal(terminal);
}

static void suspend(Terminal *terminal)
{
    terminal_restore();
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
    set_active(terminal);
    resize_and_clear(terminal);
    input_start();
}

bool terminal_wait(Terminal *terminal, struct pollfd also, double seconds)
{
    double until_ready = flow_control_ready_at(&terminal->flow_control) - machine_seconds();
    bool could_write = terminal->dirty && until_ready <= 0;
    if (terminal->dirty && !could_write)
        seconds = MIN(seconds, until_ready);
    seconds = MIN(seconds, key_decoder_deadline(&terminal->decoder) - machine_seconds());
    struct pollfd watched[] = {
        {STDIN_FILENO, POLLIN, 0}, {could_write ? STDOUT_FILENO : -1, POLLOUT, 0}, also};
    /* The wait is capped because poll misses a signal sent just before, or to another thread. */
    poll(watched, COUNT_OF(watched), (int)ceil(1000 * CLAMP(seconds, 0, 0.5)));

    if (atomic_exchange(&suspended, false))
        suspend(terminal);
    if (atomic_exchange(&resized, false))
        resize_and_clear(terminal);
    return !signals_received() && !(watched[0].revents & (POLLHUP | POLLERR | POLLNVAL));
}
