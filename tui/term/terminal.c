#include "tui/term/terminal.h"

#include "base/machine.h"
#include "base/signals.h"
#include "tui/term/state.h"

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

static Terminal *taken; /* until it is restored */
static atomic_bool resized, suspended;

/* A handler cannot call ncurses, so what undoes it all is made ready beforehand. */
static struct termios shell_modes;
static char farewell[256];

static void on_change(int number)
{
    *(number == SIGWINCH ? &resized : &suspended) = true;
}

static void restore_in_handler(void)
{
    if (taken && write(STDOUT_FILENO, farewell, strlen(farewell)) >= 0)
        tcsetattr(STDOUT_FILENO, TCSAFLUSH, &shell_modes);
}

static void on_crash(int number)
{
    restore_in_handler();
    raise(number);
}

/* A message on stderr would spoil the screen. */
static void set_taken(Terminal *terminal)
{
    taken = terminal;
    signals_set_silent(terminal != NULL);
}

static void handle(int number, void (*handler)(int), int flags)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
}

/* ncurses leaves alone the signals that have a handler. Its own would write during an update. */
static void catch_signals(void)
{
    static const int fatal[] = {SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE,
                                SIGILL,  SIGALRM, SIGUSR2, SIGXCPU};
    handle(SIGWINCH, on_change, SA_RESTART);
    handle(SIGTSTP, on_change, SA_RESTART);
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        handle(fatal[i], on_crash, (int)SA_RESETHAND);
    signals_set_cleanup(restore_in_handler);
    atexit(terminal_restore); /* OpenMP exits when it cannot make a thread */
}

static void prepare_farewell(void)
{
    static const char *const names[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    snprintf(farewell, sizeof farewell, "\030\033[?1002l\033[?1000l\033[?1006l\033[?2004l");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = tigetstr(names[i]);
        size_t used = strlen(farewell);
        if (text)
            snprintf(farewell + used, sizeof farewell - used, "%.*s", (int)strcspn(text, "$"),
                     text);
    }
}

static void blank(Terminal *terminal)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    clear();
    refresh();
    terminal->canvas.width = 0;
    terminal->blanked = true;
}

static bool is_known_and_has_a_cursor(void)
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
    terminal->spool = memfd_create("screen", MFD_CLOEXEC);
    if (!terminal->output || terminal->spool < 0 || tcgetattr(STDOUT_FILENO, &shell_modes) != 0)
        return error_failed(error, "cannot open the screen: %s", strerror(errno));
    catch_signals();
    /* A server often lacks the entry for a newer terminal, and they all understand a vt100's. */
    terminal->screen =
        newterm(is_known_and_has_a_cursor() ? NULL : "vt100", terminal->output, stdin);
    return terminal->screen ||
           error_failed(error,
                        "there is no terminfo entry for this terminal (install ncurses-base)");
}

static void discard(Terminal *terminal)
{
    if (terminal->output)
        fclose(terminal->output);
    close(terminal->spool);
    free(terminal->canvas.cells);
    free(terminal);
}

Terminal *terminal_open(double bandwidth, Error *error)
{
    setlocale(LC_CTYPE, ""); /* and no other part, so that numbers look the same everywhere */
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        error_no_memory(error);
        return NULL;
    }
    if (!start_ncurses(terminal, error)) {
        discard(terminal);
        return NULL;
    }
    prepare_farewell();
    set_taken(terminal);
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
    if (!taken)
        return;
    input_stop(taken);
    endwin();
    set_taken(NULL);
}

void terminal_close(Terminal *terminal)
{
    terminal_restore();
    delscreen(terminal->screen);
    discard(terminal);
}

static void suspend(Terminal *terminal)
{
    terminal_restore();
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
    set_taken(terminal);
    blank(terminal);
    input_start();
}

bool terminal_wait(Terminal *terminal, struct pollfd also, double seconds)
{
    double until_room = flow_control_ready_at(&terminal->flow_control) - machine_seconds();
    bool could_write = terminal->behind && until_room <= 0;
    if (terminal->behind && !could_write)
        seconds = MIN(seconds, until_room);
    seconds = MIN(seconds, key_decoder_deadline(&terminal->decoder) - machine_seconds());
    struct pollfd watched[] = {
        {STDIN_FILENO, POLLIN, 0}, {could_write ? STDOUT_FILENO : -1, POLLOUT, 0}, also};
    /* A signal ends the wait, unless it came just before, or to another thread: hence the limit. */
    poll(watched, COUNT_OF(watched), (int)ceil(1000 * CLAMP(seconds, 0, 0.5)));

    if (atomic_exchange(&suspended, false))
        suspend(terminal);
    if (atomic_exchange(&resized, false))
        blank(terminal);
    return !signals_received() && !(watched[0].revents & (POLLHUP | POLLERR | POLLNVAL));
}
