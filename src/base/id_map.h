/* A hash table from 64-bit ids, which must not be 0, to 32-bit numbers. It starts zeroed. */
#pragma once

#include "base/host_device.h"

#define NOT_IN_MAP UINT32_MAX

typedef struct {
    struct IdMapEntry {
        uint64_t id;
        uint32_t value;
    } * entry;
    size_t count, capacity;
} IdMap;

uint32_t id_map_get(const IdMap *map, uint64_t id);

/* Starts to load the place where an id would be. */
void id_map_prefetch(const IdMap *map, uint64_t id);

/* Returns false if memory runs out. */
bool id_map_put(IdMap *map, uint64_t id, uint32_t value);

void id_map_remove(IdMap *map, uint64_t id);
void id_map_free(IdMap *map);
