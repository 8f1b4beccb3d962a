#include "base/checksum_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct {
    char text[256];
} ChecksumText;

/* On failure, errno has the cause. */
static bool hash_file(const Directory *folder, const char *name, uint64_t *hash)
{
    FILE *file = file_open_to_read(folder, name);
    XXH64_state_t *state = file ? XXH64_createState() : NULL;
    bool hashed = state != NULL;
    if (state) {
        char block[1 << 16];
        XXH64_reset(state, 0);
        for (size_t size = 0; (size = fread(block, 1, sizeof block, file)) > 0;)
            XXH64_update(state, block, size);
        *hash = XXH64_digest(state);
        hashed = !ferror(file);
    }
    XXH64_freeState(state);
    if (file)
        fclose(file);
    return hashed;
}

static bool format_checksums(ChecksumText *listing, const Directory *folder,
                             const char *const *names, Error *error)
{
    *listing = (ChecksumText){""};
    for (; *names; names++) {
        uint64_t hash = 0;
        if (!hash_file(folder, *names, &hash))
            return directory_error(folder, *names, error);
        size_t used = strlen(listing->text);
        snprintf(listing->text + used, sizeof listing->text - used, "%016" PRIx64 "  %s\n", hash,
                 *names);
    }
    return true;
}

bool checksums_write(const Directory *folder, const char *const *names, Error *error)
{
    ChecksumText listing;
    return format_checksums(&listing, folder, names, error) &&
           file_write(folder, CHECKSUMS_FILE, file_put_text, listing.text, error);
}

bool checksums_match(const Directory *folder, const char *const *names)
{
    if (!directory_has(folder, CHECKSUMS_FILE))
        return true;
    Error ignored;
    ChecksumText current;
    size_t size = 0;
    char *stored = file_read(folder, CHECKSUMS_FILE, sizeof current, &size, &ignored);
    bool same = stored && format_checksums(&current, folder, names, &ignored) &&
                strcmp(stored, current.text) == 0;
    free(stored);
    return same;
}
