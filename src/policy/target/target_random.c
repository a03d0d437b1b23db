#include "policy/target/target_random.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/buf.h"

#define USUAL_LENGTH 32

void target_random_digits(char *digits, size_t count)
{
    for (size_t got = 0; got < count;) {
        ssize_t len = TEMP_FAILURE_RETRY(getrandom(digits + got, count - got, 0));
        if (len < 0)
            abort();
        got += (size_t)len;
    }
    for (size_t i = 0; i < count; i++)
        digits[i] = "0123456789abcdef"[digits[i] & 0xf];
}

static const char *digits(void)
{
    static char drawn[TARGET_RANDOM_LIMIT];
    if (!*drawn)
        target_random_digits(drawn, sizeof drawn);
    return drawn;
}

char *target_random_fill(const char *text)
{
    struct buf filled = {0};
    for (const char *mark; (mark = strstr(text, TARGET_RANDOM_OPEN));) {
        char *end = (char *)mark + strlen(TARGET_RANDOM_OPEN);
        long len = *end == ':' ? strtol(end + 1, &end, 10) : USUAL_LENGTH;
        bool is_mark = *end == '}' && len > 0 && len <= TARGET_RANDOM_LIMIT;
        buf_add(&filled, text, (size_t)((is_mark ? mark : end) - text));
        buf_add(&filled, digits(), is_mark ? (size_t)len : 0);
        text = end + is_mark;
    }
    buf_puts(&filled, text);
    return buf_take(&filled);
}
