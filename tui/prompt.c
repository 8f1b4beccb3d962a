#include "tui/prompt.h"

#include "tui/keys.h"

bool prompt_take(Prompt *prompt, int key)
{
    char *text = prompt->typed.text;
    size_t length = strlen(text);
    if (key == PRESS_ESCAPE)
        *prompt = (Prompt){0};
    else if (key == '\b' && length > 0)
        text[length - 1] = '\0';
    else if (key >= ' ' && key < PRESS_UP && length + 1 < sizeof prompt->typed)
        text[length] = key < 0x7f ? (char)key : '?';
    return key == '\n';
}

void prompt_draw(Canvas *canvas, Rect line, const Prompt *prompt)
{
    canvas_text(canvas, &line, ACCENT, " %s: ", prompt->label);
    canvas_text(canvas, &line, STRONG, "%s", prompt->typed.text);
    canvas_text(canvas, &line, BANNER, " ");
    canvas_text(canvas, &line, FAINT, "  %s; enter accepts, esc cancels", prompt->hint.text);
}
