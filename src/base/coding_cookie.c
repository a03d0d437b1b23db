#include "base/coding_cookie.h"

#include <ctype.h>
#include <string.h>

static const char *skip(const char *at, const char *end, const char *bytes)
{
    while (at < end && *at && strchr(bytes, *at))
        at++;
    return at;
}

static const char *line_end(const char *at, const char *end)
{
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    return at;
}

bool cookie_in_line(const char *text, size_t len, struct cookie *cookie)
{
    const char *end = line_end(text, text + len);
    *cookie = (struct cookie){0};
    if (text == end || *text != '#')
        return false;
    for (const char *at = text;
         !cookie->len && (at = memmem(at, (size_t)(end - at), "coding", 6));) {
        at += 6;
        if (at == end || (*at != ':' && *at != '='))
            continue;
        cookie->name = at = skip(at + 1, end, " \t");
        while (at < end && *at && (isalnum((unsigned char)*at) || strchr("-_.", *at)))
            at++;
        cookie->len = (size_t)(at - cookie->name);
    }
    return cookie->name;
}

/* The second line counts only if the first is blank or a comment. */
bool cookie_of_file(const char *text, size_t len, struct cookie *cookie)
{
    const char *end = text + len;
    for (int line = 0; line < 2 && text < end; line++) {
        text = skip(text, end, " \t\f");
        const char *stop = line_end(text, end);
        if (text < stop && *text != '#')
            return false;
        if (cookie_in_line(text, (size_t)(end - text), cookie) && cookie->len)
            return true;
        text = stop + (stop < end) + (stop + 1 < end && stop[0] == '\r' && stop[1] == '\n');
    }
    return false;
}
