#include "plot/world_picture.h"

#include "plot/gnuplot_script.h"

#include <stdlib.h>

enum { MAX_SAMPLES_ACROSS = 400 };

bool world_picture_take(WorldPicture *picture, Sim *sim, Error *error)
{
    const World *world = sim->preset.world;
    double step = MAX(sim->plan.width, sim->plan.height) / MAX_SAMPLES_ACROSS;
    step = world->shape == SHAPE_GRID ? ceil(step) : step;
    View view = {(uint32_t)ceil(sim->plan.width / step - 1e-9),
                 (uint32_t)ceil(sim->plan.height / step - 1e-9),
                 0,
                 0,
                 step,
                 step,
                 .kind = world->shape == SHAPE_GRID && step > 1 ? VIEW_DENSITY : VIEW_SPRITES};
    uint32_t max_density = 0;
    *picture =
        (WorldPicture){world, view, calloc((size_t)view.columns * view.rows, sizeof(Sprite))};
    return picture->sprites ? sim_draw(sim, view, picture->sprites, &max_density, error)
                            : error_no_memory(error);
}

/* Fades towards white, so that a sprite that is dim on screen is pale on paper. */
static uint32_t sprite_colour(const World *world, Sprite sprite)
{
    uint32_t full =
        gnuplot_colour(sprite_hue(sprite, world->species.row[sprite_species(sprite)].hue));
    uint32_t strength = 90 + sprite_shade(sprite) * (BRIGHTEST - 90) / BRIGHTEST;
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |= (255 - (255 - (full >> shift & 255)) * strength / BRIGHTEST) << shift;
    return colour;
}

/* Writes the sprites of one species as a gnuplot data block, and returns their count. */
static size_t write_species(FILE *script, const WorldPicture *picture, uint32_t id)
{
    const View *view = &picture->view;
    size_t count = 0;
    fprintf(script, "$kind%u << END\n", id);
    for (uint32_t row = 0; row < view->rows; row++) {
        for (uint32_t column = 0; column < view->columns; column++) {
            Sprite sprite = picture->sprites[row * view->columns + column];
            if (!sprite || sprite_species(sprite) != id)
                continue;
            fprintf(script, "%.7g,%.7g,%u\n", (column + 0.5) * view->step_x,
                    (row + 0.5) * view->step_y, sprite_colour(picture->world, sprite));
            count++;
        }
    }
    fputs("END\n", script);
    return count;
}

void world_picture_write(FILE *script, const WorldPicture *picture, const char *title)
{
    const World *world = picture->world;
    const View *view = &picture->view;
    gnuplot_begin(script, WORLD_PICTURE_NAME, title, true);
    size_t counts[MAX_SPECIES];
    size_t total = 0;
    for (uint32_t id = 0; id < world->species.count; id++)
        total += counts[id] = write_species(script, picture, id);
    fprintf(script,
            "set size ratio -1\nset xrange [0:%.9g]\nset yrange [%.9g:0]\nset xlabel 'x'\nset "
            "ylabel 'y'\n"
            "set style fill solid noborder\nplot '+' every ::0::0 using (0):(0) with dots notitle",
            view->columns * view->step_x, view->rows * view->step_y);

    /* Species differ by point shape as well as by colour. */
    static const int shapes[MAX_SPECIES] = {7, 9, 5, 13, 11, 15};
    double size = CLAMP(30 / sqrt((double)total + 1), 0.15, 1.3);
    for (uint32_t id = 0; id < world->species.count; id++) {
        const Species *species = &world->species.row[id];
        if (counts[id] == 0)
            continue;
        if (world->shape == SHAPE_GRID)
            fprintf(script,
                    ", \\\n    $kind%u using 1:2:(%g):(%g):3 with boxxyerror linecolor rgb "
                    "variable notitle",
                    id, view->step_x / 2, view->step_y / 2);
        else
            fprintf(script,
                    ", \\\n    $kind%u using 1:2:3 with points pointtype %d pointsize %g linecolor "
                    "rgb variable notitle",
                    id, shapes[id], species->layer == LAYER_BOLD ? 1.3 * size : size);
        fprintf(script,
                ", \\\n    keyentry with points pointtype %d pointsize 1.3 linecolor rgb '#%06x' "
                "title '%s'",
                world->shape == SHAPE_GRID ? 5 : shapes[id], gnuplot_colour(species->hue),
                species->name);
    }
    fputc('\n', script);
}
