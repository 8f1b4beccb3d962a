#include "sim/sim_edits.h"

#include "sim/growth.h"
#include "sim/tracking.h"

/* The purpose of the draw that seeds a file's agents. No world numbers its own this high. */
enum { DRAW_ARRIVALS = 0x20000 };

/* Each stroke of a tick gives its agents other draws than those of any rule. */
static bool add_agents(Sim *sim, const Edit *edit, Error *error)
{
    bool grew = false;
    if (!sim_state(sim, error) || !sim_grow_arrays(sim, edit->agents->row_count, &grew, error))
        return false;
    RandomDraw draw = random_draw(sim_next_tick(sim), DRAW_ARRIVALS, sim->strokes++, 0);
    const Arrival first = {edit->agents,
                           0,
                           edit->kind == EDIT_START,
                           {(uint64_t)draw.word[0] << 32 | draw.word[1], sim->tick}};
    const Population population = sim_population(sim, error);
    return agent_file_apply(&population, first, ancestry_add_founder, sim->ancestry, error);
}

/* Paints on the host's copy, so that no world needs a kernel for something so rare. */
static bool paint(Sim *sim, Stroke stroke, Error *error)
{
    bool grew = false;
    if (!sim_state(sim, error) || !sim_grow_arrays(sim, MAX_AGENTS_PER_STROKE, &grew, error))
        return false;
    stroke.serial = sim->strokes++;
    Painter painter = {sim->host.data, sim_next_tick(sim), &stroke};
    sim->stroke_had_effect =
        brushes_apply(sim->preset.world->brushes, &painter, sim->plan.width, sim->plan.height);
    return true;
}

static void apply_setting(Sim *sim, const Edit *edit)
{
    ramps_apply(&sim->ramps, edit, &sim->params);
    if (edit->kind == EDIT_RESEED)
        sim->seed = edit->seed;
}

bool sim_apply_due_edits(Sim *sim, Error *error)
{
    const Schedule *schedule = &sim->preset.schedule;
    bool painted = false;
    if (sim->ramps.count > 0) {
        ramps_advance(&sim->ramps, sim->tick, &sim->params);
        sim_configure(sim);
    }
    for (; sim->edits_done < schedule->count; sim->edits_done++) {
        const Edit *edit = &schedule->edit[sim->edits_done];
        if (edit->tick > sim->tick)
            break;
        if (!edit_is_stroke(edit)) {
            apply_setting(sim, edit);
            sim_configure(sim);
            continue;
        }
        if (!(edit->kind == EDIT_PAINT ? paint(sim, edit->stroke, error)
                                       : add_agents(sim, edit, error)) ||
            !tracking_match(sim, error))
            return false;
        painted = true;
    }
    if (painted)
        sim_upload(sim);
    return !painted || sim_finish(sim, error);
}

void sim_skip_past_edits(Sim *sim, const Checkpoint *checkpoint)
{
    const Schedule *schedule = &sim->preset.schedule;
    sim->tick = checkpoint->tick;
    sim->strokes = (uint32_t)checkpoint->strokes;
    for (uint64_t strokes = checkpoint->strokes; sim->edits_done < schedule->count;
         sim->edits_done++) {
        const Edit *edit = &schedule->edit[sim->edits_done];
        if (edit->tick > sim->tick ||
            (edit->tick == sim->tick && edit_is_stroke(edit) && strokes-- == 0))
            break;
        apply_setting(sim, edit);
    }
    ramps_advance(&sim->ramps, sim->tick, &sim->params);
}

uint64_t sim_next_edit_tick(const Sim *sim)
{
    const Schedule *schedule = &sim->preset.schedule;
    return sim->ramps.count > 0                ? sim->tick + 1
           : sim->edits_done < schedule->count ? schedule->edit[sim->edits_done].tick
                                               : NOT_GIVEN;
}

/* Checks that with this edit the parameters are valid, both at once and after each later edit. */
static bool check_with_later_edits(const Sim *sim, const Edit *edit, Error *error)
{
    const Schedule *schedule = &sim->preset.schedule;
    const Param *culprit = NULL;
    Params params = sim->params;
    Ramps ramps = sim->ramps;
    for (size_t next = sim->edits_done;; edit = &schedule->edit[next++]) {
        ramps_apply(&ramps, edit, &params);
        uint64_t next_tick = next < schedule->count ? schedule->edit[next].tick : NOT_GIVEN;
        if (next_tick != edit->tick &&
            !(world_check(sim->preset.world, &params, &culprit, error) &&
              ramps_check_before(&ramps, next_tick, sim->preset.world, &params, &(int){0}, error)))
            return false;
        if (next_tick == NOT_GIVEN)
            return true;
    }
}

bool sim_edit(Sim *sim, Edit edit, Error *error)
{
    edit.tick = sim->tick;
    if (edit.kind == EDIT_PAINT &&
        !stroke_is_inside(&edit.stroke, sim->plan.width, sim->plan.height, error))
        return false;
    sim->has_report = false;
    sim->ended = false; /* the edit may let the world continue */
    if (!check_with_later_edits(sim, &edit, error) ||
        !schedule_insert(&sim->preset.schedule, sim->edits_done, edit, error) ||
        !sim_apply_due_edits(sim, error))
        return false;
    if (edit.kind != EDIT_PAINT || sim->stroke_had_effect)
        return true;
    sim->strokes--;
    schedule_remove(&sim->preset.schedule, --sim->edits_done);
    return error_input(error, "painting %s there changes nothing just now",
                       sim->preset.world->brushes->names[edit.stroke.brush]);
}
