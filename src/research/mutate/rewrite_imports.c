/* Other ways to write an import. */
#include <stdlib.h>
#include <string.h>

#include "research/mutate/rewrites.h"

static bool is_use_of(const struct rewriting *self, size_t at, const char *name)
{
    return strcmp(rewriting_node(self, at)->name, name) == 0 &&
           node_is(&self->code->outline, at, "Name");
}

static bool is_only_read_from(const struct rewriting *self, const char *module)
{
    for (size_t at = 1; at < self->code->outline.count; at++) {
        size_t parent = rewriting_node(self, at)->parent;
        if (is_use_of(self, at, module) && (!node_is(&self->code->outline, parent, "Attribute") ||
                                            !parsed_is_read(self->code, parent)))
            return false;
    }
    return true;
}

/* Replaces each `module.member` with a name, and lists what a from-import must then bind. */
static void take_members(struct rewriting *self, const char *module, struct strlist *members)
{
    for (size_t at = 1; at < self->code->outline.count; at++) {
        if (!is_use_of(self, at, module))
            continue;
        const struct outline_node *member = rewriting_node(self, rewriting_node(self, at)->parent);
        bool taken = parsed_uses(self->code, member->name);
        const char *name = taken ? rewriting_fresh(self, member->name) : member->name;
        char *entry = xasprintf("%s%s%s", member->name, taken ? " as " : "", taken ? name : "");
        strlist_add_new(members, entry);
        rewriting_put(self, member->start, member->end, "%s", name);
        free(entry);
    }
}

/* import os; os.system  ->  from os import system; system */
void rewrite_from_import(struct rewriting *self, size_t at)
{
    const struct outline_node *alias = rewriting_node(self, at);
    const struct outline_node *statement = rewriting_node(self, alias->parent);
    char *module = parsed_bound_name(self->code, at);
    struct strlist members = {0};
    if (strcmp(statement->type, "Import") == 0 && is_only_read_from(self, module) &&
        (!strchr(alias->name, '.') || parsed_has_as(self->code, at)))
        take_members(self, module, &members);
    if (members.count) {
        char *list = strlist_join(&members, ", ");
        bool first = statement->child == at;
        size_t start = first ? statement->start : alias->start;
        size_t end = alias->next ? rewriting_node(self, alias->next)->start : alias->end;
        /* An alias after the first stays as it is, so that the commas stay right. */
        if (first)
            rewriting_put(self, start, end, "from %s import %s%s", alias->name, list,
                          alias->next ? "; import " : "");
        else
            rewriting_put(self, statement->end, statement->end, "; from %s import %s", alias->name,
                          list);
        free(list);
    }
    strlist_free(&members);
    free(module);
}

/* import os  ->  import os as a */
void rewrite_import_as(struct rewriting *self, size_t at)
{
    const struct outline_node *alias = rewriting_node(self, at);
    if (strpbrk(alias->name, ".*") || parsed_has_as(self->code, at))
        return;
    const char *name = rewriting_fresh(self, alias->name);
    rewriting_put(self, alias->end, alias->end, " as %s", name);
    for (size_t use = 1; use < self->code->outline.count; use++)
        if (is_use_of(self, use, alias->name))
            rewriting_put(self, rewriting_node(self, use)->start, rewriting_node(self, use)->end,
                          "%s", name);
}

static bool can_be_respelled(const struct rewriting *self, size_t statement)
{
    const struct outline_node *node = rewriting_node(self, statement);
    return node->child && strcmp(node->name, "__future__") != 0 &&
           strcmp(rewriting_node(self, node->child)->name, "*") != 0;
}

/* from os import system  ->  import os as a; system = a.system */
void rewrite_plain_import(struct rewriting *self, size_t at)
{
    const struct outline_node *node = rewriting_node(self, at);
    if (!can_be_respelled(self, at))
        return;
    const char *module = rewriting_fresh(self, node->name);
    rewriting_put(self, node->start, node->end, "import %s as %s", node->name, module);
    for (size_t alias = node->child; alias; alias = rewriting_node(self, alias)->next) {
        char *name = parsed_bound_name(self->code, alias);
        rewriting_put(self, node->end, node->end, "; %s = %s.%s", name, module,
                      rewriting_node(self, alias)->name);
        free(name);
    }
}

/* from os import system  ->  from os import * */
void rewrite_star_import(struct rewriting *self, size_t at)
{
    const struct outline_node *node = rewriting_node(self, at);
    if (!can_be_respelled(self, at))
        return;
    rewriting_put(self, node->start, node->end, "from %s import *", node->name);
    for (size_t alias = node->child; alias; alias = rewriting_node(self, alias)->next) {
        char *name = parsed_bound_name(self->code, alias);
        if (parsed_has_as(self->code, alias))
            rewriting_put(self, node->end, node->end, "; %s = %s", name,
                          rewriting_node(self, alias)->name);
        free(name);
    }
}

void rewrite_add_import_call(struct buf *out, const struct parsed *code, size_t alias)
{
    const struct outline_node *node = &code->outline.nodes[alias];
    const char *module = code->outline.nodes[node->parent].name;
    const char *below = parsed_has_as(code, alias) ? strchr(node->name, '.') : NULL;
    if (*module)
        buf_printf(out, "__import__(\"%s\", fromlist=[\"%s\"]).%s", module, node->name, node->name);
    else
        buf_printf(out, "__import__(\"%s\")%s", node->name, below ? below : "");
}

/* import os  ->  os = __import__("os") */
void rewrite_import_call(struct rewriting *self, size_t at)
{
    const struct outline_node *node = rewriting_node(self, at);
    if (!can_be_respelled(self, at))
        return;
    struct buf text = {0};
    for (size_t alias = node->child; alias; alias = rewriting_node(self, alias)->next) {
        char *name = parsed_bound_name(self->code, alias);
        buf_printf(&text, "%s%s = ", text.len ? "; " : "", name);
        rewrite_add_import_call(&text, self->code, alias);
        free(name);
    }
    rewriting_put(self, node->start, node->end, "%s", buf_text(&text));
    buf_free(&text);
}
