#include "policy/target/target_python.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/python_release.h"
#include "policy/python/python_choice.h"
#include "policy/python/python_two.h"

static bool take_python(struct target *target, const char *word, struct error *error)
{
    target->python = python_choose(word, error);
    return target->python;
}

/* In any other Python, such a script would only fail. */
static bool take_python_two_if_needed(struct target *target, struct error *error)
{
    const struct target_file *entry = target_files_find(&target->files, target->entry);
    const char *sign = target_is_script(target) ? python_two_sign(buf_text(&entry->bytes)) : NULL;
    return !sign || take_python(target, "2.7", error) ||
           FAIL_PREFIX(error, "%s is for Python 2 (%s)", target->entry, sign);
}

/* Another release of the same version will do. The default one comes before those. */
static bool take_like(struct target *target, const char *version, struct error *why_not)
{
    const char *dot = strchr(version, '.');
    char *series = xmemdup(version, dot ? (size_t)(dot + 1 - version) + strcspn(dot + 1, ".")
                                        : strlen(version));
    bool found = text_is_dotted_within(python_release(), version) ||
                 take_python(target, version, why_not) ||
                 text_is_dotted_within(python_release(), series) ||
                 (strcmp(series, version) != 0 && take_python(target, series, why_not));
    free(series);
    return found;
}

static bool take_deployed(struct target *target, const char *version, struct error *error)
{
    struct error why;
    bool is_known = strcmp(version, TARGET_PYTHON_UNKNOWN) != 0;
    if (is_known && take_like(target, version, &why))
        return true;
    if (!take_python_two_if_needed(target, error))
        return false;
    if (is_known)
        target->python_caveat =
            xasprintf("the jail is deployed with another Python than this %s. %s",
                      target->python ? target->python->version : python_release(), why.message);
    else if (!target->python)
        target->python_caveat = xasprintf("the handout does not say which Python the jail is "
                                          "deployed with, so it ran in %s: choose with --python",
                                          python_release());
    return true;
}

static bool check_version(const struct yaml_tree *tree, const char *key, const char *also,
                          struct error *error)
{
    const struct yaml_node *node = yaml_given(tree->root, key);
    return !node ||
           (node->text && (python_is_version(node->text) || text_among(node->text, also))) ||
           YAML_FAIL(tree, node, error,
                     "%s must be a version, such as \"3.10\": only --python takes a path", key);
}

bool target_python_choose(struct target *target, const struct yaml_tree *tree, const char *asked,
                          struct error *error)
{
    const struct yaml_node *version = yaml_given(tree->root, "python");
    const struct yaml_node *deployed = yaml_given(tree->root, "deployed_python");
    if (!check_version(tree, "python", "", error) ||
        !check_version(tree, "deployed_python", TARGET_PYTHON_UNKNOWN, error))
        return false;
    if (asked && take_python(target, asked, error))
        target->python->asked = xstrdup(asked);
    if (asked)
        return target->python;
    if (version)
        return take_python(target, version->text, error) ||
               YAML_FAIL(tree, version, error, "python: %s", error->message);
    return deployed ? take_deployed(target, deployed->text, error)
                    : take_python_two_if_needed(target, error);
}
