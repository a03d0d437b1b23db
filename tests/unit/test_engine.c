/* The pure parts of the engine and of the kernel layers. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "layers/cell/ceilings.h"
#include "layers/cell/reduced_rules.h"
#include "layers/landlock/grants.h"
#include "protocol/frame_layout.h"
#include "protocol/notice.h"
#include "supervisor/cell/syscall_policy.h"

static int load_hardened(void **state)
{
    struct error error;
    *state = policy_load("minimal", "hardened", &error);
    return *state ? 0 : -1;
}

static int release_policy(void **state)
{
    policy_release(*state);
    return 0;
}

static void assert_same_list(const struct strlist *a, const struct strlist *b)
{
    assert_int_equal(a->count, b->count);
    for (size_t i = 0; i < a->count; i++)
        assert_string_equal(a->items[i], b->items[i]);
}

static void the_reduced_cell_is_as_strict_as_hardened(void **state)
{
    const struct policy *policy = *state;
    const struct rules *hardened = &policy->rules;
    const struct rules *reduced = reduced_cell_rules();
    assert_same_list(&reduced->seccomp.allow, &hardened->seccomp.allow);
    assert_same_list(&reduced->seccomp.quiet, &hardened->seccomp.quiet);
    assert_same_list(&reduced->landlock.read, &hardened->landlock.read);
    assert_same_list(&reduced->landlock.execute, &hardened->landlock.execute);
    assert_same_list(&reduced->landlock.write, &hardened->landlock.write);
    assert_same_list(&reduced->landlock.write_rights, &hardened->landlock.write_rights);
    assert_same_list(&reduced->landlock.quiet, &hardened->landlock.quiet);
    struct limits own = ceilings_for_run(CELL_FULL, policy, &(struct run_settings){.timeout = 10});
    struct limits with_reduced_rules = ceilings_for_run(
        CELL_REDUCED, policy, &(struct run_settings){.off = LAYERS_ALL, .timeout = 10});
    for (size_t i = 0; i < RESOURCE_COUNT; i++)
        assert_int_equal(own.of[i].figure, with_reduced_rules.of[i].figure);
}

static void ceilings_are_twice_the_profiles_figures(void **state)
{
    struct limits limits = ceilings_for_run(
        CELL_FULL, *state, &(struct run_settings){.off = LAYER_BIT(LAYER_RLIMIT), .timeout = 3});
    assert_int_equal(limits.of[RESOURCE_MEMORY].figure, 1024 * MIB);
    assert_int_equal(limits.of[RESOURCE_WALL_CLOCK].figure, 6000);
    assert_false(limits.of[RESOURCE_MEMORY].is_layers);
}

static void the_layer_rules_before_the_cell(void **state)
{
    const struct policy *policy = *state;
    static const struct {
        struct call call;
        enum ruling with_layer;
        enum ruling without;
    } cases[] = {
        {{SYS_clone, {CLONE_THREAD | CLONE_VM}}, RULING_ALLOWED, RULING_ALLOWED},
        {{SYS_clone, {0}}, RULING_DENIED, RULING_ALLOWED},
        {{SYS_clone, {CLONE_THREAD | CLONE_UNTRACED}}, RULING_DENIED, RULING_BREACH},
        {{SYS_kill, {3, 9}}, RULING_ALLOWED, RULING_ALLOWED},
        {{SYS_kill, {2, 9}}, RULING_DENIED, RULING_ALLOWED},
        {{SYS_socket, {AF_PACKET}}, RULING_DENIED, RULING_CELL_REFUSES},
        {{.number = SYS_mbind}, RULING_QUIET, RULING_ALLOWED},
        {{.number = SYS_shmget}, RULING_DENIED, RULING_CELL_REFUSES},
        {{.number = CALL_LIMIT + 7}, RULING_DENIED, RULING_CELL_REFUSES},
        {{.number = -1}, RULING_DENIED, RULING_BREACH},
    };
    struct syscall_policy syscalls;
    syscall_policy_build(&syscalls, CELL_FULL, policy);
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        assert_int_equal(syscall_policy_rule(&syscalls, true, &cases[i].call, 3),
                         cases[i].with_layer);
        assert_int_equal(syscall_policy_rule(&syscalls, false, &cases[i].call, 3),
                         cases[i].without);
    }
}

static void grants_leave_out_what_the_abi_lacks(void **state)
{
    const struct policy *policy = *state;
    struct grants old;
    struct grants new;
    grants_build(&old, &policy->rules,
                 &(struct places){"/usr", "/var/run7", &(struct strlist){0}, NULL}, 2);
    grants_build(&new, &policy->rules, &(struct places){"/usr", "/tmp", &(struct strlist){0}, NULL},
                 10);
    assert_int_equal(new.files & ~old.files, RIGHT_TRUNCATE);
    assert_int_equal(old.ports | old.scopes, 0);
    assert_int_equal(new.ports, PORTS_TCP | PORTS_UDP);
    assert_true(grants_at(&old, "/var/run7/file") & RIGHT_WRITE_FILE);
    assert_int_equal(grants_at(&old, "/var/run77"), 0);
    assert_int_equal(grants_at(&old, "/tmp/file"), 0);
    grants_free(&old);
    grants_free(&new);
}

static bool decodes(struct notice_header header, enum phase phase)
{
    struct notice notice;
    bool ok = notice_decode(&header, sizeof header, phase, &notice);
    if (ok)
        free(notice.event.detail);
    return ok;
}

static void a_running_snippet_can_send_only_what_the_preamble_and_the_watch_do(void **state)
{
    (void)state;
    for (uint32_t kind = 0; kind <= NOTICE_KIND_COUNT; kind++)
        assert_int_equal(decodes((struct notice_header){.kind = kind, .rule = RULE_BUILTIN_OPEN},
                                 PHASE_EXECUTING),
                         kind == NOTICE_REFUSAL || kind == NOTICE_STEP || kind == NOTICE_PROBE);
    assert_false(decodes((struct notice_header){.kind = NOTICE_STEP, .step = TRACE_LIMIT + 1},
                         PHASE_EXECUTING));
    assert_false(decodes((struct notice_header){.kind = NOTICE_REFUSAL, .rule = RULE_FS_READ},
                         PHASE_EXECUTING));
    assert_false(decodes((struct notice_header){.kind = NOTICE_REFUSAL, .rule = RULE_COUNT},
                         PHASE_EXECUTING));
    assert_false(decodes((struct notice_header){.kind = NOTICE_REFUSAL,
                                                .rule = RULE_BUILTIN_OPEN,
                                                .action = ACTION_QUIET},
                         PHASE_EXECUTING));
}

static void a_location_table_gives_lines(void **state)
{
    (void)state;
    /* Two instructions on the first line, one two lines on, one with no line, one 70 lines back. */
    static const uint8_t table[] = {0x81, 0x00, 0xe0, 0x00, 0x01, 0xf8, 0xe8, 0x4d, 0x02};
    static const int lines[] = {100, 100, 102, 102, 32, 0};
    for (size_t i = 0; i < ARRAY_LEN(lines); i++)
        assert_int_equal(python_line_in_table(frame_layout_of(11), table, sizeof table, 100, i),
                         lines[i]);
}

static void paths_resolve_as_the_kernel_would(void **state)
{
    (void)state;
    char root[] = "/tmp/gauntlet-test-XXXXXX";
    assert_non_null(mkdtemp(root));
    assert_int_equal(chdir(root), 0);
    assert_int_equal(mkdir("shut", 0600) | symlink("/shut", "link") | symlink("loop", "loop"), 0);
    const struct viewer viewer = {.root = root, .self = 3, .uid = getuid(), .gid = getgid()};
    struct resolved resolved;

    assert_true(resolve_path(&viewer, "/", "../../link/./file", true, &resolved));
    assert_string_equal(resolved.path, "/shut/file");
    assert_true(resolved.barred && !resolved.exists);
    assert_true(resolve_path(&viewer, "/shut", "/link", false, &resolved));
    assert_true(resolved.exists && S_ISLNK(resolved.status.st_mode) && !resolved.barred);
    assert_false(resolve_path(&viewer, "/", "loop", true, &resolved));
    assert_int_equal(unlink("link") | unlink("loop") | rmdir("shut") | rmdir(root), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reduced_cell_is_as_strict_as_hardened),
        cmocka_unit_test(ceilings_are_twice_the_profiles_figures),
        cmocka_unit_test(the_layer_rules_before_the_cell),
        cmocka_unit_test(grants_leave_out_what_the_abi_lacks),
        cmocka_unit_test(a_running_snippet_can_send_only_what_the_preamble_and_the_watch_do),
        cmocka_unit_test(a_location_table_gives_lines),
        cmocka_unit_test(paths_resolve_as_the_kernel_would),
    };
    return cmocka_run_group_tests_name("engine", tests, load_hardened, release_policy);
}
