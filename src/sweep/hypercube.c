#include "sweep/hypercube.h"

#include "core/random.h"

enum { SHUFFLE_ROUNDS = 8, VALUE_DIGITS = 9 };

/* A position is refined until its stratum is narrower than the digits of a value. */
#define FINEST_STRATA ((uint64_t)1 << 40)

typedef struct {
    uint64_t seed;
    uint32_t dimension, level;
} Draws;

static uint32_t draw(Draws draws, uint64_t item, uint32_t part)
{
    return random_draw((Tick){draws.seed, item}, draws.dimension, draws.level, part).word[0];
}

/* A random permutation of 0 to count - 1: a Feistel network, repeated until it is in range. */
static uint64_t shuffle(Draws draws, uint64_t index, uint64_t count)
{
    int bits = 1;
    while (count > (uint64_t)1 << 2 * bits)
        bits++;
    uint64_t mask = ((uint64_t)1 << bits) - 1;
    do {
        for (uint32_t round = 1; round <= SHUFFLE_ROUNDS; round++)
            index = (index & mask) << bits |
                    (((index >> bits) + draw(draws, index & mask, round)) & mask);
    } while (index >= count);
    return index;
}

/* Level 0 is a Latin hypercube whose size is the odd part of the count. Each later level splits
 * every stratum in two. A draw says which half its point is in, and a new point takes the other. */
static double unit_position(Draws draws, uint64_t point, uint64_t count)
{
    uint64_t strata = count >> __builtin_ctzll(count);
    for (; strata <= point; strata *= 2)
        draws.level++;
    uint64_t stratum = 0;
    if (draws.level == 0) {
        stratum = shuffle(draws, point, strata);
    } else {
        uint64_t parent = shuffle(draws, point - strata / 2, strata / 2);
        stratum = 2 * parent + 1 - draw(draws, parent, 0) % 2;
    }
    for (; strata < FINEST_STRATA; strata *= 2) {
        draws.level++;
        stratum = 2 * stratum + draw(draws, stratum, 0) % 2;
    }
    return ((double)stratum + 0.5) / (double)strata;
}

double hypercube_value(const Axis *axis, uint64_t seed, uint32_t dimension, uint64_t point,
                       uint64_t count)
{
    bool is_whole = axis_is_whole(axis);
    double share = unit_position((Draws){seed, dimension}, point, count);
    double end = axis->to + is_whole;
    double value = axis->is_logarithmic ? axis->from * pow(end / axis->from, share)
                                        : axis->from + (end - axis->from) * share;
    value = is_whole ? floor(value) : text_round(value, VALUE_DIGITS);
    return CLAMP(value, axis->from, axis->to);
}
