#include "core/sort.h"

enum { MAX_SCAN_PIECES = 256 };

static uint32_t scan_from(uint32_t sum, uint32_t *values, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        uint32_t value = values[i];
        values[i] = sum;
        sum += value;
    }
    return sum;
}

void team_scan(const Team *team, uint32_t *values, uint32_t count)
{
    int threads = team_threads_for(team, 0.3 * count);
    if (threads == 1) {
        scan_from(0, values, 0, count);
        return;
    }

    size_t pieces = MIN((size_t)threads, MAX_SCAN_PIECES);
    uint32_t before[MAX_SCAN_PIECES] = {0};
#pragma omp parallel num_threads(threads)
    {
#pragma omp for schedule(static)
        for (size_t piece = 0; piece < pieces; piece++) {
            uint32_t sum = 0;
            for (size_t i = count * piece / pieces; i < count * (piece + 1) / pieces; i++)
                sum += values[i];
            before[piece] = sum;
        }
#pragma omp single
        scan_from(0, before, 0, pieces);
#pragma omp for schedule(static)
        for (size_t piece = 0; piece < pieces; piece++)
            scan_from(before[piece], values, count * piece / pieces, count * (piece + 1) / pieces);
    }
}

static void count_alone(const SpatialHash *hash, uint32_t agents)
{
    memset(hash->start, 0, (spatial_bins(hash) + 1) * sizeof *hash->start);
    for (size_t i = 0; i < agents; i++) {
        if (hash->bin[i] != NO_BIN)
            hash->rank[i] = hash->start[hash->bin[i]]++;
    }
}

/* Those that take no part all share one counter, so a piece reserves their ranks at one go. */
static void count_piece(const SpatialHash *hash, size_t first, size_t end)
{
    uint32_t absent = spatial_bins(hash);
    uint32_t absentees = 0;
    for (size_t i = first; i < end; i++)
        absentees += hash->bin[i] == absent;
    uint32_t next = __atomic_fetch_add(&hash->start[absent], absentees, __ATOMIC_RELAXED);
    for (size_t i = first; i < end; i++) {
        if (hash->bin[i] == absent)
            hash->rank[i] = next++;
        else if (hash->bin[i] != NO_BIN)
            hash->rank[i] = shared_count(&hash->start[hash->bin[i]]);
    }
}

static void count_together(const SpatialHash *hash, uint32_t agents, int threads)
{
    size_t pieces = (size_t)threads;
#pragma omp parallel num_threads(threads)
    {
#pragma omp for schedule(static)
        for (size_t bin = 0; bin <= spatial_bins(hash); bin++)
            hash->start[bin] = 0;
#pragma omp for schedule(static)
        for (size_t piece = 0; piece < pieces; piece++)
            count_piece(hash, agents * piece / pieces, agents * (piece + 1) / pieces);
    }
}

void team_sort(const Team *team, const SpatialHash *hash, const Phase *locate, const Phase *place,
               Job job, uint32_t agents)
{
    team_run(team, locate, job, agents);
    int threads = team_threads_for(team, agents);
    if (threads == 1)
        count_alone(hash, agents);
    else
        count_together(hash, agents, threads);
    team_scan(team, hash->start, spatial_bins(hash) + 1);
    team_run(team, place, job, agents);
}
