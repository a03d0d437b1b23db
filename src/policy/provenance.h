/* Where a profile or a rule set came from. A file chooses its own `name`, so whatever shows or
 * tests one goes by these instead: no file can then pass for a shipped one. */
#pragma once

#include <jansson.h>

/* Zero-initialise it. It owns every string. */
struct provenance {
    char *file;  /* as it was given; NULL for a shipped one */
    char *id;    /* for programs: its name or, if a shipped one has that, `file` */
    char *key;   /* in a case's header: the same, but with `brief` in place of `file` */
    char *label; /* for people: such as "hardened" or "mine (sandbox/rules.yaml)" */
    char *brief; /* where room is short: the file's name without its folder */
};

struct strlist;

/* `shipped` has the names of the shipped ones of its kind; `file` is NULL for one of them. */
void provenance_set(struct provenance *origin, const char *name, const char *file,
                    const struct strlist *shipped);
/* The `label` for an `id` and a `file`. The caller frees it. */
char *provenance_label(const char *id, const char *file);

json_t *provenance_to_json(const struct provenance *origin);
void provenance_from_json(struct provenance *origin, const json_t *json);
void provenance_free(struct provenance *origin);
