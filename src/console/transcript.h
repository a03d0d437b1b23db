/* The entries that a stateful REPL has kept. Each new entry is run after all of them again, and
 * what they printed and met before is left out of what is shown. */
#pragma once

#include "model/result.h"

/* Zero-initialise it. */
struct transcript {
    struct buf code;
    struct buf out; /* what that printed */
    struct buf err;
};

/* Takes the code as kept. `result` is that of its run, or NULL if it has had none. */
void transcript_keep(struct transcript *transcript, const char *code, const struct result *result);
/* The result without what the kept code gave. It points into `result`: free only its `events`. */
struct result transcript_news(const struct transcript *transcript, const struct result *result);
void transcript_free(struct transcript *transcript);
