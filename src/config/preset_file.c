#include "config/preset_file.h"

#include "base/ini.h"
#include "base/version.h"
#include "config/agent_csv.h"
#include "config/preset_agents.h"
#include "config/world_source.h"
#include "worlds/registry.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum {
    SECTION_NONE,
    SECTION_PRESET,
    SECTION_PARAMS,
    SECTION_SOURCE,
    SECTION_TICK,
    SECTION_AGENTS
} Section;

enum {
    KEY_WORLD,
    KEY_DESCRIPTION,
    KEY_EXPECT,
    KEY_SEED,
    KEY_TICKS,
    KEY_GENERATIONS,
    KEY_EVERY,
    KEY_HASH,
    KEY_VERSION,
    KEY_PARENT,
    KEY_FIRST_TICK,
    KEY_FIRST_SCHEDULE,
    KEY_LAST_EDIT,
    KEY_AGENTS,
    KEY_UNTIL,
    KEY_COUNT
};

static const char *const key_names[] = {"world",     "description", "expect",     "seed",
                                        "ticks",     "generations", "every",      "hash",
                                        "version",   "parent",      "first_tick", "first_schedule",
                                        "last_edit", "agents",      "until",      NULL};

/* Sections may come in any order, so a first pass reads [preset] and [source], for the world. */
typedef struct {
    Preset *preset;
    bool second_pass;
    Section section;
    uint64_t tick, last_tick;
    int key_line[KEY_COUNT];
    Path world_name;
    FILE *source; /* gathers the lines of [source] */

    /* Gathers each [agents NAME] as its name, a NUL, its lines and a NUL. */
    FILE *agents;
    Path start_name; /* the value of `agents` under [preset] */
    Path until;      /* parsed last, since it may name the column of a strain */
} Parser;

static bool enter_section(Parser *parser, const char *heading, Error *error)
{
    if (strncasecmp(heading, "tick", 4) == 0) {
        const char *number = heading + 4 + strspn(heading + 4, " \t");
        parser->section = SECTION_TICK;
        return edit_parse_ticks(number, &parser->tick, &parser->last_tick, error) ||
               error_at(error, "expected [tick N]");
    }
    if (strncasecmp(heading, "agents ", strlen("agents ")) == 0) {
        parser->section = SECTION_AGENTS;
        if (parser->agents)
            fprintf(parser->agents, "%c%s%c", '\0', heading + strlen("agents "), '\0');
        return true;
    }
    static const char *const names[] = {"preset", "params", "source", "tick N", NULL};
    int choice = 0;
    if (!text_to_choice(heading, names, "section", &choice, error))
        return false;
    parser->section = (Section)(SECTION_PRESET + MIN(choice, 2));
    return true;
}

static bool parse_setting(Preset *preset, int key, const char *value, Error *error)
{
    static const Param hash = {.name = "hash", .type = PARAM_SWITCH};
    double on = 0;
    switch (key) {
    case KEY_DESCRIPTION:
        return text_copy(&preset->description, value, error);
    case KEY_EXPECT:
        return text_copy(&preset->expect, value, error);
    case KEY_PARENT:
        return text_copy(&preset->parent, value, error);
    case KEY_FIRST_TICK:
        return text_to_count(value, 0, MAX_TICK, &preset->first_tick, error) ||
               error_at(error, "first_tick");
    case KEY_FIRST_SCHEDULE:
        return text_to_count(value, 0, UINT64_MAX, &preset->first_schedule, error) ||
               error_at(error, "first_schedule");
    case KEY_LAST_EDIT:
        return text_to_count(value, 0, UINT64_MAX, &preset->last_edit, error) ||
               error_at(error, "last_edit");
    case KEY_SEED:
        preset->has_seed = true;
        return text_to_count(value, 0, UINT64_MAX, &preset->seed, error) || error_at(error, "seed");
    case KEY_TICKS:
        return text_to_count(value, 0, MAX_TICK, &preset->ticks, error) || error_at(error, "ticks");
    case KEY_GENERATIONS:
        return text_to_count(value, 1, MAX_TICK, &preset->generations, error) ||
               error_at(error, "generations");
    case KEY_EVERY:
        return text_to_count(value, 1, MAX_TICK, &preset->every, error) || error_at(error, "every");
    case KEY_HASH:
        if (!param_parse(&hash, value, &on, error))
            return false;
        preset->hash = on != 0;
        return true;
    default: /* the world is found later, and the version is only informative */
        return true;
    }
}

static bool parse_preset_key(Parser *parser, const char *name, const char *value, int line,
                             Error *error)
{
    int key = 0;
    if (!text_to_choice(name, key_names, "[preset] key", &key, error))
        return false;
    if (parser->key_line[key])
        return error_input(error, "%s is given twice (first on line %d)", key_names[key],
                           parser->key_line[key]);
    parser->key_line[key] = line;
    if (key == KEY_WORLD)
        parser->world_name = path_format("%s", value);
    return parse_setting(parser->preset, key, value, error);
}

static bool on_entry(void *context, const char *section, const char *key, const char *value,
                     int line, Error *error)
{
    Parser *parser = context;
    Preset *preset = parser->preset;
    if (!key)
        return enter_section(parser, section, error);
    if (parser->section == SECTION_NONE)
        return error_input(
            error, "'%.80s' comes before any heading (put it under [preset] or [params])", key);
    if (parser->section == SECTION_PRESET && parser->second_pass && text_same_name(key, "agents")) {
        parser->start_name = path_format("%s", value);
        parser->key_line[KEY_AGENTS] = line;
    }
    if (parser->section == SECTION_PRESET && parser->second_pass && text_same_name(key, "until")) {
        parser->until = path_format("%s", value);
        parser->key_line[KEY_UNTIL] = line;
    }
    if (parser->section == SECTION_PRESET)
        return parser->second_pass || parse_preset_key(parser, key, value, line, error);
    bool is_source = parser->section == SECTION_SOURCE;
    bool is_text = is_source || parser->section == SECTION_AGENTS;
    if (is_text && strcmp(key, "line") != 0)
        return error_input(error, "expected line = \"...\" under [%s]",
                           is_source ? "source" : "agents");
    if (is_text && !parser->second_pass)
        fprintf(is_source ? parser->source : parser->agents, "%s\n", value);
    if (is_text || !parser->second_pass)
        return true;
    if (parser->section == SECTION_PARAMS)
        return preset_set(preset, key, value, line, error);
    Edit edit = {.tick = parser->tick, parser->last_tick, .line = line};
    return preset_parse_edit(preset, &edit, key, value, preset->name, error) &&
           schedule_insert(&preset->schedule, preset->schedule.count, edit, error);
}

static bool find_world(const Parser *parser, const char *source, Error *error)
{
    Preset *preset = parser->preset;
    if (!parser->key_line[KEY_WORLD])
        return error_input(error,
                           "%s: no world is named (add 'world = %s', or another, under [preset])",
                           preset->name, worlds[0]->name);
    if (strlen(source) > MAX_SOURCE_BYTES + 1)
        return error_input(error, "%s: its [source] is too long", preset->name);
    preset->world =
        world_source_find(parser->world_name.text, *source ? source : NULL, preset->name, error);
    return preset->world || error_at(error, "%s:%d", preset->name, parser->key_line[KEY_WORLD]);
}

/* A section's name includes a hash of its lines, so an edit of them is noticed. */
static bool hold_agents(Preset *preset, const char *gathered, size_t size, Error *error)
{
    for (const char *name = gathered + 1; name < gathered + size;) {
        const char *text = name + strlen(name) + 1;
        const AgentFile *file = agent_csv_parse(preset->world, name, text, error);
        if (!file || !preset_hold_agents(preset, file, error))
            return error_at(error, "%s", preset->name);
        if (strcmp(agents_reference(file).text, name) != 0)
            return error_input(error,
                               "%s: the lines under [agents %.60s] have been edited (put them in a "
                               "CSV file, and name that instead)",
                               preset->name, name);
        name = text + strlen(text) + 1;
    }
    return true;
}

static bool parse_first_pass(Preset *preset, const char *text, size_t size, Error *error)
{
    char *source = NULL;
    char *agents = NULL;
    size_t source_size = 0;
    size_t agents_size = 0;
    Parser parser = {preset, .source = open_memstream(&source, &source_size),
                     open_memstream(&agents, &agents_size)};
    bool parsed = parser.source && parser.agents &&
                  ini_read(preset->name, text, size, on_entry, &parser, error);
    bool has_source = parser.source && file_close(parser.source);
    bool has_agents = parser.agents && file_close(parser.agents);
    parsed = ((has_source && has_agents) || error_no_memory(error)) && parsed &&
             find_world(&parser, source, error) && hold_agents(preset, agents, agents_size, error);
    free(source);
    free(agents);
    return parsed;
}

static bool parse_second_pass(Preset *preset, const char *text, size_t size, Error *error)
{
    preset->params = world_defaults(preset->world);
    Parser parser = {preset, .second_pass = true};
    if (!ini_read(preset->name, text, size, on_entry, &parser, error))
        return false;
    int line = parser.key_line[KEY_AGENTS];
    const AgentFile *start =
        line ? preset_find_agents(preset, parser.start_name.text, preset->name, error) : NULL;
    if (line && !(start && preset_start_from(preset, start, line, error)))
        return error_at(error, "%s:%d", preset->name, line);
    line = parser.key_line[KEY_UNTIL];
    return preset_update_strains(preset, error) &&
           (!line || condition_parse(&preset->until, preset->world, parser.until.text, error) ||
            error_at(error, "%s:%d: until", preset->name, line));
}

bool preset_of_world(Preset *preset, const World *world, const char *name, Error *error)
{
    *preset =
        (Preset){.world = world, .ticks = NOT_GIVEN, .generations = NOT_GIVEN, .every = NOT_GIVEN};
    preset->params = world ? world_defaults(world) : preset->params;
    return text_copy(&preset->name, name, error);
}

bool preset_parse(Preset *preset, const char *name, const char *text, size_t size, Error *error)
{
    if (preset_of_world(preset, NULL, name, error) && parse_first_pass(preset, text, size, error) &&
        parse_second_pass(preset, text, size, error))
        return true;
    preset_free(preset);
    return false;
}

bool preset_read(Preset *preset, const Directory *directory, const char *name, Error *error)
{
    *preset = (Preset){0};
    size_t size = 0;
    char *text = file_read(directory, name, MAX_PRESET_BYTES, &size, error);
    bool parsed =
        text && preset_parse(preset, directory_path(directory, name).text, text, size, error);
    free(text);
    return parsed;
}

bool preset_of_trial(Preset *preset, const World *world, const Trial *trial, Error *error)
{
    Path text = path_format("[params]\n%s", trial->settings);
    bool parsed = preset_of_world(preset, world, trial->name, error) &&
                  parse_second_pass(preset, text.text, strlen(text.text), error);
    preset->has_seed = true;
    preset->seed = 1;
    return parsed && preset_check(preset, error);
}

static void write_count(FILE *file, int key, uint64_t count)
{
    if (count != NOT_GIVEN)
        fprintf(file, "%s = %" PRIu64 "\n", key_names[key], count);
}

static void write_schedule(const Preset *preset, FILE *file)
{
    const Schedule *schedule = &preset->schedule;
    for (size_t i = 0; i < schedule->count; i++) {
        const Edit *edit = &schedule->edit[i];
        if (edit->kind == EDIT_START)
            continue;
        if (i == 0 || edit[-1].tick != edit->tick || edit[-1].last_tick != edit->last_tick ||
            edit[-1].kind == EDIT_START)
            fprintf(file, "\n[tick %s]\n", edit_format_ticks(edit->tick, edit->last_tick).text);
        if (!schedule_overrider(schedule, i))
            fprintf(file, "%s\n", edit_format(edit, preset->world).text);
    }
}

static void write_source(const char *source, FILE *file)
{
    fputs("\n[source]\n", file);
    for (const char *end; (end = strchr(source, '\n')); source = end + 1)
        ini_write_part(file, "line", source, (size_t)(end - source));
}

void preset_write(const Preset *preset, FILE *file)
{
    const World *world = preset->world;
    fprintf(file, "[preset]\nworld = %s\nversion = " ECOTONE_VERSION "\n", world->name);
    if (preset->description)
        ini_write_text(file, key_names[KEY_DESCRIPTION], preset->description);
    if (preset->expect)
        ini_write_text(file, key_names[KEY_EXPECT], preset->expect);
    if (preset->has_seed)
        fprintf(file, "seed = %" PRIu64 "\n", preset->seed);
    write_count(file, KEY_TICKS, preset->ticks);
    write_count(file, KEY_GENERATIONS, preset->generations);
    if (*preset->until.text)
        fprintf(file, "until = %s\n", preset->until.text);
    write_count(file, KEY_EVERY, preset->every);
    if (preset->hash)
        fputs("hash = on\n", file);
    if (preset->schedule.count > 0 && preset->schedule.edit[0].kind == EDIT_START)
        fprintf(file, "%s\n", edit_format(preset->schedule.edit, world).text);
    if (preset->parent)
        ini_write_text(file, key_names[KEY_PARENT], preset->parent);
    if (preset->first_tick)
        write_count(file, KEY_FIRST_TICK, preset->first_tick);
    if (preset->first_schedule)
        write_count(file, KEY_FIRST_SCHEDULE, preset->first_schedule);
    if (preset->last_edit)
        write_count(file, KEY_LAST_EDIT, preset->last_edit);

    fputs("\n[params]\n", file);
    EACH_ROW (param, world->params) {
        double value = preset->params.value[param->index];
        if (!param->is_omitted_at_default || value != param->initial)
            fprintf(file, "%s = %s\n", param->name, param_format(param, value).text);
    }
    write_schedule(preset, file);
    if (world->source)
        write_source(world->source, file);
    preset_write_agents(preset, file);
}

bool preset_put(const void *preset, FILE *file)
{
    preset_write(preset, file);
    return true;
}

bool preset_save(const Preset *preset, const Directory *directory, const char *name, Error *error)
{
    return file_replace(directory, name, preset_put, preset, error);
}
