#include "cli/twin_sweep.h"

#include "cli/background.h"
#include "config/preset_file.h"
#include "sweep/axis.h"

#include <inttypes.h>

enum { REPLICATES = 10, MAX_WORDS = 24 + 2 * MAX_PARAMS };

typedef struct {
    Key key;
    double control, treated;
} Difference;

typedef struct {
    Difference difference[MAX_PARAMS];
    size_t count;
    uint64_t last_tick; /* at which any of them begins */
} Differences;

typedef struct {
    char text[MAX_WORDS][160];
    char *word[MAX_WORDS + 1];
    size_t count;
} Words;

/* Raises `tick` to that of the parameter's last edit so far. Fails if that edit is a ramp. */
static bool find_last_edit(const Sim *sim, const Param *param, uint64_t *tick, Error *error)
{
    const Schedule *schedule = &sim->preset.schedule;
    const Edit *last = NULL;
    for (size_t i = 0; i < schedule->count && schedule->edit[i].tick <= sim->tick; i++)
        last = schedule->edit[i].param == param ? &schedule->edit[i] : last;
    *tick = MAX(*tick, last ? last->tick : 0);
    return !last || last->kind != EDIT_RAMP ||
           error_input(
               error,
               "the twins differ in a ramp of %s, which you can give to 'ecotone sweep --vary'",
               param->name);
}

static bool find_differences(Differences *found, const Sim *control, const Sim *treated,
                             Error *error)
{
    *found = (Differences){0};
    EACH_ROW (param, control->preset.world->params) {
        Difference difference = {
            {param}, control->params.value[param->index], treated->params.value[param->index]};
        if (difference.control == difference.treated)
            continue;
        if (!find_last_edit(control, param, &difference.key.tick, error) ||
            !find_last_edit(treated, param, &difference.key.tick, error))
            return false;
        found->last_tick = MAX(found->last_tick, difference.key.tick);
        difference.key.tick = difference.key.tick ? difference.key.tick : NOT_GIVEN;
        found->difference[found->count++] = difference;
    }
    return found->count > 0 ||
           error_input(error, "no parameter differs between the twins (move a slider of one)");
}

/* The sweep's preset is the control's run, less the edits that the sweep now makes. */
static bool save_preset(const Sim *control, const Differences *found, const char *path,
                        Error *error)
{
    Preset preset;
    if (!preset_copy(&preset, &control->preset, error))
        return false;
    for (const Difference *each = found->difference; each < found->difference + found->count;
         each++) {
        for (size_t i = preset.schedule.count; i-- > 0;) {
            const Edit *edit = &preset.schedule.edit[i];
            if (edit->param == each->key.param &&
                edit->tick == (each->key.tick == NOT_GIVEN ? 0 : each->key.tick))
                schedule_remove(&preset.schedule, i);
        }
    }
    preset.until = (Condition){0};
    bool saved = file_write(&working_directory, path, preset_put, &preset, error);
    preset_free(&preset);
    return saved;
}

static bool write_design(const void *context, FILE *file)
{
    const Differences *found = context;
    for (int row = 0; row < 3; row++) {
        for (size_t i = 0; i < found->count; i++) {
            const Difference *each = &found->difference[i];
            fprintf(
                file, "%s%c",
                row == 0
                    ? key_name(each->key).text
                    : param_format(each->key.param, row == 1 ? each->control : each->treated).text,
                i + 1 < found->count ? ',' : '\n');
        }
    }
    return true;
}

static void add_word(Words *words, const char *text)
{
    char *word = words->word[words->count] = words->text[words->count];
    snprintf(word, sizeof words->text[0], "%.159s", text);
    words->count++;
}

static void add_option(Words *words, const char *option, const char *value)
{
    add_word(words, option);
    add_word(words, value);
}

static void make_command(Words *words, const char *name, const Sim *control,
                         const Differences *found)
{
    add_option(words, "ecotone", "sweep");
    add_word(words, path_format("%s.ini", name).text);
    if (found->count > 1)
        add_option(words, "--design", path_format("%s.csv", name).text);
    for (const Difference *each = found->difference; each < found->difference + found->count;
         each++) {
        Path setting = path_format("%s=%s", key_name(each->key).text,
                                   param_format(each->key.param, each->control).text);
        if (found->count == 1)
            add_option(words, "--vary",
                       path_format("%s,%s", setting.text,
                                   param_format(each->key.param, each->treated).text)
                           .text);
        add_option(words, "--control", setting.text);
    }
    uint64_t stop = MAX(preset_headless_stop(&control->preset), control->tick);
    add_option(words, "--replicates", text_format("%d", REPLICATES).text);
    add_option(words, "--ticks",
               text_format("%" PRIu64, stop > found->last_tick ? stop : 2 * stop).text);
    add_option(words, "--out", name);
    if (control->preset.world->source)
        add_word(words, "--trust");
}

static ShortText unused_name(const Preset *preset)
{
    static const char *const endings[] = {"", ".ini", ".csv", ".log"};
    for (unsigned number = 1;; number++) {
        ShortText name = text_format("%s-twins-%u", path_stem(preset->world->name).text, number);
        bool is_taken = false;
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            is_taken |= path_exists(path_format("%s%s", name.text, endings[i]).text);
        if (!is_taken)
            return name;
    }
}

bool twin_sweep_start(void *context, const Sim *control, const Sim *treated, Error *message)
{
    TwinSweeps *sweeps = context;
    Differences found;
    ShortText name = unused_name(&control->preset);
    if (!find_differences(&found, control, treated, message) ||
        !save_preset(control, &found, path_format("%s.ini", name.text).text, message) ||
        (found.count > 1 && !file_write(&working_directory, path_format("%s.csv", name.text).text,
                                        write_design, &found, message)))
        return false;
    Words words = {0};
    make_command(&words, name.text, control, &found);
    Path command = {""};
    for (size_t i = 0; i < words.count; i++)
        command = path_format("%s %s", command.text, words.word[i]);
    if (!background_spawn(words.word, &sweeps->hardware, path_format("%s.log", name.text).text,
                          &(pid_t){0}, message))
        return false;
    bool omits_strokes = schedule_count_strokes(&control->preset.schedule, control->tick) !=
                         schedule_count_strokes(&treated->preset.schedule, treated->tick);
    error_input(message, "started a sweep%s, which 'ecotone %s' shows:%s",
                omits_strokes ? " of the parameters alone" : "", name.text, command.text);
    sweeps->last = *message;
    return true;
}
