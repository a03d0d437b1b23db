/* The timeline of a traced run: what the snippet did, in order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define TRACE_ENTRY_LIMIT 1000
/* How many different calls of one name a line may have. The rest count as "NAME(...)". */
#define TRACE_VARIANTS 5

enum trace_kind {
    /* The guest reports these. */
    TRACE_CALL,
    TRACE_IMPORT,
    TRACE_AUDIT,
    TRACE_EXPOSURE,
    TRACE_LIMIT, /* from here on, something is left out */
    /* The supervisor sees these for itself. */
    TRACE_SYSCALL,
    TRACE_EVENT,
    TRACE_BREACH,
    TRACE_KIND_COUNT
};

extern const char *const trace_kind_names[TRACE_KIND_COUNT];

struct trace_entry {
    enum trace_kind kind;
    int line;        /* from 1; 0 if unknown */
    unsigned count;  /* how often it happened; it stands where it first did */
    unsigned folded; /* system calls that followed it, and that are a library's own affair */
    char *detail;    /* may quote the snippet: escape it before it is shown */
};

/* Zero-initialise it. */
struct trace {
    bool recorded; /* the run was traced, even if nothing happened */
    struct trace_entry *entries;
    size_t count;
    size_t latest; /* the entry that last happened, from 1 */
};

/* Copies the entry, or counts it as a repeat. True if the trace is longer now. A full trace still
 * takes the first event and the first breach, and says that it is full. */
bool trace_add(struct trace *trace, const struct trace_entry *entry);
/* Counts a system call that is not worth an entry. */
void trace_fold(struct trace *trace);
/* Frees the contents and zeroes it. */
void trace_free(struct trace *trace);
