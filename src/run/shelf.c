#include "run/shelf.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Wide enough for any tick, so that the names sort as the ticks do. */
static Word name_of(uint64_t tick, const char *ending)
{
    Word name;
    snprintf(name.text, sizeof name.text, "%016" PRIu64 "%s", tick, ending);
    return name;
}

Path shelf_path(const Shelf *shelf, uint64_t tick)
{
    return path_in(shelf->path.text, name_of(tick, ".ckpt").text);
}

/* A file counts for the disk blocks that it takes. */
static bool list(Shelf *shelf, uint64_t tick, Error *error)
{
    enum { BLOCK = 4096 };
    struct stat status;
    if (stat(shelf_path(shelf, tick).text, &status) != 0)
        return true; /* a living run has just thinned it */
    Shelved *grown = reallocarray(shelf->item, shelf->count + 1, sizeof *grown);
    if (!grown)
        return error_no_memory(error);
    shelf->item = grown;
    shelf->item[shelf->count++] =
        (Shelved){tick, ((uint64_t)status.st_size + BLOCK - 1) / BLOCK * BLOCK};
    return true;
}

bool shelf_open(Shelf *shelf, const char *run_folder, Error *error)
{
    *shelf = (Shelf){.path = path_in(run_folder, "checkpoints")};
    struct dirent **entries = NULL;
    int count = scandir(shelf->path.text, &entries, NULL, alphasort);
    bool listed = count >= 0 || errno == ENOENT ||
                  error_failed(error, "%s: %s", shelf->path.text, strerror(errno));
    for (int i = 0; i < count; i++) {
        uint64_t tick = strtoull(entries[i]->d_name, NULL, 10);
        if (listed && strcmp(entries[i]->d_name, name_of(tick, ".ckpt").text) == 0)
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
        rename(shelf_path(shelf, passed).text,
               path_in(shelf->path.text, name_of(passed, ".passed").text).text);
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
        unlink(shelf_path(shelf, doomed->tick).text);
        total -= doomed->bytes;
        memmove(doomed, doomed + 1,
                (size_t)(shelf->item + --shelf->count - doomed) * sizeof *doomed);
    }
}

void shelf_clear(Shelf *shelf)
{
    while (shelf->count > 0)
        unlink(shelf_path(shelf, shelf->item[--shelf->count].tick).text);
    rmdir(shelf->path.text);
}

bool shelf_add(Shelf *shelf, const Checkpoint *checkpoint, uint64_t budget, Error *error)
{
    if (!path_make_folder(shelf->path.text, error) ||
        !checkpoint_save(checkpoint, shelf->path.text, name_of(checkpoint->tick, ".ckpt").text,
                         error))
        return false;
    if (shelf->count > 0 && shelf->item[shelf->count - 1].tick == checkpoint->tick)
        shelf->count--;
    if (!list(shelf, checkpoint->tick, error))
        return false;
    thin(shelf, budget);
    return true;
}
