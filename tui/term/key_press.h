/* A key or a mouse event, as the terminal reports it. */
#pragma once

#include "base/host_device.h"

/* A key is a character, or one of these. */
enum {
    PRESS_ESCAPE = 27,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_SHIFT_LEFT,
    PRESS_SHIFT_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_REDRAW, /* the screen has been cleared, and may have a new size */
    PRESS_CLICK,
    PRESS_DRAG,
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN
};

typedef struct {
    int key;
    int x, y;    /* the mouse position, counted from 0 */
    bool pasted; /* pasted text may fill a prompt, but is never a command */
} KeyPress;
