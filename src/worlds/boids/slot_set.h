/* A small set of slots, which come in runs: an open hash table of 32-bit words of them. */
#pragma once

#include "core/portable.h"

enum { SET_PLACES = 1024, SET_WORDS = SET_PLACES / 2 };

/* It starts as all zero. */
typedef struct {
    struct {
        uint32_t key, bits; /* the key is 1 + the word's number, or 0 */
    } place[SET_PLACES];
    uint16_t used[SET_WORDS + 2];
    uint32_t count;
} SlotSet;

static inline void set_add_word(SlotSet *set, uint32_t word, uint32_t bits)
{
    uint32_t at = word % SET_PLACES;
    while (__builtin_expect((set->place[at].key != word + 1) & (set->place[at].key != 0), 0))
        at = (at + 1) % SET_PLACES;
    set->used[set->count] = (uint16_t)at;
    set->count += set->place[at].key == 0;
    set->place[at].key = word + 1;
    set->place[at].bits |= bits;
}

/* Adds slot first + i for each bit i. Returns false once the set is full, and may not be added to.
 */
static inline bool set_add(SlotSet *set, uint32_t first, uint32_t bits)
{
    uint64_t spread = (uint64_t)bits << first % 32;
    set_add_word(set, first / 32, (uint32_t)spread);
    set_add_word(set, first / 32 + 1, (uint32_t)(spread >> 32));
    return set->count < SET_WORDS;
}

/* Takes out one word. Returns false if there are none left. */
static inline bool set_take(SlotSet *set, uint32_t *first, uint32_t *bits)
{
    if (set->count == 0)
        return false;
    uint32_t at = set->used[--set->count];
    *first = (set->place[at].key - 1) * 32;
    *bits = set->place[at].bits;
    set->place[at].key = set->place[at].bits = 0;
    return true;
}
