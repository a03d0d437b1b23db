/* What a program is given to read: its standard input, and files in its working folder.
 *
 * It is kept as {"stdin": BYTES, "files": {NAME: BYTES}}, with either key left out, and as NULL if
 * there is nothing. The bytes need not be text. One that has been shared is not changed. */
#pragma once

#include <jansson.h>

#include "base/buf.h"
#include "base/error.h"

/* For standard input, and for the files together. */
#define INPUT_BYTE_LIMIT (8 * MIB)
#define INPUT_FILE_LIMIT 64

/* Each makes `*input` if it is NULL, and fails past a limit or on a name that no file can have. */
bool input_set_stdin(json_t **input, const char *bytes, size_t len, struct error *error);
bool input_add_file(json_t **input, const char *name, const char *bytes, size_t len,
                    struct error *error);

/* Adds to `*input` what `defaults` has and it lacks: standard input, and files by name. Fails if
 * that passes a limit. */
bool input_fall_back(json_t **input, json_t *defaults, struct error *error);
/* Fails, naming the part, unless all of it is text that a case's header can hold. */
bool input_check_text(json_t *input, struct error *error);

/* One part of a packed input. It points into the packed bytes. */
struct input_part {
    const char *name; /* "" for standard input */
    const char *bytes;
    size_t len;
};

void input_pack(struct buf *out, json_t *input);
/* Start with `*at` at 0. False after the last. */
bool input_next(const struct buf *packed, size_t *at, struct input_part *part);
