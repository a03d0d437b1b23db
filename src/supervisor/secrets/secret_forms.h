/* The ways in which a program writes a secret out: backwards, as hex, base64 or numbers, and so on.
 * A form keeps only its letters and digits, in lower case, so that case and separators do not
 * count.
 */
#pragma once

#include <stdbool.h>

#include "base/buf.h"

/* A shorter part of a form could come about by chance. */
#define FORM_LEAST_WINDOW 12

struct secret_form {
    struct buf letters;
    size_t window; /* how many of them in a row give a large part of the secret away */
    size_t step;   /* from one such window to the next */
};

/* Zero-initialise it. */
struct secret_forms {
    struct secret_form *items;
    size_t count;
};

/* The byte as a form has it; 0 if forms leave it out. */
static inline char form_letter(char byte)
{
    if (byte >= 'A' && byte <= 'Z')
        return (char)(byte - 'A' + 'a');
    return (char)((byte & 0x80) || (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9')
                      ? byte
                      : 0);
}

/* A very short value has none. */
void secret_forms_make(struct secret_forms *forms, const char *value);
void secret_forms_free(struct secret_forms *forms);
