#include "tui/inspector.h"

enum { NAME_COLUMNS = 16, VALUE_COLUMNS = 8, OUTPUT_COLUMNS = 9 };

static int count_outputs(const Wiring *wiring)
{
    int count = 0;
    while (count < MAX_OUTPUTS && wiring->outputs[count])
        count++;
    return count;
}

int inspector_rows(const World *world, const Subject *subject)
{
    const Dossier *dossier = &subject->dossier;
    return 1 + (*subject->fate != '\0') + (int)dossier->fact_count +
           (dossier->has_brain ? 2 + count_outputs(world->wiring) : 0);
}

static void draw_fact(Canvas *canvas, Rect line, const Fact *fact, bool gone)
{
    canvas_text(canvas, &line, FAINT, "%-*s",
                isnan(fact->share) ? 0 : MIN(NAME_COLUMNS, line.width / 2), fact->name);
    if (isnan(fact->share)) {
        canvas_text(canvas, &line, gone ? FAINT : PLAIN, "%*s", line.width, fact->value.text);
        return;
    }
    Rect value = rect_take_right(&line, VALUE_COLUMNS);
    canvas_text(canvas, &value, gone ? FAINT : PLAIN, "%*s", value.width, fact->value.text);
    rect_take_left(&line, 1);
    canvas_fill(canvas, rect_take_left(&line, (int)lround(fact->share * line.width)),
                canvas_pick(canvas, L'━', '='), gone ? FAINT : TINTED(HUE_MAGENTA));
    canvas_fill(canvas, line, canvas_pick(canvas, L'─', '-'), FAINT);
}

static bool is_lit(uint32_t lit, size_t number)
{
    return lit >> number & 1;
}

/* A weight is lit with its input, since it then counts. */
static void draw_weights(Canvas *canvas, Rect line, const Dossier *dossier, size_t output,
                         size_t inputs)
{
    for (size_t input = 0; input < inputs; input++) {
        int weight = (int)dossier->weight[output][input];
        bool counts = weight && is_lit(dossier->inputs_lit, input);
        Style style = {.hue = (uint8_t)(weight > 0   ? HUE_GREEN
                                        : weight < 0 ? HUE_RED
                                                     : HUE_TEXT),
                       .dim = !weight,
                       .reverse = counts};
        rect_take_left(&line, 1);
        canvas_fill(canvas, rect_take_left(&line, 1),
                    weight ? (weight > 0 ? L'+' : L'-') : canvas_pick(canvas, L'·', '.'), style);
    }
}

static void draw_brain(Canvas *canvas, Rect area, const Wiring *wiring, const Dossier *dossier)
{
    const Style lit = {.hue = HUE_YELLOW, .bold = true, .reverse = true};
    Rect names = rect_take_left(&area, OUTPUT_COLUMNS);
    Rect title = rect_take_top(&names, 2);
    canvas_text(canvas, &title, STRONG, "brain");
    Rect caption = rect_take_top(&area, 1);
    canvas_text(canvas, &caption, FAINT, "%s", wiring->caption);
    Rect header = rect_take_top(&area, 1);
    size_t inputs = strlen(wiring->ascii);
    for (size_t i = 0; i < inputs; i++) {
        rect_take_left(&header, 1);
        canvas_fill(canvas, rect_take_left(&header, 1),
                    canvas_pick(canvas, wiring->inputs[i], wiring->ascii[i]),
                    is_lit(dossier->inputs_lit, i) ? lit : PLAIN);
    }
    for (size_t i = 0; i < (size_t)count_outputs(wiring); i++) {
        Rect name = rect_take_top(&names, 1);
        canvas_text(canvas, &name, is_lit(dossier->outputs_lit, i) ? lit : PLAIN, "%s",
                    wiring->outputs[i]);
        draw_weights(canvas, rect_take_top(&area, 1), dossier, i, inputs);
    }
}

void inspector_draw(Canvas *canvas, Rect area, const World *world, const Subject *subject)
{
    Dossier dossier = subject->dossier;
    bool gone = *subject->fate;
    canvas_heading(canvas, rect_take_top(&area, 1), dossier.name.text);
    if (gone) {
        Rect line = rect_take_top(&area, 1);
        canvas_text(canvas, &line, WARNING, "%s", subject->fate);
        dossier.inputs_lit = dossier.outputs_lit = 0;
    }
    for (size_t i = 0; i < dossier.fact_count; i++)
        draw_fact(canvas, rect_take_top(&area, 1), &dossier.fact[i], gone);
    if (dossier.has_brain)
        draw_brain(canvas, area, world->wiring, &dossier);
}
