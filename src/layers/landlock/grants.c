#include "layers/landlock/grants.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "config.h"
#include "layers/explain/explain.h"
#include "model/decoy.h"
#include "policy/checks.h"
#include "policy/python/python.h"

#define ITEM(path) path,

void python_folders(const struct places *places, struct strlist *folders)
{
    const char *prefix = places->prefix;
    static const char *const system[] = {"/usr/lib", "/usr/lib64", "/lib",
                                         "/lib64",   "/usr/share", PYTHON_SITE_FOLDERS(ITEM)};
    static const char *const own[] = {"lib", "lib64", "share"};
    for (size_t i = 0; i < ARRAY_LEN(system); i++)
        strlist_add(folders, system[i]);
    for (size_t i = 0; strcmp(prefix, "/usr") != 0 && i < ARRAY_LEN(own); i++)
        strlist_take(folders, xasprintf("%s/%s", prefix, own[i]));
    if (places->chosen) {
        strlist_take(folders, xasprintf("%s/lib", places->chosen->prefix));
        strlist_add(folders, PYTHON_CELL_VENV);
    }
    for (size_t i = 0; i < places->sites->count; i++)
        strlist_add(folders, places->sites->items[i]);
}

static void grant(struct grants *grants, const char *path, uint64_t rights)
{
    for (size_t i = 0; i < grants->count; i++) {
        if (strcmp(grants->items[i].path, path) == 0) {
            grants->items[i].rights |= rights;
            return;
        }
    }
    *ARRAY_PUSH(grants->items, grants->count) = (struct grant){xstrdup(path), rights};
}

static void grant_list(struct grants *grants, const struct strlist *list,
                       const struct places *places, uint64_t rights)
{
    struct strlist paths = {0};
    for (size_t i = 0; i < list->count; i++) {
        const char *path = list->items[i];
        if (strcmp(path, "$python") == 0)
            python_folders(places, &paths);
        else if (path_is_within(path, "/tmp"))
            strlist_take(&paths, xasprintf("%s%s", places->scratch, path + strlen("/tmp")));
        else
            strlist_add(&paths, path);
    }
    for (size_t i = 0; i < paths.count; i++)
        grant(grants, paths.items[i], rights);
    strlist_free(&paths);
}

static uint64_t if_enforced(const struct rules *rules, enum rule rule, int abi, uint64_t bits)
{
    return rules_enabled(rules, rule) && abi >= rule_landlock_abi(rule) ? bits : 0;
}

void grants_build(struct grants *grants, const struct rules *rules, const struct places *places,
                  int abi)
{
    const struct landlock_rules *landlock = &rules->landlock;
    uint64_t too_new = (abi < 2 ? RIGHT_REFER : 0U) | (abi < 3 ? RIGHT_TRUNCATE : 0U);
    *grants = (struct grants){
        .files = if_enforced(rules, RULE_FS_READ, abi, RIGHTS_READ) |
                 if_enforced(rules, RULE_FS_WRITE, abi, RIGHTS_WRITE & ~too_new) |
                 if_enforced(rules, RULE_FS_EXECUTE, abi, RIGHT_EXECUTE),
        .ports = if_enforced(rules, RULE_NET_TCP, abi, landlock->deny_tcp ? PORTS_TCP : 0) |
                 if_enforced(rules, RULE_NET_UDP, abi, landlock->deny_udp ? PORTS_UDP : 0),
        .scopes = if_enforced(rules, RULE_SCOPE_SIGNAL, abi, landlock->scope ? SCOPES_ALL : 0),
    };
    uint64_t writing = RIGHTS_READ;
    for (size_t bit = 0; bit < WRITE_RIGHT_BITS; bit++)
        if (write_right_names[bit] && strlist_has(&landlock->write_rights, write_right_names[bit]))
            writing |= 1ULL << bit;
    grant_list(grants, &landlock->read, places, RIGHTS_READ);
    grant_list(grants, &landlock->execute, places, RIGHT_EXECUTE | RIGHT_READ_FILE);
    grant_list(grants, &landlock->write, places, writing);

    /* The kernel refuses moves between folders even where it is not asked to. */
    if (grants->files && !rules_enabled(rules, RULE_FS_WRITE) && abi >= 2) {
        grants->files |= RIGHT_REFER;
        grant(grants, "/", RIGHT_REFER);
    }
}

void grants_resolve(struct grants *grants, const struct viewer *viewer)
{
    for (size_t i = 0; i < grants->count; i++) {
        struct resolved resolved;
        if (!resolve_path(viewer, "/", grants->items[i].path, true, &resolved))
            continue;
        xreplace(&grants->items[i].path, resolved.path);
        if (!resolved.exists)
            grants->items[i].rights = 0;
    }
}

uint64_t grants_at(const struct grants *grants, const char *path)
{
    uint64_t rights = 0;
    for (size_t i = 0; i < grants->count; i++)
        if (path_is_within(path, grants->items[i].path))
            rights |= grants->items[i].rights;
    return rights;
}

void grants_free(struct grants *grants)
{
    for (size_t i = 0; i < grants->count; i++)
        free(grants->items[i].path);
    free(grants->items);
    *grants = (struct grants){0};
}

bool path_is_quiet(const struct rules *rules, const char *path)
{
    const struct decoy_file *decoy = decoy_at(path);
    if ((decoy && (decoy->secret || decoy->writable)) || text_ends_with(path, "/environ"))
        return false;
    /* A resolved path has the process's id where a rule file says "self". */
    size_t start = strlen("/proc/");
    size_t digits = text_starts_with(path, "/proc/") ? strspn(path + start, "0123456789") : 0;
    char *spelled = digits ? xasprintf("/proc/self%s", path + start + digits) : xstrdup(path);
    bool quiet = false;
    for (size_t i = 0; i < rules->landlock.quiet.count; i++)
        quiet |= path_is_within(spelled, rules->landlock.quiet.items[i]);
    free(spelled);
    return quiet;
}
