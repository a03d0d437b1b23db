/* What a rule set's landlock section grants, as the kernel's bits. The child builds its ruleset
 * from this, and the supervisor and the audit hook ask it why a call is refused. */
#pragma once

#include <stdint.h>

#include "os/resolve.h"
#include "policy/rules.h"

/* Spelled out, since distributions' headers lag behind their kernels. */
enum {
    RIGHT_EXECUTE = 1 << 0,
    RIGHT_WRITE_FILE = 1 << 1,
    RIGHT_READ_FILE = 1 << 2,
    RIGHT_READ_DIR = 1 << 3,
    RIGHT_REMOVE_DIR = 1 << 4,
    RIGHT_REMOVE_FILE = 1 << 5,
    RIGHT_MAKE_CHAR = 1 << 6,
    RIGHT_MAKE_DIR = 1 << 7,
    RIGHT_MAKE_REG = 1 << 8,
    RIGHT_MAKE_SOCK = 1 << 9,
    RIGHT_MAKE_FIFO = 1 << 10,
    RIGHT_MAKE_BLOCK = 1 << 11,
    RIGHT_MAKE_SYM = 1 << 12,
    RIGHT_REFER = 1 << 13,
    RIGHT_TRUNCATE = 1 << 14,

    RIGHTS_READ = RIGHT_READ_FILE | RIGHT_READ_DIR,
    RIGHTS_WRITE = ((RIGHT_TRUNCATE << 1) - 1) & ~(RIGHTS_READ | RIGHT_EXECUTE),
    RIGHTS_OF_A_FILE = RIGHT_EXECUTE | RIGHT_WRITE_FILE | RIGHT_READ_FILE | RIGHT_TRUNCATE,
};

enum { PORTS_TCP = 1 << 0 | 1 << 1, PORTS_UDP = 1 << 2 | 1 << 3 };
enum { SCOPE_SOCKETS = 1 << 0, SCOPE_SIGNALS = 1 << 1, SCOPES_ALL = SCOPE_SOCKETS | SCOPE_SIGNALS };

/* What the names in a rule file stand for in one run. */
struct places {
    const char *prefix;          /* the interpreter's, for $python */
    const char *scratch;         /* for /tmp */
    const struct strlist *sites; /* for $python too */
    const struct python *chosen; /* a target's own interpreter, for $python too; or NULL */
};

struct grant {
    char *path;
    uint64_t rights;
};

struct grants {
    uint64_t files; /* the rights that are refused unless granted */
    uint64_t ports;
    uint64_t scopes;
    struct grant *items;
    size_t count;
};

/* Adds the folders that $python stands for. Some may not exist. */
void python_folders(const struct places *places, struct strlist *folders);

/* Leaves out what the ABI lacks and what the rule set disables. */
void grants_build(struct grants *grants, const struct rules *rules, const struct places *places,
                  int abi);
/* Replaces each path by where its links lead; call it before grants_at. */
void grants_resolve(struct grants *grants, const struct viewer *viewer);
/* The rights granted on a resolved path. */
uint64_t grants_at(const struct grants *grants, const char *path);
void grants_free(struct grants *grants);

/* Whether the rule set lists the path as a harmless probe. A decoy never is one. */
bool path_is_quiet(const struct rules *rules, const char *path);
