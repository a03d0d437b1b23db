/* Writes a session's draft and its history of attempts to disk, mostly in the background. */
#pragma once

#include <jansson.h>

#include "console/session/background.h"
#include "console/session/draft.h"
#include "console/session/front.h"

/* Set `document` and `front`, and zero the rest. */
struct storage {
    const struct document *document;
    const struct front *front; /* which is told of the first failure */
    bool failed;

    struct draft draft;
    double draft_at; /* when it is written next, by clock_ms; 0 if that is not due */
    struct background draft_writer;

    json_t *attempt;   /* of the last run, until it has stood long enough to go into the history */
    double attempt_at; /* when it has; 0 if that is not due */
    struct background attempt_writer;
    json_t *attempt_written; /* by that, last */
};

/* Tells the user that nothing is kept, unless that has been said. */
void storage_fail(struct storage *storage, const struct error *error);
/* Writes the draft and the last attempt now. */
void storage_flush(struct storage *storage);
/* Has the draft written soon. */
void storage_note_draft(struct storage *storage);
/* Takes over an attempt, or NULL, in the place of the one that has not been written yet. */
void storage_set_attempt(struct storage *storage, json_t *attempt);
/* Writes the last run's attempt to the history, if it is not there yet. */
void storage_record(struct storage *storage);
/* Starts to write that attempt, and does not wait for the disk. */
void storage_record_soon(struct storage *storage);
/* Puts text that is about to be replaced into the history, whether or not it was run. */
void storage_put_aside(struct storage *storage);
/* Writes what is due. Returns when to call it again, by clock_ms; or 0. */
double storage_tick(struct storage *storage, double now);
void storage_close(struct storage *storage);
