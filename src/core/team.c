#include "core/team.h"

/* A thread pays for its waking, and for the cache lines it must fetch, above this much work. */
#define NANOSECONDS_PER_THREAD 25e3

/* Crowds make items uneven, so long phases are dealt out in pieces of about this much work. */
#define NANOSECONDS_PER_PIECE 100e3

int team_threads_for(const Team *team, double nanoseconds)
{
    if (team->always_split)
        return team->threads;
    return (int)CLAMP(nanoseconds / NANOSECONDS_PER_THREAD, 1, team->threads);
}

void team_run(const Team *team, const Phase *phase, Job job, uint32_t count)
{
    Loop *loop = team->vector && phase->vector ? phase->vector : phase->plain;
    double work = phase->cost * count;
    int threads = team_threads_for(team, work);
    if (threads == 1) {
        loop(&job, 0, count);
        return;
    }

    uint64_t pieces =
        (uint64_t)threads * (uint64_t)CLAMP(work / threads / NANOSECONDS_PER_PIECE, 1, 32);
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (uint64_t piece = 0; piece < pieces; piece++)
        loop(&job, (uint32_t)(count * piece / pieces), (uint32_t)(count * (piece + 1) / pieces));
}

void team_add_sums(int64_t *total, const void *sums, size_t size)
{
    for (size_t i = 0; i < size / sizeof *total; i++) {
        int64_t sum = 0;
        memcpy(&sum, (const char *)sums + i * sizeof sum, sizeof sum);
        shared_add(&total[i], sum);
    }
}
