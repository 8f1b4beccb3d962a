/* Runs the queued work of some Gpus on their card, and brings back what they have asked for. */
#pragma once

#include "gpu/graphs.cuh"

/* What a batch keeps from one submission to the next. */
struct Submitter {
    Program program;
    GraphCache graphs;
    Buffer tasks = {};
    Buffer outbox = {}; /* small fetches are gathered here, to cross in one copy */
    std::vector<char> inbox;
    bool is_busy = false; /* work has been launched since the last wait */
};

/* Launches the work and returns at once. The fetches stay in the queues. */
void submit_and_go_on(Submitter *submitter, const std::vector<Gpu *> &gpus);

/* Launches the work, makes the fetches and waits. A failure of the card is recorded in each Gpu. */
void submit_and_wait(Submitter *submitter, const std::vector<Gpu *> &gpus);

void submitter_free(Submitter *submitter);
