#include "guest/ast/check.h"

#include "guest/ast/builtin_names.h"
#include "guest/ast/follow.h"
#include "guest/ast/spelling.h"

bool ast_check(struct ast_checker *checker, PyObject *tree, const char *source, bool observe,
               ast_finding_fn *on_finding)
{
    struct scan scan = {.checker = checker};
    bool ok = tree_build(&scan.tree, tree);
    if (ok)
        spelling_check(&scan);
    if (ok && checker->rules->follow_bindings) {
        struct scopes scopes;
        scopes_build(&scopes, &scan.tree);
        builtin_names_check(&scan, &scopes);
        follow_check(&scan, &scopes);
        scopes_free(&scopes);
    }
    ok = ok && !PyErr_Occurred();
    if (ok)
        scan_emit(&scan, source, observe, on_finding);
    scan_free(&scan);
    return ok;
}
