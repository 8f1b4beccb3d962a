/* Linear probing, in a table that is at most half full. */
#include "base/id_map.h"

#include <stdlib.h>

static size_t home_of(const IdMap *map, uint64_t id)
{
    return (id * 0x9e3779b97f4a7c15) >> __builtin_clzll(map->capacity - 1);
}

/* The place that holds the id, or the empty one where it belongs. */
static size_t place_of(const IdMap *map, uint64_t id)
{
    size_t place = home_of(map, id);
    while (map->entry[place].id && map->entry[place].id != id)
        place = (place + 1) & (map->capacity - 1);
    return place;
}

uint32_t id_map_get(const IdMap *map, uint64_t id)
{
    const struct IdMapEntry *entry = map->count ? &map->entry[place_of(map, id)] : NULL;
    return entry && entry->id ? entry->value : NOT_IN_MAP;
}

void id_map_prefetch(const IdMap *map, uint64_t id)
{
    if (map->count)
        __builtin_prefetch(&map->entry[home_of(map, id)]);
}

static bool grow(IdMap *map)
{
    IdMap grown = {NULL, map->count, MAX(2 * map->capacity, 64)};
    grown.entry = calloc(grown.capacity, sizeof *grown.entry);
    if (!grown.entry)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entry[i].id)
            grown.entry[place_of(&grown, map->entry[i].id)] = map->entry[i];
    }
    free(map->entry);
    *map = grown;
    return true;
}

bool id_map_put(IdMap *map, uint64_t id, uint32_t value)
{
    if (2 * map->count >= map->capacity && !grow(map))
        return false;
    struct IdMapEntry *entry = &map->entry[place_of(map, id)];
    map->count += entry->id == 0;
    *entry = (struct IdMapEntry){id, value};
    return true;
}

/* Later entries move back into the gap, unless that would put one before its home. */
void id_map_remove(IdMap *map, uint64_t id)
{
    if (id_map_get(map, id) == NOT_IN_MAP)
        return;
    const size_t mask = map->capacity - 1;
    size_t gap = place_of(map, id);
    for (size_t next = (gap + 1) & mask; map->entry[next].id; next = (next + 1) & mask) {
        if (((next - home_of(map, map->entry[next].id)) & mask) >= ((next - gap) & mask)) {
            map->entry[gap] = map->entry[next];
            gap = next;
        }
    }
    map->entry[gap].id = 0;
    map->count--;
}

void id_map_free(IdMap *map)
{
    free(map->entry);
    *map = (IdMap){0};
}
