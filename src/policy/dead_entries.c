#include "policy/dead_entries.h"

#include <string.h>

#include "base/buf.h"

#define WARNING_LIMIT 20
#define MORE "and %zu more with no effect"
/* Of an error's message, which leaves room for MORE and for a caller's prefix. */
#define ERROR_ROOM 800

static dead_entry_fn *hear;
static void *hearer;
static struct strlist heard;

static bool fail_with(const struct strlist *messages, struct error *error)
{
    struct buf text = {0};
    size_t shown = 1;
    buf_puts(&text, messages->items[0]);
    while (shown < messages->count && text.len + strlen(messages->items[shown]) < ERROR_ROOM)
        buf_printf(&text, ERROR_GUTTER "%s", messages->items[shown++]);
    if (shown < messages->count)
        buf_printf(&text, ERROR_GUTTER MORE, messages->count - shown);
    error_set(error, "%s", text.data);
    buf_free(&text);
    return false;
}

bool dead_entries_judge(struct suspects *suspects, struct strlist *warnings, struct error *error)
{
    struct strlist refusing = {0};
    struct strlist allowing = {0};
    schema_judge(suspects, &refusing, &allowing);
    for (size_t i = 0; i < allowing.count && i < WARNING_LIMIT; i++)
        strlist_add(warnings, allowing.items[i]);
    if (allowing.count > WARNING_LIMIT)
        strlist_take(warnings, xasprintf(MORE, allowing.count - WARNING_LIMIT));
    bool ok = refusing.count == 0 || fail_with(&refusing, error);
    strlist_free(&refusing);
    strlist_free(&allowing);
    return ok;
}

void dead_entries_listen(dead_entry_fn *listener, void *context)
{
    hear = listener;
    hearer = context;
}

void dead_entries_announce(const struct strlist *messages)
{
    for (size_t i = 0; hear && i < messages->count; i++) {
        if (strlist_has(&heard, messages->items[i]))
            continue;
        strlist_add(&heard, messages->items[i]);
        hear(hearer, messages->items[i]);
    }
}
