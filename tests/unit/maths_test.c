/* Tests the reproducible maths functions, random numbers and moments. */
#include "core/moments.h"
#include "tests/support/worlds.h"

Test(maths, direction_is_close_to_libm)
{
    double worst = 0;
    for (uint64_t angle = 0; angle <= UINT32_MAX; angle += 65521) {
        Vec2 direction = exact_direction((uint32_t)angle);
        double radians = (double)angle * M_PI / 0x1p31;
        worst = fmax(worst,
                     hypot((double)direction.x - cos(radians), (double)direction.y - sin(radians)));
    }
    cr_expect_lt(worst, 2e-7);
}

Test(maths, log_is_close_to_libm)
{
    double worst = 0;
    for (uint32_t i = 1; i <= 1 << 24; i += 97) {
        float value = (float)i * 0x1p-24F;
        worst = fmax(worst, fabs((double)exact_log(value) / log((double)value) - 1));
    }
    cr_expect_lt(worst, 1e-6);
    cr_expect_eq(exact_log(1), 0);
}

Test(maths, compass_points_follow_the_angle)
{
    for (uint32_t point = 0; point < 8; point++) {
        for (int side = -1; side <= 1; side++) {
            double radians = (point + 0.45 * side) * M_PI / 4;
            cr_expect_eq(compass_point((float)cos(radians), (float)sin(radians)), point);
        }
    }
}

Test(random, normal_draws_have_a_normal_shape)
{
    enum { DRAWS = 200000 };
    double sum = 0;
    double squares = 0;
    double tails = 0;
    for (uint32_t i = 0; i < DRAWS; i++) {
        RandomDraw draw = random_draw((Tick){1, 2}, 3, i, 0);
        double value = (double)random_normal(draw.word[0], draw.word[1]);
        sum += value;
        squares += value * value;
        tails += fabs(value) > 2;
    }
    cr_expect_float_eq(sum / DRAWS, 0, 0.01);
    cr_expect_float_eq(squares / DRAWS, 1, 0.015);
    cr_expect_float_eq(tails / DRAWS, 0.0455, 0.002);
    cr_expect(isfinite(random_normal(0, 0)) && isfinite(random_normal(UINT32_MAX, 0)));
}

Test(random, every_part_of_the_key_changes_the_draw)
{
    const uint64_t high = 1ULL << 32;
    RandomDraw draws[] = {
        random_draw((Tick){0, 0}, 0, 0, 0),    random_draw((Tick){1, 0}, 0, 0, 0),
        random_draw((Tick){high, 0}, 0, 0, 0), random_draw((Tick){0, 1}, 0, 0, 0),
        random_draw((Tick){0, high}, 0, 0, 0), random_draw((Tick){0, 0}, 1, 0, 0),
        random_draw((Tick){0, 0}, 0, 1, 0),    random_draw((Tick){0, 0}, 0, 0, 1)};
    for (size_t i = 0; i < COUNT_OF(draws); i++) {
        for (size_t j = 0; j < i; j++)
            cr_expect_neq(draws[i].word[0], draws[j].word[0]);
    }
}

Test(random, chances_of_0_and_1_are_certain)
{
    cr_expect_not(random_happens(0, chance_of(0)));
    cr_expect(random_happens(UINT32_MAX, chance_of(1)));
}

Test(moments, give_the_mean_and_standard_deviation)
{
    float scale = moments_scale(600);
    Moments moments = {0};
    cr_expect(isnan(moments_mean(&moments, scale)) && isnan(moments_deviation(&moments, scale)));
    for (int i = 0; i < 1000000; i++)
        moments_add(&moments, i % 2 ? 600 : 599, scale);
    cr_expect_eq(moments_mean(&moments, scale), 599.5);
    cr_expect_eq(moments_deviation(&moments, scale), 0.5);
}
