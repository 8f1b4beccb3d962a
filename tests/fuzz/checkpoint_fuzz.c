/* Fuzzes the checkpoint loader. A checkpoint that loads is also run, to show that it is safe. */
#include "base/machine.h"
#include "core/dump.h"
#include "sim/sim.h"
#include "store/checkpoint_container.h"
#include "store/checkpoint_file.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const DumpFormat *format_for(const World *world)
{
    static DumpFormat format;
    dump_find_columns(&format.columns, world);
    return &format;
}

static void exercise(Checkpoint *checkpoint)
{
    Error error;
    Report report;
    Sprite sprites[4];
    const Hardware hardware = {
        BACKEND_CPU,
        0,
        {.threads = 1, .vectors = checkpoint->strokes % (machine_simd_level() + 1)}};
    Sim *sim = sim_resume(&checkpoint->preset, checkpoint, &hardware, &error);
    static FILE *dev_null;
    dev_null = dev_null ? dev_null : fopen("/dev/null", "we");
    if (sim && sim_advance(sim, 3, &error) && sim_report(sim, &report, &error) &&
        sim_sample(sim, (View){2, 2, 0, 0, 2, 2}, sprites, &error))
        dump_rows(format_for(sim->preset.world),
                  &(Population){sim->preset.world, &sim->plan, &sim->host, sim->tick}, dev_null,
                  &error);
    sim_close(sim);
}

static void load(const void *bytes, size_t size)
{
    Error error;
    Checkpoint checkpoint;
    if (checkpoint_parse(&checkpoint, "fuzz", bytes, size, &error))
        exercise(&checkpoint);
    checkpoint_free(&checkpoint);
}

/* No mutation would pass the checksum, so each input is also wrapped in a valid container. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    load(bytes, size);
    char *wrapped = NULL;
    size_t wrapped_size = 0;
    FILE *file = open_memstream(&wrapped, &wrapped_size);
    if (!file || !container_write(file, CHECKPOINT_VERSION, &(ByteRange){bytes, size}, 1) ||
        fclose(file) != 0)
        abort();
    load(wrapped, wrapped_size);
    free(wrapped);
    return 0;
}
