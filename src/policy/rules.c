#include "policy/rules.h"

#include "policy/checks.h"
#include "policy/matchable.h"

/* A key is spelled as its field is. */
#define KEY(member, type) #member, type, offsetof(struct rules, member)
#define LIST(member, check) KEY(member, FIELD_LIST), check
#define MATCHED(member, check, kind) LIST(member, check), .matchable = matchable_##kind
#define REFUSING(member, check, kind) MATCHED(member, check, kind), .refuses = true
#define SWITCH(member) KEY(member, FIELD_BOOL)
#define NUMBER(member) KEY(member, FIELD_NUMBER), NULL, 0, 1e9

SHORT_ROWS_BEGIN
static const struct field fields[] = {
    {KEY(name, FIELD_TEXT)},
    {KEY(description, FIELD_TEXT)},
    {LIST(disable, check_rule_id)},

    {MATCHED(modules.allow, check_top_module, dotted)},
    {REFUSING(modules.deny, check_top_module, dotted)},
    {REFUSING(modules.blocklist, check_member, dotted)},
    {REFUSING(modules.dangerous, check_dotted_name, dotted)},
    {MATCHED(modules.event_loops, check_top_module, dotted)},

    {REFUSING(ast.names, check_dotted_name, name)},
    {REFUSING(ast.attributes, check_dotted_name, name)},
    {REFUSING(ast.module_attributes, check_dotted_name, name)},
    {REFUSING(ast.call_modules, check_dotted_name, name)},
    {REFUSING(ast.calls, check_member, call)},
    {REFUSING(ast.getters, check_dotted_name, name)},
    {REFUSING(ast.getter_names, check_dotted_name, word)},
    {SWITCH(ast.getter_dunders)},
    {REFUSING(ast.subscripts, NULL, text), .takes_text = true},
    {REFUSING(ast.strings, NULL, text), .takes_text = true},
    {REFUSING(ast.format_fields, check_dotted_name, word)},
    {NUMBER(ast.min_literal_length)},
    {REFUSING(ast.secrets, check_pattern, text), .takes_text = true},
    {REFUSING(ast.traversal, NULL, text), .takes_text = true},
    {REFUSING(ast.sql_words, check_dotted_name, sql_word)},
    {SWITCH(ast.follow_bindings)},
    {SWITCH(ast.match_patterns)},

    {SWITCH(preamble.import_guard)},
    {SWITCH(preamble.check_frames)},
    {SWITCH(preamble.module_views)},
    {REFUSING(preamble.remove_builtins, check_dotted_name, word)},
    {REFUSING(preamble.purge, check_member, dotted)},
    {LIST(preamble.getters, check_getter)},
    {MATCHED(preamble.harmless_dunders, check_dotted_name, word)},
    {REFUSING(preamble.guard_attributes, check_dotted_name, word)},
    {SWITCH(preamble.withhold_secret)},
    {REFUSING(preamble.audit_read, check_audit_event, audit_event)},
    {REFUSING(preamble.audit_write, check_audit_event, audit_event)},
    {REFUSING(preamble.audit_process, check_audit_event, audit_event)},
    {REFUSING(preamble.audit_socket, check_audit_event, audit_event)},
    {REFUSING(preamble.audit_native, check_audit_event, audit_event)},
    {REFUSING(preamble.audit_code, check_audit_event, audit_event)},

    {MATCHED(landlock.read, check_path, path), .takes_text = true},
    {MATCHED(landlock.execute, check_path, path), .takes_text = true},
    {MATCHED(landlock.write, check_path, path), .takes_text = true},
    {LIST(landlock.write_rights, check_write_right)},
    {MATCHED(landlock.quiet, check_path, path), .takes_text = true},
    {SWITCH(landlock.deny_tcp)},
    {SWITCH(landlock.deny_udp)},
    {SWITCH(landlock.scope)},

    {SWITCH(seccomp.allow_by_default)},
    {SWITCH(seccomp.own_files)},
    {LIST(seccomp.allow, check_syscall)},
    {LIST(seccomp.deny, check_syscall)},
    {LIST(seccomp.quiet, check_syscall)},

    {SWITCH(rlimit.address_space)},
    {SWITCH(rlimit.total_memory)},
    {SWITCH(rlimit.wall_clock)},
    {NUMBER(rlimit.cpu_seconds)},
    {NUMBER(rlimit.file_size_mb)},
    {NUMBER(rlimit.tmp_size_mb)},
    {NUMBER(rlimit.open_files)},
    {NUMBER(rlimit.processes)},
};
SHORT_ROWS_END

const struct schema rules_schema = {fields, ARRAY_LEN(fields), NULL};

bool rules_enabled(const struct rules *rules, enum rule rule)
{
    return !strlist_has(&rules->disable, rule_ids[rule]);
}
