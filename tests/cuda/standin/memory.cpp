/* Device memory, with a record for each byte of who touched it last.
 *
 * Kernels are compiled with -fsanitize=thread, which makes every load and store call a __tsan hook.
 * The hooks are the ones below, not ThreadSanitizer's. */
#include "internal.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <sys/mman.h>

/* The linker provides these. The first two bound the code and its constants. */
extern char __executable_start[], __data_start[], __start_standin_shared[], __stop_standin_shared[];

namespace standin
{
namespace
{

constexpr size_t ARENA = 64 << 20, GAP = 4096, MOST_SHARED = 48 << 10;
constexpr uint16_t MANY = 0xffff;

/* A phase is the stretch of one block between two barriers. They are numbered as they run. */
struct Stamp {
    uint32_t phase;
    uint16_t thread;
};

enum class Content : uint8_t { Unallocated, Unwritten, Written };

struct Byte {
    Stamp last[3]; /* by Access */
    Content content;
};

template <class T>
T *reserve(size_t count)
{
    return static_cast<T *>(mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
}

char *arena;
Byte *records;
Byte shared_records[MOST_SHARED];
size_t used = GAP;
std::map<void *, size_t> allocations;
uint32_t phase, first_of_launch, first_of_block;

/* Was it made by another thread of this launch, with no barrier since? */
bool is_concurrent(Stamp stamp)
{
    return stamp.phase >= first_of_launch &&
           (stamp.phase < first_of_block || (stamp.phase == phase && stamp.thread != threadIdx.x));
}

const char *race_with(const Byte &byte, Access access)
{
    if (is_concurrent(byte.last[int(Access::Write)]))
        return "a race with a plain write";
    if (access != Access::Read && is_concurrent(byte.last[int(Access::Read)]))
        return "a race with a plain read";
    if (access != Access::Atomic && is_concurrent(byte.last[int(Access::Atomic)]))
        return "a race with an atomic";
    return nullptr;
}

const char *touch(Byte &byte, Access access)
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

    /* An earlier block's stamp already conflicts with all that is to come, so it stays. */
    Stamp &stamp = byte.last[int(access)];
    if (!is_concurrent(stamp))
        stamp = {phase, uint16_t(threadIdx.x)};
    else if (stamp.phase == phase)
        stamp.thread = MANY;
    return nullptr;
}

bool within(const void *address, const void *first, const void *end)
{
    return uintptr_t(address) >= uintptr_t(first) && uintptr_t(address) < uintptr_t(end);
}

void hook(const void *address, size_t size, Access access)
{
    if (!in_kernel() || is_private(address))
        return;
    if (access != Access::Read || !within(address, __executable_start, __data_start))
        check(address, size, access);
}

} // namespace

bool is_device(const void *address)
{
    return arena && within(address, arena, arena + ARENA);
}

bool check(const void *address, size_t size, Access access)
{
    const char *at = static_cast<const char *>(address);
    Byte *bytes = nullptr;
    if (is_device(at) && is_device(at + size))
        bytes = records + (at - arena);
    else if (within(at, __start_standin_shared, __stop_standin_shared))
        bytes = shared_records + (at - __start_standin_shared);

    const char *wrong = bytes ? nullptr : "a host pointer on the device";
    for (size_t i = 0; i < size && !wrong; i++)
        wrong = touch(bytes[i], access);
    if (wrong)
        fault(wrong);
    return !wrong;
}

void *allocate(size_t bytes)
{
    if (!arena) {
        arena = reserve<char>(ARENA);
        records = reserve<Byte>(ARENA);
        lock_memory();
    }
    if (bytes > std::min(stand_in.memory, ARENA - used - 2 * GAP))
        return nullptr;
    char *array = arena + used;
    std::fill_n(records + used, bytes, Byte{{}, Content::Unwritten});
    used += (bytes / GAP + 2) * GAP;
    stand_in.memory -= bytes;
    allocations[array] = bytes;
    return array;
}

bool release(void *array)
{
    auto found = allocations.find(array);
    if (found == allocations.end())
        return false;
    std::fill_n(records + (static_cast<char *>(array) - arena), found->second, Byte{});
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
    first_of_launch = ++phase;
}

void begin_block()
{
    first_of_block = ++phase;
    std::fill_n(shared_records, __stop_standin_shared - __start_standin_shared,
                Byte{{}, Content::Unwritten});
}

void pass_barrier()
{
    phase++;
}

uint64_t atomic(void *place, size_t size, uint64_t (*combine)(uint64_t, uint64_t, uint64_t),
                uint64_t a, uint64_t b)
{
    check(place, size, Access::Atomic);
    uint64_t old = 0;
    memcpy(&old, place, size);
    uint64_t value = combine(old, a, b);
    memcpy(place, &value, size);
    return old;
}

} // namespace standin

#define HOOKS(size)                                           \
    void __tsan_read##size(void *address)                     \
    {                                                         \
        standin::hook(address, size, standin::Access::Read);  \
    }                                                         \
    void __tsan_write##size(void *address)                    \
    {                                                         \
        standin::hook(address, size, standin::Access::Write); \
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

void __tsan_init()
{
}
}
