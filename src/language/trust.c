#include "language/trust.h"

#include "base/files.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static atomic_bool trusts_everything;

void trust_everything(void)
{
    trusts_everything = true;
}

static Path record_folder(void)
{
    return path_join(path_of_user("XDG_STATE_HOME", ".local/state").text, ".trusted");
}

static ShortText record_name(const char *source)
{
    return text_format("%016" PRIx64 ".c", XXH3_64bits(source, strlen(source)));
}

/* The hash only finds the copy. It is not cryptographic, so the whole text is compared. */
static bool is_recorded(const char *source)
{
    size_t size = 0;
    char *copy = file_read(&working_directory,
                           path_join(record_folder().text, record_name(source).text).text,
                           strlen(source), &size, &(Error){0});
    bool is_same = copy && strcmp(copy, source) == 0;
    free(copy);
    return is_same;
}

bool trust_is_given(const char *source)
{
    return trusts_everything || is_recorded(source);
}

void trust_record(const char *source)
{
    Error ignored;
    Directory folder;
    if (is_recorded(source) ||
        !directory_make(&folder, &working_directory, record_folder().text, &ignored))
        return;
    file_replace(&folder, record_name(source).text, file_put_text, source, &ignored);
    directory_close(&folder);
}
