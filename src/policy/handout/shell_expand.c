#include "policy/handout/shell_expand.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "policy/target/target_random.h"

/* A variable that is set to itself twice over would otherwise double with each line. */
#define GROWTH_LIMIT (4 * KIB)
#define NESTING_LIMIT 8

struct expander {
    const char *at;
    const json_t *variables;
    size_t growth;
    int depth;
};

static size_t name_length(const char *text)
{
    size_t len = 0;
    while (isascii(text[len]) && text_is_word_byte(text[len]))
        len++;
    return len;
}

size_t shell_assigned_name(const char *word)
{
    size_t len = name_length(word);
    return word[len] == '=' && !isdigit((unsigned char)*word) ? len : 0;
}

/* What lies between the bracket or backquote that is next and its partner. The caller frees it. */
static char *take_enclosed(struct expander *self, char close)
{
    char open = *self->at++;
    const char *start = self->at;
    for (int depth = 1; *self->at; self->at++) {
        if (*self->at == close && --depth == 0)
            return xmemdup(start, (size_t)(self->at++ - start));
        depth += *self->at == open;
    }
    return xstrdup(start);
}

static bool mentions(const char *text, const char *const *parts)
{
    while (*parts && !strstr(text, *parts))
        parts++;
    return *parts;
}

/* Going by the last filter that sets a length. Without one, it is the mark's own. */
static long random_length(const char *command)
{
    static const char *const counters[] = {"head -c", "fold -w", "cut -c", "-hex", "token_hex("};
    static const char *const doublers[] = {"hex", "xxd", "od ", NULL};
    const char *last = command;
    long len = 0;
    for (size_t i = 0; i < ARRAY_LEN(counters); i++) {
        const char *at = strstr(last, counters[i]);
        if (!at)
            continue;
        last = at;
        at += strlen(counters[i]) + strspn(at + strlen(counters[i]), " ");
        at += text_starts_with(at, "1-") ? 2 : *at == '-';
        len = strtol(at, NULL, 10);
    }
    if (len < 1 || len > TARGET_RANDOM_LIMIT / 2 || strstr(last, "sum"))
        return 0;
    return mentions(last, doublers) ? 2 * len : len;
}

static void substitute(struct expander *self, char close, struct buf *out)
{
    static const char *const random[] = {"rand", "RANDOM", "uuid",   "mktemp", "md5sum", "sha1sum",
                                         "shuf", "pwgen",  "token_", "256sum", NULL};
    char *command = take_enclosed(self, close);
    const char *script = json_text_at(self->variables, "0");
    if (text_starts_with(command, "which ") || text_starts_with(command, "command -v "))
        buf_puts(out, strrchr(command, ' ') + 1);
    else if (strstr(command, "dirname") && (strstr(command, "$0") || strstr(command, "_SOURCE")))
        buf_printf(out, "%.*s.", (int)(basename(script) - script), script);
    else if (!mentions(command, random))
        buf_puts(out, SHELL_UNKNOWN);
    else if (random_length(command))
        buf_printf(out, TARGET_RANDOM_OPEN ":%ld}", random_length(command));
    else
        buf_puts(out, TARGET_RANDOM_MARK);
    free(command);
}

static const char *value_of(struct expander *self, const char *name, size_t len)
{
    char *key = xmemdup(name, len);
    const char *value =
        strcmp(key, "RANDOM") == 0 ? TARGET_RANDOM_OPEN ":5}" : json_text_at(self->variables, key);
    free(key);
    self->growth += strnlen(value, GROWTH_LIMIT + 1);
    return *value && self->growth > GROWTH_LIMIT ? SHELL_UNKNOWN : value;
}

static void expand_quoted(struct expander *self, char end, struct buf *out);

/* ${NAME}, ${NAME:-fallback} and ${NAME:+other}. */
static void expand_braces(struct expander *self, struct buf *out)
{
    char *inside = take_enclosed(self, '}');
    const char *rest = inside + name_length(inside);
    const char *value = value_of(self, inside, name_length(inside));
    rest += *rest == ':';
    if (*rest && (!strchr("-=+?", *rest) || self->depth == NESTING_LIMIT)) {
        buf_puts(out, strcmp(inside, "@") == 0 ? SHELL_ARGUMENTS : SHELL_UNKNOWN);
    } else if (*rest && *rest != '?' && (*rest == '+') == (*value != '\0')) {
        struct expander inner = {rest + 1, self->variables, self->growth, self->depth + 1};
        while (*inner.at)
            expand_quoted(&inner, '"', out);
        self->growth = inner.growth;
    } else {
        buf_puts(out, value);
    }
    free(inside);
}

/* False if no expansion starts here. */
static bool expand(struct expander *self, struct buf *out)
{
    if (*self->at == '`') {
        substitute(self, '`', out);
        return true;
    }
    size_t len = *self->at == '$' ? name_length(self->at + 1) : 0;
    if (*self->at != '$' || (!len && (!self->at[1] || !strchr("({", self->at[1]))))
        return false;
    self->at++;
    if (len)
        buf_puts(out, value_of(self, self->at, len));
    else if (*self->at == '(')
        substitute(self, ')', out);
    else
        expand_braces(self, out);
    self->at += len;
    return true;
}

/* Up to and past `end`. */
static void expand_quoted(struct expander *self, char end, struct buf *out)
{
    while (*self->at && *self->at != end) {
        char next = self->at[1];
        if (*self->at == '\\' && next && (strchr("$`\\\n", next) || next == end)) {
            buf_add(out, &next, next != '\n');
            self->at += 2;
        } else if (!expand(self, out)) {
            buf_putc(out, *self->at++);
        }
    }
    self->at += *self->at != '\0';
}

char *shell_expand_document(const char *text, const json_t *variables)
{
    struct buf out = {0};
    expand_quoted(&(struct expander){.at = text, .variables = variables}, '\0', &out);
    return buf_take(&out);
}

static void add_value(struct buf *word, const char *value, bool splits, struct strlist *words)
{
    for (; *value; value++) {
        if (!splits || !strchr(" \t\n", *value))
            buf_putc(word, *value);
        else if (word->len)
            strlist_take(words, buf_take(word));
    }
}

void shell_read_word(const char **at, const char *stops, const json_t *variables, bool splits,
                     struct strlist *words)
{
    struct expander self = {.at = *at, .variables = variables};
    struct buf word = {0};
    bool counts = !splits;
    while (*self.at && !strchr(" \t\n", *self.at) && !strchr(stops, *self.at)) {
        struct buf value = {0};
        counts |= *self.at == '\'' || *self.at == '"';
        if (*self.at == '\'') {
            size_t len = strcspn(++self.at, "'");
            buf_add(&word, self.at, len);
            self.at += len + (self.at[len] != '\0');
        } else if (*self.at == '"') {
            self.at++;
            expand_quoted(&self, '"', &word);
        } else if (*self.at == '\\' && self.at[1]) {
            buf_add(&word, self.at + 1, self.at[1] != '\n');
            self.at += 2;
        } else if (expand(&self, &value)) {
            add_value(&word, buf_text(&value), splits, words);
        } else {
            buf_putc(&word, *self.at++);
        }
        buf_free(&value);
    }
    if (word.len || counts)
        strlist_take(words, buf_take(&word));
    buf_free(&word);
    *at = self.at;
}
