#include "console/session/session_corpus.h"

#include <stdlib.h>

struct strlist session_corpus_paths(struct session_corpus *corpus)
{
    return (struct strlist){&corpus->folder, corpus->folder ? 1 : 0};
}

bool session_corpus_load(struct session_corpus *corpus, struct error *error)
{
    if (corpus->loaded.count > 0)
        return true;
    struct strlist paths = session_corpus_paths(corpus);
    corpus->version++;
    bool ok = corpus_load(&corpus->loaded, &paths, error);
    if (ok) {
        corpus_suit_python(&corpus->loaded, policy_python_version(corpus->setup->policy));
        corpus_suit_language(&corpus->loaded, corpus->setup->policy, FIT_UNTRIED);
    } else {
        corpus_free(&corpus->loaded);
    }
    return ok;
}

void session_corpus_forget(struct session_corpus *corpus)
{
    replay_free(&corpus->replay);
    corpus_free(&corpus->loaded);
    corpus->version++;
}

void session_corpus_free(struct session_corpus *corpus)
{
    session_corpus_forget(corpus);
    free(corpus->folder);
}
