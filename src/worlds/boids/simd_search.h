/* A search of the spatial hash for vector loops, which want few and long strips, and want them all
 * at once. It goes through the slots in order, and joins strips that meet. Only for a torus. */
#pragma once

#include "core/spatial_hash.h"

enum { MOST_STRIPS = 64, CUT_AT_ONCE = 8 };

typedef struct {
    BinRange xs, ys, zs;
    uint32_t y, z;         /* the next row of bins, counted along the spans */
    SlotRange *next, *end; /* those listed, of which none is empty */
    SlotRange room[1 + MOST_STRIPS + 2];
} SlotRanges;

static inline void strips_start(SlotRanges *strips, const SpatialHash *hash, Point centre,
                                Vec3 half, float reach)
{
    reach += SEARCH_ROUNDING;
    strips->xs = spatial_bin_range(centre.x, half.x + reach, hash->shape.nx, SPACE_TORUS);
    strips->ys = spatial_bin_range(centre.y, half.y + reach, hash->shape.ny, SPACE_TORUS);
    strips->zs = spatial_bin_range(centre.z, half.z + reach, hash->shape.nz, SPACE_TORUS);
    strips->y = strips->z = 0;
    strips->next = strips->end = strips->room;
}

/* One strip, of every agent that takes part. There must be one. */
static inline void strips_start_whole(SlotRanges *strips, const SpatialHash *hash)
{
    strips->xs = strips->ys = strips->zs = (BinRange){0};
    strips->y = strips->z = 0;
    strips->room[0] = (SlotRange){0, spatial_active_count(hash)};
    strips->next = strips->room;
    strips->end = strips->room + 1;
}

/* How many of a span's bins lie past the edge, and so come first. */
static inline uint32_t span_wrapped(BinRange span, uint32_t bins)
{
    return MAX(span.first + span.count, bins) - bins;
}

static inline uint32_t span_in_order(BinRange span, uint32_t step, uint32_t bins)
{
    uint32_t wrapped = span_wrapped(span, bins);
    return step + ((span.first - wrapped) & -(uint32_t)(step >= wrapped));
}

/* Returns the last strip so far, which ends at `*reached`. No outcome can be predicted, so there is
 * no branch. */
static inline SlotRange *strips_add(SlotRange *last, uint32_t *reached, SlotRange more,
                                    uint32_t leap)
{
    uint32_t apart = more.first - *reached > leap;
    uint32_t empty = more.first == more.end;
    last[1].first = more.first;
    last += apart & ~empty;
    *reached ^= (*reached ^ more.end) & ((apart & empty) - 1);
    last->end = *reached;
    return last;
}

/* Lists more strips once those before are used up, and returns false if there are none. Those that
 * are at most `leap` apart are joined too, with the slots between them. */
static inline bool strips_list(SlotRanges *strips, const SpatialHash *hash, uint32_t leap)
{
    if (strips->next < strips->end)
        return true;
    const SpatialShape shape = hash->shape;
    const BinRange xs = strips->xs, ys = strips->ys, zs = strips->zs;
    size_t wrapped = span_wrapped(xs, shape.nx);
    size_t from = xs.first, to = xs.first + xs.count - wrapped;
    uint32_t reached = ~leap, y = strips->y, z = strips->z;
    SlotRange *last = strips->room;
    while (z < zs.count && last < strips->room + MOST_STRIPS) {
        size_t number = span_in_order(zs, z, shape.nz) * shape.ny + span_in_order(ys, y, shape.ny);
        const uint32_t *row = hash->start + number * shape.nx;
        __builtin_prefetch(row + to + 32); /* for the searches to come */
        if (wrapped)
            last = strips_add(last, &reached, (SlotRange){row[0], row[wrapped]}, leap);
        last = strips_add(last, &reached, (SlotRange){row[from], row[to]}, leap);
        uint32_t stays = -(uint32_t)(y + 1 < ys.count);
        z += 1 + stays;
        y = (y + 1) & stays;
    }
    strips->y = y;
    strips->z = z;
    strips->next = strips->room + 1;
    strips->end = last + 1;
    return last > strips->room;
}

/* Takes up to `most` runs of `length` slots off the listed strips, and returns how many. `lefts`
 * gets what remains of each one's strip. Both arrays need room for CUT_AT_ONCE more, which lets a
 * strip of any usual length be cut without a branch. */
static inline size_t strips_cut(SlotRanges *strips, uint32_t length, size_t most, uint32_t *firsts,
                                int32_t *lefts)
{
    typedef uint32_t Eight __attribute__((vector_size(32)));
    size_t count = 0;
    SlotRange *slots = strips->next;
    for (; slots < strips->end && count < most; slots++) {
        size_t runs = (slots->end - slots->first + length - 1) / length;
        size_t total = MIN(count + runs, most);
        Eight first = slots->first + (Eight){0, 1, 2, 3, 4, 5, 6, 7} * length;
        size_t run = count;
        do {
            Eight left = slots->end - first;
            memcpy(firsts + run, &first, sizeof first);
            memcpy(lefts + run, &left, sizeof left);
            first += CUT_AT_ONCE * length;
            run += CUT_AT_ONCE;
        } while (run < total);
        if (count + runs > most) {
            slots->first += (uint32_t)(most - count) * length;
            count = most;
            break;
        }
        count = total;
    }
    strips->next = slots;
    return count;
}
