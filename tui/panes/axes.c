#include "tui/panes/axes.h"

enum { MIN_ROWS_FOR_MIDDLE_LABEL = 8 };

double plot_x(const Plot *plot, double x)
{
    double span = plot->right > plot->left ? plot->right - plot->left : 1;
    return 0.5 + (x - plot->left) / span * (plot->area.width * DOTS_ACROSS - 1);
}

double plot_y(const Plot *plot, double y)
{
    return 0.5 + (1 - (y - plot->bottom) / (plot->top - plot->bottom)) *
                     (plot->area.height * DOTS_DOWN - 1);
}

double plot_round_up(double max)
{
    if (!(max > 0))
        return 1;
    double step = pow(10, floor(log10(max))) / 2;
    return fmax(ceil(max / step - 1e-6) * step, max);
}

void plot_draw_axes(Plot *plot, const char *left, const char *right)
{
    Canvas *canvas = plot->canvas;
    Rect axis = rect_take_bottom(&plot->area, 1);
    Rect labels = rect_take_left(&plot->area, LABEL_COLUMNS);
    Rect spine = rect_take_right(&labels, 1);
    canvas_fill(canvas, spine, canvas_pick(canvas, L'│', '|'), FAINT);
    for (int half = 0; half <= 2;
         half += labels.height >= MIN_ROWS_FOR_MIDDLE_LABEL && labels.height % 2 ? 1 : 2) {
        Rect line = {labels.x, labels.y + (labels.height - 1) * half / 2, labels.width, 1};
        canvas_put(canvas, spine.x, line.y, canvas_pick(canvas, L'┤', '+'), FAINT);
        canvas_text(canvas, &line, FAINT, "%*s", line.width,
                    text_of_compact((plot->top * (2 - half) + plot->bottom * half) / 2).text);
    }
    rect_take_left(&axis, LABEL_COLUMNS);
    canvas_text(canvas, &axis, FAINT, "%s", left);
    canvas_text(canvas, &axis, FAINT, "%*s", axis.width, right);
}
