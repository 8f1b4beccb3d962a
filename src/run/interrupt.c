#include "run/interrupt.h"

#include "core/portable.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int caught;
static atomic_bool save_asked;

static void on_signal(int number)
{
    if (number == SIGUSR1)
        save_asked = true;
    else
        caught = number;
}

void interrupt_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1};
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is an error, as a full disk is */
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue;
        action = (struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART};
        sigaction(numbers[i], &action, NULL);
    }
}

int interrupt_signal(void)
{
    return caught;
}

bool interrupt_take_save(void)
{
    return save_asked && atomic_exchange(&save_asked, false);
}
