#include "guest/ast/follow.h"

#include "guest/ast/literals.h"
#include "guest/ast/origins.h"
#include "guest/ast/spelling.h"

struct follower {
    struct scan *scan;
    const struct tree *tree;
    const struct scopes *scopes;
    struct origins origins;
    int *values; /* the origin of each node */
    int *held;   /* the origin of each variable */
    int *stars;  /* the modules that were imported with a star */
    size_t star_count;
    bool judging; /* false on the first pass, which only learns what functions will find bound */
};

typedef int value_fn(struct follower *follower, int at);

/* Which argument of a getter is the name. Every argument of any other getter is one. */
static const struct {
    const char *getter;
    int position;
} name_arguments[] = {
    {"getattr", 1}, {"setattr", 1}, {"delattr", 1}, {"hasattr", 1}, {"methodcaller", 0},
};

static const char *const complaints[] = {
    [EXPOSURE_BLOCKLISTED] = "is on the blocklist",
    [EXPOSURE_MODULE] = "is a module that the profile does not allow",
    [EXPOSURE_UNLISTED] = "is outside the part of its package that the profile allows",
    [EXPOSURE_PRIVATE] = "is private to its module",
    [EXPOSURE_DANGEROUS] = FROM_DANGEROUS_MODULE,
};

/* Flags a refused member and returns 0; returns an open one. */
static int judge(struct follower *follower, int at, int member, enum rule rule)
{
    const struct origin *origin = &follower->origins.list[member];
    if (origin->exposure == EXPOSURE_OPEN)
        return member;
    if (origin->exposure == EXPOSURE_BLOCKLISTED)
        rule = RULE_BLOCKLIST_MEMBER;
    else if (origin->exposure == EXPOSURE_PRIVATE && rule == RULE_ATTRIBUTE_MODULE)
        rule = RULE_ATTRIBUTE_PRIVATE;
    if (follower->judging)
        scan_flag(follower->scan, rule, at, "'%s' %s", origin->path, complaints[origin->exposure]);
    return 0;
}

/* A listed name is refused as ever, unless the member is seen to be an allowed module's own. */
static int read_member(struct follower *follower, int at, int owner, PyObject *name, enum rule rule)
{
    int member = origin_of_member(&follower->origins, owner, name);
    const struct origin *origin = &follower->origins.list[member];
    const struct ast_checker *checker = follower->scan->checker;
    if (follower->judging && origin->exposure == EXPOSURE_OPEN && !origin->value &&
        checker->rules->module_attributes.count > 0 &&
        checker_lists(checker, name, LISTED_MODULE_ATTRIBUTE))
        flag_module_name(follower->scan, rule, at, name);
    return judge(follower, at, member, rule);
}

static int value_of_attribute(struct follower *follower, int at)
{
    PyObject *name = follower->tree->nodes[at].text;
    int owner = follower->values[at + 1];
    if (owner && checker_lists(follower->scan->checker, name, LISTED_ATTRIBUTE))
        return 0; /* flagged by its spelling */
    return read_member(follower, at, owner, name, RULE_ATTRIBUTE_MODULE);
}

static int value_of_import(struct follower *follower, int at)
{
    const struct node *node = &follower->tree->nodes[at];
    const char *dotted = name_text(node->text);
    int module = origin_of_import(&follower->origins, dotted, false);
    module = judge(follower, at, module, RULE_ATTRIBUTE_MODULE);
    if (grammar_get(node->object, KEY_ASNAME) || !strchr(dotted, '.'))
        return module;
    return origin_of_import(&follower->origins, dotted, true);
}

static void add_star(struct follower *follower, int module)
{
    for (size_t i = 0; i < follower->star_count; i++)
        if (follower->stars[i] == module)
            return;
    if (follower->origins.list[module].value)
        *ARRAY_PUSH(follower->stars, follower->star_count) = module;
}

static int value_of_alias(struct follower *follower, int at)
{
    const struct node *node = &follower->tree->nodes[at];
    const struct node *statement = tree_parent(follower->tree, at);
    if (statement->kind == KIND_IMPORT)
        return value_of_import(follower, at);
    int *module = &follower->values[node->parent];
    if (at == node->parent + 1 && node_number(statement, KEY_LEVEL) == 0) {
        *module = origin_of_import(&follower->origins, name_text(statement->text), false);
        *module = judge(follower, node->parent, *module, RULE_ATTRIBUTE_MODULE);
    }
    if (!*module)
        return 0;
    if (strcmp(name_text(node->text), "*") == 0) {
        add_star(follower, *module);
        return 0;
    }
    if (!checker_lists(follower->scan->checker, node->text, LISTED_ATTRIBUTE))
        return read_member(follower, at, *module, node->text, RULE_IMPORT_MEMBER);
    if (follower->judging)
        scan_flag(follower->scan, RULE_IMPORT_MEMBER, at, "the attribute '%s' is blocked",
                  name_text(node->text));
    return 0;
}

/* What a name that the snippet never binds stands for. */
static int unbound_value(struct follower *follower, PyObject *name)
{
    for (size_t i = follower->star_count; i-- > 0;) {
        int module = follower->stars[i];
        PyObject *loaded = follower->origins.list[module].value;
        if (PyDict_GetItemWithError(PyModule_GetDict(loaded), name) && module_exports(loaded, name))
            return origin_of_member(&follower->origins, module, name);
    }
    return checker_lists(follower->scan->checker, name, LISTED_GETTER)
               ? origin_of_builtin(&follower->origins, name)
               : 0;
}

static int value_of_name(struct follower *follower, int at)
{
    const struct mention *mention = &follower->scopes->mentions[at];
    const struct variable *variable = &follower->scopes->variables[mention->variable];
    int *held = &follower->held[mention->variable];
    if (mention->use != USE_READ)
        return 0;
    if (variable->kind != SCOPE_MODULE || variable->bound)
        return *held;
    if (!*held)
        *held = unbound_value(follower, variable->name);
    return judge(follower, at, *held, RULE_IMPORT_MEMBER);
}

static PyObject *getter_called(const struct follower *follower, int call)
{
    const struct node *callee = &follower->tree->nodes[call + 1];
    PyObject *name = follower->origins.list[follower->values[call + 1]].name;
    if (!name && callee->kind == KIND_ATTRIBUTE)
        name = callee->text;
    return checker_lists(follower->scan->checker, name, LISTED_GETTER) ? name : NULL;
}

static int value_of_call(struct follower *follower, int at)
{
    const struct tree *tree = follower->tree;
    PyObject *getter = getter_called(follower, at);
    if (!getter)
        return 0;
    int wanted = -1, position = 0, value = 0;
    for (size_t i = 0; i < ARRAY_LEN(name_arguments); i++)
        if (strcmp(name_arguments[i].getter, name_text(getter)) == 0)
            wanted = name_arguments[i].position;
    FOR_CHILDREN (child, tree, at) {
        if (tree->nodes[child].role != ROLE_ARGUMENT)
            continue;
        PyObject *text = position++ == wanted || wanted < 0 ? tree_string(tree, child) : NULL;
        if (!text)
            continue;
        if (follower->judging)
            literal_check_getter(follower->scan, at, getter, text);
        if (wanted == 1 && PyUnicode_IsIdentifier(text) &&
            !checker_lists(follower->scan->checker, text, LISTED_GETTER_NAME)) {
            int owner = follower->values[tree->nodes[at + 1].end];
            value = judge(follower, at, origin_of_member(&follower->origins, owner, text),
                          RULE_GETTER_LITERAL);
        }
    }
    return value;
}

/* Only a case's outermost pattern is known to be matched against the subject. */
static int value_of_class_pattern(struct follower *follower, int at)
{
    const struct ast_checker *checker = follower->scan->checker;
    const struct node *parent = tree_parent(follower->tree, at);
    PyObject *names = grammar_get(follower->tree->nodes[at].object, KEY_KWD_ATTRS);
    if (!checker->rules->match_patterns || parent->kind != KIND_CASE || !names)
        return 0;
    int subject = follower->values[parent->parent + 1];
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(names); i++) {
        PyObject *name = PyList_GET_ITEM(names, i);
        if (!checker_lists(checker, name, LISTED_ATTRIBUTE | LISTED_MODULE_ATTRIBUTE))
            judge(follower, at, origin_of_member(&follower->origins, subject, name),
                  RULE_PATTERN_ATTRIBUTE);
    }
    return 0;
}

static void assign_name(struct follower *follower, int target, int value)
{
    if (follower->tree->nodes[target].kind == KIND_NAME)
        follower->held[follower->scopes->mentions[target].variable] = follower->values[value];
}

static int length_of(const struct tree *tree, int at)
{
    int count = 0;
    FOR_CHILDREN (child, tree, at)
        count++;
    return tree->nodes[at].kind == KIND_SEQUENCE ? count : 0;
}

static int value_of_assignment(struct follower *follower, int at)
{
    const struct tree *tree = follower->tree;
    int value = tree_child(tree, at, ROLE_VALUE);
    if (!value)
        return 0;
    int length = length_of(tree, value);
    FOR_CHILDREN (target, tree, at) {
        if (tree->nodes[target].role != ROLE_TARGET)
            continue;
        assign_name(follower, target, value);
        if (length == 0 || length_of(tree, target) != length)
            continue;
        int item = value + 1;
        FOR_CHILDREN (part, tree, target) {
            assign_name(follower, part, item);
            item = tree->nodes[item].end;
        }
    }
    return follower->values[value];
}

static value_fn *const evaluators[KIND_COUNT] = {
    [KIND_ALIAS] = value_of_alias,       [KIND_ANN_ASSIGN] = value_of_assignment,
    [KIND_ASSIGN] = value_of_assignment, [KIND_ATTRIBUTE] = value_of_attribute,
    [KIND_CALL] = value_of_call,         [KIND_MATCH_CLASS] = value_of_class_pattern,
    [KIND_NAME] = value_of_name,         [KIND_WALRUS] = value_of_assignment,
};

static void evaluate(struct follower *follower, int at)
{
    value_fn *evaluator = evaluators[follower->tree->nodes[at].kind];
    const struct mention *mention = &follower->scopes->mentions[at];
    if (evaluator)
        follower->values[at] = evaluator(follower, at);
    if (mention->use == USE_BIND)
        follower->held[mention->variable] = follower->values[at];
}

/* Each node after its children. */
static void evaluate_all(struct follower *follower)
{
    const struct node *nodes = follower->tree->nodes;
    for (int leaf = 1; leaf < follower->tree->count; leaf++)
        for (int at = leaf; at > 0 && nodes[at].end == leaf + 1; at = nodes[at].parent)
            evaluate(follower, at);
}

void follow_check(struct scan *scan, const struct scopes *scopes)
{
    struct follower follower = {.scan = scan,
                                .tree = &scan->tree,
                                .scopes = scopes,
                                .values = xcalloc((size_t)scan->tree.count, sizeof(int)),
                                .held = xcalloc(scopes->variable_count, sizeof(int))};
    origins_init(&follower.origins, scan->checker->policy);
    if (scopes->count > 1)
        evaluate_all(&follower);
    follower.judging = true;
    evaluate_all(&follower);
    origins_free(&follower.origins);
    free(follower.values);
    free(follower.held);
    free(follower.stars);
}
