#include "worlds/predprey/paint.h"

#include "worlds/predprey/observe.h"

static uint32_t *plane_of(const Predprey *grid, int kind)
{
    return kind == PREDPREY_PREY ? grid->prey : grid->predators;
}

/* A brush and the species that it paints have the same number. */
bool predprey_paint(void *state, Tick next, const Stroke *stroke)
{
    const Predprey *grid = state;
    CellRect patch = stroke_patch(stroke, grid->width, grid->height);
    bool changed = false;
    for (uint32_t y = patch.top; y < patch.bottom; y++) {
        for (uint32_t x = patch.left; x < patch.right; x++) {
            uint32_t cell = stroke_covers(stroke, x, y) ? 1U << x % WORD_CELLS : 0;
            for (int kind = 0; kind < PREDPREY_SPECIES; kind++) {
                uint32_t *word = plane_of(grid, kind) + row_start(grid, y) + x / WORD_CELLS;
                uint32_t painted = kind == stroke->brush ? cell : 0;
                changed |= (*word & cell) != painted;
                *word = (*word & ~cell) | painted;
                note_seen(grid, kind, painted, next.number);
            }
        }
    }
    return changed;
}

static bool holds(const Predprey *grid, Occupant who)
{
    return plane_of(grid, who.kind)[row_start(grid, who.y) + who.x / WORD_CELLS] >>
               who.x % WORD_CELLS &
           1;
}

void predprey_pick(const void *state, Picker *picker)
{
    const Predprey *grid = state;
    CellRect patch = picker_patch(picker, grid->width, grid->height);
    for (Occupant who = {0, patch.top}; who.y < patch.bottom; who.y++) {
        for (who.x = patch.left; who.x < patch.right; who.x++) {
            for (who.kind = 0; who.kind < PREDPREY_SPECIES; who.kind++) {
                if (holds(grid, who))
                    picker_offer(picker, occupant_id(who), (Position){who.x + 0.5, who.y + 0.5, 0});
            }
        }
    }
}

static int neighbours(const Predprey *grid, Occupant self, int kind)
{
    int count = 0;
    for (uint32_t way = 0; way < 9; way++) {
        Occupant other = {self.x + way % 3 - 1, self.y + way / 3 - 1, kind};
        count += way != 4 && other.x < grid->width && other.y < grid->height && holds(grid, other);
    }
    return count;
}

bool predprey_inspect(const void *state, uint64_t ticks UNUSED, AgentInfo *info)
{
    const Predprey *grid = state;
    Occupant self = occupant_of(info->id);
    if (self.x >= grid->width || self.y >= grid->height || !holds(grid, self))
        return false;
    bool is_prey = self.kind == PREDPREY_PREY;
    agent_info_set_title(info, "%s at %u, %u", is_prey ? "prey" : "predator", self.x, self.y);
    info->at = (Position){self.x + 0.5, self.y + 0.5, 0};
    agent_info_add_gauge(info, "prey beside", neighbours(grid, self, PREDPREY_PREY), 0, 8);
    agent_info_add_gauge(info, "predators beside", neighbours(grid, self, PREDPREY_PREDATORS), 0,
                         8);
    agent_info_add_gauge(info, "chance of death",
                         (double)(is_prey ? grid->death.prey : grid->death.predator) * 0x1p-32, 0,
                         1);
    return true;
}
