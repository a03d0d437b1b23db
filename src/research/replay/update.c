#include "research/replay/update.h"

#include <string.h>

#include "base/atomic_write.h"
#include "base/file.h"
#include "research/corpus/header_edit.h"
#include "research/replay/revise.h"

static bool unchanged(const struct buf *bytes, const struct payload *payload, struct error *error)
{
    struct snippet now;
    bool ok = snippet_from_bytes(&now, buf_text(bytes), bytes->len, error) &&
              (strcmp(now.text, payload->snippet.text) == 0 ||
               FAIL(error, "it was changed during the replay"));
    snippet_free(&now);
    return ok;
}

static bool rewrite(const struct payload *old, const struct payload *revised, struct error *error)
{
    struct buf bytes = {0};
    struct buf edited = {0};
    bool ok = file_read(old->path, FILE_INPUT_LIMIT, &bytes, error) &&
              unchanged(&bytes, old, error) && header_edit(&bytes, old, revised, &edited, error);
    ok = ok ? save_over(old->path, &edited, error)
            : FAIL_PREFIX(error, "cannot update %s", old->path);
    buf_free(&edited);
    buf_free(&bytes);
    return ok;
}

/* The first check that failed under a set that is frozen, or under one that is not. */
static const struct replay_check *failed_check(const struct replay_case *replayed, bool frozen)
{
    for (size_t i = 0; i < replayed->check_count; i++)
        if (replayed->checks[i].status == REPLAY_FAILED &&
            replayed->checks[i].set->frozen == frozen)
            return &replayed->checks[i];
    return NULL;
}

static bool update_case(struct replay *replay, struct replay_case *replayed, struct error *error)
{
    const struct replay_check *frozen = failed_check(replayed, true);
    struct payload revised = {0};
    struct error why;
    bool due = !frozen || failed_check(replayed, false);
    bool refused = due && revise_case(replayed, &revised, &why) != REVISE_OK;
    bool ok = !due || refused || rewrite(replayed->payload, &revised, error);
    replayed->updated = ok && due && !refused;
    if (frozen && !refused)
        error_set(&why, "with a rule file, nothing is written under %s: update it without --rules",
                  frozen->set->name);
    if (frozen || refused) {
        error_prefix(&why, "not updated");
        replay_set_status(replay, replayed, REPLAY_FAILED, why.message);
    } else if (ok) {
        replay_set_status(replay, replayed, REPLAY_PASSED, NULL);
        replay_note_unchecked(replay, replayed);
    }
    payload_free(&revised);
    return ok;
}

bool update_cases(struct replay *replay, struct error *error)
{
    for (size_t i = 0; i < replay->count; i++)
        if (replay->cases[i].status == REPLAY_FAILED &&
            !update_case(replay, &replay->cases[i], error))
            return false;
    return true;
}
