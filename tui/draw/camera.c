#include "tui/draw/camera.h"

enum { CLOSEST_ZOOM = 4096 };

/* The mean number of agents to a character at which they become dots, and then densities. */
#define MOST_CHARACTERS 1.25
#define MOST_DOTS 5

/* The size of a sample, in characters. */
static const struct {
    double across, down;
} grains[] = {[GRAIN_CHARACTER] = {1, 1},
              [GRAIN_WIDE] = {2, 1},
              [GRAIN_HALF_BLOCK] = {1, 0.5},
              [GRAIN_BRAILLE] = {0.5, 0.25}};

Camera camera_open(const World *world, const WorldPlan *plan)
{
    return (Camera){world->shape == SHAPE_GRID,
                    plan->width,
                    plan->height,
                    plan->agents,
                    world->scope,
                    plan->width / 2,
                    plan->height / 2,
                    .yaw = 0.5,
                    .pitch = 0.35};
}

/* On a grid, every sample covers as many whole cells. */
static double fitting_row(const Camera *camera)
{
    double row = fmax(camera->height / MAX(camera->pane.height, 1),
                      2 * camera->width / MAX(camera->pane.width, 2));
    return !camera->is_grid ? row : row <= 1 ? 1 : 2 * ceil(row / 2);
}

static double rounded(const Camera *camera, double row)
{
    return camera->is_grid ? exp2(round(log2(fmax(row, 1)))) : row;
}

double camera_row(const Camera *camera)
{
    double row = camera->row > 0
                     ? camera->row
                     : camera->scope / (camera->is_grid ? 1 : MAX(camera->pane.height, 1));
    return fmin(row, fitting_row(camera));
}

void camera_zoom(Camera *camera, double factor)
{
    double row = rounded(camera, camera_row(camera) / factor);
    camera->row =
        row >= fitting_row(camera) ? HUGE_VAL : MAX(row, fitting_row(camera) / CLOSEST_ZOOM);
    if (camera->is_grid)
        camera->row = rounded(camera, camera->row);
}

void camera_orbit(Camera *camera, double yaw, double pitch)
{
    camera->yaw += yaw;
    camera->pitch = CLAMP(camera->pitch + pitch, -M_PI / 2, M_PI / 2);
}

/* z is up. The scale keeps the cube's corners in view. */
static Projection projection_of(const Camera *camera)
{
    if (camera->angle == FROM_TOP)
        return (Projection){0};
    bool orbits = camera->angle == IN_ORBIT;
    double yaw = orbits ? camera->yaw : camera->angle == FROM_SIDE ? M_PI / 2 : 0;
    double pitch = orbits ? camera->pitch : 0;
    return (Projection){{cos(yaw), -sin(yaw), 0},
                        {sin(yaw) * sin(pitch), cos(yaw) * sin(pitch), -cos(pitch)},
                        {sin(yaw) * cos(pitch), cos(yaw) * cos(pitch), sin(pitch)},
                        camera->width / 2,
                        orbits ? 2.2 * camera->width : 0,
                        orbits ? 0.57 : 1};
}

static void choose_grain(const Camera *camera, double row, View *view)
{
    double crowding = camera->agents * row * row / 2 / (camera->width * camera->height) *
                      (camera->angle == IN_ORBIT ? 4 : 1);
    DrawStyle looks = camera->is_grid                  ? (row == 1   ? LOOKS_CHARACTERS
                                                          : row == 2 ? LOOKS_DOTS
                                                                     : LOOKS_DENSITY)
                      : camera->looks != LOOKS_BY_ZOOM ? camera->looks
                      : crowding <= MOST_CHARACTERS    ? LOOKS_CHARACTERS
                      : crowding <= MOST_DOTS          ? LOOKS_DOTS
                                                       : LOOKS_DENSITY;
    bool shaded = camera->unicode && camera->colours >= (looks == LOOKS_DOTS ? 8 : 256);
    if (looks == LOOKS_CHARACTERS) {
        view->grain = camera->is_grid ? GRAIN_WIDE : GRAIN_CHARACTER;
    } else if (looks == LOOKS_DOTS && !camera->is_grid) {
        view->grain = camera->unicode ? GRAIN_BRAILLE : GRAIN_CHARACTER;
    } else {
        view->grain = shaded ? GRAIN_HALF_BLOCK : GRAIN_CHARACTER;
        view->kind = shaded && looks == LOOKS_DOTS ? VIEW_SPRITES : VIEW_DENSITY;
    }
}

View camera_view(const Camera *camera)
{
    double row = camera_row(camera);
    View view = {.projection = projection_of(camera)};
    choose_grain(camera, row, &view);
    view.step_x = row / 2 * grains[view.grain].across;
    view.step_y = row * grains[view.grain].down;
    view.columns = (uint32_t)fmin(camera->pane.width / grains[view.grain].across,
                                  ceil(camera->width / view.step_x - 1e-6));
    view.rows = (uint32_t)fmin(camera->pane.height / grains[view.grain].down,
                               ceil(camera->height / view.step_y - 1e-6));
    view_centre(&view, camera->x, camera->y, camera->width, camera->height);
    return view;
}

void camera_pan(Camera *camera, int right, int down)
{
    View view = camera_view(camera);
    camera->x = view.left + (view.columns / 2.0 + right * ceil(view.columns / 4.0)) * view.step_x;
    camera->y = view.top + (view.rows / 2.0 + down * ceil(view.rows / 4.0)) * view.step_y;
}

bool camera_is_close(const Camera *camera, const View *view)
{
    return view_samples(view) > 0 && ((view->columns + 0.01) * view->step_x < camera->width ||
                                      (view->rows + 0.01) * view->step_y < camera->height);
}

/* Just after a resize, the view may be larger than the pane. */
ScreenMapping mapping_of(const View *view, Rect pane)
{
    int width = MIN((int)ceil(view->columns * grains[view->grain].across), pane.width);
    int height = MIN((int)ceil(view->rows * grains[view->grain].down), pane.height);
    return (ScreenMapping){
        {pane.x + (pane.width - width) / 2, pane.y + (pane.height - height) / 2, width, height},
        view->left,
        view->top,
        view->step_y / grains[view->grain].down};
}

double mapping_column(const ScreenMapping *mapping, double x)
{
    return (x - mapping->left) / (mapping->row / 2);
}

double mapping_row(const ScreenMapping *mapping, double y)
{
    return (y - mapping->top) / mapping->row;
}

Position mapping_point(const ScreenMapping *mapping, int x, int y)
{
    return (Position){mapping->left + (x - mapping->area.x + 0.5) * mapping->row / 2,
                      mapping->top + (y - mapping->area.y + 0.5) * mapping->row, 0};
}
