#include "tui/sweep/heat_map.h"

enum { LABEL_WIDTH = 8 };

/* One side of the map. If an axis has more values than the map has room for, some are skipped. */
typedef struct {
    const Axis *axis;
    uint64_t stride;
    size_t chosen;
    int cells;
} Side;

typedef struct {
    const SweepScene *scene;
    Side down, across;
    uint64_t corner; /* the combination that has the first value of both */
    double low, high;
} Map;

static Side side_of(const SweepScene *scene, size_t index, int room)
{
    const Sweep *sweep = &scene->monitor.sweep;
    return (Side){&sweep->axis[index], sweep_stride(sweep, index),
                  sweep_position(sweep, scene->combination, index),
                  MAX((int)MIN(sweep->axis[index].count, (size_t)MAX(room, 0)), 1)};
}

/* The cell that covers the chosen value shows that value. */
static size_t position_in(const Side *side, int cell)
{
    size_t first = (size_t)cell * side->axis->count / (size_t)side->cells;
    size_t end = (size_t)(cell + 1) * side->axis->count / (size_t)side->cells;
    return side->chosen >= first && side->chosen < end ? side->chosen : first;
}

static uint64_t combination_at(const Map *map, int row, int column)
{
    return map->corner + position_in(&map->down, row) * map->down.stride +
           position_in(&map->across, column) * map->across.stride;
}

static double mean_at(const Map *map, int row, int column)
{
    return estimate_mean(sweep_scene_estimate(map->scene, combination_at(map, row, column)));
}

/* Without the full palette, the glyph shows the level too. */
static Cell level_cell(const Canvas *canvas, int level)
{
    Style style = {.hue = (uint8_t)(HUE_COUNT + level), .reverse = canvas->colours >= 256};
    return (Cell){canvas->colours >= 256 ? L' ' : L".:-=+*#%@"[level * 9 / RAMP_HUES], style};
}

static void draw_cell(Canvas *canvas, Rect area, const Map *map, int row, int column)
{
    double mean = mean_at(map, row, column);
    double share = map->high > map->low ? (mean - map->low) / (map->high - map->low) : 0;
    Cell cell = isnan(mean) ? (Cell){canvas_pick(canvas, L'·', ' '), FAINT}
                            : level_cell(canvas, (int)MIN(share * RAMP_HUES, RAMP_HUES - 1));
    canvas_fill(canvas, area, cell.glyph, cell.style);
    bool is_chosen = combination_at(map, row, column) == map->scene->combination;
    ShortText text =
        text_format(is_chosen               ? "[%s]"
                    : canvas->colours < 256 ? " %s "
                                            : "%s",
                    isnan(mean) ? "" : text_format(fabs(mean) < 1e3 ? "%.3g" : "%.0f", mean).text);
    if ((int)strlen(text.text) > area.width - !is_chosen)
        text = text_format(!is_chosen ? "" : area.width > 1 ? "[]" : "X");
    rect_take_top(&area, (area.height - 1) / 2);
    rect_take_left(&area, (area.width - (int)strlen(text.text)) / 2);
    cell.style.bold = is_chosen;
    canvas_text(canvas, &area, cell.style, "%s", text.text);
}

static ShortText label_at(const Side *side, int cell)
{
    return axis_format(side->axis, 0, side->axis->value[position_in(side, cell)]);
}

static void draw_heading(Canvas *canvas, Rect line, const Map *map)
{
    canvas_text(canvas, &line, STRONG, "%s ",
                map->scene->monitor.statistics.name[map->scene->statistic]);
    canvas_text(canvas, &line, PLAIN, "%s ", text_of_compact(map->low).text);
    for (int level = 0; level < RAMP_HUES; level++) {
        Cell cell = level_cell(canvas, level);
        canvas_fill(canvas, rect_take_left(&line, 1), cell.glyph, cell.style);
    }
    canvas_text(canvas, &line, PLAIN, " %s", text_of_compact(map->high).text);
}

static void draw_column_labels(Canvas *canvas, Rect line, const Side *across, int cell_width)
{
    for (int column = 0, used = 0; column < across->cells; column++) {
        ShortText label = label_at(across, column);
        int length = (int)strlen(label.text);
        int start = column * cell_width + MAX(cell_width - length, 0) / 2;
        if (start < used || start + length > line.width)
            continue;
        canvas_text(canvas, &(Rect){line.x + start, line.y, length, line.height}, FAINT, "%s",
                    label.text);
        used = start + length + 1;
    }
}

void heat_map_draw(Canvas *canvas, Rect area, const SweepScene *scene, size_t down, size_t across)
{
    Rect heading = rect_take_top(&area, 1);
    Rect names = rect_take_bottom(&area, 1);
    Rect labels = rect_take_left(&area, LABEL_WIDTH);
    Map map = {scene,
               side_of(scene, down, area.height - 1),
               side_of(scene, across, area.width),
               0,
               (double)NAN,
               (double)NAN};
    map.corner = scene->combination - map.down.chosen * map.down.stride -
                 map.across.chosen * map.across.stride;
    for (int cell = 0; cell < map.down.cells * map.across.cells; cell++) {
        double mean = mean_at(&map, cell / map.across.cells, cell % map.across.cells);
        map.low = fmin(map.low, mean);
        map.high = fmax(map.high, mean);
    }
    draw_heading(canvas, heading, &map);
    int height = (area.height - 1) / map.down.cells;
    int width = area.width / map.across.cells;
    for (int row = 0; row < map.down.cells; row++) {
        Rect line = rect_take_top(&area, height);
        Rect label = {labels.x, line.y + (height - 1) / 2, LABEL_WIDTH - 1, MIN(height, 1)};
        canvas_text(canvas, &label, FAINT, "%*s", label.width, label_at(&map.down, row).text);
        for (int column = 0; column < map.across.cells; column++)
            draw_cell(canvas, rect_take_left(&line, width), &map, row, column);
    }
    draw_column_labels(canvas, rect_take_top(&area, 1), &map.across, width);
    names.y = area.y;
    canvas_text(canvas, &names, FAINT, "%s down, %s across", key_name(map.down.axis->key[0]).text,
                key_name(map.across.axis->key[0]).text);
}
