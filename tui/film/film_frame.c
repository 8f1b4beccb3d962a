#include "tui/film/film_frame.h"

#include "server/frame_builder.h"
#include "tui/draw/palette.h"
#include "tui/film/film_legend.h"
#include "tui/panes/world_view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <wchar.h>

#define RADIANS_PER_FRAME 0.008

enum { MARGIN = 6, BORDER_COLOUR = 16, MIN_PANEL_LETTERS = 32, MAX_RADIUS = 6 };

/* Agents are drawn as densities once there are fewer pixels than this for each. */
enum { MIN_PIXELS_PER_AGENT = 8, DENSITY_PIXELS = 4 };

static void choose_view(Film *film, const World *world, const WorldPlan *plan)
{
    double longer = fmax(plan->width, plan->height);
    double step = longer / film->size;
    bool is_crowded =
        plan->agents * MIN_PIXELS_PER_AGENT > plan->width * plan->height / (step * step);
    film->pixels_per_sample = world->shape == SHAPE_GRID ? MAX((int)(film->size / longer), 1)
                              : is_crowded               ? DENSITY_PIXELS
                                                         : 1;
    step = world->shape == SHAPE_GRID ? ceil(step) : step * film->pixels_per_sample;
    film->view =
        (View){(uint32_t)ceil(plan->width / step - 1e-6),
               (uint32_t)ceil(plan->height / step - 1e-6),
               0,
               0,
               step,
               step,
               film->trait,
               (world->shape == SHAPE_GRID ? step > 1 : is_crowded) ? VIEW_DENSITY : VIEW_SPRITES,
               .event_ticks = (uint32_t)CLAMP(3 * film->every, 3, 25),
               .colours = film->colours};
}

static int line_height(const Film *film)
{
    return LETTER_HEIGHT * film->text_scale;
}

static int panel_width(const Film *film)
{
    return MAX((int)film->view.columns * film->pixels_per_sample,
               MIN_PANEL_LETTERS * LETTER_WIDTH * film->text_scale);
}

/* Video encoders need even sizes. Twins of different sizes are drawn at the scale of the larger. */
bool film_open(Film *film, Error *error)
{
    const World *world = film->sim[0]->preset.world;
    WorldPlan plan = film->sim[0]->plan;
    plan.width = fmax(plan.width, film->sim[film->count - 1]->plan.width);
    plan.height = fmax(plan.height, film->sim[film->count - 1]->plan.height);
    film->camera = camera_open(world, &plan);
    film->camera.angle = film->angle;
    choose_view(film, world, &plan);
    film->text_scale = MAX((film->size + 128) / 320, 1);
    film->frame = calloc(1, frame_bytes(&film->view));
    if (!film->frame)
        return error_no_memory(error);
    film->frame->view = film->view;
    film->legend_lines = film_legend_draw(NULL, (Rect){.width = panel_width(film)},
                                          film->text_scale, world, film->frame);
    int width = (int)film->count * (panel_width(film) + MARGIN) + MARGIN;
    int height = (int)film->view.rows * film->pixels_per_sample +
                 ((int)film->count + film->legend_lines) * line_height(film) + 3 * MARGIN;
    film->image = (Image){width + width % 2, height + height % 2};
    film->image.pixels = malloc((size_t)film->image.width * (size_t)film->image.height);
    return film->image.pixels || error_no_memory(error);
}

void film_close(Film *film)
{
    free(film->image.pixels);
    free(film->frame);
}

static int sprite_colour(const World *world, const View *view, Sprite sprite)
{
    Style style = world_view_style(
        world, view->trait && !sprite_has_level(sprite) ? sprite_greyed(sprite) : sprite);
    return palette_colour(style.hue, style.shade);
}

/* An agent whose glyph on screen points somewhere gets a tail. */
static void draw_agent(Film *film, Rect area, const World *world, size_t sample, int radius)
{
    static const wchar_t arrows[] = L"→↘↓↙←↖↑↗►◢▼◣◄◤▲◥";
    const Frame *frame = film->frame;
    Sprite sprite = frame_sprites(frame)[sample];
    const Species *species = &world->species.row[sprite_species(sprite)];
    const wchar_t *arrow = wcschr(arrows, species->glyphs[sprite_glyph(sprite)]);
    int colour = sprite_colour(world, &frame->view, sprite);
    int x = area.x + (int)(sample % frame->view.columns);
    int y = area.y + (int)(sample / frame->view.columns);
    radius += species->layer == LAYER_BOLD;
    image_disc(&film->image, area, x, y, radius, colour);
    if (!arrow || radius == 0)
        return;
    double angle = (double)((arrow - arrows) % 8) * M_PI / 4;
    image_line(&film->image, area, x, y, x - (2 * radius + 3) * cos(angle),
               y - (2 * radius + 3) * sin(angle), colour);
}

static void draw_cube(Image *image, Rect area, const View *view, int pixels_per_sample)
{
    double scale = pixels_per_sample / view->step_x;
    for (int edge = 0; edge < CUBE_EDGES; edge++) {
        Position ends[2];
        camera_cube_edge(&view->projection, edge, ends);
        image_line(image, area, area.x + ends[0].x * scale, area.y + ends[0].y * scale,
                   area.x + ends[1].x * scale, area.y + ends[1].y * scale,
                   palette_colour(HUE_TEXT, 2));
    }
}

static void draw_world(Film *film, Rect area, const World *world)
{
    const Frame *frame = film->frame;
    const View *view = &frame->view;
    int side = film->pixels_per_sample;
    bool has_blocks = world->shape == SHAPE_GRID || view->kind == VIEW_DENSITY;
    int radius = (int)fmin(sqrt((double)view_samples(view) / fmax(frame->plan.agents, 1)) / 8,
                           MAX_RADIUS * film->text_scale);
    image_fill(&film->image, area, area, DARK_BACKGROUND);
    if (view->projection.distance > 0)
        draw_cube(&film->image, area, view, side);
    for (uint32_t species = 0; species < world->species.count; species++) {
        for (size_t sample = 0; sample < view_samples(view); sample++) {
            Sprite sprite = frame_sprites(frame)[sample];
            if (!sprite || sprite_species(sprite) != species)
                continue;
            Rect block = {area.x + (int)(sample % view->columns) * side,
                          area.y + (int)(sample / view->columns) * side, side, side};
            if (has_blocks)
                image_fill(&film->image, area, block, sprite_colour(world, view, sprite));
            else
                draw_agent(film, area, world, sample, radius);
        }
    }
}

static void draw_title(Film *film, Rect line)
{
    const Sim *sim = film->sim[0];
    uint64_t tick = MAX(sim->tick, film->sim[film->count - 1]->tick);
    uint64_t length = sim->plan.generation_ticks;
    ShortText time = length ? text_format("generation %" PRIu64 "  tick %" PRIu64,
                                          (MAX(tick, 1) - 1) / length + 1, tick)
                            : text_format("tick %" PRIu64, tick);
    Rect end = rect_take_right(&line, (int)strlen(time.text) * LETTER_WIDTH * film->text_scale);
    rect_take_right(&line, LETTER_WIDTH * film->text_scale);
    image_text(&film->image, &end, film->text_scale, FILM_TEXT_COLOUR, time.text);
    image_text(&film->image, &line, film->text_scale, palette_colour(HUE_TEXT, 3),
               sim->preset.world->name);
}

bool film_draw(Film *film, Error *error)
{
    Rect area = {0, 0, film->image.width, film->image.height};
    image_fill(&film->image, area, area, BORDER_COLOUR);
    area = (Rect){MARGIN, MARGIN, area.width - 2 * MARGIN, area.height - MARGIN};
    draw_title(film, rect_take_top(&area, line_height(film)));
    View view = film->view;
    view.projection = camera_projection(&film->camera);
    camera_orbit(&film->camera, RADIANS_PER_FRAME, 0);
    for (size_t i = 0; i < film->count; i++) {
        const World *world = film->sim[i]->preset.world;
        *film->frame = (Frame){.view = view};
        if (!frame_fill(film->frame, film->sim[i], error))
            return false;
        view = film->frame->view; /* the second twin gets the same colour scale */
        Rect panel = rect_take_left(&area, panel_width(film));
        rect_take_left(&area, MARGIN);
        Rect label = rect_take_top(&panel, film->label[i] ? line_height(film) : 0);
        image_text(&film->image, &label, film->text_scale, FILM_TEXT_COLOUR,
                   film->label[i] ? film->label[i] : "");
        Rect picture = rect_take_top(&panel, (int)view.rows * film->pixels_per_sample);
        picture.width = (int)view.columns * film->pixels_per_sample;
        draw_world(film, picture, world);
        rect_take_top(&panel, MARGIN);
        film_legend_draw(&film->image, panel, film->text_scale, world, film->frame);
    }
    return true;
}
