#include "tui/panes/layout.h"

#include "tui/panes/status_pane.h"

enum {
    NARROW_PANEL = 28,
    USUAL_PANEL = 37,
    WIDE_PANEL = 54,
    SLIDER_COLUMN = 42,
    MIDDLE_COLUMN = 74
};
enum { CHART_ROWS = 7, MIN_SLIDER_ROWS = 4 };

bool layout_fits(int width, int height)
{
    return width >= MIN_SCREEN_WIDTH && height >= MIN_SCREEN_HEIGHT;
}

/* Returns the height of the statistics pane, which lists what the status pane does not show. */
static int statistics_rows(const World *world, int width)
{
    int across = MAX(width / 28, 1);
    int count = world_other_column_count(world);
    return count > 0 ? 1 + (count + across - 1) / across : 0;
}

/* Places the status, timeline and inspector. The inspector may shrink the status to one row. */
static void place_panel_top(Panes *panes, Rect *panel, const World *world, int inspector_rows)
{
    int status_rows = status_rows_needed(world, panel->width, panel->height - 1 - MIN_SLIDER_ROWS);
    panes->status = rect_take_top(panel, CLAMP(panel->height - 1 - inspector_rows, 1, status_rows));
    panes->timeline = rect_take_top(panel, 1);
    panes->inspector = rect_take_top(panel, inspector_rows);
}

/* The sliders get the rows that a small chart leaves, and the charts get any that are left over. */
static void place_one_column(Panes *panes, Rect panel, const World *world, int inspector_rows)
{
    place_panel_top(panes, &panel, world, inspector_rows);
    int chart_rows =
        panel.height < CHART_ROWS + MIN_SLIDER_ROWS ? 0 : MAX(CHART_ROWS, 2 * panel.height / 5);
    int slider_rows = MIN((int)world->params.count + 2, panel.height - chart_rows);
    panes->sliders = rect_take_bottom(&panel, slider_rows < MIN_SLIDER_ROWS ? 0 : slider_rows);
    panes->charts = panel;
}

static void place_two_columns(Panes *panes, Rect panel, const World *world, int inspector_rows)
{
    Rect column = rect_take_right(&panel, SLIDER_COLUMN);
    rect_take_right(&panel, 2);
    place_panel_top(panes, &panel, world, inspector_rows);
    panes->sliders = rect_take_top(&column, (int)world->params.count + 3);
    int rows = statistics_rows(world, column.width);
    if (rows <= column.height) {
        panes->statistics = rect_take_top(&column, rows);
    } else {
        rows = statistics_rows(world, panel.width);
        panes->statistics =
            rect_take_bottom(&panel, panel.height - rows >= 2 * CHART_ROWS ? rows : 0);
    }
    panes->charts = panel;
}

/* `views` is the number of world views that should fit side by side. */
static Panes place_panes(int width, int height, const World *world, int inspector_rows, int views)
{
    Panes panes = {0};
    Rect body = {0, 0, width, height};
    panes.title = rect_take_top(&body, 1);
    panes.footer = rect_take_bottom(&body, 1);
    panes.page = body;
    panes.hint = rect_take_bottom(&body, 1);

    /* A character is twice as tall as it is wide, so a square world view leaves this width. */
    int spare = width - views * (2 * body.height + 1);
    if (world->shape != SHAPE_GRID && spare >= SLIDER_COLUMN + 2 + USUAL_PANEL) {
        place_two_columns(&panes,
                          rect_take_right(&body, MIN(spare, SLIDER_COLUMN + 2 + MIDDLE_COLUMN)),
                          world, inspector_rows);
    } else {
        int min_width = width >= 72 ? USUAL_PANEL : NARROW_PANEL;
        int wanted = world->shape == SHAPE_GRID ? width / 4 : spare;
        place_one_column(&panes, rect_take_right(&body, CLAMP(wanted, min_width, WIDE_PANEL)),
                         world, inspector_rows);
    }
    rect_take_right(&body, 1);
    panes.world_view = body;
    return panes;
}

Panes layout_panes(int width, int height, const World *world, int inspector_rows)
{
    return place_panes(width, height, world, inspector_rows, 1);
}

Panes layout_twin_panes(int width, int height, const World *world, int inspector_rows,
                        bool second_is_active)
{
    enum { MIN_VIEW_WIDTH = 16, MIN_VIEW_HEIGHT = 6 };
    Panes panes = place_panes(width, height, world, inspector_rows, 2);
    Rect area = panes.world_view;
    panes.differences = rect_take_bottom(&area, CLAMP(area.height / 4, 2, 6));
    Rect side_by_side = {area.x, area.y, (area.width - 1) / 2, area.height};
    Rect stacked = {area.x, area.y, area.width, area.height / 2};
    Rect views[2] = {area};
    if (side_by_side.width >= MAX(MIN_VIEW_WIDTH, MIN(stacked.width, 2 * (stacked.height - 1)))) {
        views[0] = views[1] = side_by_side;
        views[1].x += side_by_side.width + 1;
    } else if (stacked.height > MIN_VIEW_HEIGHT) {
        views[0] = views[1] = stacked;
        views[1].y += stacked.height;
    }
    bool swaps = second_is_active && views[1].height > 0;
    panes.world_view = views[swaps];
    panes.other_view = views[!swaps];
    panes.label = rect_take_top(&panes.world_view, 1);
    panes.other_label = rect_take_top(&panes.other_view, 1);
    return panes;
}
