#include "layers/ast/check.h"

#include "layers/ast/follow.h"
#include "layers/ast/shadows.h"
#include "layers/ast/spelling.h"

bool ast_check(struct ast_checker *checker, PyObject *tree, const char *source, bool observe,
               ast_finding_fn *report)
{
    struct scan scan = {.checker = checker};
    bool ok = tree_build(&scan.tree, tree);
    if (ok)
        spelling_check(&scan);
    if (ok && checker->rules->follow_bindings) {
        struct scopes scopes;
        scopes_build(&scopes, &scan.tree);
        shadows_check(&scan, &scopes);
        follow_check(&scan, &scopes);
        scopes_free(&scopes);
    }
    ok = ok && !PyErr_Occurred();
    if (ok)
        scan_report(&scan, source, observe, report);
    scan_free(&scan);
    return ok;
}
