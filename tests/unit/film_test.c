/* Tests films, through the built program and through the pixels of a frame. */
#include "tests/support/shell.h"
#include "tui/film/film_frame.h"

#include <png.h>

TestSuite(film, .init = enter_scratch_folder, .fini = leave_scratch_folder);

Test(film, the_bytes_are_the_same_on_any_threads_and_from_a_stored_run)
{
    static const char *const cases[][2] = {
        {"hunt --set prey=9000", "--view orbit --colour cohesion"},
        {"predprey --set width=900", "--versus prey_death=0.5"},
        {"blobs", "--colour founder"},
        {"selection-large", "--start 2"},
        {"wolfsheep", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        must_succeed(
            "rm -rf r; source='%s --seed 1 --ticks 6'; film='ecotone film %s --size 128 --every "
            "2'; "
            "$film $source --threads 1 --no-vector --out a.gif; $film $source --threads 2 --out "
            "b.gif; cmp a.gif b.gif; "
            "ecotone run $source --no-plots --out r; $film r --out c.gif; cmp a.gif c.gif; "
            "$film $source --seed 2 --out d.gif; ! cmp -s a.gif d.gif",
            cases[i][0], cases[i][1]);
}

Test(film, a_still_shows_each_cell_where_it_is)
{
    expect_contains(must_succeed("ecotone film predprey --set width=8 --set height=4 --set "
                                 "prey_density=0 --set predator_density=0 "
                                 "--set 'paint@0=predators 7 3 0' --ticks 5 --every 2 --size 256 "
                                 "--stills s; ls s | xargs")
                        ->out,
                    "00000.png 00001.png 00002.png 00003.png\n");
    static uint8_t rgb[400 * 400][3];
    png_image png = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&png, "s/00000.png") &&
              (size_t)png.width * png.height < COUNT_OF(rgb));
    cr_expect(png.width % 2 == 0 && png.height % 2 == 0);
    png.format = PNG_FORMAT_RGB;
    cr_assert(png_image_finish_read(&png, NULL, rgb, 0, NULL));
    enum { LEFT_EDGE = 6, TOP_EDGE = 6 + LETTER_HEIGHT, CELL = 32 };
    for (unsigned y = 0; y < 4 * CELL; y++) {
        for (unsigned x = 0; x < 8 * CELL; x++) {
            const uint8_t *pixel = rgb[(TOP_EDGE + y) * png.width + LEFT_EDGE + x];
            if ((pixel[0] > 2 * pixel[1]) != (x / CELL == 7 && y / CELL == 3))
                cr_assert_fail("pixel %u, %u", x, y);
        }
    }
}

Test(film, founders_and_strains_have_colours_of_their_own)
{
    write_file("two.csv", "species,strain\nprey,one\nprey,two\nprey,two\n");
    Sim *sim = open_sim("flock", 1, "prey=3 add@0=two.csv");
    for (AncestryColours colours = BY_NO_ANCESTRY; colours <= BY_STRAIN; colours++) {
        Film film = {1, {sim}, .colours = colours, .size = 512, 1};
        cr_assert(film_open(&film, &(Error){0}) && film_draw(&film, &(Error){0}));
        bool is_seen[256] = {0};
        int tints = 0;
        for (size_t i = 0; i < view_samples(&film.frame->view); i++) {
            Sprite sprite = frame_sprites(film.frame)[i];
            tints += sprite && !is_seen[sprite >> 8 & 0xff];
            is_seen[sprite >> 8 & 0xff] |= sprite != 0;
        }
        cr_expect_eq(tints, ((int[]){1, 3, 2})[colours]);
        film_close(&film);
    }
    sim_close(sim);
}

Test(film, a_signal_leaves_a_whole_gif_and_a_failure_leaves_the_old_one)
{
    const ShellResult *result = shell("ecotone film predprey --ticks 1e9 --every 1 --size 64 --out "
                                      "a.gif & until [ -s .draft.gif ]; do sleep 0.01; done; "
                                      "kill $!; wait $!; echo $? $(tail -c 1 a.gif); cp a.gif was; "
                                      "(ulimit -f 1; ecotone film blobs --ticks 9 --out a.gif); "
                                      "echo $?; cmp a.gif was; ls -A | xargs");
    expect_contains(result->out, "143 ;\n1\n");
    cr_expect_not(contains(result->out, "draft") || contains(result->out, "differ"), "%s",
                  result->out);
    expect_contains(result->err, "a.gif: File too large");
}

Test(film, bad_options_are_refused)
{
    static const char *const cases[][2] = {
        {"", "--out FILE.gif"},
        {"--out a.mp4", "must end in .gif"},
        {"--out a.gif --colour enrgy", "did you mean 'energy'"},
        {"--out a.gif --view side", "is flat"},
        {"--out a.gif --versus sunn=1", "--versus sunn=1: "},
        {"--out a.gif --ticks 5 --start 6", "past the run's stop"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ShellResult *result = shell("ecotone film blobs %s; echo $?; ls", cases[i][0]);
        cr_expect_str_eq(result->out, "2\n", "%s", cases[i][0]);
        expect_contains(result->err, cases[i][1]);
    }
}
