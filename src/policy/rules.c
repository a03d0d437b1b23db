#include "policy/rules.h"

#include "policy/checks.h"
#include "policy/schema.h"

/* A key is spelled as its field is. */
#define KEY(member, type) #member, type, offsetof(struct rules, member)
#define LIST(member, check) KEY(member, FIELD_LIST), check
#define SWITCH(member) KEY(member, FIELD_BOOL)
#define NUMBER(member) KEY(member, FIELD_NUMBER), NULL, 0, 1e9

SHORT_ROWS_BEGIN
static const struct field fields[] = {
    {KEY(name, FIELD_TEXT)},
    {KEY(description, FIELD_TEXT)},
    {LIST(disable, check_rule_id)},

    {LIST(modules.allow, check_top_module)},
    {LIST(modules.deny, check_top_module)},
    {LIST(modules.blocklist, check_member)},
    {LIST(modules.dangerous, check_dotted_name)},

    {LIST(ast.names, check_dotted_name)},
    {LIST(ast.attributes, check_dotted_name)},
    {LIST(ast.module_attributes, check_dotted_name)},
    {LIST(ast.call_modules, check_dotted_name)},
    {LIST(ast.calls, check_member)},
    {LIST(ast.getters, check_dotted_name)},
    {LIST(ast.getter_names, check_dotted_name)},
    {SWITCH(ast.getter_dunders)},
    {LIST(ast.subscripts, NULL)},
    {LIST(ast.strings, NULL)},
    {LIST(ast.format_fields, check_dotted_name)},
    {NUMBER(ast.min_literal_length)},
    {LIST(ast.secrets, check_pattern)},
    {LIST(ast.traversal, NULL)},
    {LIST(ast.sql_words, check_dotted_name)},
    {SWITCH(ast.follow_bindings)},
    {SWITCH(ast.match_patterns)},

    {SWITCH(preamble.import_guard)},
    {SWITCH(preamble.check_frames)},
    {SWITCH(preamble.module_views)},
    {LIST(preamble.remove_builtins, check_dotted_name)},
    {LIST(preamble.purge, check_member)},
    {LIST(preamble.getters, check_getter)},
    {LIST(preamble.harmless_dunders, check_dotted_name)},
    {LIST(preamble.guard_attributes, check_dotted_name)},
    {SWITCH(preamble.withhold_secret)},
    {LIST(preamble.audit_read, check_audit_event)},
    {LIST(preamble.audit_write, check_audit_event)},
    {LIST(preamble.audit_process, check_audit_event)},
    {LIST(preamble.audit_socket, check_audit_event)},
    {LIST(preamble.audit_native, check_audit_event)},
    {LIST(preamble.audit_code, check_audit_event)},

    {LIST(landlock.read, check_path)},
    {LIST(landlock.execute, check_path)},
    {LIST(landlock.write, check_path)},
    {LIST(landlock.write_rights, check_write_right)},
    {LIST(landlock.quiet, check_path)},
    {SWITCH(landlock.deny_tcp)},
    {SWITCH(landlock.deny_udp)},
    {SWITCH(landlock.scope)},

    {SWITCH(seccomp.allow_by_default)},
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
