/* The corpus that a session browses and replays. It is read when it is first needed. */
#pragma once

#include "console/session/run_setup.h"
#include "research/replay/replay.h"

/* Set `setup` and `folder`, and zero the rest. */
struct session_corpus {
    const struct run_setup *setup; /* whose Python the shipped cases must suit */
    char *folder;                  /* NULL for the shipped corpus */
    struct corpus loaded;          /* after session_corpus_load */
    struct replay replay;          /* the last one of those cases, if any */
    uint64_t version;              /* grows whenever a view of it needs drawing again */
};

/* The paths to read it from, which are borrowed. */
struct strlist session_corpus_paths(struct session_corpus *corpus);
/* Does nothing if it is loaded. */
bool session_corpus_load(struct session_corpus *corpus, struct error *error);
/* The next load reads it again. Not while a job is going on. */
void session_corpus_forget(struct session_corpus *corpus);
void session_corpus_free(struct session_corpus *corpus);
