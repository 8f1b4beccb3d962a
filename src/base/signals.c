#include "base/signals.h"

#include "base/machine.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

/* One event can send two signals: timeout(1) signals its child and then the process group. So
 * signals this close together count as one. */
#define SAME_EVENT_SECONDS 0.05

static atomic_int caught;
static _Atomic double caught_at;
static atomic_bool save_asked, is_silent;
static void (*_Atomic clean_up)(void);

static void say(int number, const char *text)
{
    char line[200];
    char *end = stpcpy(line, isatty(STDERR_FILENO) ? "\necotone: " : "ecotone: ");
    end = stpcpy(end, number == SIGINT ? "SIGINT" : number == SIGTERM ? "SIGTERM" : "SIGHUP");
    end = stpcpy(end, text);
    ssize_t ignored UNUSED = write(STDERR_FILENO, line, (size_t)(end - line));
}

/* After a logout the shell sends SIGHUP, and the kernel sends it again when the shell has exited.
 */
static bool is_second_request(int number, const siginfo_t *sender)
{
    return machine_seconds() - caught_at > SAME_EVENT_SECONDS &&
           !(number == SIGHUP && sender->si_code == SI_KERNEL);
}

static void on_stop(int number, siginfo_t *sender, void *context UNUSED)
{
    int saved_errno = errno;
    double never = 0;
    if (atomic_compare_exchange_strong(&caught_at, &never, machine_seconds())) {
        caught = number;
        /* Ctrl-C also ends a `tee` on stderr, and the run must still save. */
        signal(SIGPIPE, SIG_IGN);
        if (!is_silent)
            say(number, ": stopping after this tick (send it again to quit now, without saving)\n");
    } else if (is_second_request(number, sender)) {
        void (*cleanup)(void) = clean_up;
        if (cleanup)
            cleanup();
        say(number, " again: quitting without saving; earlier checkpoints are kept\n");
        _exit(128 + number);
    }
    errno = saved_errno;
}

static void on_save(int number UNUSED, siginfo_t *sender UNUSED, void *context UNUSED)
{
    save_asked = true;
}

void signals_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue;
        action = (struct sigaction){.sa_sigaction = numbers[i] == SIGUSR1 ? on_save : on_stop,
                                    .sa_flags = SA_RESTART | SA_SIGINFO};
        sigaction(numbers[i], &action, NULL);
    }
}

void signals_set_silent(bool silent)
{
    is_silent = silent;
}

void signals_set_cleanup(void (*cleanup)(void))
{
    clean_up = cleanup;
}

int signals_received(void)
{
    return caught;
}

bool signals_check_stop(Error *error)
{
    if (!caught)
        return true;
    error_failed(error, "stopped by SIG%s", sigabbrev_np(caught));
    error->status = (Status)(128 + caught);
    return false;
}

bool signals_take_save(void)
{
    return save_asked && atomic_exchange(&save_asked, false);
}
