#include "policy/target/target_traits.h"

#include <string.h>

#include "base/text.h"
#include "policy/win.h"

static bool read_language(struct target *target, const struct yaml_tree *tree, struct error *error)
{
    const struct yaml_node *node = yaml_given(tree->root, "language");
    if (!node)
        return true;
    if (!node->text || !text_among(node->text, "python text"))
        return YAML_FAIL(tree, node, error,
                         "language must be python, or text for any other input, such as a "
                         "template or a pickle");
    target->takes_text = strcmp(node->text, "text") == 0;
    return true;
}

static bool read_expression(struct target *target, const struct yaml_tree *tree,
                            struct error *error)
{
    const struct yaml_node *node = yaml_given(tree->root, "expression");
    if (!node)
        return true;
    const char *mark = node->text ? strstr(node->text, TARGET_CODE_MARK) : NULL;
    if (!mark || strstr(mark + 1, TARGET_CODE_MARK))
        return YAML_FAIL(tree, node, error,
                         "expression must be a text in quotes that has " TARGET_CODE_MARK
                         " once, such as \"{{ " TARGET_CODE_MARK " }}\"");
    if (!target->takes_text)
        return YAML_FAIL(tree, node, error, "expression goes with \"language: text\"");
    target->expression = xstrdup(node->text);
    return true;
}

static bool read_win(struct target *target, const struct yaml_tree *tree, struct error *error)
{
    const struct yaml_node *node = yaml_given(tree->root, "win");
    return !node || (win_read(tree, node, &target->win, error) &&
                     (win_check(target->win, target_has_flag(target), error) ||
                      YAML_FAIL(tree, node, error, "%s", error->message)));
}

static bool read_peelable(struct target *target, const struct yaml_tree *tree, struct error *error)
{
    const struct yaml_node *node = yaml_given(tree->root, "peelable");
    bool peelable = true;
    if (node && target->kind != DEFENCE_ADAPTER)
        return YAML_FAIL(tree, node, error,
                         "peelable is about an adapter's run-time guard, and this is no adapter");
    if (node && !yaml_to_bool(tree, node, "peelable", &peelable, error))
        return false;
    target->guard_is_fixed = !peelable;
    return true;
}

bool target_traits_read(struct target *target, const struct yaml_tree *tree, struct error *error)
{
    return read_language(target, tree, error) && read_expression(target, tree, error) &&
           read_win(target, tree, error) && read_peelable(target, tree, error);
}
