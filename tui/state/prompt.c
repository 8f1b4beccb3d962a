#include "tui/state/prompt.h"

#include "tui/term/key_press.h"

#include <string.h>

bool prompt_handle_key(Prompt *prompt, int key)
{
    bool is_text = key >= ' ' && key < PRESS_UP;
    if (prompt->is_selected && is_text)
        prompt->typed = (ShortText){""};
    prompt->is_selected &=
        !is_text && key != '\b' && key != PRESS_LEFT && key != PRESS_RIGHT && key != PRESS_END;
    char *text = prompt->typed.text;
    size_t length = strlen(text);
    if (key == PRESS_ESCAPE)
        *prompt = (Prompt){0};
    else if (key == '\b' && length > 0)
        text[length - 1] = '\0';
    else if (is_text && length + 1 < sizeof prompt->typed)
        memcpy(text + length, (char[]){key < 0x7f ? (char)key : '?', '\0'}, 2);
    return key == '\n';
}
