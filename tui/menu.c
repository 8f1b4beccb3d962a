#include "tui/menu.h"

#include "tui/panes/title_footer.h"

#include <inttypes.h>

enum { MAX_MENU_WIDTH = 110, NAME_COLUMNS = 16, DETAIL_ROWS = 5 };

/* One line of the list. The saved runs come first, with the newest just above the first preset. */
typedef struct {
    const char *source, *name, *expect;
    char group[160]; /* the heading of the group that this entry begins, or empty */
    char description[PATH_MAX];
} MenuEntry;

static MenuEntry entry_at(const Menu *menu, ptrdiff_t i)
{
    if (i < 0) {
        const SavedRun *save = &menu->saves[-i - 1];
        MenuEntry entry = {save->path.text, save->name.text, save->path.text};
        if (-i == (ptrdiff_t)menu->save_count)
            snprintf(entry.group, sizeof entry.group, "saved runs");
        snprintf(entry.description, sizeof entry.description,
                 save->alive ? "Running: attach" : "Resume from tick %" PRIu64, save->tick);
        return entry;
    }
    const Listing *listing = &menu->catalogue.listing[i];
    const Preset *preset = &listing->preset;
    MenuEntry entry = {listing->path ? listing->path : preset->name, preset->name,
                       preset->expect ? preset->expect : ""};
    catalogue_heading(&menu->catalogue, (size_t)i, entry.group, sizeof entry.group);
    snprintf(entry.description, sizeof entry.description, "%s",
             preset->description ? preset->description : "");
    return entry;
}

static int rows_through(const Menu *menu, ptrdiff_t last)
{
    int rows = 0;
    for (ptrdiff_t i = -(ptrdiff_t)menu->save_count; i <= last; i++)
        rows += 1 + (entry_at(menu, i).group[0] != '\0');
    return rows;
}

static void draw_entry(Canvas *canvas, Rect line, const MenuEntry *entry, bool chosen)
{
    canvas_choice(canvas, &line, chosen);
    canvas_text(canvas, &line, chosen ? ACCENT : PLAIN, " %-*s ", NAME_COLUMNS, entry->name);
    bool fits = (int)strlen(entry->description) <= line.width;
    canvas_text(canvas, &line, chosen ? PLAIN : FAINT, "%.*s%s",
                fits ? line.width : MAX(line.width - 3, 0), entry->description, fits ? "" : "...");
}

/* The list scrolls just enough to keep the chosen entry in view. */
static void draw_list(Canvas *canvas, Rect area, const Menu *menu)
{
    int hidden = rows_through(menu, menu->chosen) - area.height;
    for (ptrdiff_t i = -(ptrdiff_t)menu->save_count; i < (ptrdiff_t)menu->catalogue.count; i++) {
        MenuEntry entry = entry_at(menu, i);
        if (*entry.group && hidden-- <= 0)
            canvas_heading(canvas, rect_take_top(&area, 1), entry.group);
        if (hidden-- <= 0)
            draw_entry(canvas, rect_take_top(&area, 1), &entry, i == menu->chosen);
    }
}

static void draw_detail(Canvas *canvas, Rect area, const Menu *menu)
{
    MenuEntry entry = entry_at(menu, menu->chosen);
    canvas_heading(canvas, rect_take_top(&area, 1), entry.name);
    if (menu->problem.status != STATUS_DONE) {
        canvas_paragraph(canvas, area, WARNING, menu->problem.text);
        return;
    }
    rect_take_top(&area, canvas_paragraph(canvas, area, PLAIN, entry.description));
    Rect label = rect_take_left(&area, 8);
    canvas_text(canvas, &label, ACCENT,
                menu->chosen < 0 ? "Folder"
                : *entry.expect  ? "Expect"
                                 : "");
    canvas_paragraph(canvas, area, PLAIN, entry.expect);
}

static void draw(Canvas *canvas, const Menu *menu)
{
    if (too_small_draw(canvas))
        return;
    Rect area = {0, 0, canvas->width, canvas->height};
    title_draw(canvas, rect_take_top(&area, 1), "an artificial-life laboratory", "");
    footer_draw(canvas, rect_take_bottom(&area, 1), IN_MENU, 0);

    int rows = rows_through(menu, (ptrdiff_t)menu->catalogue.count - 1) + 1 + DETAIL_ROWS;
    int margin = MAX((area.width - MAX_MENU_WIDTH) / 2, 1);
    rect_take_left(&area, margin);
    rect_take_right(&area, margin);
    rect_take_top(&area, (area.height - rows) / 3);
    area = rect_take_top(&area, rows);
    draw_detail(canvas, rect_take_bottom(&area, DETAIL_ROWS), menu);
    draw_list(canvas, area, menu);
}

void menu_close(Menu *menu)
{
    catalogue_close(&menu->catalogue);
}

static KeyAction menu_action(KeyPress press)
{
    if (press.key == PRESS_WHEEL_UP || press.key == PRESS_WHEEL_DOWN)
        return (KeyAction){ACTION_CHOOSE, 0, press.key == PRESS_WHEEL_UP ? -1 : 1};
    return press.pasted ? (KeyAction){ACTION_NONE} : key_bindings_lookup(IN_MENU, press.key);
}

/* The presets and saved runs are read on every call, since a run may have added to either. */
bool menu_run(Terminal *terminal, Menu *menu, const char **source, Error *error)
{
    *source = NULL;
    catalogue_close(&menu->catalogue);
    if (!catalogue_open(&menu->catalogue, error))
        return false;
    menu->save_count = saved_runs_list(menu->saves);
    ptrdiff_t first = -(ptrdiff_t)menu->save_count;
    ptrdiff_t count = (ptrdiff_t)menu->catalogue.count - first;
    menu->chosen = CLAMP(menu->chosen, first, first + count - 1);
    do {
        for (KeyPress press; (press = terminal_press(terminal)).key;) {
            KeyAction key_action = menu_action(press);
            if (press.key != PRESS_REDRAW)
                menu->problem = (Error){0};
            if (key_action.action == ACTION_OPEN)
                *source = entry_at(menu, menu->chosen).source;
            if (key_action.action == ACTION_OPEN || key_action.action == ACTION_QUIT)
                return true;
            menu->chosen = first + (menu->chosen - first + key_action.y + count) % count;
        }
        draw(terminal_canvas(terminal), menu);
        terminal_show(terminal);
    } while (terminal_wait(terminal, (struct pollfd){.fd = -1}, HUGE_VAL));
    return true;
}
