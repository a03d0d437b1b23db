/* A table from three words, which are mostly addresses, to one. It cannot be listed, so no order
 * comes to depend on an address. Zero-initialise it. */
#pragma once

#include "guest/cpython/cpython.h"

struct memo_key {
    const void *first; /* not NULL */
    const void *second;
    size_t third;
};

struct memo {
    struct memo_row *rows;
    size_t room;
    size_t used;
};

/* Where its value is, which is 0 until it has been set. Valid until the next call. */
uintptr_t *memo_at(struct memo *memo, struct memo_key key);
