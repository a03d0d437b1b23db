/* The level that a session is on, and the judging of its runs. */
#pragma once

#include "console/play/play_record.h"
#include "render/style.h"
#include "research/corpus/payload.h"

struct session;

/* Set `folder`, and zero the rest. */
struct play {
    char *folder;              /* NULL for the shipped levels */
    struct ladder ladder;      /* after play_load */
    struct play_record record; /* after play_load */
    const struct level *level; /* NULL while none is played */
    uint64_t version;          /* grows whenever the level's page changes */
    uint64_t judged;           /* the stamp of the last run that was */
    bool shows_attacks;        /* the player has asked for the whole corpus */

    /* What to go back to. */
    char *profile;
    char *rules;
    char *python;
    enum policy_kind named_as;
    bool profile_chosen;
};

/* Reads the levels, unless that is done, and the progress again. */
bool play_load(struct play *play, struct error *error);
/* Takes on the level's policy with every layer on. Leaves the editor as it is. */
bool play_enter(struct session *session, const struct level *level, struct error *error);
/* Goes back to the policy from before the first level. */
bool play_leave(struct session *session, struct error *error);

/* Notes a win, once, and says so. Ends the level if the session has gone to another policy. */
void play_judge(struct session *session);
/* Whether the case is kept out of sight, since it could give a level away. */
bool play_hides(const struct play *play, const struct payload *payload);
void play_free(struct play *play);
