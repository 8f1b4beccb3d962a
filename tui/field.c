#include "tui/field.h"

#include "tui/dots.h"

typedef struct {
    const Canvas *canvas;
    const World *world;
    const Frame *frame;
    const Mark *trails;
} Picture;

static const Species *species_of(const World *world, Mark mark)
{
    return &world->species.row[mark_species(mark)];
}

static Style ink_of(const World *world, Mark mark)
{
    uint32_t hue = mark_has_level(mark) ? HUE_COUNT + mark_level(mark) * RAMP_HUES / LENS_LEVELS
                                        : mark_hue(mark, species_of(world, mark)->hue);
    return (Style){.hue = (uint8_t)hue,
                   .shade = (uint8_t)(1 + mark_shade(mark) * SHADES / (BRIGHTEST + 1))};
}

Cell field_cell(const Canvas *canvas, const World *world, Mark mark)
{
    const Species *species = species_of(world, mark);
    Style style = ink_of(world, mark);
    style.bold = species->rank == RANK_BOLD;
    uint32_t glyph = mark_glyph(mark);
    return (Cell){canvas_pick(canvas, species->glyphs[glyph], species->ascii[glyph]), style};
}

Cell field_density_cell(const Canvas *canvas, const World *world, Mark mark)
{
    Cell cell = field_cell(canvas, world, mark);
    uint32_t level = mark_shade(mark) * 4 / (BRIGHTEST + 1);
    if (canvas->unicode && canvas->colours >= 256)
        cell.glyph = L'█';
    else if (canvas->unicode && canvas->colours > 0)
        cell.glyph = L"░▒▓█"[level];
    else if (world->shape != SHAPE_GRID && !cell.style.bold)
        cell.glyph = L".:=#"[level];
    return cell;
}

static Mark mark_at(const Picture *field, const Mark *marks, int column, int row)
{
    const View *view = &field->frame->view;
    bool inside = marks && (uint32_t)column < view->columns && (uint32_t)row < view->rows;
    Mark mark = inside ? marks[(size_t)row * view->columns + (size_t)column] : 0;
    /* Through a lens, whatever lacks the trait is grey. */
    if (mark && view->lens && !mark_has_level(mark))
        return mark_tinted(mark_of(mark_species(mark), mark_shade(mark) / 2, mark_glyph(mark)),
                           HUE_TEXT);
    return mark;
}

static Cell character(const Picture *field, int column, int row)
{
    Mark mark = mark_at(field, frame_marks(field->frame), column, row);
    Mark trail = mark_at(field, field->trails, column, row);
    if (mark)
        return (field->frame->view.kind == VIEW_CROWDS ? field_density_cell : field_cell)(
            field->canvas, field->world, mark);
    if (trail)
        return (Cell){canvas_pick(field->canvas, L'·', '.'), ink_of(field->world, trail)};
    return (Cell){L' ', GROUND};
}

/* A cell of a grid is square as two characters. */
static Cell wide(const Picture *field, int x, int y)
{
    Mark mark = mark_at(field, frame_marks(field->frame), x / 2, y);
    bool fills = mark && species_of(field->world, mark)->rank == RANK_GROUND;
    return x % 2 == 0 || fills ? character(field, x / 2, y) : (Cell){L' ', GROUND};
}

static Cell half_blocks(const Picture *field, int x, int y)
{
    Mark upper = mark_at(field, frame_marks(field->frame), x, 2 * y);
    Mark lower = mark_at(field, frame_marks(field->frame), x, 2 * y + 1);
    if (!upper && !lower)
        return (Cell){L' ', GROUND};
    Cell cell = {upper ? L'▀' : L'▄', ink_of(field->world, upper ? upper : lower)};
    cell.style.solid = true;
    if (upper && lower) {
        Style paper = ink_of(field->world, lower);
        cell.style.paper_hue = paper.hue;
        cell.style.paper_shade = paper.shade;
    }
    return cell;
}

/* The few that are bold stay characters among the dots. */
static bool stands_out(const Picture *field, Mark mark)
{
    const Species *species = species_of(field->world, mark);
    return species->rank == RANK_BOLD &&
           (species->column == NO_COLUMN ||
            field->frame->report.value[species->column] < field->frame->plan.agents / 8);
}

static Cell braille(const Picture *field, int x, int y)
{
    wchar_t dots = 0;
    Mark top = 0;
    Mark top_trail = 0;
    for (int dot = 0; dot < DOTS_ACROSS * DOTS_DOWN; dot++) {
        int column = x * DOTS_ACROSS + dot % DOTS_ACROSS;
        int row = y * DOTS_DOWN + dot / DOTS_ACROSS;
        Mark mark = mark_at(field, frame_marks(field->frame), column, row);
        Mark trail = mark_at(field, field->trails, column, row);
        top = MAX(top, mark);
        top_trail = MAX(top_trail, trail);
        dots |= mark || trail ? dots_glyph(dot % DOTS_ACROSS, dot / DOTS_ACROSS) : 0;
    }
    if (!dots)
        return (Cell){L' ', GROUND};
    if (top && stands_out(field, top))
        return field_cell(field->canvas, field->world, top);
    Style style = ink_of(field->world, top ? top : top_trail);
    style.shade = top ? (uint8_t)MIN(style.shade + 1, SHADES) : style.shade; /* dots are faint */
    return (Cell){dots, style};
}

void field_draw(Canvas *canvas, Rect area, const World *world, const Frame *frame,
                const Mark *trails)
{
    static Cell (*const drawers[])(const Picture *, int, int) = {[GRAIN_CHARACTER] = character,
                                                                 [GRAIN_WIDE] = wide,
                                                                 [GRAIN_HALF_BLOCK] = half_blocks,
                                                                 [GRAIN_BRAILLE] = braille};
    Picture field = {canvas, world, frame, trails};
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++)
            *canvas_at(canvas, area.x + x, area.y + y) = drawers[frame->view.grain](&field, x, y);
    }
}
