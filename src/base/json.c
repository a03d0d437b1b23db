#include "base/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Enough digits for a time in milliseconds, and few enough that 1.6 prints as 1.6. */
#define JSON_FLAGS (JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))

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

void json_add_strings(struct strlist *list, const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            strlist_add(list, json_string_value(json_array_get(array, i)));
}

const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* Jansson escapes the C0 controls, but leaves DEL, the C1 controls and those that reorder text.
 * These, like a "#", can only be in a string. */
void json_add_text(struct buf *out, const char *text, size_t len)
{
    size_t copied = 0;
    for (size_t at = 0, size; at < len; at += size) {
        uint32_t code_point = (unsigned char)text[at];
        size = code_point < 0x80 ? 1 : utf8_next(text + at, len - at, &code_point);
        if ((code_point >= 0x7f && text_is_control(code_point)) ||
            (code_point == '[' && at >= 2 && memcmp(text + at - 2, "##", 2) == 0)) {
            buf_add(out, text + copied, at - copied);
            buf_printf(out, "\\u%04x", code_point);
            copied = at + size;
        }
    }
    buf_add(out, text + copied, len - copied);
}

void json_add_line(struct buf *out, json_t *json)
{
    char *text = json_dumps(json, JSON_FLAGS);
    json_decref(json);
    if (text)
        json_add_text(out, text, strlen(text));
    buf_puts(out, text ? "\n" : "null\n");
    free(text);
}
