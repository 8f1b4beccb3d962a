#include "tests/screen/screen.h"

#include "base/machine.h"

#include <locale.h>
#include <poll.h>
#include <pty.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Long enough for a build with sanitizers on a slow machine. */
#define TIMEOUT_SECONDS 240

static VTerm *terminal;
static int master = -1;
static pid_t child;
static bool on_alternate_screen;

bool screen_ignores_queries;
size_t screen_bytes;

static int on_property(VTermProp property, VTermValue *value, void *context)
{
    (void)context;
    if (property == VTERM_PROP_ALTSCREEN)
        on_alternate_screen = value->boolean;
    return 1;
}

static void on_reply(const char *bytes, size_t size, void *context UNUSED)
{
    if (master >= 0 && !screen_ignores_queries)
        cr_assert_eq(write(master, bytes, size), (ssize_t)size);
}

void screen_open(const char *command, int width, int height)
{
    enter_scratch_folder();
    screen_reopen(command, width, height);
}

void screen_reopen(const char *command, int width, int height)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property};
    if (terminal)
        vterm_free(terminal);
    cr_assert(setlocale(LC_CTYPE, "C.UTF-8"));
    terminal = vterm_new(height, width);
    vterm_set_utf8(terminal, true);
    vterm_output_set_callback(terminal, on_reply, NULL);
    VTermScreen *screen = vterm_obtain_screen(terminal);
    vterm_screen_set_callbacks(screen, &callbacks, NULL);
    vterm_screen_enable_altscreen(screen, true);
    vterm_screen_reset(screen, true);

    struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    child = forkpty(&master, NULL, NULL, &size);
    cr_assert_geq(child, 0);
    if (child == 0) {
        static const char *const cleared[] = {"LC_ALL", "LC_CTYPE", "NO_COLOR", "LINES", "COLUMNS"};
        for (size_t i = 0; i < COUNT_OF(cleared); i++)
            unsetenv(cleared[i]);
        /* Not xterm-256color, since older versions of libvterm mishandle its REP sequence. */
        setenv("TERM", "screen-256color", true);
        setenv("LANG", "C.UTF-8", true);
        execlp("bash", "bash", "-c", command, NULL);
        _exit(127);
    }
}

void screen_close(void)
{
    if (child > 0) {
        kill(-child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    vterm_free(terminal);
    leave_scratch_folder();
}

/* Passes the program's output to libvterm. Returns false if there was none in time. */
static bool read_output(int milliseconds)
{
    char bytes[1 << 16];
    struct pollfd watched = {master, POLLIN, 0};
    ssize_t count = poll(&watched, 1, milliseconds) > 0 ? read(master, bytes, sizeof bytes) : 0;
    screen_bytes += (size_t)MAX(count, 0);
    if (count > 0)
        vterm_input_write(terminal, bytes, (size_t)count);
    return count > 0;
}

VTermScreenCell screen_cell(int x, int y)
{
    VTermScreenCell cell;
    vterm_screen_get_cell(vterm_obtain_screen(terminal), (VTermPos){y, x}, &cell);
    return cell;
}

static const char *screen_text(void)
{
    static char text[1 << 17];
    int width = 0;
    int height = 0;
    vterm_get_size(terminal, &height, &width);
    char *end = text;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int32_t glyph = (int32_t)screen_cell(x, y).chars[0];
            end += wctomb(end, glyph > 0 ? glyph : L' ');
        }
        *end++ = '\n';
    }
    *end = '\0';
    return text;
}

void screen_type(const char *keys)
{
    cr_assert_eq(write(master, keys, strlen(keys)), (ssize_t)strlen(keys));
}

void screen_mouse(int button, bool down, int x, int y)
{
    vterm_mouse_move(terminal, y, x, VTERM_MOD_NONE);
    vterm_mouse_button(terminal, button, down, VTERM_MOD_NONE);
}

void screen_click(int x, int y)
{
    screen_mouse(1, true, x, y);
    screen_mouse(1, false, x, y);
}

GlyphCount screen_count(const wchar_t *glyphs)
{
    GlyphCount found = {0, 0, WORLD_VIEW_WIDTH, 0, WORLD_VIEW_HEIGHT, 0};
    bool seen[256] = {0};
    for (int i = 0; i < WORLD_VIEW_WIDTH * WORLD_VIEW_HEIGHT; i++) {
        int x = i % WORLD_VIEW_WIDTH;
        int y = 1 + i / WORLD_VIEW_WIDTH;
        VTermScreenCell cell = screen_cell(x, y);
        bool is_braille = cell.chars[0] >> 8 == 0x28;
        if (!cell.chars[0] || !wcschr(glyphs, is_braille ? *DOTS : (wchar_t)cell.chars[0]))
            continue;
        bool new_colour = VTERM_COLOR_IS_INDEXED(&cell.fg) && !seen[cell.fg.indexed.idx];
        if (new_colour)
            seen[cell.fg.indexed.idx] = true;
        found = (GlyphCount){found.cells + 1,     found.colours + new_colour, MIN(found.left, x),
                             MAX(found.right, x), MIN(found.top, y),          MAX(found.bottom, y)};
    }
    return found;
}

void screen_resize(int width, int height)
{
    vterm_set_size(terminal, height, width);
    struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    cr_assert_eq(ioctl(master, TIOCSWINSZ, &size), 0);
    read_output(50);
}

void screen_hang_up(void)
{
    close(master);
    master = -1;
}

void screen_await(const char *text)
{
    double deadline = machine_seconds() + TIMEOUT_SECONDS;
    while (!strstr(screen_text(), text) && machine_seconds() < deadline)
        read_output(20);
    cr_assert(strstr(screen_text(), text), "never saw \"%s\" in:\n%s", text, screen_text());
}

const char *screen_settled(void)
{
    double deadline = machine_seconds() + TIMEOUT_SECONDS;
    while (read_output(400))
        cr_assert_lt(machine_seconds(), deadline, "the screen never settled");
    return screen_text();
}

int screen_exit_status(void)
{
    double deadline = machine_seconds() + TIMEOUT_SECONDS;
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (machine_seconds() > deadline)
            cr_assert_fail("the program did not end");
        if (!read_output(10))
            usleep(5000);
    }
    child = 0;
    while (read_output(0)) {
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

long screen_number(const char *label)
{
    const char *found = strstr(screen_settled(), label);
    cr_assert_not_null(found, "no \"%s\" in:\n%s", label, screen_text());
    return strtol(found + strlen(label), NULL, 10);
}

bool screen_is_raw_or_alternate(void)
{
    struct termios modes;
    cr_assert_eq(tcgetattr(master, &modes), 0);
    return on_alternate_screen || !(modes.c_lflag & ECHO) || !(modes.c_lflag & ICANON);
}
