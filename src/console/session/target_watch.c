#include "console/session/target_watch.h"

#define LOOK_EVERY_MS 400

void target_watch_check(struct session *session)
{
    const struct target *target = session->base->rules.target;
    if (!target)
        return;
    uint64_t stamp = target_files_stamp(&target->files);
    if (stamp == target->stamp || stamp == session->broken_stamp)
        return;
    struct policy *before = policy_retain(session->base);
    uint64_t changes = session->changes;
    struct error error;
    if (!session_set_target(session, session->rules_name, &error)) {
        session->broken_stamp = stamp;
        session_say(session, TONE_BAD, "The target stays as it was: %s", error.message);
    } else if (policy_equals(before, session->base)) {
        session->changes = changes;
    } else {
        session_say(session, TONE_INFO, "The target's files have changed, and it is loaded again.");
    }
    policy_release(before);
}

double target_watch_tick(struct session *session, double now)
{
    if (!session->base->rules.target)
        return 0;
    if (now >= session->target_look_at) {
        target_watch_check(session);
        session->target_look_at = now + LOOK_EVERY_MS;
    }
    return session->target_look_at;
}
