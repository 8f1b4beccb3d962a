/* Opens and examines simulations. Each of these fails the test if it cannot do its job. */
#pragma once

#include "sim/sim.h"

#include <criterion/criterion.h>

/* One thread and the plain loops: what every other back end must agree with. */
extern const Hardware plain_cpu;

/* One thread, and the vector loops if the processor has them. */
Hardware fast_cpu(void);

/* `settings` are as for --set, with spaces between them. */
Preset checked_preset(const char *name, uint64_t seed, const char *settings);
Sim *open_on(const Hardware *hardware, const char *name, uint64_t seed, const char *settings);
Sim *open_sim(const char *name, uint64_t seed, const char *settings);

void advance(Sim *sim, uint64_t ticks);
Report report_of(Sim *sim);
double column(Sim *sim, const char *name);
uint64_t hash_of(Sim *sim);

/* Runs each small trial of each world on this and on plain_cpu. */
void expect_agreement(const Hardware *hardware);

/* The next of a seeded series, uniform from `low` to `high`. */
double uniform(unsigned *seed, double low, double high);

bool contains(const char *text, const char *part);

#define expect_contains(text, part) \
    cr_expect(contains(text, part), "expected \"%s\" in:\n%s", part, text)
