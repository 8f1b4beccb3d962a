#include "config/preset_agents.h"

#include "base/ini.h"

#include <stdlib.h>

/* The file that a run started from is dropped along with its strains. */
static void drop_start(Preset *preset)
{
    Schedule *schedule = &preset->schedule;
    for (size_t i = schedule->count; i-- > 0;) {
        if (schedule->edit[i].kind != EDIT_START)
            continue;
        for (size_t held = preset->held_count; held-- > 0;) {
            if (preset->held[held] == schedule->edit[i].agents)
                preset->held[held] = preset->held[--preset->held_count];
        }
        schedule_remove(schedule, i);
    }
}

bool preset_start_from(Preset *preset, const AgentFile *file, int line, Error *error)
{
    drop_start(preset);
    for (size_t i = 0; i < preset->world->agents->kinds.count; i++) {
        const AgentMaker *maker = preset->world->agents->kinds.row[i].maker;
        if (!maker->count_param || file->count_of_kind[i] == 0)
            continue;
        size_t param = world_find_param(preset->world, maker->count_param, error)->index;
        double *count = &preset->params.value[param];
        if (line == LINE_COMMAND ? preset->line[param] != LINE_COMMAND
                                 : preset->line[param] == LINE_NONE)
            *count = fmax((double)file->count_of_kind[i], maker->remove ? *count : 0);
    }
    return schedule_insert(&preset->schedule, 0, (Edit){EDIT_START, .agents = file, .line = line},
                           error);
}

static void write_section(const AgentFile *agents, FILE *file)
{
    fprintf(file, "\n[agents %s]\n", agents_reference(agents).text);
    for (const char *line = agents->text, *end; (end = strchr(line, '\n')); line = end + 1)
        ini_write_part(file, "line", line, (size_t)(end - line));
}

/* The order is that of first use, so a preset that is read and written again is the same. */
void preset_write_agents(const Preset *preset, FILE *file)
{
    const Schedule *schedule = &preset->schedule;
    Preset written = {0};
    for (size_t i = 0; i < schedule->count + preset->held_count; i++) {
        const AgentFile *agents = i >= schedule->count ? preset->held[i - schedule->count]
                                  : edit_has_file(&schedule->edit[i]) ? schedule->edit[i].agents
                                                                      : NULL;
        if (agents && !preset_holds_agents(&written, agents)) {
            write_section(agents, file);
            preset_hold_agents(&written, agents, &(Error){0}); /* at worst, it is written twice */
        }
    }
    free(written.held);
}
