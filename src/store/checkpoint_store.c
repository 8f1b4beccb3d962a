#include "store/checkpoint_store.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUBFOLDER "checkpoints"

/* The tick is zero-padded to the widest possible value, so that names sort in tick order. */
static ShortText format_name(const char *prefix, uint64_t tick, const char *suffix)
{
    return text_format("%s%016" PRIu64 "%s", prefix, tick, suffix);
}

ShortText checkpoint_store_name(uint64_t tick)
{
    return format_name(SUBFOLDER "/", tick, ".ckpt");
}

/* Sizes are rounded up to whole disk blocks, since the budget limits disk usage. */
static bool append_entry(CheckpointStore *store, uint64_t tick, Error *error)
{
    enum { BLOCK = 4096 };
    struct stat status;
    if (fstatat(store->folder->descriptor, checkpoint_store_name(tick).text, &status, 0) != 0)
        return true; /* a running job has just pruned the file */
    StoredCheckpoint *grown = reallocarray(store->item, store->count + 1, sizeof *grown);
    if (!grown)
        return error_no_memory(error);
    store->item = grown;
    store->item[store->count++] =
        (StoredCheckpoint){tick, ((uint64_t)status.st_size + BLOCK - 1) / BLOCK * BLOCK};
    return true;
}

bool checkpoint_store_open(CheckpointStore *store, const Directory *folder, Error *error)
{
    *store = (CheckpointStore){folder};
    struct dirent **entries = NULL;
    int count = scandirat(folder->descriptor, SUBFOLDER, &entries, NULL, alphasort);
    bool listed = count >= 0 || errno == ENOENT || directory_error(folder, SUBFOLDER, error);
    for (int i = 0; i < count; i++) {
        uint64_t tick = strtoull(entries[i]->d_name, NULL, 10);
        if (listed && strcmp(entries[i]->d_name, format_name("", tick, ".ckpt").text) == 0)
            listed = append_entry(store, tick, error);
        free(entries[i]);
    }
    free(entries);
    return listed;
}

void checkpoint_store_close(CheckpointStore *store)
{
    free(store->item);
    store->item = NULL;
    store->count = 0;
}

uint64_t checkpoint_store_newest_tick(const CheckpointStore *store)
{
    return store->count ? store->item[store->count - 1].tick : 0;
}

void checkpoint_store_unlist(CheckpointStore *store, StoredCheckpoint *item)
{
    memmove(item, item + 1, (size_t)(store->item + --store->count - item) * sizeof *item);
}

void checkpoint_store_set_aside_after(CheckpointStore *store, uint64_t tick)
{
    for (; store->count > 0 && store->item[store->count - 1].tick > tick; store->count--) {
        uint64_t skipped = store->item[store->count - 1].tick;
        renameat(store->folder->descriptor, checkpoint_store_name(skipped).text,
                 store->folder->descriptor, format_name(SUBFOLDER "/", skipped, ".passed").text);
    }
}

/* The index of the checkpoint whose removal leaves the shortest gap in ticks. */
static size_t most_redundant(const CheckpointStore *store)
{
    const StoredCheckpoint *item = store->item;
    size_t best = 1;
    for (size_t i = 2; i + 2 < store->count; i++) {
        if (item[i + 1].tick - item[i - 1].tick < item[best + 1].tick - item[best - 1].tick)
            best = i;
    }
    return best;
}

static void prune(CheckpointStore *store, uint64_t budget)
{
    uint64_t total = 0;
    for (size_t i = 0; i < store->count; i++)
        total += store->item[i].bytes;
    while (total > budget && store->count > 3) {
        StoredCheckpoint *victim = &store->item[most_redundant(store)];
        unlinkat(store->folder->descriptor, checkpoint_store_name(victim->tick).text, 0);
        total -= victim->bytes;
        checkpoint_store_unlist(store, victim);
    }
}

void checkpoint_store_clear(CheckpointStore *store)
{
    store->count = 0;
    directory_remove(store->folder, SUBFOLDER);
}

bool checkpoint_store_add(CheckpointStore *store, const Checkpoint *checkpoint, uint64_t budget,
                          Error *error)
{
    Directory subfolder;
    bool saved = directory_make(&subfolder, store->folder, SUBFOLDER, error) &&
                 checkpoint_save(checkpoint, &subfolder,
                                 format_name("", checkpoint->tick, ".ckpt").text, error);
    directory_close(&subfolder);
    if (!saved)
        return false;
    if (store->count > 0 && store->item[store->count - 1].tick == checkpoint->tick)
        store->count--;
    if (!append_entry(store, checkpoint->tick, error))
        return false;
    prune(store, budget);
    return true;
}
