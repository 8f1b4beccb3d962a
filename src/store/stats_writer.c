#include "store/stats_writer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* Adds the first `bytes` of stats.csv to a hash. Sets `file` to the open file, or to NULL if it is
 * missing, which is allowed only if `bytes` is 0. The caller closes the file even on failure. */
static bool hash_file_prefix(const Directory *folder, uint64_t bytes, XXH3_state_t *hash,
                             FILE **file, Error *error)
{
    *file = file_open_to_read(folder, STATS_FILE);
    bool readable = *file || errno == ENOENT;
    for (size_t size = 1; *file && size > 0 && bytes > 0; bytes -= size) {
        char block[1 << 16];
        size = fread(block, 1, MIN(sizeof block, bytes), *file);
        readable = !ferror(*file);
        XXH3_64bits_update(hash, block, size);
    }
    if (!readable)
        return directory_error(folder, STATS_FILE, error);
    return bytes == 0 ||
           error_input(error, "%s has lost rows", directory_path(folder, STATS_FILE).text);
}

static XXH3_state_t *create_hash(Error *error)
{
    XXH3_state_t *hash = XXH3_createState();
    if (XXH3_64bits_reset(hash) != XXH_OK)
        error_no_memory(error);
    return hash;
}

bool stats_hash_prefix(const Directory *folder, StatsPrefix *prefix, Error *error)
{
    FILE *file = NULL;
    XXH3_state_t *hash = create_hash(error);
    bool hashed = hash && hash_file_prefix(folder, prefix->bytes, hash, &file, error);
    prefix->hash = hashed ? XXH3_64bits_digest(hash) : 0;
    if (file)
        fclose(file);
    XXH3_freeState(hash);
    return hashed;
}

static void hash_last_line(StatsWriter *writer)
{
    size_t length = strlen(writer->last_line.text);
    XXH3_64bits_update(writer->hash, writer->last_line.text, length);
    writer->bytes += length;
    writer->last_line.text[0] = '\0';
}

static void stop_comparing(StatsWriter *writer)
{
    if (writer->unconfirmed)
        fclose(writer->unconfirmed);
    writer->unconfirmed = NULL;
}

/* A line beyond `recorded.end` does not count: it is on disk only until the next flush. */
static bool matches_recorded_line(const StatsWriter *writer, const char *line)
{
    StatsLine recorded;
    size_t length = strlen(line);
    return writer->bytes + length <= writer->recorded.end &&
           fread(recorded.text, 1, length, writer->unconfirmed) == length &&
           memcmp(recorded.text, line, length) == 0;
}

/* Only the last recorded row may be replaced by a different one: it may have been written only
 * because the run stopped there, or before an edit at the same tick. */
bool stats_writer_add_row(StatsWriter *writer, uint64_t tick, const StatsLine *line, Error *error)
{
    hash_last_line(writer);
    bool is_recorded = writer->unconfirmed && matches_recorded_line(writer, line->text);
    if (writer->unconfirmed && !is_recorded) {
        if (writer->bytes < writer->recorded.last_row_start) {
            error_input(error, "the row of tick %" PRIu64 " is not what run.ini gives", tick);
            return stats_error_edited(writer->folder, error);
        }
        stop_comparing(writer);
        append_file_truncate(&writer->file, writer->bytes);
    }
    if (!is_recorded)
        fputs(line->text, writer->file.rows);
    memcpy(writer->last_line.text, line->text, strlen(line->text) + 1);
    writer->last_tick = tick;
    return true;
}

/* Any bytes after the last complete row are a partial row left by a kill, and are dropped. */
static bool resume_file(StatsWriter *writer, Error *error)
{
    uint64_t kept = MAX(writer->bytes, writer->recorded.end);
    append_file_truncate(&writer->file, kept);
    return kept == 0 || hash_file_prefix(writer->folder, writer->bytes, writer->hash,
                                         &writer->unconfirmed, error);
}

StatsWriter *stats_writer_open(const Directory *folder, const Preset *preset, uint64_t bytes,
                               StatsExtent recorded, Error *error)
{
    StatsWriter *writer = malloc(sizeof *writer);
    if (!writer) {
        error_no_memory(error);
        return NULL;
    }
    *writer = (StatsWriter){.folder = folder,
                            .recorded = recorded,
                            .hash = create_hash(error),
                            .bytes = bytes,
                            .last_tick = NOT_GIVEN};
    StatsLine header = stats_format_header(preset->world, preset->hash);
    if (writer->hash && append_file_open(&writer->file, folder, STATS_FILE, error) &&
        (!folder || resume_file(writer, error)) &&
        (bytes > 0 || stats_writer_add_row(writer, NOT_GIVEN, &header, error)))
        return writer;
    stats_writer_close(writer, &(Error){0});
    return NULL;
}

bool stats_writer_close(StatsWriter *writer, Error *error)
{
    if (!writer)
        return true;
    stop_comparing(writer);
    bool closed = append_file_close(&writer->file, error);
    XXH3_freeState(writer->hash);
    free(writer);
    return closed;
}

bool stats_writer_has_row(const StatsWriter *writer, uint64_t tick)
{
    return writer->last_tick == tick;
}

StatsPrefix stats_writer_prefix(StatsWriter *writer, uint64_t tick)
{
    if (!stats_writer_has_row(writer, tick))
        hash_last_line(writer);
    return (StatsPrefix){writer->bytes, XXH3_64bits_digest(writer->hash)};
}
