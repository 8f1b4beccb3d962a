/* Writing and parsing checkpoints in memory: damage, impossible values and added fields. */
#include "store/checkpoint_container.h"
#include "store/checkpoint_file.h"
#include "store/run_request.h"
#include "tests/support/worlds.h"
#include "worlds/registry.h"

#include <stdlib.h>

typedef struct {
    char *bytes;
    size_t size;
} Saved;

static Saved save(const Checkpoint *checkpoint)
{
    Saved saved = {0};
    FILE *file = open_memstream(&saved.bytes, &saved.size);
    cr_assert(checkpoint_write(checkpoint, file));
    fclose(file);
    return saved;
}

static Checkpoint checkpoint_of(Sim *sim)
{
    Error error;
    Checkpoint checkpoint;
    cr_assert(sim_checkpoint(sim, &checkpoint, &error));
    return checkpoint;
}

/* Frees the bytes. */
static void expect_refusal(Saved saved, const char *cause)
{
    Error error = {0};
    Checkpoint loaded;
    cr_expect_not(checkpoint_parse(&loaded, "a.ckpt", saved.bytes, saved.size, &error));
    cr_expect_eq(error.status, STATUS_BAD_INPUT);
    expect_contains(error.text, "a.ckpt: ");
    expect_contains(error.text, cause);
    free(saved.bytes);
}

Test(checkpoint, each_of_200_damaged_checkpoints_is_refused)
{
    unsigned seed = 1;
    for (const World *const *world = worlds; *world; world++) {
        Sim *sim = open_sim((*world)->main_preset, 1, "");
        advance(sim, 130);
        Checkpoint checkpoint = checkpoint_of(sim);
        for (int i = 0; i < 50; i++) {
            Saved saved = save(&checkpoint);
            size_t at = (size_t)uniform(&seed, 0, i % 5 == 0 ? 40 : (double)saved.size - 16);
            if (i % 5 == 1)
                saved.size = at;
            else if (i % 5 == 2)
                memset(saved.bytes + at, 0x55, 16);
            else
                saved.bytes[at] = (char)(saved.bytes[at] ^ 1 << i % 8);
            expect_refusal(saved, "checkpoint");
        }
        sim_close(sim);
    }
}

static Saved wrap(uint32_t version, const void *content, size_t size)
{
    Saved saved = {0};
    FILE *file = open_memstream(&saved.bytes, &saved.size);
    cr_assert(container_write(file, version, &(ByteRange){content, size}, 1));
    fclose(file);
    return saved;
}

Test(checkpoint, foreign_newer_and_absurd_files_are_refused_by_name)
{
    expect_refusal((Saved){strdup("tick,prey\n"), 10}, "not an ecotone checkpoint");
    expect_refusal((Saved){strdup(""), 0}, "cut short");
    expect_refusal(wrap(CHECKPOINT_VERSION + 1, "", 0), "needs a newer one");
    expect_refusal(wrap(CHECKPOINT_VERSION, &(uint64_t){1000000}, 8), "table of contents");
    Saved saved = wrap(CHECKPOINT_VERSION, "", 0);
    saved.bytes[22] = 1;
    expect_refusal(saved, "checksum is wrong");

    Sim *sim = open_sim("hunt", 1, "");
    Checkpoint checkpoint = checkpoint_of(sim);
    Error error;
    checkpoint.preset.params.value[world_find_param(sim->preset.world, "prey", &error)->index] =
        6e7;
    expect_refusal(save(&checkpoint), "'prey.id' is missing, or has the wrong size");
    sim_close(sim);
}

Test(checkpoint, values_that_no_run_could_hold_are_refused)
{
    static const char *const cases[][2] = {
        {"hunt", "prey.id"},       {"hunt", "prey.vx"},        {"hunt", "alive"},
        {"hunt", "prey_genes"},    {"hunt", "predators"},      {"hunt", "hunter_genes"},
        {"hunt", "ledger"},        {"predprey", "prey"},       {"predprey", "predators"},
        {"blobs", "energy"},       {"blobs", "grass"},         {"blobs", "egg_state"},
        {"selection", "extent"},   {"selection", "organisms"}, {"selection", "food_id"},
        {"selection", "calendar"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sim *sim = open_sim(cases[i][0], 1, "");
        const Field *field = sim->host.layout->fields.row;
        while (strcmp(field->name, cases[i][1]) != 0)
            field++;
        memset(state_array(&sim->host, field), 0xff, field->size);
        Checkpoint checkpoint = checkpoint_of(sim);
        char cause[100];
        snprintf(cause, sizeof cause, "'%s' holds a value that no run could", field->name);
        expect_refusal(save(&checkpoint), cause);
        sim_close(sim);
    }
}

/* A later version of a world, whose struct ends with one more array. */
typedef struct {
    World world;
    Field fields[MAX_FIELDS], *added;
} ExtendedWorld;

static void extend_world(ExtendedWorld *extended, const World *old, FieldRole role,
                         const uint32_t *default_row)
{
    Layout *layout = &extended->world.layout;
    extended->world = *old;
    memcpy(extended->fields, layout->fields.row, layout->fields.count * sizeof(Field));
    layout->fields.row = extended->fields;
    extended->added = &extended->fields[layout->fields.count++];
    *extended->added = (Field){"parent", layout->size, sizeof(uint32_t), 0, role, default_row};
    layout->size += sizeof(void *);
}

/* Frees the bytes. */
static bool parse_as(const ExtendedWorld *extended, Checkpoint *loaded, Saved saved, Error *error)
{
    bool parsed =
        checkpoint_parse_as(&extended->world, loaded, "a", saved.bytes, saved.size, error);
    free(saved.bytes);
    return parsed;
}

Test(checkpoint, a_field_that_an_older_file_lacks_gets_its_default_or_is_refused)
{
    for (const World *const *world = worlds; *world; world++) {
        Sim *sim = open_sim((*world)->main_preset, 1, "");
        Checkpoint old = checkpoint_of(sim);
        ExtendedWorld extended;
        Checkpoint loaded;
        Error error;
        extend_world(&extended, *world, FIELD_STATE, NULL);
        cr_expect_not(parse_as(&extended, &loaded, save(&old), &error));
        expect_contains(error.text, "'parent' is missing");

        extend_world(&extended, *world, FIELD_STATE, &(const uint32_t){77});
        cr_assert(parse_as(&extended, &loaded, save(&old), &error), "%s", error.text);
        const uint32_t *parents = state_array(&loaded.state, extended.added);
        cr_expect(parents[0] == 77 && parents[loaded.state.rows[0] - 1] == 77);
        cr_expect_neq(state_hash(&loaded.state), hash_of(sim));
        checkpoint_free(&loaded);
        sim_close(sim);
    }
}

Test(checkpoint, an_unhashed_field_is_saved_and_leaves_the_hash_alone)
{
    Sim *sim = open_sim("blobs", 1, "");
    Checkpoint old = checkpoint_of(sim);
    ExtendedWorld extended;
    Checkpoint first;
    Checkpoint second;
    Error error;
    extend_world(&extended, sim->preset.world, FIELD_UNHASHED, &(const uint32_t){0});
    cr_assert(parse_as(&extended, &first, save(&old), &error), "%s", error.text);
    ((uint32_t *)state_array(&first.state, extended.added))[3] = 42;
    cr_assert(parse_as(&extended, &second, save(&first), &error), "%s", error.text);
    cr_expect_eq(((uint32_t *)state_array(&second.state, extended.added))[3], 42);
    cr_expect_eq(state_hash(&second.state), hash_of(sim));
    checkpoint_free(&first);
    checkpoint_free(&second);
    sim_close(sim);
}

Test(checkpoint, paint_at_its_own_tick_is_applied_just_once)
{
    Error error;
    Sim *sim = open_sim("blobs", 1, "");
    advance(sim, 5);
    cr_assert(sim_edit(sim, (Edit){EDIT_PAINT, .stroke = {2, 9, 9, 5}}, &error));
    cr_assert(sim_edit(sim, (Edit){EDIT_PAINT, .stroke = {3, 9, 9, 3}}, &error));
    Checkpoint checkpoint = checkpoint_of(sim);
    Saved saved = save(&checkpoint);
    cr_assert(sim_edit(sim, (Edit){EDIT_PAINT, .stroke = {0, 30, 9, 5}}, &error));

    cr_assert(checkpoint_parse(&checkpoint, "a", saved.bytes, saved.size, &error), "%s",
              error.text);
    Sim *resumed = sim_resume(&sim->preset, &checkpoint, &reference_cpu, &error);
    cr_expect_eq(hash_of(resumed), hash_of(sim));
    checkpoint_free(&checkpoint);
    free(saved.bytes);
    sim_close(resumed);
    sim_close(sim);
}

Test(checkpoint, the_whole_boids_study_fits_the_default_budget)
{
    Sim *sim = open_sim("hunt", 1, "");
    advance(sim, 550);
    Checkpoint checkpoint = checkpoint_of(sim);
    Saved saved = save(&checkpoint);
    cr_expect_lt(520 * (saved.size + 4096), request_default().save_options.budget);
    free(saved.bytes);
    sim_close(sim);
}
