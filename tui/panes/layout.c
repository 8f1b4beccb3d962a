#include "tui/panes/layout.h"

enum {
    NARROW_PANEL = 28,
    USUAL_PANEL = 37,
    WIDE_PANEL = 54,
    SLIDER_COLUMN = 42,
    MIDDLE_COLUMN = 74
};
enum { CHART_ROWS = 7, FEWEST_SLIDER_ROWS = 4 };

bool layout_fits(int width, int height)
{
    return width >= LEAST_WIDTH && height >= LEAST_HEIGHT;
}

/* The columns that the status pane does not show already. */
static int statistics_rows(const World *world, int width)
{
    int across = MAX(width / 28, 1);
    int count = world_other_column_count(world);
    return count > 0 ? 1 + (count + across - 1) / across : 0;
}

/* On a small screen the inspector takes all but the first row of the status too. */
static void head_panel(Panes *panes, Rect *panel, const World *world, int inspector_rows)
{
    int status_rows = 3 + ((int)world->species.count + 1) / 2;
    panes->status = rect_take_top(panel, CLAMP(panel->height - 1 - inspector_rows, 1, status_rows));
    panes->timeline = rect_take_top(panel, 1);
    panes->inspector = rect_take_top(panel, inspector_rows);
}

/* One column: the sliders get what a modest chart leaves, and the chart what they do not need. */
static void stack_panel(Panes *panes, Rect panel, const World *world, int inspector_rows)
{
    head_panel(panes, &panel, world, inspector_rows);
    int chart_rows =
        panel.height < CHART_ROWS + FEWEST_SLIDER_ROWS ? 0 : MAX(CHART_ROWS, 2 * panel.height / 5);
    int slider_rows = MIN((int)world->params.count + 2, panel.height - chart_rows);
    panes->sliders = rect_take_bottom(&panel, slider_rows < FEWEST_SLIDER_ROWS ? 0 : slider_rows);
    panes->charts = panel;
}

static void spread_panel(Panes *panes, Rect panel, const World *world, int inspector_rows)
{
    Rect column = rect_take_right(&panel, SLIDER_COLUMN);
    rect_take_right(&panel, 2);
    head_panel(panes, &panel, world, inspector_rows);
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

Panes layout_panes(int width, int height, const World *world, int inspector_rows)
{
    Panes panes = {0};
    Rect body = {0, 0, width, height};
    panes.title = rect_take_top(&body, 1);
    panes.footer = rect_take_bottom(&body, 1);
    panes.page = body;
    panes.hint = rect_take_bottom(&body, 1);

    /* A character is twice as tall as it is wide, so this much is left beside a square field. */
    int spare = width - 2 * body.height - 1;
    if (world->shape != SHAPE_GRID && spare >= SLIDER_COLUMN + 2 + USUAL_PANEL) {
        spread_panel(&panes, rect_take_right(&body, MIN(spare, SLIDER_COLUMN + 2 + MIDDLE_COLUMN)),
                     world, inspector_rows);
    } else {
        int least = width >= 72 ? USUAL_PANEL : NARROW_PANEL;
        int wanted = world->shape == SHAPE_GRID ? width / 4 : spare;
        stack_panel(&panes, rect_take_right(&body, CLAMP(wanted, least, WIDE_PANEL)), world,
                    inspector_rows);
    }
    rect_take_right(&body, 1);
    panes.field = body;
    return panes;
}
