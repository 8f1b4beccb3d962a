#include "tui/state/tools.h"

#include <stdlib.h>

/* A moving agent is hard to hit, so the nearest within this many rows is picked. */
enum { PICKING_ROWS = 12 };

/* Returns the cursor's vertical step. On a grid, it is small enough to reach every sample. */
static double cursor_step(const Camera *camera)
{
    double row = camera_row_height(camera);
    return camera->is_grid ? fmax(row / 2, 1) : row;
}

void tools_aim(Tools *tools, Camera *camera, double x, double y)
{
    tools->x = CLAMP(x, 0, camera->width * (1 - 1e-9));
    tools->y = CLAMP(y, 0, camera->height * (1 - 1e-9));
    if (camera->is_grid) {
        tools->x = floor(tools->x) + 0.5;
        tools->y = floor(tools->y) + 0.5;
    }
    View view = camera_view(camera);
    if (tools->x < view.left || tools->x >= view.left + view.columns * view.step_x)
        camera->x = tools->x;
    if (tools->y < view.top || tools->y >= view.top + view.rows * view.step_y)
        camera->y = tools->y;
}

void tools_move(Tools *tools, Camera *camera, int right, int down)
{
    double step = cursor_step(camera);
    tools_aim(tools, camera, tools->x + right * (camera->is_grid ? step : step / 2),
              tools->y + down * step);
}

double tools_radius(const Tools *tools, const Camera *camera)
{
    return (tools->size + (camera->is_grid ? 0 : 0.5)) * cursor_step(camera);
}

/* Rounds to six digits, so that a stroke is easy to read in run.ini. */
static double round_length(double length, double max)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", length);
    return fmin(strtod(digits, NULL), max);
}

Command tools_command(const Tools *tools, const Camera *camera)
{
    if (tools->context == IN_INSPECTOR)
        return (Command){COMMAND_PICK, .pick = {camera_view(camera).projection, tools->x, tools->y,
                                                PICKING_ROWS * camera_row_height(camera)}};
    Stroke stroke = {tools->brush,
                     .x = camera->is_grid ? floor(tools->x) : round_length(tools->x, camera->width),
                     .y =
                         camera->is_grid ? floor(tools->y) : round_length(tools->y, camera->height),
                     .radius = round_length(tools_radius(tools, camera), HUGE_VAL)};
    return (Command){COMMAND_PAINT, .stroke = stroke};
}
