#include "guest/survey/test_functions.h"

#include "base/strlist.h"
#include "base/text.h"
#include "guest/survey/source_probe.h"

#define NESTING_LIMIT 16

struct test {
    struct script_walk *walk;
    struct script_scope *module;
    struct script_value *object; /* of its class; or NULL */
    struct script_value *marks;  /* a list: the decorators of its classes, and its own */
    struct script_value *function;
    struct script_value *given; /* a dict: its parameters in the current rows */
};

static struct script_value *call_with_fixtures(const struct test *test,
                                               struct script_value *function, int depth);

static struct script_value *fixture_mark(const struct script_value *function)
{
    struct script_value *mark = walk_decorator(function, "fixture()");
    return mark ? mark : walk_decorator(function, "fixture");
}

/* What a fixture with `params` is given as `request`. */
static struct script_value *request_for(const struct script_value *function)
{
    const struct script_value *mark = fixture_mark(function);
    struct script_value *rows = mark && mark->count ? value_get(mark->items[0], "params") : NULL;
    if (!rows)
        return NULL;
    struct script_value *request = value_new(VALUE_OBJECT, "", rows->line), *param = NULL;
    request->scope = scope_open(NULL);
    rows = value_elements(rows);
    for (size_t i = 0; i < rows->count; i++) {
        struct script_value *row = rows->items[i];
        param = value_either(param, row->id && row->count ? row->items[0] : row);
    }
    if (param)
        scope_bind(request->scope, "param", param);
    return request;
}

static struct script_value *fixture(const struct test *test, const char *name, int line, int depth)
{
    struct script_value *function = test->object ? scope_find(test->object->scope, name) : NULL;
    if (!function)
        function = scope_find(test->module, name);
    struct script_value *value = NULL;
    if (function && function->kind == VALUE_FUNCTION && fixture_mark(function) &&
        depth < NESTING_LIMIT && !values_exhausted())
        value = call_with_fixtures(test, function, depth + 1);
    return value && value->kind != VALUE_UNKNOWN ? value
                                                 : value_outside(SOURCE_FIXTURE, name, line);
}

static struct script_value *call_with_fixtures(const struct test *test,
                                               struct script_value *function, int depth)
{
    struct script_call call = call_new(function->line);
    PyObject *list = probe_field(function->node, "args");
    size_t required = probe_count(list, "args") - probe_count(list, "defaults");
    for (size_t i = 0; i < probe_count(list, "args"); i++) {
        const char *name = probe_text(probe_item(list, "args", i), "arg");
        struct script_value *value = value_get(test->given, name);
        if (i == 0 && test->object && text_among(name, "self cls"))
            value = test->object;
        if (!value && strcmp(name, "request") == 0)
            value = request_for(function);
        if (!value && i < required)
            value = fixture(test, name, function->line, depth);
        if (value)
            value_put(call.keywords, value_new(VALUE_TEXT, name, call.line), value);
    }
    return walk_call(test->walk, function, &call);
}

static void names_of(struct strlist *names, const struct script_value *given)
{
    for (size_t i = 0; given->kind == VALUE_LIST && i < given->count; i++)
        strlist_add(names, given->items[i]->text);
    for (const char *at = given->text; given->kind == VALUE_TEXT && *(at += strspn(at, ", "));) {
        strlist_take(names, xmemdup(at, strcspn(at, ", ")));
        at += strcspn(at, ", ");
    }
}

static void give_row(const struct test *test, const struct script_value *given,
                     struct script_value *row)
{
    struct strlist names = {0};
    names_of(&names, given);
    bool is_bare = !row->id && given->kind == VALUE_TEXT && names.count == 1;
    for (size_t i = 0; i < names.count; i++) {
        struct script_value *value = row;
        if (!is_bare && row->kind != VALUE_UNKNOWN)
            value =
                row->kind == VALUE_LIST && i < row->count
                    ? row->items[i]
                    : value_new(VALUE_UNKNOWN, "a parameter that is not written out", row->line);
        value_put(test->given, value_new(VALUE_TEXT, xstrdup(names.items[i]), row->line), value);
    }
    strlist_free(&names);
}

/* The row's id, or else its number. The caller frees it. */
static char *label_of(const char *before, const struct script_value *table, size_t index)
{
    const struct script_value *ids = table->items[2];
    const char *id = table->items[1]->items[index]->id, *dash = *before ? "-" : "";
    if ((!id || !*id) && index < ids->count && ids->items[index]->kind == VALUE_TEXT)
        id = ids->items[index]->text;
    return id && *id ? xasprintf("%s%s%.100s", before, dash, id)
                     : xasprintf("%s%s%zu", before, dash, index + 1);
}

/* With every row of each table among the first `marks`, from the innermost outwards. */
static void read_rows(const struct test *test, size_t marks, const char *label, int depth)
{
    while (marks > 0 && test->marks->items[marks - 1]->kind != VALUE_TABLE)
        marks--;
    test->walk->too_deep |= depth > NESTING_LIMIT;
    if (marks == 0 || depth > NESTING_LIMIT) {
        const char *name = test->walk->test = test->function->text;
        test->walk->title = *label ? xasprintf("%s[%s]", name, label) : name;
        call_with_fixtures(test, test->function, 0);
        test->walk->test = test->walk->title = NULL;
        return;
    }
    const struct script_value *table = test->marks->items[marks - 1], *rows = table->items[1];
    for (size_t i = 0; i < rows->count && !values_exhausted(); i++) {
        char *longer = label_of(label, table, i);
        give_row(test, table->items[0], rows->items[i]);
        read_rows(test, marks - 1, longer, depth + 1);
        free(longer);
    }
}

static void set_up(const struct test *test)
{
    const char *name;
    struct script_value *member;
    for (Py_ssize_t at = 0; scope_next(test->object->scope->outer, &at, &name, &member);) {
        const struct script_value *mark =
            member->kind == VALUE_FUNCTION ? fixture_mark(member) : NULL;
        if ((mark && mark->count && value_get(mark->items[0], "autouse")) ||
            (member->kind == VALUE_FUNCTION &&
             text_among(name, "setUp setUpClass asyncSetUp setup setup_method setup_class")))
            call_with_fixtures(test, member, 0);
    }
}

static struct script_value *with_marks(struct script_value *marks, const struct script_value *owner)
{
    struct script_value *all = value_elements(marks);
    for (size_t i = 0; i < owner->count; i++)
        value_push(all, owner->items[i]);
    return all;
}

static bool holds_tests(const struct script_value *class)
{
    return text_starts_with(class->text, "Test") ||
           (class->self && strstr(class->self->text, "Test"));
}

static size_t read_members(struct test outer, const struct script_scope *scope, int depth)
{
    size_t count = 0;
    const char *name;
    struct script_value *member;
    struct script_scope members = {.names = PyDict_Copy(scope->names)};
    for (Py_ssize_t at = 0; !values_exhausted() && scope_next(&members, &at, &name, &member);) {
        struct test test = outer;
        test.given = value_new(VALUE_DICT, "", member->line);
        if (member->kind == VALUE_CLASS && holds_tests(member) && depth < NESTING_LIMIT) {
            test.marks = with_marks(outer.marks, member);
            test.object = walk_instance(member);
            test.object->self = value_outside(SOURCE_FIXTURE, "self", member->line);
            set_up(&test);
            count += read_members(test, member->scope, depth + 1);
        } else if (member->kind == VALUE_FUNCTION && member->node &&
                   text_starts_with(name, "test") && !fixture_mark(member) &&
                   (outer.object || !member->entered)) {
            test.marks = with_marks(outer.marks, member);
            test.function = member;
            read_rows(&test, test.marks->count, "", 0);
            count++;
        }
    }
    return count;
}

size_t walk_tests(struct script_walk *walk, struct script_scope *module)
{
    struct script_value *marks = scope_find(module, "pytestmark");
    struct test test = {.walk = walk, .module = module, .marks = value_new(VALUE_LIST, "", 0)};
    if (marks && marks->kind == VALUE_LIST)
        test.marks = marks;
    else if (marks)
        value_push(test.marks, marks);
    return read_members(test, module, 0);
}
