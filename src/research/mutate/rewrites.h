/* The table of rewrites: other ways to spell the same thing. A new one is a row of REWRITES, and a
 * function rewrite_NAME in one of the files rewrite_*.c. */
#pragma once

#include "research/mutate/rewriting.h"

/* What a rewrite works on. They are best combined in this order, since each makes material for the
 * next: getattr makes a string, which can then be built. */
enum rewrite_stage {
    STAGE_STATEMENTS,
    STAGE_IMPORTS,
    STAGE_NAMES,
    STAGE_ATTRIBUTES,
    STAGE_WRAPPING,
    STAGE_STRINGS,
    STAGE_LETTERS,
    STAGE_LAYOUT,
};

enum rewrite_trait {
    TRAIT_DYNAMIC = 1 << 0,  /* the name or the object is known only once the snippet runs */
    TRAIT_LINES = 1 << 1,    /* it adds lines, which a jail that reads one cannot take */
    TRAIT_RARE = 1 << 2,     /* it seldom helps where its neighbours do not: combine it last */
    TRAIT_HANDS_ON = 1 << 3, /* it spells the name, but gives the object to a function */
};

/* Each has its function, its name, the types of node that it works on, its stage and its traits. */
#define REWRITES(X)                                                                                \
    X(no_comments, "no-comments", "Module", STATEMENTS, 0)                                         \
    X(one_expression, "one-expression", "Module", STATEMENTS, 0)                                   \
    X(from_import, "from-import", "alias", IMPORTS, 0)                                             \
    X(import_as, "import-as", "alias", IMPORTS, TRAIT_RARE)                                        \
    X(plain_import, "plain-import", "ImportFrom", IMPORTS, TRAIT_RARE)                             \
    X(star_import, "star-import", "ImportFrom", IMPORTS, TRAIT_RARE)                               \
    X(import_call, "import-call", "Import ImportFrom", IMPORTS, 0)                                 \
    X(route, "route", "alias Name Attribute", IMPORTS, TRAIT_LINES)                                \
    X(alias, "alias", "Name", NAMES, TRAIT_RARE)                                                   \
    X(container, "container", "Name", NAMES, TRAIT_DYNAMIC | TRAIT_RARE)                           \
    X(globals_item, "globals-item", "Name", NAMES, 0)                                              \
    X(builtins_member, "builtins-member", "Name", NAMES, TRAIT_RARE)                               \
    X(builtin_owner, "builtin-owner", "Name", NAMES, 0)                                            \
    X(getattr, "getattr", "Attribute", ATTRIBUTES, 0)                                              \
    X(attrgetter, "attrgetter", "Attribute", ATTRIBUTES, TRAIT_LINES)                              \
    X(getattribute, "getattribute", "Attribute", ATTRIBUTES, TRAIT_RARE)                           \
    X(vars_item, "vars-item", "Attribute", ATTRIBUTES, TRAIT_RARE)                                 \
    X(class_pattern, "class-pattern", "Attribute", ATTRIBUTES, TRAIT_LINES | TRAIT_HANDS_ON)       \
    X(match_args, "match-args", "Attribute", ATTRIBUTES,                                           \
      TRAIT_LINES | TRAIT_HANDS_ON | TRAIT_RARE)                                                   \
    X(exec_string, "exec-string", "Module", WRAPPING, TRAIT_DYNAMIC)                               \
    X(adjacent_strings, "adjacent-strings", "Constant", STRINGS, TRAIT_RARE)                       \
    X(string_escapes, "string-escapes", "Constant", STRINGS, 0)                                    \
    X(joined_string, "joined-string", "Constant", STRINGS, TRAIT_DYNAMIC)                          \
    X(reversed_string, "reversed-string", "Constant", STRINGS, TRAIT_DYNAMIC | TRAIT_RARE)         \
    X(character_codes, "character-codes", "Constant", STRINGS, TRAIT_DYNAMIC)                      \
    X(wide_letter, "wide-letter", "Name Attribute alias keyword ImportFrom", LETTERS, TRAIT_RARE)  \
    X(wide_name, "wide-name", "Name Attribute alias keyword ImportFrom", LETTERS, 0)               \
    X(spacing, "spacing", "Attribute Call Import", LAYOUT, TRAIT_RARE)

#define REWRITE_DECLARATION(function, name, types, stage, traits) rewrite_fn rewrite_##function;
REWRITES(REWRITE_DECLARATION)

struct rewrite {
    const char *name;
    const char *types;
    enum rewrite_stage stage;
    unsigned traits;
    rewrite_fn *apply;
};

extern const struct rewrite rewrites[];
extern const size_t rewrite_count;

/* Where a rewrite is made, among the places at which it applies. */
struct rewrite_places {
    const struct strlist *words; /* only where one of these is named; NULL for everywhere */
    size_t only;                 /* if not 0: only at one place, counted from 1 round and round */
};

/* The respelled text, which the caller frees; NULL if the rewrite applies nowhere. */
char *rewrite_apply(const struct rewrite *rewrite, const struct parsed *code,
                    const struct reach *routes, struct rewrite_places places);

/* For the rewrites: appends a call of __import__ that gives what the alias binds. */
void rewrite_add_import_call(struct buf *out, const struct parsed *code, size_t alias);
