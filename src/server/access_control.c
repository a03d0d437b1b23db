#include "server/access_control.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "server/peer_user.h"

#define BLANKS " \t\n"

bool access_check_user(const struct access_control *control, int connection, struct error *error)
{
    uid_t user;
    if (!control->is_private)
        return true;
    if (!peer_user_find(connection, &user, error))
        return FAIL_PREFIX(error, "cannot tell which user is asking");
    return user == control->user || user == 0 ||
           FAIL(error,
                "the service admits only its own user and root, and you have uid %u: to admit "
                "others, start it with --token-file FILE or --host ADDRESS",
                user);
}

/* A Host header without its port and brackets; "" if it is malformed. The caller frees it. */
static char *host_name(const char *host)
{
    bool bracketed = host[0] == '[';
    const char *start = host + bracketed;
    size_t len = strcspn(start, bracketed ? "]" : ":");
    const char *rest = start + len;
    if (bracketed && *rest++ != ']')
        return xstrdup("");
    if (*rest == ':')
        rest += 1 + strspn(rest + 1, "0123456789");
    return xmemdup(start, *rest ? 0 : len);
}

/* Whoever owns a name can point it at this machine, and a page of theirs is then of the same origin
 * as the service. So a name counts as ours only if it was given to us, or is an address. */
static bool is_ours(const struct access_control *control, const char *host)
{
    char *name = host_name(host);
    struct in_addr v4;
    struct in6_addr v6;
    bool ours = strcasecmp(name, "localhost") == 0;
    if (inet_pton(AF_INET, name, &v4) == 1)
        ours = !control->loopback || ntohl(v4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    else if (inet_pton(AF_INET6, name, &v6) == 1)
        ours = !control->loopback || IN6_IS_ADDR_LOOPBACK(&v6);
    for (size_t i = 0; i < control->names->count; i++)
        ours = ours || (*name && strcasecmp(name, control->names->items[i]) == 0);
    free(name);
    return ours;
}

/* What follows the prefix, in any case; NULL if the text does not start with it. */
static const char *after(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

bool access_check_origin(const struct access_control *control, const char *host, const char *origin,
                         struct error *error)
{
    bool ours = host && is_ours(control, host);
    if (control->loopback && host && !ours)
        return FAIL(error, "the Host header names another machine: ask for localhost, or start "
                           "the service with --allow-host NAME");
    if (!origin)
        return true;
    const char *site = after(origin, "http://");
    site = site ? site : after(origin, "https://");
    return (ours && site && strcasecmp(site, host) == 0) ||
           FAIL(error, "the Origin header names another site: web pages may not use this service");
}

/* The time taken depends on the length of the guess alone. */
static bool is_secret(const char *guess, size_t len, const char *secret)
{
    size_t secret_len = strlen(secret);
    volatile unsigned difference = len != secret_len;
    for (size_t i = 0; i < len; i++)
        difference |= (unsigned char)(guess[i] ^ secret[i % secret_len]);
    return difference == 0;
}

bool access_check_token(const struct access_control *control, const char *authorization,
                        struct error *error)
{
    if (!control->token)
        return true;
    const char *given = authorization ? after(authorization, "Bearer ") : NULL;
    if (!given)
        return FAIL(error, "a token is needed: send the header \"Authorization: Bearer TOKEN\"");
    given += strspn(given, BLANKS);
    size_t len = strlen(given);
    while (len > 0 && strchr(BLANKS, given[len - 1]))
        len--;
    return is_secret(given, len, control->token) || FAIL(error, "the token is wrong");
}

char *access_read_token(const char *path, struct error *error)
{
    struct buf text = {0};
    char *token = NULL;
    if (file_read_text(path, &text, error)) {
        const char *start = buf_text(&text) + strspn(buf_text(&text), BLANKS);
        size_t len = 0;
        while (start[len] > ' ' && start[len] <= '~')
            len++;
        if (len && !start[len + strspn(start + len, BLANKS)])
            token = xmemdup(start, len);
        else
            error_set(error, "%s %s: it must hold one token, of ASCII with no space in it", path,
                      *start ? "is not a token file" : "is empty");
    }
    buf_free(&text);
    return token;
}
