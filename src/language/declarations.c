#include "language/declarations.h"

#include "language/arithmetic.h"

#include <float.h>
#include <math.h>

static bool is_one_token(Tokens tokens, unsigned type)
{
    return tokens.first + 1 == tokens.end && tokens.first->type == type;
}

bool parse_name(const Model *model, Tokens argument, const char *what, const char **name,
                Error *error)
{
    *name = argument.first->text;
    if (!is_one_token(argument, TOKEN_NAME))
        return model_error(model, argument.first, error, "expected the name of %s, without quotes",
                           what);
    return strlen(*name) <= MAX_NAME_LENGTH ||
           model_error(model, argument.first, error, "a name may have at most %d characters",
                       MAX_NAME_LENGTH);
}

bool parse_string(const Model *model, Tokens argument, const char *what, const char **text,
                  Error *error)
{
    *text = argument.first->text;
    return is_one_token(argument, TOKEN_STRING) ||
           model_error(model, argument.first, error, "expected %s, in double quotes", what);
}

bool parse_choice(const Model *model, Tokens argument, const char *const *choices, const char *what,
                  int *choice, Error *error)
{
    return text_to_choice(is_one_token(argument, TOKEN_NAME) ? argument.first->text : "", choices,
                          what, choice, error) ||
           error_at(error, "%s:%d", model->file, argument.first->line);
}

static bool parse_number(const Model *model, Tokens argument, bool is_whole, double *value,
                         Error *error)
{
    if (!arithmetic_evaluate(model, argument, NULL, value, NULL, error))
        return false;
    if (!(fabs(*value) <= (is_whole ? INT32_MAX : (double)FLT_MAX)))
        return model_error(model, argument.first, error, "%g does not fit in %s", *value,
                           is_whole ? "an int" : "a float");
    return !is_whole || *value == round(*value) ||
           model_error(model, argument.first, error, "%g is not a whole number", *value);
}

static bool parse_range(const Model *model, const Tokens ends[2], ModelField *field, Error *error)
{
    field->has_range = true;
    return parse_number(model, ends[0], field->type == FIELD_INT, &field->low, error) &&
           parse_number(model, ends[1], field->type == FIELD_INT, &field->high, error) &&
           (field->low <= field->high ||
            model_error(model, ends[0].first, error, "the range of %s goes from %g down to %g",
                        field->name, field->low, field->high));
}

static bool parse_type(const Model *model, Tokens type, ModelField *field, Error *error)
{
    const char *names[FIELD_VEC + MAX_STATE_TYPES + 2] = {"int", "float", "bool", "Vec"};
    for (size_t i = 0; i < model->state_type_count; i++)
        names[FIELD_VEC + 1 + i] = model->states[i].name;
    int choice = 0;
    if (!parse_choice(model, type, names, "type", &choice, error))
        return false;
    field->states = choice > FIELD_VEC ? &model->states[choice - FIELD_VEC - 1] : NULL;
    field->type = field->states ? FIELD_INT : (__typeof__(field->type))choice;
    field->has_range = field->states || field->type == FIELD_BOOL;
    field->high = field->states ? field->states->count - 1 : field->has_range;
    return true;
}

/* Splits `(a, b, ...)`. Anything else gives no parts. */
static Arguments tuple_of(Tokens tokens)
{
    bool is_tuple = token_is(tokens.first, "(") && tokens.first->closing + 1 == tokens.end;
    return is_tuple ? token_arguments(tokens.first) : (Arguments){0};
}

static bool check_param_name(const Model *model, const Token *name, Error *error)
{
    static const char *const reserved[] = {"seed", "ticks", "paint", "add", NULL};
    for (const char *const *word = reserved; *word; word++) {
        if (text_same_name(name->text, *word))
            return model_error(model, name, error,
                               "presets already use the name '%s' (choose another)", *word);
    }
    for (size_t i = 0; i < model->param_count; i++) {
        if (text_same_name(name->text, model->param[i].name))
            return model_error(model, name, error, "there is already a parameter '%s'", name->text);
    }
    return model->param_count < ECO_MAX_PARAMS ||
           model_error(model, name, error, "a world may have at most %d parameters",
                       ECO_MAX_PARAMS);
}

/* A slider's step is about a hundredth of the range, or a tenth of the default if that is less. */
static double slider_step(const ModelField *field, double initial)
{
    double size = fmin((field->high - field->low) / 100, initial != 0 ? fabs(initial) / 10 : 1);
    return field->type != FIELD_FLOAT || size <= 0 ? 1 : pow(10, floor(log10(size) + 1e-9));
}

static bool parse_default(const Model *model, Tokens argument, const ModelField *field,
                          double *value, Error *error)
{
    int state = 0;
    bool ok = field->states
                  ? parse_choice(model, argument, field->states->state, "state", &state, error)
                  : parse_number(model, argument, field->type != FIELD_FLOAT, value, error);
    *value = field->states ? state : *value;
    return ok && ((*value >= field->low && *value <= field->high) ||
                  model_error(model, argument.first, error, "the default of %s is outside %g to %g",
                              field->name, field->low, field->high));
}

static bool parse_param(Model *model, Tokens tuple, Error *error)
{
    const Arguments parts = tuple_of(tuple);
    ModelField field = {0};
    if (parts.count > 0 && !parse_type(model, parts.at[0], &field, error))
        return false;
    if (parts.count != (field.has_range ? 4 : 6) || field.type == FIELD_VEC)
        return model_error(model, tuple.first, error, "expected a parameter such as %s",
                           field.has_range ? "(bool, NAME, DEFAULT, \"help\")"
                                           : "(float, NAME, DEFAULT, LOW, HIGH, \"help\")");
    double initial = 0;
    if (!parse_name(model, parts.at[1], "a parameter", &field.name, error) ||
        !check_param_name(model, parts.at[1].first, error) ||
        !(field.has_range || parse_range(model, &parts.at[3], &field, error)) ||
        !parse_default(model, parts.at[2], &field, &initial, error) ||
        !parse_string(model, parts.at[parts.count - 1], "its help", &field.help, error))
        return false;
    ValueType type = field.states                ? TYPE_CHOICE
                     : field.type == FIELD_BOOL  ? TYPE_SWITCH
                     : field.type == FIELD_FLOAT ? TYPE_FLOAT
                                                 : TYPE_INT32;
    size_t index = model->param_count++;
    model->param[index] = (Param){field.name,
                                  index,
                                  PARAM_TYPE_FOR(type),
                                  type,
                                  offsetof(EcoWorld, params) + index * sizeof(uint32_t),
                                  LIVE,
                                  initial,
                                  field.low,
                                  field.high,
                                  slider_step(&field, initial),
                                  "",
                                  field.help,
                                  field.states ? field.states->state : NULL};
    return true;
}

bool parse_params(Model *model, const Arguments *arguments, Error *error)
{
    for (size_t i = 0; i < arguments->count; i++) {
        if (!parse_param(model, arguments->at[i], error))
            return false;
    }
    return true;
}

bool parse_states(Model *model, const Arguments *arguments, Error *error)
{
    if (model->state_type_count == MAX_STATE_TYPES)
        return model_error(model, arguments->at[0].first, error,
                           "a world may have at most %d STATES", MAX_STATE_TYPES);
    StateType *type = &model->states[model->state_type_count++];
    if (!parse_name(model, arguments->at[0], "a type", &type->name, error))
        return false;
    for (; (size_t)type->count + 1 < arguments->count; type->count++) {
        if (!parse_name(model, arguments->at[type->count + 1], "a state", &type->state[type->count],
                        error))
            return false;
    }
    return true;
}

static bool parse_field_name(const Model *model, const ModelTable *table, Tokens name,
                             ModelField *field, Error *error)
{
    static const char *const reserved[] = {"id",   "parent", "x",      "y",       "z",
                                           "kind", "tick",   "strain", "founder", NULL};
    const Token *bracket = tokens_find(name, "[");
    double length = 0;
    if (!parse_name(model, (Tokens){name.first, bracket}, "a field", &field->name, error) ||
        (bracket < name.end && !parse_number(model, token_contents(bracket), true, &length, error)))
        return false;
    field->length = (int)length;
    if (bracket < name.end && (length < 1 || length > MAX_ARRAY_LENGTH ||
                               field->type == FIELD_VEC || bracket->closing + 1 < name.end))
        return model_error(model, bracket, error,
                           "an array holds 1 to %d numbers or states, in one dimension",
                           MAX_ARRAY_LENGTH);
    if (token_index(name.first, reserved) >= 0)
        return model_error(model, name.first, error,
                           "ecotone keeps the name '%s' for itself (choose another)", field->name);
    for (size_t i = 0; i < table->field_count; i++) {
        if (token_is(name.first, table->field[i].name))
            return model_error(model, name.first, error, "%s already has a field '%s'", table->name,
                               field->name);
    }
    return true;
}

static bool parse_field(const Model *model, ModelTable *table, Tokens tuple, Error *error)
{
    Arguments parts = tuple_of(tuple);
    ModelField field = {.is_gene = parts.count > 0 && token_is(parts.at[0].first, "gene")};
    if (parts.count != 3 && parts.count != 5)
        return model_error(model, tuple.first, error,
                           "expected a field such as (float, NAME, \"help\") or (float, NAME, LOW, "
                           "HIGH, \"help\")");
    if (table->field_count == MAX_MODEL_FIELDS)
        return model_error(model, tuple.first, error, "a kind may have at most %d fields",
                           MAX_MODEL_FIELDS);
    parts.at[0].first += field.is_gene;
    if (parts.at[0].end - parts.at[0].first > 1 && token_is(parts.at[0].end - 1, "gene"))
        return model_error(model, tuple.first, error,
                           "gene goes before the type, as in (gene float, ...)");
    if (!parse_type(model, parts.at[0], &field, error) ||
        !parse_field_name(model, table, parts.at[1], &field, error))
        return false;
    if (parts.count == 5 && field.has_range)
        return model_error(model, tuple.first, error, "a bool or a state takes no range");
    if ((parts.count == 5 && !parse_range(model, &parts.at[2], &field, error)) ||
        !parse_string(model, parts.at[parts.count - 1], "its help", &field.help, error))
        return false;
    table->field[table->field_count++] = field;
    return true;
}

/* Rows are hashed as bytes, so they have no hidden padding: the bools come last, and then explicit
 * padding. Compilers do not check indexes into a final array, so one is followed by padding too. */
static void lay_out(ModelTable *table, size_t header, size_t alignment)
{
    size_t bytes = header;
    bool ends_in_array = false;
    for (size_t part_bytes = 4; part_bytes > 0; part_bytes /= 4) {
        for (ModelField *field = table->field; field < table->field + table->field_count; field++) {
            if (field_part_bytes(field) != part_bytes)
                continue;
            field->offset = bytes;
            bytes += field_parts(field) * part_bytes;
            ends_in_array = field->length > 0;
        }
    }
    table->row_bytes =
        (bytes + (ends_in_array || bytes == 0) + alignment - 1) / alignment * alignment;
    table->padding = table->row_bytes - bytes;
}

bool parse_fields(Model *model, uint32_t table, const Arguments *arguments, size_t first,
                  Error *error)
{
    for (size_t i = first; i < arguments->count; i++) {
        if (!parse_field(model, &model->table[table], arguments->at[i], error))
            return false;
    }
    size_t header = table == ECO_GLOBALS ? 0
                    : table == ECO_CELLS ? sizeof(EcoCell)
                                         : sizeof(EcoAgent);
    lay_out(&model->table[table], header, table < ECO_MAX_KINDS ? 8 : 4);
    return true;
}
