#include "language/model.h"

#include <stdarg.h>
#include <stdlib.h>

void model_free(Model *model)
{
    tokens_free(&model->tokens);
    free(model->code);
}

bool model_error(const Model *model, const Token *at, Error *error, const char *format, ...)
{
    char text[sizeof error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return error_input(error, "%s:%d: %s", model->file, at->line, text);
}

bool model_find_table(const Model *model, Tokens name, uint32_t *table, Error *error)
{
    ClosestName closest = {.typed = name.first->text};
    for (*table = 0; *table < ECO_TABLES; ++*table) {
        const char *known = model->table[*table].name;
        if (known && name.first + 1 == name.end && token_is(name.first, known))
            return true;
        if (known)
            closest_name_offer(&closest, known);
    }
    return model_error(
        model, name.first, error,
        "'%s' is not a kind (%sAGENTS and CELLS declare the kinds, before their use)",
        name.first->text, closest_name_suggestion(&closest).text);
}

const Param *model_find_param(const Model *model, const Token *name, Error *error)
{
    ClosestName closest = {.typed = name->text};
    for (const Param *param = model->param; param < model->param + model->param_count; param++) {
        if (token_is(name, param->name))
            return param;
        closest_name_offer(&closest, param->name);
    }
    model_error(model, name, error, "there is no parameter '%s' (%sPARAMS declares them)",
                name->text, closest_name_suggestion(&closest).text);
    return NULL;
}

size_t field_parts(const ModelField *field)
{
    return field->type == FIELD_VEC ? 3 : (size_t)MAX(field->length, 1);
}

size_t field_part_bytes(const ModelField *field)
{
    return field->type == FIELD_BOOL ? 1 : 4;
}

bool item_is_rule(const Item *item)
{
    return item->type >= ITEM_START && item->type <= ITEM_PAIR;
}

bool item_pairs_anywhere(const Item *item)
{
    return item->type == ITEM_PAIR && token_is(item->radius.first, "ANYWHERE");
}

double item_cost(const Item *item)
{
    uint32_t searches = item->effects.searches;
    if (!item_is_rule(item))
        return 1;
    return searches & ~(1U << ECO_CELLS) ? 100 : searches || item->type == ITEM_PAIR ? 15 : 4;
}

uint32_t item_writes(const Item *item)
{
    return item_is_rule(item) ? 1U << item->table | 1U << item->other_table : 0;
}

uint32_t item_snapshots(const Item *item)
{
    return item->effects.reads & item_writes(item);
}

uint32_t item_child_table(const Item *item)
{
    return item->effects.births ? (uint32_t)__builtin_ctz(item->effects.births) : item->table;
}

ItemTitle item_title(const Model *model, const Item *item)
{
    ItemTitle title;
    const char *kind = model->table[item->table].name;
    if (item->type == ITEM_START)
        snprintf(title.text, sizeof title.text, "the START of %s", kind);
    else if (item_is_rule(item))
        snprintf(title.text, sizeof title.text, "the rule '%s' of %s", item->name, kind);
    else
        snprintf(title.text, sizeof title.text, "the column '%s'", item->name);
    return title;
}
