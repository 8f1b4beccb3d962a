/* A search of the spatial hash for vector loops, which need a few long slot ranges, listed in
 * advance. It visits the slots in order and merges adjacent ranges. It works only on a torus. */
#pragma once

#include "core/spatial_hash.h"

enum { MAX_RANGES = 64, SPLIT_WIDTH = 8 };

typedef struct {
    BinRange xs, ys, zs;
    uint32_t y, z;         /* the next row of bins, counted within ys and zs */
    SlotRange *next, *end; /* the listed ranges, none of which is empty */
    SlotRange buffer[1 + MAX_RANGES + 2];
} SlotRanges;

static inline void ranges_start(SlotRanges *ranges, const SpatialHash *hash, Point centre,
                                Vec3 half, float reach)
{
    reach += SEARCH_MARGIN;
    ranges->xs = spatial_bin_range(centre.x, half.x + reach, hash->shape.nx, SPACE_TORUS);
    ranges->ys = spatial_bin_range(centre.y, half.y + reach, hash->shape.ny, SPACE_TORUS);
    ranges->zs = spatial_bin_range(centre.z, half.z + reach, hash->shape.nz, SPACE_TORUS);
    ranges->y = ranges->z = 0;
    ranges->next = ranges->end = ranges->buffer;
}

/* Lists a single range of all active agents. There must be at least one. */
static inline void ranges_start_all(SlotRanges *ranges, const SpatialHash *hash)
{
    ranges->xs = ranges->ys = ranges->zs = (BinRange){0};
    ranges->y = ranges->z = 0;
    ranges->buffer[0] = (SlotRange){0, spatial_active_count(hash)};
    ranges->next = ranges->buffer;
    ranges->end = ranges->buffer + 1;
}

/* How many bins of the range wrap past the edge, and so come first in slot order. */
static inline uint32_t wrapped_bins(BinRange range, uint32_t bins)
{
    return MAX(range.first + range.count, bins) - bins;
}

static inline uint32_t bin_in_order(BinRange range, uint32_t step, uint32_t bins)
{
    uint32_t wrapped = wrapped_bins(range, bins);
    return step + ((range.first - wrapped) & -(uint32_t)(step >= wrapped));
}

/* Appends or merges `more`, and returns the last range, which ends at `*reached`. The conditions
 * are unpredictable, so the code has no branches. */
static inline SlotRange *ranges_add(SlotRange *last, uint32_t *reached, SlotRange more,
                                    uint32_t max_gap)
{
    uint32_t apart = more.first - *reached > max_gap;
    uint32_t empty = more.first == more.end;
    last[1].first = more.first;
    last += apart & ~empty;
    *reached ^= (*reached ^ more.end) & ((apart & empty) - 1);
    last->end = *reached;
    return last;
}

/* Lists more ranges once the listed ones are used up, and returns false if none remain. Ranges at
 * most `max_gap` slots apart are merged, together with the slots between them. */
static inline bool ranges_refill(SlotRanges *ranges, const SpatialHash *hash, uint32_t max_gap)
{
    if (ranges->next < ranges->end)
        return true;
    const SpatialShape shape = hash->shape;
    const BinRange xs = ranges->xs, ys = ranges->ys, zs = ranges->zs;
    size_t wrapped = wrapped_bins(xs, shape.nx);
    size_t from = xs.first, to = xs.first + xs.count - wrapped;
    uint32_t reached = ~max_gap, y = ranges->y, z = ranges->z;
    SlotRange *last = ranges->buffer;
    while (z < zs.count && last < ranges->buffer + MAX_RANGES) {
        size_t number = bin_in_order(zs, z, shape.nz) * shape.ny + bin_in_order(ys, y, shape.ny);
        const uint32_t *row = hash->start + number * shape.nx;
        __builtin_prefetch(row + to + 32); /* for the searches to come */
        if (wrapped)
            last = ranges_add(last, &reached, (SlotRange){row[0], row[wrapped]}, max_gap);
        last = ranges_add(last, &reached, (SlotRange){row[from], row[to]}, max_gap);
        uint32_t stays = -(uint32_t)(y + 1 < ys.count);
        z += 1 + stays;
        y = (y + 1) & stays;
    }
    ranges->y = y;
    ranges->z = z;
    ranges->next = ranges->buffer + 1;
    ranges->end = last + 1;
    return last > ranges->buffer;
}

/* Takes up to `max_chunks` chunks of `length` slots from the listed ranges, and returns how many.
 * `lefts` gets the distance from each chunk's start to the end of its range. Both arrays need
 * SPLIT_WIDTH spare entries, so that a range of typical length is split without a branch. */
static inline size_t ranges_split(SlotRanges *ranges, uint32_t length, size_t max_chunks,
                                  uint32_t *firsts, int32_t *lefts)
{
    typedef uint32_t Eight __attribute__((vector_size(32)));
    size_t count = 0;
    SlotRange *slots = ranges->next;
    for (; slots < ranges->end && count < max_chunks; slots++) {
        size_t chunks = (slots->end - slots->first + length - 1) / length;
        size_t total = MIN(count + chunks, max_chunks);
        Eight first = slots->first + (Eight){0, 1, 2, 3, 4, 5, 6, 7} * length;
        size_t chunk = count;
        do {
            Eight left = slots->end - first;
            memcpy(firsts + chunk, &first, sizeof first);
            memcpy(lefts + chunk, &left, sizeof left);
            first += SPLIT_WIDTH * length;
            chunk += SPLIT_WIDTH;
        } while (chunk < total);
        if (count + chunks > max_chunks) {
            slots->first += (uint32_t)(max_chunks - count) * length;
            count = max_chunks;
            break;
        }
        count = total;
    }
    ranges->next = slots;
    return count;
}
