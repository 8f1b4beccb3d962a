#include "tui/state/prompt.h"

#include "tui/term/key_press.h"

#include <string.h>

bool prompt_handle_key(Prompt *prompt, int key)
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
