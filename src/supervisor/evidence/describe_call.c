#include "supervisor/evidence/describe_call.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>

#include "base/text.h"
#include "os/remote.h"
#include "supervisor/evidence/call_constants.h"
#include "supervisor/evidence/call_signatures.h"

#define STRING_LIMIT 200
#define DATA_SHOWN 60
#define WORDS_SHOWN 8
/* The kernel's own errors, for a call that a signal has interrupted, start here. */
#define FIRST_RESTART_ERROR 512

static void put_string(struct buf *out, const char *text)
{
    size_t len = strnlen(text, STRING_LIMIT);
    buf_putc(out, '"');
    text_escape(out, text, len, "");
    buf_puts(out, text[len] ? "\"..." : "\"");
}

bool call_address(pid_t tid, const struct call *call, struct sockaddr_storage *address)
{
    int direct = call_argument(call, 'A', 0);
    int header = call_argument(call, 'H', 0);
    struct msghdr message = {0};
    if (direct >= 0)
        message = (struct msghdr){.msg_name = (void *)call->args[direct],
                                  .msg_namelen = (socklen_t)call->args[direct + 1]};
    else if (header < 0 || !remote_read(tid, call->args[header], &message, sizeof message))
        return false;
    *address = (struct sockaddr_storage){0};
    size_t len = message.msg_namelen < sizeof *address ? message.msg_namelen : sizeof *address - 1;
    return len > 0 && remote_read(tid, (uint64_t)message.msg_name, address, len);
}

static void put_address(struct buf *out, pid_t tid, const struct call *call)
{
    union {
        struct sockaddr_storage any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
        struct sockaddr_un local;
    } address;
    char host[INET6_ADDRSTRLEN];
    if (!call_address(tid, call, &address.any))
        buf_puts(out, "NULL");
    else if (address.any.ss_family == AF_INET)
        buf_printf(out, "%s:%d", inet_ntop(AF_INET, &address.v4.sin_addr, host, sizeof host),
                   ntohs(address.v4.sin_port));
    else if (address.any.ss_family == AF_INET6)
        buf_printf(out, "[%s]:%d", inet_ntop(AF_INET6, &address.v6.sin6_addr, host, sizeof host),
                   ntohs(address.v6.sin6_port));
    else if (address.any.ss_family == AF_UNIX)
        put_string(out, address.local.sun_path + !address.local.sun_path[0]);
    else
        call_put_constant(out, 'F', address.any.ss_family);
}

/* Appends nothing for an argument that is not worth showing. */
static void put_argument(struct buf *out, pid_t tid, const struct call *call, char letter,
                         uint64_t value)
{
    char text[PATH_MAX];
    if (letter == 'S' && sigabbrev_np((int)value)) {
        buf_printf(out, "SIG%s", sigabbrev_np((int)value));
    } else if (strchr("dWS", letter) || (letter == 'D' && (int)value != AT_FDCWD)) {
        buf_printf(out, "%d", (int)value);
    } else if (letter == 'u') {
        buf_printf(out, "%llu", (unsigned long long)value);
    } else if (letter == 'x' || letter == 'm') {
        buf_printf(out, letter == 'x' ? "%#x" : "%#o", (unsigned)value);
    } else if (letter == 's' || letter == 'p') {
        if (remote_string(tid, value, text))
            put_string(out, text);
        else
            buf_puts(out, "NULL");
    } else if (letter == 'A' || letter == 'H') {
        put_address(out, tid, call);
    } else if (letter == 'X') {
        buf_printf(out, "%#llx", (unsigned long long)value);
    } else {
        call_put_constant(out, letter, value);
    }
}

static void put_data(struct buf *out, pid_t tid, uint64_t address, uint64_t len)
{
    char data[DATA_SHOWN];
    size_t shown = len < sizeof data ? len : sizeof data;
    if (!remote_read(tid, address, data, shown))
        return;
    buf_putc(out, '"');
    text_escape(out, data, shown, "");
    buf_puts(out, shown < len ? "\"..." : "\"");
}

static void put_words(struct buf *out, pid_t tid, uint64_t vector)
{
    char text[PATH_MAX];
    buf_putc(out, '[');
    for (size_t i = 0; i <= WORDS_SHOWN; i++) {
        uint64_t word = remote_pointer(tid, vector + i * sizeof word);
        if (!word || !remote_string(tid, word, text))
            break;
        buf_puts(out, i ? ", " : "");
        if (i < WORDS_SHOWN)
            put_string(out, text);
        else
            buf_puts(out, "...");
    }
    buf_putc(out, ']');
}

static char *describe(pid_t tid, const struct call *call, bool fully)
{
    if (call->number < 0)
        return xstrdup("a system call of another architecture");
    struct buf out = {0};
    const char *known = call_info(call->number)->name;
    char *name =
        known ? xstrdup(known) : seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call->number);
    if (name)
        buf_printf(&out, "%s(", name);
    else
        buf_printf(&out, "syscall_%d(", call->number);
    free(name);

    const char *signature = call_signature(call->number);
    size_t start = out.len;
    for (size_t i = 0; signature[i]; i++) {
        struct buf argument = {0};
        if (fully && signature[i] == 'b')
            put_data(&argument, tid, call->args[i], call->args[i + 1]);
        else if (fully && signature[i] == 'V')
            put_words(&argument, tid, call->args[i]);
        else
            put_argument(&argument, tid, call, signature[i], call->args[i]);
        if (argument.len > 0)
            buf_printf(&out, "%s%s", out.len > start ? ", " : "", argument.data);
        buf_free(&argument);
    }
    buf_putc(&out, ')');
    return buf_take(&out);
}

char *call_describe(pid_t tid, const struct call *call, int failure)
{
    char *text = describe(tid, call, false);
    if (!failure || !strerrorname_np(failure) || call->number < 0)
        return text;
    char *whole = xasprintf("%s = %s", text, strerrorname_np(failure));
    free(text);
    return whole;
}

char *call_describe_fully(pid_t tid, const struct call *call)
{
    return describe(tid, call, true);
}

void call_describe_result(struct buf *out, const struct call *call, int64_t result)
{
    if (result >= 0)
        buf_printf(out, call_info(call->number)->role == ROLE_MAP ? " = %#llx" : " = %llu",
                   (unsigned long long)result);
    else if (result > -FIRST_RESTART_ERROR && strerrorname_np((int)-result))
        buf_printf(out, " = %s", strerrorname_np((int)-result));
}
