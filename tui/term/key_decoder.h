/* Turns the bytes from a terminal into keys and mouse events. An escape sequence acts only once it
 * is complete, however a slow link splits it, and an unknown sequence is dropped whole. ncurses is
 * not used for this, because it passes on the bytes of split or unknown sequences as keys. */
#pragma once

#include "tui/term/key_press.h"

/* The terminal's answer to a status query. It goes to flow control, and never to the viewer. */
enum { PRESS_STATUS_REPLY = -1 };

/* Zero a decoder before its first use. Times are in seconds. */
typedef struct {
    enum { DECODE_TEXT, DECODE_ESCAPE, DECODE_SEQUENCE, DECODE_STRING, DECODE_BYTES } state;
    bool escape_was_sent; /* reported as the Escape key, but the rest of a sequence may follow */
    bool in_paste;
    double last_byte_at;
    size_t length, bytes_wanted;
    char sequence[32]; /* the bytes since the escape */
} KeyDecoder;

/* Decodes the next byte. The returned key is 0 unless the byte completes a key. */
KeyPress key_decoder_feed(KeyDecoder *decoder, unsigned char byte, double now);

/* Returns the time when a lone escape byte becomes the Escape key, or INFINITY if none waits. */
double key_decoder_deadline(const KeyDecoder *decoder);

/* Call this when no byte is waiting. It returns the Escape key once the deadline has passed. */
KeyPress key_decoder_idle(KeyDecoder *decoder, double now);
