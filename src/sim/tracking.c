#include "sim/tracking.h"

#include <inttypes.h>
#include <stdlib.h>

/* In one tick, a row's agent may die, be born and, in a one-file world, do both again. */
enum { EVENTS_PER_ROW = 4 };

static LifeLog *live_log(const Sim *sim)
{
    return &sim_death_watch(sim)->log;
}

bool tracking_reserve(Sim *sim, Error *error)
{
    if (!sim->ancestry)
        return true;
    size_t capacity = 1;
    EACH_ROW (kind, sim->preset.world->agents->kinds)
        capacity += kind->lives ? EVENTS_PER_ROW * sim->host.rows[kind->table] : 0;
    LifeEvent *grown = reallocarray(sim->events, capacity, sizeof *grown);
    if (!grown)
        return error_no_memory(error);
    sim->events = grown;
    *live_log(sim) = sim->gpu ? gpu_life_log(sim_engine(sim)->backend, capacity)
                              : (LifeLog){grown, &sim->event_count, capacity};
    return sim_finish(sim, error);
}

bool tracking_collect(Sim *sim, Error *error)
{
    if (!sim->ancestry)
        return true;
    if (sim->gpu)
        sim->event_count +=
            gpu_drain_life_log(sim->gpu, live_log(sim), sim->events + sim->event_count,
                               live_log(sim)->capacity - sim->event_count);
    if (!sim_finish(sim, error))
        return false;
    if (sim->event_count > live_log(sim)->capacity)
        return error_failed(error, "tick %" PRIu64 " has too many births and deaths to track",
                            sim->tick);
    if (sim->is_halted || sim->event_count == 0)
        return true;
    Population population = {sim->preset.world, &sim->plan, &sim->host, sim->tick};
    size_t count = sim->event_count;
    sim->event_count = 0;
    return (!sim->ancestry->options.with_genes || sim_state(sim, error)) &&
           ancestry_record(sim->ancestry, sim->events, count, &population, error);
}

bool tracking_match(Sim *sim, Error *error)
{
    if (!sim->ancestry)
        return true;
    Population population = sim_population(sim, error);
    return population.state && ancestry_match(sim->ancestry, &population, error);
}

bool sim_track(Sim *sim, Error *error)
{
    if (sim->ancestry || !world_has_ancestry(sim->preset.world))
        return true;
    sim->ancestry = ancestry_open(sim->preset.world, (AncestryOptions){0}, error);
    if (sim->ancestry && tracking_reserve(sim, error) && tracking_match(sim, error))
        return true;
    ancestry_close(sim->ancestry);
    sim->ancestry = NULL;
    *live_log(sim) = (LifeLog){0};
    return false;
}

/* Founders get scattered levels of the colour scale, so that neighbouring ones differ. */
static Sprite coloured(Sprite sprite, const View *view, const Label *label)
{
    Sprite plain = sprite_of(sprite_species(sprite), sprite_shade(sprite), sprite_glyph(sprite));
    if (view->colours == BY_FOUNDER)
        return sprite_at_level(plain,
                               random_below((uint32_t)label->founder * 0x9e3779b9, TRAIT_LEVELS));
    return label->strain == NO_STRAIN ? sprite
                                      : sprite_tinted(plain, strain_hue((size_t)label->strain));
}

/* Of several agents in one sample, the one with the greatest sprite shows, whatever their order. */
static void colour_kind(const Sim *sim, const Population *population, size_t kind, const View *view,
                        const Sprite *sprites, Sprite *colours)
{
    Agent agent = population_agent(population, kind, 0);
    for (size_t rows = population_rows(population, kind); agent.row < rows; agent.row++) {
        if (!agent.kind->exists(agent))
            continue;
        Position at = project_point(&view->projection, agent_position(agent));
        double column = (at.x - view->left) / view->step_x;
        double row = (at.y - view->top) / view->step_y;
        if (!(column >= 0 && column < view->columns && row >= 0 && row < view->rows))
            continue;
        size_t sample = (size_t)row * view->columns + (size_t)column;
        const Individual *individual = ancestry_find(sim->ancestry, agent_watch_id(agent));
        if (individual && sprites[sample] &&
            (view->colours == BY_FOUNDER || individual->label.strain != NO_STRAIN))
            colours[sample] =
                MAX(colours[sample], coloured(sprites[sample], view, &individual->label));
    }
}

/* An agent that gets no colour is light grey, so that it stands out from the dark grey ground. */
static Sprite uncoloured(const World *world, Sprite sprite)
{
    if (world->species.row[sprite_species(sprite)].layer == LAYER_GROUND)
        return sprite_greyed(sprite_greyed(sprite));
    return sprite_tinted(sprite_of(sprite_species(sprite), BRIGHTEST * 3 / 5, sprite_glyph(sprite)),
                         HUE_TEXT);
}

bool tracking_colour(Sim *sim, const View *view, Sprite *sprites, Error *error)
{
    Population population = sim_track(sim, error) ? sim_population(sim, error) : (Population){0};
    if (!population.state || !sim->ancestry)
        return population.state != NULL;
    Sprite *colours = calloc(view_samples(view) + 1, sizeof *colours);
    if (!colours)
        return error_no_memory(error);
    for (size_t kind = 0; kind < population.world->agents->kinds.count; kind++) {
        const AgentKind *agents = &population.world->agents->kinds.row[kind];
        if (agents->lives && !agents->is_egg)
            colour_kind(sim, &population, kind, view, sprites, colours);
    }
    for (size_t i = 0; i < view_samples(view); i++)
        sprites[i] = colours[i]   ? colours[i]
                     : sprites[i] ? uncoloured(population.world, sprites[i])
                                  : 0;
    free(colours);
    return true;
}
