#include "model/trace.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

const char *const trace_kind_names[TRACE_KIND_COUNT] = {"call",  "import",  "audit", "exposure",
                                                        "limit", "syscall", "event", "breach"};

/* Those of the same kind, on the same line, that start with the same `len` bytes. */
static size_t count_alike(struct trace *trace, const struct trace_entry *entry, size_t len)
{
    size_t alike = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const struct trace_entry *old = &trace->entries[i];
        if (old->kind == entry->kind && old->line == entry->line &&
            strncmp(old->detail, entry->detail, len) == 0) {
            trace->latest = i + 1;
            alike++;
        }
    }
    return alike;
}

static bool has_kind(const struct trace *trace, enum trace_kind kind)
{
    for (size_t i = 0; i < trace->count; i++)
        if (trace->entries[i].kind == kind)
            return true;
    return false;
}

static void append(struct trace *trace, const struct trace_entry *entry)
{
    struct trace_entry *added = ARRAY_PUSH(trace->entries, trace->count);
    *added = *entry;
    added->detail = xstrdup(entry->detail);
    trace->latest = trace->count;
}

static bool add_or_count(struct trace *trace, const struct trace_entry *entry)
{
    static char full[] = "more than the limit of 1,000 entries: the rest are left out";
    if (count_alike(trace, entry, strlen(entry->detail) + 1)) {
        unsigned *count = &trace->entries[trace->latest - 1].count;
        *count = *count + entry->count < *count ? *count : *count + entry->count;
        return false;
    }
    if (trace->count == TRACE_ENTRY_LIMIT)
        append(trace, &(struct trace_entry){TRACE_LIMIT, entry->line, 1, 0, full});
    bool fits = trace->count < TRACE_ENTRY_LIMIT ||
                (entry->kind >= TRACE_EVENT && !has_kind(trace, entry->kind));
    if (fits)
        append(trace, entry);
    return fits;
}

bool trace_add(struct trace *trace, const struct trace_entry *entry)
{
    size_t name = strcspn(entry->detail, "(");
    if (entry->kind >= TRACE_EVENT || !entry->detail[name] ||
        count_alike(trace, entry, strlen(entry->detail) + 1) ||
        count_alike(trace, entry, name + 1) < TRACE_VARIANTS)
        return add_or_count(trace, entry);
    struct trace_entry rest = *entry;
    rest.detail = xasprintf("%.*s(...)", (int)name, entry->detail);
    bool longer = add_or_count(trace, &rest);
    free(rest.detail);
    return longer;
}

void trace_fold(struct trace *trace)
{
    if (trace->latest)
        trace->entries[trace->latest - 1].folded++;
}

void trace_free(struct trace *trace)
{
    for (size_t i = 0; i < trace->count; i++)
        free(trace->entries[i].detail);
    free(trace->entries);
    *trace = (struct trace){0};
}
