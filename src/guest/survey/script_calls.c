#include "guest/survey/script_walk.h"

#include "base/text.h"
#include "guest/survey/known_calls.h"
#include "guest/survey/source_probe.h"

struct script_call call_new(int line)
{
    return (struct script_call){value_new(VALUE_LIST, "", line), value_new(VALUE_DICT, "", line),
                                line};
}

struct script_value *walk_decorator(const struct script_value *function, const char *ending)
{
    for (size_t i = 0; i < function->count; i++)
        if (function->items[i]->kind == VALUE_OUTSIDE &&
            text_ends_with(function->items[i]->text, ending))
            return function->items[i];
    return NULL;
}

struct script_value *walk_instance(const struct script_value *class)
{
    struct script_value *object = value_new(VALUE_OBJECT, class->text, class->line);
    object->scope = scope_open(class->scope);
    object->self = class->self;
    return object;
}

static void bind_parameter(struct script_walk *walk, struct script_scope *scope,
                           PyObject *parameter, struct script_value *given, PyObject *preset)
{
    const char *name = probe_text(parameter, "arg");
    if (!given)
        given = preset ? walk_node(walk, scope->outer, preset)
                       : value_outside(SOURCE_UNBOUND, name, probe_number(parameter, "lineno"));
    scope_bind(scope, name, given);
}

static void bind_parameters(struct script_walk *walk, struct script_scope *scope, PyObject *list,
                            const struct script_call *call)
{
    const struct script_value *given = call->arguments;
    size_t leading = probe_count(list, "posonlyargs"), count = leading + probe_count(list, "args");
    size_t required = count - probe_count(list, "defaults");
    for (size_t i = 0; i < count; i++) {
        PyObject *parameter = i < leading ? probe_item(list, "posonlyargs", i)
                                          : probe_item(list, "args", i - leading);
        bind_parameter(walk, scope, parameter,
                       i < given->count ? given->items[i]
                                        : value_get(call->keywords, probe_text(parameter, "arg")),
                       i < required ? NULL : probe_item(list, "defaults", i - required));
    }
    for (size_t i = 0; i < probe_count(list, "kwonlyargs"); i++) {
        PyObject *parameter = probe_item(list, "kwonlyargs", i);
        bind_parameter(walk, scope, parameter,
                       value_get(call->keywords, probe_text(parameter, "arg")),
                       probe_item(list, "kw_defaults", i));
    }
    struct script_value *rest = value_new(VALUE_LIST, "", call->line);
    for (size_t i = count; i < given->count; i++)
        value_push(rest, given->items[i]);
    scope_bind(scope, probe_text(probe_field(list, "vararg"), "arg"), rest);
    scope_bind(scope, probe_text(probe_field(list, "kwarg"), "arg"), call->keywords);
}

static struct script_value *enter(struct script_walk *walk, struct script_value *function,
                                  const struct script_call *call)
{
    if (function->active)
        return NULL;
    struct script_scope *scope = scope_open(function->scope);
    struct script_value *outer_result = walk->result;
    function->entered = function->active = true;
    bind_parameters(walk, scope, probe_field(function->node, "args"), call);
    walk->result = NULL;
    walk_block(walk, scope, function->node, "body");
    struct script_value *result = probe_is(function->node, "Lambda")
                                      ? walk_node(walk, scope, probe_field(function->node, "body"))
                                      : walk->result;
    walk->result = outer_result;
    function->active = false;
    return result;
}

static struct script_value *call_method(struct script_walk *walk, const struct script_value *method,
                                        const struct script_call *call)
{
    struct script_call bound = {value_new(VALUE_LIST, "", call->line), call->keywords, call->line};
    value_push(bound.arguments, method->self);
    bound.arguments = walk_sum(bound.arguments, call->arguments);
    return walk_call(walk, method->items[0], &bound);
}

/* As it is now: a loop may go on to change a dict that it has sent. */
static struct script_value *snapshot(const struct script_value *value, int depth)
{
    struct script_value *copy = value_new(value->kind, "", value->line);
    for (size_t i = 0; i < value->count; i++) {
        struct script_value *item = value->items[i];
        value_push(copy, depth > 0 && item->kind == VALUE_DICT ? snapshot(item, depth - 1) : item);
    }
    return copy;
}

static struct script_value *call_outside(struct script_walk *walk, struct script_value *callee,
                                         const struct script_call *call)
{
    struct script_value *known = known_function(callee->text, call);
    if (known)
        return known;
    *ARRAY_PUSH(walk->calls, walk->call_count) = (struct outside_call){
        callee,
        {snapshot(call->arguments, 1), snapshot(call->keywords, 1), call->line},
        walk->test,
        walk->title};
    struct script_value *result = value_extend(callee, "", "()", call->line);
    value_push(result, call->keywords);
    return result;
}

/* NULL if nothing is known of its result. */
static struct script_value *call_one(struct script_walk *walk, struct script_value *callee,
                                     const struct script_call *call)
{
    if (callee->kind == VALUE_OUTSIDE)
        return call_outside(walk, callee, call);
    if (callee->kind == VALUE_FUNCTION)
        return callee->self ? call_method(walk, callee, call) : enter(walk, callee, call);
    if (callee->kind != VALUE_CLASS && callee->kind != VALUE_OBJECT)
        return NULL;
    struct script_value *object = callee->kind == VALUE_CLASS ? walk_instance(callee) : callee;
    struct script_value *method =
        walk_attribute(object, object == callee ? "__call__" : "__init__", call->line);
    struct script_value *result = method->kind == VALUE_FUNCTION || method->kind == VALUE_OUTSIDE
                                      ? call_one(walk, method, call)
                                      : NULL;
    return object == callee ? result : object;
}

struct script_value *walk_call(struct script_walk *walk, struct script_value *callee,
                               const struct script_call *call)
{
    struct script_value *result = NULL;
    for (size_t i = 0; i < value_option_count(callee) && !values_exhausted(); i++)
        result = value_either(result, call_one(walk, value_option(callee, i), call));
    return result ? result : value_new(VALUE_UNKNOWN, "the result of a call", call->line);
}

static struct script_call read_arguments(struct script_walk *walk, struct script_scope *scope,
                                         PyObject *node)
{
    struct script_call call = call_new(probe_number(node, "lineno"));
    for (size_t i = 0; i < probe_count(node, "args"); i++) {
        PyObject *argument = probe_item(node, "args", i);
        struct script_value *value = walk_node(walk, scope, argument);
        if (probe_is(argument, "Starred"))
            call.arguments = walk_sum(call.arguments, value_elements(value));
        else
            value_push(call.arguments, value);
    }
    for (size_t i = 0; i < probe_count(node, "keywords"); i++) {
        PyObject *keyword = probe_item(node, "keywords", i);
        const char *name = probe_text(keyword, "arg");
        struct script_value *value = walk_node(walk, scope, probe_field(keyword, "value"));
        if (*name)
            value_put(call.keywords, value_new(VALUE_TEXT, name, call.line), value);
        else if (value->kind == VALUE_DICT)
            for (size_t at = 0; at < value->count; at += 2)
                value_put(call.keywords, value->items[at], value->items[at + 1]);
    }
    return call;
}

struct script_value *walk_call_node(struct script_walk *walk, struct script_scope *scope,
                                    PyObject *node)
{
    PyObject *function = probe_field(node, "func");
    const char *method = probe_text(function, "attr");
    struct script_value *target =
        walk_node(walk, scope, *method ? probe_field(function, "value") : function);
    struct script_call call = read_arguments(walk, scope, node);
    if (!*method)
        return walk_call(walk, target, &call);
    struct script_value *result = NULL;
    for (size_t i = 0; i < value_option_count(target) && !values_exhausted(); i++) {
        struct script_value *owner = value_option(target, i);
        struct script_value *one = known_method(owner, method, &call);
        result = value_either(
            result, one ? one : walk_call(walk, walk_attribute(owner, method, call.line), &call));
    }
    return result ? result : target;
}
