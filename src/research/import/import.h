/* Reads a report as it was filed: either issue form, free Markdown, `gh issue view --json`, or an
 * /execute request body, bare or in a curl line. Nothing in it is run, fetched or expanded. */
#pragma once

#include "research/corpus/payload.h"

/* Something in the report that may be the payload. */
struct issue_block {
    char *code;       /* ends in a newline */
    char *transcript; /* as it was pasted, if it has prompts, which `code` may lack; or NULL */
    int line;         /* where it starts in the Markdown */
    bool is_request;  /* it was sent to a sandbox as it is */
    double timeout;   /* that it was sent with, or 0 */
    char *profile;    /* likewise, as it was written; or NULL */
    const char *host; /* the script that submits it, borrowed; or NULL */
};

/* Something in the report that has no effect, though a reader might expect one. */
struct omission {
    int line; /* or 0 */
    char *remark;
};

/* Zero-initialise it. It owns every string; those that were not given are NULL. All but `name` and
 * `profile` are a stranger's text. */
struct issue {
    char *name; /* of its file, for messages */
    char *title;
    enum severity severity;
    char *link;
    char *credit;
    char *profile; /* only ever a shipped name */
    struct issue_block *blocks;
    size_t block_count;
    struct omission *omissions;
    size_t omission_count;
    char *problem; /* why something that looked like a request could not be read */
};

/* From a file ("-" is standard input), or from UTF-8 text with LF line ends. A report without code
 * is read all the same. Free the issue whether or not this works. */
bool issue_load(struct issue *issue, const char *path, struct error *error);
bool issue_parse(struct issue *issue, const char *name, const char *text, struct error *error);
/* From the text of a Python file, whatever its name. */
void issue_of_code(struct issue *issue, const char *name, const char *code);

/* Block `number`, from 1; with 0, the only one. Fails if there is none, or several to choose from.
 */
const struct issue_block *issue_choose(const struct issue *issue, size_t number,
                                       struct error *error);
/* Appends one line for each block: its number, its place and how it starts, controls escaped. */
void issue_list_blocks(struct buf *out, const struct issue *issue);
/* One such line. */
void issue_list_code(struct buf *out, size_t number, int line, const char *code);
/* Adds a remark on each of the first few omissions. */
void issue_remarks(struct strlist *remarks, const struct issue *issue);
/* The seconds, or 0 if a header cannot hold them. */
double issue_timeout(double seconds);

/* The block's code, with what the report gave and, failing that, what a header in the block gives.
 * It has no id, path or expectation, and may have no title. The caller frees it. Each profile that
 * is named and not used adds a remark. */
void issue_to_payload(struct payload *payload, struct strlist *remarks, const struct issue *issue,
                      const struct issue_block *block);
/* Appends such a payload as a file: a header, then the code. */
void issue_format_payload(struct buf *out, const struct issue *issue,
                          const struct payload *payload);
void issue_free(struct issue *issue);
