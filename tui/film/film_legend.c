#include "tui/film/film_legend.h"

#include "tui/draw/palette.h"

enum { NUMBER_LETTERS = 6, NO_SWATCH = -1 };

typedef struct {
    Image *image;
    Rect area, line;
    int scale, lines;
} Legend;

static Rect take_part(Legend *legend, int letters)
{
    int width = letters * LETTER_WIDTH * legend->scale;
    int height = LETTER_HEIGHT * legend->scale;
    if (legend->lines == 0 || width > legend->line.width)
        legend->line = (Rect){legend->area.x, legend->area.y + legend->lines++ * height,
                              legend->area.width, height};
    return rect_take_left(&legend->line, width + LETTER_WIDTH * legend->scale);
}

static void draw_swatch(const Legend *legend, Rect *part, int colour)
{
    Rect swatch = rect_take_left(part, LETTER_WIDTH * legend->scale);
    image_fill(legend->image, swatch,
               (Rect){swatch.x, swatch.y + 2 * legend->scale, swatch.width, 6 * legend->scale},
               colour);
}

/* A count gets a fixed width, so that the legend never moves. */
static void add_entry(Legend *legend, int colour, const char *name, bool has_count, double count)
{
    Rect part = take_part(legend, (colour == NO_SWATCH ? 0 : 2) + (int)strlen(name) +
                                      (has_count ? 1 + NUMBER_LETTERS : 0));
    if (!legend->image)
        return;
    if (colour != NO_SWATCH)
        draw_swatch(legend, &part, colour);
    image_text(legend->image, &part, legend->scale, FILM_TEXT_COLOUR,
               text_format("%s%s %s", colour == NO_SWATCH ? "" : " ", name,
                           has_count ? text_of_compact(count).text : "")
                   .text);
}

static void add_trait_scale(Legend *legend, const World *world, const View *view)
{
    legend->line.width = 0;
    add_entry(legend, NO_SWATCH, world_trait(world, view->trait - 1)->name, false, 0);
    Rect part = take_part(legend, 2 * NUMBER_LETTERS + RAMP_HUES + 2);
    if (!legend->image)
        return;
    image_text(legend->image, &part, legend->scale, FILM_TEXT_COLOUR,
               text_format("%s ", text_of_compact((double)view->low).text).text);
    for (int step = 0; step < RAMP_HUES; step++)
        draw_swatch(legend, &part, palette_colour(HUE_COUNT + step, 0));
    image_text(legend->image, &part, legend->scale, FILM_TEXT_COLOUR,
               text_format(" %s", text_of_compact((double)view->high).text).text);
}

int film_legend_draw(Image *image, Rect area, int scale, const World *world, const Frame *frame)
{
    const View *view = &frame->view;
    Legend legend = {image, area, .scale = scale};
    bool shows_species = !view->trait && !view->colours;
    EACH_ROW (species, world->species) {
        bool has_count = species->column != NO_COLUMN;
        if (has_count || shows_species)
            add_entry(&legend,
                      shows_species && *species->ascii
                          ? palette_colour((int)species->hue,
                                           species->layer == LAYER_GROUND ? 2 : SHADES - 1)
                          : NO_SWATCH,
                      species->name, has_count,
                      has_count ? frame->report.value[species->column] : 0);
    }
    if (view->trait)
        add_trait_scale(&legend, world, view);
    if (view->colours == BY_FOUNDER)
        add_entry(&legend, NO_SWATCH, "coloured by founder", false, 0);
    for (size_t i = 0; view->colours == BY_STRAIN && i < world->strain_count; i++)
        add_entry(&legend, palette_colour((int)strain_hue(i), SHADES - 1), world->strain[i], true,
                  frame->report.value[world_base(world)->columns.count + i]);
    return legend.lines;
}
