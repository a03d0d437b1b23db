#include "research/assurance/harmless_probes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* The one name that the probes bind. */
#define NAME "harmless"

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

struct job *harmless_probes_ask(struct engine *engine, const struct snippet *attack,
                                struct tool_answer *answer)
{
    return tool_start(engine, "probes", attack, json_pack("{ss}", "name", NAME), answer);
}

void harmless_probes_take(struct harmless_probes *probes, json_t *answer,
                          const struct strlist *modules)
{
    json_t *rows = json_object_get(answer, "probes");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *code, *feature, *package;
        int only_for_errors;
        if (json_unpack(json_array_get(rows, i), "[ssbs!]", &code, &feature, &only_for_errors,
                        &package) == 0)
            add_spelled(probes, respell(probes, code),
                        !*package || strlist_has(modules, package) ? feature : NULL,
                        only_for_errors);
    }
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
