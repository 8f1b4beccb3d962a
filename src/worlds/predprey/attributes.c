/* Describes the predprey world's kinds of agent, and their attributes. */
#include "core/attribute.h"
#include "worlds/predprey/stats_and_drawing.h"

static bool holds(const Predprey *grid, int species, size_t x, size_t y)
{
    const uint32_t *plane = species == PREDPREY_PREY ? grid->prey : grid->predators;
    return x < grid->rules.width && y < grid->rules.height &&
           plane[row_start(grid, y) + x / WORD_CELLS] >> x % WORD_CELLS & 1;
}

static bool exists(Agent agent)
{
    return holds(agent.state, (int)agent.kind_index, agent.row % agent.grid_width,
                 agent.row / agent.grid_width);
}

static double neighbours(Agent agent, int species)
{
    int count = 0;
    for (size_t dir = 0; dir < 9; dir++)
        count += dir != 4 && holds(agent.state, species, agent.row % agent.grid_width + dir % 3 - 1,
                                   agent.row / agent.grid_width + dir / 3 - 1);
    return count;
}

static size_t row_around(Agent agent, uint32_t direction)
{
    const Predprey *grid = agent.state;
    size_t x = agent.row % agent.grid_width + direction % 3 - 1;
    size_t y = agent.row / agent.grid_width + direction / 3 - 1;
    return x < grid->rules.width && y < grid->rules.height ? row_start(grid, y) + x / WORD_CELLS
                                                           : 0;
}

static double chance_of_death(Agent agent, int part UNUSED)
{
    const PredpreyRules *rules = &((const Predprey *)agent.state)->rules;
    return (double)(agent.kind_index == PREDPREY_PREY ? rules->prey_death : rules->predator_death) *
           0x1p-32;
}

static ShortText title(Agent agent)
{
    return text_format("%s at %zu, %zu", agent.kind->name, agent.row % agent.grid_width,
                       agent.row / agent.grid_width);
}

/* clang-format off */
static const Attribute attributes[] = {
    {"species", DUMP, "prey or predator", .text = agent_kind_name},
    COORDINATE("x", 0, TYPE_UINT32, "the cell's column, from 0"),
    COORDINATE("y", 1, TYPE_UINT32, "the cell's row, from 0 at the top"),
    {"prey beside", GAUGE, .high = {8}, neighbours, PREDPREY_PREY},
    {"predators beside", GAUGE, .high = {8}, neighbours, PREDPREY_PREDATORS},
    {"chance of death", GAUGE, .high = {1}, chance_of_death},
};

static const AgentKind kinds[] = {
    {"prey", 0, ROWS(attributes), exists, .first_watch_id = FIRST_PREY_ID, title,
     .row_around = row_around},
    {"predator", 0, ROWS(attributes), exists, .first_watch_id = FIRST_PREDATOR_ID, title,
     .row_around = row_around},
};

static const Attribute checks[] = {RANGE(ELEMENT(Predprey, last_seen), {0}, TICKS_PLUS(1))};
/* clang-format on */

/* Refuses cells outside the walls, and cells that hold both species. */
static const char *find_invalid(const void *state, uint64_t ticks UNUSED)
{
    const Predprey *grid = state;
    size_t stride = grid->words + 1;
    for (size_t at = 0; at < (size_t)predprey_tally_items(grid) * TALLY_WORDS; at++) {
        bool in_row =
            at >= row_start(grid, 0) && at < row_start(grid, grid->rules.height) && at % stride > 0;
        uint32_t inside = in_row ? inside_walls(grid, (uint32_t)(at % stride) - 1) : 0;
        if (grid->prey[at] & ~inside)
            return "prey";
        if (grid->predators[at] & (~inside | grid->prey[at]))
            return "predators";
    }
    return NULL;
}

const AgentTables predprey_agents = {ROWS(kinds), ROWS(checks), find_invalid};
