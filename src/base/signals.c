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

static atomic_int stop_signal;
static _Atomic double stop_time;
static atomic_bool save_requested, is_silent;
static void (*_Atomic cleanup_hook)(void);

static void print_notice(int number, const char *text)
{
    char line[200];
    char *end = stpcpy(line, isatty(STDERR_FILENO) ? "\necotone: " : "ecotone: ");
    end = stpcpy(end, number == SIGINT ? "SIGINT" : number == SIGTERM ? "SIGTERM" : "SIGHUP");
    end = stpcpy(end, text);
    ssize_t ignored UNUSED = write(STDERR_FILENO, line, (size_t)(end - line));
}

/* The kernel's SIGHUP does not count: at a logout it repeats the one that the shell sent. */
static bool is_second_request(int number, const siginfo_t *sender)
{
    return machine_seconds() - stop_time > SAME_EVENT_SECONDS &&
           !(number == SIGHUP && sender->si_code == SI_KERNEL);
}

static void on_stop(int number, siginfo_t *sender, void *context UNUSED)
{
    int saved_errno = errno;
    double unset = 0;
    if (atomic_compare_exchange_strong(&stop_time, &unset, machine_seconds())) {
        stop_signal = number;
        /* Ctrl-C also kills a `tee` on stderr, and the broken pipe must not prevent the save. */
        signal(SIGPIPE, SIG_IGN);
        if (!is_silent)
            print_notice(
                number, ": stopping after this tick (send it again to quit now, without saving)\n");
    } else if (is_second_request(number, sender)) {
        void (*cleanup)(void) = cleanup_hook;
        if (cleanup)
            cleanup();
        print_notice(number, " again: quitting without saving; earlier checkpoints are kept\n");
        _exit(128 + number);
    }
    errno = saved_errno;
}

static void on_save(int number UNUSED, siginfo_t *sender UNUSED, void *context UNUSED)
{
    save_requested = true;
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
    cleanup_hook = cleanup;
}

int signals_received(void)
{
    return stop_signal;
}

const char *signals_stop_name(void)
{
    return stop_signal == SIGINT ? "INT" : stop_signal == SIGHUP ? "HUP" : "TERM";
}

bool signals_check_stop(Error *error)
{
    if (!stop_signal)
        return true;
    error_failed(error, "stopped by SIG%s", signals_stop_name());
    error->status = (Status)(128 + stop_signal);
    return false;
}

bool signals_take_save(void)
{
    return save_requested && atomic_exchange(&save_requested, false);
}
