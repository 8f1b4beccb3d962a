/* ecotone [SOURCE] */
#include "cli/commands.h"
#include "run/catalogue.h"
#include "run/interrupt.h"
#include "run/live.h"
#include "tui/menu.h"
#include "tui/viewer.h"

#include <unistd.h>

/* How long to wait for a tick in progress, when there is nothing to save. */
#define PATIENCE_SECONDS 0.2

static bool watch(Terminal *terminal, const Options *options, Preset *preset, Leaving *leaving,
                  Error *error)
{
    LiveOptions live = {options->hardware, options->out, NOT_GIVEN};
    bool stop_given = options->ticks != NOT_GIVEN || options->generations != NOT_GIVEN;
    if (stop_given && !preset_stop(preset, &live.pause_at, error))
        return false;
    Mailbox *mailbox = live_start(preset, &live, error);
    if (!mailbox)
        return false;
    bool watched = viewer_run(terminal, mailbox, preset, leaving, error);
    if (*leaving == LEAVE_PROGRAM)
        terminal_restore();
    return mailbox_hang_up(mailbox, options->out ? HUGE_VAL : PATIENCE_SECONDS, error) && watched;
}

/* A preset that cannot start is no reason to leave the menu: the cause is shown there. */
static bool browse(Terminal *terminal, const Options *options, Error *error)
{
    Catalogue catalogue;
    if (!catalogue_open(&catalogue, error))
        return false;
    Menu menu = {.catalogue = &catalogue};
    bool watched = true;
    for (Leaving leaving = LEAVE_TO_MENU; leaving == LEAVE_TO_MENU && menu_run(terminal, &menu);) {
        Preset preset;
        watched = preset_copy(&preset, &catalogue.preset[menu.chosen], error) &&
                  options_apply(options, &preset, error) &&
                  watch(terminal, options, &preset, &leaving, error);
        preset_free(&preset);
        if (!watched && leaving == LEAVE_TO_MENU) {
            menu.problem = *error;
            watched = true;
        }
    }
    catalogue_close(&catalogue);
    return watched;
}

/* `preset` is NULL to begin with the menu. */
static bool show(const Options *options, Preset *preset, Error *error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return error_input(error, "there is no terminal to draw on (use 'ecotone run %s' for CSV)",
                           preset ? preset->name : "SOURCE");
    interrupt_catch();
    Terminal *terminal = terminal_open(error);
    if (!terminal)
        return false;
    Leaving leaving = LEAVE_TO_MENU;
    bool shown = !preset || watch(terminal, options, preset, &leaving, error);
    if (shown && leaving == LEAVE_TO_MENU) {
        /* What was set for one preset may mean nothing to the next. */
        Options bare = {.ticks = NOT_GIVEN,
                        .generations = NOT_GIVEN,
                        .every = NOT_GIVEN,
                        .hardware = options->hardware};
        shown = browse(terminal, preset ? &bare : options, error);
    }
    terminal_close(terminal);
    return shown;
}

bool command_watch(const Options *options, Error *error)
{
    if (!options->operand)
        return show(options, NULL, error);
    Preset preset;
    bool shown = options_load(options, &preset, error) && options_apply(options, &preset, error) &&
                 show(options, &preset, error);
    preset_free(&preset);
    return shown;
}
