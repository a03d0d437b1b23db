/* Lines in tones, wrapped to an area, to scroll, search and, if wanted, select. */
#pragma once

#include "console/edit/editing.h"
#include "console/screen/paint.h"

struct pager_row {
    size_t at;
    size_t len;
    size_t line; /* that it is part of, from 0 */
    int indent;
    bool is_fold; /* it stands for all the rest of its line */
};

#define PAGER_MARK_LIMIT 32

/* A line that stands out, with a sign in the margin. */
struct pager_mark {
    size_t line;
    enum mark sign;
    enum tone tone;
};

/* Set the first four, and zero the rest. */
struct pager {
    bool selects;
    bool points; /* at its selected line, even without the keyboard */
    bool cuts;   /* a long line, instead of wrapping it */
    int hang;    /* the indent of a wrapped line's later rows; by default that of its first */

    struct buf text;
    struct buf tones; /* an enum tone for each byte */
    size_t line_count;
    size_t selected; /* a line */
    size_t top;      /* a row */
    size_t reveal;   /* a line, from 1, that the next frame scrolls to; or 0 */
    size_t centre;   /* the same, for a line that needs those about it on show too */
    size_t match;    /* 1 + where the last search ended; 0 if there was none */
    struct pager_mark marks[PAGER_MARK_LIMIT]; /* the first for a line counts */
    size_t mark_count;

    struct pager_row *rows;
    size_t row_count;
    int width; /* that the rows are for; 0 if they are yet to be made */
    int height;
    int fold_height; /* see pager_fold */
    const char *fold_key;
};

/* Takes whole lines as the reports write them with colour, and frees them. Its place stays. */
void pager_set(struct pager *pager, struct buf *styled);
void pager_rewind(struct pager *pager);
void pager_move(struct pager *pager, enum motion motion);
/* Goes to the next match, in any case, going round at the end. False if there is none. */
bool pager_find(struct pager *pager, const char *words, bool backward);

/* From now on, text that does not fit that height has its long lines folded, each with a row that
 * names `key` as the way to see it all. A height of 0 unfolds them. */
void pager_fold(struct pager *pager, int height, const char *key);
/* How many rows it takes in an area that wide. */
int pager_rows(struct pager *pager, struct area area);
/* Marks what matches `words`, and puts its position on the heading if it does not all fit. */
void pager_draw(struct pager *pager, struct area area, struct pen *heading, bool focused,
                const char *words);
void pager_free(struct pager *pager);

/* The first match at or after `from`, or with `backward` the last before it, going round. */
const char *find_words(const char *text, size_t from, const char *words, bool backward);
