#include "store/run_request.h"

#include "base/machine.h"
#include "config/preset_agents.h"

#include <stdarg.h>

Request request_default(void)
{
    return (Request){
        .ticks = NOT_GIVEN,
        .generations = NOT_GIVEN,
        .every = NOT_GIVEN,
        .save_options = {.seconds = 60, .budget = (uint64_t)1 << 30, .rewind_budget = 256 << 20},
        .hardware.cpu = {.threads = machine_cores(), .vectors = machine_simd_level()},
    };
}

void request_notify(const Request *request, const char *format, ...)
{
    char text[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (request->notify)
        request->notify(request->notify_context, text);
}

bool request_changes_run(const Request *request)
{
    return request->agents || request->assignment_count || request->has_seed ||
           request->ticks != NOT_GIVEN || request->generations != NOT_GIVEN ||
           request->every != NOT_GIVEN || request->hash || request->until || request->versus_count;
}

uint64_t request_fingerprint(const Request *request)
{
    uint64_t hash = XXH64(&request->seed, request->has_seed ? sizeof request->seed : 0, 0);
    for (size_t i = 0; i < request->assignment_count; i++)
        hash = XXH64(request->assignments[i], strlen(request->assignments[i]), hash);
    return hash;
}

static bool apply_seed(const Request *request, Preset *preset, uint64_t now, Error *error)
{
    if (request->has_seed && now == NOT_GIVEN) {
        if (!preset->has_seed || preset->seed != request->seed)
            schedule_drop_at_start(&preset->schedule, NULL);
        preset->seed = request->seed;
        preset->has_seed = true;
    }
    if (!request->has_seed || now == NOT_GIVEN || preset_seed_at(preset, now) == request->seed)
        return true;
    Edit edit = {EDIT_RESEED, now, .seed = request->seed, .line = LINE_COMMAND};
    return schedule_insert(&preset->schedule, preset->schedule.count, edit, error);
}

static bool apply_agents(const char *path, Preset *preset, uint64_t now, Error *error)
{
    if (now != NOT_GIVEN)
        return error_input(error,
                           "--agents is for a new run (--set add@TICK=FILE.csv brings agents "
                           "into one that has begun)");
    const AgentFile *file = preset_find_agents(preset, path, NULL, error);
    return file && preset_start_from(preset, file, LINE_COMMAND, error);
}

bool request_apply_until(const Request *request, Preset *preset, Error *error)
{
    return !request->until ||
           condition_parse(&preset->until, preset->world, request->until, error) ||
           error_at(error, "--until");
}

bool request_apply(const Request *request, Preset *preset, uint64_t now, Error *error)
{
    for (size_t i = 0; i < request->assignment_count; i++) {
        if (!preset_assign(preset, request->assignments[i], now, error))
            return false;
    }
    if (request->agents && !apply_agents(request->agents, preset, now, error))
        return false;
    /* Either --ticks or --generations replaces both of the preset's stop settings. */
    if (request->ticks != NOT_GIVEN || request->generations != NOT_GIVEN) {
        preset->ticks = request->ticks;
        preset->generations = request->generations;
    }
    if (request->every != NOT_GIVEN)
        preset->every = request->every;
    preset->hash |= request->hash;

    uint64_t stop = 0;
    if (!apply_seed(request, preset, now, error) || !preset_check(preset, error) ||
        !request_apply_until(request, preset, error))
        return false;
    return preset_stop(preset, &stop, error) ||
           error_at(error, "%s",
                    request->generations == NOT_GIVEN ? preset->name : "--generations");
}
