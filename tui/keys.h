/* The keys. One table gives the bindings, the footer, the help screen and the manual. */
#pragma once

#include "core/portable.h"

/* A key is a character, or one of these. */
enum { PRESS_UP = 0x110000, PRESS_DOWN, PRESS_LEFT, PRESS_RIGHT, PRESS_ESCAPE = 27 };

typedef enum {
    ACTION_NONE,
    ACTION_OPEN,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_PREVIOUS,
    ACTION_NEXT,
    ACTION_DECREASE,
    ACTION_INCREASE,
    ACTION_RESTART,
    ACTION_RESEED,
    ACTION_CHART,
    ACTION_LENS,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_FIT,
    ACTION_PAN_LEFT,
    ACTION_PAN_DOWN,
    ACTION_PAN_UP,
    ACTION_PAN_RIGHT,
    ACTION_SAVE,
    ACTION_BACKGROUND,
    ACTION_CONTROL,
    ACTION_MENU,
    ACTION_HELP,
    ACTION_QUIT
} Action;

typedef enum { IN_MENU, IN_WORLD } Context;

enum { MAX_BINDINGS = 4 };

typedef struct {
    Context context;
    const char *label; /* the keys, as the help names them */
    const char *help;
    const char *hint; /* for the footer, or NULL */
    int rank;         /* in a narrow footer, those of lower rank stay */
    struct {
        int key;
        Action action;
    } bindings[MAX_BINDINGS];
} KeyRow;

/* Ends with a NULL label. */
extern const KeyRow key_rows[];

Action keys_action(Context context, int key);
