#include "study/bench.h"

#include "base/machine.h"
#include "config/preset_file.h"

/* A GPU's runs are so short that it needs more repeats to warm up. */
enum { CPU_REPEATS = 3, GPU_REPEATS = 5, TICKS_PER_REPORT = 100 };

typedef struct {
    double seconds; /* per tick */
    double items;   /* cells, or the mean number of agents */
    ShortText hardware;
} Timing;

/* Counts the agents, or the cells of a world that has only those. */
static double count_items(const Sim *sim, const Report *report)
{
    const World *world = sim->preset.world;
    double items = 0;
    if (!world->source)
        items = world->shape == SHAPE_GRID ? 0 : report->value[world->species.row[0].column];
    EACH_ROW (kind, world->agents->kinds)
        items += world->source && !kind->is_ground
                     ? report->value[world_find_column(world, kind->name)]
                     : 0;
    const AgentKind *first = &world->agents->kinds.row[0];
    return first->position && !first->is_ground ? items : sim->plan.width * sim->plan.height;
}

/* The time includes statistics, but not start-up or the first tick, which faults the memory in. */
static bool time_once(const Preset *preset, uint64_t ticks, const Hardware *hardware,
                      Timing *timing, Error *error)
{
    Sim *sim = sim_open(preset, hardware, error);
    bool ran = sim && sim_advance(sim, 1, error);
    double start = machine_seconds();
    double agent_ticks = 0;
    while (ran && sim->tick <= ticks && !sim->ended) {
        Report report;
        uint64_t batch = MIN(TICKS_PER_REPORT, ticks + 1 - sim->tick);
        ran = sim_advance(sim, batch, error) && sim_report(sim, &report, error);
        agent_ticks += ran ? (double)batch * count_items(sim, &report) : 0;
    }
    if (ran)
        *timing = (Timing){(machine_seconds() - start) / (double)(sim->tick - 1),
                           agent_ticks / (double)(sim->tick - 1), sim_hardware(sim)};
    sim_close(sim);
    return ran;
}

static bool time_median(const Preset *preset, uint64_t ticks, const Hardware *hardware,
                        Timing *timing, Error *error)
{
    int repeats = hardware->backend == BACKEND_CUDA ? GPU_REPEATS : CPU_REPEATS;
    double seconds[GPU_REPEATS];
    for (int repeat = 0; repeat < repeats; repeat++) {
        if (!time_once(preset, ticks, hardware, timing, error))
            return false;
        int place = repeat;
        for (; place > 0 && seconds[place - 1] > timing->seconds; place--)
            seconds[place] = seconds[place - 1];
        seconds[place] = timing->seconds;
    }
    timing->seconds = seconds[repeats / 2];
    return true;
}

/* The Karp-Flatt metric: the fraction of the work that would have to be serial to explain this
 * speed-up. Time spent waiting for memory counts as serial too. */
static double serial_fraction(double speed_up, int threads)
{
    return fmax((1 / speed_up - 1.0 / threads) / (1 - 1.0 / threads), 0);
}

static bool bench_one(const Preset *preset, const Trial *workload, const Hardware *backends,
                      size_t count, FILE *table, Error *error)
{
    double baseline = 0;
    for (const Hardware *hardware = backends; hardware < backends + count; hardware++) {
        Timing timing;
        if (!time_median(preset, workload->ticks, hardware, &timing, error))
            return error_at(error, "%s, %s", preset->world->name, workload->name);
        baseline = hardware == backends ? timing.seconds : baseline;
        fprintf(table, "%-10s%-13s%-24.23s%9.4g%10.3g%7.1fx", preset->world->name, workload->name,
                timing.hardware.text, 1e3 * timing.seconds, timing.items / timing.seconds,
                baseline / timing.seconds);
        if (hardware->backend == BACKEND_CPU && hardware->cpu.threads > 1)
            fprintf(table, "%5.1f%%",
                    100 * serial_fraction(baseline / timing.seconds, hardware->cpu.threads));
        fputc('\n', table);
        fflush(table);
    }
    return true;
}

bool bench_worlds(const World *const *worlds, const Hardware *limits, FILE *table, Error *error)
{
    Hardware backends[3] = {{BACKEND_CPU, .cpu = {1, limits->cpu.vectors}}};
    size_t count = 1;
    if (limits->cpu.threads > 1)
        backends[count++] = (Hardware){BACKEND_CPU, .cpu = limits->cpu};
    Error no_gpu;
    ShortText name;
    bool with_gpu = gpu_describe(limits->device, &name, &no_gpu);
    if (with_gpu)
        backends[count++] = (Hardware){BACKEND_CUDA, limits->device, limits->cpu};

    fprintf(table, "%-10s%-13s%-24s%9s%10s%8s%7s\n", "world", "size", "back end", "ms/tick",
            "items/s", "gain", "serial");
    for (; *worlds; worlds++) {
        EACH_ROW (workload, (*worlds)->workloads) {
            Preset preset;
            bool timed = preset_of_trial(&preset, *worlds, workload, error) &&
                         bench_one(&preset, workload, backends, count, table, error);
            preset_free(&preset);
            if (!timed)
                return false;
        }
    }
    fputs("\nItems are agent-ticks or cell-ticks. Each time is a median, without the start-up.\n",
          table);
    if (!with_gpu)
        fprintf(table, "No GPU took part: %s.\n", no_gpu.text);
    return true;
}
