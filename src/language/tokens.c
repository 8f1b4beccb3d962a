#include "language/tokens.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_NESTING = 200 };

typedef struct {
    const char *at;
    int line;
    bool starts_line;
    Token *next;
    char *text; /* where the next token's text goes */
    Token *open[MAX_NESTING];
    int depth;
} Lexer;

static bool skip_block_comment(Lexer *lexer, Error *error)
{
    const char *end = strstr(lexer->at + 2, "*/");
    if (!end)
        return error_input(error, "this comment is never closed");
    for (; lexer->at < end + 2; lexer->at++)
        lexer->line += *lexer->at == '\n';
    return true;
}

static bool skip_blanks(Lexer *lexer, Error *error)
{
    for (;;) {
        const char *at = lexer->at;
        if (at[0] == '/' && at[1] == '*') {
            if (!skip_block_comment(lexer, error))
                return false;
        } else if (at[0] == '/' && at[1] == '/') {
            lexer->at += strcspn(at, "\n");
        } else if (at[0] == '\\' && at[1] == '\n') {
            lexer->at += 2;
            lexer->line++;
        } else if (isspace((unsigned char)*at)) {
            lexer->starts_line |= *at == '\n';
            lexer->line += *lexer->at++ == '\n';
        } else {
            return true;
        }
    }
}

/* Strings are only ever shown as labels, so an escape or a control character becomes a space. */
static bool read_string(Lexer *lexer, Error *error)
{
    for (lexer->at++; *lexer->at != '"'; lexer->at++) {
        bool is_escape = *lexer->at == '\\';
        lexer->at += is_escape;
        char byte = *lexer->at;
        if (byte == '\n' || byte == '\0')
            return error_input(error, "this string is not closed on its line");
        bool is_control = is_escape ? isalnum((unsigned char)byte) : iscntrl((unsigned char)byte);
        *lexer->text++ = is_control ? ' ' : byte;
    }
    lexer->at++;
    return true;
}

static size_t word_length(const char *at, bool is_number)
{
    size_t length = 1;
    while ((isascii(at[length]) && isalnum(at[length])) || at[length] == '_' ||
           (is_number && (at[length] == '.' || ((at[length] == '+' || at[length] == '-') &&
                                                strchr("eEpP", at[length - 1])))))
        length++;
    return length;
}

static size_t symbol_length(const char *at)
{
    static const char *const symbols[] = {"<<=", ">>=", "->", "++", "--", "<<", ">>",
                                          "<=",  ">=",  "==", "!=", "&&", "||", "+=",
                                          "-=",  "*=",  "/=", "%=", "&=", "|=", "^="};
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (strncmp(at, symbols[i], strlen(symbols[i])) == 0)
            return strlen(symbols[i]);
    }
    return strchr("()[]{}<>+-*/%&|^~!?:;,.=#", *at) != NULL;
}

static bool match_bracket(Lexer *lexer, Token *token, Error *error)
{
    static const char opening[] = "([{", closing[] = ")]}";
    if (strchr(opening, *token->text)) {
        if (lexer->depth == MAX_NESTING)
            return error_input(error, "the brackets are nested too deeply");
        lexer->open[lexer->depth++] = token;
    }
    const char *kind = strchr(closing, *token->text);
    if (!kind)
        return true;
    if (lexer->depth == 0)
        return error_input(error, "this '%c' closes nothing", *kind);
    Token *open = lexer->open[--lexer->depth];
    open->closing = token;
    return *open->text == opening[kind - closing] ||
           error_input(error, "this '%c' does not match the '%c' on line %d", *kind, *open->text,
                       open->line);
}

static bool read_token(Lexer *lexer, bool follows_string, Error *error)
{
    const char *at = lexer->at;
    if (*at == '"' && follows_string)
        lexer->text--;
    else
        *lexer->next++ = (Token){TOKEN_STRING, lexer->text, lexer->line, lexer->starts_line};
    lexer->starts_line = false;
    if (*at == '"') {
        bool read = read_string(lexer, error);
        *lexer->text++ = '\0';
        return read;
    }

    Token *token = lexer->next - 1;
    bool is_number = isdigit((unsigned char)at[*at == '.']);
    bool is_name = (isascii(*at) && isalpha(*at)) || *at == '_';
    token->type = is_number ? TOKEN_NUMBER : is_name ? TOKEN_NAME : TOKEN_SYMBOL;
    size_t length = token->type == TOKEN_SYMBOL ? symbol_length(at) : word_length(at, is_number);
    if (length == 0)
        return isascii(*at)
                   ? error_input(error, "a world cannot use the character %c%s", *at,
                                 *at == '\'' ? " (use double quotes)" : "")
                   : error_input(error, "there is a character here that is not ASCII, such as a "
                                        "curly quote or a long dash (retype it)");
    lexer->text = stpncpy(lexer->text, at, length) + 1;
    lexer->at += length;
    return token->type != TOKEN_SYMBOL || match_bracket(lexer, token, error);
}

bool tokens_read(TokenList *list, const char *file, const char *source, Error *error)
{
    size_t size = strlen(source);
    /* The spare end tokens let a parser look a few tokens ahead. */
    enum { END_TOKENS = 8 };
    *list = (TokenList){calloc(size + END_TOKENS, sizeof(Token)), calloc(2 * size + 1, 1)};
    if (!list->token || !list->texts)
        return error_no_memory(error);
    Lexer lexer = {source, 1, true, list->token, list->texts};
    bool ok = skip_blanks(&lexer, error);
    while (ok && *lexer.at) {
        bool follows_string = lexer.next > list->token && lexer.next[-1].type == TOKEN_STRING;
        ok = read_token(&lexer, follows_string, error) && skip_blanks(&lexer, error);
    }
    for (int i = 0; i < END_TOKENS; i++)
        lexer.next[i] = (Token){TOKEN_END, "", lexer.line, true};
    if (ok && lexer.depth > 0) {
        lexer.line = lexer.open[lexer.depth - 1]->line;
        ok = error_input(error, "this '%s' is never closed", lexer.open[lexer.depth - 1]->text);
    }
    return ok || error_at(error, "%s:%d", file, lexer.line);
}

void tokens_free(TokenList *list)
{
    free(list->token);
    free(list->texts);
    *list = (TokenList){0};
}

int token_index(const Token *token, const char *const *texts)
{
    for (int i = 0; texts[i]; i++) {
        if (token_is(token, texts[i]))
            return i;
    }
    return -1;
}

const Token *tokens_find(Tokens tokens, const char *text)
{
    const Token *token = tokens.first;
    while (token < tokens.end && !token_is(token, text))
        token = token_skip(token);
    return MIN(token, tokens.end);
}

bool tokens_mention(Tokens tokens, const char *name)
{
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        if (token_is(token, name) && !token_is(token - 1, "->") && !token_is(token - 1, "."))
            return true;
    }
    return false;
}

Arguments token_arguments(const Token *opening)
{
    Arguments arguments = {0};
    for (Tokens rest = token_contents(opening); rest.first < rest.end; arguments.count++) {
        const Token *comma = tokens_find(rest, ",");
        if (arguments.count < MAX_ARGUMENTS)
            arguments.at[arguments.count] = (Tokens){rest.first, comma};
        rest.first = comma + 1;
    }
    return arguments;
}
