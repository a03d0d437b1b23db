#include "deploy/pod_labels.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"

#define NAME_LIMIT 63
#define PREFIX_LIMIT 253
#define DNS_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-"
#define NAME_CHARACTERS DNS_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ_."
#define NAME_RULE                                                                                  \
    "at most 63 letters, digits, \"-\", \"_\" and \".\", with a letter or digit at each end"

static bool is_word(const char *text, size_t len, const char *characters)
{
    return len > 0 && strspn(text, characters) >= len && !strchr("-_.", text[0]) &&
           !strchr("-_.", text[len - 1]);
}

static bool is_name(const char *text)
{
    return strlen(text) <= NAME_LIMIT && is_word(text, strlen(text), NAME_CHARACTERS);
}

/* Of a key, up to its slash. */
static bool is_prefix(const char *key, const char *slash)
{
    for (const char *part = key; part <= slash; part += strcspn(part, "./") + 1)
        if (!is_word(part, strcspn(part, "./"), DNS_CHARACTERS))
            return false;
    return slash - key <= PREFIX_LIMIT;
}

static bool add_label(json_t *labels, const char *key, const char *value, struct error *error)
{
    const char *slash = strchr(key, '/');
    const char *earlier = json_string_value(json_object_get(labels, key));
    if (slash && !is_prefix(key, slash))
        return FAIL(error, "what comes before \"/\" must be a DNS name in lower case");
    if (!is_name(slash ? slash + 1 : key))
        return FAIL(error, "its key must be " NAME_RULE);
    if (*value && !is_name(value))
        return FAIL(error, "its value must be " NAME_RULE);
    if (earlier && strcmp(earlier, value) != 0)
        return FAIL(error, "a client needs every label, and cannot also have %s=%s", key, earlier);
    json_object_set_new(labels, key, json_text(value));
    return true;
}

json_t *pod_labels_parse(const struct strlist *pairs, struct error *error)
{
    json_t *labels = json_object();
    for (size_t i = 0; labels && i < pairs->count; i++) {
        const char *pair = pairs->items[i];
        size_t len = strcspn(pair, "=");
        char *key = xmemdup(pair, len);
        if (pair[len] ? !add_label(labels, key, pair + len + 1, error)
                      : !FAIL(error, "write it as KEY=VALUE")) {
            error_prefix(error, "the label \"%s\"", pair);
            json_decref(labels);
            labels = NULL;
        }
        free(key);
    }
    return labels;
}
