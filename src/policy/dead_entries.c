#include "policy/dead_entries.h"

static dead_entry_fn *hear;
static void *hearer;
static struct strlist heard;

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
