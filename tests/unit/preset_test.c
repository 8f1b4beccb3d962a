/* Tests reading and writing presets, and applying their schedules. */
#include "config/preset_file.h"
#include "tests/support/worlds.h"

#include <stdlib.h>

static bool load(Preset *preset, const char *text, Error *error)
{
    return preset_parse(preset, "p.ini", text, strlen(text), error) && preset_check(preset, error);
}

/* Parses a preset and writes it back as text. The caller frees the result. */
static char *normalised(const char *text)
{
    Error error;
    Preset preset;
    cr_assert(load(&preset, text, &error), "%s in:\n%s", error.text, text);
    size_t size = 0;
    char *written = file_write_to_string(preset_put, &preset, &size, &error);
    preset_free(&preset);
    return written;
}

static void expect_same_preset(const char *a, const char *b)
{
    char *first = normalised(a);
    char *second = normalised(b);
    cr_expect_str_eq(first, second);
    free(first);
    free(second);
}

Test(preset, accepts_variations_in_spelling_spacing_and_order)
{
    const char *clean = "[preset]\nworld = boids\nticks = 1000000\n[params]\ncohesion = "
                        "0.5\nprey_vision = 200\ndrift = on\n[tick 10]\nconfusion = 1\n";
    static const char *const typed[] = {
        "\u00a0[preset]\nworld\u00a0=\u00a0boids\nticks=1e6\n[params]\ncohesion=.5\nprey_vision="
        "200\ndrift=on\n[tick\u00a010]\nconfusion=1\u00a0; c",
        "\xef\xbb\xbf[preset]\r\nworld=boids\r\nticks=1e6\r\n[params]\r\ncohesion=.5\r\nprey_"
        "vision=200\r\ndrift=yes\r\n[tick 10]\r\nconfusion=1",
        "  [ Preset ] ; hi\n\tWorld\t= BOIDS\n  ticks = 1000000 # c\n[PARAMS]\n  Cohesion = '0.5' "
        "; c\n  prey-vision = \"200\"\n  drift: True\n[Tick  10]\nconfusion = +1.0\n",
        "[tick 1e1]\nconfusion = 1\n# caf\xc3\xa9\n[params]\ncohesion = 5e-1\n[preset]\nticks = "
        "1000000\nworld = boids\n[params]\nprey_vision = 200\ndrift = 1\n[tick 3]\n",
    };
    for (size_t i = 0; i < COUNT_OF(typed); i++)
        expect_same_preset(clean, typed[i]);

    char commented[6000];
    snprintf(commented, sizeof commented, "; %5000s prey = 1\n%s", "", clean);
    expect_same_preset(clean, commented);
}

#define GRID "[preset]\nworld = predprey\n"
#define FLOCK "[preset]\nworld = boids\n"

Test(preset, an_error_names_the_line_the_cause_and_the_remedy)
{
    static const char *const cases[][2] = {
        {GRID "[params]\nprey_deth = 1",
         "p.ini:4: predprey has no parameter 'prey_deth' (did you mean 'prey_death'?)"},
        {GRID "[params]\nprey_death = 1.5",
         "p.ini:4: prey_death: 1.5 is outside 0 to 1 (the nearest valid is 1)"},
        {GRID "[params]\nwidth = 10.4",
         "p.ini:4: width: 10.4 is not a whole number (the nearest valid is 10)"},
        {GRID "[params]\nprey_death = 0,3", "p.ini:4: prey_death: '0,3' has a comma"},
        {GRID "[params]\nprey_death = nan", "p.ini:4: prey_death: 'nan' is not a number"},
        {GRID "[params]\nwidth = 0x10", "'0x10' is not a number"},
        {GRID "[params]\nwidth = 10 cells", "'10 cells' is not a number"},
        {GRID "[params]\nwidth = ; later", "p.ini:4: width: the value is missing"},
        {GRID "[params]\nwidth 10", "p.ini:4: expected KEY = VALUE"},
        {GRID "[params]\nwidth = 1\nWidth = 2", "p.ini:5: width is given twice (first on line 4)"},
        {GRID "[params]\nprey_density = 1",
         "p.ini:4: prey_density: 1 and predator_density = 0.05 add up"},
        {GRID "[parms]", "p.ini:3: there is no section 'parms' (did you mean 'params'?"},
        {GRID "[params] width = 3", "p.ini:3: expected a heading"},
        {GRID "tics = 3", "p.ini:3: there is no [preset] key 'tics' (did you mean 'ticks'?"},
        {GRID "seed = -1", "p.ini:3: seed: -1 is outside 0 to"},
        {GRID "seed = 18446744073709551616", "is outside 0 to 18446744073709551615"},
        {GRID "[tick soon]", "p.ini:3: expected [tick N]"},
        {GRID "[tick 5]\nwidth = 9", "p.ini:4: width cannot change during a run"},
        {GRID "[tick 5]\nprey_death = 0\n[tick 5]\nprey_death = 1",
         "p.ini:6: prey_death is given twice for tick 5"},
        {GRID "[tick 5]\npaint = pray 1 1 1",
         "p.ini:4: paint: there is no brush 'pray' (did you mean 'prey'?"},
        {GRID "[tick 5]\npaint = prey 1 1", "p.ini:4: paint: expected WHAT X Y RADIUS"},
        {GRID "[tick 5]\npaint = prey 300 1 1", "p.ini:4: paint: (300, 1) is outside the world"},
        {GRID "description = caf\xe9", "p.ini:3: this is not UTF-8 text"},
        {FLOCK "[params]\nprey_vision = 700",
         "p.ini:4: prey_vision: 700 is above prey_vision_max = 600 (the nearest valid is 600)"},
        {FLOCK "[tick 9]\nprey_speed = 2",
         "p.ini:4: at tick 9: prey_min_speed: 3 is above prey_speed"},
        {"[preset]\nworld = boid", "p.ini:2: there is no world 'boid' (did you mean 'boids'?"},
        {"[preset]\rworld = boids\r", "p.ini:1: lines end in a bare carriage return"},
        {"world = boids", "p.ini:1: 'world' comes before any heading"},
        {"", "p.ini: no world is named"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error = {0};
        Preset preset;
        cr_expect_not(load(&preset, cases[i][0], &error));
        cr_expect_eq(error.status, STATUS_BAD_INPUT);
        expect_contains(error.text, cases[i][1]);
        preset_free(&preset);
    }
}

Test(preset, is_written_so_that_it_reads_back_the_same)
{
    char *written =
        normalised(GRID "description = 'It''s \"#1\" ; really' ; not this\nexpect = "
                        "\"Waves\" roll on\nseed = 18446744073709551615\nhash = on\n"
                        "[params]\nprey_death = 0.1234567890123456\n[tick 9]\npaint = "
                        "prey 1 2 3\npaint = empty 1.5 2 0\n[tick 2]\nprey_death = 1e-9");
    expect_contains(written, "description = \"It's \"\"#1\"\" ; really\"\nexpect = \"\"\"Waves\"\" "
                             "roll on\"\nseed = 18446744073709551615\n");
    expect_contains(written, "prey_death = 0.1234567890123456\n");
    expect_contains(
        written,
        "[tick 2]\nprey_death = 1e-09\n\n[tick 9]\npaint = prey 1 2 3\npaint = empty 1.5 2 0\n");
    char *again = normalised(written);
    cr_expect_str_eq(written, again);
    free(written);
    free(again);
}

Test(schedule, an_entry_applies_after_its_tick_and_the_last_one_given_wins)
{
    Sim *sim = open_sim("predprey", 1, "prey_death@3=0 prey_death@3=1");
    advance(sim, 3);
    cr_expect_gt(column(sim, "prey"), 0);
    advance(sim, 1);
    cr_expect_eq(column(sim, "prey"), 0);
    sim_close(sim);
}

Test(schedule, live_edits_replay)
{
    Error error;
    Sim *edited = open_sim("hunt", 3, "confusion@140=0.1");
    const Param *gain = world_find_param(edited->preset.world, "cohesion_gain", &error);
    for (int i = 1; i <= 4; i++) {
        cr_assert(sim_edit(edited, (Edit){.param = gain, .value = 0.1 * i}, &error));
        advance(edited, i % 2 ? 0 : 110);
    }
    const Param *speed = world_find_param(edited->preset.world, "prey_speed", &error);
    cr_expect_not(sim_edit(edited, (Edit){.param = speed, .value = 1}, &error));

    Sim *replayed =
        open_sim("hunt", 3, "confusion@140=0.1 cohesion_gain=0.2 cohesion_gain@110=0.4");
    Sim *recorded = sim_open(&edited->preset, &reference_cpu, &error);
    advance(replayed, 220);
    advance(recorded, 220);
    cr_expect_eq(hash_of(edited), hash_of(replayed));
    cr_expect_eq(hash_of(edited), hash_of(recorded));
    sim_close(edited);
    sim_close(replayed);
    sim_close(recorded);
}
