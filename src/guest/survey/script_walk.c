#include "guest/survey/script_walk.h"

#include "guest/ast/tree.h"
#include "guest/survey/source_probe.h"

#define DEPTH_LIMIT 400

void walk_block(struct script_walk *walk, struct script_scope *scope, PyObject *node,
                const char *field)
{
    size_t count = probe_count(node, field);
    for (size_t i = 0; i < count && !values_exhausted(); i++)
        walk_node(walk, scope, probe_item(node, field, i));
}

void walk_children(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    const struct node_type *type = grammar_type_of(node);
    for (size_t i = 0; i < type->field_count; i++) {
        const char *field = name_text(type->fields[i].name);
        walk_block(walk, scope, node, field);
        walk_node(walk, scope, probe_field(node, field));
    }
}

static void unpack(struct script_walk *walk, struct script_scope *scope, PyObject *target,
                   struct script_value *value)
{
    size_t count = probe_count(target, "elts");
    for (size_t i = 0; i < count; i++) {
        struct script_value *part = NULL;
        for (size_t j = 0; j < value_option_count(value); j++) {
            struct script_value *whole = value_option(value, j);
            bool fits = whole->kind == VALUE_LIST && whole->count == count;
            part = value_either(
                part, fits ? whole->items[i]
                           : value_new(VALUE_UNKNOWN, "a part of something else", whole->line));
        }
        walk_assign(walk, scope, probe_item(target, "elts", i), part);
    }
}

void walk_assign(struct script_walk *walk, struct script_scope *scope, PyObject *target,
                 struct script_value *value)
{
    if (!target || !value)
        return;
    if (probe_is(target, "Name")) {
        scope_bind(scope, probe_text(target, "id"), value);
        return;
    }
    unpack(walk, scope, target, value);
    struct script_value *owner = walk_node(walk, scope, probe_field(target, "value"));
    if (probe_is(target, "Attribute") &&
        (owner->kind == VALUE_OBJECT || owner->kind == VALUE_CLASS))
        scope_bind(owner->scope, probe_text(target, "attr"), value);
    else if (probe_is(target, "Subscript") && owner->kind == VALUE_DICT)
        value_put(owner, walk_node(walk, scope, probe_field(target, "slice")), value);
    else if (probe_is(target, "Subscript") && owner->kind == VALUE_LIST)
        value_push(owner, value);
}

static void read_assignment(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    PyObject *source = probe_field(node, "value"), *target = probe_field(node, "target");
    struct script_value *value = source ? walk_node(walk, scope, source) : NULL;
    if (value && probe_is(node, "AugAssign"))
        value = probe_is(probe_field(node, "op"), "Add")
                    ? walk_sum(walk_node(walk, scope, target), value)
                    : value_new(VALUE_UNKNOWN, "something computed", value->line);
    walk_assign(walk, scope, target, value);
    for (size_t i = 0; i < probe_count(node, "targets"); i++)
        walk_assign(walk, scope, probe_item(node, "targets", i), value);
}

static void read_import(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    int line = probe_number(node, "lineno");
    const char *from = probe_text(node, "module"), *dot = probe_number(node, "level") ? "." : "";
    for (size_t i = 0; i < probe_count(node, "names"); i++) {
        PyObject *alias = probe_item(node, "names", i);
        const char *name = probe_text(alias, "name"), *as = probe_text(alias, "asname");
        if (strcmp(name, "*") == 0) {
            walk->star = xasprintf("%s%s", dot, from);
            continue;
        }
        char *path = probe_is(node, "ImportFrom")
                         ? xasprintf("%s%s%s%s", dot, from, *from ? "." : "", name)
                         : xmemdup(name, strcspn(name, *as ? "" : "."));
        struct script_value *value = value_outside(SOURCE_IMPORT, path, line);
        scope_bind(scope, *as ? as : probe_is(node, "Import") ? path : name, value);
    }
}

/* After them, a name is what either arm left in it. */
static void merge_arms(struct script_scope *scope, struct script_scope *arms[2])
{
    const char *name;
    struct script_value *value;
    for (size_t i = 0; i < 2; i++)
        for (Py_ssize_t at = 0; scope_next(arms[i], &at, &name, &value);)
            if (i == 0 || !PyDict_GetItemString(arms[0]->names, name))
                scope_bind(scope, name, value_either(value, scope_find(arms[1 - i], name)));
}

static void read_branch(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    struct script_scope *arms[2] = {scope_open(scope), scope_open(scope)};
    walk_node(walk, scope, probe_field(node, "test"));
    walk_block(walk, arms[0], node, "body");
    walk_block(walk, arms[1], node, "orelse");
    merge_arms(scope, arms);
}

static void read_loop(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    struct script_value *items = value_elements(walk_node(walk, scope, probe_field(node, "iter")));
    for (size_t i = 0; i < items->count && !values_exhausted(); i++) {
        walk_assign(walk, scope, probe_field(node, "target"), items->items[i]);
        walk_block(walk, scope, node, "body");
    }
    walk_block(walk, scope, node, "orelse");
}

static void read_with_item(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    walk_assign(walk, scope, probe_field(node, "optional_vars"),
                walk_node(walk, scope, probe_field(node, "context_expr")));
}

static void read_result(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    struct script_value *value = walk_node(walk, scope, probe_field(node, "value"));
    walk->result = value_either(walk->result, value);
}

static struct script_value *define(struct script_walk *walk, struct script_scope *scope,
                                   PyObject *node, enum value_kind kind)
{
    struct script_value *value =
        value_new(kind, probe_text(node, "name"), probe_number(node, "lineno"));
    value->node = node;
    for (size_t i = 0; i < probe_count(node, "decorator_list"); i++)
        value_push(value, walk_node(walk, scope, probe_item(node, "decorator_list", i)));
    scope_bind(scope, value->text, value);
    return value;
}

static void read_function(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    struct script_value *function = define(walk, scope, node, VALUE_FUNCTION);
    while (scope->is_class)
        scope = scope->outer;
    function->scope = scope;
    *ARRAY_PUSH(walk->functions, walk->function_count) = function;
}

/* It has its bases' attributes as its own, and in `self` a base from outside. */
static void read_class(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    struct script_scope *body = scope_open(scope), *attributes = scope_open(NULL);
    struct script_value *outside = NULL;
    for (size_t i = probe_count(node, "bases"); i-- > 0;) {
        struct script_value *base = walk_node(walk, scope, probe_item(node, "bases", i));
        if (base->kind == VALUE_CLASS) {
            values_charge((size_t)PyDict_Size(base->scope->names));
            PyDict_Update(attributes->names, base->scope->names);
            base = base->self;
        }
        outside = base && base->kind == VALUE_OUTSIDE ? base : outside;
    }
    struct script_value *class = define(walk, scope, node, VALUE_CLASS);
    class->scope = attributes;
    class->self = outside;
    body->is_class = true;
    walk_block(walk, body, node, "body");
    PyDict_Update(attributes->names, body->names);
}

static const struct {
    const char *type;
    void (*read)(struct script_walk *walk, struct script_scope *scope, PyObject *node);
} statements[] = {
    {"Assign", read_assignment},    {"AnnAssign", read_assignment},
    {"AugAssign", read_assignment}, {"Import", read_import},
    {"ImportFrom", read_import},    {"If", read_branch},
    {"While", read_branch},         {"ExceptHandler", read_branch},
    {"match_case", read_branch},    {"For", read_loop},
    {"AsyncFor", read_loop},        {"withitem", read_with_item},
    {"Return", read_result},        {"Yield", read_result},
    {"FunctionDef", read_function}, {"AsyncFunctionDef", read_function},
    {"ClassDef", read_class},
};

struct script_value *walk_node(struct script_walk *walk, struct script_scope *scope, PyObject *node)
{
    static struct script_value nothing = {.kind = VALUE_PLAIN, .text = ""};
    walk->too_deep |= walk->depth >= DEPTH_LIMIT;
    if (!node || !grammar_type_of(node) || walk->depth >= DEPTH_LIMIT || values_exhausted())
        return &nothing;
    size_t at = 0;
    while (at < ARRAY_LEN(statements) && !probe_is(node, statements[at].type))
        at++;
    struct script_value *value = &nothing;
    values_charge(1);
    walk->depth++;
    if (at < ARRAY_LEN(statements))
        statements[at].read(walk, scope, node);
    else
        value = walk_expression(walk, scope, node);
    walk->depth--;
    return value;
}
