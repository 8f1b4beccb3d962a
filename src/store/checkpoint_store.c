#include "store/checkpoint_store.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUBFOLDER "checkpoints"

/* Wide enough for any tick, so that the names sort as the ticks do. */
static ShortText name_of(const char *before, uint64_t tick, const char *ending)
{
    ShortText name;
    snprintf(name.text, sizeof name.text, "%s%016" PRIu64 "%s", before, tick, ending);
    return name;
}

ShortText checkpoint_store_name(uint64_t tick)
{
    return name_of(SUBFOLDER "/", tick, ".ckpt");
}

/* A file counts for the disk blocks that it takes. */
static bool list(CheckpointStore *checkpoints, uint64_t tick, Error *error)
{
    enum { BLOCK = 4096 };
    struct stat status;
    if (fstatat(checkpoints->folder->descriptor, checkpoint_store_name(tick).text, &status, 0) != 0)
        return true; /* a living run has just thinned it */
    StoredCheckpoint *grown =
        reallocarray(checkpoints->item, checkpoints->count + 1, sizeof *grown);
    if (!grown)
        return error_no_memory(error);
    checkpoints->item = grown;
    checkpoints->item[checkpoints->count++] =
        (StoredCheckpoint){tick, ((uint64_t)status.st_size + BLOCK - 1) / BLOCK * BLOCK};
    return true;
}

bool checkpoint_store_open(CheckpointStore *checkpoints, const Directory *folder, Error *error)
{
    *checkpoints = (CheckpointStore){folder};
    struct dirent **entries = NULL;
    int count = scandirat(folder->descriptor, SUBFOLDER, &entries, NULL, alphasort);
    bool listed =
        count >= 0 || errno == ENOENT ||
        error_failed(error, "%s: %s", directory_path(folder, SUBFOLDER).text, strerror(errno));
    for (int i = 0; i < count; i++) {
        uint64_t tick = strtoull(entries[i]->d_name, NULL, 10);
        if (listed && strcmp(entries[i]->d_name, name_of("", tick, ".ckpt").text) == 0)
            listed = list(checkpoints, tick, error);
        free(entries[i]);
    }
    free(entries);
    return listed;
}

void checkpoint_store_close(CheckpointStore *checkpoints)
{
    free(checkpoints->item);
    checkpoints->item = NULL;
    checkpoints->count = 0;
}

void checkpoint_store_set_aside_after(CheckpointStore *checkpoints, uint64_t tick)
{
    for (; checkpoints->count > 0 && checkpoints->item[checkpoints->count - 1].tick > tick;
         checkpoints->count--) {
        uint64_t passed = checkpoints->item[checkpoints->count - 1].tick;
        renameat(checkpoints->folder->descriptor, checkpoint_store_name(passed).text,
                 checkpoints->folder->descriptor, name_of(SUBFOLDER "/", passed, ".passed").text);
    }
}

/* The one whose loss leaves the shortest gap. */
static size_t least_needed(const CheckpointStore *checkpoints)
{
    const StoredCheckpoint *item = checkpoints->item;
    size_t best = 1;
    for (size_t i = 2; i + 2 < checkpoints->count; i++) {
        if (item[i + 1].tick - item[i - 1].tick < item[best + 1].tick - item[best - 1].tick)
            best = i;
    }
    return best;
}

static void thin(CheckpointStore *checkpoints, uint64_t budget)
{
    uint64_t total = 0;
    for (size_t i = 0; i < checkpoints->count; i++)
        total += checkpoints->item[i].bytes;
    while (total > budget && checkpoints->count > 3) {
        StoredCheckpoint *doomed = &checkpoints->item[least_needed(checkpoints)];
        unlinkat(checkpoints->folder->descriptor, checkpoint_store_name(doomed->tick).text, 0);
        total -= doomed->bytes;
        memmove(doomed, doomed + 1,
                (size_t)(checkpoints->item + --checkpoints->count - doomed) * sizeof *doomed);
    }
}

void checkpoint_store_clear(CheckpointStore *checkpoints)
{
    checkpoints->count = 0;
    directory_remove(checkpoints->folder, SUBFOLDER);
}

bool checkpoint_store_add(CheckpointStore *checkpoints, const Checkpoint *checkpoint,
                          uint64_t budget, Error *error)
{
    Directory subfolder;
    bool saved =
        directory_make(&subfolder, checkpoints->folder, SUBFOLDER, error) &&
        checkpoint_save(checkpoint, &subfolder, name_of("", checkpoint->tick, ".ckpt").text, error);
    directory_close(&subfolder);
    if (!saved)
        return false;
    if (checkpoints->count > 0 &&
        checkpoints->item[checkpoints->count - 1].tick == checkpoint->tick)
        checkpoints->count--;
    if (!list(checkpoints, checkpoint->tick, error))
        return false;
    thin(checkpoints, budget);
    return true;
}
