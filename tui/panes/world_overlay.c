#include "tui/panes/world_overlay.h"

#include "tui/draw/braille.h"
#include "tui/panes/world_view.h"

static double dot_x(const ScreenMapping *mapping, double x)
{
    return mapping_column(mapping, x) * DOTS_ACROSS;
}

static double dot_y(const ScreenMapping *mapping, double y)
{
    return mapping_row(mapping, y) * DOTS_DOWN;
}

static Position corner_of(const Projection *projection, int corner)
{
    double side = 2 * projection->middle;
    return project_point(projection, (Position){corner & 1 ? side : 0, corner & 2 ? side : 0,
                                                corner & 4 ? side : 0});
}

static void draw_cube(Canvas *canvas, const ScreenMapping *mapping, const Projection *projection)
{
    for (int edge = 0; edge < 8 * 3; edge++) {
        int axis = 1 << edge % 3;
        if (edge / 3 & axis)
            continue;
        Position from = corner_of(projection, edge / 3);
        Position to = corner_of(projection, edge / 3 | axis);
        Pen pen = {
            canvas, mapping->area, {.shade = from.z + to.z > 2 * projection->middle ? 2 : 1}, '.'};
        braille_line(&pen, dot_x(mapping, from.x), dot_y(mapping, from.y), dot_x(mapping, to.x),
                     dot_y(mapping, to.y));
    }
}

/* Returns NULL if the point is out of view. */
static Cell *cell_of(Canvas *canvas, const ScreenMapping *mapping, double x, double y)
{
    double column = mapping_column(mapping, x);
    double row = mapping_row(mapping, y);
    if (!(column >= 0 && column < mapping->area.width && row >= 0 && row < mapping->area.height))
        return NULL;
    return canvas_at(canvas, mapping->area.x + (int)column, mapping->area.y + (int)row);
}

/* A wide grid cell takes two characters, and its glyph is in the left one. */
static double glyph_x(const View *view, double x)
{
    return view->glyph_mode == GLYPH_MODE_WIDE ? floor(x) : x;
}

static void draw_inspected(Canvas *canvas, const ScreenMapping *mapping, const Scene *scene)
{
    const Style bracket = {.hue = HUE_MAGENTA, .shade = SHADES, .bold = true};
    const Frame *frame = scene->frame;
    const Projection *projection = &frame->view.projection;
    Position at = project_point(projection, frame->inspected.info.at);
    double sight = *frame->inspected.death_text ? 0 : frame->inspected.info.sight;
    double radius = sight * projection_scale(projection, at.z) / mapping->row_height * DOTS_DOWN;

    /* Opposite faces of the cube are joined, so the circle of vision wraps around. */
    bool wraps = scene->preset->world->shape == SHAPE_CUBE && projection->distance == 0;
    Pen pen = {canvas,
               mapping->area,
               {.hue = HUE_MAGENTA, .shade = SHADES - 1},
               ':',
               frame->view.kind == VIEW_DENSITY};
    for (int image = wraps ? 0 : 4; image < (wraps ? 9 : 5) && radius >= DOTS_DOWN; image++) {
        int across = image % 3 - 1;
        int down = image / 3 - 1;
        braille_circle(&pen, dot_x(mapping, at.x + across * frame->plan.width),
                       dot_y(mapping, at.y + down * frame->plan.height), radius);
    }
    for (int side = -1; side <= 1; side += 2) {
        Cell *cell = cell_of(canvas, mapping,
                             glyph_x(&frame->view, at.x) + side * mapping->row_height / 2, at.y);
        if (cell)
            *cell = (Cell){side < 0 ? L'[' : L']', bracket};
    }
}

static void draw_cursor(Canvas *canvas, const ScreenMapping *mapping, const Scene *scene)
{
    const Tools *tools = &scene->tools;
    double radius = tools_radius(tools, &scene->camera) + (scene->camera.is_grid ? 0.5 : 0);
    Pen pen = {canvas, mapping->area, {.shade = SHADES}, ':', true};
    if (tools->context == IN_PAINT && tools->size > 0)
        braille_circle(&pen, dot_x(mapping, tools->x), dot_y(mapping, tools->y),
                       radius / mapping->row_height * DOTS_DOWN);
    Cell *cell = cell_of(canvas, mapping, glyph_x(&scene->frame->view, tools->x), tools->y);
    if (cell)
        *cell = (Cell){cell->glyph == L' ' || cell->style.solid ? L'+' : cell->glyph,
                       {.shade = SHADES, .reverse = true}};
}

/* Draws the whole world in the top right corner, with the visible part filled in. */
static void draw_minimap(Canvas *canvas, Rect area, const Camera *camera, const View *view)
{
    int rows = area.height >= 30 ? 4 : 2;
    Rect band = rect_take_top(&area, rows);
    Rect map = rect_take_right(&band, 2 * rows);
    Style style = {.shade = SHADES - 2, .bg_shade = canvas->colours >= 256 ? 1 : 0};
    canvas_fill(canvas, map, canvas->colours >= 256 ? L' ' : L'.', style);
    Pen pen = {canvas, map, style, '#', true};
    double across = map.width * DOTS_ACROSS / camera->width;
    double down = map.height * DOTS_DOWN / camera->height;
    double last = (view->top + view->rows * view->step_y) * down;
    for (int y = (int)(view->top * down); y < last; y++)
        braille_line(&pen, view->left * across, y,
                     (view->left + view->columns * view->step_x) * across - 0.01, y);
}

static void draw_scale(Canvas *canvas, Rect *line, const World *world, const Frame *frame)
{
    const View *view = &frame->view;
    uint32_t kind = 0;
    while (!*world->species.row[kind].ascii)
        kind++;
    canvas_text(canvas, line, STRONG, "%s ",
                view->trait ? world_trait(world, view->trait - 1)->name : "density");
    canvas_text(canvas, line, PLAIN, "%s ",
                text_of_compact(view->trait ? (double)view->low : 1).text);
    for (uint32_t step = 0; step < (view->trait ? RAMP_HUES : SHADES); step++) {
        Sprite level =
            sprite_at_level(sprite_of(kind, BRIGHTEST, 0), step * TRAIT_LEVELS / RAMP_HUES);
        Cell cell = world_view_density_cell(
            canvas, world,
            view->trait ? level : sprite_of(kind, step * BRIGHTEST / (SHADES - 1), 0));
        canvas_fill(canvas, rect_take_left(line, 1), cell.glyph, cell.style);
    }
    canvas_text(canvas, line, PLAIN, " %s ",
                text_of_compact(view->trait ? (double)view->high : frame->max_density).text);
    if (!view->trait)
        canvas_text(canvas, line, FAINT, "in %sx%s ", text_of_compact(view->step_x).text,
                    text_of_compact(view->step_y).text);
}

static void draw_ancestry_legend(Canvas *canvas, Rect *line, const World *world, const View *view)
{
    canvas_text(canvas, line, STRONG, view->colours == BY_FOUNDER ? "founder " : "strain ");
    if (view->colours == BY_FOUNDER)
        canvas_text(canvas, line, FAINT, "descendants share its colour ");
    for (size_t i = 0; view->colours == BY_STRAIN && i < world->strain_count; i++)
        canvas_text(canvas, line, TINTED(strain_hue(i)), "%s ", world->strain[i]);
}

static void draw_legend(Canvas *canvas, Rect pane, const Scene *scene)
{
    const Frame *frame = scene->frame;
    if (!frame->view.trait && !frame->view.colours && frame->view.kind != VIEW_DENSITY)
        return;
    Rect line = rect_take_bottom(&pane, 1);
    canvas_fill(canvas, line, L' ', PLAIN);
    rect_take_left(&line, 1);
    if (frame->view.colours)
        draw_ancestry_legend(canvas, &line, scene->preset->world, &frame->view);
    else
        draw_scale(canvas, &line, scene->preset->world, frame);
}

void world_overlay_draw(Canvas *canvas, Rect pane, const Scene *scene)
{
    const View *view = &scene->frame->view;
    ScreenMapping mapping = mapping_of(view, pane);
    if (view_samples(view) == 0)
        return;
    if (view->projection.distance > 0)
        draw_cube(canvas, &mapping, &view->projection);
    if (camera_is_zoomed_in(&scene->camera, view))
        draw_minimap(canvas, mapping.area, &scene->camera, view);
    if (scene->frame->inspected.info.id)
        draw_inspected(canvas, &mapping, scene);
    if (scene->tools.context != IN_WORLD && !scene->tools.follow)
        draw_cursor(canvas, &mapping, scene);
    draw_legend(canvas, pane, scene);
}
