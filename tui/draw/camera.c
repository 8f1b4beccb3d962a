#include "tui/draw/camera.h"

enum { MAX_ZOOM = 4096 };

/* Above these mean numbers of agents per character, they are drawn as dots, then as densities. */
#define MAX_AGENTS_AS_CHARACTERS 1.25
#define MAX_AGENTS_AS_DOTS 5

/* The size of a sample, in characters. */
static const struct {
    double across, down;
} sample_size[] = {[GLYPH_MODE_CHARACTER] = {1, 1},
                   [GLYPH_MODE_WIDE] = {2, 1},
                   [GLYPH_MODE_HALF_BLOCK] = {1, 0.5},
                   [GLYPH_MODE_BRAILLE] = {0.5, 0.25}};

Camera camera_open(const World *world, const WorldPlan *plan)
{
    return (Camera){world->shape == SHAPE_GRID,
                    plan->width,
                    plan->height,
                    plan->agents,
                    world->default_zoom,
                    plan->width / 2,
                    plan->height / 2,
                    .yaw = 0.5,
                    .pitch = 0.35};
}

/* The zoom that fits the whole world. On a grid, all samples cover equal numbers of whole cells. */
static double fitting_row_height(const Camera *camera)
{
    double row = fmax(camera->height / MAX(camera->pane.height, 1),
                      2 * camera->width / MAX(camera->pane.width, 2));
    return !camera->is_grid ? row : row <= 1 ? 1 : 2 * ceil(row / 2);
}

static double round_zoom(const Camera *camera, double row)
{
    return camera->is_grid ? exp2(round(log2(fmax(row, 1)))) : row;
}

double camera_row_height(const Camera *camera)
{
    double row =
        camera->row_height > 0
            ? camera->row_height
            : camera->default_zoom /
                  (camera->is_grid ? 1 : MAX(MIN(camera->pane.height, camera->pane.width / 2), 1));
    return fmin(row, fitting_row_height(camera));
}

void camera_zoom(Camera *camera, double factor)
{
    double row = round_zoom(camera, camera_row_height(camera) / factor);
    camera->row_height = row >= fitting_row_height(camera)
                             ? HUGE_VAL
                             : MAX(row, fitting_row_height(camera) / MAX_ZOOM);
    if (camera->is_grid)
        camera->row_height = round_zoom(camera, camera->row_height);
}

void camera_orbit(Camera *camera, double yaw, double pitch)
{
    camera->yaw += yaw;
    camera->pitch = CLAMP(camera->pitch + pitch, -M_PI / 2, M_PI / 2);
}

/* The z axis points up. The scale keeps the cube's corners in view. */
Projection camera_projection(const Camera *camera)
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

static Position corner_of(const Projection *projection, int corner)
{
    double side = 2 * projection->middle;
    return project_point(projection, (Position){corner & 1 ? side : 0, corner & 2 ? side : 0,
                                                corner & 4 ? side : 0});
}

/* The bits of a corner's number are its coordinates. Four edges run along each axis. */
void camera_cube_edge(const Projection *projection, int edge, Position ends[2])
{
    int axis = edge / 4;
    int corner = (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
    ends[0] = corner_of(projection, corner);
    ends[1] = corner_of(projection, corner | 1 << axis);
}

static void choose_glyph_mode(const Camera *camera, double row, View *view)
{
    double crowding = camera->agents * row * row / 2 / (camera->width * camera->height) *
                      (camera->angle == IN_ORBIT ? 4 : 1);
    DrawStyle style = camera->is_grid                        ? (row == 1   ? DRAW_CHARACTERS
                                                                : row == 2 ? DRAW_DOTS
                                                                           : DRAW_DENSITY)
                      : camera->style != DRAW_BY_ZOOM        ? camera->style
                      : crowding <= MAX_AGENTS_AS_CHARACTERS ? DRAW_CHARACTERS
                      : crowding <= MAX_AGENTS_AS_DOTS       ? DRAW_DOTS
                                                             : DRAW_DENSITY;
    bool shaded = camera->unicode && camera->colours >= (style == DRAW_DOTS ? 8 : 256);
    if (style == DRAW_CHARACTERS) {
        view->glyph_mode = camera->is_grid ? GLYPH_MODE_WIDE : GLYPH_MODE_CHARACTER;
    } else if (style == DRAW_DOTS && !camera->is_grid) {
        view->glyph_mode = camera->unicode ? GLYPH_MODE_BRAILLE : GLYPH_MODE_CHARACTER;
    } else {
        view->glyph_mode = shaded ? GLYPH_MODE_HALF_BLOCK : GLYPH_MODE_CHARACTER;
        view->kind = shaded && style == DRAW_DOTS ? VIEW_SPRITES : VIEW_DENSITY;
    }
}

View camera_view(const Camera *camera)
{
    double row = camera_row_height(camera);
    View view = {.projection = camera_projection(camera)};
    choose_glyph_mode(camera, row, &view);
    view.step_x = row / 2 * sample_size[view.glyph_mode].across;
    view.step_y = row * sample_size[view.glyph_mode].down;
    view.columns = (uint32_t)fmin(camera->pane.width / sample_size[view.glyph_mode].across,
                                  ceil(camera->width / view.step_x - 1e-6));
    view.rows = (uint32_t)fmin(camera->pane.height / sample_size[view.glyph_mode].down,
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

bool camera_is_zoomed_in(const Camera *camera, const View *view)
{
    return view_samples(view) > 0 && ((view->columns + 0.01) * view->step_x < camera->width ||
                                      (view->rows + 0.01) * view->step_y < camera->height);
}

/* Just after a resize, the view may be larger than the pane. */
ScreenMapping mapping_of(const View *view, Rect pane)
{
    int width = MIN((int)ceil(view->columns * sample_size[view->glyph_mode].across), pane.width);
    int height = MIN((int)ceil(view->rows * sample_size[view->glyph_mode].down), pane.height);
    return (ScreenMapping){
        {pane.x + (pane.width - width) / 2, pane.y + (pane.height - height) / 2, width, height},
        view->left,
        view->top,
        view->step_y / sample_size[view->glyph_mode].down};
}

double mapping_column(const ScreenMapping *mapping, double x)
{
    return (x - mapping->left) / (mapping->row_height / 2);
}

double mapping_row(const ScreenMapping *mapping, double y)
{
    return (y - mapping->top) / mapping->row_height;
}

Position mapping_point(const ScreenMapping *mapping, int x, int y)
{
    return (Position){mapping->left + (x - mapping->area.x + 0.5) * mapping->row_height / 2,
                      mapping->top + (y - mapping->area.y + 0.5) * mapping->row_height, 0};
}
