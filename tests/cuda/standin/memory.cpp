/* Device memory, with a shadow record of the last accesses to each byte.
 *
 * Kernels are compiled with -fsanitize=thread, which makes every load and store call a __tsan hook.
 * The hooks are the ones below, not ThreadSanitizer's. */
#include "internal.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <sys/mman.h>
#include <utility>

/* The linker provides these. The code and its constants lie between the first two. */
extern char __executable_start[], __data_start[], __start_standin_shared[], __stop_standin_shared[];

namespace standin
{
namespace
{

constexpr size_t ARENA = 512 << 20, GAP = 1024, MAX_SHARED_BYTES = 96 << 10;
constexpr uint16_t MANY_THREADS = 0xffff;

/* An epoch is the part of one block's run between two barriers. Epochs are numbered in order. */
struct LastAccess {
    uint32_t epoch;
    uint16_t thread;
};

enum class Content : uint8_t { Unallocated, Unwritten, Written };

struct ShadowByte {
    LastAccess last[3]; /* indexed by Access */
    Content content;
};

template <class T>
T *reserve(size_t count)
{
    return static_cast<T *>(mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
}

char *arena;
ShadowByte *shadow;
ShadowByte shared_shadow[MAX_SHARED_BYTES];
uint32_t shared_block[MAX_SHARED_BYTES]; /* the first epoch of the block that last used each byte */
size_t used = GAP;
std::map<void *, size_t> allocations;
uint32_t epoch, launch_epoch, block_epoch;

/* Whether another thread of this launch made the access, with no barrier since. */
bool is_concurrent(LastAccess last)
{
    return last.epoch >= launch_epoch &&
           (last.epoch < block_epoch || (last.epoch == epoch && last.thread != threadIdx.x));
}

const char *race_with(const ShadowByte &byte, Access access)
{
    if (is_concurrent(byte.last[int(Access::Write)]))
        return "a race with a plain write";
    if (access != Access::Read && is_concurrent(byte.last[int(Access::Read)]))
        return "a race with a plain read";
    if (access != Access::Atomic && is_concurrent(byte.last[int(Access::Atomic)]))
        return "a race with an atomic";
    return nullptr;
}

const char *check_byte(ShadowByte &byte, Access access)
{
    if (byte.content == Content::Unallocated)
        return access == Access::Read ? "a read out of bounds" : "a write out of bounds";
    if (byte.content == Content::Unwritten && access != Access::Write)
        return "a read of unwritten memory";
    byte.content = Content::Written;
    if (!in_kernel())
        return nullptr;
    if (const char *race = race_with(byte, access))
        return race;

    /* An earlier block's access is concurrent with all later ones, so its record is kept. */
    LastAccess &last = byte.last[int(access)];
    if (!is_concurrent(last))
        last = {epoch, uint16_t(threadIdx.x)};
    else if (last.epoch == epoch)
        last.thread = MANY_THREADS;
    return nullptr;
}

bool within(const void *address, const void *first, const void *end)
{
    return uintptr_t(address) >= uintptr_t(first) && uintptr_t(address) < uintptr_t(end);
}

/* Shared memory is unwritten at the start of each block. */
ShadowByte *shadow_of_shared(size_t offset, size_t size)
{
    for (size_t i = offset; i < offset + size; i++) {
        if (std::exchange(shared_block[i], block_epoch) != block_epoch)
            shared_shadow[i] = ShadowByte{{}, Content::Unwritten};
    }
    return shared_shadow + offset;
}

size_t with_gap(size_t bytes)
{
    return (bytes / GAP + 2) * GAP;
}

/* Returns the first free offset from `start` on that has room, or 0. */
size_t find_space(size_t start, size_t bytes)
{
    for (auto next = allocations.lower_bound(arena + start);
         next != allocations.end() && next->first < arena + start + with_gap(bytes); ++next)
        start = size_t(static_cast<char *>(next->first) - arena) + with_gap(next->second);
    return start + with_gap(bytes) < ARENA ? start : 0;
}

void hook(const void *address, size_t size, Access access)
{
    if (!in_kernel() || is_private(address))
        return;
    if (access != Access::Read || !within(address, __executable_start, __data_start))
        check_access(address, size, access);
}

/* The compiler calls the hooks of fixed size only for types that are aligned to that size, or to 8.
 */
void aligned_hook(const void *address, size_t size, Access access)
{
    if (in_kernel())
        check_alignment(address, std::min(size, sizeof(uint64_t)));
    hook(address, size, access);
}

} // namespace

bool is_device(const void *address)
{
    return arena && within(address, arena, arena + ARENA);
}

void check_alignment(const void *address, size_t size)
{
    if (is_device(address) && uintptr_t(address) % size != 0)
        fault("a misaligned access");
}

bool check_access(const void *address, size_t size, Access access)
{
    const char *at = static_cast<const char *>(address);
    ShadowByte *bytes = nullptr;
    if (is_device(at) && is_device(at + size))
        bytes = shadow + (at - arena);
    else if (within(at, __start_standin_shared, __stop_standin_shared))
        bytes = shadow_of_shared(size_t(at - __start_standin_shared), size);

    const char *problem = bytes ? nullptr : "a host pointer on the device";
    for (size_t i = 0; i < size && !problem; i++)
        problem = check_byte(bytes[i], access);
    if (problem)
        fault(problem);
    return !problem;
}

size_t free_bytes()
{
    return std::min(stand_in.memory, ARENA / 2);
}

/* Space is taken in order, so that a stale pointer meets unallocated memory for as long as can be.
 */
void *allocate(size_t bytes)
{
    if (!arena) {
        arena = reserve<char>(ARENA);
        shadow = reserve<ShadowByte>(ARENA);
        lock_memory();
    }
    if (bytes > free_bytes())
        return nullptr;
    size_t start = find_space(used, bytes);
    start = start ? start : find_space(GAP, bytes);
    if (!start)
        return nullptr;
    std::fill_n(shadow + start, bytes, ShadowByte{{}, Content::Unwritten});
    used = start + with_gap(bytes);
    stand_in.memory -= bytes;
    allocations[arena + start] = bytes;
    return arena + start;
}

bool release(void *array)
{
    auto found = allocations.find(array);
    if (found == allocations.end())
        return false;
    std::fill_n(shadow + (static_cast<char *>(array) - arena), found->second, ShadowByte{});
    stand_in.memory += found->second;
    allocations.erase(found);
    if (allocations.empty())
        used = GAP;
    return true;
}

void unlock_memory()
{
    mprotect(arena, ARENA, PROT_READ | PROT_WRITE);
}

void lock_memory()
{
    mprotect(arena, ARENA, PROT_NONE);
}

void begin_launch()
{
    launch_epoch = ++epoch;
}

void begin_block()
{
    block_epoch = ++epoch;
}

void pass_barrier()
{
    epoch++;
}

uint64_t atomic(void *address, size_t size, uint64_t (*combine)(uint64_t, uint64_t, uint64_t),
                uint64_t a, uint64_t b)
{
    check_access(address, size, Access::Atomic);
    uint64_t old = 0;
    memcpy(&old, address, size);
    uint64_t value = combine(old, a, b);
    memcpy(address, &value, size);
    return old;
}

} // namespace standin

#define HOOKS(size)                                                   \
    void __tsan_read##size(void *address)                             \
    {                                                                 \
        standin::aligned_hook(address, size, standin::Access::Read);  \
    }                                                                 \
    void __tsan_write##size(void *address)                            \
    {                                                                 \
        standin::aligned_hook(address, size, standin::Access::Write); \
    }

extern "C" {
HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void __tsan_read_range(void *address, size_t size)
{
    standin::hook(address, size, standin::Access::Read);
}

void __tsan_write_range(void *address, size_t size)
{
    standin::hook(address, size, standin::Access::Write);
}

void __tsan_vptr_update(void ** /*address*/, void * /*value*/)
{
}

void __tsan_init()
{
}
}
