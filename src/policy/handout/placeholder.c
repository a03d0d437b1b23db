#include "policy/handout/placeholder.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "base/text.h"
#include "model/decoy.h"
#include "policy/python/python_two.h"

#define PREFIX_LIMIT 32
#define NAME_LIMIT 64

static bool has_any(const char *text, const char *const *parts)
{
    while (*parts && !strcasestr(text, *parts))
        parts++;
    return *parts;
}

bool placeholder_names_a_flag(const char *name)
{
    static const char *const tools[] = {"readflag", "getflag", "printflag", "read_flag",
                                        "get_flag", "flags",   "checker",   NULL};
    const char *dot = strrchr(name + (*name == '.'), '.');
    return strcasestr(name, "flag") && !has_any(name, tools) &&
           (!dot || strcasecmp(dot, ".txt") == 0 || strcasecmp(dot, ".flag") == 0);
}

bool placeholder_names_a_variable(const char *name)
{
    const char *last = strrchr(name, '_') ? strrchr(name, '_') + 1 : name;
    return strncasecmp(last, "flag", 4) == 0 && !last[4 + strspn(last + 4, "0123456789")];
}

bool placeholder_is_flag(const char *text)
{
    size_t prefix = 0;
    while (isascii(text[prefix]) && (text_is_word_byte(text[prefix]) || text[prefix] == '-'))
        prefix++;
    if (prefix < 2 || prefix > PREFIX_LIMIT || text[prefix] != '{')
        return false;
    const char *end = text + prefix + 1 + strcspn(text + prefix + 1, "{}\n");
    return *end == '}' && end[-1] != '{' && !end[1 + strspn(end + 1, " \t\r\n")];
}

bool placeholder_is_in_variable(const char *name, const char *value)
{
    static const char *const signs[] = {"flag", "secret", "ctf", NULL};
    if (placeholder_is_flag(value))
        return has_any(name, signs) || has_any(value, signs);
    return placeholder_names_a_variable(name) && *value != '/' && !text_ends_with(value, ".txt") &&
           !text_among(value, "0 1 true false True False");
}

/* The name that the literal is assigned to, or is the key's value for; or "". The caller frees it.
 */
static char *name_before(const char *source, const char *literal)
{
    const char *end = literal;
    while (end > source && literal - end < NAME_LIMIT && strchr(" \t(bBuUrR", end[-1]))
        end--;
    if (end - source < 2 || !strchr("=:", end[-1]) || strchr("=!<>+", end[-2]))
        return xstrdup("");
    for (end--;; end--) {
        while (end > source && strchr(" \t'\"]", end[-1]))
            end--;
        const char *start = end;
        while (start > source && end - start < NAME_LIMIT && text_is_word_byte(start[-1]))
            start--;
        char *name = xmemdup(start, (size_t)(end - start));
        while (start > source && start[-1] == ' ')
            start--;
        if (!text_among(name, "str bytes Final") || start == source || start[-1] != ':')
            return name;
        free(name);
        end = start;
    }
}

/* Whether something is to be put into it, or it is only shown or compared to. */
static bool is_pattern(const char *source, const char *start, const char *end, const char *name)
{
    static const char *const names[] = {"format", "fmt",    "template", "prompt", "pattern",
                                        "regex",  "prefix", "example",  "hint",   NULL};
    static const char *const holes[] = {"%s", "%d", "%(", ".*", ".+", "]+", "]*", NULL};
    char *text = xmemdup(start, (size_t)(end - start));
    char *filled = xasprintf("%s.format", name);
    end += strspn(end, " \t");
    const char *letter = start;
    while (letter > source && start - letter < 2 && isalpha((unsigned char)letter[-1]))
        letter--;
    bool is = strcspn(letter, "fFtT'\"") < (size_t)(start - letter) || *end == '%' ||
              text_starts_with(end, ".format") || has_any(name, names) || has_any(text, holes) ||
              (*name && strstr(source, filled)) ||
              (letter - source >= 6 && text_starts_with(letter - 6, "input("));
    free(filled);
    free(text);
    return is;
}

enum likelihood { UNLIKE, BY_ITS_TEXT, BY_ITS_NAME };

static enum likelihood weigh(const char *value, const char *name)
{
    static const char *const prizes[] = {"flag", "secret", NULL};
    static const char *const confessions[] = {"redacted", "fake",     "dummy",   "placeholder",
                                              "_flag",    "flag_",    "testing", "censored",
                                              "remote",   "not_real", NULL};
    const char *brace = strchr(value, '{');
    if (strlen(value) > DECOY_VALUE_LIMIT || strchr(value, '\\'))
        return UNLIKE;
    if (!placeholder_is_flag(value))
        return placeholder_names_a_variable(name) && !brace && has_any(value, confessions) &&
                       !strpbrk(value, "./")
                   ? BY_ITS_NAME
                   : UNLIKE;
    if (has_any(name, prizes))
        return BY_ITS_NAME;
    const char *ctf = strcasestr(value, "ctf");
    bool confesses = has_any(brace, confessions);
    bool is_event = (ctf && ctf < brace) || strncasecmp(value, "flag{", strlen("flag{")) == 0;
    return confesses || (is_event && strlen(brace) > 12) ? BY_ITS_TEXT : UNLIKE;
}

char *placeholder_in_script(const char *source, bool only_named)
{
    char *best = NULL;
    enum likelihood most = only_named ? BY_ITS_TEXT : UNLIKE;
    int patterns = 0;
    for (const char *at = source; most != BY_ITS_NAME && *(at += strcspn(at, "#'\""));) {
        const char *start = at;
        at = *at == '#' ? at + strcspn(at, "\n") : python_string_end(at);
        size_t quotes = at - start >= 6 && start[1] == *start && start[2] == *start ? 3 : 1;
        if (*start == '#' || (size_t)(at - start) <= 2 * quotes)
            continue;
        char *value = xmemdup(start + quotes, (size_t)(at - start) - 2 * quotes);
        char *name = name_before(source, start);
        if (text_ends_with(value, "\\n"))
            value[strlen(value) - 2] = '\0';
        enum likelihood likelihood = weigh(value, name);
        /* Each such test reads the whole source. */
        if (likelihood > most && patterns++ < 1000 && !is_pattern(source, start, at, name)) {
            xreplace(&best, value);
            most = likelihood;
        }
        free(name);
        free(value);
    }
    return best;
}

char *placeholder_in_settings(const char *name, const char *text)
{
    const char *dot = strrchr(name, '.');
    if (!dot || !text_among(dot, ".env .json .toml .ini .cfg .conf"))
        return NULL;
    char *found = placeholder_in_script(text, true);
    for (const char *sign = text; !found && (sign = strchr(sign, '=')); sign++) {
        const char *start = sign + 1 + strspn(sign + 1, " \t");
        size_t len = 0;
        while (len <= DECOY_VALUE_LIMIT && !strchr("\n", start[len]))
            len++;
        char *value = xmemdup(start, len);
        char *key = name_before(text, sign + 1);
        if (placeholder_is_flag(value) && weigh(value, key) == BY_ITS_NAME)
            found = xstrdup(value);
        free(key);
        free(value);
    }
    return found;
}
