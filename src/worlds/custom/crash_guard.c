#include "worlds/custom/crash_guard.h"

#include "base/host_device.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>

typedef void CpuPass(const EcoWorld *world, EcoPassArgs args, uint32_t first, uint32_t end);

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
static struct sigaction old_actions[NSIG];

typedef struct {
    sigjmp_buf buffer;
    uint32_t item;
    EcoWork *work;
} Recovery;

static _Thread_local Recovery *recovery; /* set while this thread is in a world's code */

/* The world's code calls no library and takes no lock, so it is safe to jump out of. */
void crash_guard_fail(EcoFault fault, uint32_t line)
{
    shared_max64(&recovery->work->fault,
                 eco_pack_fault(recovery->item, fault, MIN(line, UINT16_MAX)));
    siglongjmp(recovery->buffer, 1);
}

static void on_crash(int number)
{
    if (recovery)
        crash_guard_fail(ECO_CRASH, 0);
    sigaction(number, &old_actions[number], NULL);
    raise(number);
}

void crash_guard_install(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_NODEFER};
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++) {
        struct sigaction old;
        if (sigaction(crash_signals[i], &action, &old) == 0 && old.sa_handler != on_crash)
            old_actions[crash_signals[i]] = old;
    }
    pthread_mutex_unlock(&lock);
}

void run_guarded(void *pass, uint32_t item, const EcoWorld *world, EcoPassArgs args, uint32_t first,
                 uint32_t end)
{
    Recovery own; /* not zeroed, since the buffer is large */
    own.item = item;
    own.work = world->work;
    if (sigsetjmp(own.buffer, 0) == 0) {
        recovery = &own;
        ((CpuPass *)pass)(world, args, first, end);
    }
    recovery = NULL;
}
