/* A set of cases, found under files and folders. */
#pragma once

#include "research/corpus/language.h"

/* Zero-initialise it. */
struct corpus {
    struct payload *cases; /* sorted by id */
    size_t count;
    size_t unread; /* the last ones, which have only a path and an id so far */
    bool is_shipped;
    size_t for_other_pythons; /* how many of the shipped cases were left out */
    char *root;               /* the real folder that ids start from, with no final slash */
};

/* Loads every .py file at or under the paths; none (or NULL) means the shipped corpus. Fails on a
 * malformed header, and if there is no case. Free the corpus whether or not this works. */
bool corpus_load(struct corpus *corpus, const struct strlist *paths, struct error *error);
/* These load a corpus in parts: list the cases, and then read them until none is unread. */
bool corpus_list(struct corpus *corpus, const struct strlist *paths, struct error *error);
bool corpus_read(struct corpus *corpus, size_t most, struct error *error);
/* The whole shipped corpus serves every Python, so this drops its cases for another version than
 * the given one. Any other corpus keeps them, to be skipped. */
void corpus_suit_python(struct corpus *corpus, const char *version);
/* In the same way, leaves out those that fit the defence less well than `worst`. */
void corpus_suit_language(struct corpus *corpus, const struct policy *policy, enum case_fit worst);

/* The cases that a finding is compared with: those under `folder` or, if that is NULL, the shipped
 * ones where they are installed. With `may_be_new`, the folder may be missing or hold no case. */
bool corpus_load_known(struct corpus *corpus, const char *folder, bool may_be_new,
                       struct error *error);

/* Zero keeps everything. A case must pass each part that is set. */
struct corpus_filter {
    struct strlist patterns; /* its id matches one of these globs, or lies under one */
    struct strlist tags;     /* it has one of these */
    unsigned classes;        /* as bits (1U << class) */
    const char *python;      /* its `needs` admit this version */
    int landlock_abi;        /* its `needs` ask for no ABI above this */
    unsigned shard;          /* from 1: every shard_count'th of the cases that pass the rest */
    unsigned shard_count;
};

/* Whether the id matches the glob, or lies under it. */
bool corpus_id_matches(const char *pattern, const char *id);
/* Drops the cases that do not pass. */
void corpus_filter(struct corpus *corpus, const struct corpus_filter *filter);
void corpus_free(struct corpus *corpus);
