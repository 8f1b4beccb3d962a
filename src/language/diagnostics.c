#include "language/diagnostics.h"

#include "language/rewrite.h"

#include <stdlib.h>

/* Returns the line number if this line of the log starts with a place in the source, or else 0. */
static long source_line(const char *line)
{
    size_t length = strlen(SOURCE_ALIAS);
    return strncmp(line, SOURCE_ALIAS, length) == 0 && line[length]
               ? strtol(line + length + 1, NULL, 10)
               : 0;
}

static void erase_all(char *text, const char *part)
{
    for (char *at; (at = strstr(text, part));)
        memmove(at, at + strlen(part), strlen(at + strlen(part)) + 1);
}

static const char *advice_for(const char *message)
{
    static const char *const advice[][2] = {
        {"member 'x'", " (use move or move_to)"},
        {"member 'y'", " (use move or move_to)"},
        {"'eco_agent'", " (only an agent can move or die)"},
        {"read-only", " (a rule can change only me and its children, and a PAIR also other)"},
        {"const", " (a rule can change only me and its children, and a PAIR also other; a search "
                  "gives a const pointer)"},
        {"lvalue", " (a rule cannot change a column, the tick or the size of the world)"},
        {"'me'", " (a function that searches or measures from me needs a parameter called me)"},
    };
    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        if (strstr(message, advice[i][0]) && !strstr(message, "has no member named 'x'"))
            return advice[i][1];
    }
    return "";
}

/* An error inside one of the runtime's macros is followed by notes on where that was used. */
bool diagnostics_find_error(const char *log, const char *file, Error *error)
{
    const char *found = strstr(log, "error: ");
    if (!found)
        return false;
    const char *line = found;
    while (line > log && line[-1] != '\n')
        line--;
    while (*line && source_line(line) == 0)
        line += strcspn(line, "\n") + (strchr(line, '\n') != NULL);
    if (!*line)
        return false;

    char message[600];
    found += strlen("error: ");
    snprintf(message, sizeof message, "%.*s", (int)strcspn(found, "\n"), found);
    char *option = strstr(message, " [-W");
    if (option)
        *option = '\0';
    const char *advice = advice_for(message);
    erase_all(message, HELPER_PREFIX);
    erase_all(message, "eco_");
    erase_all(message, " (first use in this function)");
    error_input(error, "%s:%ld: %s%s", file, source_line(line), message, advice);
    return true;
}
