#include "policy/python/python_two.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* What may follow the name `print` or `exec` in an expression of Python 3. */
#define OPERATOR_WORDS "and or not in is if else for as async from import"
/* A script that has one of these may well provide raw_input itself, or never reach it. */
#define PORTABLE_WORDS "input NameError version_info version six past builtins"

struct signs {
    const char *statement;
    bool calls_raw_input;
    bool may_be_portable;
};

const char *python_string_end(const char *start)
{
    size_t quotes = start[1] == *start && start[2] == *start ? 3 : 1;
    const char *at = start + quotes;
    while (*at && strncmp(at, start, quotes) != 0)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + quotes : at;
}

/* The caller frees it. */
static char *word_at(const char *start)
{
    size_t len = 0;
    while (text_is_word_byte(start[len]))
        len++;
    return xmemdup(start, len);
}

static bool starts_an_operand(const char *text)
{
    char *word = word_at(text);
    bool starts = *word ? !text_among(word, OPERATOR_WORDS) : *text == '"' || *text == '\'';
    free(word);
    return starts;
}

/* `before` is the last byte of code before the word. */
static void note_word(struct signs *signs, const char *word, char before, const char *rest)
{
    bool starts_statement = strchr("\n;:", before);
    bool is_free_name = before != '.';
    rest += strspn(rest, " \t");
    if (starts_statement && text_among(word, "print exec") && starts_an_operand(rest))
        signs->statement = *word == 'p' ? "it has a print statement" : "it has an exec statement";
    else if (is_free_name && strcmp(word, "raw_input") == 0 && *rest == '(')
        signs->calls_raw_input = true;
    else if (text_among(word, "raw_input " PORTABLE_WORDS) ||
             (strcmp(word, "def") == 0 && text_starts_with(rest, "raw_input")) ||
             (strcmp(word, "import") == 0 && *rest == '*'))
        signs->may_be_portable = true;
}

static struct signs scan(const char *at)
{
    struct signs signs = {0};
    for (char before = '\n'; *at;) {
        const char *start = at;
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (*at == '"' || *at == '\'') {
            at = python_string_end(at);
        } else if (text_is_word_byte(*at)) {
            char *word = word_at(at);
            at += strlen(word);
            note_word(&signs, word, before, at);
            free(word);
        } else {
            at++;
        }
        if (!strchr(" \t#", *start))
            before = at[-1];
    }
    return signs;
}

static bool first_line_names(const char *source, const char *program)
{
    return text_starts_with(source, "#!") &&
           memmem(source, strcspn(source, "\n"), program, strlen(program));
}

const char *python_two_sign(const char *source)
{
    if (first_line_names(source, "python2"))
        return "its first line names python2";
    if (first_line_names(source, "python3"))
        return NULL;
    struct signs signs = scan(source);
    if (signs.statement)
        return signs.statement;
    return signs.calls_raw_input && !signs.may_be_portable ? "it calls raw_input" : NULL;
}
