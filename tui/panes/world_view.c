#include "tui/panes/world_view.h"

#include "tui/draw/braille.h"

typedef struct {
    const Canvas *canvas;
    const World *world;
    const Frame *frame;
    const Sprite *trails;
} Picture;

static const Species *species_of(const World *world, Sprite sprite)
{
    return &world->species.row[sprite_species(sprite)];
}

Style world_view_style(const World *world, Sprite sprite)
{
    uint32_t hue = sprite_has_level(sprite)
                       ? HUE_COUNT + sprite_level(sprite) * RAMP_HUES / TRAIT_LEVELS
                       : sprite_hue(sprite, species_of(world, sprite)->hue);
    return (Style){.hue = (uint8_t)hue,
                   .shade = (uint8_t)(1 + sprite_shade(sprite) * SHADES / (BRIGHTEST + 1))};
}

Cell world_view_cell(const Canvas *canvas, const World *world, Sprite sprite)
{
    const Species *species = species_of(world, sprite);
    Style style = world_view_style(world, sprite);
    style.bold = species->layer == LAYER_BOLD;
    uint32_t glyph = sprite_glyph(sprite);
    return (Cell){canvas_pick(canvas, species->glyphs[glyph], species->ascii[glyph]), style};
}

Cell world_view_density_cell(const Canvas *canvas, const World *world, Sprite sprite)
{
    Cell cell = world_view_cell(canvas, world, sprite);
    uint32_t level = sprite_shade(sprite) * 4 / (BRIGHTEST + 1);
    if (canvas->unicode && canvas->colours >= 256)
        cell.glyph = L'█';
    else if (canvas->unicode && canvas->colours > 0)
        cell.glyph = L"░▒▓█"[level];
    else if (world->shape != SHAPE_GRID && !cell.style.bold)
        cell.glyph = L".:=#"[level];
    return cell;
}

static Sprite sprite_at(const Picture *picture, const Sprite *sprites, int column, int row)
{
    const View *view = &picture->frame->view;
    bool inside = sprites && (uint32_t)column < view->columns && (uint32_t)row < view->rows;
    Sprite sprite = inside ? sprites[(size_t)row * view->columns + (size_t)column] : 0;
    /* While agents are coloured by a trait, anything that lacks the trait is grey. */
    if (sprite && view->trait && !sprite_has_level(sprite))
        return sprite_greyed(sprite);
    return sprite;
}

static Cell character_cell(const Picture *picture, int column, int row)
{
    Sprite sprite = sprite_at(picture, frame_sprites(picture->frame), column, row);
    Sprite trail = sprite_at(picture, picture->trails, column, row);
    if (sprite)
        return (picture->frame->view.kind == VIEW_DENSITY
                    ? world_view_density_cell
                    : world_view_cell)(picture->canvas, picture->world, sprite);
    if (trail)
        return (Cell){canvas_pick(picture->canvas, L'·', '.'),
                      world_view_style(picture->world, trail)};
    return (Cell){L' ', BACKGROUND};
}

/* A grid cell takes two characters, which makes it square. */
static Cell wide_cell(const Picture *picture, int x, int y)
{
    Sprite sprite = sprite_at(picture, frame_sprites(picture->frame), x / 2, y);
    bool fills = sprite && species_of(picture->world, sprite)->layer == LAYER_GROUND;
    return x % 2 == 0 || fills ? character_cell(picture, x / 2, y) : (Cell){L' ', BACKGROUND};
}

static Cell half_block_cell(const Picture *picture, int x, int y)
{
    Sprite upper = sprite_at(picture, frame_sprites(picture->frame), x, 2 * y);
    Sprite lower = sprite_at(picture, frame_sprites(picture->frame), x, 2 * y + 1);
    if (!upper && !lower)
        return (Cell){L' ', BACKGROUND};
    Cell cell = {upper ? L'▀' : L'▄', world_view_style(picture->world, upper ? upper : lower)};
    cell.style.solid = true;
    if (upper && lower) {
        Style background = world_view_style(picture->world, lower);
        cell.style.bg_hue = background.hue;
        cell.style.bg_shade = background.shade;
    }
    return cell;
}

/* A bold species with few members is still drawn as characters among the dots. */
static bool stands_out(const Picture *picture, Sprite sprite)
{
    const Species *species = species_of(picture->world, sprite);
    return species->layer == LAYER_BOLD &&
           (species->column == NO_COLUMN ||
            picture->frame->report.value[species->column] < picture->frame->plan.agents / 8);
}

static Cell braille_cell(const Picture *picture, int x, int y)
{
    wchar_t dots = 0;
    Sprite top = 0;
    Sprite top_trail = 0;
    for (int dot = 0; dot < DOTS_ACROSS * DOTS_DOWN; dot++) {
        int column = x * DOTS_ACROSS + dot % DOTS_ACROSS;
        int row = y * DOTS_DOWN + dot / DOTS_ACROSS;
        Sprite sprite = sprite_at(picture, frame_sprites(picture->frame), column, row);
        Sprite trail = sprite_at(picture, picture->trails, column, row);
        top = MAX(top, sprite);
        top_trail = MAX(top_trail, trail);
        dots |= sprite || trail ? braille_glyph(dot % DOTS_ACROSS, dot / DOTS_ACROSS) : 0;
    }
    if (!dots)
        return (Cell){L' ', BACKGROUND};
    if (top && stands_out(picture, top))
        return world_view_cell(picture->canvas, picture->world, top);
    Style style = world_view_style(picture->world, top ? top : top_trail);
    style.shade = top ? (uint8_t)MIN(style.shade + 1, SHADES) : style.shade; /* dots are faint */
    return (Cell){dots, style};
}

void world_view_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame,
                     const Sprite *trails)
{
    static Cell (*const drawers[])(const Picture *, int,
                                   int) = {[GLYPH_MODE_CHARACTER] = character_cell,
                                           [GLYPH_MODE_WIDE] = wide_cell,
                                           [GLYPH_MODE_HALF_BLOCK] = half_block_cell,
                                           [GLYPH_MODE_BRAILLE] = braille_cell};
    Picture picture = {canvas, world, frame, trails};
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++)
            *canvas_at(canvas, area.x + x, area.y + y) =
                drawers[frame->view.glyph_mode](&picture, x, y);
    }
}
