#include "base/suggest.h"

#include <string.h>

#include "base/strlist.h"
#include "base/text.h"

#define LIST_LIMIT 240

bool suggest_word(struct error *error, const char *lead, const char *mark, const char *word,
                  const char *const *known, size_t count)
{
    const char *nearest = text_nearest(word, known, count);
    const char *closing = strcmp(mark, "\"") == 0 ? mark : "";
    struct strlist distinct = {0};
    struct buf list = {0};
    for (size_t i = 0; !nearest && i < count && list.len <= LIST_LIMIT; i++) {
        if (!strlist_has(&distinct, known[i]))
            buf_printf(&list, "%s%s%s", list.len ? ", " : "", *closing ? "" : mark, known[i]);
        strlist_add(&distinct, known[i]);
    }
    if (nearest)
        error_set(error, "%s; %s %s%s%s", error->message, lead, mark, nearest, closing);
    else if (list.len > 0 && list.len <= LIST_LIMIT)
        error_set(error, "%s; the choices are %s", error->message, list.data);
    strlist_free(&distinct);
    buf_free(&list);
    return false;
}
