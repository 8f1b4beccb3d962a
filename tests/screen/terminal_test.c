/* Tests unusual terminals, slow links, and restoring the terminal on every kind of exit. */
#include "base/machine.h"
#include "tests/screen/screen.h"

TestSuite(terminal, .fini = screen_close);

Test(terminal, too_small_gives_a_notice_and_recovers)
{
    screen_open("ecotone hunt", 80, 24);
    screen_await("tick ");
    screen_resize(30, 8);
    screen_await("Too small");
    screen_resize(120, 40);
    screen_await("predators 50");
}

static void expect_ascii_hunt(const char *environment, bool coloured)
{
    char command[200];
    snprintf(command, sizeof command, "%s ecotone hunt --ticks 2 --set settle_ticks=0",
             environment);
    screen_open(command, 80, 24);
    screen_await("paused");
    for (const char *text = screen_settled(); *text; text++)
        cr_assert_lt((unsigned char)*text, 128);
    cr_expect_gt(screen_count(L"@").cells, 40);
    cr_expect_eq(screen_count(L"<>^v").colours > 0, coloured);
}

Test(terminal, ascii_in_the_c_locale)
{
    expect_ascii_hunt("LANG=C", true);
}

Test(terminal, no_colour_and_a_locale_that_is_not_installed)
{
    expect_ascii_hunt("NO_COLOR=1 LANG=xx_XX.UTF-8", false);
}

Test(terminal, a_terminal_with_no_terminfo_entry)
{
    expect_ascii_hunt("TERM=unheard-of LANG=C", false);
}

Test(terminal, ctrl_c_restores_the_terminal)
{
    screen_open("ecotone hunt", 80, 24);
    screen_await("tick ");
    screen_type("\003");
    cr_expect_eq(screen_exit_status(), 128 + SIGINT);
    cr_expect_not(screen_is_raw_or_alternate());
}

Test(terminal, quit_abort_and_term_signals_restore_the_terminal)
{
    enter_scratch_folder();
    static const char *const signals[] = {"QUIT", "ABRT", "TERM"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        screen_reopen("ulimit -c 0; echo $$ >pid; exec ecotone hunt", 80, 24);
        screen_await("tick ");
        shell("kill -%s $(cat pid)", signals[i]);
        cr_expect_neq(screen_exit_status(), 0);
        cr_expect_not(screen_is_raw_or_alternate(), "%s", signals[i]);
    }
}

Test(terminal, ctrl_z_restores_the_terminal_and_fg_redraws)
{
    screen_open("set -m; ecotone hunt --ticks 0; echo in the shell; read; fg", 80, 24);
    screen_await("seed ");
    screen_type("\032");
    screen_await("in the shell");
    cr_expect_not(screen_is_raw_or_alternate());
    screen_resize(100, 30);
    screen_type("\r");
    screen_await("seed ");
    screen_settled();
    cr_expect_gt(screen_count(L"→↘↓↙←↖↑↗").cells, 100);
    screen_type(DOWN "q");
    cr_expect_eq(screen_exit_status(), 0);
    cr_expect_not(screen_is_raw_or_alternate());
}

Test(terminal, no_status_reply_is_left_for_the_shell)
{
    screen_open("ecotone predprey; read -t 1 -N 1 left; echo \"left over: ${#left}.\"", 200, 50);
    screen_await("tick 1");
    screen_type("q");
    screen_await("left over: 0.");
}

Test(terminal, a_split_status_reply_is_not_read_as_keys)
{
    screen_ignores_queries = true;
    screen_open("ecotone predprey --seed 5 --ticks 0", 80, 24);
    screen_await("seed 5");
    for (const char *piece = "\033[0n"; *piece; piece++) {
        screen_type((char[]){*piece, 0});
        screen_settled();
    }
    cr_expect_eq(screen_number("seed "), 5);
    screen_type("n");
    cr_expect_neq(screen_number("seed "), 5);
}

Test(terminal, eight_colours_have_half_blocks_and_then_shading)
{
    screen_open("TERM=screen ecotone predprey --ticks 0", 80, 24);
    screen_await("tick 0");
    screen_settled();
    cr_expect_eq(screen_count(L"▀▄").colours, 2);
    screen_type("f");
    screen_await("density 1 ");
    screen_settled();
    cr_expect_gt(screen_count(L"░▒▓█").cells, 500);
}

Test(terminal, text_has_the_default_background_and_the_world_view_a_dark_one)
{
    screen_open("ecotone hunt --ticks 0", 80, 24);
    screen_await("tick 0");
    screen_settled();
    VTermScreenCell text = screen_cell(WORLD_VIEW_WIDTH + 1, 1);
    VTermScreenCell world_cell = screen_cell(3, 3);
    cr_expect(VTERM_COLOR_IS_DEFAULT_FG(&text.fg) && VTERM_COLOR_IS_DEFAULT_BG(&text.bg));
    cr_expect(VTERM_COLOR_IS_INDEXED(&world_cell.bg) && world_cell.bg.indexed.idx == 233);
}

/* A slow machine only sends less, so it cannot fail this test. */
Test(terminal, output_keeps_to_the_bandwidth_and_stops_when_paused)
{
    double began = machine_seconds();
    screen_open("ecotone predprey --bandwidth 50K --ticks 30", 200, 50);
    screen_await("tick 30 ");
    screen_settled();
    cr_expect_lt((double)screen_bytes, 50e3 * (machine_seconds() - began));
    size_t before = screen_bytes;
    for (int i = 0; i < 4; i++)
        screen_settled();
    cr_expect_eq(screen_bytes, before);
}
