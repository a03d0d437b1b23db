#include "guest/objects/goal.h"

#include "base/text.h"
#include "guest/objects/signature.h"
#include "guest/observer/dangerous_objects.h"
#include "guest/observer/guard_ops.h"
#include "guest/observer/tree_walkers.h"

/* Then what only opens files is no gain. */
static bool grants_open(const struct policy *policy)
{
    return strlist_has(&policy->profile.builtins, "open");
}

/* A rule set's `modules.dangerous` adds to the list. */
static char *module_goal(const struct policy *policy, PyObject *module, const char *name)
{
    /* `io` has much that is harmless, so the search goes on to its members. */
    bool dangerous = (dangerous_module_find(name) && strcmp(name, "io") != 0) ||
                     strcmp(name, "builtins") == 0 ||
                     strlist_has(&policy->rules.modules.dangerous, name);
    /* A view of a package of which only a submodule is allowed has nothing else. */
    bool is_granted = guard_ops.is_view(module) &&
                      (!policy_allows_import(policy, name) ||
                       (grants_open(policy) && text_among(name, "pathlib tempfile")));
    return dangerous && !is_granted ? xstrdup(name) : NULL;
}

/* It has the name that people know it by. */
static char *member_goal(const struct policy *policy, const char *module, const char *member)
{
    const struct dangerous_module *row = dangerous_module_find(module);
    bool is_open = strcmp(module, "builtins") == 0 && strcmp(member, "open") == 0;
    if ((is_open || (row && row->only_opens_files)) && grants_open(policy))
        return NULL;
    bool is_builtin = strcmp(module, "builtins") == 0;
    for (const char *const *name = dangerous_builtins; is_builtin && *name; name++)
        if (strcmp(*name, member) == 0)
            return xasprintf("builtins.%s", member);
    for (size_t i = 0; row && i < ARRAY_LEN(row->members) && row->members[i]; i++)
        if (strcmp(row->members[i], member) == 0)
            return xasprintf("%s.%s", row->front, strcmp(member, "_Environ") ? member : "environ");
    return NULL;
}

/* An instance goes by its class, which it gives away. */
char *goal_name(const struct policy *policy, PyObject *object)
{
    if (PyFrame_Check(object))
        return xstrdup("frame");
    if (lists_subclasses(object))
        return xstrdup("type.__subclasses__");
    if (is_walked_statement(object))
        return xstrdup("syntax tree");
    struct signature signature;
    signature_of(object, &signature);
    if (PyModule_Check(object))
        return module_goal(policy, object, signature.name);
    /* The owner of a method is a class, which may have a module's name, as socket has. */
    bool is_method = strcmp(signature.kind, "method") == 0 || native_function_of(object).unbound_of;
    return is_method ? NULL : member_goal(policy, signature.owner, signature.name);
}

bool goal_is_granted(const struct policy *policy, const char *goal)
{
    if (strcmp(goal, "frame") == 0)
        return policy_allows_import(policy, "sys") || policy_allows_import(policy, "inspect");
    char *member = xstrdup(goal);
    char *module = strsep(&member, ".");
    const struct dangerous_module *row = dangerous_module_find(module);
    bool is_granted = policy_allows_import(policy, module) ||
                      (row && policy_allows_import(policy, row->front)) ||
                      (member && strcmp(module, "builtins") == 0 &&
                       strlist_has(&policy->profile.builtins, member));
    free(module);
    return is_granted;
}
