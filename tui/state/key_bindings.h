/* The keys. One table gives the bindings, the footer, the help screen and the manual. */
#pragma once

#include "tui/term/key_press.h"

typedef enum {
    ACTION_NONE,
    ACTION_QUIT,
    ACTION_MENU,
    ACTION_BACKGROUND,
    ACTION_OPEN,

    ACTION_HELP,
    ACTION_STATISTICS,
    ACTION_CLOSE,
    ACTION_CHOOSE,
    ACTION_CHART,
    ACTION_TRAIT,
    ACTION_TRAILS,
    ACTION_KEEP_PRESET,
    ACTION_SAVE,
    ACTION_CONTROL,

    ACTION_ZOOM, /* the first of the camera's */
    ACTION_PAN,
    ACTION_FIT,
    ACTION_LOOKS,
    ACTION_ANGLE,
    ACTION_ORBIT,

    ACTION_TOOL, /* the first of the tools' */
    ACTION_CURSOR,
    ACTION_USE,
    ACTION_FOLLOW,
    ACTION_BRUSH,
    ACTION_RADIUS,

    ACTION_PAUSE, /* the first that needs control */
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

/* Where a key works. Those of the world also do under a tool or a page that has no use for them. */
typedef enum {
    IN_MENU = 1,
    IN_WORLD = 2,
    IN_INSPECTOR = 4,
    IN_PAINT = 8,
    IN_PAGE = 16,
    IN_TOOLS = IN_INSPECTOR | IN_PAINT,
    IN_ANY = IN_WORLD | IN_TOOLS | IN_PAGE
} KeyContext;

/* What there must be for the footer to offer a key. */
enum {
    WITH_CONTROL = 1,
    WITH_JOB = 2,
    WITH_OWN_RUN = 4,
    WITH_CUBE = 8,
    WITH_TRAIT = 16,
    WITH_GENERATIONS = 32,
    WITH_MODE = 64 /* a tool, a page or a skip */
};

typedef struct {
    int key;
    int x, y; /* how far it goes, or which one it means */
} Binding;

enum { MAX_BINDINGS = 4 };

typedef struct {
    const char *group; /* a heading, on the first row under it */
    KeyContext contexts;
    const char *label; /* the keys, as the help names them */
    const char *help;
    const char *hint; /* for the footer, or NULL */
    int rank;         /* in a narrow footer, those of lower rank stay */
    int needs;
    Action action;
    Binding bindings[MAX_BINDINGS];
} KeyRow;

/* Ends with a NULL label. */
extern const KeyRow key_rows[];

/* What a key asks for. */
typedef struct {
    Action action;
    int x, y;
} KeyAction;

KeyAction key_bindings_lookup(KeyContext context, int key);
