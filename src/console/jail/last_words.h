/* What a jail said to its input: the last line of each of its streams. */
#pragma once

#include "model/result.h"

#define LAST_WORDS_LIMIT 2

struct last_words {
    const char *stream; /* its name */
    const char *text;   /* in the result, without its line end */
    size_t len;
};

/* Returns how many there are: none unless it is a jail's result. */
size_t last_words_of(const struct result *result, struct last_words words[LAST_WORDS_LIMIT]);
