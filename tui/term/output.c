#include "tui/term/output.h"

#include "base/machine.h"
#include "tui/draw/palette.h"
#include "tui/term/terminal_state.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static const short basic_palette[HUE_COUNT + RAMP_HUES] = {
    COLOR_WHITE,  COLOR_RED,    COLOR_YELLOW, COLOR_GREEN, COLOR_CYAN, COLOR_BLUE,  COLOR_MAGENTA,
    COLOR_BLUE,   COLOR_BLUE,   COLOR_CYAN,   COLOR_CYAN,  COLOR_CYAN, COLOR_GREEN, COLOR_GREEN,
    COLOR_YELLOW, COLOR_YELLOW, COLOR_YELLOW, COLOR_RED,   COLOR_RED};

int output_start_colours(void)
{
    const char *no_colour = getenv("NO_COLOR");
    if ((no_colour && *no_colour) || !has_colors() || start_color() == ERR ||
        use_default_colors() == ERR)
        return 0;
    return COLORS >= 256 && COLORS < 1 << 24 ? 256 : 8; /* direct colour has no palette */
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
    terminal->dirty = true;
    return canvas;
}

static int colour_of(int colours, int hue, int shade)
{
    if (colours < 256)
        return hue == HUE_TEXT && shade == 0 ? DEFAULT_COLOUR : basic_palette[hue];
    return palette_colour(hue, shade);
}

/* The world view has its own dark background, so that dim means distant on a light terminal too. */
static int pair_of(int colours, Style style)
{
    int dark = colours < 256 ? COLOR_BLACK : DARK_BACKGROUND;
    int bg = style.bg_shade ? colour_of(colours, style.bg_hue, style.bg_shade)
             : style.shade  ? dark
                            : DEFAULT_COLOUR;
    int fg = colour_of(colours, style.hue, style.shade);
    return colours && (fg != DEFAULT_COLOUR || bg != DEFAULT_COLOUR) ? alloc_pair(fg, bg) : 0;
}

static attr_t attributes_of(int colours, Style style)
{
    /* With fewer than 256 colours, bold and dim stand in for shades. */
    bool by_weight = colours < 256 && style.shade > 0 && !style.bold && !style.solid;
    bool bold = style.bold || (by_weight && colours > 0 && style.shade > 2 * SHADES / 3);
    bool dim = style.dim || (by_weight && style.shade <= SHADES / 3);
    return (bold ? A_BOLD : 0) | (dim ? A_DIM : 0) | (style.reverse ? A_REVERSE : 0);
}

static bool same_style(const Cell *a, const Cell *b)
{
    return memcmp(&a->style, &b->style, sizeof(Style)) == 0;
}

/* Gives ncurses the changed cells of either the world view or the other panes, and subtracts their
 * worst-case size from `budget`. Returns false if the budget runs out first. */
static bool put_changes(Terminal *terminal, bool world_view, ptrdiff_t *budget)
{
    enum { GLYPH_BYTES = 4, MOVE_BYTES = 9, STYLE_BYTES = 36 };
    const Canvas *canvas = &terminal->canvas;
    const Cell *last = NULL;
    int pair = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Cell *cell = &canvas->cells[i];
        Cell *shown = &terminal->shown[i];
        if ((cell->style.shade > 0) != world_view ||
            (shown->glyph == cell->glyph && same_style(shown, cell)))
            continue;
        if (*budget <= 0)
            return false;
        *shown = *cell;
        if (cell->glyph == 0)
            continue;
        bool restyled = !last || !same_style(last, cell);
        *budget -= GLYPH_BYTES + (last == cell - 1 ? 0 : MOVE_BYTES) + (restyled ? STYLE_BYTES : 0);
        pair = restyled ? MAX(pair_of(canvas->colours, cell->style), 0) : pair;
        last = cell;
        cchar_t character;
        setcchar(&character, (wchar_t[]){cell->glyph, 0},
                 attributes_of(canvas->colours, cell->style), 0, &pair);
        mvadd_wch(i / canvas->width, i % canvas->width, &character);
    }
    return true;
}

/* ncurses cannot say how much it writes, so its output is captured, counted and then sent. */
static void flush_screen(Terminal *terminal)
{
    int output = fileno(terminal->output);
    lseek(terminal->capture, 0, SEEK_SET);
    dup3(terminal->capture, output, O_CLOEXEC);
    refresh();
    dup3(STDOUT_FILENO, output, O_CLOEXEC);
    off_t size = lseek(terminal->capture, 0, SEEK_CUR);
    if (size > 0 && flow_control_write(&terminal->flow_control, (size_t)size + strlen(STATUS_QUERY),
                                       machine_seconds()))
        size += write(terminal->capture, STATUS_QUERY, strlen(STATUS_QUERY));
    for (off_t done = 0; done < size;) {
        char block[1 << 16];
        ssize_t count =
            pread(terminal->capture, block, MIN(sizeof block, (size_t)(size - done)), done);
        count = count > 0 ? write(STDOUT_FILENO, block, (size_t)count) : -1;
        done = count > 0 ? done + count : size;
    }
}

bool terminal_show(Terminal *terminal)
{
    ptrdiff_t budget =
        (ptrdiff_t)flow_control_allowance(&terminal->flow_control, machine_seconds());
    if (terminal->dirty && budget > 0 &&
        poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) > 0) {
        terminal->dirty =
            !put_changes(terminal, false, &budget) || !put_changes(terminal, true, &budget);
        flush_screen(terminal);
    }
    return !terminal->dirty;
}
