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

static void draw_cube(Canvas *canvas, const ScreenMapping *mapping, const Projection *projection)
{
    for (int edge = 0; edge < CUBE_EDGES; edge++) {
        Position ends[2];
        camera_cube_edge(projection, edge, ends);
        Position from = ends[0];
        Position to = ends[1];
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
    const Frame *frame = scene->run.frame;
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
    Cell *cell = cell_of(canvas, mapping, glyph_x(&scene->run.frame->view, tools->x), tools->y);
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

/* The legend's parts flow onto further lines in a narrow pane. With no canvas it only counts them.
 */
typedef struct {
    Canvas *canvas;
    Rect area, line;
    int lines;
} Legend;

static Rect take_part(Legend *legend, int width)
{
    if (legend->lines == 0 || width > legend->line.width) {
        legend->line = (Rect){legend->area.x, legend->area.y + legend->lines++, legend->area.width,
                              legend->canvas != NULL};
        canvas_fill(legend->canvas, legend->line, L' ', PLAIN);
        rect_take_left(&legend->line, width < legend->line.width);
    }
    return rect_take_left(&legend->line, width + 1);
}

static void add_text(Legend *legend, Style style, const char *text)
{
    Rect part = take_part(legend, (int)strlen(text));
    canvas_text(legend->canvas, &part, style, "%s", text);
}

static void add_scale(Legend *legend, const World *world, const Frame *frame)
{
    const View *view = &frame->view;
    uint32_t kind = 0;
    while (!*world->species.row[kind].ascii)
        kind++;
    add_text(legend, STRONG, view->trait ? world_trait(world, view->trait - 1)->name : "density");
    ShortText low = text_of_compact(view->trait ? (double)view->low : 1);
    ShortText high = text_of_compact(view->trait ? (double)view->high : frame->max_density);
    int ends = (int)(strlen(low.text) + strlen(high.text)) + 2;
    uint32_t steps =
        (uint32_t)CLAMP(legend->area.width - ends, 2, view->trait ? RAMP_HUES : SHADES);
    Rect part = take_part(legend, ends + (int)steps);
    canvas_text(legend->canvas, &part, PLAIN, "%s ", low.text);
    for (uint32_t step = 0; legend->canvas && step < steps; step++) {
        Sprite sprite = view->trait ? sprite_at_level(sprite_of(kind, BRIGHTEST, 0),
                                                      step * (TRAIT_LEVELS - 1) / (steps - 1))
                                    : sprite_of(kind, step * BRIGHTEST / (steps - 1), 0);
        Cell cell = world_view_density_cell(legend->canvas, world, sprite);
        canvas_fill(legend->canvas, rect_take_left(&part, 1), cell.glyph, cell.style);
    }
    canvas_text(legend->canvas, &part, PLAIN, " %s", high.text);
    if (!view->trait)
        add_text(legend, FAINT,
                 text_format("in %sx%s", text_of_compact(view->step_x).text,
                             text_of_compact(view->step_y).text)
                     .text);
}

static void add_parts(Legend *legend, const World *world, const Frame *frame)
{
    AncestryColours colours = frame->view.colours;
    if (!colours)
        add_scale(legend, world, frame);
    else
        add_text(legend, STRONG, colours == BY_FOUNDER ? "founder" : "strain");
    if (colours == BY_FOUNDER)
        add_text(legend, FAINT, "a hue per family");
    for (size_t i = 0; colours == BY_STRAIN && i < world->strain_count; i++)
        add_text(legend, TINTED(strain_hue(i)), world->strain[i]);
}

static void draw_legend(Canvas *canvas, Rect pane, const World *world, const Frame *frame)
{
    if (!frame->view.trait && !frame->view.colours && frame->view.kind != VIEW_DENSITY)
        return;
    Legend measured = {NULL, pane};
    add_parts(&measured, world, frame);
    if (measured.lines < pane.height)
        add_parts(&(Legend){canvas, rect_take_bottom(&pane, measured.lines)}, world, frame);
}

void world_overlay_draw(Canvas *canvas, Rect pane, const Scene *scene, const Frame *frame)
{
    const View *view = &frame->view;
    ScreenMapping mapping = mapping_of(view, pane);
    if (view_samples(view) == 0)
        return;
    if (view->projection.distance > 0)
        draw_cube(canvas, &mapping, &view->projection);
    if (camera_is_zoomed_in(&scene->camera, view))
        draw_minimap(canvas, mapping.area, &scene->camera, view);
    bool is_active = frame == scene->run.frame;
    if (is_active && frame->inspected.info.id)
        draw_inspected(canvas, &mapping, scene);
    if (is_active && scene->tools.context != IN_WORLD && !scene->tools.follow)
        draw_cursor(canvas, &mapping, scene);
    draw_legend(canvas, pane, scene->preset->world, frame);
}
