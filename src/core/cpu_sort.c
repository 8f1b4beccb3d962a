#include "core/cpu_sort.h"

enum { MAX_PIECES = 256 };

static uint32_t scan_from(uint32_t sum, uint32_t *values, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        uint32_t value = values[i];
        values[i] = sum;
        sum += value;
    }
    return sum;
}

void cpu_scan(const Cpu *cpu, uint32_t *values, uint32_t count)
{
    int threads = cpu_threads_for(cpu, 0.3 * count);
    if (threads == 1) {
        scan_from(0, values, 0, count);
        return;
    }

    size_t pieces = MIN((size_t)threads, MAX_PIECES);
    uint32_t before[MAX_PIECES] = {0};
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

/* An atomic count costs five plain ones. But agents stay in nearly the order of the last sort, so
 * each thread takes the bins that its rows then filled, and needs atomics only for the strays. */
typedef struct {
    uint32_t first_row, first_bin; /* the next share's end them */
    uint32_t last_stray;           /* each one's rank holds the row of the stray before it */
    uint32_t absent_strays;
} Share;

#define NO_ROW UINT32_MAX

/* Whatever `start` holds, a later row never gets an earlier bin. */
static uint32_t former_bin(const SpatialHash *hash, uint32_t row)
{
    uint32_t low = 0;
    for (uint32_t high = spatial_bins(hash); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (hash->start[middle] < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void count_own(const SpatialHash *hash, Share *share)
{
    const uint32_t absent = spatial_bins(hash), end = share[1].first_row;
    const uint32_t first_bin = share->first_bin, bins = share[1].first_bin - first_bin;
    uint32_t last_stray = NO_ROW, absent_strays = 0;
    memset(hash->start + first_bin, 0, bins * sizeof *hash->start);
    for (uint32_t row = share->first_row; row < end; row++) {
        uint32_t bin = hash->bin[row];
        if (bin - first_bin < bins) {
            hash->rank[row] = hash->start[bin]++;
        } else if (bin != NO_BIN) {
            hash->rank[row] = last_stray;
            last_stray = row;
            absent_strays += bin == absent;
        }
    }
    share->last_stray = last_stray;
    share->absent_strays = absent_strays;
}

/* Those that take no part all have one counter, so their ranks are reserved at one go. */
static void count_strays(const SpatialHash *hash, const Share *share)
{
    uint32_t absent = spatial_bins(hash);
    uint32_t next =
        __atomic_fetch_add(&hash->start[absent], share->absent_strays, __ATOMIC_RELAXED);
    for (uint32_t row = share->last_stray; row != NO_ROW;) {
        uint32_t before = hash->rank[row];
        uint32_t bin = hash->bin[row];
        hash->rank[row] = bin == absent ? next++ : shared_increment(&hash->start[bin]);
        row = before;
    }
}

static void count_together(const SpatialHash *hash, uint32_t agents, int threads)
{
    size_t pieces = MIN((size_t)threads, MAX_PIECES);
    Share shares[MAX_PIECES + 1];
    shares[pieces] = (Share){agents, spatial_bins(hash) + 1};
#pragma omp parallel num_threads(threads)
    {
#pragma omp for schedule(static)
        for (size_t piece = 0; piece < pieces; piece++) {
            uint32_t row = (uint32_t)(agents * piece / pieces);
            shares[piece] = (Share){row, former_bin(hash, row)};
        }
#pragma omp for schedule(static)
        for (size_t piece = 0; piece < pieces; piece++)
            count_own(hash, &shares[piece]);
#pragma omp for schedule(static) nowait
        for (size_t piece = 0; piece < pieces; piece++)
            count_strays(hash, &shares[piece]);
    }
}

void cpu_sort(const Cpu *cpu, const SpatialHash *hash, const CpuLoop *locate, const CpuLoop *place,
              PhaseArgs args, uint32_t agents)
{
    cpu_run(cpu, locate, args, agents);
    int threads = cpu_threads_for(cpu, agents);
    if (threads == 1)
        count_alone(hash, agents);
    else
        count_together(hash, agents, threads);
    cpu_scan(cpu, hash->start, spatial_bins(hash) + 1);
    cpu_run(cpu, place, args, agents);
}
