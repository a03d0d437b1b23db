#include "guest/survey/known_calls.h"

#include "base/buf.h"
#include "base/file.h"
#include "base/text.h"

/* By position, or else by keyword; NULL if it was not given. */
static struct script_value *argument(const struct script_call *call, size_t index, const char *name)
{
    return index < call->arguments->count ? call->arguments->items[index]
                                          : value_get(call->keywords, name);
}

static struct script_value *tidy(struct script_value *text, const char *module,
                                 const char *function)
{
    struct script_value *result = NULL;
    PyObject *library = PyImport_ImportModule(module);
    for (size_t i = 0; i < value_option_count(text); i++) {
        struct script_value *one = value_option(text, i);
        if (one->kind == VALUE_TEXT)
            one = value_of_object(
                library ? PyObject_CallMethod(library, function, "s", one->text) : NULL, one->line);
        result = value_either(result, one);
    }
    PyErr_Clear();
    return result ? result : text;
}

struct script_value *known_dedent(struct script_value *text)
{
    return tidy(text, "textwrap", "dedent");
}

static struct script_value *pair(struct script_value *first, struct script_value *second)
{
    struct script_value *both = value_new(VALUE_LIST, "", second->line);
    value_push(both, first);
    value_push(both, second);
    return both;
}

static struct script_value *numbered(struct script_value *items)
{
    struct script_value *list = value_elements(items);
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = pair(value_new(VALUE_PLAIN, "", list->line), list->items[i]);
    return list;
}

static struct script_value *table_of(const struct script_call *call)
{
    struct script_value *names = argument(call, 0, "argnames"),
                        *rows = argument(call, 1, "argvalues");
    struct script_value *ids = value_get(call->keywords, "ids");
    if (!names || !rows)
        return NULL;
    struct script_value *table = value_new(VALUE_TABLE, "", call->line);
    value_push(table, names);
    value_push(table, value_elements(rows));
    value_push(table, value_elements(ids ? ids : table));
    return table;
}

static struct script_value *row_of(const struct script_call *call)
{
    struct script_value *row = value_elements(call->arguments),
                        *id = value_get(call->keywords, "id");
    row->id = id && id->kind == VALUE_TEXT ? id->text : "";
    return row;
}

struct script_value *known_function(const char *path, const struct script_call *call)
{
    struct script_value *first = argument(call, 0, "text");
    if (text_ends_with(path, "mark.parametrize"))
        return table_of(call);
    if (strcmp(path, "pytest.param") == 0)
        return row_of(call);
    if (!first)
        return strcmp(path, "builtins.dict") == 0 ? call->keywords : NULL;
    if (strcmp(path, "textwrap.dedent") == 0)
        return known_dedent(first);
    if (strcmp(path, "inspect.cleandoc") == 0)
        return tidy(first, "inspect", "cleandoc");
    if (strcmp(path, "builtins.enumerate") == 0)
        return numbered(first);
    if (text_among(path, "builtins.list builtins.tuple builtins.set builtins.sorted"))
        return value_elements(first);
    /* A request's body stays the dict that it was made from. */
    if (first->kind == VALUE_DICT && (text_ends_with(path, "json.dumps") ||
                                      text_among(path, "builtins.bytes urllib.parse.urlencode")))
        return first;
    return NULL;
}

static struct script_value *joined(const struct script_value *separator, struct script_value *parts)
{
    struct buf text = {0};
    bool known = parts->kind == VALUE_LIST;
    for (size_t i = 0; known && i < parts->count; i++) {
        known = parts->items[i]->kind == VALUE_TEXT && text.len <= FILE_INPUT_LIMIT;
        if (known)
            buf_printf(&text, "%s%s", i ? separator->text : "", parts->items[i]->text);
    }
    values_charge(parts->count + text.len / KIB);
    if (known)
        return value_new(VALUE_TEXT, buf_take(&text), parts->line);
    buf_free(&text);
    return NULL;
}

static struct script_value *text_method(struct script_value *text, const char *name,
                                        const struct script_call *call)
{
    struct script_value *first = argument(call, 0, "");
    if (strcmp(name, "join") == 0)
        return first ? joined(text, first) : NULL;
    if (strcmp(name, "format") == 0)
        return value_new(VALUE_UNKNOWN, "a string that format() fills", call->line);
    if (!text_among(name, "strip lstrip rstrip removeprefix removesuffix") ||
        (first && first->kind != VALUE_TEXT))
        return NULL;
    PyObject *string = PyUnicode_FromString(text->text);
    return value_of_object(
        string ? PyObject_CallMethod(string, name, "z", first ? first->text : NULL) : NULL,
        text->line);
}

static struct script_value *dict_method(struct script_value *dict, const char *name,
                                        const struct script_call *call)
{
    struct script_value *first = argument(call, 0, "");
    if (strcmp(name, "get") == 0)
        return first && first->kind == VALUE_TEXT ? value_get(dict, first->text) : NULL;
    if (strcmp(name, "update") == 0) {
        const struct script_value *more = first ? first : call->keywords;
        for (size_t at = 0; more != dict && more->kind == VALUE_DICT && at < more->count; at += 2)
            value_put(dict, more->items[at], more->items[at + 1]);
    }
    if (!text_among(name, "keys values items"))
        return NULL;
    struct script_value *list = value_new(VALUE_LIST, "", dict->line);
    for (size_t at = 0; at < dict->count; at += 2)
        value_push(list, *name == 'i' ? pair(dict->items[at], dict->items[at + 1])
                                      : dict->items[at + (*name == 'v')]);
    return list;
}

struct script_value *known_method(struct script_value *owner, const char *name,
                                  const struct script_call *call)
{
    const struct script_value *given = call->arguments;
    if (owner->kind == VALUE_UNKNOWN && text_among(name, "strip lstrip rstrip encode decode"))
        return owner;
    if (owner->kind == VALUE_TEXT || owner->kind == VALUE_DICT) {
        if (text_among(name, "encode decode"))
            return owner;
        return owner->kind == VALUE_TEXT ? text_method(owner, name, call)
                                         : dict_method(owner, name, call);
    }
    if (owner->kind != VALUE_LIST || given->count == 0)
        return NULL;
    struct script_value *last = given->items[given->count - 1];
    if (text_among(name, "append add insert"))
        value_push(owner, last);
    if (text_among(name, "extend update")) {
        const struct script_value *more = value_elements(last);
        for (size_t i = 0; i < more->count; i++)
            value_push(owner, more->items[i]);
    }
    return NULL;
}
