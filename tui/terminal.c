#include "tui/terminal.h"

#include "run/interrupt.h"
#include "tui/keys.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

struct Terminal {
    SCREEN *screen;
    int colours; /* 0, 8 or 256 */
    Canvas canvas;
    Cell *shown; /* as ncurses has them; in the same allocation as the canvas */
};

/* For each hue, a tone that reads on a light ground and on a dark one, then the field's shades. */
static const short palette[HUE_COUNT][1 + SHADES] = {
    [HUE_TEXT] = {-1, 239, 242, 245, 248, 251, 255},
    [HUE_RED] = {167, 52, 88, 124, 160, 196, 203},
    [HUE_YELLOW] = {172, 94, 136, 178, 184, 220, 227},
    [HUE_GREEN] = {71, 22, 28, 34, 40, 76, 83},
    [HUE_CYAN] = {38, 24, 25, 31, 38, 45, 123},
    [HUE_BLUE] = {69, 19, 20, 26, 27, 69, 111},
    [HUE_MAGENTA] = {170, 54, 90, 127, 164, 170, 213},
};

static const short basic_palette[HUE_COUNT] = {COLOR_WHITE, COLOR_RED,  COLOR_YELLOW, COLOR_GREEN,
                                               COLOR_CYAN,  COLOR_BLUE, COLOR_MAGENTA};

static short pair_of(int hue, int shade)
{
    return (short)(1 + hue * (1 + SHADES) + shade);
}

/* The field has a dark ground of its own, so that dim means far on a light terminal too. */
static int start_colours(void)
{
    const char *no_colour = getenv("NO_COLOR");
    if ((no_colour && *no_colour) || !has_colors() || start_color() == ERR ||
        use_default_colors() == ERR)
        return 0;
    bool rich = COLORS >= 256 && COLORS < 1 << 24; /* a direct-colour terminal has no palette */
    for (int hue = 0; hue < HUE_COUNT; hue++) {
        for (int shade = 0; shade <= SHADES; shade++) {
            int ink =
                rich || (hue == HUE_TEXT && shade == 0) ? palette[hue][shade] : basic_palette[hue];
            int dark = rich ? 233 : COLOR_BLACK;
            init_extended_pair(pair_of(hue, shade), ink, shade ? dark : -1);
        }
    }
    return rich ? 256 : 8;
}

Terminal *terminal_open(Error *error)
{
    setlocale(LC_CTYPE, ""); /* and no other part, so that numbers look the same everywhere */
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        error_no_memory(error);
        return NULL;
    }
    /* A server often lacks the entry for a newer terminal, and they all understand a vt100's. */
    terminal->screen = newterm(NULL, stdout, stdin);
    if (!terminal->screen)
        terminal->screen = newterm("vt100", stdout, stdin);
    if (!terminal->screen) {
        error_failed(error, "there is no terminfo entry for this terminal (install ncurses-base)");
        free(terminal);
        return NULL;
    }
    cbreak();
    noecho();
    nodelay(stdscr, true);
    keypad(stdscr, true);
    /* Arrows come in a second spelling when a terminal, or a script, ignores the keypad mode. */
    define_key("\033[A", KEY_UP);
    define_key("\033[B", KEY_DOWN);
    define_key("\033[C", KEY_RIGHT);
    define_key("\033[D", KEY_LEFT);
    set_escdelay(25);
    typeahead(-1);
    curs_set(0);
    terminal->colours = start_colours();
    terminal->canvas.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    return terminal;
}

void terminal_restore(void)
{
    if (!isendwin())
        endwin();
}

void terminal_close(Terminal *terminal)
{
    terminal_restore();
    delscreen(terminal->screen);
    free(terminal->canvas.cells);
    free(terminal);
}

Canvas *terminal_canvas(Terminal *terminal)
{
    Canvas *canvas = &terminal->canvas;
    if (canvas->width != COLS || canvas->height != LINES) {
        free(canvas->cells);
        canvas->cells = calloc(2 * (size_t)COLS * (size_t)LINES, sizeof *canvas->cells);
        canvas->width = canvas->cells ? COLS : 0;
        canvas->height = canvas->cells ? LINES : 0;
        terminal->shown = canvas->cells + (ptrdiff_t)canvas->width * canvas->height;
    }
    canvas_fill(canvas, (Rect){0, 0, canvas->width, canvas->height}, L' ', PLAIN);
    return canvas;
}

static attr_t attributes_of(const Terminal *terminal, Style style)
{
    /* Without the palette, weight stands in for shade. */
    bool by_weight = terminal->colours < 256 && style.shade > 0 && !style.bold;
    bool bold = style.bold || (by_weight && terminal->colours > 0 && style.shade > 2 * SHADES / 3);
    bool dim = style.dim || (by_weight && style.shade <= SHADES / 3);
    return (bold ? A_BOLD : 0) | (dim ? A_DIM : 0) | (style.reverse ? A_REVERSE : 0);
}

void terminal_show(Terminal *terminal)
{
    const Canvas *canvas = &terminal->canvas;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const Cell *cell = &canvas->cells[y * canvas->width + x];
            Cell *shown = &terminal->shown[y * canvas->width + x];
            bool same = shown->glyph == cell->glyph &&
                        memcmp(&shown->style, &cell->style, sizeof(Style)) == 0;
            *shown = *cell;
            if (same || cell->glyph == 0)
                continue;
            cchar_t character;
            int pair = terminal->colours ? pair_of(cell->style.hue, cell->style.shade) : 0;
            setcchar(&character, (wchar_t[]){cell->glyph, 0}, attributes_of(terminal, cell->style),
                     (short)pair, NULL);
            mvadd_wch(y, x, &character);
        }
    }
    refresh();
}

bool terminal_wait(struct pollfd also)
{
    struct pollfd watched[] = {{STDIN_FILENO, POLLIN, 0}, also};
    /* A signal ends the wait, unless it came just before, or to another thread: hence the limit. */
    poll(watched, COUNT_OF(watched), 500);
    return !interrupt_signal() && !(watched[0].revents & (POLLHUP | POLLERR | POLLNVAL));
}

static int special_key(wint_t code)
{
    switch (code) {
    case KEY_UP:
        return PRESS_UP;
    case KEY_DOWN:
        return PRESS_DOWN;
    case KEY_LEFT:
        return PRESS_LEFT;
    case KEY_RIGHT:
        return PRESS_RIGHT;
    case KEY_ENTER:
        return '\n';
    default:
        return 0;
    }
}

int terminal_key(Terminal *terminal)
{
    for (;;) {
        wint_t code = 0;
        int kind = get_wch(&code);
        if (kind == ERR)
            return 0;
        if (kind == KEY_CODE_YES && code == KEY_RESIZE)
            terminal->canvas.width = 0; /* ncurses may have dropped cells, so all are drawn again */
        int key = kind == KEY_CODE_YES ? special_key(code) : (int)code;
        if (key)
            return key;
    }
}
