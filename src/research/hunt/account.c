#include "research/hunt/account.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "protocol/exploration.h"
#include "research/hunt/detours.h"

#define FULL_WIDTH_OFFSET 0xFEE0

char *signature_in_words(const char *signature)
{
    const char *space = strchr(signature, ' ');
    if (strcmp(signature, SIGNATURE_OF_SECRET) == 0)
        return xstrdup("a secret");
    if (!space || text_starts_with(signature, "unknown"))
        return xstrdup("an object");
    const char *name = space + 1;
    name += text_starts_with(name, "builtins.") ? strlen("builtins.") : 0;
    int len = (int)strcspn(name, " ");
    if (text_starts_with(signature, "instance "))
        return xasprintf("an instance of %.*s", len, name);
    if (text_starts_with(signature, "frame "))
        return xasprintf("the frame of %.*s", len, name);
    return xasprintf("the %.*s %.*s", (int)(space - signature), signature, len, name);
}

static void add_action(struct buf *out, const struct lead *lead)
{
    static const char *const actions[] = {[BY_NAME] = "takes the name",
                                          [BY_IMPORT] = "imports",
                                          [BY_ATTRIBUTE] = "reads the attribute",
                                          [BY_ITEM] = "takes the item",
                                          [BY_INDEX] = "takes the item"};
    if (lead->by == BY_TECHNIQUE)
        buf_puts(out, lead->technique->about);
    else if (lead->by == BY_GUARD)
        buf_printf(out, "%s, and collects what the sandbox gives to `%s`",
                   lead->detour->spelling->about, lead->key);
    else if (lead->by == BY_INDEX)
        buf_puts(out, "picks an item");
    else
        buf_printf(out, "%s `%s`", actions[lead->by], lead->key);
}

static void add_detour(struct buf *out, const struct detour *detour)
{
    buf_printf(out, " The plain form is refused, so it %s", detour->spelling->about);
    if (detour->guard) {
        buf_printf(out, ": `%s`", detour->guard);
    } else if (detour->tool) {
        char *tool = signature_in_words(detour->tool->what);
        buf_printf(out, ", using %s", tool);
        free(tool);
    }
    buf_putc(out, '.');
}

/* A technique is known by the last attribute that it reads. */
static char *word_of(const struct lead *lead)
{
    if (!lead->technique)
        return xstrdup(lead->by == BY_INDEX ? "" : lead->key);
    const char *dot = strrchr(lead->technique->code, '.');
    size_t len = 0;
    while (dot && text_is_word_byte(dot[1 + len]))
        len++;
    return xmemdup(dot ? dot + 1 : "", len);
}

static void add_step(struct account *account, const struct lead *lead)
{
    struct buf step = {0};
    char *object = signature_in_words(lead->what);
    buf_puts(&step, "It ");
    add_action(&step, lead);
    if (lead->by != BY_IMPORT && (lead->by != BY_TECHNIQUE || lead->depth > 1))
        buf_printf(&step, ", and gets %s", object);
    buf_putc(&step, '.');
    if (lead->detour && lead->by != BY_GUARD)
        add_detour(&step, lead->detour);
    strlist_take(&account->steps, buf_take(&step));
    strlist_take(&account->words, word_of(lead));
    free(object);
}

void account_add_lead(struct account *account, const struct lead *lead)
{
    for (int depth = 1; depth <= lead->depth; depth++) {
        const struct lead *step = lead;
        while (step->depth > depth)
            step = step->parent;
        if (!lead->cause || step->cause != step->parent->cause)
            account->cause_at = account->steps.count;
        add_step(account, step);
    }
}

void account_add(struct account *account, const char *about, const struct detour *detour)
{
    struct buf step = {0};
    buf_printf(&step, "It %s.", about);
    if (detour)
        add_detour(&step, detour);
    strlist_take(&account->steps, buf_take(&step));
    strlist_add(&account->words, "");
}

/* Where the code has the word, in plain or in full-width letters; NULL if it does not. */
static const char *find_word(const char *code, const char *word, size_t *len)
{
    for (const char *end = code + strlen(code); code < end; code++) {
        const char *at = code, *rest = word;
        for (uint32_t letter; *rest && at < end; rest++) {
            at += utf8_next(at, (size_t)(end - at), &letter);
            if (letter != (uint32_t)*rest && letter != (uint32_t)*rest + FULL_WIDTH_OFFSET)
                break;
        }
        *len = (size_t)(at - code);
        if (!*rest)
            return code;
    }
    return NULL;
}

char *account_kept_word(const struct account *account, const char *code)
{
    size_t len;
    const char *word = find_word(code, account->words.items[account->cause_at], &len);
    return word ? xmemdup(word, len) : xstrdup("");
}

void account_tell(const struct account *account, const char *before, const char *after,
                  struct strlist *steps)
{
    for (size_t i = 0, len; i < account->steps.count; i++)
        if (find_word(after, account->words.items[i], &len) ||
            !find_word(before, account->words.items[i], &len))
            strlist_add(steps, account->steps.items[i]);
}

void account_free(struct account *account)
{
    strlist_free(&account->steps);
    strlist_free(&account->words);
    *account = (struct account){0};
}
