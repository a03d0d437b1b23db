#include "guest/ast/spelling.h"

#include "guest/ast/literals.h"

typedef void visit_fn(struct scan *scan, int at);

static bool follows(const struct scan *scan)
{
    return scan->checker->rules->follow_bindings;
}

void flag_name(struct scan *scan, int at)
{
    scan_flag(scan, RULE_NAME_BLOCKED, at, "the name '%s' is blocked",
              name_text(scan->tree.nodes[at].text));
}

void flag_module_name(struct scan *scan, enum rule rule, int at, PyObject *name)
{
    scan_flag(scan, rule, at, "the attribute '%s' is named after a blocked module",
              name_text(name));
}

static void check_module(struct scan *scan, int at, PyObject *module)
{
    if (!policy_admits_import(scan->checker->policy, name_text(module)))
        scan_flag(scan, RULE_IMPORT_BLOCKED, at, "import of '%s' is not allowed",
                  name_text(module));
}

static void visit_import(struct scan *scan, int at)
{
    FOR_CHILDREN (alias, &scan->tree, at)
        check_module(scan, at, scan->tree.nodes[alias].text);
}

static void visit_import_from(struct scan *scan, int at)
{
    const struct node *node = &scan->tree.nodes[at];
    if (!node->text || (follows(scan) && node_number(node, KEY_LEVEL) > 0))
        scan_flag(scan, RULE_IMPORT_BLOCKED, at, "a relative import is not allowed");
    else
        check_module(scan, at, node->text);
}

static void visit_name(struct scan *scan, int at)
{
    if (!follows(scan) && checker_lists(scan->checker, scan->tree.nodes[at].text, LISTED_NAME))
        flag_name(scan, at);
}

/* Whether the expression is exactly this dotted name. */
static bool spells(const struct tree *tree, int at, const char *dotted)
{
    for (size_t len = strlen(dotted);; at++) {
        const struct node *node = &tree->nodes[at];
        if (node->kind != KIND_NAME && node->kind != KIND_ATTRIBUTE)
            return false;
        const char *part = name_text(node->text);
        size_t part_len = strlen(part);
        if (part_len > len || memcmp(dotted + len - part_len, part, part_len) != 0)
            return false;
        len -= part_len;
        if (node->kind == KIND_NAME)
            return len == 0;
        if (len == 0 || dotted[--len] != '.')
            return false;
    }
}

static const char *spelled_entry(const struct tree *tree, int at, const struct strlist *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (spells(tree, at, list->items[i]))
            return list->items[i];
    return NULL;
}

static void visit_attribute(struct scan *scan, int at)
{
    const struct ast_checker *checker = scan->checker;
    PyObject *name = scan->tree.nodes[at].text;
    if (checker_lists(checker, name, LISTED_ATTRIBUTE))
        scan_flag(scan, RULE_ATTRIBUTE_BLOCKED, at, "the attribute '%s' is blocked",
                  name_text(name));
    if (follows(scan))
        return;
    if (checker_lists(checker, name, LISTED_MODULE_ATTRIBUTE))
        flag_module_name(scan, RULE_ATTRIBUTE_MODULE, at, name);
    if (!checker_lists(checker, name, LISTED_BLOCKLIST_END))
        return;
    const char *entry = spelled_entry(&scan->tree, at, &checker->policy->profile.blocklist);
    if (!entry)
        entry = spelled_entry(&scan->tree, at, &checker->policy->rules.modules.blocklist);
    if (entry)
        scan_flag(scan, RULE_BLOCKLIST_MEMBER, at, "'%s' is on the blocklist", entry);
}

static void check_method_call(struct scan *scan, int at)
{
    const struct ast_checker *checker = scan->checker;
    const struct node *method = &scan->tree.nodes[at + 1], *owner = method + 1;
    if (owner->kind == KIND_CONSTANT && strcmp(name_text(method->text), "format") == 0)
        literal_check_sql(scan, at, owner->text);
    const char *entry = checker_lists(checker, method->text, LISTED_CALL_END)
                            ? spelled_entry(&scan->tree, at + 1, &checker->rules->calls)
                            : NULL;
    if (entry)
        scan_flag(scan, RULE_CALL_BLOCKED, at + 1, "a call of '%s' is blocked", entry);
    else if (owner->kind == KIND_NAME && checker_lists(checker, owner->text, LISTED_CALL_MODULE))
        scan_flag(scan, RULE_CALL_BLOCKED, at + 1, "a call of '%s.%s' is blocked",
                  name_text(owner->text), name_text(method->text));
}

static void visit_call(struct scan *scan, int at)
{
    const struct tree *tree = &scan->tree;
    const struct node *callee = &tree->nodes[at + 1];
    if (callee->kind == KIND_ATTRIBUTE)
        check_method_call(scan, at);
    if (follows(scan) || (callee->kind != KIND_ATTRIBUTE && callee->kind != KIND_NAME) ||
        !checker_lists(scan->checker, callee->text, LISTED_GETTER))
        return;
    FOR_CHILDREN (child, tree, at)
        if (tree->nodes[child].role == ROLE_ARGUMENT && tree_string(tree, child))
            literal_check_getter(scan, at, callee->text, tree_string(tree, child));
}

static void visit_subscript(struct scan *scan, int at)
{
    int slice = tree_child(&scan->tree, at, ROLE_SLICE);
    PyObject *key = tree_string(&scan->tree, slice);
    if (checker_lists(scan->checker, key, LISTED_SUBSCRIPT))
        scan_flag(scan, RULE_SUBSCRIPT_BLOCKED, slice, "the key '%s' is blocked", name_text(key));
}

static void visit_fstring(struct scan *scan, int at)
{
    const struct tree *tree = &scan->tree;
    bool has_field = false;
    FOR_CHILDREN (child, tree, at)
        has_field |= tree->nodes[child].kind == KIND_FIELD;
    size_t before = scan->finding_count;
    FOR_CHILDREN (child, tree, at)
        if (has_field && scan->finding_count == before)
            literal_check_sql(scan, at, tree_string(tree, child));
}

static void visit_bin_op(struct scan *scan, int at)
{
    PyObject *left = tree_string(&scan->tree, at + 1);
    if (left && node_kind_at(&scan->tree.nodes[at], KEY_OP) == KIND_MOD)
        literal_check_sql(scan, at, left);
}

static void check_pattern_name(struct scan *scan, int at, PyObject *name)
{
    if (checker_lists(scan->checker, name, LISTED_ATTRIBUTE | LISTED_MODULE_ATTRIBUTE))
        scan_flag(scan, RULE_PATTERN_ATTRIBUTE, at,
                  "a class pattern reads the blocked attribute '%s'", name_text(name));
}

static void visit_match_class(struct scan *scan, int at)
{
    PyObject *names = grammar_get(scan->tree.nodes[at].object, KEY_KWD_ATTRS);
    if (!scan->checker->rules->match_patterns || !names)
        return;
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(names); i++)
        check_pattern_name(scan, at, PyList_GET_ITEM(names, i));
}

/* A class's __match_args__ names the attributes that its patterns read by position. */
static void visit_assignment(struct scan *scan, int at)
{
    const struct tree *tree = &scan->tree;
    int names = scan->checker->rules->match_patterns ? tree_child(tree, at, ROLE_VALUE) : 0;
    if (!names || tree->nodes[names].kind != KIND_SEQUENCE)
        return;
    bool for_patterns = false;
    FOR_CHILDREN (target, tree, at)
        for_patterns |= strcmp(name_text(tree->nodes[target].text), "__match_args__") == 0;
    FOR_CHILDREN (name, tree, names)
        if (for_patterns)
            check_pattern_name(scan, name, tree_string(tree, name));
}

static visit_fn *const visitors[KIND_COUNT] = {
    [KIND_ANN_ASSIGN] = visit_assignment,
    [KIND_ASSIGN] = visit_assignment,
    [KIND_ATTRIBUTE] = visit_attribute,
    [KIND_BIN_OP] = visit_bin_op,
    [KIND_CALL] = visit_call,
    [KIND_CONSTANT] = literal_check_constant,
    [KIND_FSTRING] = visit_fstring,
    [KIND_IMPORT] = visit_import,
    [KIND_IMPORT_FROM] = visit_import_from,
    [KIND_MATCH_CLASS] = visit_match_class,
    [KIND_NAME] = visit_name,
    [KIND_SUBSCRIPT] = visit_subscript,
};

void spelling_check(struct scan *scan)
{
    for (int at = 0; at < scan->tree.count; at++) {
        visit_fn *visit = visitors[scan->tree.nodes[at].kind];
        if (visit)
            visit(scan, at);
    }
}
