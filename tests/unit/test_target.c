/* The logic of targets that needs no cell. */
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/text.h"
#include "layers/seccomp/filter_action.h"
#include "model/header.h"
#include "policy/target/target_files.h"
#include "supervisor/target/control.h"

#define STEPS(...) ((struct sock_filter[]){__VA_ARGS__})
#define FILTER(...)                                                                                \
    ((struct filter_chain){STEPS(__VA_ARGS__),                                                     \
                           sizeof STEPS(__VA_ARGS__) / sizeof(struct sock_filter), NULL})
#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define GIVE(value) BPF_STMT(BPF_RET | BPF_K, value)
#define GIVE_A BPF_STMT(BPF_RET | BPF_A, 0)

static uint32_t action_for(struct filter_chain filter, int number)
{
    return filter_action(&filter, &(struct seccomp_data){.nr = number});
}

static void each_jump_goes_by_its_test(void **state)
{
    (void)state;
    static const struct {
        uint16_t test;
        bool holds[3]; /* of 3, 4 and 8, against 4 */
    } rows[] = {
        {BPF_JEQ, {0, 1, 0}}, {BPF_JGT, {0, 0, 1}}, {BPF_JGE, {0, 1, 1}}, {BPF_JSET, {0, 1, 0}}};
    static const int numbers[] = {3, 4, 8};
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        struct filter_chain filter =
            FILTER(LOAD(nr), BPF_JUMP(BPF_JMP | rows[i].test, 4, 0, 1), GIVE(1), GIVE(0));
        for (size_t j = 0; j < ARRAY_LEN(numbers); j++)
            assert_int_equal(action_for(filter, numbers[j]), rows[i].holds[j]);
    }
    assert_int_equal(action_for(FILTER(BPF_STMT(BPF_JMP | BPF_JA, 1), GIVE(1), GIVE(2)), 0), 2);
}

static void arithmetic_and_memory_work_as_in_the_kernel(void **state)
{
    (void)state;
    static const uint16_t rows[][2] = {{BPF_ADD, 15}, {BPF_SUB, 9},  {BPF_MUL, 36},
                                       {BPF_DIV, 4},  {BPF_OR, 15},  {BPF_AND, 0},
                                       {BPF_XOR, 15}, {BPF_LSH, 96}, {BPF_RSH, 1}};
    for (size_t i = 0; i < ARRAY_LEN(rows); i++)
        assert_int_equal(
            action_for(FILTER(LOAD(nr), BPF_STMT(BPF_ALU | rows[i][0], 3), GIVE_A), 12),
            rows[i][1]);
    struct filter_chain doubles =
        FILTER(LOAD(nr), BPF_STMT(BPF_ST, 5), BPF_STMT(BPF_LDX | BPF_MEM, 5),
               BPF_STMT(BPF_ALU | BPF_ADD | BPF_X, 0), BPF_STMT(BPF_MISC | BPF_TAX, 0),
               BPF_STMT(BPF_LD | BPF_IMM, 0), BPF_STMT(BPF_MISC | BPF_TXA, 0), GIVE_A);
    assert_int_equal(action_for(doubles, 21), 42);
    assert_int_equal(action_for(FILTER(BPF_STMT(BPF_ALU | BPF_DIV | BPF_X, 0), GIVE(1)), 0),
                     SECCOMP_RET_KILL_THREAD);
}

static void the_strictest_filter_prevails_and_the_newest_gives_the_errno(void **state)
{
    (void)state;
    struct filter_chain oldest = FILTER(GIVE(SECCOMP_RET_ERRNO | EPERM));
    struct filter_chain newer = FILTER(GIVE(SECCOMP_RET_ALLOW));
    newer.earlier = &oldest;
    assert_int_equal(action_for(newer, 0), SECCOMP_RET_ERRNO | EPERM);
    newer.program[0].k = SECCOMP_RET_ERRNO | EACCES;
    assert_int_equal(action_for(newer, 0), SECCOMP_RET_ERRNO | EACCES);
    oldest.program[0].k = SECCOMP_RET_KILL_PROCESS;
    assert_int_equal(action_for(newer, 0), SECCOMP_RET_KILL_PROCESS);
}

static void a_filter_cannot_read_or_jump_out_of_bounds(void **state)
{
    (void)state;
    assert_int_equal(action_for(FILTER(BPF_STMT(BPF_LD | BPF_ABS, UINT32_MAX), GIVE_A), 1), 0);
    assert_int_equal(action_for(FILTER(BPF_STMT(BPF_JMP | BPF_JA, UINT32_MAX), GIVE(1)), 1),
                     SECCOMP_RET_ALLOW);
}

static void assert_taken(char *text, const char *wanted)
{
    assert_string_equal(text ? text : "(none)", wanted);
    free(text);
}

static void an_action_is_known_without_its_numbers_and_temporary_names(void **state)
{
    (void)state;
    assert_taken(control_action_key("exec", "execve(\"/tmp/tmpa1/x.py\", 17)"),
                 "exec execve(*\", #)");
    assert_taken(control_action_key("read", "openat(\"/etc/passwd\")"),
                 "read openat(\"/etc/passwd\")");
}

static void a_path_is_tidied_and_may_not_climb(void **state)
{
    (void)state;
    assert_taken(path_tidy("./a//b/./"), "a/b");
    assert_taken(path_tidy("//a/..b"), "/a/..b");
    assert_taken(path_tidy("."), "");
    assert_taken(path_tidy("a/../b"), "(none)");
}

static void a_long_quotation_keeps_its_last_lines(void **state)
{
    (void)state;
    struct error error = {"it failed"};
    struct buf text = {0};
    for (int line = 1; line <= 500; line++)
        buf_printf(&text, "line %d\n", line);
    error_quote(&error, buf_text(&text));
    assert_true(text_starts_with(error.message, "it failed"));
    assert_true(text_ends_with(error.message, ERROR_GUTTER "line 499" ERROR_GUTTER "line 500"));
    buf_free(&text);
}

static void a_scripts_input_starts_after_the_header_and_its_comments(void **state)
{
    (void)state;
    const char *text = "# ---\n# title: T\n# ---\n# why\n1\n# typed\n";
    assert_string_equal(text + header_input_offset(text), "1\n# typed\n");
    assert_int_equal(header_input_offset("# typed\n1\n"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_jump_goes_by_its_test),
        cmocka_unit_test(arithmetic_and_memory_work_as_in_the_kernel),
        cmocka_unit_test(the_strictest_filter_prevails_and_the_newest_gives_the_errno),
        cmocka_unit_test(a_filter_cannot_read_or_jump_out_of_bounds),
        cmocka_unit_test(an_action_is_known_without_its_numbers_and_temporary_names),
        cmocka_unit_test(a_path_is_tidied_and_may_not_climb),
        cmocka_unit_test(a_long_quotation_keeps_its_last_lines),
        cmocka_unit_test(a_scripts_input_starts_after_the_header_and_its_comments),
    };
    return cmocka_run_group_tests_name("target", tests, NULL, NULL);
}
