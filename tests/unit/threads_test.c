/* Tests how the CPU back end divides a loop among threads. */
#include "core/cpu_backend.h"
#include "tests/support/worlds.h"

enum { MAX_ITEMS = 5000 };

static void visit(const PhaseArgs *args, uint32_t first, uint32_t end)
{
    for (uint32_t item = first; item < end; item++)
        shared_add32((uint32_t *)args->out + item, 1);
}

Test(threads, runs_each_item_once_however_the_work_is_divided)
{
    static const int threads[] = {1, 2, 3, 7, 300};
    static const uint32_t counts[] = {0, 1, 2, 63, 1000, MAX_ITEMS - 1};
    static const double costs[] = {1, 100, 1e6};
    for (size_t i = 0; i < COUNT_OF(threads) * COUNT_OF(counts) * COUNT_OF(costs); i++) {
        Cpu cpu = {threads[i / COUNT_OF(counts) / COUNT_OF(costs)], .always_split = true};
        uint32_t count = counts[i / COUNT_OF(costs) % COUNT_OF(counts)];
        CpuLoop loop = {{visit}, costs[i % COUNT_OF(costs)]};
        uint32_t visits[MAX_ITEMS] = {0};
        cpu_run(&cpu, &loop, (PhaseArgs){.out = visits}, count);
        int wrong = 0;
        for (uint32_t item = 0; item < MAX_ITEMS; item++)
            wrong += visits[item] != (item < count);
        cr_expect_eq(wrong, 0, "%u items on %d threads, at %g", count, cpu.threads, loop.cost);
    }
}
