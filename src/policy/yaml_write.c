#include "policy/yaml_write.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

#include "base/stray.h"
#include "base/text.h"

#define WRAP_WIDTH 72

struct writer {
    yaml_emitter_t emitter;
    enum yaml_layout layout;
};

static int collect(void *out, unsigned char *bytes, size_t len)
{
    buf_add(out, bytes, len);
    return 1;
}

/* The events are well formed and the output is memory, so only a lack of memory can fail. */
static void emit(struct writer *writer, int made, yaml_event_t *event)
{
    if (!made || !yaml_emitter_emit(&writer->emitter, event))
        abort();
}

static void write_scalar(struct writer *writer, const char *text, size_t len,
                         yaml_scalar_style_t style)
{
    yaml_event_t event;
    emit(writer,
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, (int)len, 1, 1,
                                      style),
         &event);
}

/* To a reader of YAML 1.1, as kubectl is: 1_000, 0b11, 0o17, 2026-01-02 and the like. */
static bool is_number_or_date(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && ((text[0] == '0' && text[1] && strchr("bBoOxX_", text[1])) ||
                          !text[strspn(text, "0123456789_-.:eE")]);
}

/* Whether, without quotes, it would be read as something other than text, or taken for a slip. */
static bool needs_quotes(const char *text)
{
    static const char *const words[] = {"",   "~",  "null", "true", "false", "yes",
                                        "no", "on", "off",  "y",    "n"};
    for (size_t i = 0; i < ARRAY_LEN(words); i++)
        if (strcasecmp(text, words[i]) == 0)
            return true;
    char *end;
    (void)strtod(text, &end);
    return !*end || is_number_or_date(text) || stray_find(text);
}

/* Whether it has a character that libyaml would write raw and a terminal act on. */
static bool has_hidden_control(const char *text, size_t len)
{
    for (size_t at = 0; at < len;) {
        uint32_t code_point;
        at += utf8_next(text + at, len - at, &code_point);
        if (code_point > 0x7f && text_is_control(code_point))
            return true;
    }
    return false;
}

static void write_text(struct writer *writer, const char *text, size_t len, bool in_brackets)
{
    const char *line_end = memchr(text, '\n', len);
    bool ends_blank = len > 1 && text[len - 1] == '\n' && text[len - 2] == '\n';
    /* Only in double quotes does it keep its meaning through text_defuse. */
    bool like_a_command = memmem(text, len, "::", 2) || memmem(text, len, "##[", 3);
    yaml_scalar_style_t style = YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    if (has_hidden_control(text, len))
        yaml_emitter_set_unicode(&writer->emitter, 0);
    else if (line_end && line_end != text && !ends_blank && !in_brackets && !like_a_command)
        style = YAML_LITERAL_SCALAR_STYLE;
    else if (!line_end && !needs_quotes(text) && !like_a_command &&
             !(in_brackets && strchr(text, ':')))
        style = YAML_ANY_SCALAR_STYLE;
    write_scalar(writer, text, len, style);
    yaml_emitter_set_unicode(&writer->emitter, 1);
}

static void write_value(struct writer *writer, json_t *value, int depth, bool in_brackets);

static void write_map(struct writer *writer, json_t *map, int depth, bool in_brackets)
{
    yaml_event_t event;
    bool flow = in_brackets || (writer->layout == YAML_WRITE_COMPACT && depth >= 2);
    emit(writer,
         yaml_mapping_start_event_initialize(
             &event, NULL, NULL, 1, flow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE),
         &event);
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
        const char *key = json_object_iter_key(at);
        write_text(writer, key, strlen(key), true);
        write_value(writer, json_object_iter_value(at), depth + 1, flow);
    }
    emit(writer, yaml_mapping_end_event_initialize(&event), &event);
}

static void write_list(struct writer *writer, const json_t *list, int depth, bool in_brackets)
{
    yaml_event_t event;
    const json_t *first = json_array_get(list, 0);
    bool block = json_is_array(first) || json_is_object(first);
    bool flow = in_brackets || !block;
    emit(writer,
         yaml_sequence_start_event_initialize(
             &event, NULL, NULL, 1, flow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE),
         &event);
    for (size_t i = 0; i < json_array_size(list); i++)
        write_value(writer, json_array_get(list, i), depth + 1, flow);
    emit(writer, yaml_sequence_end_event_initialize(&event), &event);
}

static void write_value(struct writer *writer, json_t *value, int depth, bool in_brackets)
{
    if (json_is_object(value)) {
        write_map(writer, value, depth, in_brackets);
    } else if (json_is_array(value)) {
        write_list(writer, value, depth, in_brackets);
    } else if (json_is_string(value)) {
        write_text(writer, json_string_value(value), json_string_length(value), in_brackets);
    } else {
        char *text = json_is_number(value) ? xasprintf("%.15g", json_number_value(value))
                     : json_is_null(value) ? xstrdup("null")
                                           : xstrdup(json_is_true(value) ? "true" : "false");
        write_scalar(writer, text, strlen(text), YAML_PLAIN_SCALAR_STYLE);
        free(text);
    }
}

void yaml_write(struct buf *out, json_t *value, enum yaml_layout layout)
{
    struct writer writer = {.layout = layout};
    yaml_event_t event;
    if (!yaml_emitter_initialize(&writer.emitter))
        abort();
    yaml_emitter_set_output(&writer.emitter, collect, out);
    yaml_emitter_set_unicode(&writer.emitter, 1);
    yaml_emitter_set_width(&writer.emitter, layout == YAML_WRITE_WRAPPED ? WRAP_WIDTH : -1);
    emit(&writer, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
    emit(&writer, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1), &event);
    write_value(&writer, value, 0, false);
    emit(&writer, yaml_document_end_event_initialize(&event, 1), &event);
    emit(&writer, yaml_stream_end_event_initialize(&event), &event);
    yaml_emitter_delete(&writer.emitter);
}
