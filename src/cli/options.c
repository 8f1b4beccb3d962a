#include "cli/options.h"

#include "cli/commands.h"
#include "core/machine.h"
#include "run/catalogue.h"

#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_THREADS = 1024 };

enum {
    SET,
    SEED,
    TICKS,
    GENERATIONS,
    OUT,
    EVERY,
    HASH,
    BACKEND,
    DEVICE,
    THREADS,
    NO_VECTOR,
    HELP,
    VERSION,
    OPTIONS
};

const OptionRow option_rows[] = {
    [SET] =
        {"set", "KEY=VALUE", FOR_WATCH | FOR_RUN,
         "set a parameter at the start, or with KEY@TICK=VALUE after TICK ticks; may be repeated"},
    [SEED] = {"seed", "N", FOR_WATCH | FOR_RUN, "the seed; without one, it is chosen and shown"},
    [TICKS] = {"ticks", "N", FOR_WATCH | FOR_RUN, "stop at tick N; on screen, pause there"},
    [GENERATIONS] = {"generations", "N", FOR_WATCH | FOR_RUN,
                     "the same at the end of generation N"},
    [OUT] = {"out", "DIR", FOR_WATCH | FOR_RUN, "record run.ini and stats.csv in a new run folder"},
    [EVERY] = {"every", "N", FOR_WATCH | FOR_RUN, "write a row of statistics every N ticks"},
    [HASH] = {"hash", NULL, FOR_WATCH | FOR_RUN, "add a state_hash column to the statistics"},
    [BACKEND] =
        {"backend", "auto|cpu|cuda", FOR_WATCH | FOR_RUN,
         "where to compute; auto takes a GPU if there is one and the world is large enough"},
    [DEVICE] = {"device", "N", FOR_WATCH | FOR_RUN | FOR_VERIFY,
                "which GPU, counting those visible from 0"},
    [THREADS] = {"threads", "N", FOR_WATCH | FOR_RUN | FOR_VERIFY,
                 "the most CPU threads to use; by default, one for each core that is allowed"},
    [NO_VECTOR] = {"no-vector", NULL, FOR_WATCH | FOR_RUN,
                   "use the plain loops, not the AVX2 ones"},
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
    static const char *const names[] = {
        [BACKEND_AUTO] = "auto", [BACKEND_CPU] = "cpu", [BACKEND_CUDA] = "cuda", NULL};
    int choice = 0;
    bool taken = text_to_choice(text, names, "back end", &choice, error);
    *backend = (Backend)choice;
    return taken;
}

static bool take(Options *options, int option, const char *text, Error *error)
{
    switch (option) {
    case SET:
        options->assignments[options->assignment_count++] = text;
        return true;
    case SEED:
        options->has_seed = true;
        return text_to_count(text, 0, UINT64_MAX, &options->seed, error);
    case TICKS:
        return text_to_count(text, 0, MAX_TICK, &options->ticks, error);
    case GENERATIONS:
        return text_to_count(text, 1, MAX_TICK, &options->generations, error);
    case EVERY:
        return text_to_count(text, 1, MAX_TICK, &options->every, error);
    case OUT:
        options->out = text;
        return true;
    case BACKEND:
        return take_backend(text, &options->hardware.backend, error);
    case DEVICE:
        return take_int(text, 0, 1023, &options->hardware.device, error);
    case THREADS:
        return take_int(text, 1, MAX_THREADS, &options->hardware.team.threads, error);
    default:
        options->hash |= option == HASH;
        options->help |= option == HELP;
        options->version |= option == VERSION;
        options->hardware.team.vector &= option != NO_VECTOR;
        return true;
    }
}

static bool refuse_option(const char *typed, int command, Error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
    Nearest nearest = {.typed = name + strspn(name, "-")};
    for (const OptionRow *row = option_rows; row->name; row++) {
        if (row->commands & command)
            nearest_offer(&nearest, row->name);
    }
    return error_input(error, "this command has no option %s (did you mean --%s?)", name,
                       nearest.best);
}

static bool take_operand(Options *options, const char *text, Error *error)
{
    if (options->operand)
        return error_input(error, "unexpected '%.200s' after '%.200s'%s", text, options->operand,
                           strchr(text, '=') ? " (put --set before it)" : "");
    options->operand = text;
    return true;
}

/* getopt_long returns a character for what is not in the table, so rows are numbered from here. */
enum { FIRST_ROW = 256, OPERAND = 1 };

static bool read_arguments(Options *options, int command, int argc, char **argv, Error *error)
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
            return refuse_option(argv[at], command, error);
        if (found == OPERAND && !take_operand(options, optarg, error))
            return false;
        if (found != OPERAND && !take(options, row, optarg, error))
            return error_at(error, "--%s", option_rows[row].name);
    }
    for (; optind < argc; optind++) {
        if (!take_operand(options, argv[optind], error))
            return false;
    }
    return true;
}

bool options_parse(Options *options, int command, int argc, char **argv, Error *error)
{
    *options = (Options){
        .assignments = calloc((size_t)argc + 1, sizeof *options->assignments),
        .ticks = NOT_GIVEN,
        .generations = NOT_GIVEN,
        .every = NOT_GIVEN,
        .hardware.team = {.threads = machine_cores(), .vector = machine_has_vectors()},
    };
    return options->assignments ? read_arguments(options, command, argc, argv, error)
                                : error_no_memory(error);
}

void options_free(Options *options)
{
    free(options->assignments);
}

bool options_apply(const Options *options, Preset *preset, Error *error)
{
    for (size_t i = 0; i < options->assignment_count; i++) {
        if (!preset_assign(preset, options->assignments[i], error))
            return false;
    }
    /* A stop on the command line replaces the preset's, of either kind. */
    if (options->ticks != NOT_GIVEN || options->generations != NOT_GIVEN) {
        preset->ticks = options->ticks;
        preset->generations = options->generations;
    }
    if (options->every != NOT_GIVEN)
        preset->every = options->every;
    preset->hash |= options->hash;
    if (options->has_seed || !preset->has_seed)
        preset->seed = options->has_seed ? options->seed : preset_fresh_seed();
    preset->has_seed = true;

    uint64_t stop = 0;
    if (!preset_check(preset, error))
        return false;
    return preset_stop(preset, &stop, error) ||
           error_at(error, "%s",
                    options->generations == NOT_GIVEN ? preset->name : "--generations");
}

bool options_load(const Options *options, Preset *preset, Error *error)
{
    const char *source = options->operand;
    if (catalogue_find(source) && access(source, F_OK) == 0)
        cli_say("using the built-in preset %s; write ./%s for the path", source, source);
    return catalogue_load(preset, source, error);
}
