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

/* The replacement may not be longer than the part. */
static void replace_all(char *text, const char *part, const char *replacement)
{
    for (char *at = text; (at = strstr(at, part)); at += strlen(replacement)) {
        const char *rest = at + strlen(part);
        memmove(mempcpy(at, replacement, strlen(replacement)), rest, strlen(rest) + 1);
    }
}

/* Returns how to reach a parameter, column or field that was named on its own, or NULL. */
static const char *prefix_for(const Model *model, const char *name)
{
    for (size_t i = 0; i < model->param_count; i++) {
        if (strcmp(name, model->param[i].name) == 0)
            return "p->";
    }
    for (const ModelTable *table = model->table; table < model->table + ECO_GLOBALS; table++) {
        for (size_t i = 0; i < table->field_count; i++) {
            if (strcmp(name, table->field[i].name) == 0)
                return "me->";
        }
    }
    for (uint32_t i = 0; i < model->column_count; i++) {
        if (strcmp(name, model->column[i]->name) == 0)
            return "world->";
    }
    return NULL;
}

/* A row applies if the message has both of its first two texts. */
static const char *advice_for(const char *message)
{
    static const char *const advice[][3] = {
        {"read-only", "member 'x'", "use move or move_to"},
        {"read-only", "member 'y'", "use move or move_to"},
        {"no member", "'eco_agent'", "only an agent can move or die"},
        {"read-only", "", "a rule can change only me and its children, and a PAIR also other"},
        {"const", "",
         "a rule can change only me and its children, and a PAIR also other; a search gives a "
         "const pointer"},
        {"undeclared", "'me'",
         "a function that searches or measures from me needs a parameter called me"},
        {"undeclared", "'other'", "only a PAIR has other; a RULE finds others with NEAR"},
        {"invalid operands", "Vec", "use add, subtract and times"},
        {"invalid operands", "^", "use pow for a power"},
        {"C++ keyword", "", "a GPU's compiler reserves that name, so choose another"},
    };
    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        if (strstr(message, advice[i][0]) && strstr(message, advice[i][1]))
            return advice[i][2];
    }
    return NULL;
}

static void explain(const Model *model, char *message, Error *error)
{
    static const char *const internal[][2] = {
        {HELPER_PREFIX, ""},   {"eco_mark_dead", "die"},
        {"eco_shift", "move"}, {"eco_place", "move_to"},
        {"eco_", ""},          {" (first use in this function)", ""}};
    char name[MAX_NAME_LENGTH + 1] = "";
    const char *quote = strchr(message, '\'');
    const char *prefix =
        strstr(message, "undeclared") && quote && sscanf(quote, "'%31[^']", name) == 1
            ? prefix_for(model, name)
            : NULL;
    const char *advice = advice_for(message);
    for (size_t i = 0; i < COUNT_OF(internal); i++)
        replace_all(message, internal[i][0], internal[i][1]);
    if (prefix)
        error_input(error, "'%s' is not a variable (did you mean %s%s?)", name, prefix, name);
    else if (advice)
        error_input(error, "%s (%s)", message, advice);
    else
        error_input(error, "%s", message);
}

/* An error inside one of the runtime's macros is followed by notes on where that was used. */
bool diagnostics_find_error(const char *log, const Model *model, Error *error)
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
    explain(model, message, error);
    error_at(error, "%s:%ld", model->file, source_line(line));
    return true;
}
