#include "core/brush.h"

bool brushes_apply(const Brushes *brushes, const Painter *painter, double width, double height)
{
    const Stroke *stroke = painter->stroke;
    if (!brushes->paint_cell)
        return brushes->paint[stroke->brush](painter);
    CellRect rect =
        cells_around(stroke->x, stroke->y, stroke->radius, (uint32_t)width, (uint32_t)height);
    bool changed = false;
    for (uint32_t y = rect.top; y < rect.bottom; y++) {
        for (uint32_t x = rect.left; x < rect.right; x++)
            changed |= stroke_covers(stroke, x, y) && brushes->paint_cell(painter, x, y);
    }
    return changed;
}

RandomDraw painter_draw(const Painter *painter, uint32_t purpose, uint32_t id)
{
    return random_draw(painter->tick, purpose, id, painter->stroke->serial);
}

bool stroke_is_inside(const Stroke *stroke, double width, double height, Error *error)
{
    return (stroke->x >= 0 && stroke->x <= width && stroke->y >= 0 && stroke->y <= height) ||
           error_input(error, "paint: (%g, %g) is outside the world, which is %g by %g", stroke->x,
                       stroke->y, width, height);
}

bool stroke_covers(const Stroke *stroke, double x, double y)
{
    double dx = x - stroke->x;
    double dy = y - stroke->y;
    return dx * dx + dy * dy <= stroke->radius * stroke->radius;
}

uint32_t stroke_count(const Stroke *stroke, double spacing)
{
    double across = stroke->radius / spacing;
    return (uint32_t)MIN(1 + M_PI * across * across, MAX_AGENTS_PER_STROKE);
}

Position stroke_random_point(const Stroke *stroke, RandomDraw draw)
{
    double distance = stroke->radius * sqrt((double)random_unit(draw.word[0]));
    Vec2 direction = exact_direction(draw.word[1]);
    return (Position){stroke->x + distance * (double)direction.x,
                      stroke->y + distance * (double)direction.y,
                      stroke->radius * (2 * (double)random_unit(draw.word[2]) - 1)};
}

uint64_t stroke_cutoff(uint64_t (*rank)(const Painter *painter, size_t row), const Painter *painter,
                       size_t rows, size_t count)
{
    uint64_t lowest[MAX_AGENTS_PER_STROKE + 1] = {0}; /* ascending */
    size_t kept = 0;
    for (size_t row = 0; row < rows; row++) {
        uint64_t next = rank(painter, row);
        size_t slot = kept;
        for (; slot > 0 && lowest[slot - 1] > next; slot--)
            lowest[slot] = lowest[slot - 1];
        lowest[slot] = next;
        kept = MIN(kept + 1, count);
    }
    return kept ? lowest[kept - 1] + 1 : 0;
}
