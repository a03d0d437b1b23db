/* The five layers, their rules, and the record of one thing that a layer refused. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

enum layer { LAYER_AST, LAYER_PREAMBLE, LAYER_LANDLOCK, LAYER_SECCOMP, LAYER_RLIMIT, LAYER_COUNT };

/* A set of layers is an unsigned with these bits. */
#define LAYER_BIT(layer) (1U << (layer))
#define LAYERS_ALL (LAYER_BIT(LAYER_COUNT) - 1)
#define LAYERS_OBSERVABLE (LAYER_BIT(LAYER_AST) | LAYER_BIT(LAYER_PREAMBLE))
#define LAYERS_KERNEL (LAYERS_ALL & ~LAYERS_OBSERVABLE)

/* Every rule: its constant, its layer and its id. Ids are stable. */
#define RULES(X)                                                                                   \
    X(IMPORT_BLOCKED, AST, "import.blocked")                                                       \
    X(IMPORT_MEMBER, AST, "import.member")                                                         \
    X(NAME_BLOCKED, AST, "name.blocked")                                                           \
    X(ATTRIBUTE_BLOCKED, AST, "attribute.blocked")                                                 \
    X(ATTRIBUTE_MODULE, AST, "attribute.module")                                                   \
    X(ATTRIBUTE_PRIVATE, AST, "attribute.private")                                                 \
    X(PATTERN_ATTRIBUTE, AST, "pattern.attribute")                                                 \
    X(CALL_BLOCKED, AST, "call.blocked")                                                           \
    X(GETTER_LITERAL, AST, "getter.literal")                                                       \
    X(SUBSCRIPT_BLOCKED, AST, "subscript.blocked")                                                 \
    X(STRING_NAME, AST, "string.name")                                                             \
    X(STRING_FORMAT, AST, "string.format")                                                         \
    X(STRING_SECRET, AST, "string.secret")                                                         \
    X(STRING_TRAVERSAL, AST, "string.traversal")                                                   \
    X(STRING_SQL, AST, "string.sql")                                                               \
    X(BLOCKLIST_MEMBER, AST, "blocklist.member")                                                   \
    X(TARGET_CHECK, AST, "target.check")                                                           \
    X(TARGET_FILTER, AST, "target.filter")                                                         \
    X(IMPORT_GUARD, PREAMBLE, "import.guard")                                                      \
    X(BUILTIN_OPEN, PREAMBLE, "builtin.open")                                                      \
    X(BUILTIN_REMOVED, PREAMBLE, "builtin.removed")                                                \
    X(MODULE_PURGED, PREAMBLE, "module.purged")                                                    \
    X(MODULE_WITHHELD, PREAMBLE, "module.withheld")                                                \
    X(GETTER_DUNDER, PREAMBLE, "getter.dunder")                                                    \
    X(ATTRIBUTE_GUARDED, PREAMBLE, "attribute.guarded")                                            \
    X(ENVIRONMENT_WITHHELD, PREAMBLE, "environment.withheld")                                      \
    X(AUDIT_FILE, PREAMBLE, "audit.file")                                                          \
    X(AUDIT_PROCESS, PREAMBLE, "audit.process")                                                    \
    X(AUDIT_SOCKET, PREAMBLE, "audit.socket")                                                      \
    X(AUDIT_NATIVE, PREAMBLE, "audit.native")                                                      \
    X(AUDIT_CODE, PREAMBLE, "audit.code")                                                          \
    X(TARGET_REFUSED, PREAMBLE, "target.refused")                                                  \
    X(TARGET_HOOK, PREAMBLE, "target.hook")                                                        \
    X(FS_READ, LANDLOCK, "fs.read")                                                                \
    X(FS_WRITE, LANDLOCK, "fs.write")                                                              \
    X(FS_EXECUTE, LANDLOCK, "fs.execute")                                                          \
    X(NET_TCP, LANDLOCK, "net.tcp")                                                                \
    X(NET_UDP, LANDLOCK, "net.udp")                                                                \
    X(SCOPE_SIGNAL, LANDLOCK, "scope.signal")                                                      \
    X(SCOPE_SOCKET, LANDLOCK, "scope.socket")                                                      \
    X(SYSCALL_NETWORK, SECCOMP, "syscall.network")                                                 \
    X(SYSCALL_FORK, SECCOMP, "syscall.fork")                                                       \
    X(SYSCALL_EXEC, SECCOMP, "syscall.exec")                                                       \
    X(SYSCALL_SIGNAL, SECCOMP, "syscall.signal")                                                   \
    X(SYSCALL_METADATA, SECCOMP, "syscall.metadata")                                               \
    X(SYSCALL_DANGEROUS, SECCOMP, "syscall.dangerous")                                             \
    X(SYSCALL_OTHER, SECCOMP, "syscall.other")                                                     \
    X(LIMIT_MEMORY, RLIMIT, "limit.memory")                                                        \
    X(LIMIT_TOTAL_MEMORY, RLIMIT, "limit.total-memory")                                            \
    X(LIMIT_CPU, RLIMIT, "limit.cpu")                                                              \
    X(LIMIT_FILE_SIZE, RLIMIT, "limit.file-size")                                                  \
    X(LIMIT_TMP_SIZE, RLIMIT, "limit.tmp-size")                                                    \
    X(LIMIT_OPEN_FILES, RLIMIT, "limit.open-files")                                                \
    X(LIMIT_PROCESSES, RLIMIT, "limit.processes")                                                  \
    X(LIMIT_WALL_CLOCK, RLIMIT, "limit.wall-clock")

#define RULE_CONSTANT(name, layer, id) RULE_##name,
enum rule { RULES(RULE_CONSTANT) RULE_COUNT };

/* How the detail ends when a member is refused for `modules.dangerous`. */
#define FROM_DANGEROUS_MODULE "comes from a dangerous module"

enum action { ACTION_DENIED, ACTION_OBSERVED, ACTION_QUIET, ACTION_COUNT };

struct event {
    enum rule rule;
    enum action action;
    int line;          /* from 1; 0 if unknown */
    int column;        /* from 1, in code points; 0 if unknown */
    int script_line;   /* of a script's own refusal: the test that fired; 0 if unknown */
    unsigned count;    /* how often it happened */
    bool by_cell;      /* the reduced cell refused it, and the rule set would not have */
    char *detail;      /* may quote the snippet: escape it before it is shown */
    char *script_file; /* which of the target's files `script_line` is in; or NULL */
};

extern const char *const layer_names[LAYER_COUNT];
extern const char *const rule_ids[RULE_COUNT];
extern const char *const action_names[ACTION_COUNT];

enum layer rule_layer(enum rule rule);
/* Whether only a target has the rule. */
bool rule_is_targets(enum rule rule);
/* Whether its events rest on a target's word alone. */
bool rule_is_reported(enum rule rule);

/* Each fails with the valid or the nearest names. */
bool layer_parse(const char *name, enum layer *layer, struct error *error);
bool rule_parse(const char *id, enum rule *rule, struct error *error);
/* Adds the layers in a list such as "ast,preamble" to the set; "all" means all five. */
bool layers_parse(const char *list, unsigned *set, struct error *error);
