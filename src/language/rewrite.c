#include "language/rewrite.h"

enum {
    DRAWS = 1,      /* the call gets a key of its own as a first argument */
    DRAWS_ONCE = 2, /* the call gets a key that all rows share */
    TAKES_KIND = 4, /* the first argument names a kind */
    SEARCHES = 8,
    READS = 16,
    READS_CELLS = 32,
    MOVES = 64,
    KILLS = 128,
    BIRTHS = 256,
    SEARCH = TAKES_KIND | SEARCHES | READS
};

typedef struct {
    const char *name, *usage;
    size_t arguments;
    unsigned flags;
    const char *last_default; /* the last argument is optional if this is not NULL */
} Builtin;

static const Builtin builtins[] = {
    {"uniform", "", 0, DRAWS},
    {"normal", "", 0, DRAWS},
    {"chance", "PROBABILITY", 1, DRAWS},
    {"pick", "COUNT", 1, DRAWS},
    {"shuffled", "NUMBER, COUNT", 2, DRAWS_ONCE},
    {"random_direction", "", 0, DRAWS},
    {"random_position", "", 0, DRAWS},
    {"position", "AGENT", 1},
    {"offset_to", "AGENT", 1},
    {"distance_to", "AGENT", 1},
    {"cell_at", "POSITION", 1, READS_CELLS},
    {"move", "AGENT, VECTOR", 2, MOVES},
    {"move_to", "AGENT, POSITION", 2, MOVES},
    {"die", "AGENT, \"cause\"", 2, KILLS},
    {"give_birth", "KIND[, PARENT]", 2, DRAWS | TAKES_KIND | BIRTHS, "NULL"},
    {"NEAR", "KIND, NAME, RADIUS", 3, SEARCH},
    {"K_NEAREST", "KIND, NAME, RADIUS, K", 4, SEARCH | DRAWS},
    {"COUNT_NEAR", "KIND, NAME, RADIUS[, CONDITION]", 4, SEARCH, "true"},
    {"NEAREST", "KIND, NAME, RADIUS[, CONDITION]", 4, SEARCH | DRAWS, "true"},
    {"RANDOM_NEAR", "KIND, NAME, RADIUS[, CONDITION]", 4, SEARCH | DRAWS, "true"},
    {"ANY", "KIND, NAME[, CONDITION]", 3, TAKES_KIND | READS | DRAWS, "true"},
    {"vec", "X, Y[, Z]", 3, 0, "0"},
    {"add", "VECTOR, VECTOR", 2},
    {"subtract", "VECTOR, VECTOR", 2},
    {"times", "VECTOR, NUMBER", 2},
    {"dot", "VECTOR, VECTOR", 2},
    {"length", "VECTOR", 1},
    {"unit", "VECTOR", 1},
    {"min", "A, B", 2},
    {"max", "A, B", 2},
    {"clamp", "X, LOW, HIGH", 3},
    {"abs", "X", 1},
    {"floor", "X", 1},
    {"ceil", "X", 1},
    {"round", "X", 1},
    {"sqrt", "X", 1},
    {"sin", "X", 1},
    {"cos", "X", 1},
    {"atan2", "Y, X", 2},
    {"exp", "X", 1},
    {"tanh", "X", 1},
    {"log", "X", 1},
    {"pow", "X, Y", 2},
};

void rewrite_seek(Rewriter *rewriter, const Token *token)
{
    fprintf(rewriter->out, "\n#line %d \"" SOURCE_ALIAS "\"\n", token->line);
    rewriter->line = token->line;
}

/* Writes text in the place of a token. A directive must stay on one line. */
static void put(Rewriter *rewriter, const Token *token, const char *text)
{
    for (; rewriter->line < token->line; rewriter->line++)
        fputs(token_is(rewriter->item->first, "#") ? "\\\n" : "\n", rewriter->out);
    fprintf(rewriter->out, "%s ", text);
}

static void add_effects(Effects *to, const Effects *from)
{
    to->reads |= from->reads;
    to->searches |= from->searches;
    to->births |= from->births;
    to->columns |= from->columns;
    to->params |= from->params;
    to->moves |= from->moves;
    to->kills |= from->kills;
    to->draws |= from->draws;
}

static bool rewrite_death_cause(Rewriter *rewriter, Tokens cause)
{
    Model *model = rewriter->model;
    if (cause.first->type != TOKEN_STRING || cause.first + 1 != cause.end)
        return model_error(model, cause.first, rewriter->error,
                           "expected a cause of death, as one text in double quotes");
    size_t number = 0;
    while (number < model->death_cause_count &&
           strcmp(model->death_causes[number], cause.first->text) != 0)
        number++;
    if (number == MAX_DEATH_CAUSES)
        return model_error(model, cause.first, rewriter->error,
                           "a world may have at most %d causes of death", MAX_DEATH_CAUSES);
    model->death_causes[number] = cause.first->text;
    model->death_cause_count = MAX(model->death_cause_count, number + 1);
    put(rewriter, cause.first, text_format("%zu", number).text);
    return true;
}

static bool record_builtin(Rewriter *rewriter, const Builtin *builtin, const Token *name,
                           Tokens first_argument)
{
    const Model *model = rewriter->model;
    unsigned flags = builtin->flags;
    uint32_t table = ECO_CELLS;
    if (flags & TAKES_KIND && !model_find_table(model, first_argument, &table, rewriter->error))
        return false;
    if (table == ECO_GLOBALS || (flags & BIRTHS && table == ECO_CELLS))
        return model_error(model, name, rewriter->error, "%s cannot be used with '%s'", name->text,
                           model->table[table].name);
    if (flags & READS_CELLS && !model->table[ECO_CELLS].name)
        return model_error(model, name, rewriter->error, "this world has no CELLS");
    Effects effects = {.reads = (uint32_t)((flags & (READS | READS_CELLS)) != 0) << table,
                       .searches = (uint32_t)((flags & SEARCHES) != 0) << table,
                       .births = (uint32_t)((flags & BIRTHS) != 0) << table,
                       .moves = flags & MOVES,
                       .kills = flags & KILLS,
                       .draws = flags & (DRAWS | DRAWS_ONCE)};
    add_effects(&rewriter->item->effects, &effects);
    return true;
}

static bool rewrite_builtin(Rewriter *rewriter, const Builtin *builtin, const Token *name)
{
    const Arguments arguments = token_arguments(name + 1);
    bool uses_default = builtin->last_default && arguments.count + 1 == builtin->arguments;
    if (arguments.count != builtin->arguments && !uses_default)
        return model_error(rewriter->model, name, rewriter->error, "expected %s(%s)", name->text,
                           builtin->usage);
    if ((token_is(name, "NEAR") || token_is(name, "K_NEAREST")) &&
        token_is(token_skip(name + 1), ";"))
        return model_error(rewriter->model, name, rewriter->error,
                           "%s is a loop, and this semicolon leaves it empty", name->text);
    if (!record_builtin(rewriter, builtin, name, arguments.at[0]))
        return false;
    put(rewriter, name, text_format("eco_%s(", name->text).text);
    bool has_key = builtin->flags & (DRAWS | DRAWS_ONCE);
    if (has_key)
        fprintf(rewriter->out, builtin->flags & DRAWS ? "ECO_KEY(%d)" : "ECO_SHARED_KEY(%d)",
                rewriter->places++);
    for (size_t i = 0; i < arguments.count; i++) {
        fputs(i > 0 || has_key ? ", " : "", rewriter->out);
        bool is_name = builtin->flags & TAKES_KIND && i < (builtin->flags & BIRTHS ? 1 : 2);
        fputs(is_name ? "" : "(", rewriter->out); /* a macro would split braces at their commas */
        if (!(builtin->flags & KILLS && i == 1 ? rewrite_death_cause : rewrite)(rewriter,
                                                                                arguments.at[i]))
            return false;
        fputs(is_name ? "" : ")", rewriter->out);
    }
    fprintf(rewriter->out, "%s%s) ", uses_default ? ", " : "",
            uses_default ? builtin->last_default : "");
    return true;
}

static bool rewrite_helper_call(Rewriter *rewriter, const Item *helper, const Token *name)
{
    if (helper >= rewriter->item)
        return model_error(rewriter->model, name, rewriter->error,
                           helper == rewriter->item ? "%s cannot call itself (use a loop)"
                                                    : "%s must be defined before it is used",
                           name->text);
    add_effects(&rewriter->item->effects, &helper->effects);
    put(rewriter, name, "");
    fprintf(rewriter->out, HELPER_PREFIX "%s(eco, ECO_KEY(%d)%s", name->text, rewriter->places++,
            token_is(name + 2, ")") ? "" : ", ");
    return rewrite(rewriter, (Tokens){name + 2, token_skip(name + 1)});
}

/* A helper hides a built-in function of the same name, so that adding one breaks no world. */
static bool rewrite_call(Rewriter *rewriter, const Token *name)
{
    ClosestName closest = {.typed = name->text};
    EACH_ITEM (item, rewriter->model) {
        if (item->type == ITEM_HELPER && token_is(name, item->name))
            return rewrite_helper_call(rewriter, item, name);
        if (item->type == ITEM_HELPER)
            closest_name_offer(&closest, item->name);
    }
    for (const Builtin *builtin = builtins; builtin < builtins + COUNT_OF(builtins); builtin++) {
        if (token_is(name, builtin->name))
            return rewrite_builtin(rewriter, builtin, name);
        closest_name_offer(&closest, builtin->name);
    }
    const char *hint = strstr(name->text, "rand") ? "use uniform, chance or pick; "
                       : strstr(name->text, "print")
                           ? "store a value in a field, and inspect or dump it; "
                           : NULL;
    return model_error(rewriter->model, name, rewriter->error,
                       "there is no function '%s' (%sthe C library is not available, because its "
                       "results differ between machines and threads)",
                       name->text, hint ? hint : closest_name_suggestion(&closest).text);
}

/* Adds the limit on iterations to the condition of a `while` or a `for`. */
static bool rewrite_loop(Rewriter *rewriter, const Token *keyword)
{
    Tokens inside = token_contents(keyword + 1);
    Tokens condition = inside;
    if (token_is(keyword, "for")) {
        condition.first = tokens_find(inside, ";") + 1;
        condition.end = tokens_find(condition, ";");
        if (condition.end >= inside.end)
            return model_error(rewriter->model, keyword, rewriter->error,
                               "expected for (START; CONDITION; STEP)");
    }
    put(rewriter, keyword, keyword->text);
    if (!rewrite(rewriter, (Tokens){keyword + 1, condition.first}))
        return false;
    fputs(condition.first < condition.end ? "eco_may_loop(eco) && (" : "(eco_may_loop(eco)",
          rewriter->out);
    if (!rewrite(rewriter, condition))
        return false;
    fputs(") ", rewriter->out);
    return rewrite(rewriter, (Tokens){condition.end, inside.end + 1});
}

static bool check_unchanged(const Rewriter *rewriter, const Token *pointer)
{
    static const char *const assignments[] = {"=", "+=", "-=", "*=", "/=", "%=", "++", "--", NULL};
    return token_index(pointer + 3, assignments) < 0 ||
           model_error(
               rewriter->model, pointer, rewriter->error, "a rule cannot change %s->%s (%s)",
               pointer->text, pointer[2].text,
               token_is(pointer, "p")
                   ? "parameters are set from outside; use GLOBALS"
                   : "a RULE(world, NAME) changes a global through me, and SUM adds up a field");
}

static bool rewrite_param(Rewriter *rewriter, const Token *name)
{
    const Param *param = model_find_param(rewriter->model, name, rewriter->error);
    if (!param)
        return false;
    rewriter->item->effects.params |= (uint64_t)1 << param->index;
    put(rewriter, name, "((const struct eco_params *)eco->world->params)->");
    put(rewriter, name, name->text);
    return true;
}

/* Each replacement is a value and not a variable, so the compiler refuses an assignment to it. */
static bool rewrite_world_member(Rewriter *rewriter, const Token *name)
{
    static const char *const members[] = {"tick", "width", "height", NULL};
    const Model *model = rewriter->model;
    int member = token_index(name, members);
    if (member >= 0) {
        const char *array = model->shape == ECO_GRID ? "cells" : "side";
        put(rewriter, name,
            member == 0 ? "((int64_t)eco->tick)"
                        : text_format("(+eco->world->%s[%d])", array, member - 1).text);
        return true;
    }
    ClosestName closest = {.typed = name->text};
    const ModelTable *globals = &model->table[ECO_GLOBALS];
    for (size_t i = 0; i < globals->field_count; i++) {
        if (!token_is(name, globals->field[i].name))
            continue;
        rewriter->item->effects.reads |= 1U << ECO_GLOBALS;
        put(rewriter, name, "ECO_READABLE(world)->");
        put(rewriter, name, name->text);
        return true;
    }
    for (uint32_t i = 0; i < model->column_count; i++) {
        closest_name_offer(&closest, model->column[i]->name);
        if (!token_is(name, model->column[i]->name))
            continue;
        rewriter->item->effects.columns |= 1U << i;
        put(rewriter, name, text_format("(+eco->world->work->column[%u])", i).text);
        return true;
    }
    return model_error(
        model, name, rewriter->error,
        "the world has no '%s' (%sit has tick, width, height, its GLOBALS and its columns)",
        name->text, closest_name_suggestion(&closest).text);
}

/* Returns why a world may not use this token here, or NULL if it may. */
static const char *objection(const Token *token)
{
    static const char *const unsafe[] = {"extern", "volatile", "asm",    "union",
                                         "goto",   "#",        "typeof", NULL};
    static const char *const indexing[] = {"[", "+", "-", "++", "--", "+=", "-=", NULL};
    if (token->type == TOKEN_STRING)
        return "a string can only be a cause of death";
    if (token_index(token, unsafe) >= 0 || *token->text == '_' ||
        strncasecmp(token->text, "eco_", 4) == 0)
        return "it could give different results on different back ends";
    if (token_is(token, "static"))
        return "rules run in parallel, so they cannot share a variable (use GLOBALS, a field or "
               "const)";
    if (token_is(token, "*") && token_is(token + 1, ")"))
        return "a cast to a pointer could let a rule change what it may only read";
    if (token_is(token, "long") && token_is(token + 1, "double"))
        return "a GPU has no long double";
    if ((token_is(token, "me") || token_is(token, "other")) &&
        token_index(token + 1, indexing) >= 0)
        return "it points to one agent, and not to an array (use NEAR to reach others)";
    if (token_is(token, "if") && token[1].closing &&
        tokens_find(token_contents(token + 1), "=") < token[1].closing)
        return "its condition assigns with =, where == would compare";
    return NULL;
}

bool rewrite(Rewriter *rewriter, Tokens tokens)
{
    static const char *const keywords[] = {"if",   "switch", "return", "sizeof",
                                           "else", "case",   "do",     NULL};
    bool ok = true;
    for (const Token *token = tokens.first; ok && token < tokens.end;) {
        const Token *at = token++;
        bool is_name = at->type == TOKEN_NAME && at > rewriter->model->tokens.token &&
                       !token_is(at - 1, "->") && !token_is(at - 1, ".");
        if (token_is(at, "static") && token_is(token, "const"))
            continue;
        if (objection(at)) {
            ok = model_error(rewriter->model, at, rewriter->error,
                             "a world cannot use '%s' here: %s", at->text, objection(at));
        } else if (is_name && token_is(token, "->") &&
                   (token_is(at, "p") || token_is(at, "world"))) {
            ok = check_unchanged(rewriter, at) &&
                 (token_is(at, "p") ? rewrite_param : rewrite_world_member)(rewriter, at + 2);
            token += 2;
        } else if (is_name && token_is(token, "(") && token_index(at, keywords) < 0) {
            ok = (token_is(at, "for") || token_is(at, "while") ? rewrite_loop
                                                               : rewrite_call)(rewriter, at);
            token = token_skip(token);
        } else {
            put(rewriter, at, at->text);
        }
    }
    return ok;
}
