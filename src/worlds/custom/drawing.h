/* The picture of a one-file world. Each species of a table first marks its rows with a sprite, in
 * `offset`, and a later species replaces an earlier one. The rows are then drawn once. */
#pragma once

#include "worlds/custom/measures.h"

RULE void choose_sprite(const Custom *custom, Tick tick UNUSED, size_t row)
{
    const float full_shade = 220;
    const EcoTable *table = step_table(custom);
    const Step *step = &custom->step;
    if (!IS_IN_USE(custom, row))
        return;
    bool is_shown = table->result[row] != ECO_NO_TERM;
    bool is_coloured =
        step->shows_trait && (is_shown || (step->table == ECO_CELLS && step->is_first));
    float brightness = is_coloured || !is_shown ? 1 : MIN(float_of_bits(table->result[row]), 1.0F);
    if (is_shown || is_coloured)
        table->offset[row] = step->sprite | (uint32_t)(brightness * full_shade) << 16;
    else if (step->is_first)
        table->offset[row] = 0;
}

RULE Sprite sprite_of_row(const Custom *custom, const View *view, size_t row)
{
    Sprite sprite = step_table(custom)->offset[row];
    return sprite && custom->step.shows_trait
               ? view_colour_by_trait(view, sprite, view_stored_trait(view, row, 0))
               : sprite;
}

RULE double agent_axis(const Custom *custom, const EcoAgent *agent, int axis)
{
    return custom->is_grid ? agent->at[axis].whole + (axis < 2 ? 0.5 : 0)
                           : (double)agent->at[axis].real;
}

RULE Position position_of(const Custom *custom, const EcoAgent *agent)
{
    return LITERAL(Position, agent_axis(custom, agent, 0), agent_axis(custom, agent, 1),
                   agent_axis(custom, agent, 2));
}

/* In a cube, nearer agents are brighter. */
RULE void draw_agent(const Custom *custom, const View *view, uint32_t *words, size_t row)
{
    Sprite sprite = IS_IN_USE(custom, row) ? sprite_of_row(custom, view, row) : 0;
    if (!sprite)
        return;
    Position at = position_of(custom, agent_at(step_table(custom), row));
    if (custom->is_cube) {
        at = project_point(&view->projection, at);
        double distance = 1 - CLAMP(at.z / (double)custom->eco.side[2], 0.0, 1.0);
        sprite -= (uint32_t)(0.6 * distance * sprite_shade(sprite)) << 16;
    }
    view_plot(view, words, at.x, at.y, sprite);
}

/* Under a plane, a sample may be smaller than a cell. It then shows the cell that it starts in. */
RULE void draw_cells(const Custom *custom, const View *view, uint32_t *words, size_t sample)
{
    uint32_t width = (uint32_t)custom->eco.cells[0];
    uint32_t height = (uint32_t)custom->eco.cells[1];
    CellRect rect = view_sample_cells(view, sample, width, height);
    if (!custom->is_grid && view->kind != VIEW_HISTOGRAM) {
        rect.right = MIN(MAX(rect.right, rect.left + 1), width);
        rect.bottom = MIN(MAX(rect.bottom, rect.top + 1), height);
    }
    for (size_t y = rect.top; y < rect.bottom; y++) {
        for (size_t x = rect.left; x < rect.right; x++) {
            Sprite sprite = sprite_of_row(custom, view, y * width + x);
            if (sprite)
                view_add(view, words, sample, sprite, 1);
        }
    }
}
