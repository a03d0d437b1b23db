#include "base/json.h"

#include <string.h>

#include "base/text.h"

json_t *json_bytes(const char *bytes, size_t len)
{
    struct buf clean = {0};
    utf8_repair(&clean, bytes, len);
    json_t *string = json_stringn_nocheck(clean.data, clean.len);
    buf_free(&clean);
    return string;
}

json_t *json_text(const char *text)
{
    return text ? json_bytes(text, strlen(text)) : json_null();
}

json_t *json_strlist(const struct strlist *list)
{
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_text(list->items[i]));
    return array;
}

const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
