#include "tui/term/key_decoder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ESCAPE_KEY_SECONDS 0.025

/* How long to wait for the next byte: after an escape, inside a sequence, and inside a paste. */
#define AFTER_ESCAPE_SECONDS 1.0
#define SEQUENCE_SECONDS 3.0
#define PASTE_SECONDS 10.0

static KeyPress text_press(unsigned char byte)
{
    bool continues_character = byte >= 0x80 && byte < 0xc0; /* in UTF-8 */
    return (KeyPress){continues_character ? 0 : byte == '\r' ? '\n' : byte == 0x7f ? '\b' : byte};
}

/* `button` is xterm's code, and the column and the row count from 1. */
static KeyPress mouse_press(long button, long column, long row)
{
    enum { MODIFIERS = 4 | 8 | 16, MOTION = 32, WHEEL = 64 };
    button &= ~MODIFIERS;
    int key = button == 0           ? PRESS_CLICK
              : button == MOTION    ? PRESS_DRAG
              : button == WHEEL     ? PRESS_WHEEL_UP
              : button == WHEEL + 1 ? PRESS_WHEEL_DOWN
                                    : 0;
    return (KeyPress){key, (int)CLAMP(column, 1, UINT16_MAX) - 1,
                      (int)CLAMP(row, 1, UINT16_MAX) - 1};
}

/* Parses "BUTTON;COLUMN;ROW" followed by M for a press. A release, which ends in m, is ignored. */
static KeyPress sgr_mouse_press(char *text)
{
    long numbers[3] = {0};
    for (int i = 0; i < 3; i++) {
        numbers[i] = strtol(text, &text, 10);
        if (*text++ != ";;M"[i])
            return (KeyPress){0};
    }
    return mouse_press(numbers[0], numbers[1], numbers[2]);
}

/* In application mode, the keypad sends ESC O and a letter. */
static int keypad_key(char letter)
{
    if (letter >= 'j' && letter <= 'y')
        return "*+,-./0123456789"[letter - 'j'];
    return letter == 'M' ? '\n' : letter == 'X' ? '=' : 0;
}

static KeyPress sequence_press(KeyDecoder *decoder)
{
    static const struct {
        const char *sequence;
        int key;
    } known[] = {{"[A", PRESS_UP},
                 {"OA", PRESS_UP},
                 {"[B", PRESS_DOWN},
                 {"OB", PRESS_DOWN},
                 {"[C", PRESS_RIGHT},
                 {"OC", PRESS_RIGHT},
                 {"[D", PRESS_LEFT},
                 {"OD", PRESS_LEFT},
                 {"[1;2C", PRESS_SHIFT_RIGHT},
                 {"[c", PRESS_SHIFT_RIGHT},
                 {"[1;2D", PRESS_SHIFT_LEFT},
                 {"[d", PRESS_SHIFT_LEFT},
                 {"[5~", PRESS_PAGE_UP},
                 {"[6~", PRESS_PAGE_DOWN},
                 {"[H", PRESS_HOME},
                 {"OH", PRESS_HOME},
                 {"[1~", PRESS_HOME},
                 {"[7~", PRESS_HOME},
                 {"[F", PRESS_END},
                 {"OF", PRESS_END},
                 {"[4~", PRESS_END},
                 {"[8~", PRESS_END},
                 {"[0n", PRESS_STATUS_REPLY}};
    char *sequence = decoder->sequence;
    decoder->state = DECODE_TEXT;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(sequence, known[i].sequence) == 0)
            return (KeyPress){known[i].key};
    }
    if (strcmp(sequence, "[200~") == 0 || strcmp(sequence, "[201~") == 0)
        decoder->in_paste = sequence[3] == '0';
    /* Three raw bytes follow in an X10 mouse report, and one in a Linux console's function key. */
    if (strcmp(sequence, "[M") == 0 || strcmp(sequence, "[[") == 0) {
        decoder->state = DECODE_BYTES;
        decoder->bytes_wanted = sequence[1] == 'M' ? 3 : 1;
    }
    if (sequence[0] == 'O')
        return (KeyPress){keypad_key(sequence[1])};
    return strncmp(sequence, "[<", 2) == 0 ? sgr_mouse_press(sequence + 2) : (KeyPress){0};
}

/* A sequence that is too long for the buffer is truncated, and then matches no known key. */
static void append_byte(KeyDecoder *decoder, unsigned char byte)
{
    if (decoder->length + 1 < sizeof decoder->sequence)
        decoder->sequence[decoder->length++] = (char)byte;
    decoder->sequence[decoder->length] = '\0';
}

/* An escape followed at once by an ordinary character is that key with Alt, which does nothing. */
static KeyPress after_escape(KeyDecoder *decoder, unsigned char byte)
{
    bool starts_string = !decoder->escape_was_sent && byte && strchr("]P_^X", byte);
    append_byte(decoder, byte);
    decoder->state = byte == '[' || byte == 'O' ? DECODE_SEQUENCE
                     : starts_string            ? DECODE_STRING
                                                : DECODE_TEXT;
    return decoder->state == DECODE_TEXT && decoder->escape_was_sent ? text_press(byte)
                                                                     : (KeyPress){0};
}

static KeyPress decode(KeyDecoder *decoder, unsigned char byte)
{
    const unsigned char *bytes = (const unsigned char *)decoder->sequence;
    if (byte == PRESS_ESCAPE) { /* this also begins the terminator of a string, ESC \ */
        bool follows_escape_key = isfinite(key_decoder_deadline(decoder));
        *decoder = (KeyDecoder){DECODE_ESCAPE, .in_paste = decoder->in_paste};
        return (KeyPress){follows_escape_key ? PRESS_ESCAPE : 0};
    }
    switch (decoder->state) {
    case DECODE_ESCAPE:
        return after_escape(decoder, byte);
    case DECODE_SEQUENCE:
        append_byte(decoder, byte);
        /* rxvt ends its shifted keys with $, which is otherwise not a final byte. */
        return byte >= '@' || (byte == '$' && !strpbrk(decoder->sequence, "?;"))
                   ? sequence_press(decoder)
                   : (KeyPress){0};
    case DECODE_STRING:
        decoder->state = byte == '\a' ? DECODE_TEXT : DECODE_STRING;
        return (KeyPress){0};
    case DECODE_BYTES:
        append_byte(decoder, byte);
        decoder->state = --decoder->bytes_wanted > 0 ? DECODE_BYTES : DECODE_TEXT;
        return decoder->length == 5 ? mouse_press(bytes[2] - ' ', bytes[3] - ' ', bytes[4] - ' ')
                                    : (KeyPress){0};
    default:
        return text_press(byte);
    }
}

KeyPress key_decoder_feed(KeyDecoder *decoder, unsigned char byte, double now)
{
    double silence = now - decoder->last_byte_at;
    if (silence > (decoder->state == DECODE_ESCAPE ? AFTER_ESCAPE_SECONDS : SEQUENCE_SECONDS))
        decoder->state = DECODE_TEXT;
    decoder->in_paste &= silence < PASTE_SECONDS;
    KeyPress press = decode(decoder, byte);
    decoder->last_byte_at = now;
    if (!decoder->in_paste || press.key == PRESS_STATUS_REPLY)
        return press;
    /* A line break becomes a space, so that it neither presses Enter nor joins two numbers. */
    return (KeyPress){press.key && press.key < PRESS_UP ? MAX(press.key, ' ') : 0, .pasted = true};
}

double key_decoder_deadline(const KeyDecoder *decoder)
{
    bool waiting =
        decoder->state == DECODE_ESCAPE && !decoder->escape_was_sent && !decoder->in_paste;
    return waiting ? decoder->last_byte_at + ESCAPE_KEY_SECONDS : HUGE_VAL;
}

KeyPress key_decoder_idle(KeyDecoder *decoder, double now)
{
    if (now < key_decoder_deadline(decoder))
        return (KeyPress){0};
    decoder->escape_was_sent = true;
    return (KeyPress){PRESS_ESCAPE};
}
