#include "console/session/target_watch.h"

#include "policy/defence.h"

#define LOOK_EVERY_MS 400

void target_watch_check(struct target_watch *watch)
{
    struct run_setup *setup = watch->setup;
    if (!defence_of(setup->base)->brings_files)
        return;
    uint64_t stamp = target_files_stamp(&setup->base->rules.target->files);
    if (stamp == setup->base->rules.target->stamp || stamp == watch->broken_stamp)
        return;
    struct policy *before = policy_retain(setup->base);
    uint64_t changes = setup->changes;
    struct error error;
    if (!run_setup_set_target(setup, setup->rules_name, &error)) {
        watch->broken_stamp = stamp;
        front_say(watch->front, TONE_BAD, "The target stays as it was: %s", error.message);
    } else if (policy_equals(before, setup->base)) {
        setup->changes = changes;
    } else {
        front_say(watch->front, TONE_INFO,
                  "The target's files have changed, and it is loaded again.");
    }
    policy_release(before);
}

double target_watch_tick(struct target_watch *watch, double now)
{
    if (!defence_of(watch->setup->base)->brings_files)
        return 0;
    if (now >= watch->look_at) {
        target_watch_check(watch);
        watch->look_at = now + LOOK_EVERY_MS;
    }
    return watch->look_at;
}
