#include "plot/world_picture.h"

#include "plot/gnuplot_script.h"

#include <stdlib.h>

enum { MOST_ACROSS = 400 };

bool world_picture_take(WorldPicture *world_picture, Sim *sim, Error *error)
{
    const World *world = sim->preset.world;
    double step = MAX(sim->plan.width, sim->plan.height) / MOST_ACROSS;
    step = world->shape == SHAPE_GRID ? ceil(step) : step;
    View view = {(uint32_t)ceil(sim->plan.width / step - 1e-9),
                 (uint32_t)ceil(sim->plan.height / step - 1e-9),
                 0,
                 0,
                 step,
                 step,
                 .kind = world->shape == SHAPE_GRID && step > 1 ? VIEW_DENSITY : VIEW_SPRITES};
    uint32_t densest = 0;
    *world_picture =
        (WorldPicture){world, view, calloc((size_t)view.columns * view.rows, sizeof(Sprite))};
    return world_picture->sprites ? sim_draw(sim, view, world_picture->sprites, &densest, error)
                                  : error_no_memory(error);
}

/* On paper, what is dim on screen is pale. */
static uint32_t colour_of(const World *world, Sprite sprite)
{
    uint32_t full =
        gnuplot_colour(sprite_hue(sprite, world->species.row[sprite_species(sprite)].hue));
    uint32_t strength = 90 + sprite_shade(sprite) * (BRIGHTEST - 90) / BRIGHTEST;
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |= (255 - (255 - (full >> shift & 255)) * strength / BRIGHTEST) << shift;
    return colour;
}

/* Returns how many there are. */
static size_t write_species(FILE *script, const WorldPicture *world_picture, uint32_t kind)
{
    const View *view = &world_picture->view;
    size_t count = 0;
    fprintf(script, "$kind%u << END\n", kind);
    for (uint32_t row = 0; row < view->rows; row++) {
        for (uint32_t column = 0; column < view->columns; column++) {
            Sprite sprite = world_picture->sprites[row * view->columns + column];
            if (!sprite || sprite_species(sprite) != kind)
                continue;
            fprintf(script, "%.7g,%.7g,%u\n", (column + 0.5) * view->step_x,
                    (row + 0.5) * view->step_y, colour_of(world_picture->world, sprite));
            count++;
        }
    }
    fputs("END\n", script);
    return count;
}

void world_picture_write(FILE *script, const WorldPicture *world_picture, const char *title)
{
    const World *world = world_picture->world;
    const View *view = &world_picture->view;
    gnuplot_begin(script, WORLD_PICTURE_NAME, title, true);
    size_t counts[MAX_SPECIES];
    size_t total = 0;
    for (uint32_t kind = 0; kind < world->species.count; kind++)
        total += counts[kind] = write_species(script, world_picture, kind);
    fprintf(script,
            "set size ratio -1\nset xrange [0:%.9g]\nset yrange [%.9g:0]\nset xlabel 'x'\nset "
            "ylabel 'y'\n"
            "set style fill solid noborder\nplot '+' every ::0::0 using (0):(0) with dots notitle",
            view->columns * view->step_x, view->rows * view->step_y);

    /* Kinds differ by shape as well as by colour. */
    static const int shapes[MAX_SPECIES] = {7, 9, 5, 13, 11, 15};
    double size = CLAMP(30 / sqrt((double)total + 1), 0.15, 1.3);
    for (uint32_t kind = 0; kind < world->species.count; kind++) {
        const Species *species = &world->species.row[kind];
        if (counts[kind] == 0)
            continue;
        if (world->shape == SHAPE_GRID)
            fprintf(script,
                    ", \\\n    $kind%u using 1:2:(%g):(%g):3 with boxxyerror linecolor rgb "
                    "variable notitle",
                    kind, view->step_x / 2, view->step_y / 2);
        else
            fprintf(script,
                    ", \\\n    $kind%u using 1:2:3 with points pointtype %d pointsize %g linecolor "
                    "rgb variable notitle",
                    kind, shapes[kind], species->rank == LAYER_BOLD ? 1.3 * size : size);
        fprintf(script,
                ", \\\n    keyentry with points pointtype %d pointsize 1.3 linecolor rgb '#%06x' "
                "title '%s'",
                world->shape == SHAPE_GRID ? 5 : shapes[kind], gnuplot_colour(species->hue),
                species->name);
    }
    fputc('\n', script);
}
