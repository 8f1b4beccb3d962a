/* Tests that bytes from the terminal decode to the right keys, however they are split. */
#include "tui/term/key_decoder.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <string.h>

/* Returns the keys, with E for Escape, ^ for Up, ! for a status reply, m for the mouse, and a
 * pasted letter as its capital. */
static const char *decode(const char *bytes, double seconds_apart)
{
    static char keys[100];
    size_t count = 0;
    KeyDecoder decoder = {0};
    for (size_t i = 0; i <= strlen(bytes); i++) {
        double now = 100 + (double)i * seconds_apart + !bytes[i];
        bool was_idle = seconds_apart > 0 || !bytes[i];
        KeyPress presses[] = {was_idle ? key_decoder_idle(&decoder, now) : (KeyPress){0},
                              key_decoder_feed(&decoder, (unsigned char)bytes[i], now)};
        for (const KeyPress *press = presses; press < presses + 2; press++) {
            keys[count] = (char)(press->key == PRESS_ESCAPE         ? 'E'
                                 : press->key == PRESS_UP           ? '^'
                                 : press->key == PRESS_STATUS_REPLY ? '!'
                                 : press->key >= PRESS_CLICK        ? 'm'
                                 : press->pasted                    ? toupper(press->key)
                                                                    : press->key);
            count += press->key != 0;
        }
    }
    keys[count] = '\0';
    return keys;
}

static const char *const sequences[][2] = {
    {"\033[A\033OA", "^^"},
    {"\033[I\033[Oq", "q"},                              /* focus */
    {"\033[15~\033[1;5R\033OP\033[[A\033[3$q", "q"},     /* function keys */
    {"\033[?62;22c\033[?2004;1$y\033[113;5uq", "q"},     /* reports, and the kitty protocol */
    {"\033Oq\033Or\033On\033Oy\033Om\033OM", "12.9-\n"}, /* the keypad */
    {"\033[0nq", "!q"},
    {"\033[<0;5;7M\033[<0;5;7m\033[M qq\033[M#qq", "mm"},
    {"\033[200~rn\r\033[Aq\033[201~q", "RN Qq"},
    {"\033[1111111111111111111111111111111111111111111nq", "q"},
};

Test(key_decoder, a_sequence_is_one_key_or_none)
{
    for (size_t i = 0; i < COUNT_OF(sequences); i++)
        cr_expect_str_eq(decode(sequences[i][0], 0), sequences[i][1], "case %zu", i);
    cr_expect_str_eq(decode("\033]11;rgb:0/0/0\a\033P>|name\033\\\033n\033rq", 0), "q");
}

Test(key_decoder, a_split_sequence_adds_only_the_escape_key)
{
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        char keys[100] = "";
        for (const char *key = decode(sequences[i][0], 0.3); *key; key++)
            keys[strlen(keys)] = *key == 'E' ? '\0' : *key;
        cr_expect_str_eq(keys, sequences[i][1], "case %zu", i);
    }
}

Test(key_decoder, escape_is_a_key_by_itself)
{
    cr_expect_str_eq(decode("\033", 0), "E");
    cr_expect_str_eq(decode("\033\033[0n", 0), "E!");
    cr_expect_str_eq(decode("\033q", 0.1), "Eq");
    cr_expect_str_eq(decode("\033[", 2), "E[");
}

Test(key_decoder, mouse_coordinates_start_at_zero)
{
    KeyDecoder decoder = {0};
    KeyPress press = {0};
    for (const char *byte = "\033[<32;300;7M"; *byte; byte++)
        press = key_decoder_feed(&decoder, (unsigned char)*byte, 1);
    cr_expect(press.key == PRESS_DRAG && press.x == 299 && press.y == 6);
}
