/* What the search knows of each rewrite. The tool `respell` makes them: a new one is a function and
 * a row in guest/tools/rewrites, and a row here under the same name. */
#pragma once

#include <stddef.h>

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

struct rewrite {
    const char *name;
    enum rewrite_stage stage;
    unsigned traits;
};

extern const struct rewrite rewrites[];
extern const size_t rewrite_count;
