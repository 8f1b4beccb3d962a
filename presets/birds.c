/* Each bird turns toward the birds that it sees, matches their headings, and avoids the closest. */
#include <ecotone.h>

WORLD("Birds that form flocks", PLANE, TORUS, 150 * p->scale)

PARAMS((float, vision, 15, 0, 75, "how far a bird sees"),
       (float, cohere, 0.03, 0, 1, "pull toward the birds in view"),
       (float, match, 0.05, 0, 1, "pull toward their headings"),
       (float, separate, 0.015, 0, 1, "push away from those that are too close"),
       (float, separation, 1, 0, 75, "the distance that is too close"),
       (int, scale, 1, 1, 1000, "multiplies the side, at the same density"))

AGENTS(birds, 400 * p->scale * p->scale, "v", CYAN,
       (Vec, heading, "where it flies, at a speed of 1"),
       (int, seen, "birds in view"))

MEAN(birds, heading_x, "mean heading along x", me->heading.x)
MEAN(birds, heading_y, "mean heading along y", me->heading.y)
VALUE(polarisation, "length of the mean heading", length(vec(world->heading_x, world->heading_y)))
MEAN(birds, in_view, "mean number of birds in view", me->seen)

START(birds) { me->heading = random_direction(); }

RULE(birds, fly)
{
    Vec pull = vec(0, 0);
    int seen = 0;
    NEAR(birds, other, p->vision) {
        Vec offset = offset_to(other);
        bool is_close = dot(offset, offset) < p->separation * p->separation;
        pull = add(pull, times(offset, is_close ? p->cohere - p->separate : p->cohere));
        pull = add(pull, times(other->heading, p->match));
        seen++;
    }
    me->seen = seen;
    me->heading = unit(add(me->heading, times(pull, 1.0 / max(seen, 1))));
    move(me, me->heading);
}
