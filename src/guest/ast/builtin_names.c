#include "guest/ast/builtin_names.h"

#include "base/text.h"
#include "guest/ast/origins.h"
#include "guest/ast/spelling.h"

/* A set of variables, one bit each. Past the 64th, a variable is never known to be bound. */
typedef uint64_t set;
#define SET_SIZE 64
#define EVERYTHING (~(set)0)

/* A node whose children are being walked. Where they are alternatives, each is an arm. */
struct frame {
    int node;
    enum role role; /* of the last child */
    bool forked;
    set base;   /* bound at the start of each arm */
    set merged; /* bound at the end of every finished arm */
};

struct flow {
    const struct tree *tree;
    const struct scopes *scopes;
    set *bits; /* for each variable */
    int tracked[SET_SIZE];
    int tracked_count;
    set *deleted; /* for each node: what may be unbound within it */
    set *before;  /* for each node: what is surely bound when it starts */
    set bound;
};

static bool is_suspect(const struct scan *scan, const struct scopes *scopes, int at)
{
    const struct mention *mention = &scopes->mentions[at];
    const struct variable *variable = &scopes->variables[mention->variable];
    const struct node *node = &scan->tree.nodes[at];
    if (node->kind != KIND_NAME || variable->kind > SCOPE_CLASS ||
        !checker_lists(scan->checker, node->text, LISTED_NAME))
        return false;
    if (mention->use == USE_READ || tree_parent(&scan->tree, at)->kind == KIND_AUG_ASSIGN)
        return true;
    /* The interpreter itself reads a module's __builtins__ and its like. */
    return variable->kind == SCOPE_MODULE && text_starts_with(name_text(node->text), "__");
}

static void track(struct flow *flow, int variable)
{
    if (flow->bits[variable] || flow->tracked_count == SET_SIZE)
        return;
    flow->bits[variable] = (set)1 << flow->tracked_count;
    flow->tracked[flow->tracked_count++] = variable;
}

static set bit_at(const struct flow *flow, int at)
{
    return flow->bits[flow->scopes->mentions[at].variable];
}

static void find_deletions(struct flow *flow)
{
    for (int at = flow->tree->count - 1; at > 0; at--) {
        const struct node *node = &flow->tree->nodes[at];
        if (flow->scopes->mentions[at].use == USE_DELETE || node->kind == KIND_HANDLER)
            flow->deleted[at] |= bit_at(flow, at);
        flow->deleted[node->parent] |= flow->deleted[at];
    }
}

static bool starts_arm(enum kind parent, const struct frame *frame, enum role role, bool is_first)
{
    bool changed = is_first || role != frame->role;
    switch (parent) {
    case KIND_FOR:
        return changed && (role == ROLE_TARGET || role == ROLE_ELSE);
    case KIND_IF:
    case KIND_WHILE:
        return changed && (role == ROLE_BODY || role == ROLE_ELSE);
    case KIND_TRY:
        return is_first || role == ROLE_HANDLER || (changed && role == ROLE_FINALLY);
    case KIND_MATCH:
        return role == ROLE_CASE;
    case KIND_BOOL_OP:
        return !is_first && !frame->forked;
    case KIND_COMPREHENSION:
        return is_first;
    case KIND_CLASS:
    case KIND_FUNCTION:
    case KIND_LAMBDA:
        return changed && role == ROLE_BODY;
    default:
        return false;
    }
}

static void start_child(struct flow *flow, struct frame *frame, int at)
{
    enum kind parent = flow->tree->nodes[frame->node].kind;
    enum role role = flow->tree->nodes[at].role;
    if (starts_arm(parent, frame, role, at == frame->node + 1)) {
        /* A later turn of a loop, or a handler, can follow any deletion within. */
        bool again = parent == KIND_FOR || parent == KIND_WHILE || parent == KIND_TRY;
        if (frame->forked)
            frame->merged &= flow->bound;
        else
            frame->base = flow->bound & ~(again ? flow->deleted[frame->node] : 0);
        frame->forked = true;
        flow->bound = parent == KIND_FUNCTION || parent == KIND_LAMBDA ? 0 : frame->base;
    }
    frame->role = role;
}

static set star_bindings(const struct flow *flow, int at)
{
    const struct tree *tree = flow->tree;
    PyObject *module = strcmp(name_text(tree->nodes[at].text), "*") == 0
                           ? loaded_module(name_text(tree_parent(tree, at)->text))
                           : NULL;
    set bound = 0;
    for (int i = 0; module && i < flow->tracked_count; i++) {
        const struct variable *variable = &flow->scopes->variables[flow->tracked[i]];
        if (variable->kind == SCOPE_MODULE && module_exports(module, variable->name))
            bound |= (set)1 << i;
    }
    return bound;
}

/* Whether the last case of a match is a bare name or `_`, with no guard. */
static bool matches_anything(const struct tree *tree, int match)
{
    int last = match;
    FOR_CHILDREN (child, tree, match)
        last = child;
    const struct node *pattern = &tree->nodes[last + 1];
    return strcmp(Py_TYPE(pattern->object)->tp_name, "MatchAs") == 0 && pattern->end == last + 2 &&
           tree->nodes[last + 2].role == ROLE_BODY;
}

static set after_arms(const struct flow *flow, const struct frame *frame)
{
    set every = frame->merged & flow->bound;
    switch (flow->tree->nodes[frame->node].kind) {
    case KIND_IF:
        return frame->role == ROLE_ELSE ? every : every & frame->base;
    case KIND_TRY:
        if (frame->role == ROLE_FINALLY)
            return flow->bound | (frame->merged & ~flow->deleted[frame->node]);
        return every;
    case KIND_MATCH:
        return matches_anything(flow->tree, frame->node) ? every : every & frame->base;
    default:
        return frame->base & ~flow->deleted[frame->node];
    }
}

static void finish(struct flow *flow, const struct frame *frame)
{
    const struct tree *tree = flow->tree;
    int at = frame->node, parent = tree->nodes[at].parent;
    enum kind kind = tree->nodes[at].kind;
    if (frame->forked)
        flow->bound = after_arms(flow, frame);
    bool only_annotated =
        tree->nodes[parent].kind == KIND_ANN_ASSIGN && !tree_child(tree, parent, ROLE_VALUE);
    if (kind == KIND_JUMP)
        flow->bound = EVERYTHING; /* no path goes on from here */
    else if (kind == KIND_HANDLER || flow->scopes->mentions[at].use == USE_DELETE)
        flow->bound &= ~bit_at(flow, at);
    else if (flow->scopes->mentions[at].use == USE_BIND && !only_annotated)
        flow->bound |= bit_at(flow, at);
    else if (kind == KIND_ALIAS)
        flow->bound |= star_bindings(flow, at);
}

static void follow_paths(struct flow *flow)
{
    const struct tree *tree = flow->tree;
    struct frame *frames = NULL;
    size_t depth = 0;
    for (int at = 0; at <= tree->count; at++) {
        while (depth > 0 && at >= tree->nodes[frames[depth - 1].node].end)
            finish(flow, &frames[--depth]);
        if (at == tree->count)
            break;
        if (depth > 0)
            start_child(flow, &frames[depth - 1], at);
        flow->before[at] = flow->bound;
        if (tree->nodes[at].kind == KIND_HANDLER)
            flow->bound |= bit_at(flow, at);
        *ARRAY_PUSH(frames, depth) = (struct frame){.node = at, .merged = EVERYTHING};
    }
    free(frames);
}

/* A function's body also sees what the module has bound by the time that it can first be called:
 * for a def, when the module next mentions any function or class of its own. */
static void add_globals_to_functions(struct flow *flow)
{
    const struct tree *tree = flow->tree;
    int *holder = xcalloc((size_t)tree->count, sizeof *holder); /* the outermost function */
    for (int at = 1; at < tree->count; at++) {
        const struct node *node = &tree->nodes[at];
        enum kind parent = tree->nodes[node->parent].kind;
        holder[at] = holder[node->parent];
        if (!holder[at] && node->role == ROLE_BODY &&
            (parent == KIND_FUNCTION || parent == KIND_LAMBDA))
            holder[at] = node->parent;
    }
    set at_next_mention = flow->bound;
    for (int at = tree->count - 1; at > 0; at--) {
        const struct mention *mention = &flow->scopes->mentions[at];
        if (holder[at])
            continue;
        if (mention->use == USE_READ && flow->scopes->variables[mention->variable].defined)
            at_next_mention = flow->before[at];
        if (tree->nodes[at].kind == KIND_FUNCTION)
            flow->before[at] |= at_next_mention;
    }
    for (int at = 1; at < tree->count; at++)
        if (holder[at])
            flow->before[at] |= flow->before[holder[at]] & ~flow->deleted[0];
    free(holder);
}

void builtin_names_check(struct scan *scan, const struct scopes *scopes)
{
    size_t count = (size_t)scan->tree.count;
    int *suspects = NULL;
    size_t suspect_count = 0;
    for (int at = 0; at < scan->tree.count; at++)
        if (is_suspect(scan, scopes, at))
            *ARRAY_PUSH(suspects, suspect_count) = at;
    if (suspect_count == 0)
        return;

    struct flow flow = {.tree = &scan->tree,
                        .scopes = scopes,
                        .bits = xcalloc(scopes->variable_count, sizeof(set)),
                        .deleted = xcalloc(count, sizeof(set)),
                        .before = xcalloc(count, sizeof(set))};
    for (size_t i = 0; i < suspect_count; i++) {
        int variable = scopes->mentions[suspects[i]].variable;
        track(&flow, scopes->variables[variable].global);
        track(&flow, variable);
    }
    find_deletions(&flow);
    follow_paths(&flow);
    add_globals_to_functions(&flow);
    for (size_t i = 0; i < suspect_count; i++) {
        int at = suspects[i];
        int global = scopes->variables[scopes->mentions[at].variable].global;
        if (!(flow.before[at] & (bit_at(&flow, at) | flow.bits[global])))
            flag_name(scan, at);
    }
    free(flow.bits);
    free(flow.deleted);
    free(flow.before);
    free(suspects);
}
