#include "cli/options.h"

#include "cli/output.h"
#include "cli/progress.h"
#include "plot/plot_folder.h"
#include "study/duel.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>

enum { MAX_THREADS = 1024 };

enum {
    SET,
    SEED,
    TICKS,
    GENERATIONS,
    OUT,
    EVERY,
    HASH,
    VARY,
    REPLICATES,
    WINDOW,
    SHARD,
    SAMPLES,
    CHECKPOINT_EVERY,
    CHECKPOINT_BUDGET,
    REWIND_BUDGET,
    BANDWIDTH,
    FORMAT,
    BACKEND,
    DEVICE,
    THREADS,
    NO_VECTOR,
    NO_AVX512,
    HELP,
    VERSION,
    OPTIONS
};

const OptionRow option_rows[] = {
    [SET] =
        {"set", "KEY=VALUE", FOR_SOURCES | FOR_DUEL,
         "set a parameter at the start, or with KEY@TICK=VALUE after TICK ticks; may be repeated"},
    [SEED] = {"seed", "N", FOR_SOURCES | FOR_DUEL, "the seed; without one, it is chosen and shown"},
    [TICKS] = {"ticks", "N", FOR_SOURCES, "stop at tick N; on screen, pause there"},
    [GENERATIONS] = {"generations", "N", FOR_SOURCES, "the same at the end of generation N"},
    [OUT] = {"out", "DIR", FOR_RECORDING | FOR_PLOT | FOR_DUEL,
             "write into this folder; a run or a sweep that is already there is resumed"},
    [EVERY] = {"every", "N", FOR_RECORDING, "write a row of statistics every N ticks"},
    [HASH] = {"hash", NULL, FOR_RECORDING, "add a state_hash column to the statistics"},
    [VARY] =
        {"vary", "KEY=VALUES", FOR_SWEEP,
         "sweep a list A,B,C or a range FROM:TO:STEP; KEY+KEY moves two together; may be repeated"},
    [REPLICATES] = {"replicates", "N", FOR_SWEEP | FOR_DUEL,
                    "runs of each combination, each on its own seed; 1 by default, or 3 in a duel"},
    [WINDOW] = {"window", "FROM:TO|N|last", FOR_SWEEP,
                "average each run over these generations, or else ticks, or over its last N; by "
                "default take its last row"},
    [SHARD] = {"shard", "I/N", FOR_SWEEP,
               "do only every Nth run, from the Ith; the sweep without it then sums up"},
    [SAMPLES] = {"samples", "N", FOR_DUEL, "how many generations take part; 6 by default"},
    [CHECKPOINT_EVERY] =
        {"checkpoint-every", "TIME", FOR_RECORDING,
         "the longest time between checkpoints: seconds, or as in 10m or 2h; 60 by default"},
    [CHECKPOINT_BUDGET] =
        {"checkpoint-budget", "SIZE", FOR_RECORDING,
         "thin old checkpoints to this much disk: MiB, or as in 500K or 20G; 1G by default"},
    [REWIND_BUDGET] = {"rewind-budget", "SIZE", FOR_WATCH,
                       "memory for the snapshots that make rewinding quick; 256M by default"},
    [BANDWIDTH] = {"bandwidth", "RATE", FOR_WATCH,
                   "the most bytes to send to the terminal in a second, as in 100K; 1M by default"},
    [FORMAT] = {"format", "png|svg|pdf|terminal", FOR_PLOT | FOR_SWEEP | FOR_DUEL,
                "what to draw the plots as; png by default"},
    [BACKEND] =
        {"backend", "auto|cpu|cuda", FOR_SOURCES,
         "where to compute; auto takes a GPU if there is one and the world is large enough"},
    [DEVICE] = {"device", "N", FOR_SOURCES | FOR_VERIFY | FOR_BENCH,
                "which GPU, counting those visible from 0"},
    [THREADS] = {"threads", "N", FOR_SOURCES | FOR_VERIFY | FOR_DUEL | FOR_BENCH,
                 "the most CPU threads to use; by default, one for each core that is allowed"},
    [NO_VECTOR] = {"no-vector", NULL, FOR_SOURCES, "use the plain loops, not the vector ones"},
    [NO_AVX512] = {"no-avx512", NULL, FOR_SOURCES | FOR_BENCH, "use no vectors wider than AVX2"},
    [HELP] = {"help", NULL, FOR_ALL, "show this command's usage"},
    [VERSION] = {"version", NULL, FOR_ALL, "show the version"},
    [OPTIONS] = {NULL, NULL, 0, NULL},
};

static bool take_int(const char *text, int least, int most, int *value, Error *error)
{
    uint64_t count = 0;
    bool taken = text_to_count(text, (uint64_t)least, (uint64_t)most, &count, error);
    *value = (int)count;
    return taken;
}

static bool take_backend(const char *text, Backend *backend, Error *error)
{
    int choice = 0;
    bool taken = text_to_choice(text, backend_names, "back end", &choice, error);
    *backend = (Backend)choice;
    return taken;
}

/* A number, and perhaps one of the letters that multiply it. */
static bool take_amount(const char *text, const char *letters, const double *factors, double usual,
                        double *amount, Error *error)
{
    char number[64];
    size_t length = (size_t)snprintf(number, sizeof number, "%.63s", text);
    const char *letter =
        length > 1 ? strchr(letters, tolower((unsigned char)number[length - 1])) : NULL;
    if (letter)
        number[length - 1] = '\0';
    if (!text_to_real(number, amount, error))
        return false;
    *amount = MIN(*amount * (letter ? factors[letter - letters] : usual), 1e18);
    return *amount >= 0 || error_input(error, "%s is below 0 (the nearest valid is 0)", text);
}

static bool take_save_option(SaveOptions *save_options, int option, const char *text, Error *error)
{
    if (option == CHECKPOINT_EVERY)
        return take_amount(text, "smh", (double[]){1, 60, 3600}, 1, &save_options->seconds, error);
    double bytes = 0;
    bool taken = take_amount(text, "kmgt", (double[]){0x1p10, 0x1p20, 0x1p30, 0x1p40}, 0x1p20,
                             &bytes, error);
    *(option == REWIND_BUDGET ? &save_options->rewind : &save_options->budget) =
        taken ? (uint64_t)bytes : 0;
    return taken;
}

static bool take_bandwidth(const char *text, double *bandwidth, Error *error)
{
    return take_amount(text, "km", (double[]){1e3, 1e6}, 1, bandwidth, error) &&
           (*bandwidth >= 1e3 ||
            error_input(error, "%s is too slow to draw with (the nearest valid is 1K)", text));
}

static bool take_format(const char *text, const char **format, Error *error)
{
    int choice = 0;
    bool taken = text_to_choice(text, plot_formats, "format", &choice, error);
    *format = plot_formats[choice];
    return taken;
}

static bool take_shard(const char *text, SweepOptions *design, Error *error)
{
    ShortText copy;
    snprintf(copy.text, sizeof copy.text, "%s", text);
    char *shards = copy.text;
    char *shard = strsep(&shards, "/");
    if (!shards)
        return error_input(error, "expected I/N, as in 2/8");
    return text_to_count(shards, 1, MAX_RUNS, &design->shards, error) &&
           text_to_count(shard, 1, design->shards, &design->shard, error);
}

static bool take_design(SweepOptions *design, int option, const char *text, Error *error)
{
    if (option == VARY)
        design->varies[design->vary_count++] = text;
    if (option == WINDOW)
        return window_parse(&(Window){0}, design->window = text, error);
    if (option == REPLICATES)
        return text_to_count(text, 1, MAX_REPLICATES, &design->replicates, error);
    return option != SHARD || take_shard(text, design, error);
}

static bool take(Options *options, int option, const char *text, Error *error)
{
    switch (option) {
    case SET:
        options->request.assignments[options->request.assignment_count++] = text;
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
    case OUT:
        options->request.out = text;
        return true;
    case VARY:
    case REPLICATES:
    case WINDOW:
    case SHARD:
        return take_design(&options->design, option, text, error);
    case SAMPLES:
        return take_int(text, 2, MAX_SAMPLES, &options->samples, error);
    case CHECKPOINT_EVERY:
    case CHECKPOINT_BUDGET:
    case REWIND_BUDGET:
        return take_save_option(&options->request.save_options, option, text, error);
    case BANDWIDTH:
        return take_bandwidth(text, &options->bandwidth, error);
    case FORMAT:
        return take_format(text, &options->format, error);
    case BACKEND:
        return take_backend(text, &options->request.hardware.backend, error);
    case DEVICE:
        options->request.hardware.device_is_chosen = true;
        return take_int(text, 0, 1023, &options->request.hardware.device, error);
    case THREADS:
        return take_int(text, 1, MAX_THREADS, &options->request.hardware.cpu.threads, error);
    case NO_VECTOR:
    case NO_AVX512:
        options->request.hardware.cpu.vectors =
            MIN(options->request.hardware.cpu.vectors,
                option == NO_VECTOR ? VECTORS_NONE : VECTORS_AVX2);
        return true;
    default:
        options->request.hash |= option == HASH;
        options->help |= option == HELP;
        options->version |= option == VERSION;
        return true;
    }
}

/* Names the commands that do take an option. */
static bool refuse_for_command(const OptionRow *option, const CommandRow *commands, Error *error)
{
    char names[200] = "";
    for (const CommandRow *row = commands; row->perform; row++) {
        size_t used = strlen(names);
        if (row->kind & option->commands)
            snprintf(names + used, sizeof names - used, "%s'ecotone %s'", used ? ", " : "",
                     row->name ? row->name : "SOURCE");
    }
    return error_input(error, "this command has no option --%s (it belongs to %s)", option->name,
                       names);
}

static bool refuse_option(const char *typed, const CommandRow *commands, int command, Error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    ClosestName nearest = {.typed = name + strspn(name, "-")};
    for (const OptionRow *row = option_rows; row->name; row++) {
        if (row->commands & command)
            closest_name_offer(&nearest, row->name);
        else if (strcmp(nearest.typed, row->name) == 0)
            return refuse_for_command(row, commands, error);
    }
    if (!nearest.best)
        return error_input(error, "this command has no option %s (--help lists them)", name);
    return error_input(error, "this command has no option %s (did you mean --%s?)", name,
                       nearest.best);
}

static bool take_operand(Options *options, int command, const char *text, Error *error)
{
    if (options->request.source)
        return error_input(
            error, "unexpected '%.200s' after '%.200s'%s", text, options->request.source,
            strchr(text, '=')      ? " (put --set before it)"
            : command == FOR_WATCH ? ", which is no command ('ecotone --help' lists them)"
                                   : "");
    options->request.source = text;
    return true;
}

/* getopt_long returns a character for what is not in the table, so rows are numbered from here. */
enum { FIRST_ROW = 256, OPERAND = 1 };

static bool read_arguments(Options *options, const CommandRow *commands, int command, int argc,
                           char **argv, Error *error)
{
    struct option longs[OPTIONS + 1] = {0};
    for (int i = 0, count = 0; i < OPTIONS; i++) {
        const OptionRow *row = &option_rows[i];
        if (row->commands & command)
            longs[count++] = (struct option){
                row->name, row->argument ? required_argument : no_argument, NULL, FIRST_ROW + i};
    }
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
            return refuse_option(argv[at], commands, command, error);
        if (found == OPERAND && !take_operand(options, command, optarg, error))
            return false;
        if (found != OPERAND && !take(options, row, optarg, error))
            return error_at(error, "--%s", option_rows[row].name);
    }
    for (; optind < argc; optind++) {
        if (!take_operand(options, command, argv[optind], error))
            return false;
    }
    return true;
}

static void say(void *listener UNUSED, const char *text)
{
    cli_message("%s", text);
}

bool options_parse(Options *options, const CommandRow *commands, int command, int argc, char **argv,
                   Error *error)
{
    *options = (Options){.request = request_default(),
                         .design.replicates = NOT_GIVEN,
                         .samples = 6,
                         .format = plot_formats[0],
                         .bandwidth = 1e6};
    options->request.tell = say;
    options->request.show_progress = progress_show;
    options->request.assignments = calloc((size_t)argc + 1, sizeof(const char *));
    options->design.varies = calloc((size_t)argc + 1, sizeof(const char *));
    return options->request.assignments && options->design.varies
               ? read_arguments(options, commands, command, argc, argv, error)
               : error_no_memory(error);
}

void options_free(Options *options)
{
    free(options->request.assignments);
    free(options->design.varies);
}
