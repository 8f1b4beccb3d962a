/* Merges the queues of many Gpus into one list of launches. */
#pragma once

#include "gpu/queue.cuh"

struct Launch {
    Kernel kernel;
    uint32_t blocks, worlds; /* the grid's width and height */
    uint32_t repeat;
    size_t first_task;

    bool operator==(const Launch &other) const
    {
        return kernel.launcher == other.kernel.launcher && kernel.threads == other.kernel.threads &&
               blocks == other.blocks && worlds == other.worlds && repeat == other.repeat &&
               first_task == other.first_task;
    }
};

struct Program {
    std::vector<Task> tasks;
    std::vector<Launch> launches;
};

/* Each Gpu's launches keep their order. Its constants must have been uploaded. */
void merge_queues(Program *program, const std::vector<Gpu *> &gpus);
