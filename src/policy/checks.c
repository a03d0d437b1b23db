#include "policy/checks.h"

#include <ctype.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/suggest.h"
#include "base/text.h"
#include "model/event.h"
#include "policy/profile.h"

const char *const write_right_names[WRITE_RIGHT_BITS] = {
    [1] = "write_file", [4] = "remove_dir", [5] = "remove_file", [7] = "make_dir",
    [8] = "make_reg",   [9] = "make_sock",  [10] = "make_fifo",  [12] = "make_sym",
    [13] = "refer",     [14] = "truncate",
};

bool check_dotted_name(const char *item, struct error *error)
{
    for (const char *at = item;; at++) {
        const char *start = at;
        while (*at == '_' || isalnum((unsigned char)*at) || (*at & 0x80))
            at++;
        if (at == start || (*at && *at != '.'))
            return FAIL(error, "\"%s\" is not a Python name", item);
        if (!*at)
            return true;
    }
}

bool check_top_module(const char *item, struct error *error)
{
    return check_dotted_name(item, error) &&
           (!strchr(item, '.') || FAIL(error,
                                       "\"%s\" is not a top-level module: name its package here, "
                                       "or put it in modules.blocklist to refuse it alone",
                                       item));
}

bool check_getter(const char *item, struct error *error)
{
    static const char *const getters[] = {"attrgetter", "itemgetter", "methodcaller"};
    return text_index(item, getters, ARRAY_LEN(getters)) >= 0 ||
           FAIL(error,
                "unknown getter \"%s\": the getters are attrgetter, itemgetter and methodcaller",
                item);
}

bool check_grantable(const char *item, struct error *error)
{
    return text_among(item, "input open") ||
           FAIL(error,
                "a profile can grant only input and open, not \"%s\": a rule set lists the other "
                "builtins in ast.names and preamble.remove_builtins",
                item);
}

bool check_audit_event(const char *item, struct error *error)
{
    size_t name = strcspn(item, "*");
    return (name > 0 && (!item[name] || !item[name + 1])) ||
           FAIL(error, "\"%s\" must be an event's name, or the start of one and then *", item);
}

bool check_member(const char *item, struct error *error)
{
    return check_dotted_name(item, error) &&
           (strchr(item, '.') || FAIL(error, "\"%s\" must be written as module.name", item));
}

double quantity_value(const char *text)
{
    static const char *const units[] = {"m", "", "k", "M", "G", "T", "Ki", "Mi", "Gi", "Ti"};
    static const double scales[] = {1e-3, 1, 1e3, 1e6, 1e9, 1e12, 0x1p10, 0x1p20, 0x1p30, 0x1p40};
    char *end;
    double number = strtod(text, &end);
    int unit = text_index(end, units, ARRAY_LEN(units));
    bool plain = end == text + strspn(text, "0123456789.");
    return plain && unit >= 0 && number < 1e15 ? number * scales[unit] : 0;
}

bool check_quantity(const char *item, struct error *error)
{
    return quantity_value(item) > 0 ||
           FAIL(error, "\"%s\" is not an amount as Kubernetes spells one, such as 512Mi or 500m",
                item);
}

bool check_stage(const char *item, struct error *error)
{
    return strcmp(item, STAGE_AST_SCAN) == 0 || strcmp(item, STAGE_BLOCKLIST) == 0 ||
           FAIL(error,
                "unknown stage \"%s\": the stages are " STAGE_AST_SCAN " and " STAGE_BLOCKLIST,
                item);
}

bool check_no_stage(const char *item, struct error *error)
{
    return FAIL(error, "unknown stage \"%s\": no stage runs afterwards, so leave the list empty",
                item);
}

bool check_rule_id(const char *item, struct error *error)
{
    enum rule rule;
    return rule_parse(item, &rule, error);
}

bool check_pattern(const char *item, struct error *error)
{
    struct pattern *pattern = pattern_compile(item, error);
    bool ok = pattern != NULL;
    pattern_free(pattern);
    return ok;
}

bool check_path(const char *item, struct error *error)
{
    if (strcmp(item, "$python") == 0)
        return true;
    return (item[0] == '/' && !strstr(item, "/../") && !text_ends_with(item, "/..")) ||
           FAIL(error, "\"%s\" must be an absolute path without \"..\", or $python", item);
}

bool check_write_right(const char *item, struct error *error)
{
    return text_index(item, write_right_names, WRITE_RIGHT_BITS) >= 0 ||
           FAIL(error,
                "unknown right \"%s\": the rights are write_file, truncate, remove_file, "
                "remove_dir, make_reg, make_dir, make_sym, make_fifo, make_sock and refer",
                item);
}

bool check_syscall(const char *item, struct error *error)
{
    static const char *const narrow[] = {
        "clone:thread",    "kill:self",        "tkill:self",
        "tgkill:self",     "prlimit64:self",   "sched_getaffinity:self",
        "ioctl:basic",     "fcntl:basic",      "open:basic",
        "openat:basic",    "socketpair:local", "sendto:connected",
        "pidfd_open:self",
    };
    if (strchr(item, ':'))
        return text_index(item, narrow, ARRAY_LEN(narrow)) >= 0 ||
               FAIL(error, "unknown form \"%s\"", item) ||
               suggest_word(error, "the nearest is", "\"", item, narrow, ARRAY_LEN(narrow));
    /* A call that only another architecture has resolves to a negative number, not to this. An
     * older libseccomp lacks fchmodat2. */
    return seccomp_syscall_resolve_name(item) != __NR_SCMP_ERROR ||
           strcmp(item, "fchmodat2") == 0 || FAIL(error, "unknown system call \"%s\"", item);
}
