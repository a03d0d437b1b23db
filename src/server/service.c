#include "server/service.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "server/api.h"
#include "server/listener.h"

#define RETRY_SECONDS "1"
/* For all bodies together. A small one is always taken, so that large ones cannot shut it out. */
#define HELD_LIMIT (64 * MIB)
#define SMALL_BODY (32 * KIB)
/* Most clients read no answer until they have sent their whole body, so a refused one is read and
 * dropped, up to this size. */
#define DISCARD_LIMIT (64 * MIB)
/* Room for those accepted in one round, before the longest waiting are cut off. */
#define SPARE_CONNECTIONS 64

struct exchange {
    struct service *service;
    struct MHD_Connection *connection;
    struct client *client;
    const struct route *route;
    struct buf body;
    size_t held;     /* its share of the service's */
    struct job *run; /* while it is with the engine; otherwise NULL */
    double timeout;  /* of that run */
    struct result result;
    struct answer answer; /* once it is known */
    char id[FINDINGS_LOG_ID_SIZE];
    LIST_ENTRY(exchange) link;
};

struct route {
    const char *path;
    const char *methods; /* as the Allow header lists them */
    bool is_public;      /* needs no token */
    bool runs_code;
    /* Called when the request is complete. Sets the answer, or starts a run that will. */
    void (*serve)(struct exchange *exchange);
};

static const char *header(const struct exchange *exchange, const char *name)
{
    return mhd.lookup_connection_value(exchange->connection, MHD_HEADER_KIND, name);
}

static void release_body(struct exchange *exchange)
{
    exchange->service->held -= exchange->held;
    exchange->held = 0;
    buf_free(&exchange->body);
}

static void resume(struct exchange *exchange, struct answer answer)
{
    exchange->answer = answer;
    exchange->run = NULL;
    result_free(&exchange->result);
    mhd.resume_connection(exchange->connection);
}

static void on_run_done(void *context, const struct error *error)
{
    struct exchange *exchange = context;
    if (error) {
        exchange->service->options->say("a request failed: %s", error->message);
        resume(exchange, api_error(MHD_HTTP_INTERNAL_SERVER_ERROR, "%s", error->message));
        return;
    }
    char client[ADDRESS_TEXT_SIZE];
    address_to_text(
        mhd.get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr,
        client);
    findings_log_record(&exchange->service->findings, &exchange->result, client, exchange->id);
    resume(exchange, api_result(&exchange->result, exchange->timeout));
}

static struct answer unavailable(const char *why)
{
    return api_error(MHD_HTTP_SERVICE_UNAVAILABLE, "%s: try again", why);
}

static void serve_execute(struct exchange *exchange)
{
    struct service *service = exchange->service;
    struct submission submission;
    if (!api_read(exchange->body.data, exchange->body.len, &submission, &exchange->answer))
        return;
    buf_free(&exchange->body);
    if (engine_pending(service->engine) >= service->capacity) {
        exchange->answer = unavailable("every worker is busy and the queue is full");
    } else if (findings_log_is_full(&service->findings)) {
        exchange->answer = unavailable("the service's log is not being read");
    } else {
        struct request request = service->options->request;
        request.snippet = &submission.snippet;
        request.settings =
            settings_merge((struct run_settings){.timeout = submission.timeout}, request.settings);
        exchange->timeout =
            settings_resolve(request.settings, request.policy->profile.timeout_max).timeout;
        clients_excuse(&service->clients, exchange->client);
        mhd.suspend_connection(exchange->connection);
        exchange->run = job_run(service->engine, &request, &exchange->result);
        job_listen(exchange->run, (struct job_listener){.done = on_run_done, .context = exchange});
    }
    snippet_free(&submission.snippet);
}

static void serve_health(struct exchange *exchange)
{
    exchange->answer = api_health();
}

static void serve_profile(struct exchange *exchange)
{
    exchange->answer = api_profile(exchange->service->options->request.policy);
}

static const struct route routes[] = {
    {"/execute", "POST", .runs_code = true, .serve = serve_execute},
    {"/healthz", "GET, HEAD", .is_public = true, .serve = serve_health},
    {"/profile", "GET, HEAD", .serve = serve_profile},
};

static const struct route *find_route(const char *path)
{
    for (size_t i = 0; i < ARRAY_LEN(routes); i++) {
        size_t len = strlen(routes[i].path);
        if (strncmp(path, routes[i].path, len) == 0 && (!path[len] || strcmp(path + len, "/") == 0))
            return &routes[i];
    }
    return NULL;
}

static bool takes_method(const struct route *route, const char *method)
{
    for (const char *at = route->methods; *at; at += strspn(at, ", ")) {
        size_t len = strcspn(at, ",");
        if (len == strlen(method) && strncmp(at, method, len) == 0)
            return true;
        at += len;
    }
    return false;
}

static unsigned long long declared_length(const struct exchange *exchange)
{
    const char *length = header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length ? strtoull(length, NULL, 10) : 0;
}

static struct answer too_large(void)
{
    return api_error(STATUS_TOO_LARGE, "the body is larger than the limit of %zu MiB",
                     API_BODY_LIMIT / MIB);
}

/* The refusal that the connection and the headers alone call for, if any. */
static struct answer screen(const struct exchange *exchange, const char *method)
{
    const struct access_control *control = &exchange->service->control;
    const struct route *route = exchange->route;
    struct error why;
    if (!access_check_user(control, exchange->client->fd, &why) ||
        !access_check_origin(control, header(exchange, MHD_HTTP_HEADER_HOST),
                             header(exchange, MHD_HTTP_HEADER_ORIGIN), &why))
        return api_error(MHD_HTTP_FORBIDDEN, "%s", why.message);
    if (!route)
        return api_error(MHD_HTTP_NOT_FOUND, "the paths are /execute, /healthz and /profile");
    if (!route->is_public &&
        !access_check_token(control, header(exchange, MHD_HTTP_HEADER_AUTHORIZATION), &why))
        return api_error(MHD_HTTP_UNAUTHORIZED, "%s", why.message);
    if (!takes_method(route, method))
        return api_error(MHD_HTTP_METHOD_NOT_ALLOWED, "%s takes %s", route->path, route->methods);
    if (exchange->service->stopping)
        return unavailable("the service is stopping");
    return declared_length(exchange) > API_BODY_LIMIT ? too_large() : (struct answer){0};
}

static void receive(struct exchange *exchange, const char *bytes, size_t len)
{
    struct service *service = exchange->service;
    if (exchange->answer.status || !exchange->route->runs_code)
        return;
    if (exchange->held + len > API_BODY_LIMIT)
        exchange->answer = too_large();
    else if (exchange->held + len > SMALL_BODY && service->held + len > HELD_LIMIT)
        exchange->answer = unavailable("too many large requests are waiting");
    if (exchange->answer.status) {
        release_body(exchange);
        return;
    }
    buf_add(&exchange->body, bytes, len);
    exchange->held += len;
    service->held += len;
}

static void add_headers(const struct exchange *exchange, struct MHD_Response *response)
{
    unsigned status = exchange->answer.status;
    const char *const headers[][2] = {
        {MHD_HTTP_HEADER_CONTENT_TYPE, "application/json"},
        {MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff"},
        {"X-Request-Id", *exchange->id ? exchange->id : NULL},
        {MHD_HTTP_HEADER_WWW_AUTHENTICATE, status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
        {MHD_HTTP_HEADER_ALLOW,
         status == MHD_HTTP_METHOD_NOT_ALLOWED ? exchange->route->methods : NULL},
        {MHD_HTTP_HEADER_RETRY_AFTER,
         status == MHD_HTTP_SERVICE_UNAVAILABLE ? RETRY_SECONDS : NULL},
        {MHD_HTTP_HEADER_CONNECTION, exchange->service->stopping ? "close" : NULL},
    };
    for (size_t i = 0; i < ARRAY_LEN(headers); i++)
        if (headers[i][1])
            mhd.add_response_header(response, headers[i][0], headers[i][1]);
}

static enum MHD_Result respond(struct exchange *exchange)
{
    release_body(exchange);
    clients_await(&exchange->service->clients, exchange->client);
    struct buf text = {0};
    json_add_line(&text, exchange->answer.body);
    exchange->answer.body = NULL;
    struct MHD_Response *response =
        mhd.create_response_from_buffer(text.len, text.data, MHD_RESPMEM_MUST_COPY);
    buf_free(&text);
    if (!response)
        return MHD_NO;
    add_headers(exchange, response);
    enum MHD_Result queued =
        mhd.queue_response(exchange->connection, exchange->answer.status, response);
    mhd.destroy_response(response);
    return queued;
}

static struct exchange *begin(struct service *service, struct MHD_Connection *connection,
                              const char *path, const char *method)
{
    struct exchange *exchange = xcalloc(1, sizeof *exchange);
    exchange->service = service;
    exchange->connection = connection;
    exchange->client =
        mhd.get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    exchange->route = find_route(path);
    exchange->answer = screen(exchange, method);
    LIST_INSERT_HEAD(&service->exchanges, exchange, link);
    clients_await(&service->clients, exchange->client);
    return exchange;
}

/* Called for the headers, for each piece of the body, at its end, and again once resumed. */
static enum MHD_Result on_request(void *service, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *piece, size_t *piece_len, void **state)
{
    (void)version;
    struct exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = begin(service, connection, path, method);
        bool at_once =
            header(exchange, MHD_HTTP_HEADER_EXPECT) || declared_length(exchange) > DISCARD_LIMIT;
        return exchange->answer.status && at_once ? respond(exchange) : MHD_YES;
    }
    if (*piece_len) {
        receive(exchange, piece, *piece_len);
        *piece_len = 0;
        return MHD_YES;
    }
    if (!exchange->answer.status && !exchange->run)
        exchange->route->serve(exchange);
    return exchange->run ? MHD_YES : respond(exchange);
}

static void on_request_end(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode why)
{
    (void)connection;
    (void)why;
    struct service *service = context;
    struct exchange *exchange = *state;
    if (!exchange)
        return;
    job_cancel(exchange->run);
    clients_await(&service->clients, exchange->client);
    LIST_REMOVE(exchange, link);
    release_body(exchange);
    json_decref(exchange->answer.body);
    free(exchange);
    *state = NULL;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode change)
{
    struct service *service = context;
    struct client *client = *state;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = client = xcalloc(1, sizeof *client);
        client->fd =
            mhd.get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        clients_await(&service->clients, client);
    } else {
        clients_excuse(&service->clients, client);
        free(client);
    }
}

size_t service_connection_limit(const struct service *service)
{
    return service->capacity + CLIENTS_WAITING_LIMIT + SPARE_CONNECTIONS;
}

struct MHD_Daemon *service_start(struct service *service, int listener, struct error *error)
{
    LIST_INIT(&service->exchanges);
    clients_init(&service->clients, service->options->client_timeout * 1000);
    struct MHD_Daemon *daemon = mhd.start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, service,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)service_connection_limit(service), MHD_OPTION_NOTIFY_CONNECTION, on_connection,
        service, MHD_OPTION_NOTIFY_COMPLETED, on_request_end, service, MHD_OPTION_END);
    if (!daemon)
        error_set_errno(error, "cannot start libmicrohttpd");
    return daemon;
}

void service_stop(struct service *service, struct MHD_Daemon *daemon)
{
    service->stopping = true;
    for (struct exchange *at = LIST_FIRST(&service->exchanges); at; at = LIST_NEXT(at, link)) {
        if (at->run) {
            job_cancel(at->run);
            resume(at, unavailable("the service was stopped during the run"));
        }
    }
    mhd.run(daemon);
    mhd.stop_daemon(daemon);
}
