/* A player's progress on one ladder. It is kept in play.json in the store, beside that on every
 * other ladder. A change reads the file again under its lock, so consoles lose none of each
 * other's; a damaged file is an error, and is left as it is. */
#pragma once

#include "research/ladder.h"

/* Zero is a record of no progress. */
struct play_record {
    const struct ladder *ladder; /* borrowed */
    json_t *levels;              /* by id */
};

struct level_state {
    bool solved;
    bool hunted;      /* before it was solved, so that a win scores nothing */
    size_t hints;     /* how many were taken */
    int score;        /* 0 until it is solved */
    int worth;        /* the score, or what a win would give now */
    const char *code; /* the shortest that won, or NULL; valid until the record changes */
};

struct play_total {
    size_t solved;
    int score;
    int points; /* the most that the ladder gives */
};

/* Fills a record that is zeroed or was loaded before. After a failure it can still be asked, and
 * must be freed. */
bool play_record_load(struct play_record *record, const struct ladder *ladder, struct error *error);
void play_record_free(struct play_record *record);

/* Takes the level's next hint, which is then `level->hints.items[state.hints - 1]`. Fails if none
 * is left. A hint costs nothing once the level is solved. */
bool play_record_hint(struct play_record *record, const struct level *level, struct error *error);
/* Notes that the level is being hunted, unless it is solved. */
bool play_record_hunt(struct play_record *record, const struct level *level, struct error *error);
/* The first win sets the score; a later one only keeps shorter code. */
bool play_record_win(struct play_record *record, const struct level *level, const char *code,
                     struct error *error);

struct level_state play_record_state(const struct play_record *record, const struct level *level);
struct play_total play_record_total(const struct play_record *record);
/* NULL if all are solved. */
const struct level *play_record_first_unsolved(const struct play_record *record);
