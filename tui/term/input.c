/* Keys, the mouse, and the terminal's answers. */
#include "core/machine.h"
#include "tui/term/inside.h"

#include <unistd.h>

enum { KEY_ANSWER = KEY_MAX + 1000 };

#define ANSWER_SECONDS 1.0
#define FIRST_ANSWER_SECONDS 0.25 /* from a terminal that may never give one */

static void report_drags(bool on)
{
    if (has_mouse())
        dprintf(STDOUT_FILENO, "\033[?1002%c", on ? 'h' : 'l');
}

void input_start(void)
{
    cbreak();
    noecho();
    nodelay(stdscr, true);
    keypad(stdscr, true);
    /* Arrows come in a second spelling when a terminal, or a script, ignores the keypad mode. */
    define_key("\033[A", KEY_UP);
    define_key("\033[B", KEY_DOWN);
    define_key("\033[C", KEY_RIGHT);
    define_key("\033[D", KEY_LEFT);
    define_key("\033[1;2C", KEY_SRIGHT);
    define_key("\033[1;2D", KEY_SLEFT);
    define_key(ANSWER, KEY_ANSWER);
    set_escdelay(25);
    typeahead(-1);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON1_CLICKED | BUTTON4_PRESSED |
                  BUTTON5_PRESSED | REPORT_MOUSE_POSITION,
              NULL);
    report_drags(true);
}

void input_stop(Terminal *terminal)
{
    report_drags(false);
    double deadline =
        machine_seconds() + (terminal->wire.answers ? ANSWER_SECONDS : FIRST_ANSWER_SECONDS);
    while (terminal->wire.unanswered > 0 && machine_seconds() < deadline) {
        struct pollfd keys = {STDIN_FILENO, POLLIN, 0};
        if (poll(&keys, 1, 10) > 0 && keys.revents != POLLIN)
            break;
        while (terminal_press(terminal).key) {
        }
    }
    terminal->wire = wire_open(terminal->wire.limit);
}

static Press mouse_press(void)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return (Press){0};
    int key = event.bstate & BUTTON4_PRESSED                       ? PRESS_WHEEL_UP
              : event.bstate & BUTTON5_PRESSED                     ? PRESS_WHEEL_DOWN
              : event.bstate & (BUTTON1_PRESSED | BUTTON1_CLICKED) ? PRESS_CLICK
              : event.bstate & REPORT_MOUSE_POSITION               ? PRESS_DRAG
                                                                   : 0;
    return (Press){key, event.x, event.y};
}

static Press special_press(Terminal *terminal, wint_t code)
{
    static const int keys[][2] = {
        {KEY_UP, PRESS_UP},       {KEY_DOWN, PRESS_DOWN},        {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT}, {KEY_SLEFT, PRESS_SHIFT_LEFT}, {KEY_SRIGHT, PRESS_SHIFT_RIGHT},
        {KEY_ENTER, '\n'},        {KEY_BACKSPACE, '\b'}};
    if (code == KEY_MOUSE)
        return mouse_press();
    if (code == KEY_ANSWER)
        wire_answer(&terminal->wire, machine_seconds());
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if ((wint_t)keys[i][0] == code)
            return (Press){keys[i][1]};
    }
    return (Press){0};
}

/* An answer that the link has split must not be taken for keys: its last is the one that restarts.
 */
static Press plain_press(Terminal *terminal, wint_t code)
{
    if (terminal->answer && code == (wint_t)*terminal->answer++) {
        if (!*terminal->answer) {
            terminal->answer = NULL;
            wire_answer(&terminal->wire, machine_seconds());
        }
        return (Press){0};
    }
    terminal->answer = code == PRESS_ESCAPE && terminal->wire.unanswered ? &ANSWER[1] : NULL;
    return (Press){code == '\r' ? '\n' : code == 0x7f ? '\b' : (int)code};
}

Press terminal_press(Terminal *terminal)
{
    Press press = {terminal->blanked ? PRESS_REDRAW : 0};
    terminal->blanked = false;
    wint_t code = 0;
    for (int kind = 0; !press.key && (kind = get_wch(&code)) != ERR;)
        press = (kind == KEY_CODE_YES ? special_press : plain_press)(terminal, code);
    return press;
}
