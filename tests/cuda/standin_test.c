/* Tests that the CUDA stand-in detects bugs in kernels. */
#include "tests/cuda/planted.h"
#include "tests/cuda/standin/standin.h"
#include "tests/support/worlds.h"

#include <signal.h>

Test(standin, passes_the_kernel_without_its_bugs)
{
    cr_expect_eq(run_planted(BUG_NONE), 128);
    cr_expect_str_empty(stand_in.fault);
}

Test(standin, catches_each_planted_bug_under_every_schedule)
{
    static const char *const faults[] = {
        [BUG_WRITE_PAST_THE_END] = "a write out of bounds",
        [BUG_READ_BEFORE_THE_START] = "a read out of bounds",
        [BUG_NO_BARRIER_BEFORE_READING] = "a read of unwritten memory",
        [BUG_NO_BARRIER_BEFORE_REUSE] = "a race with a plain",
        [BUG_BARRIER_THAT_SOME_SKIP] = "a barrier or shuffle that some threads never reach",
        [BUG_PLAIN_INCREMENT] = "a race with a plain write",
        [BUG_BLOCKS_SHARE_OUTPUT] = "a race with a plain write",
        [BUG_HOST_POINTER] = "a host pointer on the device",
        [BUG_UNWRITTEN_GLOBAL] = "a read of unwritten memory",
        [BUG_UNWRITTEN_SHARED] = "a read of unwritten memory",
        [BUG_MISALIGNED_LOAD] = "a misaligned access",
    };
    for (stand_in.schedule = 1; stand_in.schedule <= 3; stand_in.schedule++) {
        for (size_t bug = 1; bug < COUNT_OF(faults); bug++) {
            *stand_in.fault = '\0';
            run_planted((Bug)bug);
            expect_contains(stand_in.fault, faults[bug]);
        }
    }
}

Test(standin, refuses_a_launch_over_the_bound_and_runs_nothing_until_a_wait)
{
    cr_expect_eq(run_planted(BUG_OVER_THE_LAUNCH_BOUND), 0);
    cr_expect_eq(run_planted(BUG_NO_WAIT), 0);
    cr_expect_eq(stand_in.launches, 1);
}

Test(standin, each_schedule_has_its_own_thread_order)
{
    char first[sizeof stand_in.fault];
    run_planted(BUG_HOST_POINTER);
    memcpy(first, stand_in.fault, sizeof first);
    *stand_in.fault = '\0';
    stand_in.launches = 0;
    stand_in.schedule++;
    run_planted(BUG_HOST_POINTER);
    cr_expect_str_neq(first, stand_in.fault);
}

Test(standin, the_host_cannot_read_device_memory, .signal = SIGSEGV)
{
    cr_assert_fail("it read %u", read_device_memory());
}
