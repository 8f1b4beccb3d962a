#include "tui/keys.h"

/* clang-format off */
const KeyRow key_rows[] = {
    {IN_MENU, "up down", "choose a preset or a saved run", "choose", 0,
     {{PRESS_UP, ACTION_PREVIOUS}, {PRESS_DOWN, ACTION_NEXT},
      {'k', ACTION_PREVIOUS}, {'j', ACTION_NEXT}}},
    {IN_MENU, "enter", "start it", "start", 0,
     {{'\n', ACTION_OPEN}, {'\r', ACTION_OPEN}, {' ', ACTION_OPEN}}},
    {IN_MENU, "q", "quit", "quit", 0, {{'q', ACTION_QUIT}}},

    {IN_WORLD, "space", "pause or go on", "pause", 0, {{' ', ACTION_PAUSE}}},
    {IN_WORLD, ".", "pause, and run one tick", "step", 3, {{'.', ACTION_STEP}}},
    {IN_WORLD, "+ -", "faster or slower, from slow motion to unlimited", "speed", 1,
     {{'+', ACTION_FASTER}, {'=', ACTION_FASTER}, {'-', ACTION_SLOWER}, {'_', ACTION_SLOWER}}},
    {IN_WORLD, "up down", "pick a slider", "pick", 2,
     {{PRESS_UP, ACTION_PREVIOUS}, {PRESS_DOWN, ACTION_NEXT}}},
    {IN_WORLD, "left right", "move it; one marked * takes effect at a restart", "move", 2,
     {{PRESS_LEFT, ACTION_DECREASE}, {PRESS_RIGHT, ACTION_INCREASE}}},
    {IN_WORLD, "r", "restart with the same seed and the sliders as set", "restart", 4,
     {{'r', ACTION_RESTART}}},
    {IN_WORLD, "n", "restart with a new seed", "new seed", 7, {{'n', ACTION_RESEED}}},
    {IN_WORLD, "c", "show the next chart", "chart", 6, {{'c', ACTION_CHART}}},
    {IN_WORLD, "t", "colour by the next trait, in a world that has traits", "trait", 6,
     {{'t', ACTION_LENS}}},
    {IN_WORLD, "z x", "zoom in or out", "zoom", 5,
     {{'z', ACTION_ZOOM_IN}, {'x', ACTION_ZOOM_OUT}}},
    {IN_WORLD, "h j k l", "pan left, down, up or right", "pan", 8,
     {{'h', ACTION_PAN_LEFT}, {'j', ACTION_PAN_DOWN},
      {'k', ACTION_PAN_UP}, {'l', ACTION_PAN_RIGHT}}},
    {IN_WORLD, "f", "fit the whole world in view", "fit", 8, {{'f', ACTION_FIT}}},
    {IN_WORLD, "s", "save, in a new run folder if there is none", "save", 5,
     {{'s', ACTION_SAVE}}},
    {IN_WORLD, "b", "leave the run going as a job in the background", "background", 7,
     {{'b', ACTION_BACKGROUND}}},
    {IN_WORLD, "o", "when attached to a job: take control, or give it back", NULL, 0,
     {{'o', ACTION_CONTROL}}},
    {IN_WORLD, "m", "leave this run for the menu", "menu", 6, {{'m', ACTION_MENU}}},
    {IN_WORLD, "?", "show or hide this help", "help", 0, {{'?', ACTION_HELP}}},
    {IN_WORLD, "q", "quit", "quit", 0, {{'q', ACTION_QUIT}}},
    {0},
};
/* clang-format on */

Action keys_action(Context context, int key)
{
    for (const KeyRow *row = key_rows; row->label; row++) {
        for (int i = 0; i < MAX_BINDINGS && row->context == context; i++) {
            if (row->bindings[i].key == key)
                return row->bindings[i].action;
        }
    }
    return ACTION_NONE;
}
