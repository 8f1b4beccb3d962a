/* Key bindings. One table drives the key lookup, the footer, the help page and the manual. */
#pragma once

#include "tui/term/key_press.h"

typedef enum {
    ACTION_NONE,
    ACTION_QUIT,
    ACTION_MENU,
    ACTION_BACKGROUND,
    ACTION_REBUILD,
    ACTION_OPEN,

    ACTION_HELP,
    ACTION_STATISTICS,
    ACTION_CLOSE,
    ACTION_CHOOSE, /* x is 0 to move by lines, 1 by pages, and 2 to an end */
    ACTION_SEARCH,
    ACTION_CHANGED_FIRST,
    ACTION_REPLICATE,
    ACTION_CHART,
    ACTION_TRAIT,
    ACTION_TRAILS,
    ACTION_SAVE_PRESET,
    ACTION_SAVE_AGENT,
    ACTION_SAVE,
    ACTION_CONTROL,

    ACTION_FORK, /* controls_act dispatches by range: the twins' actions start here */
    ACTION_SWITCH_TWIN,
    ACTION_KEEP_TWIN,
    ACTION_SWEEP_TWINS,

    ACTION_ZOOM, /* the camera actions start here */
    ACTION_PAN,
    ACTION_FIT,
    ACTION_DRAW_STYLE,
    ACTION_ANGLE,
    ACTION_ORBIT,

    ACTION_TOOL, /* the tool actions start here */
    ACTION_CURSOR,
    ACTION_USE,
    ACTION_FOLLOW,
    ACTION_BRUSH,
    ACTION_RADIUS,

    ACTION_PAUSE, /* the actions that change the run, and so need control, start here */
    ACTION_STEP,
    ACTION_SCRUB,
    ACTION_SPEED,
    ACTION_GO_TO,
    ACTION_GENERATION,
    ACTION_SLIDE,
    ACTION_TYPE,
    ACTION_RESET,
    ACTION_RESTART
} Action;

/* Where a key works. IN_WORLD keys also work in a tool or page that does not rebind them. */
typedef enum {
    IN_MENU = 1,
    IN_WORLD = 2,
    IN_INSPECTOR = 4,
    IN_PAINT = 8,
    IN_PAGE = 16,
    IN_SWEEP = 32,
    IN_TOOLS = IN_INSPECTOR | IN_PAINT,
    IN_ANY = IN_WORLD | IN_TOOLS | IN_PAGE
} KeyContext;

/* Conditions that must hold for the footer to list a key. */
enum {
    WITH_CONTROL = 1,
    WITH_JOB = 2,
    WITH_OWN_RUN = 4,
    WITH_CUBE = 8,
    WITH_TRAIT = 16,
    WITH_GENERATIONS = 32,
    WITH_FILE = 64,  /* the world is a FILE.c */
    WITH_MODE = 128, /* a tool or a page is open, or the run is skipping ahead */
    WITH_TWINS = 256,
    WITH_ONE_RUN = 512
};

typedef struct {
    int key;
    int x, y; /* the action's arguments: a direction, a distance or a variant */
} Binding;

enum { MAX_BINDINGS = 4 };

typedef struct {
    const char *group; /* the help's heading, on the first row of a group; otherwise NULL */
    KeyContext contexts;
    const char *label; /* the keys, as the help names them */
    const char *help;  /* NULL if the row before covers this key too */
    const char *hint;  /* for the footer, or NULL */
    int priority;      /* a narrow footer drops the highest ranks first */
    int needs;         /* WITH_ flags */
    Action action;
    Binding bindings[MAX_BINDINGS];
} KeyRow;

/* The last row has a NULL label. */
extern const KeyRow key_rows[];

/* The action of a key, with the arguments from its binding. */
typedef struct {
    Action action;
    int x, y;
} KeyAction;

KeyAction key_bindings_lookup(KeyContext context, int key);

/* The lines that ACTION_CHOOSE moves down a list of which `visible` lines are on the screen. */
int key_action_lines(KeyAction key_action, int visible);
