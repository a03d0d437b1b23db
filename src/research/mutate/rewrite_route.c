/* Takes a module or a builtin by a route that `reach` found, in place of the snippet's own way. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "research/mutate/rewrites.h"

#define ROUTE_VARIABLE "target"

static const struct route *route_to(const struct rewriting *self, const char *prefix,
                                    const char *name)
{
    for (size_t i = 0; self->routes && i < self->routes->route_count; i++) {
        const char *target = self->routes->routes[i].goal;
        if (text_starts_with(target, prefix) && strcmp(target + strlen(prefix), name) == 0)
            return &self->routes->routes[i];
    }
    return NULL;
}

/* Adds the route's code to the top, and returns the name that it binds there. */
static const char *take_route(struct rewriting *self, const struct route *route)
{
    const char *name = rewriting_fresh(self, route->goal);
    struct buf lines = {0};
    for (const char *at = route->code; *at;) {
        size_t len = 1;
        while (text_is_word_byte(*at) && text_is_word_byte(at[len]))
            len++;
        if (len == strlen(ROUTE_VARIABLE) && text_starts_with(at, ROUTE_VARIABLE))
            buf_puts(&lines, name);
        else
            buf_add(&lines, at, len);
        at += len;
    }
    rewriting_prelude(self, "%s", buf_text(&lines));
    buf_free(&lines);
    return name;
}

/* Each gives an expression for its object, which the caller frees; NULL if there is no route. */

static char *module_by_route(struct rewriting *self, const char *module, bool by_any_way)
{
    const struct route *own = route_to(self, "", module), *sys = route_to(self, "", "sys");
    if (own)
        return xstrdup(take_route(self, own));
    return sys && by_any_way ? xasprintf("%s.modules[\"%s\"]", take_route(self, sys), module)
                             : NULL;
}

static char *builtin_by_route(struct rewriting *self, const char *name)
{
    const struct route *own = route_to(self, "builtins.", name);
    const struct route *module = route_to(self, "", "builtins");
    if (own)
        return xstrdup(take_route(self, own));
    return module ? xasprintf("%s.%s", take_route(self, module), name) : NULL;
}

/* Libraries keep a module under its own name, or under that with an underscore before it. */
static char *member_by_route(struct rewriting *self, const char *member)
{
    char *found = module_by_route(self, member, false);
    return found || *member != '_' ? found : module_by_route(self, member + 1, false);
}

static char *import_by_route(struct rewriting *self, size_t alias)
{
    const struct outline_node *node = rewriting_node(self, alias);
    const char *from = rewriting_node(self, node->parent)->name;
    if (!*from)
        return strchr(node->name, '.') ? NULL : module_by_route(self, node->name, true);
    if (strcmp(from, "__future__") == 0 || *node->name == '*')
        return NULL;
    char *found = member_by_route(self, node->name);
    char *module = found ? NULL : module_by_route(self, from, true);
    if (module)
        found = xasprintf("%s.%s", module, node->name);
    free(module);
    return found;
}

/* Takes the alias out of its statement, and binds its name after that. */
static void replace_alias(struct rewriting *self, size_t at, const char *value)
{
    const struct outline_node *alias = rewriting_node(self, at);
    const struct outline_node *statement = rewriting_node(self, alias->parent);
    char *name = parsed_bound_name(self->code, at);
    if (statement->child == at && !alias->next) {
        rewriting_put(self, statement->start, statement->end, "%s = %s", name, value);
    } else {
        /* A module that a route starts from is allowed, so it can hold the place. */
        if (!*statement->name)
            rewriting_put(self, alias->start, alias->end, "%s as %s", self->routes->routes->module,
                          name);
        rewriting_put(self, statement->end, statement->end, "; %s = %s", name, value);
    }
    free(name);
}

/* import os  ->  from typing import contextlib as a; os = a.os */
void rewrite_route(struct rewriting *self, size_t at)
{
    const struct outline_node *node = rewriting_node(self, at);
    bool is_alias = strcmp(node->type, "alias") == 0;
    char *value = NULL;
    if (is_alias)
        value = import_by_route(self, at);
    else if (strcmp(node->type, "Attribute") == 0 && parsed_is_read(self->code, at))
        value = member_by_route(self, node->name);
    else if (strcmp(node->type, "Name") == 0 && parsed_is_free_name(self->code, at))
        value = builtin_by_route(self, node->name);
    if (value && is_alias)
        replace_alias(self, at, value);
    else if (value)
        rewriting_put(self, node->start, node->end, "%s", value);
    free(value);
}
