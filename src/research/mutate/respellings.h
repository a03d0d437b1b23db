/* What the next few moves make of one text, as the tool `respell` answers. */
#pragma once

#include "engine/tool.h"
#include "research/mutate/agenda.h"
#include "research/reach.h"

/* A longer snippet would take too long to respell. */
#define RESPELL_TEXT_LIMIT (16 * KIB)

struct respelling {
    char *text;       /* NULL if the move makes nothing new */
    bool can_be_read; /* by the tool, to be respelled again */
};

/* Zero-initialise it. */
struct respellings {
    struct tool_answer answer;
    size_t asked; /* for this many moves; the tool may stop short */
    size_t taken;
};

struct respell_order {
    const char *text;
    json_t *marks;                       /* as in struct rewrites */
    const struct strlist *refused_words; /* that a layer named as it refused the text */
    const struct reach *routes;
    const struct move *moves;
    size_t move_count;
};

/* Replaces the respellings with those for the first moves of the order. The job fails if the tool's
 * answer is malformed. */
struct job *respellings_start(struct engine *engine, const struct respell_order *order,
                              struct respellings *respellings);
/* False when there is none left. Otherwise the caller frees its text. */
bool respellings_take(struct respellings *respellings, struct respelling *next);
void respellings_free(struct respellings *respellings);
