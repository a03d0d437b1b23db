#include "policy/win.h"

#include "base/suggest.h"
#include "base/text.h"
#include "model/result.h"

bool win_read(const struct yaml_tree *tree, const struct yaml_node *list, unsigned *win,
              struct error *error)
{
    const struct yaml_node *item;
    for (size_t i = 0; (item = yaml_item(list, i)); i++) {
        const char *word = item->text ? item->text : "";
        int kind = text_index(word, breach_names, BREACH_COUNT);
        if (kind < 0)
            return FAIL(error, "win: no breach is called \"%s\"", word) ||
                   suggest_word(error, "the nearest is", "\"", word, breach_names, BREACH_COUNT) ||
                   YAML_FAIL(tree, item, error, "%s", error->message);
        *win |= 1U << kind;
    }
    return *win || YAML_FAIL(tree, list, error, "win must name a breach");
}

bool win_check(unsigned win, bool has_flag, struct error *error)
{
    if (has_flag && win == 1U << BREACH_HOST)
        return FAIL(error, "win: only an adapter has a caller for an exception to get out into; "
                           "name another breach");
    return has_flag || win != 1U << BREACH_LEAK ||
           FAIL(error, "win: only a script or a command has a flag to leak; name another breach");
}
