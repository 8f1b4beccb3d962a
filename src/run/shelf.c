#include "run/shelf.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUBFOLDER "checkpoints"

/* Wide enough for any tick, so that the names sort as the ticks do. */
static Word name_of(const char *before, uint64_t tick, const char *ending)
{
    Word name;
    snprintf(name.text, sizeof name.text, "%s%016" PRIu64 "%s", before, tick, ending);
    return name;
}

Word shelf_name(uint64_t tick)
{
    return name_of(SUBFOLDER "/", tick, ".ckpt");
}

/* A file counts for the disk blocks that it takes. */
static bool list(Shelf *shelf, uint64_t tick, Error *error)
{
    enum { BLOCK = 4096 };
    struct stat status;
    if (fstatat(shelf->folder->descriptor, shelf_name(tick).text, &status, 0) != 0)
        return true; /* a living run has just thinned it */
    Shelved *grown = reallocarray(shelf->item, shelf->count + 1, sizeof *grown);
    if (!grown)
        return error_no_memory(error);
    shelf->item = grown;
    shelf->item[shelf->count++] =
        (Shelved){tick, ((uint64_t)status.st_size + BLOCK - 1) / BLOCK * BLOCK};
    return true;
}

bool shelf_open(Shelf *shelf, const Directory *folder, Error *error)
{
    *shelf = (Shelf){folder};
    struct dirent **entries = NULL;
    int count = scandirat(folder->descriptor, SUBFOLDER, &entries, NULL, alphasort);
    bool listed =
        count >= 0 || errno == ENOENT ||
        error_failed(error, "%s: %s", directory_path(folder, SUBFOLDER).text, strerror(errno));
    for (int i = 0; i < count; i++) {
        uint64_t tick = strtoull(entries[i]->d_name, NULL, 10);
        if (listed && strcmp(entries[i]->d_name, name_of("", tick, ".ckpt").text) == 0)
            listed = list(shelf, tick, error);
        free(entries[i]);
    }
    free(entries);
    return listed;
}

void shelf_close(Shelf *shelf)
{
    free(shelf->item);
    shelf->item = NULL;
    shelf->count = 0;
}

void shelf_set_aside_after(Shelf *shelf, uint64_t tick)
{
    for (; shelf->count > 0 && shelf->item[shelf->count - 1].tick > tick; shelf->count--) {
        uint64_t passed = shelf->item[shelf->count - 1].tick;
        renameat(shelf->folder->descriptor, shelf_name(passed).text, shelf->folder->descriptor,
                 name_of(SUBFOLDER "/", passed, ".passed").text);
    }
}

/* The one whose loss leaves the shortest gap. */
static size_t least_needed(const Shelf *shelf)
{
    const Shelved *item = shelf->item;
    size_t best = 1;
    for (size_t i = 2; i + 2 < shelf->count; i++) {
        if (item[i + 1].tick - item[i - 1].tick < item[best + 1].tick - item[best - 1].tick)
            best = i;
    }
    return best;
}

static void thin(Shelf *shelf, uint64_t budget)
{
    uint64_t total = 0;
    for (size_t i = 0; i < shelf->count; i++)
        total += shelf->item[i].bytes;
    while (total > budget && shelf->count > 3) {
        Shelved *doomed = &shelf->item[least_needed(shelf)];
        unlinkat(shelf->folder->descriptor, shelf_name(doomed->tick).text, 0);
        total -= doomed->bytes;
        memmove(doomed, doomed + 1,
                (size_t)(shelf->item + --shelf->count - doomed) * sizeof *doomed);
    }
}

void shelf_clear(Shelf *shelf)
{
    shelf->count = 0;
    directory_remove(shelf->folder, SUBFOLDER);
}

bool shelf_add(Shelf *shelf, const Checkpoint *checkpoint, uint64_t budget, Error *error)
{
    Directory subfolder;
    bool saved =
        directory_make(&subfolder, shelf->folder, SUBFOLDER, error) &&
        checkpoint_save(checkpoint, &subfolder, name_of("", checkpoint->tick, ".ckpt").text, error);
    directory_close(&subfolder);
    if (!saved)
        return false;
    if (shelf->count > 0 && shelf->item[shelf->count - 1].tick == checkpoint->tick)
        shelf->count--;
    if (!list(shelf, checkpoint->tick, error))
        return false;
    thin(shelf, budget);
    return true;
}
