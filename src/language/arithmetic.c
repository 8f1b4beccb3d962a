#include "language/arithmetic.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const Model *model;
    const Params *params;
    uint64_t *used;
    Error *error;
} Evaluator;

static bool evaluate_sum(const Evaluator *evaluator, Tokens rest, double *value);

static bool unexpected(const Evaluator *evaluator, const Token *token)
{
    return model_error(evaluator->model, token, evaluator->error,
                       "expected a number%s, and found '%s'",
                       evaluator->params ? " or arithmetic on p->NAME" : "", token->text);
}

/* Only an earlier #define counts, so no definition can refer to itself. */
static bool evaluate_name(const Evaluator *evaluator, const Token *name, double *value)
{
    EACH_ITEM (item, evaluator->model) {
        if (token_is(item->first, "#") && item->body.end <= name &&
            token_is(item->first + 2, name->text))
            return evaluate_sum(evaluator, (Tokens){item->first + 3, item->body.end}, value);
    }
    *value = token_is(name, "PI") ? M_PI : token_is(name, "true");
    return *value > 0 || token_is(name, "false") || unexpected(evaluator, name);
}

/* Reads one operand, with any signs before it, and moves `rest` past it. */
static bool evaluate_operand(const Evaluator *evaluator, Tokens *rest, double *value)
{
    double sign = 1;
    for (; rest->first < rest->end && (token_is(rest->first, "-") || token_is(rest->first, "+"));
         rest->first++)
        sign *= token_is(rest->first, "-") ? -1 : 1;
    const Token *token = rest->first;
    if (token >= rest->end)
        return unexpected(evaluator, token);
    rest->first = token_skip(token);
    bool ok = true;
    if (token_is(token, "(")) {
        ok = evaluate_sum(evaluator, token_contents(token), value);
    } else if (evaluator->params && token_is(token, "p") && token_is(token + 1, "->")) {
        const Param *param = model_find_param(evaluator->model, token + 2, evaluator->error);
        if (!param)
            return false;
        *evaluator->used |= (uint64_t)1 << param->index;
        *value = evaluator->params->value[param->index];
        rest->first = token + 3;
    } else if (token->type == TOKEN_NAME) {
        ok = evaluate_name(evaluator, token, value);
    } else {
        char *end = NULL;
        *value = strtod(token->text, &end);
        ok = (token->type == TOKEN_NUMBER && !end[strspn(end, "fF")]) ||
             unexpected(evaluator, token);
    }
    *value *= sign;
    return ok;
}

static bool evaluate_sum(const Evaluator *evaluator, Tokens rest, double *value)
{
    *value = 0;
    do {
        double product = 0;
        if (!evaluate_operand(evaluator, &rest, &product))
            return false;
        while (rest.first < rest.end && (token_is(rest.first, "*") || token_is(rest.first, "/"))) {
            bool divides = token_is(rest.first++, "/");
            double factor = 0;
            if (!evaluate_operand(evaluator, &rest, &factor))
                return false;
            product = divides ? product / factor : product * factor;
        }
        *value += product;
    } while (rest.first < rest.end && (token_is(rest.first, "+") || token_is(rest.first, "-")));
    return rest.first >= rest.end || unexpected(evaluator, rest.first);
}

bool arithmetic_evaluate(const Model *model, Tokens expression, const Params *params, double *value,
                         uint64_t *used, Error *error)
{
    return evaluate_sum(&(Evaluator){model, params, used, error}, expression, value);
}
