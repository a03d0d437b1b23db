/* From a block of a report to its payloads. This is the part of an import that needs Python's
 * parser, and so a cell: a transcript becomes a script, a host script or a file of tests gives up
 * the strings that it submits, and the imports choose a profile. Nothing is run. */
#pragma once

#include "engine/engine.h"
#include "research/import/import.h"

/* Zero is the default for each. */
struct import_options {
    size_t string;       /* of those that the block submits, from 1; 0 for all */
    bool whole;          /* the block itself, whatever it submits */
    const char *profile; /* one that the user has named, and that wins over the report's */
    bool may_be_text;    /* a target takes text, so a block that is not Python needs no remark */
    bool keeps_profile;  /* none is fitted, even if none is named */
};

struct imported_payload {
    struct payload payload; /* as from issue_to_payload */
    int line;               /* of the report, where its code starts */
    struct strlist remarks; /* on what was chosen or changed */
};

/* Zero-initialise it. */
struct imported {
    struct imported_payload *items; /* at least one, if the job succeeds */
    size_t count;
    struct strlist remarks; /* on what was left out of the report */
};

/* The issue and the options' profile must outlive the job. Where no cell can be built, the block is
 * taken as it is, with a remark. */
struct job *import_start(struct engine *engine, const struct issue *issue,
                         const struct issue_block *block, const struct import_options *options,
                         struct imported *imported);

/* Appends one line for each payload, as issue_list_blocks does. */
void imported_list(struct buf *out, const struct imported *imported);
/* Adds the remarks on one payload, and for the first also those on the report. */
void imported_remarks(struct strlist *remarks, const struct imported *imported, size_t index);
/* Frees the contents and zeroes it. */
void imported_free(struct imported *imported);
