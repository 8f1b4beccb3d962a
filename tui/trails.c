#include "tui/trails.h"

#include <stdlib.h>

enum { FRESH = 130, FADE = 9 };

static Mark with_shade(Mark mark, uint32_t shade)
{
    return mark - mark_of(0, mark_shade(mark), 0) + mark_of(0, shade, 0);
}

static Mark faded(const Trails *trails, long column, long row, uint32_t fade)
{
    const View *view = &trails->view;
    if (!trails->marks || column < 0 || column >= view->columns || row < 0 || row >= view->rows)
        return 0;
    Mark mark = trails->marks[row * view->columns + column];
    return mark_shade(mark) > fade ? with_shade(mark, mark_shade(mark) - fade) : 0;
}

void trails_add(Trails *trails, const Frame *frame)
{
    const View *view = &frame->view;
    if (!view_only_pans(view, &trails->view) || frame->report.tick < trails->tick)
        trails_clear(trails);
    Mark *marks = view->kind == VIEW_MARKS ? calloc(view_samples(view) + 1, sizeof *marks) : NULL;
    long right = lround((view->left - trails->view.left) / view->step_x);
    long down = lround((view->top - trails->view.top) / view->step_y);
    uint32_t fade = frame->report.tick > trails->tick ? FADE : 0;
    for (size_t i = 0; marks && i < view_samples(view); i++) {
        Mark mark = frame_marks(frame)[i];
        marks[i] = mark ? with_shade(mark, FRESH)
                        : faded(trails, (long)(i % view->columns) + right,
                                (long)(i / view->columns) + down, fade);
    }
    free(trails->marks);
    *trails = (Trails){*view, frame->report.tick, marks};
}

void trails_clear(Trails *trails)
{
    free(trails->marks);
    trails->marks = NULL;
}
