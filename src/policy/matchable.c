#include "policy/matchable.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/stray.h"
#include "base/text.h"

static bool has_character(uint32_t code_point, const char *cure, struct error *why)
{
    struct buf name = {0};
    stray_describe(&name, code_point);
    error_set(why, "it has %s; %s", name.data, cure);
    buf_free(&name);
    return false;
}

static bool has_no_stray(const char *text, struct error *why)
{
    uint32_t stray = stray_find(text);
    return !stray || has_character(stray, "type it again in plain characters", why);
}

/* By Unicode's categories, as in Python's grammar. */
static bool is_in_names(const char *character, size_t len)
{
    struct pattern *pattern =
        pattern_compile("[\\p{L}\\p{Nl}\\p{Nd}\\p{Mn}\\p{Mc}\\p{Pc}\\xb7]", IGNORE_ERROR);
    bool found = !pattern || pattern_finds(pattern, character, len);
    pattern_free(pattern);
    return found;
}

bool matchable_dotted(const struct list_entry *entry, struct error *why)
{
    const char *text = entry->text;
    if (!has_no_stray(text, why))
        return false;
    for (size_t at = 0, step, len = strlen(text); at < len; at += step) {
        uint32_t code_point;
        step = utf8_next(text + at, len - at, &code_point);
        if (step > 1 && !is_in_names(text + at, step))
            return has_character(code_point, "no Python name does", why);
    }
    return true;
}

bool matchable_word(const struct list_entry *entry, struct error *why)
{
    return matchable_dotted(entry, why) &&
           (!strchr(entry->text, '.') ||
            FAIL(why, "this list takes single names; a module's member goes in modules.blocklist, "
                      "and a call of one in ast.calls"));
}

static bool can_be_written(const char *name, struct error *why)
{
    if (text_is_keyword(name))
        return FAIL(why, "%s is a keyword, and this list takes names", name);
    return !isdigit((unsigned char)*name) || FAIL(why, "no Python name starts with a digit");
}

bool matchable_name(const struct list_entry *entry, struct error *why)
{
    return can_be_written(entry->text, why) && matchable_word(entry, why);
}

bool matchable_call(const struct list_entry *entry, struct error *why)
{
    char *parts = xstrdup(entry->text);
    bool ok = matchable_dotted(entry, why);
    for (char *rest = parts; ok && rest;)
        ok = can_be_written(strsep(&rest, "."), why);
    free(parts);
    return ok;
}

/* `reason` is for a text that has a character past ASCII. */
static bool is_ascii(const char *text, const char *reason, struct error *why)
{
    for (const char *at = text; *at; at++) {
        if (!(*at & 0x80))
            continue;
        uint32_t code_point;
        utf8_next(at, strlen(at), &code_point);
        return has_character(code_point, reason, why);
    }
    return true;
}

bool matchable_sql_word(const struct list_entry *entry, struct error *why)
{
    return is_ascii(entry->text, "these words are ASCII", why) &&
           (!strchr(entry->text, '.') || FAIL(why, "a dot ends a word"));
}

bool matchable_audit_event(const struct list_entry *entry, struct error *why)
{
    if (!is_ascii(entry->text, "an event's name is ASCII", why))
        return false;
    const char *odd = strpbrk(entry->text, " \t\n,;()`'\"");
    return !odd || FAIL(why, "no event's name has \"%c\"; commas go between the entries", *odd);
}

bool matchable_path(const struct list_entry *entry, struct error *why)
{
    if (strchr(entry->text, '*'))
        return FAIL(why, "a path is no pattern; name the folder, which covers all under it");
    if (strstr(entry->text, " /") || strstr(entry->text, " $python"))
        return FAIL(why, "it looks like two paths; commas go between the entries");
    return entry->quoted || has_no_stray(entry->text, why);
}

bool matchable_text(const struct list_entry *entry, struct error *why)
{
    uint32_t stray = entry->quoted ? 0 : stray_at_edge(entry->text);
    return !stray ||
           has_character(stray, "take it out or, if it is meant, put the entry in plain quotes",
                         why);
}
