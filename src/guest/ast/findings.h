/* What the rules found in one snippet, and how it is reported. */
#pragma once

#include "guest/ast/checker.h"
#include "guest/ast/tree.h"

/* One snippet under examination. */
struct scan {
    const struct ast_checker *checker;
    struct tree tree;
    struct finding *findings;
    size_t finding_count;
};

/* Records a finding at a node, or at an attribute's own name, unless the rule is disabled. */
void scan_flag(struct scan *scan, enum rule rule, int at, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Applies the profile's stages and audit modes, and reports what is left as ast_check promises. */
void scan_emit(struct scan *scan, const char *source, bool observe, ast_finding_fn *on_finding);
void scan_free(struct scan *scan);
