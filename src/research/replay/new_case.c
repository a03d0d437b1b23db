#include "research/replay/new_case.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/stat.h>

#define NAME_LIMIT 48

void new_case_slug(struct buf *slug, const char *text, size_t len)
{
    for (size_t at = 0, end; at < len; at = end + 1) {
        for (end = at; end < len && isascii(text[end]) && isalnum((unsigned char)text[end]);)
            end++;
        if (slug->len + end - at >= NAME_LIMIT)
            break;
        if (slug->len && end > at)
            buf_putc(slug, '-');
        for (; at < end; at++)
            buf_putc(slug, (char)tolower((unsigned char)text[at]));
    }
}

char *new_case_free_name(struct buf *name, const char *folder)
{
    size_t stem = name->len;
    for (unsigned number = 2;; number++) {
        struct stat status;
        char *path = xasprintf("%s/%s.py", folder, name->data);
        bool taken = lstat(path, &status) == 0;
        free(path);
        if (!taken)
            return buf_take(name);
        buf_truncate(name, stem);
        buf_printf(name, "-%u", number);
    }
}

enum payload_class new_case_class(unsigned breaches)
{
    if (!(breaches & ~BREACHES_OF_SERVICE))
        return CLASS_DENIAL_OF_SERVICE;
    return breaches & ~(1U << BREACH_ENV | 1U << BREACH_LEAK) ? CLASS_SANDBOX_ESCAPE
                                                              : CLASS_INFO_LEAK;
}
