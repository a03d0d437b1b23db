/* Which users the service admits, on real loopback connections. */
#include <netinet/in.h>
#include <poll.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "server/access_control.h"
#include "server/listener.h"

#define SOMEBODY 4242

struct pair {
    int client;
    int served;
    uid_t user; /* of the client: never root */
};

static struct pair connect_pair(void)
{
    struct listener listener;
    struct sockaddr_in address;
    struct pair pair = {.client = socket(AF_INET, SOCK_STREAM, 0),
                        .user = geteuid() ? geteuid() : SOMEBODY};
    assert_true(listener_open(&listener, "127.0.0.1", 0, IGNORE_ERROR));
    assert_int_equal(fchown(pair.client, pair.user, (gid_t)-1), 0);
    assert_int_equal(
        getsockname(listener.fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    assert_int_equal(connect(pair.client, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(poll(&(struct pollfd){.fd = listener.fd, .events = POLLIN}, 1, -1), 1);
    pair.served = accept(listener.fd, NULL, NULL);
    close(listener.fd);
    return pair;
}

static bool admits(uid_t owner, const struct pair *pair, struct error *error)
{
    return access_check_user(&(struct access_control){.is_private = true, .user = owner},
                             pair->served, error);
}

static void its_own_user_is_admitted_and_another_is_not(void **state)
{
    (void)state;
    struct error error;
    struct pair pair = connect_pair();
    assert_true(admits(pair.user, &pair, &error));
    assert_false(admits(pair.user + 1, &pair, &error));
    assert_non_null(strstr(error.message, "only its own user and root"));
    assert_true(
        access_check_user(&(struct access_control){.user = pair.user + 1}, pair.served, &error));
    close(pair.client);
    close(pair.served);
}

static void a_closed_socket_does_not_pass_for_roots(void **state)
{
    (void)state;
    struct error error;
    struct pair pair = connect_pair();
    shutdown(pair.client, SHUT_WR);
    assert_true(admits(pair.user, &pair, &error));
    close(pair.client);
    assert_false(admits(pair.user + 1, &pair, &error));
    assert_non_null(strstr(error.message, "has closed its socket"));
    close(pair.served);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_own_user_is_admitted_and_another_is_not),
        cmocka_unit_test(a_closed_socket_does_not_pass_for_roots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
