#include "tui/layout.h"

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

static int status_rows(const World *world)
{
    return 3 + ((int)world->species.count + 1) / 2;
}

/* The columns that the status pane does not show already. */
static int statistics_rows(const World *world, int width)
{
    int across = MAX(width / 28, 1);
    int count = (int)(world->columns.count - world->species.count);
    return count > 0 ? 1 + (count + across - 1) / across : 0;
}

/* One column: the sliders get what a modest chart leaves, and the chart what they do not need. */
static void stack_panel(Panes *panes, Rect panel, const World *world)
{
    panes->status = rect_take_top(&panel, status_rows(world));
    int chart_rows =
        panel.height < CHART_ROWS + FEWEST_SLIDER_ROWS ? 0 : MAX(CHART_ROWS, 2 * panel.height / 5);
    panes->sliders =
        rect_take_bottom(&panel, MIN((int)world->params.count + 1, panel.height - chart_rows));
    panes->charts = panel;
    panes->statistics = rect_take_top(&panel, 0);
}

static void spread_panel(Panes *panes, Rect panel, const World *world)
{
    panes->sliders = rect_take_right(&panel, SLIDER_COLUMN);
    rect_take_right(&panel, 2);
    panes->status = rect_take_top(&panel, status_rows(world));
    int rows = statistics_rows(world, panel.width);
    panes->statistics = rect_take_bottom(&panel, panel.height - rows >= 2 * CHART_ROWS ? rows : 0);
    panes->charts = panel;
}

Panes layout_panes(int width, int height, const World *world)
{
    Panes panes;
    Rect body = {0, 0, width, height};
    panes.title = rect_take_top(&body, 1);
    panes.footer = rect_take_bottom(&body, 1);
    panes.hint = rect_take_bottom(&body, 1);

    /* A character is twice as tall as it is wide, so this much is left beside a square field. */
    int spare = width - 2 * body.height - 1;
    if (world->charts.count > 1 && spare >= SLIDER_COLUMN + 2 + USUAL_PANEL) {
        spread_panel(&panes, rect_take_right(&body, MIN(spare, SLIDER_COLUMN + 2 + MIDDLE_COLUMN)),
                     world);
    } else {
        int least = width >= 72 ? USUAL_PANEL : NARROW_PANEL;
        stack_panel(
            &panes,
            rect_take_right(&body, CLAMP(world->is_grid ? width / 4 : spare, least, WIDE_PANEL)),
            world);
    }
    rect_take_right(&body, 1);
    panes.field = body;
    return panes;
}
