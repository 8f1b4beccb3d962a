#include "language/parser.h"

#include "language/arithmetic.h"
#include "language/declarations.h"

/* One use of a keyword, such as AGENTS(...). */
typedef struct {
    const Token *keyword;
    Arguments arguments;
    Tokens block; /* for a rule */
    ItemType type;
} Statement;

static Item *add_item(Model *model, ItemType type, const Token *first, Error *error)
{
    if (model->item_count == MAX_ITEMS) {
        model_error(model, first, error,
                    "a world may have at most %d rules, helpers and definitions", MAX_ITEMS);
        return NULL;
    }
    Item *item = &model->item[model->item_count++];
    *item = (Item){type, first, .table = ECO_GLOBALS, .other_table = ECO_GLOBALS};
    return item;
}

/* A sweep's files have columns of their own, beside the world's. */
static Item *add_column(Model *model, ItemType type, const Token *first, const char *name,
                        Error *error)
{
    static const char *const reserved[] = {"tick",       "width", "height", "world",
                                           "state_hash", "seed",  "run",    "status",
                                           "replicate",  "n",     NULL};
    bool is_taken = token_index(&(Token){TOKEN_NAME, name}, reserved) >= 0;
    for (uint32_t i = 0; i < model->column_count; i++)
        is_taken |= text_same_name(name, model->column[i]->name);
    if (is_taken || model->column_count == ECO_MAX_COLUMNS) {
        if (is_taken)
            model_error(model, first, error,
                        "the name '%s' is taken, by a column or by ecotone itself", name);
        else
            model_error(model, first, error, "a world may have at most %d columns",
                        ECO_MAX_COLUMNS);
        return NULL;
    }
    Item *item = add_item(model, type, first, error);
    if (item) {
        item->name = name;
        item->column = model->column_count;
        model->column[model->column_count++] = item;
    }
    return item;
}

static bool parse_look(Model *model, Item *item, const Tokens look[2], Error *error)
{
    static const char *const colours[] = {"WHITE", "RED",  "YELLOW",  "GREEN",
                                          "CYAN",  "BLUE", "MAGENTA", NULL};
    const char *glyph = "";
    int hue = 0;
    if (!parse_string(model, look[0], "a character to draw", &glyph, error) ||
        !parse_choice(model, look[1], colours, "colour", &hue, error))
        return false;
    if (strlen(glyph) != 1 || *glyph <= ' ')
        return model_error(model, look[0].first, error,
                           "expected one ASCII character to draw, as in \"o\"");
    item->glyph = *glyph;
    item->hue = (Hue)hue;
    return ++model->species_count <= MAX_SPECIES ||
           model_error(model, item->first, error,
                       "a world may have at most %d AGENTS and SHOW together", MAX_SPECIES);
}

static bool check_first_use(const Model *model, const Statement *statement, bool is_first,
                            Error *error)
{
    return is_first || model_error(model, statement->keyword, error, "%s is given twice",
                                   statement->keyword->text);
}

static bool parse_language(Model *model, const Statement *statement, Error *error)
{
    double version = 0;
    return arithmetic_evaluate(model, statement->arguments.at[0], NULL, &version, NULL, error) &&
           (version == LANGUAGE_VERSION ||
            model_error(model, statement->keyword, error,
                        "this ecotone has version %d of the language, and not %g", LANGUAGE_VERSION,
                        version));
}

static bool parse_world(Model *model, const Statement *statement, Error *error)
{
    static const char *const shapes[] = {"GRID", "PLANE", "CUBE", NULL};
    static const char *const edges[] = {"WALLS", "TORUS", NULL};
    const Arguments *arguments = &statement->arguments;
    int edge = 0;
    if (!check_first_use(model, statement, !model->summary, error) ||
        !parse_string(model, arguments->at[0], "a description", &model->summary, error) ||
        !parse_choice(model, arguments->at[1], shapes, "shape", &model->shape, error) ||
        !parse_choice(model, arguments->at[2], edges, "edge", &edge, error))
        return false;
    model->wraps = edge;
    model->side[0] = arguments->at[3];
    model->side[1] = arguments->at[arguments->count - 1];
    return model->shape != ECO_CUBE || arguments->count == 4 ||
           model_error(model, statement->keyword, error, "a CUBE has just one size, its side");
}

static bool parse_generations(Model *model, const Statement *statement, Error *error)
{
    bool is_first = !model->generations.first;
    model->generation_ticks = statement->arguments.at[0];
    model->generations = statement->arguments.at[1];
    return check_first_use(model, statement, is_first, error);
}

static bool parse_params_statement(Model *model, const Statement *statement, Error *error)
{
    return parse_params(model, &statement->arguments, error);
}

static bool parse_states_statement(Model *model, const Statement *statement, Error *error)
{
    return parse_states(model, &statement->arguments, error);
}

static bool parse_cells(Model *model, const Statement *statement, Error *error)
{
    bool is_first = !model->table[ECO_CELLS].name;
    model->table[ECO_CELLS].name = "cells";
    return check_first_use(model, statement, is_first, error) &&
           parse_fields(model, ECO_CELLS, &statement->arguments, 0, error);
}

/* Each global that is a single number is a column too. */
static bool parse_globals(Model *model, const Statement *statement, Error *error)
{
    const ModelTable *table = &model->table[ECO_GLOBALS];
    if (!check_first_use(model, statement, table->field_count == 0, error) ||
        !parse_fields(model, ECO_GLOBALS, &statement->arguments, 0, error))
        return false;
    for (const ModelField *field = table->field; field < table->field + table->field_count;
         field++) {
        if (field->length > 0 || field->type == FIELD_VEC)
            continue;
        Item *item = add_column(model, ITEM_VALUE, statement->keyword, field->name, error);
        if (!item)
            return false;
        item->global = field;
        item->help = field->help;
    }
    return true;
}

static bool parse_agents(Model *model, const Statement *statement, Error *error)
{
    const Arguments *arguments = &statement->arguments;
    if (model->kind_count == ECO_MAX_KINDS)
        return model_error(model, statement->keyword, error,
                           "a world may have at most %d kinds of agent", ECO_MAX_KINDS);
    if (token_is(arguments->at[0].first, "cells") || token_is(arguments->at[0].first, "erase"))
        return model_error(model, statement->keyword, error, "agents cannot be called '%s'",
                           arguments->at[0].first->text);
    ModelTable *table = &model->table[model->kind_count];
    Item *count = parse_name(model, arguments->at[0], "a kind", &table->name, error)
                      ? add_column(model, ITEM_COUNT, statement->keyword, table->name, error)
                      : NULL;
    if (!count)
        return false;
    table->count = arguments->at[1];
    count->table = count->other_table = model->kind_count++;
    count->help = "how many are alive";
    return parse_look(model, count, &arguments->at[2], error) &&
           parse_fields(model, count->table, arguments, 4, error);
}

/* Adds the column that the arguments KIND and NAME begin to describe. */
static Item *add_measure(Model *model, const Statement *statement, Error *error)
{
    const char *name = NULL;
    uint32_t table = 0;
    Item *item = model_find_table(model, statement->arguments.at[0], &table, error) &&
                         parse_name(model, statement->arguments.at[1], "a column", &name, error)
                     ? add_column(model, statement->type, statement->keyword, name, error)
                     : NULL;
    if (item)
        item->table = item->other_table = table;
    return item;
}

static bool parse_show(Model *model, const Statement *statement, Error *error)
{
    Item *item = add_measure(model, statement, error);
    if (!item)
        return false;
    item->help = "how many are shown this way";
    item->body = statement->arguments.at[4];
    return item->table != ECO_GLOBALS
               ? parse_look(model, item, &statement->arguments.at[2], error)
               : model_error(model, item->first, error, "only agents and cells can be shown");
}

static bool parse_measure(Model *model, const Statement *statement, Error *error)
{
    const Tokens *at = statement->arguments.at;
    Item *item = add_measure(model, statement, error);
    if (!item)
        return false;
    item->body = item->type == ITEM_COUNT ? (Tokens){0} : at[3];
    item->condition = at[item->type == ITEM_COUNT ? 3 : 4];
    return parse_string(model, at[2], "its help", &item->help, error);
}

static bool parse_value(Model *model, const Statement *statement, Error *error)
{
    const Tokens *at = statement->arguments.at;
    const char *name = NULL;
    Item *item = parse_name(model, at[0], "a column", &name, error)
                     ? add_column(model, ITEM_VALUE, statement->keyword, name, error)
                     : NULL;
    if (!item)
        return false;
    item->body = at[2];
    return parse_string(model, at[1], "its help", &item->help, error);
}

static bool parse_rule(Model *model, const Statement *statement, Error *error)
{
    const Tokens *at = statement->arguments.at;
    bool is_pair = statement->type == ITEM_PAIR;
    Item *item = add_item(model, statement->type, statement->keyword, error);
    if (!item || !model_find_table(model, at[0], &item->table, error) ||
        !model_find_table(model, at[is_pair], &item->other_table, error))
        return false;
    item->body = statement->block;
    item->radius = at[3];
    item->condition = at[4];
    item->preference = at[5];
    if (item->preference.first && item_pairs_anywhere(item))
        return model_error(model, item->first, error,
                           "a PAIR with a preference needs a radius, and not ANYWHERE");
    if (is_pair && (item->table == ECO_GLOBALS || item->other_table == ECO_GLOBALS))
        return model_error(model, item->first, error, "only agents and cells can pair");
    if (item->type == ITEM_START)
        return true;
    if (!parse_name(model, at[1 + is_pair], "a rule", &item->name, error))
        return false;
    for (const Item *other = model->item; other < item; other++) {
        if (other->type > ITEM_START && item_is_rule(other) && other->table == item->table &&
            strcmp(other->name, item->name) == 0)
            return model_error(model, item->first, error, "%s is already on line %d",
                               item_title(model, item).text, other->first->line);
    }
    return true;
}

typedef struct {
    const char *name, *usage;
    size_t min_arguments, max_arguments;
    bool (*parse)(Model *model, const Statement *statement, Error *error);
    ItemType type;
} Keyword;

#define MEASURE_USAGE "KIND, NAME, \"help\", VALUE[, CONDITION]"

static const Keyword keywords[] = {
    {"LANGUAGE", "VERSION", 1, 1, parse_language},
    {"WORLD", "\"description\", SHAPE, EDGES, WIDTH[, HEIGHT]", 4, 5, parse_world},
    {"GENERATIONS", "TICKS, COUNT", 2, 2, parse_generations},
    {"PARAMS", "PARAMETER, ...", 0, ECO_MAX_PARAMS, parse_params_statement},
    {"STATES", "TYPE, STATE, ...", 2, 1 + MAX_STATES, parse_states_statement},
    {"CELLS", "FIELD, ...", 0, MAX_ARGUMENTS, parse_cells},
    {"GLOBALS", "FIELD, ...", 1, MAX_ARGUMENTS, parse_globals},
    {"AGENTS", "NAME, COUNT, \"o\", COLOUR, FIELD, ...", 4, MAX_ARGUMENTS, parse_agents},
    {"SHOW", "KIND, NAME, \"o\", COLOUR, VALUE", 5, 5, parse_show, ITEM_COUNT},
    {"COUNT", "KIND, NAME, \"help\", CONDITION", 4, 4, parse_measure, ITEM_COUNT},
    {"SUM", MEASURE_USAGE, 4, 5, parse_measure, ITEM_SUM},
    {"MEAN", MEASURE_USAGE, 4, 5, parse_measure, ITEM_MEAN},
    {"SD", MEASURE_USAGE, 4, 5, parse_measure, ITEM_SD},
    {"LEAST", MEASURE_USAGE, 4, 5, parse_measure, ITEM_LEAST},
    {"MOST", MEASURE_USAGE, 4, 5, parse_measure, ITEM_MOST},
    {"VALUE", "NAME, \"help\", VALUE", 3, 3, parse_value},
    {"START", "KIND", 1, 1, parse_rule, ITEM_START},
    {"RULE", "KIND, NAME", 2, 2, parse_rule, ITEM_RULE},
    {"PAIR", "KIND, OTHER_KIND, NAME, RADIUS[, CONDITION[, PREFERENCE]]", 4, 6, parse_rule,
     ITEM_PAIR},
};

/* This and the next parsers move `*next` past what they read. */
static bool parse_statement(Model *model, const Token **next, Error *error)
{
    const Token *name = *next;
    ClosestName closest = {.typed = name->text};
    const Keyword *keyword = keywords;
    for (; keyword < keywords + COUNT_OF(keywords) && !token_is(name, keyword->name); keyword++)
        closest_name_offer(&closest, keyword->name);
    if (keyword == keywords + COUNT_OF(keywords))
        return model_error(model, name, error,
                           "'%s' is not a declaration (%secotone-rules(7) lists them)", name->text,
                           closest_name_suggestion(&closest).text);

    Statement statement = {name, token_arguments(name + 1), .type = keyword->type};
    const Token *after = *next = token_skip(name + 1);
    bool has_block = keyword->parse == parse_rule;
    size_t count = statement.arguments.count;
    if (count < keyword->min_arguments || count > keyword->max_arguments ||
        has_block != token_is(after, "{"))
        return model_error(model, name, error, "expected %s(%s)%s", keyword->name, keyword->usage,
                           has_block ? " { ... }" : "");
    if (has_block)
        statement.block = (Tokens){after, *next = token_skip(after)};
    return keyword->parse(model, &statement, error);
}

/* A folder stores only this one file, so it may include no other. A macro could hide a draw or a
 * search from the translator, so it may only name a constant. */
static bool parse_directive(Model *model, const Token **next, Error *error)
{
    const Token *hash = *next;
    while (!(++*next)->starts_line) {
    }
    Tokens line = {hash, *next};
    if (token_is(hash + 1, "include"))
        return tokens_mention(line, "ecotone") || strcmp(hash[2].text, "ecotone.h") == 0 ||
               model_error(model, hash, error,
                           "a world can include only <ecotone.h>, because other libraries differ "
                           "between machines");
    if (!token_is(hash + 1, "define") || hash + 3 >= line.end || hash[2].type != TOKEN_NAME)
        return model_error(model, hash, error,
                           "expected #include <ecotone.h> or #define NAME NUMBER");
    double value = 0;
    if (!arithmetic_evaluate(model, (Tokens){hash + 3, line.end}, NULL, &value, NULL, error))
        return model_error(model, hash, error,
                           "#define can only name a number (write a function instead)");
    Item *item = add_item(model, ITEM_DEFINITION, hash, error);
    if (item)
        item->body = line;
    return item != NULL;
}

static bool parse_plain_c(Model *model, const Token **next, Error *error)
{
    static const char *const qualifiers[] = {"static", "inline", NULL};
    static const char *const constant[] = {"const", "typedef", NULL};
    static const char *const types[] = {"enum", "struct", NULL};
    const Token *first = *next;
    while (token_index(first, qualifiers) >= 0)
        first++;
    const Token *last = first;
    while (last->type != TOKEN_END && !token_is(last, ";") && !token_is(last, "=") &&
           !token_is(last, "("))
        last = token_skip(last);
    bool is_helper = token_is(last, "(") && last > first + 1 && token_is(token_skip(last), "{");
    while (!is_helper && last->type != TOKEN_END && !token_is(last, ";"))
        last = token_skip(last);
    Tokens whole = {first, is_helper ? token_skip(token_skip(last)) : last + 1};
    if (!is_helper && last->type == TOKEN_END)
        return model_error(model, first, error,
                           "expected a declaration, a rule or a function at '%s'", first->text);
    if (!is_helper &&
        !(token_index(first, constant) >= 0 &&
          tokens_find(whole, "*") >= tokens_find(whole, "=")) &&
        !(token_index(first, types) >= 0 && token_is(last - 1, "}")))
        return model_error(
            model, first, error,
            "a world cannot have global variables or prototypes, because rules run in parallel "
            "(use GLOBALS, a field or const, and define a function before its use)");
    Item *item = add_item(model, is_helper ? ITEM_HELPER : ITEM_DEFINITION, first, error);
    if (!item)
        return false;
    item->name = is_helper ? last[-1].text : NULL;
    item->head = (Tokens){first, is_helper ? token_skip(last) : first};
    item->body = (Tokens){item->head.end, *next = whole.end};
    return true;
}

static bool check_size(Model *model, Tokens size, Error *error)
{
    double value = 0;
    return !size.first ||
           arithmetic_evaluate(model, size, &(Params){0}, &value, &model->size_params, error);
}

/* Fields start at 0, and are brought into their ranges after each rule. So a kind with a range that
 * leaves out 0 needs a START, even if that does nothing. */
static bool add_missing_start(Model *model, uint32_t number, Error *error)
{
    const ModelTable *table = &model->table[number];
    bool is_needed = false;
    for (size_t i = 0; i < table->field_count; i++)
        is_needed |= table->field[i].low > 0 || table->field[i].high < 0;
    EACH_ITEM (item, model)
        is_needed &= item->type != ITEM_START || item->table != number;
    const Token *top = model->tokens.token;
    Item *start = is_needed ? add_item(model, ITEM_START, top, error) : NULL;
    if (start)
        *start =
            (Item){ITEM_START, top, .table = number, .other_table = number, .body = {top, top}};
    return start || !is_needed;
}

static bool check_whole(Model *model, Error *error)
{
    const Token *top = model->tokens.token;
    if (!model->summary)
        return model_error(
            model, top, error,
            "there is no WORLD(...) ('ecotone new NAME' writes a world to start from)");
    if (model->shape == ECO_CUBE && model->table[ECO_CELLS].name)
        return model_error(model, model->side[0].first, error, "a CUBE cannot have CELLS");
    if (model->species_count == 0)
        return model_error(model, top, error,
                           "there is nothing to draw (add AGENTS, or a SHOW for the cells)");
    bool ok = check_size(model, model->side[0], error) &&
              check_size(model, model->side[1], error) &&
              check_size(model, model->generation_ticks, error) &&
              check_size(model, model->generations, error);
    for (uint32_t kind = 0; ok && kind < model->kind_count; kind++)
        ok = check_size(model, model->table[kind].count, error);
    for (uint32_t table = 0; ok && table < ECO_TABLES; table++)
        ok = add_missing_start(model, table, error);
    return ok;
}

bool model_parse(Model *model, const char *file, const char *source, Error *error)
{
    model->file = file;
    model->table[ECO_GLOBALS].name = "world";
    bool ok = tokens_read(&model->tokens, file, source, error) &&
              parse_fields(model, ECO_GLOBALS, &(Arguments){0}, 0, error);
    for (const Token *next = model->tokens.token; ok && next->type != TOKEN_END;) {
        if (token_is(next, ";"))
            next++;
        else if (token_is(next, "#"))
            ok = parse_directive(model, &next, error);
        else if (next->type == TOKEN_NAME && token_is(next + 1, "("))
            ok = parse_statement(model, &next, error);
        else
            ok = parse_plain_c(model, &next, error);
    }
    return ok && check_whole(model, error);
}
