/* Other ways to read an attribute. */
#include <stdlib.h>

#include "research/mutate/rewrites.h"

/* Puts the owner between `before` and `after`, and drops the dot and the name. It takes over both.
 */
static void read_by(struct rewriting *self, size_t at, char *before, char *after)
{
    const struct outline_node *node = rewriting_node(self, at);
    rewriting_put(self, node->start, node->start, "%s", before);
    rewriting_put(self, parsed_dot(self->code, at), node->end, "%s", after);
    free(before);
    free(after);
}

static bool applies(const struct rewriting *self, size_t at)
{
    return parsed_is_read(self->code, at) && parsed_dot(self->code, at) &&
           *rewriting_node(self, at)->name;
}

/* The attribute's name as a literal, between these two. The caller frees it. */
static char *quoted(const struct rewriting *self, size_t at, const char *before, const char *after)
{
    char quote = parsed_quote(self->code, at);
    return xasprintf("%s%c%s%c%s", before, quote, rewriting_node(self, at)->name, quote, after);
}

/* x.a  ->  getattr(x, "a") */
void rewrite_getattr(struct rewriting *self, size_t at)
{
    if (applies(self, at))
        read_by(self, at, xstrdup("getattr("), quoted(self, at, ", ", ")"));
}

/* x.a  ->  attrgetter("a")(x) */
void rewrite_attrgetter(struct rewriting *self, size_t at)
{
    if (!applies(self, at))
        return;
    rewriting_prelude(self, "from operator import attrgetter\n");
    read_by(self, at, quoted(self, at, "attrgetter(", ")("), xstrdup(")"));
}

/* x.a  ->  x.__getattribute__("a") */
void rewrite_getattribute(struct rewriting *self, size_t at)
{
    if (applies(self, at))
        read_by(self, at, xstrdup(""), quoted(self, at, ".__getattribute__(", ")"));
}

/* x.a  ->  vars(x)["a"] */
void rewrite_vars_item(struct rewriting *self, size_t at)
{
    if (applies(self, at))
        read_by(self, at, xstrdup("vars("), quoted(self, at, ")[", "]"));
}

/* x.a  ->  a function that matches x against object(a=v) */
void rewrite_class_pattern(struct rewriting *self, size_t at)
{
    if (!applies(self, at))
        return;
    const char *attribute = rewriting_node(self, at)->name;
    const char *function = rewriting_fresh(self, attribute);
    rewriting_prelude(self, "def %s(x):\n    match x:\n        case object(%s=v): return v\n",
                      function, attribute);
    read_by(self, at, xasprintf("%s(", function), xstrdup(")"));
}

/* The same by position, against a class that claims every object and names the attribute in a
 * string. */
void rewrite_match_args(struct rewriting *self, size_t at)
{
    if (!applies(self, at))
        return;
    const char *attribute = rewriting_node(self, at)->name;
    const char *function = rewriting_fresh(self, attribute);
    rewriting_prelude(self, "class Every(type):\n    def __instancecheck__(*x): return True\n");
    rewriting_prelude(self,
                      "def %s(x):\n    class C(metaclass=Every): __match_args__ = (\"%s\",)\n"
                      "    match x:\n        case C(v): return v\n",
                      function, attribute);
    read_by(self, at, xasprintf("%s(", function), xstrdup(")"));
}
