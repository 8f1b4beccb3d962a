#include "cli/options.h"

#include "cli/option_index.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "language/trust.h"
#include "plot/plot_folder.h"
#include "study/duel.h"
#include "sweep/plan_file.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>

enum { MAX_THREADS = 1024 };

static bool parse_int(const char *text, int min, int max, int *value, Error *error)
{
    uint64_t count = 0;
    bool ok = text_to_count(text, (uint64_t)min, (uint64_t)max, &count, error);
    *value = (int)count;
    return ok;
}

static bool parse_backend(const char *text, Backend *backend, Error *error)
{
    int choice = 0;
    bool ok = text_to_choice(text, backend_names, "back end", &choice, error);
    *backend = (Backend)choice;
    return ok;
}

/* Parses a number with an optional suffix letter, which selects one of `factors`. */
static bool parse_amount(const char *text, const char *suffixes, const double *factors,
                         double default_factor, double *amount, Error *error)
{
    char number[64];
    size_t length = (size_t)snprintf(number, sizeof number, "%.63s", text);
    const char *suffix =
        length > 1 ? strchr(suffixes, tolower((unsigned char)number[length - 1])) : NULL;
    if (suffix)
        number[length - 1] = '\0';
    if (!text_to_real(number, amount, error))
        return false;
    *amount = MIN(*amount * (suffix ? factors[suffix - suffixes] : default_factor), 1e18);
    return *amount >= 0 || error_input(error, "%s is below 0 (the nearest valid is 0)", text);
}

static bool parse_save_option(SaveOptions *save_options, int option, const char *text, Error *error)
{
    if (option == CHECKPOINT_EVERY)
        return parse_amount(text, "smh", (double[]){1, 60, 3600}, 1, &save_options->seconds, error);
    double bytes = 0;
    bool ok = parse_amount(text, "kmgt", (double[]){0x1p10, 0x1p20, 0x1p30, 0x1p40}, 0x1p20, &bytes,
                           error);
    *(option == REWIND_BUDGET ? &save_options->rewind_budget : &save_options->budget) =
        ok ? (uint64_t)bytes : 0;
    return ok;
}

static bool parse_bandwidth(const char *text, double *bandwidth, Error *error)
{
    return parse_amount(text, "km", (double[]){1e3, 1e6}, 1, bandwidth, error) &&
           (*bandwidth >= 1e3 ||
            error_input(error, "%s is too slow to draw with (the nearest valid is 1K)", text));
}

static bool parse_format(const char *text, const char **format, Error *error)
{
    int choice = 0;
    bool ok = text_to_choice(text, plot_formats, "format", &choice, error);
    *format = plot_formats[choice];
    return ok;
}

static bool parse_shard(const char *text, SweepOptions *sweep, Error *error)
{
    ShortText copy = text_format("%s", text);
    char *shards = copy.text;
    char *shard = strsep(&shards, "/");
    if (!shards)
        return error_input(error, "expected I/N, as in 2/8");
    return text_to_count(shards, 1, MAX_RUNS, &sweep->shards, error) &&
           text_to_count(shard, 1, sweep->shards, &sweep->shard, error);
}

static bool parse_sweep_option(SweepOptions *sweep, int option, const char *text, Error *error)
{
    if (option == VARY)
        sweep->varies[sweep->vary_count++] = text;
    if (option == CONTROL)
        return sweep_add_control(&sweep->settings, text, error);
    if (option == REFINE)
        sweep->settings.refine = text_format("%s", text);
    if (option == REFINE_RUNS)
        return text_to_count(text, 1, MAX_RUNS, &sweep->settings.refine_runs, error);
    if (option == SAMPLE)
        return text_to_count(text, 1, MAX_RUNS, &sweep->sample, error);
    if (option == WINDOW)
        return window_parse(&(Window){0}, sweep->window = text, error);
    if (option == REPLICATES)
        return text_to_count(text, 1, MAX_REPLICATES, &sweep->replicates, error);
    return option != SHARD || parse_shard(text, sweep, error);
}

static bool parse_film_option(FilmOptions *film, int option, const char *text, Error *error)
{
    static const char *const views[] = {"top", "front", "side", "orbit", NULL};
    if (option == START)
        return text_to_count(text, 0, MAX_TICK, &film->start, error);
    if (option == SIZE)
        return parse_int(text, 64, 4096, &film->size, error);
    return option == FPS ? parse_int(text, 1, 50, &film->fps, error)
                         : text_to_choice(text, views, "view", &film->view, error);
}

/* For an option that is a switch, or whose text is used as it is. */
static void store_plain_option(Options *options, int option, const char *text)
{
    const char **const texts[OPTION_COUNT] = {[AGENTS] = &options->request.agents,
                                              [OUT] = &options->request.out,
                                              [FROM] = &options->from,
                                              [STILLS] = &options->film.stills,
                                              [COLOUR_BY] = &options->film.colour,
                                              [UNTIL] = &options->request.until,
                                              [SPECIES] = &options->dump.species,
                                              [DESIGN] = &options->sweep.design,
                                              [AGAINST] = &options->against,
                                              [COLUMNS] = &options->sweep.columns};
    bool *const switches[OPTION_COUNT] = {[HASH] = &options->request.hash,
                                          [TRUST] = &options->trust,
                                          [NO_PLOTS] = &options->request.no_plots,
                                          [KEEP_CHECKPOINTS] =
                                              &options->sweep.settings.keeps_checkpoints,
                                          [HELP] = &options->help,
                                          [VERSION] = &options->version,
                                          [ALL] = &options->lineage.all,
                                          [NEWICK] = &options->lineage.newick,
                                          [SUMMARY] = &options->lineage.summary};
    if (texts[option])
        *texts[option] = text;
    if (switches[option])
        *switches[option] = true;
}

static bool parse_option(Options *options, int option, const char *text, Error *error)
{
    switch (option) {
    case SET:
        options->request.assignments[options->request.assignment_count++] = text;
        return true;
    case VERSUS:
        options->request.versus[options->request.versus_count++] = text;
        return true;
    case SEED:
        options->request.has_seed = true;
        return text_to_count(text, 0, UINT64_MAX, &options->request.seed, error);
    case TICKS:
        return text_to_count(text, 0, MAX_TICK, &options->request.ticks, error);
    case GENERATIONS:
        return text_to_count(text, 1, MAX_TICK, &options->request.generations, error);
    case EVERY:
        return text_to_count(text, 1, MAX_TICK, &options->request.every, error);
    case SAMPLE:
    case CONTROL:
    case REFINE:
    case REFINE_RUNS:
    case VARY:
    case REPLICATES:
    case WINDOW:
    case SHARD:
        return parse_sweep_option(&options->sweep, option, text, error);
    case START:
    case SIZE:
    case FPS:
    case VIEW:
        return parse_film_option(&options->film, option, text, error);
    case SAMPLES:
        return parse_int(text, 2, MAX_SAMPLES, &options->samples, error);
    case CHECKPOINT_EVERY:
    case CHECKPOINT_BUDGET:
    case REWIND_BUDGET:
        return parse_save_option(&options->request.save_options, option, text, error);
    case BANDWIDTH:
        return parse_bandwidth(text, &options->bandwidth, error);
    case FORMAT:
        return parse_format(text, &options->format, error);
    case BACKEND:
        return parse_backend(text, &options->request.hardware.backend, error);
    case DEVICE:
        options->request.hardware.device_is_chosen = true;
        return parse_int(text, 0, 1023, &options->request.hardware.device, error);
    case THREADS:
        return parse_int(text, 1, MAX_THREADS, &options->request.hardware.cpu.threads, error);
    case NO_VECTOR:
    case NO_AVX512:
        options->request.hardware.cpu.vectors =
            MIN(options->request.hardware.cpu.vectors, option == NO_VECTOR ? SIMD_NONE : SIMD_AVX2);
        return true;
    default:
        store_plain_option(options, option, text);
        return true;
    }
}

/* Rejects an option of another command, and names the commands that accept it. */
static bool reject_misplaced(const OptionRow *option, const char *nearest,
                             const CommandRow *commands, Error *error)
{
    char names[200] = "";
    for (const CommandRow *row = commands; row->execute; row++) {
        size_t used = strlen(names);
        if (row->kind & option->commands)
            snprintf(names + used, sizeof names - used, "%s'ecotone %s'", used ? ", " : "",
                     row->name ? row->name : "SOURCE");
    }
    return error_input(error, "this command has no option --%s (it belongs to %s)%s", option->name,
                       names, nearest ? text_format("; did you mean --%s?", nearest).text : "");
}

static bool reject_option(const char *typed, const CommandRow *commands, int command, Error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    ClosestName nearest = {.typed = name + strspn(name, "-")};
    const OptionRow *misplaced = NULL;
    for (const OptionRow *row = option_rows; row->name; row++) {
        if (row->commands & command)
            closest_name_offer(&nearest, row->name);
        else if (strcmp(nearest.typed, row->name) == 0)
            misplaced = misplaced ? misplaced : row;
    }
    if (misplaced)
        return reject_misplaced(misplaced, nearest.best, commands, error);
    if (!nearest.best)
        return error_input(error, "this command has no option %s (--help lists them)", name);
    return error_input(error, "this command has no option %s (did you mean --%s?)", name,
                       nearest.best);
}

static bool parse_operand(Options *options, int command, const char *text, Error *error)
{
    if (options->request.source && command != FOR_PLOT)
        return error_input(
            error, "unexpected '%.200s' after '%.200s'%s", text, options->request.source,
            strchr(text, '=')      ? " (put --set before it)"
            : command == FOR_WATCH ? ", which is no command ('ecotone --help' lists them)"
                                   : "");
    options->operands[options->operand_count++] = text;
    options->request.source = options->operands[0];
    return true;
}

/* getopt_long returns a character or OPERAND for anything else, so rows are numbered from 256. */
enum { FIRST_ROW = 256, OPERAND = 1 };

/* Abbreviations that worked in a release, and that a newer option would make ambiguous. */
static const struct {
    const char *name;
    int row, command;
} kept_abbreviations[] = {{"r", REPLICATES, FOR_SWEEP}, {"re", REPLICATES, FOR_SWEEP},
                          {"d", DEVICE, FOR_SWEEP},     {"de", DEVICE, FOR_SWEEP},
                          {"v", VERSION, FOR_WATCH},    {"ve", VERSION, FOR_WATCH},
                          {"ver", VERSION, FOR_WATCH},  {"vers", VERSION, FOR_WATCH}};

enum { MAX_NAMES = OPTION_COUNT + COUNT_OF(kept_abbreviations) };

static void list_options(struct option *longs, int command)
{
    for (int i = 0; i < MAX_NAMES; i++) {
        int index = i < OPTION_COUNT ? i : kept_abbreviations[i - OPTION_COUNT].row;
        const OptionRow *row = &option_rows[index];
        if (row->commands & command &&
            (i < OPTION_COUNT || kept_abbreviations[i - OPTION_COUNT].command == command))
            *longs++ = (struct option){
                i < OPTION_COUNT ? row->name : kept_abbreviations[i - OPTION_COUNT].name,
                row->argument ? required_argument : no_argument, NULL, FIRST_ROW + index};
    }
}

static bool parse_arguments(Options *options, const CommandRow *commands, int command, int argc,
                            char **argv, Error *error)
{
    struct option longs[MAX_NAMES + 1] = {0};
    list_options(longs, command);
    optind = 0;
    for (int at = 1, found = 0; (found = getopt_long(argc, argv, "-:h", longs, NULL)) != -1;
         at = optind) {
        int row = found == 'h' ? HELP : found - FIRST_ROW;
        if (found == ':')
            return error_input(error, "%s needs a value: %s", argv[at],
                               option_rows[optopt - FIRST_ROW].argument);
        if (found == '?' && optopt >= FIRST_ROW)
            return error_input(error, "--%s takes no value", option_rows[optopt - FIRST_ROW].name);
        if (found == '?')
            return reject_option(argv[at], commands, command, error);
        if (found == OPERAND && !parse_operand(options, command, optarg, error))
            return false;
        if (found != OPERAND && !parse_option(options, row, optarg, error))
            return error_at(error, "--%s", option_rows[row].name);
    }
    for (; optind < argc; optind++) {
        if (!parse_operand(options, command, argv[optind], error))
            return false;
    }
    return true;
}

static void print_notice(void *notify_context UNUSED, const char *text)
{
    cli_message("%s", text);
}

bool options_parse(Options *options, const CommandRow *commands, int command, int argc, char **argv,
                   Error *error)
{
    *options = (Options){.request = request_default(),
                         .sweep.replicates = NOT_GIVEN,
                         .film = {.size = 512, .fps = 20},
                         .samples = 6,
                         .format = plot_formats[0],
                         .bandwidth = 1e6};
    options->request.notify = print_notice;
    options->request.show_progress = progress_show;
    options->request.assignments = calloc((size_t)argc + 1, sizeof(const char *));
    options->sweep.varies = calloc((size_t)argc + 1, sizeof(const char *));
    options->request.versus = calloc((size_t)argc + 1, sizeof(const char *));
    options->operands = calloc((size_t)argc + 1, sizeof(const char *));
    bool parsed = options->request.assignments && options->operands && options->request.versus &&
                          options->sweep.varies
                      ? parse_arguments(options, commands, command, argc, argv, error)
                      : error_no_memory(error);
    options->dump.columns = options->sweep.columns;
    options->dump.sample = options->sweep.sample;
    if (options->trust)
        trust_everything();
    return parsed;
}

void options_free(Options *options)
{
    free(options->request.assignments);
    free(options->sweep.varies);
    free(options->operands);
    free(options->request.versus);
}
