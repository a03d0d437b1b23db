#include "guest/ast/scopes.h"

#include "base/alloc.h"

/* Scope 0 is the module. The others are runs of nodes, nested, in the order of their starts. */
struct scope {
    enum scope_kind kind;
    int start;
    int end;
    int outer;
    int host; /* where := binds: the nearest scope that is no comprehension */
    int variables;
};

static int add_variable(struct scopes *scopes, int scope, PyObject *name, int global)
{
    int number = (int)scopes->variable_count;
    *ARRAY_PUSH(scopes->variables, scopes->variable_count) =
        (struct variable){.name = name,
                          .kind = scopes->list[scope].kind,
                          .global = global ? global : number,
                          .scope = scope,
                          .next = scopes->list[scope].variables,
                          .innermost = number};
    scopes->list[scope].variables = number;
    *name_table_put(&scopes->names, scope, name) = number;
    return number;
}

static int variable_in(struct scopes *scopes, int scope, PyObject *name)
{
    int found = name_table_get(&scopes->names, scope, name);
    if (found)
        return found;
    int global = scope ? name_table_get(&scopes->names, 0, name) : 0;
    if (!global)
        global = add_variable(scopes, 0, name, 0);
    return scope ? add_variable(scopes, scope, name, global) : global;
}

/* Defaults, annotations, decorators, bases and the first iterable all lie before the start. */
static void plan_scopes(const struct tree *tree, int at, int *opened_by)
{
    const struct node *node = &tree->nodes[at];
    int start = 0;
    if (node->kind == KIND_FUNCTION || node->kind == KIND_LAMBDA || node->kind == KIND_CLASS)
        start = tree_child(tree, at, ROLE_BODY);
    else if (node->kind == KIND_COMPREHENSION)
        start = tree_child(tree, at + 1, ROLE_TARGET);
    if (start)
        opened_by[start] = at;
}

static int open_scope(struct scopes *scopes, int outer, enum scope_kind kind, int start, int end)
{
    int number = (int)scopes->count;
    int host = kind == SCOPE_COMPREHENSION ? scopes->list[outer].host : number;
    *ARRAY_PUSH(scopes->list, scopes->count) =
        (struct scope){.kind = kind, .start = start, .end = end, .outer = outer, .host = host};
    return number;
}

static void bind(struct scopes *scopes, int scope, int at, PyObject *name)
{
    scopes->mentions[at] = (struct mention){variable_in(scopes, scope, name), USE_BIND};
}

static int open_body(struct scopes *scopes, const struct tree *tree, int outer, int owner, int at)
{
    const struct node *node = &tree->nodes[owner];
    enum scope_kind kind = node->kind == KIND_CLASS           ? SCOPE_CLASS
                           : node->kind == KIND_COMPREHENSION ? SCOPE_COMPREHENSION
                                                              : SCOPE_FUNCTION;
    int scope = open_scope(scopes, outer, kind, at, node->end);
    int parameters = kind == SCOPE_FUNCTION ? tree_child(tree, owner, ROLE_ARGUMENT) : 0;
    if (parameters)
        FOR_CHILDREN (child, tree, parameters)
            if (tree->nodes[child].kind == KIND_ARG)
                variable_in(scopes, scope, tree->nodes[child].text);
    return scope;
}

static void bind_alias(struct scopes *scopes, int scope, int at, const struct node *node)
{
    PyObject *name = grammar_get(node->object, KEY_ASNAME);
    if (name) {
        bind(scopes, scope, at, name);
        return;
    }
    const char *dotted = name_text(node->text);
    name = PyUnicode_FromStringAndSize(dotted, (Py_ssize_t)strcspn(dotted, "."));
    if (name && dotted[0] != '*')
        bind(scopes, scope, at, name);
    Py_XDECREF(name);
}

static void declare_outside(struct scopes *scopes, int scope, const struct node *node)
{
    PyObject *names = grammar_get(node->object, KEY_NAMES);
    for (Py_ssize_t i = 0; scope && names && i < PyList_GET_SIZE(names); i++) {
        int variable = variable_in(scopes, scope, PyList_GET_ITEM(names, i));
        scopes->variables[variable].declared =
            node->kind == KIND_GLOBAL ? DECLARED_GLOBAL : DECLARED_NONLOCAL;
    }
}

static void mention_name(struct scopes *scopes, const struct tree *tree, int scope, int at)
{
    const struct node *node = &tree->nodes[at];
    enum kind context = node_kind_at(node, KEY_CTX);
    if (context != KIND_STORE && context != KIND_DEL) {
        scopes->mentions[at] = (struct mention){variable_in(scopes, 0, node->text), USE_READ};
        return;
    }
    if (tree_parent(tree, at)->kind == KIND_WALRUS)
        scope = scopes->list[scope].host;
    bind(scopes, scope, at, node->text);
    if (context == KIND_DEL)
        scopes->mentions[at].use = USE_DELETE;
}

static void mention(struct scopes *scopes, const struct tree *tree, int scope, int at)
{
    const struct node *node = &tree->nodes[at];
    switch (node->kind) {
    case KIND_NAME:
        mention_name(scopes, tree, scope, at);
        break;
    case KIND_ALIAS:
        bind_alias(scopes, scope, at, node);
        break;
    case KIND_GLOBAL:
    case KIND_NONLOCAL:
        declare_outside(scopes, scope, node);
        break;
    case KIND_CAPTURE:
    case KIND_CLASS:
    case KIND_FUNCTION:
    case KIND_HANDLER:
    case KIND_TYPE_PARAM:
        if (node->text)
            bind(scopes, scope, at, node->text);
        break;
    default:
        break;
    }
}

/* Finds the scopes and what each binds. A name that is read gets its global, for now. */
static void declare(struct scopes *scopes, const struct tree *tree)
{
    int *opened_by = xcalloc((size_t)tree->count, sizeof *opened_by);
    int scope = 0;
    for (int at = 0; at < tree->count; at++) {
        while (at >= scopes->list[scope].end)
            scope = scopes->list[scope].outer;
        if (opened_by[at])
            scope = open_body(scopes, tree, scope, opened_by[at], at);
        else if (tree->nodes[at].role == ROLE_TYPE_PARAM && scopes->list[scope].kind != SCOPE_TYPES)
            scope = open_scope(scopes, scope, SCOPE_TYPES, at, tree_parent(tree, at)->end);
        plan_scopes(tree, at, opened_by);
        mention(scopes, tree, scope, at);
    }
    free(opened_by);
}

static void enter(struct scopes *scopes, int scope)
{
    struct variable *variables = scopes->variables;
    for (int v = scopes->list[scope].variables; v; v = variables[v].next) {
        if (variables[v].declared == DECLARED_NONLOCAL)
            continue;
        variables[v].hidden = variables[variables[v].global].innermost;
        variables[variables[v].global].innermost = v;
    }
}

static void leave(struct scopes *scopes, int scope)
{
    struct variable *variables = scopes->variables;
    for (int v = scopes->list[scope].variables; v; v = variables[v].next)
        if (variables[v].declared != DECLARED_NONLOCAL)
            variables[variables[v].global].innermost = variables[v].hidden;
}

static int visible(const struct scopes *scopes, int scope, int global)
{
    const struct variable *variables = scopes->variables;
    if (scopes->list[scope].kind == SCOPE_TYPES)
        scope = scopes->list[scope].outer;
    int v = variables[global].innermost;
    while (variables[v].kind == SCOPE_CLASS && variables[v].scope != scope)
        v = variables[v].hidden;
    return variables[v].declared == DECLARED_GLOBAL ? global : v;
}

/* Keeping each name's innermost variable at hand makes a lookup independent of the depth. */
static void resolve(struct scopes *scopes, const struct tree *tree)
{
    int scope = 0, next = 1;
    for (int at = 0; at < tree->count; at++) {
        for (; at >= scopes->list[scope].end; scope = scopes->list[scope].outer)
            leave(scopes, scope);
        if (next < (int)scopes->count && scopes->list[next].start == at) {
            scope = next++;
            enter(scopes, scope);
        }
        struct mention *found = &scopes->mentions[at];
        if (!found->variable)
            continue;
        found->variable = visible(scopes, scope, scopes->variables[found->variable].global);
        struct variable *variable = &scopes->variables[found->variable];
        variable->bound |= found->use == USE_BIND;
        variable->defined |=
            tree->nodes[at].kind == KIND_FUNCTION || tree->nodes[at].kind == KIND_CLASS;
    }
}

void scopes_build(struct scopes *scopes, const struct tree *tree)
{
    *scopes = (struct scopes){.mentions = xcalloc((size_t)tree->count, sizeof *scopes->mentions)};
    *ARRAY_PUSH(scopes->variables, scopes->variable_count) = (struct variable){0};
    open_scope(scopes, 0, SCOPE_MODULE, 0, tree->count);
    declare(scopes, tree);
    resolve(scopes, tree);
}

void scopes_free(struct scopes *scopes)
{
    name_table_free(&scopes->names);
    free(scopes->mentions);
    free(scopes->variables);
    free(scopes->list);
}
