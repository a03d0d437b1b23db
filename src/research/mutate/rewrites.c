#include "research/mutate/rewrites.h"

#include <stdlib.h>

#define REWRITE_ROW(function, name, types, stage, traits)                                          \
    {name, types, STAGE_##stage, traits, rewrite_##function},
const struct rewrite rewrites[] = {REWRITES(REWRITE_ROW)};
const size_t rewrite_count = ARRAY_LEN(rewrites);

/* An import names its members, and a name stands for the attribute that is read from it. */
static bool is_named(const struct parsed *code, size_t at, const struct strlist *words)
{
    const struct outline *outline = &code->outline;
    const struct outline_node *node = &outline->nodes[at];
    if (at == 0 || strlist_has(words, node->name))
        return true;
    if (node_is(outline, at, "Import ImportFrom Call"))
        return node->child && strlist_has(words, outline->nodes[node->child].name);
    return node_is(outline, at, "Name") && parsed_uses(code, node->name) & NAME_IMPORTED &&
           strlist_has(words, outline->nodes[node->parent].name);
}

char *rewrite_apply(const struct rewrite *rewrite, const struct parsed *code,
                    const struct reach *routes, struct rewrite_places places)
{
    struct rewriting rewriting = {.code = code, .routes = routes};
    size_t *sites = NULL, count = 0;
    for (size_t at = 0; at < code->outline.count; at++) {
        size_t before = rewriting.count;
        if (node_is(&code->outline, at, rewrite->types) &&
            (!places.words || is_named(code, at, places.words)))
            rewrite->apply(&rewriting, at);
        if (rewriting.count > before)
            *ARRAY_PUSH(sites, count) = at;
    }
    if (places.only && count > 1) {
        rewriting_clear(&rewriting);
        rewrite->apply(&rewriting, sites[(places.only - 1) % count]);
    }
    char *text = rewriting_text(&rewriting);
    rewriting_clear(&rewriting);
    free(sites);
    return text;
}
