#include "guest/observer/steps.h"

#include "guest/observer/call_stack.h"
#include "protocol/notice.h"

#define SLOTS 2048
#define NAME_LIMIT 96

/* All the steps of one name on one line. */
struct site {
    enum trace_kind kind;
    int line;
    unsigned met;
    unsigned owed;
    char name[NAME_LIMIT];
};

static struct site sites[SLOTS];
static size_t used;

static void send_step(enum trace_kind kind, int line, unsigned count, const char *text)
{
    notice_send_step(&(struct trace_entry){kind, line, count, 0, (char *)text});
}

void steps_send(enum trace_kind kind, const char *text)
{
    send_step(kind, call_stack_line(), 1, text);
}

/* NULL if there are more than any trace has room for. */
static struct site *site_of(enum trace_kind kind, const char *name)
{
    int line = call_stack_line();
    size_t at = (size_t)line;
    for (size_t i = 0; name[i] && i < NAME_LIMIT - 1; i++)
        at = at * 31 + (unsigned char)name[i];
    for (;; at++) {
        struct site *site = &sites[at % SLOTS];
        if (site->met && site->kind == kind && site->line == line &&
            strncmp(site->name, name, NAME_LIMIT - 1) == 0)
            return site;
        if (site->met)
            continue;
        if (used > TRACE_ENTRY_LIMIT)
            return NULL;
        used++;
        *site = (struct site){.kind = kind, .line = line};
        memcpy(site->name, name, strnlen(name, NAME_LIMIT - 1));
        return site;
    }
}

static void settle(struct site *site)
{
    struct phrase text = {0};
    phrase_add(&text, "%s%s", site->name, site->kind == TRACE_IMPORT ? "" : "(...)");
    if (site->owed)
        send_step(site->kind, site->line, site->owed, text.text);
    site->owed = 0;
}

/* At each doubling, so that a run which is killed has told of at least half. */
static void count(struct site *site, unsigned counted_before)
{
    site->owed++;
    if (2 * site->owed > counted_before)
        settle(site);
}

void steps_send_counted(enum trace_kind kind, const char *text)
{
    struct site *site = site_of(kind, text);
    if (site)
        count(site, site->met++);
}

bool steps_wants_detail(enum trace_kind kind, const struct phrase *name)
{
    struct site *site = site_of(kind, name->text);
    if (site && site->met++ < TRACE_VARIANTS)
        return true;
    if (site)
        count(site, site->met - TRACE_VARIANTS - 1);
    return false;
}

void steps_flush(void)
{
    for (size_t i = 0; i < SLOTS; i++)
        if (sites[i].owed)
            settle(&sites[i]);
}
