#include "study/duel_file.h"

#include "run/csv_reader.h"
#include "run/preset_file.h"
#include "study/plot_folder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

Word duel_name(unsigned number)
{
    Word name = {"duel"};
    if (number > 0)
        snprintf(name.text, sizeof name.text, "duel-%u", number);
    return name;
}

static Path file_of(const char *before, const char *name, const char *ending)
{
    Path file;
    snprintf(file.text, sizeof file.text, "%s%s.%s", before, name, ending);
    return file;
}

bool duel_exists(const Directory *folder, unsigned number)
{
    return directory_has(folder, file_of("", duel_name(number).text, "csv").text);
}

bool duel_write_csv(const void *what, FILE *csv)
{
    const Matrix *matrix = what;
    const char *const *sides = matrix->world->rivalry->sides;
    fprintf(csv, "%s_generation", sides[0]);
    for (size_t j = 0; j < matrix->samples; j++)
        fprintf(csv, ",%s_%" PRIu64, sides[1], matrix->generation[j]);
    for (size_t i = 0; i < matrix->samples; i++) {
        fprintf(csv, "\n%" PRIu64, matrix->generation[i]);
        for (size_t j = 0; j < matrix->samples; j++)
            fprintf(csv, isnan(matrix->score[i][j]) ? "," : ",%.6g", matrix->score[i][j]);
    }
    return fputc('\n', csv) != EOF;
}

/* After the first, each column is named SIDE_GENERATION. */
static bool read_generations(Matrix *matrix, const CsvReader *csv, Error *error)
{
    matrix->samples = csv_reader_column_count(csv) - 1;
    if (matrix->samples < 2 || matrix->samples > MAX_SAMPLES)
        return error_input(error, "a duel has 2 to %d columns of results", MAX_SAMPLES);
    for (size_t i = 0; i < matrix->samples; i++) {
        const char *name = csv_reader_column_name(csv, i + 1);
        const char *number = strrchr(name, '_');
        if (!number || !text_to_count(number + 1, 0, MAX_TICK, &matrix->generation[i], error))
            return error_input(error, "the column '%.80s' does not name a generation", name);
    }
    return true;
}

static bool read_scores(Matrix *matrix, CsvReader *csv, Error *error)
{
    for (size_t row = 0; row < matrix->samples; row++) {
        double generation = (double)NAN;
        CsvStep step = csv_reader_next(csv, error);
        if (step == CSV_ERROR || (step == CSV_ROW && !csv_reader_whole(csv, 0, &generation, error)))
            return false;
        if (generation != (double)matrix->generation[row]) {
            error_input(error, "expected the row of generation %" PRIu64, matrix->generation[row]);
            return csv_reader_error_at(csv, error);
        }
        for (size_t i = 0; i < matrix->samples; i++) {
            if (!csv_reader_real(csv, i + 1, &matrix->score[row][i], error))
                return false;
        }
    }
    return true;
}

bool duel_read_csv(Matrix *matrix, const Directory *folder, const char *name, const World *world,
                   Error *error)
{
    matrix->world = world;
    CsvReader *csv = csv_reader_open(folder, file_of("", name, "csv").text, error);
    bool read = csv && (read_generations(matrix, csv, error) || csv_reader_error_at(csv, error)) &&
                read_scores(matrix, csv, error);
    csv_reader_close(csv);
    return read;
}

/* Returns the text of duel.ini, for the caller to free. The run's stop and its other bookkeeping
 * play no part in a duel, so they are left out. */
static char *format_settings(const Duel *duel, Error *error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (file) {
        fprintf(file, "[duel]\nreplicates = %" PRIu64 "\ngenerations =", duel->bouts);
        for (size_t i = 0; i < duel->matrix.samples; i++)
            fprintf(file, " %" PRIu64, duel->matrix.generation[i]);
        fputs("\n\n", file);
        const Preset *arena = &duel->arena;
        preset_write(&(Preset){.world = arena->world,
                               .params = arena->params,
                               .schedule = arena->schedule,
                               .has_seed = true,
                               .seed = arena->seed,
                               .ticks = NOT_GIVEN,
                               .generations = 1,
                               .every = NOT_GIVEN},
                     file);
    }
    if (file && file_close(file))
        return text;
    free(text);
    error_no_memory(error);
    return NULL;
}

static bool has_settings(const Directory *folder, const char *settings)
{
    size_t size = 0;
    char *stored = file_read(folder, "duel.ini", MAX_PRESET_BYTES, &size, &(Error){0});
    bool same = stored && strcmp(stored, settings) == 0;
    free(stored);
    return same;
}

static bool renumber(const Directory *folder, const char *before, const char *ending,
                     unsigned number, Error *error)
{
    Path from = file_of(before, duel_name(0).text, ending);
    Path to = file_of(before, duel_name(number).text, ending);
    return renameat(folder->descriptor, from.text, folder->descriptor, to.text) == 0 ||
           errno == ENOENT ||
           error_failed(error, "cannot rename %s: %s", directory_path(folder, from.text).text,
                        strerror(errno));
}

static bool keep_previous(const Directory *folder, unsigned *number, Error *error)
{
    for (*number = 1; duel_exists(folder, *number);)
        ++*number;
    bool kept =
        renumber(folder, "", "csv", *number, error) && renumber(folder, "", "ini", *number, error);
    for (const char *const *format = plot_formats; kept && *format; format++)
        kept = renumber(folder, "plots/", *format, *number, error);
    return kept;
}

bool duel_save(const Duel *duel, const Directory *folder, unsigned *kept_as, Error *error)
{
    *kept_as = 0;
    char *settings = format_settings(duel, error);
    int lock = settings ? file_lock(folder, ".duel-lock", true, error) : -1;
    bool saved = lock >= 0 &&
                 (!duel_exists(folder, 0) || has_settings(folder, settings) ||
                  keep_previous(folder, kept_as, error)) &&
                 file_replace(folder, "duel.ini", file_put_text, settings, error) &&
                 file_replace(folder, "duel.csv", duel_write_csv, &duel->matrix, error);
    if (lock >= 0)
        close(lock);
    free(settings);
    return saved;
}
