#include "console/edit/question.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "console/edit/syntax.h"

#define DEPTH_LIMIT 200
#define NONE SIZE_MAX

/* The simple statement that a place lies in, up to that place. Each is a place in the text. */
struct reading {
    size_t statement;
    size_t value;   /* after its last assignment sign */
    size_t primary; /* the name, literal or bracket that the dots and calls at its end follow */
    bool in_code;   /* the place is not in a string or a comment */
};

static size_t logical_line_start(const char *text, size_t at)
{
    struct syntax state = {0};
    size_t start = 0;
    for (size_t from = 0, end; (end = from + strcspn(text + from, "\r\n")) < at; from = end + 1) {
        syntax_scan(&state, text + from, end + 1 - from, NULL);
        if (!state.quote && state.depth == 0 && !(end > from && text[end - 1] == '\\'))
            start = end + 1;
    }
    return start;
}

static bool is_constant(const char *word)
{
    return text_starts_with(word, "True") || text_starts_with(word, "False") ||
           text_starts_with(word, "None");
}

static bool is_assignment(const char *text, size_t at)
{
    return text[at] == '=' && text[at + 1] != '=' && (at == 0 || !strchr("=!<>:", text[at - 1]));
}

static struct reading read_up_to(const char *text, size_t end)
{
    size_t start = logical_line_start(text, end);
    unsigned char *kinds = xcalloc(end - start + 1, 1);
    struct syntax state = {0};
    syntax_scan(&state, text + start, end - start, kinds);
    struct reading reading = {start, start, NONE, !state.quote && !state.in_comment};
    size_t outer[DEPTH_LIMIT];
    size_t depth = 0;
    for (size_t at = start; at < end; at++) {
        enum syntax_kind kind = kinds[at - start];
        bool is_sign = kind == SYNTAX_PLAIN && !text_is_word_byte(text[at]) && text[at] != '.';
        bool opens = is_sign && strchr("([{", text[at]);
        bool continues = kind == SYNTAX_KEYWORD
                             ? is_constant(text + at) || (at > start && reading.primary != NONE &&
                                                          kinds[at - start - 1] == SYNTAX_KEYWORD)
                             : kind != SYNTAX_COMMENT && (!is_sign || opens);
        reading.primary = !continues ? NONE : reading.primary == NONE ? at : reading.primary;
        if (opens && depth < DEPTH_LIMIT) {
            outer[depth++] = reading.primary;
            reading.primary = NONE;
        } else if (is_sign && depth > 0 && strchr(")]}", text[at])) {
            reading.primary = outer[--depth];
        } else if (is_sign && depth == 0 && text[at] == ';') {
            reading.statement = reading.value = at + 1;
        } else if (is_sign && depth == 0 && is_assignment(text, at)) {
            reading.value = at + 1;
        }
    }
    free(kinds);
    reading.statement += strspn(text + reading.statement, " \t");
    reading.value += strspn(text + reading.value, " \t");
    return reading;
}

static bool starts_with_word(const char *text, const char *words)
{
    size_t len = 0;
    while (text_is_word_byte(text[len]))
        len++;
    char *word = xmemdup(text, len);
    bool found = text_among(word, words);
    free(word);
    return found;
}

/* Within a block the statement becomes `pass`, so that the block stays valid. */
static char *code_before(const char *text, const struct reading *reading)
{
    bool is_outermost = reading->statement == 0 || strchr("\r\n", text[reading->statement - 1]);
    return xasprintf("%.*s%s", (int)reading->statement, text, is_outermost ? "" : "pass\n");
}

size_t question_mark(const char *text)
{
    struct syntax state = {0};
    size_t scanned = 0;
    for (const char *mark = text; (mark = strchr(mark, '?')); mark++) {
        if (mark[1] && mark[1] != '\n' && mark[1] != '\r')
            continue;
        syntax_scan(&state, text + scanned, (size_t)(mark - text) - scanned, NULL);
        scanned = (size_t)(mark - text);
        if (!state.quote && !state.in_comment)
            return scanned;
    }
    return NONE;
}

struct question question_before_mark(const char *text, size_t mark)
{
    while (mark > 0 && strchr("? ", text[mark - 1]))
        mark--;
    struct reading reading = read_up_to(text, mark);
    const char *statement = text + reading.statement;
    size_t primary = reading.primary == NONE ? mark : reading.primary;
    if (starts_with_word(statement, "import from"))
        return (struct question){.before = xasprintf("%.*s\n", (int)mark, text),
                                 .subject = xmemdup(text + primary, mark - primary)};
    bool is_compound = starts_with_word(
        statement, "assert class def del elif else except for if raise return try while with");
    size_t from = is_compound ? primary : reading.value < mark ? reading.value : mark;
    return (struct question){.before = code_before(text, &reading),
                             .subject = xmemdup(text + from, mark - from)};
}

/* `word` is where the name that is being typed starts. */
static struct question of_import(const char *text, const struct reading *reading, size_t word)
{
    const char *statement = text + reading->statement;
    const char *module = statement + strcspn(statement, " ");
    module += strspn(module, " ");
    int len = (int)strcspn(module, " \r\n");
    if (*statement == 'f' && module + len < text + word)
        return (struct question){.before = xasprintf("import %.*s\n", len, module),
                                 .subject = xmemdup(module, (size_t)len)};
    if (text[word - 1] != '.')
        return (struct question){.before = xstrdup(""), .subject = xstrdup(""), .of_module = true};
    char *package = xmemdup(text + reading->primary, word - 1 - reading->primary);
    return (struct question){.before = xasprintf("import %s\n", package), .subject = package};
}

struct question question_of_word(const char *text, size_t at)
{
    size_t word = at;
    while (word > 0 && text_is_word_byte(text[word - 1]))
        word--;
    bool dotted = word > 0 && text[word - 1] == '.';
    if ((word == at && !dotted) || (word < at && text[word] >= '0' && text[word] <= '9'))
        return (struct question){0};
    struct reading reading = read_up_to(text, word);
    if (!reading.in_code || (dotted && reading.primary >= word - 1))
        return (struct question){0};
    struct question question;
    if (word > reading.statement && starts_with_word(text + reading.statement, "import from"))
        question = of_import(text, &reading, word);
    else
        question = (struct question){
            .before = code_before(text, &reading),
            .subject =
                dotted ? xmemdup(text + reading.primary, word - 1 - reading.primary) : xstrdup("")};
    question.start = xmemdup(text + word, at - word);
    return question;
}

void question_free(struct question *question)
{
    free(question->before);
    free(question->subject);
    free(question->start);
    *question = (struct question){0};
}
