#include "tui/panes/inspector.h"

enum { NAME_COLUMNS = 16, VALUE_COLUMNS = 8, OUTPUT_COLUMNS = 9 };

static const Attribute *matrix_of(const World *world, const AgentInfo *info)
{
    return &world->agents->kinds.row[info->kind].attributes.row[info->matrix_attribute];
}

int inspector_rows(const World *world, const InspectedAgent *inspected)
{
    const AgentInfo *info = &inspected->info;
    return 1 + (*inspected->death_text != '\0') + (int)info->row_count +
           (info->has_matrix ? 2 + (int)matrix_of(world, info)->matrix->output_count : 0);
}

static void draw_row(Canvas *canvas, Rect line, const InfoRow *row, bool is_gone)
{
    canvas_text(canvas, &line, FAINT, "%-*s",
                isnan(row->share) ? 0 : MIN(NAME_COLUMNS, line.width / 2), row->name);
    if (isnan(row->share)) {
        canvas_text(canvas, &line, is_gone ? FAINT : PLAIN, "%*s", line.width, row->value.text);
        return;
    }
    Rect value = rect_take_right(&line, VALUE_COLUMNS);
    canvas_text(canvas, &value, is_gone ? FAINT : PLAIN, "%*s", value.width, row->value.text);
    rect_take_left(&line, 1);
    canvas_fill(canvas, rect_take_left(&line, (int)lround(row->share * line.width)),
                canvas_pick(canvas, L'━', '='), is_gone ? FAINT : TINTED(HUE_MAGENTA));
    canvas_fill(canvas, line, canvas_pick(canvas, L'─', '-'), FAINT);
}

static bool is_active(uint32_t bits, size_t number)
{
    return bits >> number & 1;
}

/* A weight is highlighted while its input is active, since it then affects the output. */
static void draw_weights(Canvas *canvas, Rect line, const AgentInfo *info, size_t output,
                         size_t inputs)
{
    for (size_t input = 0; input < inputs; input++) {
        int weight = (int)info->weight[output][input];
        bool contributes = weight && is_active(info->active_inputs, input);
        Style style = {.hue = (uint8_t)(weight > 0   ? HUE_GREEN
                                        : weight < 0 ? HUE_RED
                                                     : HUE_TEXT),
                       .dim = !weight,
                       .reverse = contributes};
        rect_take_left(&line, 1);
        canvas_fill(canvas, rect_take_left(&line, 1),
                    weight ? (weight > 0 ? L'+' : L'-') : canvas_pick(canvas, L'·', '.'), style);
    }
}

static void draw_matrix(Canvas *canvas, Rect area, const Attribute *attribute,
                        const AgentInfo *info)
{
    const WeightMatrix *matrix = attribute->matrix;
    const Style highlight = {.hue = HUE_YELLOW, .bold = true, .reverse = true};
    Rect names = rect_take_left(&area, OUTPUT_COLUMNS);
    Rect title = rect_take_top(&names, 2);
    canvas_text(canvas, &title, STRONG, "%s", attribute->name);
    Rect caption = rect_take_top(&area, 1);
    canvas_text(canvas, &caption, FAINT, "%s", matrix->caption);
    Rect header = rect_take_top(&area, 1);
    size_t inputs = strlen(matrix->ascii);
    for (size_t i = 0; i < inputs; i++) {
        rect_take_left(&header, 1);
        canvas_fill(canvas, rect_take_left(&header, 1),
                    canvas_pick(canvas, matrix->inputs[i], matrix->ascii[i]),
                    is_active(info->active_inputs, i) ? highlight : PLAIN);
    }
    for (size_t i = 0; i < matrix->output_count; i++) {
        Rect name = rect_take_top(&names, 1);
        canvas_text(canvas, &name, is_active(info->active_outputs, i) ? highlight : PLAIN, "%s",
                    matrix->outputs[i]);
        draw_weights(canvas, rect_take_top(&area, 1), info, i, inputs);
    }
}

void inspector_draw(Canvas *canvas, Rect area, const World *world, const InspectedAgent *inspected)
{
    AgentInfo info = inspected->info;
    bool is_gone = *inspected->death_text;
    canvas_heading(canvas, rect_take_top(&area, 1), info.name.text);
    if (is_gone) {
        Rect line = rect_take_top(&area, 1);
        canvas_text(canvas, &line, WARNING, "%s", inspected->death_text);
        info.active_inputs = info.active_outputs = 0;
    }
    for (size_t i = 0; i < info.row_count; i++)
        draw_row(canvas, rect_take_top(&area, 1), &info.row[i], is_gone);
    if (info.has_matrix)
        draw_matrix(canvas, area, matrix_of(world, &info), &info);
}
