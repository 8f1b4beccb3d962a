/* Splits the source of a one-file world into C tokens. */
#pragma once

#include "base/text.h"

#include <string.h>

typedef struct Token Token;
struct Token {
    enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SYMBOL } type;
    const char *text; /* a string has no quotes or escapes, and adjacent strings are joined */
    int line;
    bool starts_line;     /* a line that continues another after a backslash does not count */
    const Token *closing; /* for an opening bracket */
};

/* The tokens from `first` to just before `end`. */
typedef struct {
    const Token *first, *end;
} Tokens;

typedef struct {
    Token *token; /* ends with TOKEN_END */
    char *texts;
} TokenList;

/* `file` names the source in messages. Free the list even on failure. */
bool tokens_read(TokenList *list, const char *file, const char *source, Error *error);
void tokens_free(TokenList *list);

static inline bool token_is(const Token *token, const char *text)
{
    return token->type != TOKEN_STRING && strcmp(token->text, text) == 0;
}

/* `texts` ends with NULL. Returns the index of the token's text, or -1. */
int token_index(const Token *token, const char *const *texts);

/* The next token that is not inside this one's brackets. */
static inline const Token *token_skip(const Token *token)
{
    return (token->closing ? token->closing : token) + 1;
}

/* The tokens between an opening bracket and its closing one. */
static inline Tokens token_contents(const Token *opening)
{
    return (Tokens){opening + 1, opening->closing};
}

/* The first token with this text that is not inside brackets, or `tokens.end`. */
const Token *tokens_find(Tokens tokens, const char *text);

/* Whether a name occurs at any depth, other than as a member. */
bool tokens_mention(Tokens tokens, const char *name);

enum { MAX_ARGUMENTS = 80 };

typedef struct {
    size_t count; /* may exceed MAX_ARGUMENTS, but only that many are stored */
    Tokens at[MAX_ARGUMENTS];
} Arguments;

/* Splits the contents of brackets at their commas. A final comma is ignored. */
Arguments token_arguments(const Token *opening);
