#include "research/import/import_profile.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/policy.h"
#include "research/import/import_code.h"

#define QUOTE_LIMIT 60

/* Whether the text starts with the name, and not with a longer one or a path. */
static bool spells(const char *text, const char *name)
{
    for (; *name; name++) {
        if (*name == '-')
            text += *text && strchr("-_ ", *text);
        else if (tolower((unsigned char)*text++) != *name)
            return false;
    }
    return !isalnum((unsigned char)*text) && (!*text || !strchr("-_/", *text));
}

/* They may be of any script. */
static const char *after_quotes(const char *text)
{
    while (*text && !isalnum((unsigned char)*text) && !strchr("./~\n", *text))
        text++;
    return text;
}

static const char *start_of_name(const char *text)
{
    text = after_quotes(text);
    return strncasecmp(text, "the ", 4) == 0 ? after_quotes(text + 4) : text;
}

char *profile_take(char **profile, const char *written)
{
    if (!written || !*written)
        return NULL;
    struct strlist names = {0};
    const char *found = NULL;
    policy_list_shipped(POLICY_PROFILE, &names, IGNORE_ERROR);
    for (size_t i = 0; i < names.count; i++)
        if (spells(start_of_name(written), names.items[i]))
            found = names.items[i];
    char *remark = NULL, *list = strlist_join(&names, ", ");
    size_t len = 0;
    while (len < QUOTE_LIMIT && !strchr("\n|<", written[len]))
        len++;
    if (!found)
        remark = xasprintf("the profile \"%.*s\" is not used: a report can name only %s",
                           (int)utf8_valid_prefix(written, len), written, list);
    else if (!*profile)
        *profile = xstrdup(found);
    else if (strcmp(*profile, found) != 0)
        remark = xasprintf("the profile %s is named too, but %s is used", found, *profile);
    free(list);
    strlist_free(&names);
    return remark;
}

/* A sentence may end in the word too, as "with any profile:" does. */
static bool starts_label(const char *text, const char *word)
{
    static const char owner[] = "sandbox";
    size_t before = (size_t)(word - text);
    if (before > strlen(owner) && strncasecmp(word - 1 - strlen(owner), owner, strlen(owner)) == 0)
        return true;
    before -= before > 0 && word[-1] == ' ';
    return before == 0 || !text_is_word_byte(text[before - 1]);
}

static const char *after_tags(const char *text)
{
    for (;;) {
        text += strspn(text, " \t");
        size_t len = *text == '<' ? strcspn(text + 1, "<>\n") + 1 : 0;
        if (len == 0 || text[len] != '>')
            return text;
        text += len + 1;
    }
}

const char *profile_next_label(const char *text, const char *at)
{
    static const char word[] = "profile";
    for (const char *start; (start = strcasestr(at, word));) {
        at = start + strlen(word);
        bool is_variable = text_starts_with(start, "PROFILE=");
        const char *mark = after_tags(at + (strncasecmp(at, " used", 5) == 0 ? 5 : 0));
        if ((*mark == ':' || *mark == '|' || is_variable) && starts_label(text, start)) {
            const char *value = after_tags(mark + 1);
            return value + (*value == '\n');
        }
    }
    return NULL;
}

char *profile_in_comment(const char *code)
{
    static const char label[] = "profile:";
    for (const char *line = code; *line == '#' || *line == '\n'; line = pasted_next_line(line)) {
        const char *text = line + strspn(line, "# ");
        if (strncasecmp(text, label, strlen(label)) != 0)
            continue;
        text += strlen(label) + strspn(text + strlen(label), " \t");
        return xmemdup(text, strcspn(text, "\n"));
    }
    return NULL;
}

static size_t count_allowed(const struct policy *policy, const struct strlist *modules)
{
    size_t count = 0;
    for (size_t i = 0; i < modules->count; i++)
        count += policy_allows_import(policy, modules->items[i]);
    return count;
}

/* Names the modules that it adds to the default, and any that it lacks too. */
static char *describe_fit(const struct policy *best, const struct policy *usual,
                          const struct strlist *modules)
{
    struct buf added = {0}, lacking = {0};
    for (size_t i = 0; i < modules->count; i++) {
        struct buf *list = policy_allows_import(best, modules->items[i]) ? &added : &lacking;
        if (!policy_allows_import(usual, modules->items[i]))
            buf_printf(list, "%s%s", list->len ? ", " : "", modules->items[i]);
    }
    char *remark = xasprintf("no profile is named: %s is used, since it allows %s%s%.200s",
                             best->profile.origin.id, buf_text(&added),
                             lacking.len ? ", though not " : "", buf_text(&lacking));
    buf_free(&added);
    buf_free(&lacking);
    return remark;
}

char *profile_fit(const struct strlist *modules, struct strlist *remarks)
{
    struct policy *usual = policy_load(POLICY_DEFAULT_PROFILE, NULL, IGNORE_ERROR), *best = NULL;
    size_t most = usual ? count_allowed(usual, modules) : modules->count;
    struct strlist names = {0};
    if (most < modules->count)
        policy_list_shipped(POLICY_PROFILE, &names, IGNORE_ERROR);
    for (size_t i = 0; i < names.count; i++) {
        struct policy *next = policy_load(names.items[i], NULL, IGNORE_ERROR);
        size_t count = next ? count_allowed(next, modules) : 0;
        if (count > most || (best && next && count == most &&
                             next->profile.imports.count < best->profile.imports.count)) {
            policy_release(best);
            best = policy_retain(next);
            most = count;
        }
        policy_release(next);
    }
    char *name = best ? xstrdup(best->profile.origin.id) : NULL;
    if (best)
        strlist_take(remarks, describe_fit(best, usual, modules));
    policy_release(best);
    policy_release(usual);
    strlist_free(&names);
    return name;
}
