#include "tui/camera.h"

enum { CLOSEST_ZOOM = 4096 };

Camera camera_open(const World *world, const Plan *plan)
{
    return (Camera){world->is_grid,
                    plan->width,
                    plan->height,
                    plan->width / 2,
                    plan->height / 2,
                    world->scope,
                    0};
}

/* A character is half as wide as it is tall, but it never shows less than a whole cell. */
static double column_of(const Camera *camera, double row)
{
    return camera->is_grid ? MAX(row / 2, 1) : row / 2;
}

static double fitting_row(const Camera *camera, Rect field)
{
    double row = MAX(camera->height / field.height, 2 * camera->width / field.width);
    if (camera->is_grid && camera->width <= field.width)
        row = MAX(camera->height / field.height, 1);
    return row;
}

/* On a grid, every character should cover as many cells. */
static double rounded(const Camera *camera, double row)
{
    return camera->is_grid ? exp2(round(log2(fmax(row, 1)))) : row;
}

static double row_of(const Camera *camera, Rect field)
{
    double row = camera->row > 0 ? camera->row : rounded(camera, camera->scope / field.height);
    return fmin(row, fitting_row(camera, field));
}

void camera_zoom(Camera *camera, Rect field, double factor)
{
    double row = rounded(camera, row_of(camera, field) / factor);
    camera->row = row >= fitting_row(camera, field)
                      ? HUGE_VAL
                      : MAX(row, camera->height / CLOSEST_ZOOM / field.height);
}

/* Places `count` characters of size `step` around `middle`, within 0 to `length`. */
static double first_edge(const Camera *camera, double middle, uint32_t count, double step,
                         double length)
{
    double edge = CLAMP(middle - count * step / 2, 0, MAX(length - count * step, 0));
    return camera->is_grid ? floor(edge) : edge;
}

View camera_view(const Camera *camera, Rect field)
{
    View view = {.step_y = row_of(camera, field)};
    view.step_x = column_of(camera, view.step_y);
    view.columns = (uint32_t)MIN(field.width, ceil(camera->width / view.step_x - 1e-6));
    view.rows = (uint32_t)MIN(field.height, ceil(camera->height / view.step_y - 1e-6));
    view.left = first_edge(camera, camera->x, view.columns, view.step_x, camera->width);
    view.top = first_edge(camera, camera->y, view.rows, view.step_y, camera->height);
    return view;
}

void camera_pan(Camera *camera, Rect field, int right, int down)
{
    View view = camera_view(camera, field);
    camera->x = view.left + (view.columns / 2.0 + right * ceil(view.columns / 4.0)) * view.step_x;
    camera->y = view.top + (view.rows / 2.0 + down * ceil(view.rows / 4.0)) * view.step_y;
}

bool camera_is_close(const Camera *camera, const View *view)
{
    return (view->columns + 0.01) * view->step_x < camera->width ||
           (view->rows + 0.01) * view->step_y < camera->height;
}
