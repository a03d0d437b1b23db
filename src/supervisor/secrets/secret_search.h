/* Looks for one secret in a stream of any length: as it is, in any of its forms, or spread out. */
#pragma once

#include <stdint.h>

#include "model/decoy.h"
#include "supervisor/secrets/secret_forms.h"

/* How many other hex digits, less one, may lie between two of a random secret's that is spread out.
 * With more, a long run of digits would hold any secret. */
#define SPREAD_LIMIT 6
/* A secret of fewer digits could be spread through such a run by chance. */
#define SPREAD_LEAST 24

/* A secret, and the tables for finding it, which are made once there is enough to search. Set
 * `value` and zero the rest. */
struct sought {
    const char *value; /* NULL if there is nothing to seek */
    struct secret_forms forms;
    struct window_table *table;
};

/* How far the search of one stream has come. Zero-initialise it. */
struct secret_search {
    struct buf tail;    /* the last bytes, since a value may be split between reads */
    struct buf letters; /* the last of the stream, as forms have it */
    size_t searched;    /* of those */
    bool in_form;       /* a form's window ended at the last that was searched */
    uint64_t
        spread[SPREAD_LIMIT]; /* for the last hex digits, the starts of the secret that end there */
    size_t as_it_is;          /* these three count its occurrences */
    size_t in_forms;
    size_t spread_out;
};

void secret_search_feed(struct secret_search *search, struct sought *sought, const char *bytes,
                        size_t len);
/* How often the secret has appeared so far. */
size_t secret_search_count(const struct secret_search *search);
void secret_search_free(struct secret_search *search);

/* The count for bytes that are all there is. */
size_t secret_count_in(struct sought *sought, const char *bytes, size_t len);
/* Frees the tables and zeroes it. */
void sought_free(struct sought *sought);
