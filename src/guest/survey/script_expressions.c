#include "guest/survey/script_walk.h"

#include "base/file.h"
#include "base/text.h"
#include "guest/survey/source_probe.h"

/* What every function below is given. */
struct place {
    struct script_walk *walk;
    struct script_scope *scope;
    PyObject *node;
    int line;
};

static struct script_value *part(const struct place *place, const char *field)
{
    return walk_node(place->walk, place->scope, probe_field(place->node, field));
}

static struct script_value *item(const struct place *place, const char *field, size_t index)
{
    return walk_node(place->walk, place->scope, probe_item(place->node, field, index));
}

static struct script_value *read_constant(const struct place *place)
{
    PyObject *value = probe_field(place->node, "value");
    return value_of_object(value ? value : Py_None, place->line);
}

/* The preamble may have removed some of them here. */
static bool is_builtin(const char *name)
{
    return PyDict_GetItemString(PyEval_GetBuiltins(), name) ||
           text_among(name, "eval exec compile open input breakpoint help");
}

static struct script_value *read_name(const struct place *place)
{
    const char *name = probe_text(place->node, "id"), *star = place->walk->star;
    struct script_value *value = scope_find(place->scope, name);
    const char *module = is_builtin(name) ? "builtins" : star;
    if (value)
        return value;
    return module ? value_outside(SOURCE_IMPORT, xasprintf("%s.%s", module, name), place->line)
                  : value_outside(SOURCE_UNBOUND, name, place->line);
}

static struct script_value *attribute_of(struct script_value *owner, const char *name, int line)
{
    if (owner->kind == VALUE_OUTSIDE)
        return value_extend(owner, ".", name, line);
    bool is_ours = owner->kind == VALUE_OBJECT || owner->kind == VALUE_CLASS;
    struct script_value *value = is_ours ? scope_find(owner->scope, name) : NULL;
    if (!value)
        return is_ours && owner->self ? value_extend(owner->self, ".", name, line)
                                      : value_new(VALUE_UNKNOWN, "an attribute", line);
    if (value->kind != VALUE_FUNCTION || !*value->text || walk_decorator(value, ".staticmethod") ||
        (owner->kind == VALUE_CLASS && !walk_decorator(value, ".classmethod")))
        return value;
    struct script_value *method = value_new(VALUE_FUNCTION, value->text, line);
    method->self = owner;
    value_push(method, value);
    return method;
}

struct script_value *walk_attribute(struct script_value *owner, const char *name, int line)
{
    struct script_value *value = attribute_of(value_option(owner, 0), name, line);
    for (size_t i = 1; i < value_option_count(owner); i++)
        value = value_either(value, attribute_of(value_option(owner, i), name, line));
    return value;
}

static struct script_value *read_attribute(const struct place *place)
{
    return walk_attribute(part(place, "value"), probe_text(place->node, "attr"), place->line);
}

static struct script_value *read_subscript(const struct place *place)
{
    struct script_value *owner = part(place, "value"), *key = part(place, "slice"), *found = NULL;
    bool is_index =
        key->kind == VALUE_PLAIN && probe_is(probe_field(place->node, "slice"), "Constant");
    if (key->kind == VALUE_TEXT)
        found = value_get(owner, key->text);
    else if (owner->kind == VALUE_LIST && is_index && key->number >= 0 &&
             key->number < (double)owner->count)
        found = owner->items[(size_t)key->number];
    if (!found && owner->kind == VALUE_OUTSIDE)
        return value_extend(owner, "", "[]", place->line);
    return found ? found : value_new(VALUE_UNKNOWN, "an item or a slice", place->line);
}

static struct script_value *read_list(const struct place *place)
{
    struct script_value *list = value_new(VALUE_LIST, "", place->line);
    for (size_t i = 0; i < probe_count(place->node, "elts") && !values_exhausted(); i++) {
        struct script_value *value = item(place, "elts", i);
        if (probe_is(probe_item(place->node, "elts", i), "Starred"))
            list = walk_sum(list, value_elements(value));
        else
            value_push(list, value);
    }
    return list;
}

static struct script_value *read_dict(const struct place *place)
{
    struct script_value *dict = value_new(VALUE_DICT, "", place->line);
    for (size_t i = 0; i < probe_count(place->node, "values") && !values_exhausted(); i++) {
        struct script_value *key = item(place, "keys", i), *value = item(place, "values", i);
        if (probe_item(place->node, "keys", i))
            value_put(dict, key, value);
        else if (value->kind == VALUE_DICT)
            for (size_t at = 0; at < value->count; at += 2)
                value_put(dict, value->items[at], value->items[at + 1]);
    }
    return dict;
}

static struct script_value *sum_of(struct script_value *left, struct script_value *right)
{
    if (left->kind == VALUE_TEXT && right->kind == VALUE_TEXT &&
        strlen(left->text) + strlen(right->text) <= FILE_INPUT_LIMIT)
        return value_new(VALUE_TEXT, xasprintf("%s%s", left->text, right->text), left->line);
    if (left->kind != VALUE_LIST && right->kind != VALUE_LIST)
        return value_new(VALUE_UNKNOWN, "something computed", right->line);
    struct script_value *list = value_elements(left), *more = value_elements(right);
    for (size_t i = 0; i < more->count; i++)
        value_push(list, more->items[i]);
    return list;
}

struct script_value *walk_sum(struct script_value *left, struct script_value *right)
{
    struct script_value *sum = sum_of(value_option(left, 0), value_option(right, 0));
    size_t width = value_option_count(right);
    for (size_t i = 1; i < value_option_count(left) * width && !values_exhausted(); i++)
        sum = value_either(sum,
                           sum_of(value_option(left, i / width), value_option(right, i % width)));
    return sum;
}

static struct script_value *read_operation(const struct place *place)
{
    struct script_value *left = part(place, "left"), *right = part(place, "right");
    if (probe_is(probe_field(place->node, "op"), "Add"))
        return walk_sum(left, right);
    return value_new(VALUE_UNKNOWN, "something computed", place->line);
}

static struct script_value *read_f_string(const struct place *place)
{
    struct script_value *whole = value_new(VALUE_TEXT, "", place->line);
    for (size_t i = 0; i < probe_count(place->node, "values"); i++)
        whole = walk_sum(whole, item(place, "values", i));
    return whole->kind == VALUE_TEXT
               ? whole
               : value_new(VALUE_UNKNOWN, "an f-string with fields", place->line);
}

/* A field that only puts in a string; `!r` and a format make another. */
static struct script_value *read_field(const struct place *place)
{
    struct script_value *value = part(place, "value");
    bool is_plain =
        probe_number(place->node, "conversion") < 0 && !probe_field(place->node, "format_spec");
    return is_plain && value->kind == VALUE_TEXT
               ? value
               : value_new(VALUE_UNKNOWN, "something computed", place->line);
}

static struct script_value *read_conditional(const struct place *place)
{
    part(place, "test");
    struct script_value *first = part(place, "body");
    return value_either(first, part(place, "orelse"));
}

static struct script_value *read_inner(const struct place *place)
{
    struct script_value *value = part(place, "value");
    walk_assign(place->walk, place->scope, probe_field(place->node, "target"), value);
    return value;
}

static struct script_value *read_lambda(const struct place *place)
{
    struct script_value *function = value_new(VALUE_FUNCTION, "", place->line);
    function->node = place->node;
    function->scope = place->scope;
    *ARRAY_PUSH(place->walk->functions, place->walk->function_count) = function;
    return function;
}

/* From its `for` clause number `index` inwards. A filter is taken to pass everything. */
static void collect(const struct place *place, size_t index, struct script_value *made)
{
    PyObject *clause = probe_item(place->node, "generators", index);
    if (!clause) {
        struct script_value *first = part(place, made->kind == VALUE_DICT ? "key" : "elt");
        if (made->kind == VALUE_DICT)
            value_put(made, first, part(place, "value"));
        else
            value_push(made, first);
        return;
    }
    place->walk->depth++;
    struct script_value *items =
        value_elements(walk_node(place->walk, place->scope, probe_field(clause, "iter")));
    for (size_t i = 0; i < items->count && !values_exhausted() && !place->walk->too_deep; i++) {
        walk_assign(place->walk, place->scope, probe_field(clause, "target"), items->items[i]);
        walk_block(place->walk, place->scope, clause, "ifs");
        collect(place, index + 1, made);
    }
    place->walk->depth--;
}

static struct script_value *read_comprehension(const struct place *place)
{
    struct place inner = {place->walk, scope_open(place->scope), place->node, place->line};
    struct script_value *made =
        value_new(probe_is(place->node, "DictComp") ? VALUE_DICT : VALUE_LIST, "", place->line);
    collect(&inner, 0, made);
    return made;
}

static struct script_value *read_call(const struct place *place)
{
    return walk_call_node(place->walk, place->scope, place->node);
}

static const struct {
    const char *type;
    struct script_value *(*read)(const struct place *place);
} expressions[] = {
    {"Name", read_name},
    {"Constant", read_constant},
    {"Call", read_call},
    {"Attribute", read_attribute},
    {"Subscript", read_subscript},
    {"List", read_list},
    {"Tuple", read_list},
    {"Set", read_list},
    {"Dict", read_dict},
    {"BinOp", read_operation},
    {"JoinedStr", read_f_string},
    {"FormattedValue", read_field},
    {"IfExp", read_conditional},
    {"Await", read_inner},
    {"Starred", read_inner},
    {"NamedExpr", read_inner},
    {"Lambda", read_lambda},
    {"ListComp", read_comprehension},
    {"SetComp", read_comprehension},
    {"DictComp", read_comprehension},
    {"GeneratorExp", read_comprehension},
};

struct script_value *walk_expression(struct script_walk *walk, struct script_scope *scope,
                                     PyObject *node)
{
    struct place place = {walk, scope, node, probe_number(node, "lineno")};
    for (size_t i = 0; i < ARRAY_LEN(expressions); i++)
        if (probe_is(node, expressions[i].type))
            return expressions[i].read(&place);
    walk_children(walk, scope, node);
    return value_new(VALUE_UNKNOWN, "something computed", place.line);
}
