#include "store/replay.h"

#include "base/machine.h"
#include "base/signals.h"

bool replay_to(Sim *sim, uint64_t tick, uint64_t stop, const Request *request, BatchTimer *timer,
               Error *error)
{
    while (sim->tick < tick && !sim->ended) {
        double began = machine_seconds();
        uint64_t before = sim->tick;
        double window = timer->window_start;
        if (!signals_check_stop(error) ||
            !sim_advance(sim, MIN(timer->batch, tick - before), error))
            return false;
        batch_timer_record(timer, sim->tick - before, began);
        if (request->show_progress && timer->window_start != window)
            request->show_progress(sim->tick, stop, timer->rate);
    }
    return true;
}
