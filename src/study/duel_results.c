#include "study/duel_results.h"

#include "base/csv_reader.h"
#include "base/ini.h"
#include "config/preset_file.h"
#include "plot/plot_folder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

ShortText duel_name(unsigned number)
{
    return number > 0 ? text_format("duel-%u", number) : (ShortText){"duel"};
}

bool duel_exists(const Directory *folder, unsigned number)
{
    return directory_has(folder, path_format("%s.csv", duel_name(number).text).text);
}

bool duel_write_csv(const void *context, FILE *csv)
{
    const DuelMatrix *matrix = context;
    const char *const *sides = matrix->world->duel_rules->sides;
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

/* Counts the score columns, which are named SIDE_GENERATION. Other columns are ignored. */
static size_t count_samples(const CsvReader *csv, const char *side)
{
    size_t count = 0;
    for (size_t i = 0; i < csv_reader_column_count(csv); i++) {
        const char *name = csv_reader_column_name(csv, i);
        count += strncasecmp(name, side, strlen(side)) == 0 && name[strlen(side)] == '_';
    }
    return count;
}

/* Reads the generation of each row. Each of those generations also names a column. */
static bool read_generations(DuelMatrix *matrix, CsvReader *csv, Error *error)
{
    const char *const *sides = matrix->world->duel_rules->sides;
    size_t column = 0;
    if (!csv_reader_find_column(csv, text_format("%s_generation", sides[0]).text, &column, error))
        return false;
    CsvStep step = CSV_ROW;
    for (double generation = 0;
         matrix->samples < MAX_SAMPLES && (step = csv_reader_next(csv, error)) == CSV_ROW;) {
        if (!csv_reader_whole(csv, column, &generation, error))
            return false;
        matrix->generation[matrix->samples++] =
            (uint64_t)fmin(fmax(generation, 0), (double)MAX_TICK);
    }
    if (step == CSV_ERROR ||
        (matrix->samples >= 2 && matrix->samples == count_samples(csv, sides[1])))
        return step != CSV_ERROR;
    error_input(error, "a duel needs a row and a column for each of at least two generations");
    return csv_reader_error_at(csv, error);
}

static bool read_scores(DuelMatrix *matrix, CsvReader *csv, Error *error)
{
    for (size_t row = 0; row < matrix->samples && csv_reader_next(csv, error) == CSV_ROW; row++) {
        for (size_t i = 0, column = 0; i < matrix->samples; i++) {
            ShortText name = text_format("%s_%" PRIu64, matrix->world->duel_rules->sides[1],
                                         matrix->generation[i]);
            if (!csv_reader_find_column(csv, name.text, &column, error) ||
                !csv_reader_real(csv, column, &matrix->score[row][i], error))
                return false;
        }
    }
    return true;
}

bool duel_read_csv(DuelMatrix *matrix, const Directory *folder, const char *name,
                   const World *world, Error *error)
{
    *matrix = (DuelMatrix){world};
    bool read = true;
    for (int pass = 0; read && pass < 2; pass++) {
        CsvReader *csv = csv_reader_open(folder, path_format("%s.csv", name).text, error);
        read = csv && (pass == 0 ? read_generations : read_scores)(matrix, csv, error);
        csv_reader_close(csv);
    }
    return read;
}

/* Writes duel.ini. The run's stop tick and other bookkeeping do not affect a duel. */
static bool write_settings(const void *context, FILE *file)
{
    const Duel *duel = context;
    Path run;
    fputs("[duel]\n", file);
    ini_write_text(file, "run",
                   realpath(duel->preset.name, run.text) ? run.text : duel->preset.name);
    fprintf(file, "replicates = %" PRIu64 "\ngenerations =", duel->replicates);
    for (size_t i = 0; i < duel->matrix.samples; i++)
        fprintf(file, " %" PRIu64, duel->matrix.generation[i]);
    fputs("\n\n", file);
    const Preset *preset = &duel->preset;
    preset_write(&(Preset){.world = preset->world,
                           .params = preset->params,
                           .schedule = preset->schedule,
                           .has_seed = true,
                           .seed = preset->seed,
                           .ticks = NOT_GIVEN,
                           .generations = 1,
                           .every = NOT_GIVEN},
                 file);
    return true;
}

/* Equal settings are not enough: another run may now be at the same path, so compare scores too. */
static bool is_stored(const Duel *duel, const Directory *folder, const char *settings)
{
    Error ignored;
    size_t size = 0;
    const DuelMatrix *matrix = &duel->matrix;
    DuelMatrix stored;
    char *text = file_read(folder, "duel.ini", MAX_PRESET_BYTES, &size, &ignored);
    bool same = text && strcmp(text, settings) == 0 &&
                duel_read_csv(&stored, folder, duel_name(0).text, matrix->world, &ignored);
    free(text);
    for (size_t i = 0; same && i < matrix->samples * matrix->samples; i++) {
        double score = matrix->score[i / matrix->samples][i % matrix->samples];
        same = fabs(stored.score[i / matrix->samples][i % matrix->samples] - score) <= 1e-5 * score;
    }
    return same;
}

static bool renumber(const Directory *folder, const char *prefix, const char *suffix,
                     unsigned number, Error *error)
{
    Path from = path_format("%s%s.%s", prefix, duel_name(0).text, suffix);
    Path to = path_format("%s%s.%s", prefix, duel_name(number).text, suffix);
    return renameat(folder->descriptor, from.text, folder->descriptor, to.text) == 0 ||
           errno == ENOENT ||
           error_failed(error, "cannot rename %s: %s", directory_path(folder, from.text).text,
                        strerror(errno));
}

static bool archive_previous(const Directory *folder, unsigned *number, Error *error)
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
    char *settings = file_write_to_string(write_settings, duel, &(size_t){0}, error);
    int lock = settings ? file_lock(folder, ".duel-lock", true, error) : -1;
    bool saved = lock >= 0 &&
                 (!duel_exists(folder, 0) || is_stored(duel, folder, settings) ||
                  archive_previous(folder, kept_as, error)) &&
                 file_replace(folder, "duel.ini", file_put_text, settings, error) &&
                 file_replace(folder, "duel.csv", duel_write_csv, &duel->matrix, error);
    if (lock >= 0)
        close(lock);
    free(settings);
    return saved;
}
