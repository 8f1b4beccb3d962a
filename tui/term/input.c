#include "tui/term/input.h"

#include "base/machine.h"
#include "tui/term/terminal_state.h"

#include <poll.h>
#include <unistd.h>

#define ANSWER_SECONDS 1.0
#define FIRST_ANSWER_SECONDS 0.25 /* shorter, since this terminal may never answer */

/* Turns on or off the reports of clicks and drags (in the SGR encoding) and bracketed paste. */
static void set_reporting(bool on)
{
    char mode = on ? 'h' : 'l';
    if (tigetstr("kmous"))
        dprintf(STDOUT_FILENO, "\033[?1000%c\033[?1002%c\033[?1006%c", mode, mode, mode);
    dprintf(STDOUT_FILENO, "\033[?2004%c", mode);
}

void input_start(void)
{
    cbreak();
    noecho();
    typeahead(-1);
    set_reporting(true);
}

void input_stop(Terminal *terminal)
{
    set_reporting(false);
    double deadline = machine_seconds() +
                      (terminal->flow_control.has_answered ? ANSWER_SECONDS : FIRST_ANSWER_SECONDS);
    while (terminal->flow_control.unanswered > 0 && machine_seconds() < deadline) {
        struct pollfd keys = {STDIN_FILENO, POLLIN, 0};
        if (poll(&keys, 1, 10) > 0 && keys.revents != POLLIN)
            break;
        while (terminal_press(terminal).key) {
        }
    }
    terminal->flow_control = flow_control_open(terminal->flow_control.limit);
}

static bool next_byte(unsigned char *byte)
{
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0 &&
           read(STDIN_FILENO, byte, 1) == 1;
}

KeyPress terminal_press(Terminal *terminal)
{
    KeyPress press = {terminal->cleared ? PRESS_REDRAW : 0};
    terminal->cleared = false;
    for (unsigned char byte = 0; !press.key;) {
        if (!next_byte(&byte))
            return key_decoder_idle(&terminal->decoder, machine_seconds());
        press = key_decoder_feed(&terminal->decoder, byte, machine_seconds());
        if (press.key == PRESS_STATUS_REPLY) {
            flow_control_answer(&terminal->flow_control, machine_seconds());
            press.key = 0;
        }
    }
    return press;
}
