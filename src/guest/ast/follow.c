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

#define EVERY_ARGUMENT (-1)

/* Whose attribute a getter reads. */
enum subject {
    SUBJECT_UNKNOWN,
    SUBJECT_FIRST, /* its first argument's */
    SUBJECT_OWNER, /* that of the object whose method it is; read from a class, as above */
    SUBJECT_LATER, /* that of what its result is called with */
};

static const struct getter {
    const char *name;
    int position; /* of the argument that names the attribute */
    enum subject subject;
} getters[] = {
    {"getattr", 1, SUBJECT_FIRST},
    {"setattr", 1, SUBJECT_FIRST},
    {"delattr", 1, SUBJECT_FIRST},
    {"hasattr", 1, SUBJECT_FIRST},
    {"__getattribute__", EVERY_ARGUMENT, SUBJECT_OWNER},
    {"attrgetter", EVERY_ARGUMENT, SUBJECT_LATER},
    {"methodcaller", 0, SUBJECT_LATER},
    {NULL, EVERY_ARGUMENT, SUBJECT_UNKNOWN},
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

/* A getter goes by its name, whatever it is read from. */
static int getter_named(struct follower *follower, PyObject *name)
{
    return checker_lists(follower->scan->checker, name, LISTED_GETTER)
               ? origin_of_root(&follower->origins, OWNER_BUILTINS, name)
               : 0;
}

static int member_of(struct follower *follower, int owner, PyObject *name)
{
    return owner ? origin_of_member(&follower->origins, owner, name) : getter_named(follower, name);
}

/* A listed name is refused as ever, unless the member is seen to be an allowed module's own. */
static int read_member(struct follower *follower, int at, int owner, PyObject *name, enum rule rule)
{
    int member = member_of(follower, owner, name);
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
    int builtin = origin_of_builtin(&follower->origins, name);
    return builtin ? builtin : getter_named(follower, name);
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

/* The member that a string names, unless it is flagged as one of that listing. */
static int read_by_string(struct follower *follower, int at, int owner, PyObject *text, int listing,
                          enum rule rule)
{
    if (!PyUnicode_IsIdentifier(text) || checker_lists(follower->scan->checker, text, listing))
        return 0;
    return judge(follower, at, member_of(follower, owner, text), rule);
}

static int read_by_getter(struct follower *follower, int at, int owner, PyObject *text)
{
    return read_by_string(follower, at, owner, text, LISTED_GETTER_NAME, RULE_GETTER_LITERAL);
}

static int first_argument(const struct follower *follower, int call)
{
    int argument = tree_child(follower->tree, call, ROLE_ARGUMENT);
    return argument ? follower->values[argument] : 0;
}

static int call_getter(struct follower *follower, int at, struct origin callee)
{
    const struct getter *getter = getters;
    while (getter->name && strcmp(getter->name, name_text(callee.name)) != 0)
        getter++;
    int position = -1, value = 0;
    FOR_CHILDREN (child, follower->tree, at) {
        PyObject *text = tree_string(follower->tree, child);
        if (follower->tree->nodes[child].role != ROLE_ARGUMENT)
            continue;
        if ((++position != getter->position && getter->position != EVERY_ARGUMENT) || !text)
            continue;
        if (follower->judging)
            literal_check_getter(follower->scan, at, callee.name, text);
        if (getter->subject == SUBJECT_LATER && PyUnicode_IsIdentifier(text))
            value = origin_of_root(&follower->origins, OWNER_ACCESSORS, text);
        else if (getter->subject == SUBJECT_OWNER && position == 0)
            value = read_by_getter(follower, at, callee.owner > 0 ? callee.owner : 0, text);
        else if (getter->subject == SUBJECT_OWNER || getter->subject == SUBJECT_FIRST)
            value = read_by_getter(follower, at, first_argument(follower, at), text);
    }
    return value;
}

/* Two builtins give a namespace: globals(), and vars(x), which is x.__dict__. */
static int call_builtin(struct follower *follower, int at, const struct origin *callee)
{
    if (strcmp(callee->path, "globals") == 0)
        return origin_of_root(&follower->origins, OWNER_GLOBALS, callee->name);
    if (strcmp(callee->path, "vars") != 0)
        return 0;
    PyObject *name = PyUnicode_FromString("__dict__");
    int value = name ? member_of(follower, first_argument(follower, at), name) : 0;
    Py_XDECREF(name);
    return value;
}

static int value_of_call(struct follower *follower, int at)
{
    /* A copy, since the list grows. */
    struct origin callee = follower->origins.list[follower->values[at + 1]];
    if (callee.owner == OWNER_ACCESSORS)
        return read_by_getter(follower, at, first_argument(follower, at), callee.name);
    if (!callee.name && follower->tree->nodes[at + 1].kind == KIND_ATTRIBUTE)
        callee.name = follower->tree->nodes[at + 1].text;
    if (checker_lists(follower->scan->checker, callee.name, LISTED_GETTER))
        return call_getter(follower, at, callee);
    return callee.owner == OWNER_BUILTINS ? call_builtin(follower, at, &callee) : 0;
}

/* A literal key of a namespace is a name in it. */
static int value_of_subscript(struct follower *follower, int at)
{
    int slice = tree_child(follower->tree, at, ROLE_SLICE);
    PyObject *key = tree_string(follower->tree, slice);
    const struct origin *table = &follower->origins.list[follower->values[at + 1]];
    if (key && table->owner == OWNER_GLOBALS)
        return follower->held[name_table_get(&follower->scopes->names, 0, key)];
    if (!key || table->owner <= 0 || strcmp(name_text(table->name), "__dict__") != 0)
        return 0;
    return read_by_string(follower, slice, table->owner, key, LISTED_SUBSCRIPT,
                          RULE_ATTRIBUTE_MODULE);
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
    [KIND_NAME] = value_of_name,         [KIND_SUBSCRIPT] = value_of_subscript,
    [KIND_WALRUS] = value_of_assignment,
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
