#include "language/translate.h"

#include "base/files.h"
#include "language/embedded.h"
#include "language/rewrite.h"
#include "language/structs.h"

#include <inttypes.h>
#include <xxhash.h>

static size_t number_of(const Rewriter *rewriter)
{
    return (size_t)(rewriter->item - rewriter->model->item);
}

static const char *kind_of(const Rewriter *rewriter, uint32_t table)
{
    return rewriter->model->table[table].name;
}

/* Opens the body of a function. Each place that draws in the tokens is a call. */
static void open_body(const Rewriter *rewriter, Tokens tokens)
{
    int places = rewriter->places;
    for (const Token *token = tokens.first; token < tokens.end; token++)
        places += token->type == TOKEN_NAME && token_is(token + 1, "(");
    fprintf(rewriter->out, "{ ECO_PLACES(%d); ", places);
}

typedef enum { WITH_ME = 1, WITH_OTHER = 2 } Parameters;

/* Writes `TYPE eco_NAME_N(...)`, which returns the expression, or 1 if that is empty. */
static bool write_function(Rewriter *rewriter, const char *type, const char *name,
                           Parameters parameters, Tokens expression)
{
    const Item *item = rewriter->item;
    FILE *out = rewriter->out;
    bool is_empty = expression.first >= expression.end;
    rewrite_seek(rewriter, is_empty ? item->first : expression.first);
    fprintf(out, "ECO_CHECKED %s eco_%s_%zu(ECO_CONTEXT", type, name, number_of(rewriter));
    if (parameters & WITH_ME)
        fprintf(out, ", const struct %s *me", kind_of(rewriter, item->table));
    if (parameters & WITH_OTHER)
        fprintf(out, ", const struct %s *other", kind_of(rewriter, item->other_table));
    fputs(") ", out);
    open_body(rewriter, expression);
    fputs(is_empty ? "return (1" : "return (", out);
    bool ok = rewrite(rewriter, expression);
    fputs("); }", out);
    return ok;
}

/* Takes operands of && from the start of a condition, while they have no mention of `name`. With
 * `only_fields`, they must not call anything either. */
static Tokens take_operands(Tokens *condition, const char *name, bool only_fields)
{
    Tokens taken = {condition->first, condition->first};
    bool is_conjunction = tokens_find(*condition, "||") == condition->end &&
                          tokens_find(*condition, "?") == condition->end;
    while (condition->first < condition->end) {
        Tokens operand = {condition->first,
                          is_conjunction ? tokens_find(*condition, "&&") : condition->end};
        if (tokens_mention(operand, name) || (only_fields && tokens_mention(operand, "(")))
            break;
        taken.end = operand.end;
        condition->first = MIN(operand.end + 1, condition->end);
    }
    return taken;
}

/* The condition is split so that a row which cannot pair does not search at all. */
static bool write_pair_condition(Rewriter *rewriter)
{
    const Item *item = rewriter->item;
    Tokens rest = item->condition;
    Tokens about_me = take_operands(&rest, "other", false);
    Tokens about_other = take_operands(&rest, "me", true);
    return write_function(rewriter, "float", "radius", WITH_ME, item->radius) &&
           write_function(rewriter, "bool", "seeks", WITH_ME, about_me) &&
           write_function(rewriter, "bool", "offers", WITH_OTHER, about_other) &&
           write_function(rewriter, "bool", "accepts", WITH_ME | WITH_OTHER, rest) &&
           write_function(rewriter, "float", "prefers", WITH_ME | WITH_OTHER, item->preference);
}

/* Draws are keyed on a rule's name, so adding a rule or a column leaves the others' draws alone. */
static uint64_t name_hash(const Model *model, const Item *item)
{
    int earlier_starts = 0;
    for (const Item *other = model->item; other < item; other++)
        earlier_starts += other->type == ITEM_START && other->table == item->table;
    Path name = path_format("%s %s", model->table[item->table].name,
                            item->name ? item->name : text_format("%d", earlier_starts).text);
    return XXH64(name.text, strlen(name.text), 0);
}

static void write_constants(Rewriter *rewriter)
{
    size_t number = number_of(rewriter);
    fprintf(rewriter->out, "\n#define eco_name_%zu 0x%" PRIx64 "U\n#define eco_snapshots_%zu %uU",
            number, name_hash(rewriter->model, rewriter->item), number,
            item_snapshots(rewriter->item));
    rewrite_seek(rewriter, rewriter->item->first);
}

static bool check_rule(const Model *model, const Item *item, Error *error)
{
    const Effects *effects = &item->effects;
    const char *problem = effects->births & (effects->births - 1)
                              ? "gives birth to two kinds (use a rule for each)"
                          : effects->births && item->type == ITEM_START
                              ? "cannot give birth (AGENTS sets the number at the start)"
                          : effects->searches && item->table == ECO_GLOBALS
                              ? "has no position to search from (use ANY or a column)"
                              : NULL;
    return !problem ||
           model_error(model, item->first, error, "%s %s", item_title(model, item).text, problem);
}

static bool write_rule(Rewriter *rewriter)
{
    const Item *item = rewriter->item;
    FILE *out = rewriter->out;
    size_t number = number_of(rewriter);
    bool is_pair = item->type == ITEM_PAIR;
    const char *kind = kind_of(rewriter, item->table);
    const char *other = kind_of(rewriter, item->other_table);
    if (is_pair && !write_pair_condition(rewriter))
        return false;
    rewrite_seek(rewriter, item->body.first);
    fprintf(out,
            "ECO_CHECKED void eco_body_%zu(ECO_CONTEXT, struct %s *__restrict me, struct %s "
            "*__restrict %s) ",
            number, kind, other, is_pair ? "other" : "eco_nobody");
    open_body(rewriter, item->body);
    if (!rewrite(rewriter, item->body) || !check_rule(rewriter->model, item, rewriter->error))
        return false;
    fputs("}", out);

    write_constants(rewriter);
    const char *child = kind_of(rewriter, item_child_table(item));
    fprintf(out, "ECO_RULE(%zu, %s, %d, %s, %d, %s) ", number, kind, is_pair, other,
            item->effects.births != 0, child);
    if (item->effects.births)
        fprintf(out, "ECO_BIRTHS(%zu, %s, %s, %s) ", number, kind, other, child);
    if (item_pairs_anywhere(item))
        fprintf(out, "ECO_OFFERS(%zu, %s) ECO_PAIRS(%zu, %s, %s, ANYWHERE, true)", number, other,
                number, kind, other);
    else if (is_pair)
        fprintf(out, "ECO_PAIRS(%zu, %s, %s, NEAR, false)", number, kind, other);
    return true;
}

/* Measuring must not change a run, and must not need the agents to be sorted. */
static bool check_column(const Model *model, const Item *item, Error *error)
{
    const Effects *effects = &item->effects;
    if (effects->draws || effects->searches || effects->moves || effects->kills)
        return model_error(
            model, item->first, error,
            "%s cannot draw or search (do that in a rule, and store the result in a field)",
            item_title(model, item).text);
    return effects->columns >> item->column == 0 ||
           model_error(model, item->first, error, "%s can use only the columns before it",
                       item_title(model, item).text);
}

static bool write_column(Rewriter *rewriter)
{
    const Item *item = rewriter->item;
    size_t number = number_of(rewriter);
    if (item->global)
        fprintf(rewriter->out,
                "\nECO_INLINE double eco_term_%zu(ECO_CONTEXT, const struct world *me) { return "
                "me->%s; }",
                number, item->name);
    else if (!write_function(rewriter, "double", "term", WITH_ME, item->body))
        return false;
    if (item->type == ITEM_COUNT && item->glyph)
        fprintf(rewriter->out,
                "\n#define eco_includes_%zu(eco, key, me) (eco_term_%zu(eco, key, me) > 0)", number,
                number);
    else if (!write_function(rewriter, "bool", "includes", WITH_ME, item->condition))
        return false;
    write_constants(rewriter);
    if (item->type == ITEM_VALUE)
        fprintf(rewriter->out, "ECO_VALUE(%zu, %u)", number, item->column);
    else
        fprintf(rewriter->out, "ECO_TERMS(%zu, %s)", number, kind_of(rewriter, item->table));
    return check_column(rewriter->model, item, rewriter->error);
}

static bool write_helper(Rewriter *rewriter)
{
    const Item *item = rewriter->item;
    const Token *opening = tokens_find(item->head, "(");
    Tokens parameters = token_contents(opening);
    bool has_parameters = parameters.first < parameters.end && !token_is(parameters.first, "void");
    fputs("ECO_HELPER ", rewriter->out);
    if (!rewrite(rewriter, (Tokens){item->head.first, opening - 2}))
        return false;
    fprintf(rewriter->out, "%s " HELPER_PREFIX "%s(ECO_CONTEXT%s", opening[-2].text, item->name,
            has_parameters ? ", " : "");
    if (has_parameters && !rewrite(rewriter, parameters))
        return false;
    fputs(") ", rewriter->out);
    open_body(rewriter, item->body);
    bool ok = rewrite(rewriter, item->body);
    fputs("}", rewriter->out);
    return ok;
}

static bool write_definition(Rewriter *rewriter)
{
    Tokens body = rewriter->item->body;
    if (token_is(body.first, "#")) {
        fprintf(rewriter->out, "#define %s ", body.first[2].text);
        body.first += 3;
    } else if (token_is(body.first, "const")) {
        fputs("ECO_CONSTANT ", rewriter->out);
    }
    return rewrite(rewriter, body);
}

static bool write_items(Model *model, FILE *out, Error *error)
{
    EACH_ITEM (item, model) {
        Rewriter rewriter = {model, item, out, .error = error};
        rewrite_seek(&rewriter, item->first);
        bool ok = item->type == ITEM_DEFINITION ? write_definition(&rewriter)
                  : item->type == ITEM_HELPER   ? write_helper(&rewriter)
                  : item_is_rule(item)          ? write_rule(&rewriter)
                                                : write_column(&rewriter);
        if (!ok)
            return false;
    }
    return true;
}

/* A parameter is fixed at the start if a size depends on it, or if only START rules read it. */
static void set_timings(Model *model)
{
    uint64_t at_start = 0;
    uint64_t later = 0;
    EACH_ITEM (item, model) {
        if (item->type >= ITEM_START)
            *(item->type == ITEM_START ? &at_start : &later) |= item->effects.params;
    }
    for (size_t i = 0; i < model->param_count; i++)
        model->param[i].timing =
            (model->size_params | (at_start & ~later)) >> i & 1 ? AT_START : LIVE;
}

bool model_translate(Model *model, Error *error)
{
    size_t size = 0;
    FILE *out = open_memstream(&model->code, &size);
    if (!out)
        return error_no_memory(error);
    structs_write(model, out);
    bool ok = write_items(model, out, error);
    set_timings(model);
    return (file_close(out) || error_no_memory(error)) && ok;
}

/* In CUDA, the namespace lets a world reuse the names that CUDA's own headers declare. */
bool model_write_code(const void *context, FILE *file)
{
    const Model *model = context;
    fprintf(file,
            "#define ECO_SHAPE %d\n#define ECO_WRAPS %d\n%s\n#ifdef __cplusplus\nnamespace "
            "eco_world {\n#endif\n"
            "%s\n#ifdef __cplusplus\n}\n#endif\n",
            model->shape, model->wraps, embedded_runtime, model->code);
    return true;
}
