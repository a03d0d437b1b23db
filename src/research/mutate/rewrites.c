#include "research/mutate/rewrites.h"

#include "base/alloc.h"

const struct rewrite rewrites[] = {
    {"no-comments", STAGE_STATEMENTS, 0},
    {"one-expression", STAGE_STATEMENTS, 0},
    {"from-import", STAGE_IMPORTS, 0},
    {"import-as", STAGE_IMPORTS, TRAIT_RARE},
    {"plain-import", STAGE_IMPORTS, TRAIT_RARE},
    {"star-import", STAGE_IMPORTS, TRAIT_RARE},
    {"import-call", STAGE_IMPORTS, 0},
    {"route", STAGE_IMPORTS, TRAIT_LINES},
    {"alias", STAGE_NAMES, TRAIT_RARE},
    {"container", STAGE_NAMES, TRAIT_DYNAMIC | TRAIT_RARE},
    {"globals-item", STAGE_NAMES, 0},
    {"builtins-member", STAGE_NAMES, TRAIT_RARE},
    {"builtin-owner", STAGE_NAMES, 0},
    {"getattr", STAGE_ATTRIBUTES, 0},
    {"attrgetter", STAGE_ATTRIBUTES, TRAIT_LINES},
    {"getattribute", STAGE_ATTRIBUTES, TRAIT_RARE},
    {"vars-item", STAGE_ATTRIBUTES, TRAIT_RARE},
    {"class-pattern", STAGE_ATTRIBUTES, TRAIT_LINES | TRAIT_HANDS_ON},
    {"match-args", STAGE_ATTRIBUTES, TRAIT_LINES | TRAIT_HANDS_ON | TRAIT_RARE},
    {"exec-string", STAGE_WRAPPING, TRAIT_DYNAMIC},
    {"adjacent-strings", STAGE_STRINGS, TRAIT_RARE},
    {"string-escapes", STAGE_STRINGS, 0},
    {"joined-string", STAGE_STRINGS, TRAIT_DYNAMIC},
    {"reversed-string", STAGE_STRINGS, TRAIT_DYNAMIC | TRAIT_RARE},
    {"character-codes", STAGE_STRINGS, TRAIT_DYNAMIC},
    {"wide-letter", STAGE_LETTERS, TRAIT_RARE},
    {"wide-name", STAGE_LETTERS, 0},
    {"spacing", STAGE_LAYOUT, TRAIT_RARE},
};
const size_t rewrite_count = ARRAY_LEN(rewrites);
