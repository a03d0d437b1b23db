/* Small programs that each have one thing in common with an attack, and do no harm. A defence that
 * stops one of them as it stopped the attack has not met the attack's technique. */
#pragma once

#include "base/strlist.h"
#include "engine/tool.h"

struct harmless_probe {
    char *code;
    /* What it has, such as "a lambda". NULL for the import of a module that is not harmless: to
     * refuse that is a real block, whatever the attack goes on to use. */
    char *feature;
    bool only_for_errors; /* to refuse it is a real block, but to fail on it is not */
};

/* Set `attack`, and zero the rest. */
struct harmless_probes {
    const char *attack;           /* its code, without a header */
    struct harmless_probe *items; /* in the order in which the attack has them */
    size_t count;
};

/* A filter on text may refuse any character. So each of these spells its probes with no digit,
 * space or sign that the attack lacks, and leaves out one that cannot be spelled so. */

/* Adds one, unless there is one with that code. */
void harmless_probes_add(struct harmless_probes *probes, const char *code, const char *feature);
/* Adds one that does nothing, and is as long as the attack. */
void harmless_probes_add_length(struct harmless_probes *probes);
/* Asks the tool `probes` about an attack. */
struct job *harmless_probes_ask(struct engine *engine, const struct snippet *attack,
                                struct tool_answer *answer);
/* Adds those of its answer, which may be NULL. `modules` are the harmless ones. */
void harmless_probes_take(struct harmless_probes *probes, json_t *answer,
                          const struct strlist *modules);
void harmless_probes_free(struct harmless_probes *probes);

/* Whether the message about an attack has every word of the one about a probe, apart from numbers
 * and the names that probes make up. */
bool refusal_says_the_same(const char *of_attack, const char *of_probe);
