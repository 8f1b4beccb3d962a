/* For tuned CPU loops in which most items have nothing to do. A branch on that is unpredictable, so
 * a loop sets a flag for each item of a batch, and then works through a list of those flagged. */
#pragma once

#include "base/host_device.h"

#include <string.h>

enum { SPARSE_BATCH = 1024 };

/* The low bits of eight bytes that are each 0 or 1. */
RULE uint64_t bits_of_flags(const void *eight)
{
    uint64_t bytes = 0;
    memcpy(&bytes, eight, sizeof bytes);
    return bytes * 0x0102040810204080 >> 56;
}

/* Lists `first + i` for each flag i that is 1, and returns the count. */
RULE uint32_t list_flagged(const uint8_t flags[SPARSE_BATCH], uint32_t first, uint32_t *list)
{
    uint32_t count = 0;
    for (uint32_t block = 0; block < SPARSE_BATCH; block += 64) {
        uint64_t bits = 0;
        for (uint32_t i = 0; i < 64; i += 8)
            bits |= bits_of_flags(flags + block + i) << i;
        for (; bits; bits &= bits - 1)
            list[count++] = first + block + (uint32_t)__builtin_ctzll(bits);
    }
    return count;
}
