/* Runs the built program on a pseudo-terminal, and reads its screen through libvterm. */
#pragma once

#include "tests/support/shell.h"

#include <vterm.h>

#define UP "\033OA"
#define DOWN "\033OB"
#define RIGHT "\033OC"
#define LEFT "\033OD"
#define ESCAPE "\033"

/* `command` is for bash. TERM and LANG say 256 colours and UTF-8, unless it sets them. */
void screen_open(const char *command, int width, int height);

/* Starts another program on a new terminal, in the same folder. */
void screen_reopen(const char *command, int width, int height);

/* For a suite's .fini. */
void screen_close(void);

void screen_type(const char *keys);
void screen_resize(int width, int height);

/* Buttons 4 and 5 are the wheel. A move with button 1 down is a drag. */
void screen_mouse(int button, bool down, int x, int y);
void screen_click(int x, int y);

/* Set this to emulate a terminal that does not answer status queries. */
extern bool screen_ignores_queries;

/* The number of bytes that the programs have written to the terminal. */
extern size_t screen_bytes;

/* The size of the world view on an 80x24 screen. It starts on the second row. */
enum { WORLD_VIEW_WIDTH = 42, WORLD_VIEW_HEIGHT = 21 };

/* Matches any braille character in screen_count. */
#define DOTS L"⣿"

/* The cells of the world view that hold any of some glyphs: their count, colours and bounds. */
typedef struct {
    int cells, colours;
    int left, right, top, bottom;
} GlyphCount;

GlyphCount screen_count(const wchar_t *glyphs);

/* Closes the terminal, as a dropped connection does. */
void screen_hang_up(void);

/* Waits until the screen has this text, and fails the test if it never does. */
void screen_await(const char *text);

/* Waits until the program stops writing, and returns the screen, with a newline after each row. */
const char *screen_settled(void);

/* Waits for the program to end, and returns its exit status. */
int screen_exit_status(void);

/* Returns the number that follows a label on the settled screen. */
long screen_number(const char *label);

VTermScreenCell screen_cell(int x, int y);

/* Whether the program has the terminal in raw mode or on its alternate screen. */
bool screen_is_raw_or_alternate(void);
