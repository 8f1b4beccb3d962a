/* Helpers to open and examine simulations. Each fails the test on an error. */
#pragma once

#include "sim/sim.h"

#include <criterion/criterion.h>

/* One thread without SIMD: the reference that every other back end must agree with. */
extern const Hardware reference_cpu;

/* One thread, with SIMD if the processor has it. */
Hardware fast_cpu(void);

/* `settings` is a list of --set assignments, separated by spaces. */
Preset checked_preset(const char *name, uint64_t seed, const char *settings);
Sim *open_sim_on(const Hardware *hardware, const char *name, uint64_t seed, const char *settings);
Sim *open_sim(const char *name, uint64_t seed, const char *settings);

void advance(Sim *sim, uint64_t ticks);
Report report_of(Sim *sim);
double column(Sim *sim, const char *name);
uint64_t hash_of(Sim *sim);

/* Checks that each world's small trials give the same results on `hardware` as on reference_cpu. */
void expect_agreement(const Hardware *hardware);

/* Returns a uniform random number from `low` to `high`, and advances `seed`. */
double uniform(unsigned *seed, double low, double high);

bool contains(const char *text, const char *part);

#define expect_contains(text, part) \
    cr_expect(contains(text, part), "expected \"%s\" in:\n%s", part, text)
