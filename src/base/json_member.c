/* This only finds where a value starts and ends. What is valid, Jansson decides. */
#include "base/json_member.h"

#include <string.h>

#include "base/json_parse.h"
#include "base/text.h"

#define BLANKS " \t\r\n"

/* The end of the string that starts here, or of the one byte. */
static char *skip(char *at)
{
    if (*at++ != '"')
        return at;
    while (*at && *at != '"')
        at += 1 + (*at == '\\' && at[1]);
    return at + (*at == '"');
}

/* The comma or the bracket that follows the value, or the end of the text. */
static char *skip_value(char *at)
{
    for (size_t depth = 0; *at && (depth > 0 || !strchr(",]}", *at)); at = skip(at)) {
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
    }
    return at;
}

static bool spells(const char *text, size_t len, const char *key)
{
    json_t *name = json_loadb(text, len, JSON_DECODE_ANY, NULL);
    bool same = json_is_string(name) && strcmp(json_string_value(name), key) == 0;
    json_decref(name);
    return same;
}

/* Where its value starts; NULL if there is no such member. */
static char *find(char *text, const char *key)
{
    char *at = text + strspn(text, BLANKS);
    for (char before = '{'; *at == before; before = ',') {
        char *name = at + 1 + strspn(at + 1, BLANKS);
        if (*name != '"')
            return NULL;
        at = skip(name);
        at += strspn(at, BLANKS);
        if (*at != ':')
            return NULL;
        if (spells(name, (size_t)(at - name), key))
            return at + 1 + strspn(at + 1, BLANKS);
        at = skip_value(at + 1);
    }
    return NULL;
}

static bool is_valid(const char *text, size_t len)
{
    json_t *value = json_parse(text, len, JSON_DECODE_ANY, "", NULL);
    bool valid = value;
    json_decref(value);
    return valid;
}

void json_member_cut(struct buf *object, const char *key, struct buf *value)
{
    char *start = object->data ? find(object->data, key) : NULL;
    size_t len = start ? (size_t)(skip_value(start) - start) : 0;
    while (len > 0 && strchr(BLANKS, start[len - 1]))
        len--;
    if (len == 0 || !is_valid(start, len))
        return;
    buf_add(value, start, len);
    size_t columns = utf8_length(start, len);
    memset(start, ' ', columns);
    *start = '0';
    memmove(start + columns, start + len, object->len - (size_t)(start + len - object->data));
    buf_truncate(object, object->len - (len - columns));
}
