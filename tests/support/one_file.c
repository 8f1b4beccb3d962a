#include "tests/support/one_file.h"

Sim *open_source(const char *source, const char *settings)
{
    write_file("w.c", source);
    return open_sim("w.c", 1, settings);
}

double field_of(Sim *sim, size_t kind, size_t row, const char *name)
{
    Error error;
    Population population = sim_population(sim, &error);
    cr_assert(population.state && row < population_rows(&population, kind));
    Agent agent = population_agent(&population, kind, row);
    EACH_ROW (attribute, agent.kind->attributes) {
        if (strcmp(attribute->name, name) == 0)
            return agent.kind->exists(agent) ? attribute_value(attribute, agent) : (double)NAN;
    }
    cr_assert_fail("there is no attribute %s", name);
    return 0;
}
