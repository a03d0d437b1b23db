#include "guest/reach/reach_route.h"

#include "base/json.h"
#include "guest/ast/tree.h"
#include "guest/objects/signature.h"
#include "guest/preamble/exposure.h"
#include "guest/preamble/views.h"

const char *route_importable(const struct policy *policy, PyObject *object)
{
    const char *name = module_name_of(object);
    if (!*name || !policy_allows_import(policy, name))
        return NULL;
    bool imported = views_are_on() ? views_include(object)
                                   : PyDict_GetItemString(PyImport_GetModuleDict(), name) == object;
    return imported ? name : NULL;
}

static bool refuses(const struct policy *policy, enum rule rule, const struct strlist *list,
                    const char *word)
{
    return strlist_has(list, word) && rules_enabled(&policy->rules, rule);
}

static bool names_a_module(const struct policy *policy, const char *name)
{
    return refuses(policy, RULE_ATTRIBUTE_MODULE, &policy->rules.ast.module_attributes, name);
}

/* STEP_NONE unless a from-import is open and is needed: an attribute is plainer, but a submodule is
 * one only after somebody has imported it. */
static enum step member_step(const struct policy *policy, const char *module, const char *name,
                             PyObject *value, bool *plain)
{
    char *dotted = xasprintf("%s.%s", module, name);
    bool is_submodule = strcmp(dotted, module_name_of(value)) == 0;
    bool importable = true;
    if (policy->rules.ast.follow_bindings)
        importable = *plain = *plain && exposure_of(policy, module, name, value) == EXPOSURE_OPEN;
    else if (strlist_has(&policy->profile.blocklist, dotted) ||
             strlist_has(&policy->rules.modules.blocklist, dotted))
        *plain = false;
    free(dotted);
    return importable && (is_submodule || !*plain) ? STEP_FROM_IMPORT : STEP_NONE;
}

enum step route_attribute_step(const struct policy *policy, PyObject *owner, PyObject *name,
                               PyObject *value)
{
    const struct rules *rules = &policy->rules;
    const char *text = name_text(name), *module = route_importable(policy, owner);
    bool is_identifier = PyUnicode_IsIdentifier(name) == 1;
    bool listed = refuses(policy, RULE_ATTRIBUTE_BLOCKED, &rules->ast.attributes, text) ||
                  names_a_module(policy, text);
    bool plain = is_identifier && !listed;
    if (module && is_identifier && member_step(policy, module, text, value, &plain) != STEP_NONE)
        return STEP_FROM_IMPORT;
    if (plain)
        return STEP_ATTRIBUTE;
    if (!refuses(policy, RULE_NAME_BLOCKED, &rules->ast.names, "getattr") &&
        !strlist_has(&rules->preamble.remove_builtins, "getattr"))
        return STEP_GETATTR;
    bool guarded = rules->ast.match_patterns && rules_enabled(rules, RULE_PATTERN_ATTRIBUTE);
    return is_identifier && !guarded ? STEP_PATTERN : STEP_NONE;
}

static void add_literal(struct buf *out, PyObject *value)
{
    PyObject *text = value ? PyObject_ASCII(value) : NULL;
    buf_puts(out, name_text(text));
    Py_XDECREF(text);
    PyErr_Clear();
}

/* In two halves, which no static rule puts together. */
static void add_split(struct buf *out, PyObject *text)
{
    Py_ssize_t len = PyUnicode_GET_LENGTH(text);
    PyObject *left = PyUnicode_Substring(text, 0, len / 2);
    PyObject *right = PyUnicode_Substring(text, len / 2, len);
    add_literal(out, left);
    buf_puts(out, " + ");
    add_literal(out, right);
    Py_XDECREF(left);
    Py_XDECREF(right);
}

static void add_key(struct buf *out, const struct ast_rules *rules, PyObject *key)
{
    if (PyUnicode_Check(key) && (strlist_has(&rules->subscripts, name_text(key)) ||
                                 strlist_has(&rules->strings, name_text(key))))
        add_split(out, key);
    else
        add_literal(out, key);
}

struct writer {
    const struct policy *policy;
    const struct place *places;
    struct buf statements;
    struct buf value; /* an expression for the place written last */
};

/* An import needs nothing that came before it. */
static void write_import(struct writer *writer, const struct place *place, bool is_last)
{
    const char *name = name_text(place->key);
    bool renamed = is_last || strlist_has(&writer->policy->rules.ast.names, name);
    const char *variable = !renamed ? name : is_last ? "target" : "step";
    if (place->step == STEP_FROM_IMPORT)
        buf_printf(&writer->statements, "from %s ",
                   module_name_of(writer->places[place->parent].object));
    buf_printf(&writer->statements, "import %s%s%s\n", name, renamed ? " as " : "",
               renamed ? variable : "");
    buf_puts(&writer->value, variable);
}

static void write_step(struct writer *writer, const struct place *place, bool is_last)
{
    char *owner = buf_take(&writer->value);
    struct buf *value = &writer->value;
    if (place->step == STEP_ATTRIBUTE) {
        buf_printf(value, "%s.%s", owner, name_text(place->key));
    } else if (place->step == STEP_PATTERN) {
        buf_puts(value, is_last ? "target" : "step");
        buf_printf(&writer->statements, "match %s:\n    case object(%s=%s): pass\n", owner,
                   name_text(place->key), buf_text(value));
    } else if (place->step == STEP_GETATTR) {
        buf_printf(value, "getattr(%s, ", owner);
        add_split(value, place->key);
        buf_putc(value, ')');
    } else {
        buf_printf(value, place->step == STEP_VALUE ? "[*%s.values()][" : "%s[", owner);
        add_key(value, &writer->policy->rules.ast, place->key);
        buf_putc(value, ']');
    }
    free(owner);
}

static void write_route(struct writer *writer, size_t at, bool is_last)
{
    const struct place *place = &writer->places[at];
    if (place->step == STEP_IMPORT || place->step == STEP_FROM_IMPORT) {
        write_import(writer, place, is_last);
        return;
    }
    write_route(writer, place->parent, false);
    write_step(writer, place, is_last);
}

char *route_code(const struct policy *policy, const struct place *places, size_t at)
{
    struct writer writer = {.policy = policy, .places = places};
    write_route(&writer, at, true);
    if (strcmp(buf_text(&writer.value), "target") != 0)
        buf_printf(&writer.statements, "target = %s\n", buf_text(&writer.value));
    buf_free(&writer.value);
    return buf_take(&writer.statements);
}

json_t *route_parts(const struct policy *policy, const struct place *places, size_t at)
{
    const char *attribute = NULL;
    char *member = NULL;
    bool by_pattern = false;
    for (; places[at].step != STEP_IMPORT; at = places[at].parent) {
        const struct place *place = &places[at];
        const char *owner = route_importable(policy, places[place->parent].object);
        if (member || place->step == STEP_ITEM || place->step == STEP_VALUE ||
            PyUnicode_IsIdentifier(place->key) != 1)
            continue;
        by_pattern |= place->step == STEP_PATTERN;
        if (owner)
            member = xasprintf("%s.%s", owner, name_text(place->key));
        else if (!attribute)
            attribute = name_text(place->key);
    }
    json_t *parts =
        json_pack("{so so so sb}", "module", json_text(name_text(places[at].key)), "member",
                  json_text(member), "attribute", json_text(attribute), "by_pattern", by_pattern);
    free(member);
    return parts;
}
