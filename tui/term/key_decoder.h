/* Turns the bytes from a terminal into keys and mouse events. An escape sequence acts only once it
 * is complete, however a slow link splits it, and one that is not known is dropped whole. This is
 * not left to ncurses, which passes on the bytes of such sequences as keys. */
#pragma once

#include "tui/term/key_press.h"

/* The terminal's reply to a request for its status. It is never passed on to the screen. */
enum { PRESS_STATUS_REPLY = -1 };

/* It starts as all zero. Times are in seconds. */
typedef struct {
    enum { DECODE_TEXT, DECODE_ESCAPE, DECODE_SEQUENCE, DECODE_STRING, DECODE_BYTES } state;
    bool escape_was_sent; /* as a key, although the rest of a sequence may still follow it */
    bool in_paste;
    double last_byte_at;
    size_t length, bytes_wanted;
    char sequence[32]; /* what has followed the escape */
} KeyDecoder;

/* Takes the next byte. The key is 0 unless that completes one. */
KeyPress key_decoder_feed(KeyDecoder *decoder, unsigned char byte, double now);

/* When a lone escape will count as the Escape key; INFINITY if none is waiting. */
double key_decoder_deadline(const KeyDecoder *decoder);

/* Call it when no byte is waiting. It returns the Escape key once that is due. */
KeyPress key_decoder_idle(KeyDecoder *decoder, double now);
