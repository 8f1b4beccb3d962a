/* Makes boids from the rows of a file of agents. Each replaces a member of the fixed population. */
#include "core/agent_file.h"
#include "worlds/boids/breeding.h"

static uint32_t coordinate(const Boids *boids, const Arrival *arrival, const char *axis,
                           uint32_t usual)
{
    double unit = (double)boids->rules.length_unit;
    return (uint32_t)fmin(round(arrival_value(arrival, axis, usual * unit) / unit), UINT32_MAX);
}

static Point point_of(const Boids *boids, const Arrival *arrival, Point usual)
{
    return (Point){coordinate(boids, arrival, "x", usual.x),
                   coordinate(boids, arrival, "y", usual.y),
                   coordinate(boids, arrival, "z", usual.z)};
}

static bool create_prey(Agent *agent, const Arrival *arrival)
{
    const Boids *boids = agent->state;
    uint32_t id = boids->prey.id[agent->row];
    Vec3 heading;
    Point at = random_point(arrival->tick, DRAW_SCATTER_PREY, id, &heading);
    start_prey(boids, arrival->tick, id);
    flock_set(&boids->prey, agent->row, id, at, vec3_scale(heading, boids->rules.prey_speed));
    boids->alive[agent->row] = 1;
    return true;
}

static void finish_prey(Agent agent, const Arrival *arrival)
{
    const Boids *boids = agent.state;
    const Flock *prey = &boids->prey;
    flock_set(prey, agent.row, prey->id[agent.row],
              point_of(boids, arrival, flock_point(prey, agent.row)),
              flock_velocity(prey, agent.row));
}

static bool create_predator(Agent *agent, const Arrival *arrival)
{
    const Boids *boids = agent->state;
    start_predator(boids, arrival->tick, agent->row);
    if (boids->ledger->hunting)
        scatter_predator(boids, arrival->tick, agent->row);
    else
        boids->predators[agent->row].kills = 0;
    return true;
}

/* Before the hunt a predator has no place in the world, so its position and heading are not used.
 */
static void finish_predator(Agent agent, const Arrival *arrival)
{
    const Boids *boids = agent.state;
    Predator *predator = &boids->predators[agent.row];
    if (!boids->ledger->hunting)
        return;
    predator->at = point_of(boids, arrival, predator->at);
    double x = arrival_value(arrival, "vx", 0);
    double y = arrival_value(arrival, "vy", 0);
    double z = arrival_value(arrival, "vz", 0);
    double speed = sqrt(x * x + y * y + z * z);
    if (speed > 0)
        predator->heading = vec3((float)(x / speed), (float)(y / speed), (float)(z / speed));
}

const AgentMaker prey_maker = {create_prey, finish_prey, .count_param = "prey"};
const AgentMaker predator_maker = {create_predator, finish_predator, .count_param = "predators"};
