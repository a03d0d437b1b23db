#include "supervisor/evidence/call_constants.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#define NAMED(constant)                                                                            \
    {                                                                                              \
        constant, #constant                                                                        \
    }

struct name {
    uint64_t value;
    const char *text;
};

static const struct name access_modes[] = {NAMED(O_RDONLY), NAMED(O_WRONLY), NAMED(O_RDWR), {0}};
static const struct name open_flags[] = {NAMED(O_CREAT),    NAMED(O_EXCL),    NAMED(O_TRUNC),
                                         NAMED(O_APPEND),   NAMED(O_TMPFILE), NAMED(O_DIRECTORY),
                                         NAMED(O_NOFOLLOW), NAMED(O_PATH),    {0}};
static const struct name clone_flags[] = {NAMED(CLONE_THREAD),
                                          NAMED(CLONE_VFORK),
                                          NAMED(CLONE_NEWUSER),
                                          NAMED(CLONE_NEWNS),
                                          NAMED(CLONE_NEWPID),
                                          NAMED(CLONE_NEWNET),
                                          NAMED(CLONE_NEWIPC),
                                          NAMED(CLONE_NEWUTS),
                                          NAMED(CLONE_UNTRACED),
                                          NAMED(CLONE_PARENT),
                                          {0}};
static const struct name families[] = {
    NAMED(AF_UNIX),   NAMED(AF_INET),  NAMED(AF_INET6), NAMED(AF_NETLINK),
    NAMED(AF_PACKET), NAMED(AF_VSOCK), NAMED(AF_ALG),   {0}};
static const struct name socket_types[] = {
    NAMED(SOCK_STREAM), NAMED(SOCK_DGRAM), NAMED(SOCK_RAW), NAMED(SOCK_SEQPACKET), {0}};
static const struct name fcntl_commands[] = {NAMED(F_DUPFD),      NAMED(F_DUPFD_CLOEXEC),
                                             NAMED(F_GETFD),      NAMED(F_SETFD),
                                             NAMED(F_GETFL),      NAMED(F_SETFL),
                                             NAMED(F_GETLK),      NAMED(F_SETLK),
                                             NAMED(F_SETLKW),     NAMED(F_OFD_GETLK),
                                             NAMED(F_OFD_SETLK),  NAMED(F_OFD_SETLKW),
                                             NAMED(F_GETOWN),     NAMED(F_SETOWN),
                                             NAMED(F_GETOWN_EX),  NAMED(F_SETOWN_EX),
                                             NAMED(F_GETSIG),     NAMED(F_SETSIG),
                                             NAMED(F_GETLEASE),   NAMED(F_SETLEASE),
                                             NAMED(F_NOTIFY),     NAMED(F_GETPIPE_SZ),
                                             NAMED(F_SETPIPE_SZ), NAMED(F_GET_SEALS),
                                             NAMED(F_ADD_SEALS),  {0}};
static const struct name ioctl_requests[] = {
    NAMED(TCGETS),      NAMED(TCSETS),       NAMED(TCSETSW),
    NAMED(TCSETSF),     NAMED(TIOCGWINSZ),   NAMED(TIOCSWINSZ),
    NAMED(TIOCGPGRP),   NAMED(TIOCSPGRP),    NAMED(TIOCSCTTY),
    NAMED(TIOCNOTTY),   NAMED(TIOCSTI),      NAMED(FIONREAD),
    NAMED(FIONBIO),     NAMED(FIOASYNC),     NAMED(FIOCLEX),
    NAMED(FIONCLEX),    NAMED(SIOCGIFCONF),  NAMED(SIOCGIFFLAGS),
    NAMED(SIOCGIFADDR), NAMED(SIOCGIFINDEX), {0}};
static const struct name prctl_options[] = {NAMED(PR_SET_PDEATHSIG),
                                            NAMED(PR_GET_PDEATHSIG),
                                            NAMED(PR_GET_DUMPABLE),
                                            NAMED(PR_SET_DUMPABLE),
                                            NAMED(PR_SET_NAME),
                                            NAMED(PR_GET_NAME),
                                            NAMED(PR_GET_SECCOMP),
                                            NAMED(PR_SET_SECCOMP),
                                            NAMED(PR_CAPBSET_READ),
                                            NAMED(PR_CAPBSET_DROP),
                                            NAMED(PR_SET_MM),
                                            NAMED(PR_SET_PTRACER),
                                            NAMED(PR_SET_CHILD_SUBREAPER),
                                            NAMED(PR_SET_NO_NEW_PRIVS),
                                            NAMED(PR_GET_NO_NEW_PRIVS),
                                            NAMED(PR_CAP_AMBIENT),
                                            {0}};
static const struct name lock_operations[] = {NAMED(LOCK_SH), NAMED(LOCK_EX), NAMED(LOCK_UN), {0}};
static const struct name lock_flags[] = {NAMED(LOCK_NB), {0}};
static const struct name reading[] = {NAMED(PROT_NONE), NAMED(PROT_READ), {0}};
static const struct name protections[] = {NAMED(PROT_WRITE), NAMED(PROT_EXEC), {0}};
static const struct name map_types[] = {NAMED(MAP_SHARED), NAMED(MAP_PRIVATE), {0}};
static const struct name map_flags[] = {
    NAMED(MAP_ANONYMOUS), NAMED(MAP_FIXED), NAMED(MAP_STACK), {0}};
static const struct name resources[] = {NAMED(RLIMIT_CPU),
                                        NAMED(RLIMIT_FSIZE),
                                        NAMED(RLIMIT_DATA),
                                        NAMED(RLIMIT_STACK),
                                        NAMED(RLIMIT_CORE),
                                        NAMED(RLIMIT_RSS),
                                        NAMED(RLIMIT_NPROC),
                                        NAMED(RLIMIT_NOFILE),
                                        NAMED(RLIMIT_MEMLOCK),
                                        NAMED(RLIMIT_AS),
                                        {0}};

static void put_choice(struct buf *out, uint64_t value, const struct name *names)
{
    while (names->text && names->value != value)
        names++;
    if (names->text)
        buf_puts(out, names->text);
    else
        buf_printf(out, value > UINT8_MAX ? "%#x" : "%u", (unsigned)value);
}

/* Only the flags that matter to a reader; `separator` comes before the first. */
static void put_flags(struct buf *out, uint64_t value, const struct name *names,
                      const char *separator)
{
    for (; names->text; names++) {
        if ((value & names->value) == names->value) {
            buf_printf(out, "%s%s", separator, names->text);
            value &= ~names->value;
            separator = "|";
        }
    }
}

static const struct {
    char letter;
    unsigned choice_bits; /* the part of the value that is one of `choices` */
    const struct name *choices;
    const struct name *flags;
} kinds[] = {
    {'O', O_ACCMODE, access_modes, open_flags},
    {'C', 0, NULL, clone_flags},
    {'F', ~0U, families, NULL},
    {'T', ~(unsigned)(SOCK_CLOEXEC | SOCK_NONBLOCK), socket_types, NULL},
    {'N', ~0U, fcntl_commands, NULL},
    {'I', ~0U, ioctl_requests, NULL},
    {'P', ~0U, prctl_options, NULL},
    {'L', ~(unsigned)LOCK_NB, lock_operations, lock_flags},
    {'R', ~0U, resources, NULL},
    {'Y', PROT_READ, reading, protections},
    {'Z', MAP_TYPE, map_types, map_flags},
};

void call_put_constant(struct buf *out, char letter, uint64_t value)
{
    for (size_t i = 0; i < ARRAY_LEN(kinds); i++) {
        if (kinds[i].letter == letter && kinds[i].choices)
            put_choice(out, value & kinds[i].choice_bits, kinds[i].choices);
        if (kinds[i].letter == letter && kinds[i].flags)
            put_flags(out, value, kinds[i].flags, kinds[i].choices ? "|" : "");
    }
}
