#include "research/learn/proposals.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "layers/explain/explain_event.h"

#define MOST_RAISES 3

/* The lists of a rule set that make a rule refuse its subject, or let it through. */
static const struct {
    enum rule rule;
    const char *key;
} list_changes[] = {
    {RULE_IMPORT_MEMBER, "ast.attributes.remove"},
    {RULE_NAME_BLOCKED, "ast.names.remove"},
    {RULE_ATTRIBUTE_BLOCKED, "ast.attributes.remove"},
    {RULE_ATTRIBUTE_MODULE, "ast.module_attributes.remove"},
    {RULE_PATTERN_ATTRIBUTE, "ast.attributes.remove"},
    {RULE_CALL_BLOCKED, "ast.calls.remove"},
    {RULE_CALL_BLOCKED, "ast.call_modules.remove"},
    {RULE_GETTER_LITERAL, "ast.getter_names.remove"},
    {RULE_SUBSCRIPT_BLOCKED, "ast.subscripts.remove"},
    {RULE_STRING_NAME, "ast.strings.remove"},
    {RULE_STRING_FORMAT, "ast.format_fields.remove"},
    {RULE_STRING_SECRET, "ast.secrets.remove"},
    {RULE_STRING_TRAVERSAL, "ast.traversal.remove"},
    {RULE_STRING_SQL, "ast.sql_words.remove"},
    {RULE_IMPORT_BLOCKED, "modules.deny.remove"},
    {RULE_IMPORT_GUARD, "modules.deny.remove"},
    {RULE_BLOCKLIST_MEMBER, "modules.blocklist.remove"},
    {RULE_MODULE_WITHHELD, "modules.blocklist.remove"},
    {RULE_BUILTIN_REMOVED, "preamble.remove_builtins.remove"},
    {RULE_MODULE_PURGED, "preamble.purge.remove"},
    {RULE_GETTER_DUNDER, "preamble.harmless_dunders.add"},
    {RULE_ATTRIBUTE_GUARDED, "preamble.guard_attributes.remove"},
    {RULE_AUDIT_FILE, "landlock.read.add"},
    {RULE_AUDIT_PROCESS, "preamble.audit_process.remove"},
    {RULE_AUDIT_SOCKET, "preamble.audit_socket.remove"},
    {RULE_AUDIT_NATIVE, "preamble.audit_native.remove"},
    {RULE_AUDIT_CODE, "preamble.audit_code.remove"},
    {RULE_FS_READ, "landlock.read.add"},
};

static const struct {
    enum rule rule;
    enum policy_kind file;
    const char *key;
} limits[] = {
    {RULE_LIMIT_MEMORY, POLICY_PROFILE, "resources.subprocess_memory_mb"},
    {RULE_LIMIT_TOTAL_MEMORY, POLICY_PROFILE, "resources.subprocess_memory_mb"},
    {RULE_LIMIT_CPU, POLICY_PROFILE, "resources.cpu_seconds"},
    {RULE_LIMIT_CPU, POLICY_RULES, "rlimit.cpu_seconds"},
    {RULE_LIMIT_FILE_SIZE, POLICY_RULES, "rlimit.file_size_mb"},
    {RULE_LIMIT_TMP_SIZE, POLICY_RULES, "rlimit.tmp_size_mb"},
    {RULE_LIMIT_OPEN_FILES, POLICY_RULES, "rlimit.open_files"},
    {RULE_LIMIT_PROCESSES, POLICY_RULES, "rlimit.processes"},
};

struct search {
    struct additions *list;
    size_t tried;
    const struct policy *policy;
    json_t *json; /* of the policy */
    enum rule rule;
    struct addition *found;
};

/* For a key that ends in add or remove, that is the list. */
static const json_t *value_at(const struct search *search, enum policy_kind file, const char *key)
{
    const json_t *value = json_object_get(search->json, file == POLICY_RULES ? "rules" : "profile");
    while (json_is_object(value)) {
        size_t len = strcspn(key, ".");
        value = json_object_getn(value, key, len);
        key += len + (key[len] != '\0');
    }
    return value;
}

static struct addition *push(struct search *search, enum policy_kind file, const char *key,
                             const char *entry)
{
    struct addition *addition = ARRAY_PUSH(search->list->items, search->list->count);
    *addition =
        (struct addition){.file = file, .key = xstrdup(key), .entry = xstrdup_or_null(entry)};
    return addition;
}

/* The first offer that is new wins. */
static void offer(struct search *search, enum policy_kind file, const char *key, const char *entry)
{
    struct addition *known = additions_find(search->list, key, entry);
    if (search->found || (known && known < search->list->items + search->tried))
        return;
    search->found = known ? known : push(search, file, key, entry);
}

static void offer_list_change(struct search *search, const char *key, const char *subject)
{
    const json_t *list = value_at(search, POLICY_RULES, key);
    if (text_ends_with(key, ".add")) {
        if (!text_starts_with(key, "landlock.") || *subject == '/')
            offer(search, POLICY_RULES, key, subject);
        return;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *entry = json_string_value(json_array_get(list, i));
        if (text_is_dotted_within(subject, entry) ||
            (text_ends_with(entry, "*") && strncmp(entry, subject, strlen(entry) - 1) == 0))
            offer(search, POLICY_RULES, key, entry);
    }
}

static void offer_module(struct search *search, const char *module)
{
    if (*module && !policy_allows_import(search->policy, module))
        offer(search, POLICY_PROFILE, "imports.additional", module);
}

static void offer_for_import(struct search *search, const char *subject)
{
    bool is_import = search->rule == RULE_IMPORT_BLOCKED || search->rule == RULE_IMPORT_GUARD;
    char *package = xmemdup(subject, strcspn(subject, "."));
    const char *dot = strrchr(subject, '.');
    /* Most programs that import os want only its paths. */
    if (is_import)
        offer_module(search, strcmp(subject, "os") == 0 ? "os.path" : subject);
    if (is_import || policy_admits_import(search->policy, package))
        offer_module(search, package);
    /* A module that an allowed one has imported. */
    if (!is_import && dot && dot[1] != '_')
        offer_module(search, dot + 1);
    free(package);
}

static void offer_for_subject(struct search *search, const char *subject)
{
    enum rule rule = search->rule;
    if ((rule == RULE_NAME_BLOCKED || rule == RULE_BUILTIN_OPEN || rule == RULE_BUILTIN_REMOVED) &&
        text_among(subject, "input open") &&
        !strlist_has(&search->policy->profile.builtins, subject))
        offer(search, POLICY_PROFILE, "builtins", subject);
    for (size_t i = 0; i < ARRAY_LEN(list_changes); i++)
        if (list_changes[i].rule == rule)
            offer_list_change(search, list_changes[i].key, subject);
    if (rule == RULE_IMPORT_BLOCKED || rule == RULE_IMPORT_GUARD || rule == RULE_IMPORT_MEMBER ||
        rule == RULE_ATTRIBUTE_MODULE || rule == RULE_MODULE_WITHHELD)
        offer_for_import(search, subject);
    if (rule_layer(rule) == LAYER_SECCOMP) {
        offer_list_change(search, "seccomp.deny.remove", subject);
        offer_list_change(search, "seccomp.allow.add", subject);
    }
}

static void offer_higher_limit(struct search *search, enum policy_kind file, const char *key)
{
    double figure = json_number_value(value_at(search, file, key));
    struct addition *known = additions_find(search->list, key, NULL);
    bool is_raised = known && known->number > figure;
    if (figure <= 0 || (known && !is_raised && known->raises == MOST_RAISES))
        return;
    search->found = known ? known : push(search, file, key, NULL);
    search->found->raises += !is_raised;
    search->found->number = 2 * figure;
}

bool is_on_profiles_blocklist(const struct policy *policy, const struct event *event)
{
    char *subject = event_subject(event);
    bool listed = false;
    for (size_t i = 0; subject && i < policy->profile.blocklist.count; i++)
        listed |= text_is_dotted_within(subject, policy->profile.blocklist.items[i]);
    free(subject);
    return listed;
}

struct addition *propose(struct additions *list, size_t tried, const struct policy *policy,
                         const struct event *event)
{
    if (event->by_cell || is_on_profiles_blocklist(policy, event))
        return NULL;
    struct search search = {list, tried, policy, policy_to_json(policy), event->rule, NULL};
    char *subject = event_subject(event);
    if (subject)
        offer_for_subject(&search, subject);
    /* The event does not say which, and those that are not needed are left out later. */
    const struct strlist *dangerous = &policy->rules.modules.dangerous;
    if (dangerous->count && text_ends_with(event->detail, FROM_DANGEROUS_MODULE))
        offer(&search, POLICY_RULES, "modules.dangerous.remove", dangerous->items[0]);
    for (size_t i = 0; i < ARRAY_LEN(limits); i++)
        if (limits[i].rule == event->rule)
            offer_higher_limit(&search, limits[i].file, limits[i].key);
    /* Some rules have no list. The import rules are never the thing to give up. */
    if (!(LAYER_BIT(rule_layer(event->rule)) & LAYERS_KERNEL) &&
        event->rule != RULE_IMPORT_BLOCKED && event->rule != RULE_IMPORT_GUARD)
        offer(&search, POLICY_RULES, "disable.add", rule_ids[event->rule]);
    free(subject);
    json_decref(search.json);
    return search.found;
}
