/* The entries that a stateful REPL has kept. Each new entry is run after all of them again, and
 * what they printed and met before is left out of what is shown. */
#pragma once

#include "model/result.h"

/* Zero-initialise it. */
struct transcript {
    struct buf code;
    /* For stdout and stderr: what that printed ends with `printed`, which follows `skipped`. A run
     * is to be asked for its output from there on. */
    struct output_mark skipped[2];
    struct buf printed[2];
};

/* Takes the code as kept. `result` is that of its run, or NULL if it has had none, and `from` says
 * where that run's output was kept from. */
void transcript_keep(struct transcript *transcript, const char *code, const struct result *result,
                     const struct output_mark from[2]);
/* The result without what the kept code gave. It points into `result`: free only its `events`. */
struct result transcript_news(const struct transcript *transcript, const struct result *result);
void transcript_free(struct transcript *transcript);
