#include "core/cpu_sort.h"

enum { MAX_PARTITIONS = 256 };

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

    size_t parts = MIN((size_t)threads, MAX_PARTITIONS);
    uint32_t offset[MAX_PARTITIONS] = {0};
#pragma omp parallel num_threads(threads)
    {
#pragma omp for schedule(static)
        for (size_t part = 0; part < parts; part++) {
            uint32_t sum = 0;
            for (size_t i = count * part / parts; i < count * (part + 1) / parts; i++)
                sum += values[i];
            offset[part] = sum;
        }
#pragma omp single
        scan_from(0, offset, 0, parts);
#pragma omp for schedule(static)
        for (size_t part = 0; part < parts; part++)
            scan_from(offset[part], values, count * part / parts, count * (part + 1) / parts);
    }
}

static void count_serial(const SpatialHash *hash, uint32_t agents)
{
    memset(hash->start, 0, (spatial_bins(hash) + 1) * sizeof *hash->start);
    for (size_t i = 0; i < agents; i++) {
        if (hash->bin[i] != NO_BIN)
            hash->rank[i] = hash->start[hash->bin[i]]++;
    }
}

/* An atomic increment costs as much as five plain ones. But agents stay in nearly the order of the
 * last sort, so each thread owns a range of rows and the bins that those rows filled in that sort.
 * It needs atomics only for outliers: agents whose bin belongs to another thread. */
typedef struct {
    uint32_t first_row, first_bin; /* each range ends where the next partition's begins */
    uint32_t last_outlier;         /* the head of a list that is linked through hash->rank */
    uint32_t inactive_outliers;
} Partition;

#define NO_ROW UINT32_MAX

/* The first bin that began at or after a row in the last sort. Whatever `start` holds, a later row
 * never gets an earlier bin. */
static uint32_t previous_bin(const SpatialHash *hash, uint32_t row)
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

static void count_own_bins(const SpatialHash *hash, Partition *partition)
{
    const uint32_t inactive_bin = spatial_bins(hash), end = partition[1].first_row;
    const uint32_t first_bin = partition->first_bin, bins = partition[1].first_bin - first_bin;
    uint32_t last_outlier = NO_ROW, inactive_outliers = 0;
    memset(hash->start + first_bin, 0, bins * sizeof *hash->start);
    for (uint32_t row = partition->first_row; row < end; row++) {
        uint32_t bin = hash->bin[row];
        if (bin - first_bin < bins) {
            hash->rank[row] = hash->start[bin]++;
        } else if (bin != NO_BIN) {
            hash->rank[row] = last_outlier;
            last_outlier = row;
            inactive_outliers += bin == inactive_bin;
        }
    }
    partition->last_outlier = last_outlier;
    partition->inactive_outliers = inactive_outliers;
}

/* Inactive agents all share one counter, so their ranks are reserved in one atomic addition. */
static void count_outliers(const SpatialHash *hash, const Partition *partition)
{
    uint32_t inactive_bin = spatial_bins(hash);
    uint32_t next = __atomic_fetch_add(&hash->start[inactive_bin], partition->inactive_outliers,
                                       __ATOMIC_RELAXED);
    for (uint32_t row = partition->last_outlier; row != NO_ROW;) {
        uint32_t previous = hash->rank[row];
        uint32_t bin = hash->bin[row];
        hash->rank[row] = bin == inactive_bin ? next++ : shared_increment(&hash->start[bin]);
        row = previous;
    }
}

static void count_parallel(const SpatialHash *hash, uint32_t agents, int threads)
{
    size_t parts = MIN((size_t)threads, MAX_PARTITIONS);
    Partition partitions[MAX_PARTITIONS + 1];
    partitions[parts] = (Partition){agents, spatial_bins(hash) + 1};
#pragma omp parallel num_threads(threads)
    {
#pragma omp for schedule(static)
        for (size_t part = 0; part < parts; part++) {
            uint32_t row = (uint32_t)(agents * part / parts);
            partitions[part] = (Partition){row, previous_bin(hash, row)};
        }
#pragma omp for schedule(static)
        for (size_t part = 0; part < parts; part++)
            count_own_bins(hash, &partitions[part]);
#pragma omp for schedule(static) nowait
        for (size_t part = 0; part < parts; part++)
            count_outliers(hash, &partitions[part]);
    }
}

void cpu_sort(const Cpu *cpu, const SpatialHash *hash, const CpuLoop *locate, const CpuLoop *place,
              PhaseArgs args, uint32_t agents)
{
    cpu_run(cpu, locate, args, agents);
    int threads = cpu_threads_for(cpu, agents);
    if (threads == 1)
        count_serial(hash, agents);
    else
        count_parallel(hash, agents, threads);
    cpu_scan(cpu, hash->start, spatial_bins(hash) + 1);
    cpu_run(cpu, place, args, agents);
}
