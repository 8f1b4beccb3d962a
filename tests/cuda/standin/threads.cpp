/* The threads of a block are fibers. One runs until it ends or must wait, and the next is drawn at
 * random. swapcontext makes a system call, so it only starts a fiber, and _longjmp switches. */
#include "internal.h"

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <numeric>
#include <random>
#include <ucontext.h>
#include <vector>

dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace standin
{
namespace
{

constexpr unsigned WARP = 32, MOST_THREADS = 1024;
constexpr size_t STACK = 64 << 10;

struct Fiber {
    jmp_buf resume;
    bool started;
    unsigned exchanges; /* so far in this block */
};

alignas(64) char stacks[MOST_THREADS][STACK];
Fiber fibers[MOST_THREADS];
jmp_buf scheduler;
bool running;

struct {
    void (*call)(const void *);
    const char *closure;
    size_t size;
} kernel;

struct {
    std::vector<unsigned> ready;
    unsigned finished;
    unsigned at_barrier, votes, outcome;
    unsigned at_exchange[MOST_THREADS / WARP];
    uint64_t offered[2][MOST_THREADS]; /* a fast lane may start the next exchange before a slow one
                                          has read */
} block;

void yield()
{
    if (_setjmp(fibers[threadIdx.x].resume) == 0)
        _longjmp(scheduler, 1);
}

void fiber_main()
{
    for (;;) {
        kernel.call(kernel.closure);
        block.finished++;
        yield();
    }
}

void resume(unsigned thread)
{
    threadIdx.x = thread;
    if (_setjmp(scheduler) != 0)
        return;
    if (fibers[thread].started)
        _longjmp(fibers[thread].resume, 1);
    fibers[thread].started = true;
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {stacks[thread], 0, STACK};
    makecontext(&context, fiber_main, 0);
    setcontext(&context);
}

void wake(unsigned first, unsigned count)
{
    for (unsigned thread = first; thread < first + count; thread++)
        block.ready.push_back(thread);
}

void run_block(std::minstd_rand &random)
{
    begin_block();
    block.finished = block.at_barrier = block.votes = 0;
    std::fill_n(block.at_exchange, MOST_THREADS / WARP, 0);
    for (unsigned thread = 0; thread < blockDim.x; thread++)
        fibers[thread].exchanges = 0;
    block.ready.clear();
    wake(0, blockDim.x);

    running = true;
    while (!block.ready.empty() && !*stand_in.fault) {
        std::swap(block.ready[random() % block.ready.size()], block.ready.back());
        unsigned thread = block.ready.back();
        block.ready.pop_back();
        resume(thread);
    }
    running = false;
    if (block.finished < blockDim.x)
        fault("a barrier or shuffle that some threads never reach");
}

} // namespace

void run_kernel(unsigned blocks, unsigned threads, void (*call)(const void *), const void *closure,
                size_t size)
{
    std::minstd_rand random(stand_in.schedule * 1000003U + unsigned(stand_in.calls));
    kernel = {call, static_cast<const char *>(closure), size};
    gridDim.x = blocks;
    blockDim.x = threads;
    std::vector<unsigned> order(blocks);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);

    begin_launch();
    for (unsigned i = 0; i < blocks && !*stand_in.fault; i++) {
        blockIdx.x = order[i];
        run_block(random);
    }
    if (*stand_in.fault) /* some were left in the middle of the kernel */
        std::fill_n(fibers, MOST_THREADS, Fiber{});
}

bool in_kernel()
{
    return running;
}

bool is_private(const void *address)
{
    return uintptr_t(address) - uintptr_t(stacks[threadIdx.x]) < STACK ||
           uintptr_t(address) - uintptr_t(kernel.closure) < kernel.size || address == &threadIdx ||
           address == &blockIdx || address == &blockDim || address == &gridDim;
}

void fault(const char *what)
{
    if (!*stand_in.fault)
        snprintf(stand_in.fault, sizeof stand_in.fault, "%s, in block %u, thread %u", what,
                 blockIdx.x, threadIdx.x);
    if (running)
        _longjmp(scheduler, 1);
}

int barrier_or(int vote)
{
    block.votes |= vote != 0;
    if (++block.at_barrier == blockDim.x) {
        block.outcome = block.votes;
        block.at_barrier = block.votes = 0;
        pass_barrier();
        wake(0, blockDim.x);
    }
    yield();
    return int(block.outcome);
}

uint64_t exchange(unsigned mask, uint64_t value, unsigned from_lane)
{
    if (mask != ~0U)
        fault("a shuffle of less than a whole warp, which the stand-in does not have");
    unsigned warp = threadIdx.x / WARP;
    uint64_t *offered = block.offered[fibers[threadIdx.x].exchanges++ % 2];
    offered[threadIdx.x] = value;
    if (++block.at_exchange[warp] == WARP) {
        block.at_exchange[warp] = 0;
        wake(warp * WARP, WARP);
    }
    yield();
    return offered[warp * WARP + from_lane];
}

} // namespace standin
