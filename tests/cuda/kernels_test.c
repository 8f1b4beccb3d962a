/* The real files of gpu/, run on the host through the stand-in. */
#include "tests/cuda/standin/standin.h"
#include "tests/support/worlds.h"

static void expect_agreement_under(unsigned schedule)
{
    stand_in.schedule = schedule;
    expect_agreement(&(Hardware){.backend = BACKEND_CUDA, .team = plain_cpu.team});
    cr_expect_gt(stand_in.calls, 0);
    cr_expect_eq(stand_in.leaks, 0);
}

Test(kernels, agree_with_the_cpu_under_schedule_1)
{
    expect_agreement_under(1);
}

Test(kernels, agree_with_the_cpu_under_schedule_2)
{
    expect_agreement_under(2);
}

Test(kernels, agree_with_the_cpu_under_schedule_3)
{
    expect_agreement_under(3);
}
