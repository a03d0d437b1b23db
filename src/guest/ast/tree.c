#include "guest/ast/tree.h"

#include "base/alloc.h"

struct waiting {
    PyObject *object;
    const struct node_type *type;
    const struct node_field *field;
    int parent;
};

struct stack {
    struct waiting *items;
    size_t count;
    size_t capacity;
};

/* Lists also hold None and names, which are not nodes. */
static void push(struct stack *stack, PyObject *object, const struct node_field *field, int parent)
{
    const struct node_type *type = grammar_type_of(object);
    if (!type)
        return;
    if (stack->count == stack->capacity) {
        stack->capacity = stack->capacity * 2 + 32;
        stack->items = xrealloc(stack->items, stack->capacity * sizeof *stack->items);
    }
    stack->items[stack->count++] =
        (struct waiting){.object = object, .type = type, .field = field, .parent = parent};
}

/* Last first, so that they come off the stack in order. */
static bool push_children(struct stack *stack, const struct node_type *type, struct node *node,
                          int at)
{
    PyObject *attributes = grammar_attributes(node->object);
    if (!attributes)
        return false;
    for (size_t i = type->field_count; i-- > 0;) {
        const struct node_field *field = &type->fields[i];
        PyObject *value = PyDict_GetItemWithError(attributes, field->name);
        if (!value || value == Py_None)
            continue;
        if (PyUnicode_CheckExact(value))
            node->text = value;
        else if (PyList_CheckExact(value))
            for (Py_ssize_t item = PyList_GET_SIZE(value); item-- > 0;)
                push(stack, PyList_GET_ITEM(value, item), field, at);
        else
            push(stack, value, field, at);
    }
    return true;
}

bool tree_build(struct tree *tree, PyObject *root)
{
    *tree = (struct tree){0};
    if (!grammar_prepare())
        return false;
    struct stack stack = {0};
    push(&stack, root, NULL, 0);
    bool ok = stack.count > 0;
    if (!ok)
        PyErr_SetString(PyExc_TypeError, "not a syntax tree");
    for (int capacity = 0; ok && stack.count > 0; tree->count++) {
        if (tree->count == capacity) {
            capacity = capacity * 2 + 32;
            tree->nodes = xrealloc(tree->nodes, (size_t)capacity * sizeof *tree->nodes);
        }
        struct waiting next = stack.items[--stack.count];
        struct node *node = &tree->nodes[tree->count];
        *node = (struct node){.object = next.object,
                              .field = next.field,
                              .parent = next.parent,
                              .end = tree->count + 1,
                              .kind = next.type->kind,
                              .role = next.field ? next.field->role : ROLE_OTHER};
        ok = push_children(&stack, next.type, node, tree->count);
    }
    free(stack.items);
    for (int at = tree->count - 1; at > 0; at--) {
        struct node *parent = &tree->nodes[tree->nodes[at].parent];
        if (parent->end < tree->nodes[at].end)
            parent->end = tree->nodes[at].end;
    }
    return ok;
}

void tree_free(struct tree *tree)
{
    free(tree->nodes);
    *tree = (struct tree){0};
}

int tree_child(const struct tree *tree, int parent, enum role role)
{
    FOR_CHILDREN (child, tree, parent)
        if (tree->nodes[child].role == role)
            return child;
    return 0;
}

const struct node *tree_parent(const struct tree *tree, int at)
{
    return &tree->nodes[tree->nodes[at].parent];
}

PyObject *tree_string(const struct tree *tree, int at)
{
    return tree->nodes[at].kind == KIND_CONSTANT ? tree->nodes[at].text : NULL;
}

int node_number(const struct node *node, enum key key)
{
    PyObject *value = grammar_get(node->object, key);
    return value && PyLong_Check(value) ? (int)PyLong_AsLong(value) : 0;
}

enum kind node_kind_at(const struct node *node, enum key key)
{
    PyObject *value = grammar_get(node->object, key);
    const struct node_type *type = value ? grammar_type_of(value) : NULL;
    return type ? type->kind : KIND_OTHER;
}

const char *name_text(PyObject *name)
{
    const char *text = name ? PyUnicode_AsUTF8(name) : "";
    if (!text)
        PyErr_Clear();
    return text ? text : "";
}
