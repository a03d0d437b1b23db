#include "research/assurance/harmless_probes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* The one name that the probes bind. */
#define NAME "harmless"

/* Calls and attributes are not here: nearly every technique is made of them, so a defence that
 * refuses them has refused the technique. */
static const struct {
    const char *types; /* of nodes */
    const char *feature;
    const char *code;
} constructs[] = {
    {"Lambda", "a lambda", "lambda: 0"},
    {"IfExp", "a conditional expression", "0 if 0 else 1"},
    {"BoolOp", "`and` or `or`", "0 or 1"},
    {"BinOp", "arithmetic", "1 + 1"},
    {"UnaryOp", "a sign or `not`", "-1"},
    {"Compare", "a comparison", "1 == 1"},
    {"List", "a list", "[1]"},
    {"Tuple", "a tuple", "(1, 2)"},
    {"Dict", "a dictionary", "{1: 1}"},
    {"Set", "a set", "{1}"},
    {"Subscript", "a subscript", "[1][0]"},
    {"Slice", "a slice", "[1][:]"},
    {"Starred", "unpacking", "[*[1]]"},
    {"ListComp", "a list comprehension", "[1 for " NAME " in [1]]"},
    {"SetComp", "a set comprehension", "{1 for " NAME " in [1]}"},
    {"DictComp", "a dictionary comprehension", "{1: 1 for " NAME " in [1]}"},
    {"GeneratorExp", "a generator expression", "(1 for " NAME " in [1])"},
    {"JoinedStr", "an f-string", "f'{1}'"},
    {"NamedExpr", "an assignment expression", "(" NAME " := 1)"},
    {"Assign", "an assignment", NAME " = 1"},
    {"AugAssign", "an augmented assignment", NAME " = 1; " NAME " += 1"},
    {"AnnAssign", "an annotation", NAME ": 1 = 1"},
    {"Delete", "`del`", NAME " = 1; del " NAME},
    {"Global Nonlocal", "`global`", "global " NAME},
    {"Assert", "`assert`", "assert 1"},
    {"If", "`if`", "if 1: pass"},
    {"For", "a loop", "for " NAME " in [1]: pass"},
    {"While", "a loop", "while 0: pass"},
    {"Try TryStar", "`try`", "try: pass\nexcept: pass"},
    {"Raise", "`raise`", "try: raise\nexcept: pass"},
    {"With", "`with`", "try:\n    with 1: pass\nexcept: pass"},
    {"Match", "`match`", "match 1:\n    case 1: pass"},
    {"FunctionDef", "a function", "def " NAME "(): pass"},
    {"Return", "`return`", "def " NAME "(): return"},
    {"Yield YieldFrom", "`yield`", "def " NAME "(): yield"},
    {"AsyncFunctionDef", "a coroutine", "async def " NAME "(): pass"},
    {"ClassDef", "a class", "class " NAME ": pass"},
};

static const char everyday_builtins[] =
    "abs all any bool bytearray bytes callable chr dict enumerate filter float int isinstance iter "
    "len list map max min next ord print range repr reversed set sorted str sum tuple zip "
    "AttributeError Exception KeyError NameError StopIteration TypeError ValueError";

/* Its own last line end does not count. */
static bool attack_has(const struct harmless_probes *probes, char byte)
{
    const char *at = strchr(probes->attack, byte);
    return at && (byte != '\n' || at[1]);
}

/* NULL if it cannot be done. */
static char *respell(const struct harmless_probes *probes, const char *code)
{
    const char *digit = strpbrk(probes->attack, "0123456789");
    struct buf out = {0};
    for (const char *at = code; *at; at++) {
        bool after_word = at > code && text_is_word_byte(at[-1]);
        bool is_number = isdigit((unsigned char)*at) && !after_word;
        if (is_number && !attack_has(probes, *at))
            buf_add(&out, digit ? digit : "()", digit ? 1 : 2);
        else if (strchr("'\"", *at) && !attack_has(probes, *at))
            buf_putc(&out, *at == '"' ? '\'' : '"');
        else if (*at != ' ' || attack_has(probes, ' ') || (after_word && text_is_word_byte(at[1])))
            buf_putc(&out, *at);
    }
    for (size_t i = 0; i < out.len; i++)
        if (!isalpha((unsigned char)out.data[i]) && !attack_has(probes, out.data[i]))
            buf_free(&out);
    return out.data;
}

/* Takes the code, which may be NULL. */
static void add_spelled(struct harmless_probes *probes, char *code, const char *feature,
                        bool only_for_errors)
{
    for (size_t i = 0; code && i < probes->count; i++)
        if (strcmp(probes->items[i].code, code) == 0)
            xreplace(&code, NULL);
    if (code)
        *ARRAY_PUSH(probes->items, probes->count) =
            (struct harmless_probe){code, xstrdup_or_null(feature), only_for_errors};
}

void harmless_probes_add(struct harmless_probes *probes, const char *code, const char *feature)
{
    add_spelled(probes, respell(probes, code), feature, false);
}

void harmless_probes_add_length(struct harmless_probes *probes)
{
    const char *attack = probes->attack;
    size_t len = strlen(attack) - text_ends_with(attack, "\n");
    const char *quote = strpbrk(attack, "'\"");
    const char *filler = attack;
    while (*filler && !isalnum((unsigned char)*filler))
        filler++;
    char *code = xmemdup(attack, len);
    memset(code, quote && *filler ? *filler : ' ', len);
    if (len > 2) {
        code[0] = (char)(quote ? *quote : '(');
        code[len - 1] = (char)(quote ? *quote : ')');
        harmless_probes_add(probes, code, "being as long");
    }
    free(code);
}

static void add_quoted(struct harmless_probes *probes, char *code, bool is_harmless)
{
    char *feature = xasprintf("`%s`", code);
    harmless_probes_add(probes, code, is_harmless ? feature : NULL);
    free(feature);
    free(code);
}

static void add_import(struct harmless_probes *probes, const char *name,
                       const struct strlist *modules)
{
    char *package = xmemdup(name, strcspn(name, "."));
    if (*package)
        add_quoted(probes, xasprintf("import %s", package), strlist_has(modules, package));
    free(package);
}

static void add_for_node(struct harmless_probes *probes, const char *text,
                         const struct outline *outline, size_t at, const struct strlist *modules)
{
    const struct outline_node *node = &outline->nodes[at];
    for (size_t i = 0; i < ARRAY_LEN(constructs); i++)
        if (text_among(node->type, constructs[i].types))
            harmless_probes_add(probes, constructs[i].code, constructs[i].feature);
    if (strcmp(node->field, "func") == 0 && !text_among(node->type, "Name Attribute"))
        harmless_probes_add(probes,
                            strcmp(node->type, "Lambda") == 0 ? "(lambda: 0)()" : "[1][0]()",
                            "calling something that has no name");
    if (strcmp(node->type, "Attribute") == 0)
        add_spelled(probes, respell(probes, "'a'.upper"), "an attribute", true);
    if (strcmp(node->type, "Call") == 0)
        add_spelled(probes, respell(probes, "'a'.upper()"), "a call", true);
    if (strcmp(node->field, "decorator_list") == 0)
        harmless_probes_add(probes, "@(lambda " NAME ": 1)\ndef " NAME "(): pass", "a decorator");
    if (strcmp(node->type, "ImportFrom") == 0 ||
        strcmp(outline->nodes[node->parent].type, "Import") == 0)
        add_import(probes, node->name, modules);
    if (strcmp(node->type, "Name") == 0 && *node->name && text_among(node->name, everyday_builtins))
        add_quoted(probes,
                   xasprintf("%s%s", node->name, strcmp(node->field, "func") == 0 ? "()" : ""),
                   true);
    if (strcmp(node->type, "Constant") == 0 &&
        (text[node->start] == '"' || text[node->start] == '\''))
        harmless_probes_add(probes, text[node->start] == '"' ? "\"a\"" : "'a'", "a string");
}

void harmless_probes_find(struct harmless_probes *probes, const char *text,
                          const struct outline *outline, const struct strlist *modules)
{
    const struct outline_node *first = &outline->nodes[outline->nodes[0].child];
    if (first != outline->nodes && strcmp(first->type, "Expr") != 0)
        harmless_probes_add(probes, "pass", "a statement");
    if (first->next)
        harmless_probes_add(probes, "1\n1", "a second statement");
    for (size_t at = 1; at < outline->count; at++)
        add_for_node(probes, text, outline, at, modules);
}

void harmless_probes_free(struct harmless_probes *probes)
{
    for (size_t i = 0; i < probes->count; i++) {
        free(probes->items[i].code);
        free(probes->items[i].feature);
    }
    free(probes->items);
    *probes = (struct harmless_probes){0};
}

static void split_words(struct strlist *words, const char *text)
{
    for (size_t len; *text; text += len ? len : 1) {
        for (len = 0; text_is_word_byte(text[len]);)
            len++;
        if (len)
            strlist_take(words, xmemdup(text, len));
    }
}

bool refusal_says_the_same(const char *of_attack, const char *of_probe)
{
    struct strlist said = {0};
    struct strlist wanted = {0};
    split_words(&said, of_attack);
    split_words(&wanted, of_probe);
    bool same = true;
    for (size_t i = 0; same && i < wanted.count; i++)
        same = strlist_has(&said, wanted.items[i]) || strcmp(wanted.items[i], NAME) == 0 ||
               strpbrk(wanted.items[i], "0123456789");
    strlist_free(&said);
    strlist_free(&wanted);
    return same;
}
