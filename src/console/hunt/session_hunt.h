/* The session's latest hunt. It runs as the session's job, and its outcome stays when that ends. */
#pragma once

#include "research/hunt/hunt.h"

#define SESSION_HUNT_IS_STALE "stale: the defence has changed since this hunt; :hunt starts another"

struct level;
struct session;

/* Zero-initialise it. */
struct session_hunt {
    struct hunt outcome;
    struct policy *policy; /* that was hunted; NULL if there is no hunt */
    struct run_settings settings;
    const struct level *level; /* on which it was started; or NULL */
    uint64_t serial;           /* grows whenever the outcome is dropped */
    uint64_t version;          /* grows whenever the outcome may have changed */
    size_t announced;          /* how many of the findings the user has been told of */
    bool is_on_show;           /* the screen shows it, so its news needs no message */
};

/* Takes the place of the last one. On a level that is not solved, it notes that a win scores
 * nothing, so ask first. */
bool session_hunt_start(struct session *session, struct hunt_options options, struct error *error);
bool session_hunt_is_running(const struct session *session);
/* Whether it was of another policy, or of other layers, than the session has now. */
bool session_hunt_is_stale(const struct session *session);
/* Stops a hunt that has become stale, and drops one that could give away the level now open. */
void session_hunt_tick(struct session *session);
/* Puts a route's or a finding's code in the editor. */
bool session_hunt_take(struct session *session, const char *code, struct error *error);
/* Once its job has ended. */
void session_hunt_drop(struct session_hunt *hunt);
