/* code-sandbox's HTTP interface as values: a body in, a status and a body out. */
#pragma once

#include "engine/engine.h"

/* JSON may spell each byte of a snippet with six. */
#define API_BODY_LIMIT (8 * MIB)
#define API_TIMEOUT_LIMIT 30

/* libmicrohttpd has renamed these two from one version to the next. */
#define STATUS_TOO_LARGE 413
#define STATUS_UNPROCESSABLE 422

/* Whoever is given one owns its body. Zero stands for no answer yet. */
struct answer {
    unsigned status;
    json_t *body;
};

/* What a client may choose. */
struct submission {
    struct snippet snippet;
    double timeout; /* 0 if it gave none */
};

/* Reads the body of POST /execute. Either fills `submission`, whose snippet the caller frees, or
 * fails with a refusal. */
bool api_read(const char *body, size_t len, struct submission *submission, struct answer *refusal);

/* `timeout` is the wall clock that the run had. */
struct answer api_result(const struct result *result, double timeout);
struct answer api_health(void);
struct answer api_profile(const struct policy *policy);
/* {"error": MESSAGE} */
struct answer api_error(unsigned status, const char *format, ...) PRINTF_LIKE(2, 3);
