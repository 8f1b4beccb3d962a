/* A property test: whatever was done to a run, its folder's run.ini replays to its stats.csv. */
#include "store/run_start.h"
#include "tests/support/shell.h"

#include <inttypes.h>

TestSuite(replay, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = 600);

enum { RUNS_PER_CASE = 12, RESUMES = 5, STEPS = 12, MAX_OPTIONS = 8 };

/* Where possible, `key` is a parameter that affects what `brush` paints. */
typedef struct {
    const char *preset, *settings[4];
    const char *key, *brush;
    double low, high;
} Case;

static const Case cases[] = {
    {"hunt",
     {"prey=40", "predators=3", "settle_ticks=2", "hunt_ticks=19"},
     "prey_speed",
     "prey",
     4,
     9},
    {"predprey", {"width=40", "height=20"}, "prey_death", "predators", 0, 0.5},
    {"blobs", {"width=16", "height=16"}, "mutation_rate", "blobs", 0, 1},
    {"selection", {"population=20", "food=30"}, "regrow_ticks", "empty", 1, 9},
};

static unsigned seed = 1;

static int random_int(int count)
{
    return (int)uniform(&seed, 0, count);
}

/* Returns an argument for --set. `at` is "@TICK", or empty. */
static ShortText random_assignment(const Case *test, const char *at)
{
    ShortText text;
    int kind = random_int(6);
    double value = uniform(&seed, test->low, test->high);
    if (kind < 3)
        snprintf(text.text, sizeof text.text, "%s%s=%.*f", test->key, at, test->high > 1 ? 0 : 2,
                 value);
    else if (kind < 5)
        snprintf(text.text, sizeof text.text, "paint%s=%s %d 2 %d", at, test->brush, random_int(5),
                 random_int(4));
    else
        snprintf(text.text, sizeof text.text, "seed%s=%d", at, random_int(3));
    return text;
}

/* Makes a random edit, as the viewer does. A stroke may be refused because it changes nothing. */
static void edit_live(Run *run, const Case *test)
{
    Error error;
    Edit edit = {0};
    ShortText assignment = random_assignment(test, "");
    char *value = assignment.text;
    const char *key = strsep(&value, "=");
    cr_assert(edit_parse(&edit, run->sim->preset.world, key, value, &error), "%s", error.text);
    cr_assert(sim_edit(run->sim, edit, &error) || edit.kind == EDIT_PAINT, "%s", error.text);
}

/* Starts the run with a random schedule, or resumes it with random edits. */
static void start(Run *run, const Case *test, bool is_new)
{
    ShortText texts[MAX_OPTIONS];
    const char *assignments[COUNT_OF(test->settings) + MAX_OPTIONS];
    Request request = request_default();
    request.source = is_new ? test->preset : "run";
    request.out = "run";
    request.assignments = assignments;
    request.hardware = fast_cpu();
    request.ticks = 100000;
    request.hash = true;
    request.every = is_new ? 1 + 2 * (uint64_t)random_int(3) : NOT_GIVEN;
    request.has_seed = is_new;
    request.seed = seed;
    for (size_t i = 0; is_new && i < COUNT_OF(test->settings) && test->settings[i]; i++)
        assignments[request.assignment_count++] = test->settings[i];
    for (int i = random_int(MAX_OPTIONS); i-- > 0;) {
        texts[i] = random_assignment(
            test, is_new ? (const char *[]){"@0", "@7", "@30"}[random_int(3)] : "");
        assignments[request.assignment_count++] = texts[i].text;
    }
    Error error;
    cr_assert(run_start(run, &request, &error), "%s", error.text);
}

static uint64_t last_recorded_tick(const World *world)
{
    Error error;
    Directory folder;
    cr_assert(folder_open(&folder, "run", &error), "%s", error.text);
    uint64_t tick = stats_last_row(&folder, world, NOT_GIVEN).tick;
    directory_close(&folder);
    return tick;
}

static void take_random_step(Run *run, const Case *test)
{
    Error error;
    int kind = random_int(8);
    if (kind < 2 && !run_is_catching_up(run) && !run->sim->ended) {
        for (int edits = 1 + random_int(4); edits > 0; edits--)
            edit_live(run, test);
    }
    bool done = kind == 2   ? run_flush(run, &error)
                : kind == 3 ? run_save(run, &error)
                            : kind < 2 || run_advance(run, 1 + (uint64_t)random_int(9), &error);
    cr_assert(done, "%s", error.text);
}

/* Imitates a kill by closing the run without finishing it, and sometimes adding a partial row. */
static void run_until_stopped(const Case *test, int attempt, uint64_t *recorded)
{
    Run run;
    Error error;
    start(&run, test, attempt == 0);
    for (int step = 0; step < STEPS || (attempt == RESUMES && run_is_catching_up(&run)); step++)
        take_random_step(&run, test);
    bool is_killed = attempt < RESUMES && random_int(3) > 0;
    cr_assert(is_killed ? run_flush(&run, &error) : run_finish_recording(&run, &error), "%s",
              error.text);
    for (int step = is_killed ? random_int(4) : 0; step > 0; step--)
        take_random_step(&run, test);
    const World *world = run.sim->preset.world;
    run_close(&run);
    if (is_killed && random_int(2))
        must_succeed("printf 99999,1 >>run/stats.csv");
    cr_assert_geq(last_recorded_tick(world), *recorded, "%s lost rows", test->preset);
    *recorded = last_recorded_tick(world);
}

Test(replay, run_ini_gives_stats_csv_after_any_edits_kills_and_resumes)
{
    for (size_t i = 0; i < RUNS_PER_CASE * COUNT_OF(cases); i++) {
        uint64_t recorded = 0;
        for (int attempt = 0; attempt <= RESUMES; attempt++)
            run_until_stopped(&cases[i % COUNT_OF(cases)], attempt, &recorded);
        must_succeed("ecotone run run/run.ini --ticks %" PRIu64
                     " | diff - run/stats.csv || { cat run/run.ini; false; }; rm -r run",
                     recorded);
    }
}
