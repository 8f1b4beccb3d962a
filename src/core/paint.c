#include "core/paint.h"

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

uint64_t stroke_cutoff(uint64_t (*rank)(const void *context, size_t row), const void *context,
                       size_t rows, size_t count)
{
    uint64_t lowest[MAX_AGENTS_PER_STROKE + 1] = {0}; /* ascending */
    size_t kept = 0;
    for (size_t row = 0; row < rows; row++) {
        uint64_t next = rank(context, row);
        size_t slot = kept;
        for (; slot > 0 && lowest[slot - 1] > next; slot--)
            lowest[slot] = lowest[slot - 1];
        lowest[slot] = next;
        kept = MIN(kept + 1, count);
    }
    return kept ? lowest[kept - 1] + 1 : 0;
}
