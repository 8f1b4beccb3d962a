#include "tui/menu.h"

#include "tui/chrome.h"

enum { WIDEST_MENU = 110, NAME_COLUMNS = 18, DETAIL_ROWS = 6 };

static bool starts_world(const Catalogue *catalogue, size_t i)
{
    return i == 0 || catalogue->preset[i - 1].world != catalogue->preset[i].world;
}

static void draw_entry(Canvas *canvas, Rect line, const Preset *preset, bool chosen)
{
    canvas_fill(canvas, rect_take_left(&line, 1), chosen ? canvas_pick(canvas, L'▸', '>') : L' ',
                ACCENT);
    canvas_text(canvas, &line, chosen ? ACCENT : PLAIN, " %-*s", NAME_COLUMNS - 2, preset->name);
    if ((int)strlen(preset->description) <= line.width)
        canvas_text(canvas, &line, chosen ? PLAIN : FAINT, "%s", preset->description);
    else
        canvas_text(canvas, &line, chosen ? PLAIN : FAINT, "%.*s...", line.width - 3,
                    preset->description);
}

/* The list scrolls just enough to keep the chosen preset in view. */
static void draw_list(Canvas *canvas, Rect area, const Menu *menu)
{
    const Catalogue *catalogue = menu->catalogue;
    int hidden = -area.height;
    for (size_t i = 0; i <= menu->chosen; i++)
        hidden += 1 + starts_world(catalogue, i);
    for (size_t i = 0; i < catalogue->count; i++) {
        const Preset *preset = &catalogue->preset[i];
        if (starts_world(catalogue, i) && hidden-- <= 0) {
            char title[160];
            snprintf(title, sizeof title, "%s: %s", preset->world->name, preset->world->summary);
            canvas_heading(canvas, rect_take_top(&area, 1), title);
        }
        if (hidden-- <= 0)
            draw_entry(canvas, rect_take_top(&area, 1), preset, i == menu->chosen);
    }
}

static void draw_detail(Canvas *canvas, Rect area, const Menu *menu)
{
    const Preset *preset = &menu->catalogue->preset[menu->chosen];
    canvas_heading(canvas, rect_take_top(&area, 1), preset->name);
    if (menu->problem.status != STATUS_DONE) {
        canvas_paragraph(canvas, area, WARNING, menu->problem.text);
        return;
    }
    rect_take_top(&area, canvas_paragraph(canvas, area, PLAIN, preset->description));
    Rect label = rect_take_left(&area, 8);
    canvas_text(canvas, &label, ACCENT, "Expect");
    canvas_paragraph(canvas, area, PLAIN, preset->expect);
}

static void draw(Canvas *canvas, const Menu *menu)
{
    if (chrome_too_small(canvas))
        return;
    Rect area = {0, 0, canvas->width, canvas->height};
    chrome_title(canvas, rect_take_top(&area, 1), "an artificial-life laboratory", "");
    chrome_footer(canvas, rect_take_bottom(&area, 1), IN_MENU);

    int rows = DETAIL_ROWS + 1;
    for (size_t i = 0; i < menu->catalogue->count; i++)
        rows += 1 + starts_world(menu->catalogue, i);
    int margin = MAX((area.width - WIDEST_MENU) / 2, 1);
    rect_take_left(&area, margin);
    rect_take_right(&area, margin);
    rect_take_top(&area, (area.height - rows) / 3);
    area = rect_take_top(&area, rows);
    draw_detail(canvas, rect_take_bottom(&area, DETAIL_ROWS), menu);
    draw_list(canvas, area, menu);
}

bool menu_run(Terminal *terminal, Menu *menu)
{
    size_t count = menu->catalogue->count;
    do {
        for (int key = terminal_key(); key; key = terminal_key()) {
            Action action = keys_action(IN_MENU, key);
            menu->problem = (Error){0};
            if (action == ACTION_OPEN || action == ACTION_QUIT)
                return action == ACTION_OPEN;
            if (action == ACTION_NEXT || action == ACTION_PREVIOUS)
                menu->chosen = (menu->chosen + (action == ACTION_NEXT ? 1 : count - 1)) % count;
        }
        draw(terminal_canvas(terminal), menu);
        terminal_show(terminal);
    } while (terminal_wait(-1));
    return false;
}
