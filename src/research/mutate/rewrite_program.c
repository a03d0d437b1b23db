/* Other shapes for the snippet as a whole, and other spacing. */
#include <stdlib.h>
#include <string.h>

#include "research/mutate/rewrites.h"

/* A filter on words reads the comments too. */
void rewrite_no_comments(struct rewriting *self, size_t at)
{
    (void)at;
    const struct parsed *code = self->code;
    struct edits edits = {.text = code->text, .len = code->len, .outline = &code->outline};
    propose_comments(&edits);
    for (size_t i = 0; i < edits.items->count; i++) {
        struct span cut = edits.items->splices[i].span;
        rewriting_put(self, cut.start, cut.end, "%s", "");
    }
    edits_free(&edits);
}

static void add_source(struct buf *out, const struct rewriting *self, size_t at)
{
    const struct outline_node *node = rewriting_node(self, at);
    buf_add(out, self->code->text + node->start, node->end - node->start);
}

static bool add_imports(struct buf *out, const struct rewriting *self, size_t statement)
{
    size_t first = rewriting_node(self, statement)->child;
    for (size_t alias = first; alias; alias = rewriting_node(self, alias)->next) {
        char *name = parsed_bound_name(self->code, alias);
        buf_printf(out, "%s%s := ", alias == first ? "" : ", ", name);
        rewrite_add_import_call(out, self->code, alias);
        free(name);
    }
    return *rewriting_node(self, first)->name != '*';
}

/* False if the statement has no such form. */
static bool add_as_expression(struct buf *out, const struct rewriting *self, size_t at)
{
    const struct outline *outline = &self->code->outline;
    if (node_is(outline, at, "Import ImportFrom"))
        return add_imports(out, self, at);
    size_t target = outline_child(outline, at, "targets");
    size_t value = outline_child(outline, at, "value");
    if (node_is(outline, at, "Assign") && node_is(outline, target, "Name") &&
        !outline->nodes[target].next)
        buf_printf(out, "%s := ", outline->nodes[target].name);
    else if (!node_is(outline, at, "Expr"))
        return false;
    bool bare = !node_is(outline, value, "Tuple");
    buf_puts(out, bare ? "" : "(");
    add_source(out, self, value);
    buf_puts(out, bare ? "" : ")");
    return true;
}

static bool is_one_expression(const struct rewriting *self)
{
    size_t first = rewriting_node(self, 0)->child;
    return node_is(&self->code->outline, first, "Expr") && !rewriting_node(self, first)->next;
}

/* import os; os.system("id")  ->  [os := __import__("os"), os.system("id")] */
void rewrite_one_expression(struct rewriting *self, size_t at)
{
    struct buf items = {0};
    bool possible = !is_one_expression(self);
    for (size_t statement = rewriting_node(self, at)->child; statement && possible;
         statement = rewriting_node(self, statement)->next) {
        buf_puts(&items, items.len ? ", " : "");
        possible = add_as_expression(&items, self, statement);
    }
    if (possible)
        rewriting_put(self, 0, self->code->len, "[%s]", buf_text(&items));
    buf_free(&items);
}

/* The whole snippet as a string, given to eval or exec. */
void rewrite_exec_string(struct rewriting *self, size_t at)
{
    (void)at;
    const struct parsed *code = self->code;
    struct buf text = {0};
    rewriting_quote(&text, strchr(code->text, '\'') ? '"' : '\'', code->text, code->len);
    rewriting_put(self, 0, code->len, "%s(%s)", is_one_expression(self) ? "eval" : "exec",
                  text.data);
    buf_free(&text);
}

/* import os; os.system("id")  ->  import  os; os .system ("id") */
void rewrite_spacing(struct rewriting *self, size_t at)
{
    const struct outline *outline = &self->code->outline;
    const struct outline_node *first = rewriting_node(self, rewriting_node(self, at)->child);
    size_t place = node_is(outline, at, "Import") ? first->start : first->end;
    rewriting_put(self, place, place, " ");
}
