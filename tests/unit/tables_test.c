/* The assumptions that the rest of the program makes about every world's tables. */
#include "config/catalogue.h"
#include "core/dump.h"
#include "core/validate_state.h"
#include "tests/support/worlds.h"
#include "worlds/registry.h"

static void check_param(const World *world, const Param *param)
{
    Error error;
    double value = NAN;
    cr_assert(param->name && param->unit && param->help, "%s has an empty row", world->name);
    cr_expect(param_parse(param, param_format(param, param->initial).text, &value, &error), "%s",
              error.text);
    cr_expect_eq(value, param->initial, "%s", param->name);
    cr_expect_eq(world_find_param(world, param->name, &error), param);
    cr_expect(!param->at_least || world_find_param(world, param->at_least, &error));
    cr_expect(!param->at_most || world_find_param(world, param->at_most, &error));
    cr_expect(param->step > 0 && param->index < world->params.count, "%s", param->name);
    cr_expect_leq(strlen(param->help), 78, "the help of %s does not fit the screen", param->name);
}

static bool has_column(const World *world, const char *name)
{
    return !name || world_find_column(world, name) >= 0;
}

Test(tables, figures_name_real_columns)
{
    for (const World *const *world = worlds; *world; world++) {
        cr_assert_leq((*world)->figures.count, MAX_COLUMNS);
        for (size_t i = 0; i < (*world)->figures.count * MAX_SERIES; i++) {
            const Figure *figure = &(*world)->figures.row[i / MAX_SERIES];
            cr_expect(has_column(*world, figure->x) &&
                          has_column(*world, figure->curves[i % MAX_SERIES]),
                      "%s", figure->name);
        }
    }
}

Test(tables, headlines_traits_and_duels_name_real_columns)
{
    for (const World *const *each = worlds; *each; each++) {
        const World *world = *each;
        for (size_t i = 0; i < MAX_HEADLINES; i++)
            cr_expect(has_column(world, world->headlines[i]), "%s", world->headlines[i]);
        for (size_t i = 0; i < world_trait_count(world); i++)
            cr_expect(has_column(world, world_trait(world, i)->mean), "%s",
                      world_trait(world, i)->name);
        cr_expect(!world->duel_rules || has_column(world, world->duel_rules->score));
        cr_expect(world->shape == SHAPE_GRID || world->species.row[0].column >= 0);
    }
}

Test(tables, are_consistent)
{
    for (const World *const *each = worlds; *each; each++) {
        const World *world = *each;
        cr_assert(world->params.count <= MAX_PARAMS && world->columns.count <= MAX_COLUMNS);
        cr_assert(world->species.count <= MAX_SPECIES && world->layout.fields.count <= MAX_FIELDS);
        cr_assert(world->layout.size <= MAX_STRUCT_BYTES &&
                  world->agents->kinds.count <= MAX_KINDS);
        cr_expect(world->charts.count > 0 && !world->charts.row[0].by_generation);
        cr_expect(world_trait_count(world) <= MAX_TRAITS && world_brush_count(world) > 0);
        cr_expect((!world->duel_rules || world->milestone) && (!world->resize || world->grow));
        cr_expect_not_null(catalogue_find(world->main_preset));
        for (size_t i = 0; i < world->params.count; i++)
            check_param(world, &world->params.row[i]);
        for (size_t i = 0; i < world->species.count; i++) {
            const Species *species = &world->species.row[i];
            cr_expect_eq(wcslen(species->glyphs), strlen(species->ascii));
            for (size_t j = 0; j < i; j++)
                cr_expect_null(strpbrk(species->ascii, world->species.row[j].ascii),
                               "without colour, %s look like %s", species->name,
                               world->species.row[j].name);
        }
    }
}

Test(tables, each_attribute_is_either_stored_or_computed_in_one_way)
{
    for (const World *const *world = worlds; *world; world++) {
        for (size_t kind = 0; kind < (*world)->agents->kinds.count; kind++) {
            for (size_t i = 0; i < (*world)->agents->kinds.row[kind].attributes.count; i++) {
                const Attribute *row = &(*world)->agents->kinds.row[kind].attributes.row[i];
                cr_expect_eq((row->storage.stride > 0) + !!row->compute + !!row->text, 1,
                             "%s of %s", row->name, (*world)->name);
            }
        }
    }
}

Test(tables, each_dump_column_has_help)
{
    for (const World *const *world = worlds; *world; world++) {
        DumpColumns columns;
        dump_find_columns(&columns, *world);
        cr_assert(columns.count > 0 && columns.count < MAX_DUMPED);
        for (size_t i = 0; i < columns.count; i++)
            cr_expect_not_null(columns.column[i]->help, "%s", columns.column[i]->name);
    }
}

Test(tables, every_preset_explains_itself_and_has_a_stop)
{
    Error error;
    Catalogue catalogue;
    cr_assert(catalogue_open(&catalogue, &error), "%s", error.text);
    cr_expect_str_eq(catalogue.listing[0].preset.name, "hunt");
    for (size_t i = 0; i < catalogue.count && !catalogue.listing[i].preset.world->source; i++) {
        Preset *preset = &catalogue.listing[i].preset;
        cr_expect(preset_check(preset, &error), "%s", error.text);
        cr_expect(preset->description && preset->expect, "%s", preset->name);
        cr_expect(preset->ticks != NOT_GIVEN ||
                      world_plan(preset->world, &preset->params).generation_ticks,
                  "%s", preset->name);
    }
    catalogue_close(&catalogue);
}

/* Returns false if the settings are refused, or are too large for a quick test. */
static bool runs_cleanly(Preset *preset)
{
    Error error;
    if (!preset_check(preset, &error) || world_plan(preset->world, &preset->params).tick_cost > 2e6)
        return false;
    Hardware hardware = fast_cpu();
    Sim *sim = sim_open(preset, &hardware, &error);
    cr_assert_not_null(sim, "%s", error.text);
    advance(sim, 8);
    Report report = report_of(sim);
    for (size_t i = 0; i < preset->world->columns.count; i++)
        cr_assert(!isinf(report.value[i]) && !(report.value[i] < 0), "%s",
                  preset->world->columns.row[i].name);
    const char *fault = find_invalid_field(preset->world, &sim->host, sim->tick);
    cr_assert_null(fault, "%s would not load again", fault);
    sim_close(sim);
    return true;
}

/* The sanitizer build is what makes this a strong test. */
static bool runs_at_extremes(const World *world, size_t first, size_t second, int ends)
{
    Preset preset = checked_preset(
        world->main_preset, 1,
        strcmp(world->name, "boids") == 0 ? "prey=40 predators=4 settle_ticks=1 hunt_ticks=3" : "");
    const Param *pair[] = {&world->params.row[first], &world->params.row[second]};
    for (int i = 0; i < 2; i++)
        preset.params.value[pair[i]->index] = ends >> i & 1 ? pair[i]->max : pair[i]->min;
    bool ran = runs_cleanly(&preset);
    preset_free(&preset);
    return ran;
}

Test(tables, every_pair_of_extremes_works_or_is_refused)
{
    for (const World *const *world = worlds; *world; world++) {
        size_t count = (*world)->params.count;
        size_t ran = 0;
        for (size_t i = 0; i < count * count * 4; i++) {
            if (i / 4 / count < i / 4 % count)
                ran += runs_at_extremes(*world, i / 4 / count, i / 4 % count, i % 4);
        }
        cr_expect_gt(ran, count * count / 2, "%s", (*world)->name);
    }
}

Test(tables, a_whole_value_beyond_64_bits_is_printed_as_a_real)
{
    const Attribute whole = {.storage.type = TYPE_UINT64};
    cr_expect(strcmp(attribute_format_value(&whole, 0x1p62).text, "4611686018427387904") == 0);
    cr_expect(strcmp(attribute_format_value(&whole, 0x1p64).text, "1.84467441e+19") == 0);
}
