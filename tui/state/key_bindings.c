#include "tui/state/key_bindings.h"

#define ARROWS                                                       \
    {                                                                \
        {PRESS_LEFT, -1, 0}, {PRESS_RIGHT, 1, 0}, {PRESS_UP, 0, -1}, \
        {                                                            \
            PRESS_DOWN, 0, 1                                         \
        }                                                            \
    }

/* A help text has room for 30 characters. */
/* clang-format off */
#define PAGE_KEYS {{PRESS_PAGE_UP, 1, -1}, {PRESS_PAGE_DOWN, 1, 1}, {PRESS_HOME, 2, -1}, {PRESS_END, 2, 1}}

const KeyRow key_rows[] = {
    {NULL, IN_MENU, "up down", "choose a preset or a saved run", "choose", 0, 0, ACTION_CHOOSE,
     {{PRESS_UP, 0, -1}, {PRESS_DOWN, 0, 1}, {'k', 0, -1}, {'j', 0, 1}}},
    {NULL, IN_MENU, "enter", "start it", "start", 0, 0, ACTION_OPEN, {{'\n'}, {' '}}},
    {NULL, IN_MENU, "q", "quit", "quit", 0, 0, ACTION_QUIT, {{'q'}}},

    {"time", IN_WORLD | IN_TOOLS, "space", "pause or go on", "pause", 0, WITH_CONTROL, ACTION_PAUSE,
     {{' '}}},
    {NULL, IN_WORLD | IN_TOOLS, ", .", "one tick back, or forward", "step", 4, WITH_CONTROL,
     ACTION_STEP, {{',', -1}, {'.', 1}}},
    {NULL, IN_WORLD, "< >", "rewind, or scrub forward", "rewind", 5, WITH_OWN_RUN, ACTION_SCRUB,
     {{'<', -1}, {'>', 1}}},
    {NULL, IN_WORLD, "+ -", "faster or slower", "speed", 2, WITH_CONTROL, ACTION_SPEED,
     {{'+', 1}, {'=', 1}, {'-', -1}, {'_', -1}}},
    {NULL, IN_WORLD, "g G", "go to a tick; next generation", NULL, 0, 0, ACTION_GO_TO, {{'g'}}},
    {NULL, IN_WORLD, "G", NULL, "skip", 9, WITH_CONTROL | WITH_GENERATIONS,
     ACTION_GENERATION, {{'G'}}},
    {NULL, IN_WORLD, "r n", "restart: same seed, or new", "restart", 7, WITH_OWN_RUN, ACTION_RESTART,
     {{'r'}, {'n', 1}}},
    {NULL, IN_WORLD, "R", "rebuild from its FILE.c", "rebuild", 2, WITH_OWN_RUN | WITH_FILE,
     ACTION_REBUILD, {{'R'}}},

    {"sliders", IN_WORLD | IN_PAGE, "up down", "pick one", "pick", 3, 0, ACTION_CHOOSE,
     {{PRESS_UP, 0, -1}, {PRESS_DOWN, 0, 1}}},
    {NULL, IN_WORLD | IN_PAGE, "PgUp/Dn", "by a page; also Home and End", NULL, 0, 0, ACTION_CHOOSE,
     PAGE_KEYS},
    {NULL, IN_WORLD, "/", "search by name or meaning", "find", 9, 0, ACTION_SEARCH, {{'/'}}},
    {NULL, IN_WORLD, "u", "list the changed ones first", NULL, 0, 0, ACTION_CHANGED_FIRST, {{'u'}}},
    {NULL, IN_WORLD, "left right", "move it by a fine step", "move", 3, WITH_CONTROL, ACTION_SLIDE,
     {{PRESS_LEFT, -1}, {PRESS_RIGHT, 1}}},
    {NULL, IN_WORLD, "[ ]", "move it by a coarse step", NULL, 0, 0, ACTION_SLIDE,
     {{'[', -10}, {']', 10}, {PRESS_SHIFT_LEFT, -10}, {PRESS_SHIFT_RIGHT, 10}}},
    {NULL, IN_WORLD, "enter", "type its value", "type", 10, WITH_CONTROL, ACTION_TYPE, {{'\n'}}},
    {NULL, IN_WORLD, "d", "its starting value, with --set", NULL, 0, 0, ACTION_RESET, {{'d'}}},
    {NULL, IN_WORLD, "D", "the preset's, without --set", NULL, 0, 0, ACTION_RESET, {{'D', 1}}},
    {NULL, IN_WORLD, "w", "write them all as a preset", NULL, 0, 0, ACTION_SAVE_PRESET, {{'w'}}},

    {"the run", IN_WORLD, "s", "save in a run folder", "save", 7, 0, ACTION_SAVE, {{'s'}}},
    {NULL, IN_WORLD, "b", "go on as a background job", NULL, 0, 0, ACTION_BACKGROUND, {{'b'}}},
    {NULL, IN_WORLD, "o", "take or yield control of a job", "control", 0, WITH_JOB, ACTION_CONTROL,
     {{'o'}}},
    {NULL, IN_WORLD, "m", "back to the menu", "menu", 10, 0, ACTION_MENU, {{'m'}}},
    {NULL, IN_ANY, "?", "show or hide this help", "help", 0, 0, ACTION_HELP, {{'?'}}},
    {NULL, IN_WORLD | IN_PAGE, "q", "quit", "quit", 0, 0, ACTION_QUIT, {{'q'}}},

    {"twins", IN_WORLD, "V", "fork the run into twins", "twins", 6, WITH_OWN_RUN | WITH_ONE_RUN,
     ACTION_FORK, {{'V'}}},
    {NULL, IN_WORLD, "tab", "act on the other twin", "twin", 0, WITH_TWINS, ACTION_SWITCH_TWIN,
     {{'\t'}}},
    {NULL, IN_WORLD, "X", "keep this, and close the other", "keep", 1, WITH_TWINS, ACTION_KEEP_TWIN,
     {{'X'}}},
    {NULL, IN_WORLD, "E", "sweep their difference", "sweep", 1, WITH_TWINS, ACTION_SWEEP_TWINS,
     {{'E'}}},

    {"tools", IN_WORLD, "i", "inspect an agent", "inspect", 2, 0, ACTION_TOOL,
     {{'i', IN_INSPECTOR}}},
    {NULL, IN_WORLD, "p", "paint", "paint", 2, WITH_CONTROL, ACTION_TOOL, {{'p', IN_PAINT}}},
    {NULL, IN_TOOLS, "arrows", "move the cursor", "aim", 2, 0, ACTION_CURSOR, ARROWS},
    {NULL, IN_TOOLS, "enter", "pick, or paint, at the cursor", "apply", 0, 0, ACTION_USE, {{'\n'}}},
    {NULL, IN_INSPECTOR, "F W", "follow it; write it to a file", NULL, 0, 0, ACTION_FOLLOW, {{'F'}}},
    {NULL, IN_INSPECTOR, "F", NULL, "follow", 2, 0, ACTION_FOLLOW, {{'F'}}},
    {NULL, IN_INSPECTOR, "W", NULL, "write", 3, WITH_CONTROL, ACTION_SAVE_AGENT, {{'W'}}},
    {NULL, IN_PAINT, "tab", "take the next brush", "brush", 0, 0, ACTION_BRUSH, {{'\t'}}},
    {NULL, IN_PAINT, "[ ]", "a smaller or larger brush", "size", 2, 0, ACTION_RADIUS,
     {{'[', -1}, {']', 1}}},
    {NULL, IN_ANY, "esc", "leave a tool, a page or a skip", "done", 0, WITH_MODE, ACTION_CLOSE,
     {{PRESS_ESCAPE}}},

    {"view", IN_WORLD | IN_TOOLS, "z x", "zoom in or out", "zoom", 4, 0, ACTION_ZOOM,
     {{'z', 1}, {'x', -1}}},
    {NULL, IN_WORLD, "h j k l", "pan left, down, up or right", "pan", 8, 0, ACTION_PAN,
     {{'h', -1, 0}, {'j', 0, 1}, {'k', 0, -1}, {'l', 1, 0}}},
    {NULL, IN_WORLD, "f", "fit the whole world", "fit", 8, 0, ACTION_FIT, {{'f'}}},
    {NULL, IN_WORLD, "a", "characters, dots or density", NULL, 0, 0, ACTION_DRAW_STYLE, {{'a'}}},
    {NULL, IN_WORLD, "t", "colour by the next trait", "trait", 6, WITH_TRAIT, ACTION_TRAIT, {{'t'}}},
    {NULL, IN_WORLD, "v", "from top, front, side or 3D", "3D", 5, WITH_CUBE, ACTION_ANGLE, {{'v'}}},
    {NULL, IN_WORLD, "H J K L", "turn the 3D view by hand", NULL, 0, 0, ACTION_ORBIT,
     {{'H', -1, 0}, {'J', 0, -1}, {'K', 0, 1}, {'L', 1, 0}}},
    {NULL, IN_WORLD, "T", "trails", NULL, 0, 0, ACTION_TRAILS, {{'T'}}},
    {NULL, IN_WORLD, "c C", "the next or previous chart", "chart", 6, 0, ACTION_CHART,
     {{'c', 1}, {'C', -1}}},
    {NULL, IN_WORLD, "S", "every statistic, charted", "statistics", 9, 0, ACTION_STATISTICS, {{'S'}}},

    {"a sweep", IN_SWEEP, "up down", "choose a combination", "row", 0, 0, ACTION_CHOOSE,
     {{PRESS_UP, 0, -1}, {PRESS_DOWN, 0, 1}, {'k', 0, -1}, {'j', 0, 1}}},
    {NULL, IN_SWEEP, "PgUp/Dn", "by a page; also Home and End", NULL, 0, 0, ACTION_CHOOSE, PAGE_KEYS},
    {NULL, IN_SWEEP, "left right", "choose a replicate", "replicate", 3, 0, ACTION_REPLICATE,
     {{PRESS_LEFT, -1}, {PRESS_RIGHT, 1}}},
    {NULL, IN_SWEEP, "enter", "watch that run from tick 0", "watch", 0, 0, ACTION_OPEN, {{'\n'}}},
    {NULL, IN_SWEEP, "c C", "the next or previous statistic", "statistic", 0, 0, ACTION_CHART,
     {{'c', 1}, {'C', -1}}},
    {NULL, IN_SWEEP, "v", "the heat map, or another axis", "plot", 2, 0, ACTION_ANGLE, {{'v'}}},
    {NULL, IN_SWEEP, "q", "quit", "quit", 0, 0, ACTION_QUIT, {{'q'}}},
    {0},
};
/* clang-format on */

static KeyAction find(KeyContext context, int key)
{
    for (const KeyRow *row = key_rows; row->label; row++) {
        for (int i = 0; i < MAX_BINDINGS && row->contexts & context; i++) {
            if (row->bindings[i].key == key)
                return (KeyAction){row->action, row->bindings[i].x, row->bindings[i].y};
        }
    }
    return (KeyAction){ACTION_NONE};
}

KeyAction key_bindings_lookup(KeyContext context, int key)
{
    KeyAction key_action = find(context, key);
    return key_action.action == ACTION_NONE && context & IN_ANY ? find(IN_WORLD, key) : key_action;
}

int key_action_lines(KeyAction key_action, int visible)
{
    return key_action.y * (key_action.x == 0   ? 1
                           : key_action.x == 1 ? MAX(visible - 1, 2)
                                               : INT32_MAX / 2);
}
