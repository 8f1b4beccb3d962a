/* Makes organisms and food from the rows of a file of agents. */
#include "core/agent_file.h"
#include "worlds/selection/birth_death.h"
#include "worlds/selection/foraging.h"

static void set_position(const Selection *world, const Arrival *arrival, uint32_t *x, uint32_t *y)
{
    double unit = (double)world->rules.length_unit;
    *x = (uint32_t)fmin(round(arrival_value(arrival, "x", *x * unit) / unit), UINT32_MAX);
    *y = (uint32_t)fmin(round(arrival_value(arrival, "y", *y * unit) / unit), UINT32_MAX);
}

static bool create_organism(Agent *agent, const Arrival *arrival)
{
    const Selection *world = agent->state;
    agent->row = world->extent->used++;
    add_organism(world, arrival->tick, agent->row,
                 draw_nonzero64(arrival->tick, DRAW_FIRST_TAG, arrival->row), NULL,
                 world->rules.energy, agent->ticks);
    return true;
}

/* An organism may be older than the run. Its tick of birth then wraps, and its age is still right.
 */
static void finish_organism(Agent agent, const Arrival *arrival)
{
    const Selection *world = agent.state;
    Organism *self = &world->organisms[agent.row];
    set_position(world, arrival, &self->x, &self->y);
    self->team = arrival_tag(arrival, "team", 0);
    self->born = agent.ticks - (uint64_t)arrival_value(arrival, "age", 0);
    if (!world->rules.spirit_gene)
        self->gene[TEAM_SPIRIT] =
            world->rules.range[AGGRESSIVENESS].max - self->gene[AGGRESSIVENESS];
}

static void remove_organism(Agent agent, const Arrival *arrival UNUSED)
{
    ((const Selection *)agent.state)->tag[agent.row] = 0;
}

static bool create_food(Agent *agent, const Arrival *arrival)
{
    const Selection *world = agent->state;
    world->food[agent->row] =
        new_food(arrival->tick, DRAW_FIRST_FOOD, world->food_id[agent->row], 0);
    return true;
}

static void finish_food(Agent agent, const Arrival *arrival)
{
    const Selection *world = agent.state;
    set_position(world, arrival, &world->food[agent.row].x, &world->food[agent.row].y);
}

/* A dump lists only the food that is edible, so the rest is taken to be regrowing. */
static void remove_food(Agent agent, const Arrival *arrival)
{
    const Selection *world = agent.state;
    RandomDraw draw = random_draw(arrival->tick, DRAW_FOOD, world->food_id[agent.row], 0);
    world->food[agent.row].wait = 1 + random_below(draw.word[0], world->rules.regrow_ticks);
}

const AgentMaker organism_maker = {create_organism, finish_organism, remove_organism,
                                   .aliases = {"fighter", "non_fighter"}};
const AgentMaker food_maker = {create_food, finish_food, remove_food, "food"};
