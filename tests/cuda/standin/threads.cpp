/* Runs the threads of a block as fibers. Each runs until it ends or must wait, and the next is
 * chosen at random. swapcontext makes a system call, so contexts only start fibers, and _longjmp
 * switches between them. */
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

constexpr unsigned WARP = 32, MAX_THREADS = 1024;
constexpr size_t STACK = 64 << 10;

struct Fiber {
    jmp_buf resume;
    bool started;
    unsigned shuffles; /* so far in this block */
};

alignas(64) char stacks[MAX_THREADS][STACK];
Fiber fibers[MAX_THREADS];
jmp_buf scheduler;
thread_local bool running; /* other host threads go on while one runs a kernel */

struct {
    void (*call)(const void *);
    const char *closure;
    size_t size;
} kernel;

struct {
    std::vector<unsigned> ready;
    unsigned finished;
    unsigned at_barrier, votes, vote_result;
    unsigned at_shuffle[MAX_THREADS / WARP];
    /* Double-buffered: a lane may start the next shuffle before another has read this one. */
    uint64_t shuffle_values[2][MAX_THREADS];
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

bool is_part_of(const void *address, const dim3 &variable)
{
    return uintptr_t(address) - uintptr_t(&variable) < sizeof variable;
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
    std::fill_n(block.at_shuffle, MAX_THREADS / WARP, 0);
    for (unsigned thread = 0; thread < blockDim.x; thread++)
        fibers[thread].shuffles = 0;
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

void run_kernel(dim3 grid, unsigned threads, void (*call)(const void *), const void *closure,
                size_t size)
{
    std::minstd_rand random(stand_in.schedule * 1000003U + unsigned(stand_in.launches));
    kernel = {call, static_cast<const char *>(closure), size};
    gridDim = grid;
    const unsigned blocks = grid.x * grid.y;
    blockDim.x = threads;
    std::vector<unsigned> order(blocks);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);

    begin_launch();
    for (unsigned i = 0; i < blocks && !*stand_in.fault; i++) {
        blockIdx = dim3(order[i] % grid.x, order[i] / grid.x);
        run_block(random);
    }
    if (*stand_in.fault) /* discard the fibers that stopped in mid-kernel */
        std::fill_n(fibers, MAX_THREADS, Fiber{});
}

bool in_kernel()
{
    return running;
}

bool is_private(const void *address)
{
    return uintptr_t(address) - uintptr_t(stacks[threadIdx.x]) < STACK ||
           uintptr_t(address) - uintptr_t(kernel.closure) < kernel.size ||
           is_part_of(address, threadIdx) || is_part_of(address, blockIdx) ||
           is_part_of(address, blockDim) || is_part_of(address, gridDim);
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
        block.vote_result = block.votes;
        block.at_barrier = block.votes = 0;
        pass_barrier();
        wake(0, blockDim.x);
    }
    yield();
    return int(block.vote_result);
}

/* Returns the values of the warp's lanes, once they have all given one. */
static const uint64_t *exchange(unsigned mask, uint64_t value)
{
    if (mask != ~0U)
        fault("a shuffle of less than a whole warp, which the stand-in does not have");
    unsigned warp = threadIdx.x / WARP;
    uint64_t *shuffle_values = block.shuffle_values[fibers[threadIdx.x].shuffles++ % 2];
    shuffle_values[threadIdx.x] = value;
    if (++block.at_shuffle[warp] == WARP) {
        block.at_shuffle[warp] = 0;
        wake(warp * WARP, WARP);
    }
    yield();
    return shuffle_values + size_t(warp) * WARP;
}

uint64_t warp_shuffle(unsigned mask, uint64_t value, unsigned from_lane)
{
    return exchange(mask, value)[from_lane];
}

int warp_any(unsigned mask, int vote)
{
    const uint64_t *votes = exchange(mask, vote != 0);
    return std::count(votes, votes + WARP, 1) > 0;
}

} // namespace standin
