#include "store/versus.h"

#include "sim/rewind_snapshots.h"

static bool assign(Preset *preset, const char *assignment, uint64_t now, Error *error)
{
    const char prefix[] = "--set ";
    if (preset_assign(preset, assignment, now ? now : NOT_GIVEN, error))
        return true;
    Error cause = *error;
    bool names_set = strncmp(cause.text, prefix, strlen(prefix)) == 0;
    return names_set && error_input(error, "--versus %s", cause.text + strlen(prefix));
}

Sim *versus_open(Sim *sim, const Request *request, uint64_t now, Error *error)
{
    Preset preset;
    bool ok = preset_copy(&preset, &sim->preset, error);
    for (size_t i = 0; ok && i < request->versus_count; i++)
        ok = assign(&preset, request->versus[i], now, error);
    ok = ok && (preset_check(&preset, error) || error_at(error, "with --versus")) &&
         (preset.world == sim->preset.world ||
          error_input(error, "--versus cannot bring in a strain that the first twin lacks"));
    Sim *twin = !ok        ? NULL
                : now == 0 ? sim_open(&preset, &request->hardware, error)
                           : sim_fork(sim, &preset, &request->hardware, error);
    preset_free(&preset);
    return twin;
}
