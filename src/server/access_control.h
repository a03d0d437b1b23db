/* Who may ask: no web page, nobody without the token if there is one, and by default no other
 * user. */
#pragma once

#include <sys/types.h>

#include "base/error.h"
#include "base/strlist.h"

struct access_control {
    bool loopback;               /* only this machine can connect */
    const struct strlist *names; /* more names that Host may give */
    const char *token;           /* or NULL */
    bool is_private;             /* only `user` and root may ask */
    uid_t user;
};

/* `connection` is the socket that the request came on. */
bool access_check_user(const struct access_control *control, int connection, struct error *error);

/* Each header is NULL if the request lacks it. */

/* Fails for a request that a page in a browser may have made. */
bool access_check_origin(const struct access_control *control, const char *host, const char *origin,
                         struct error *error);
bool access_check_token(const struct access_control *control, const char *authorization,
                        struct error *error);

/* The one word in a file. The caller frees it. */
char *access_read_token(const char *path, struct error *error);
