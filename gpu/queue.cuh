/* The work that one Gpu has asked for since its last launch. */
#pragma once

#include "gpu/task.cuh"

#include <string>
#include <unordered_map>
#include <vector>

struct QueuedLaunch {
    Kernel kernel;
    uint32_t blocks;
    Task task;
    bool has_constants; /* task.in is to be the device's copy of the constants at `offset` */
    size_t offset;
};

/* Launches that run in order, and as a whole `repeats` times. */
struct Segment {
    size_t first, count;
    uint32_t repeats;
    bool is_tick;
};

struct Fetch {
    void *host;
    const void *device;
    size_t bytes;
};

struct Queue {
    std::vector<QueuedLaunch> launches;
    std::vector<Segment> segments;
    bool is_segment_open = false;
    uint64_t ticks = 0;
    std::vector<Fetch> fetches;

    /* Each distinct struct that a launch has been given. They outlast the launches, so a world
     * whose parameters stay the same uploads them only once. */
    std::string constants;
    std::unordered_map<size_t, size_t> offset_of_hash;
    size_t uploaded = 0;
};

/* Brings gpu->constants up to date. */
void queue_upload_constants(Gpu *gpu);

/* Removes the launches, and keeps the fetches. */
void queue_clear_launches(Queue *queue);
