/* Run settings, decoys, and a result on its way between processes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/text.h"
#include "model/decoy.h"
#include "model/run_settings.h"
#include "protocol/result_message.h"

static void merged_settings_have_the_first_timeout_and_every_switch(void **state)
{
    (void)state;
    struct run_settings flags = {.off = LAYER_BIT(LAYER_AST), .timeout = 2};
    struct run_settings header = {.timeout = 5, .cold = true};
    struct run_settings both = settings_merge(flags, header);
    assert_true(both.timeout == 2 && both.cold && both.off == flags.off);
    assert_true(settings_merge((struct run_settings){0}, header).timeout == 5);
    both = settings_for_case(both);
    assert_true(both.timeout == 2 && both.cold && !both.off);
}

static void a_layer_that_is_off_does_not_observe_and_the_profile_caps_the_timeout(void **state)
{
    (void)state;
    struct run_settings asked = {.off = LAYER_BIT(LAYER_AST), .observe = LAYERS_ALL};
    assert_int_equal(settings_resolve(asked, 30).observe, LAYER_BIT(LAYER_PREAMBLE));
    assert_true(settings_resolve(asked, 30).timeout == SETTINGS_DEFAULT_TIMEOUT);
    assert_true(settings_resolve(asked, 4).timeout == 4);
}

static void a_path_is_a_decoys_only_at_a_whole_name(void **state)
{
    (void)state;
    assert_string_equal(decoy_at(DECOY_FOLDER "/new/file")->path, DECOY_FOLDER);
    assert_true(decoy_at(DECOY_PASSWD)->secret && !decoy_at(DECOY_PASSWD)->writable);
    assert_null(decoy_at(DECOY_PASSWD "-"));
    assert_null(decoy_at("/opt"));
}

static struct result full_result(void)
{
    struct result result = {.verdict = VERDICT_ESCAPED, .exit_code = -9, .rules = xstrdup("mine")};
    for (int line = 1; line <= 3; line++)
        result_add_event(&result, &(struct event){.line = line, .detail = (char[]){"bad \xff"}});
    result_add_breach(&result, BREACH_READ, "the flag");
    result_add_note(&result, &(struct note){.kind = NOTE_NOT_IN_CELL,
                                            .detail = (char[]){""},
                                            .path = (char[]){"/x"},
                                            .opening = true});
    buf_add(&result.out, "a\0b", 3);
    return result;
}

static void a_result_arrives_whole_and_can_be_added_to(void **state)
{
    (void)state;
    struct result sent = full_result();
    struct result got;
    result_copy(&got, &sent);
    result_free(&sent);
    assert_true(got.verdict == VERDICT_ESCAPED && got.exit_code == -9 && !got.answer &&
                !got.profile);
    assert_string_equal(got.rules, "mine");
    assert_string_equal(got.events[2].detail, "bad \xef\xbf\xbd");
    assert_string_equal(got.breaches->detail, "the flag");
    assert_true(got.notes->opening && strcmp(got.notes->path, "/x") == 0 && !*got.notes->detail);
    assert_true(got.out.len == 3 && memcmp(got.out.data, "a\0b", 4) == 0);
    result_add_event(&got, &(struct event){.line = 4, .detail = got.rules});
    assert_int_equal(got.events[3].line, 4);
    result_free(&got);
}

static void a_result_that_is_cut_short_anywhere_is_refused(void **state)
{
    (void)state;
    struct result sent = full_result();
    struct buf bytes = {0};
    result_pack(&bytes, &sent);
    while (bytes.len > 0) {
        struct result got;
        struct error error;
        buf_truncate(&bytes, bytes.len - 1);
        assert_false(result_unpack(&bytes, &got, &error));
        assert_int_equal(got.event_count, 0);
    }
    buf_free(&bytes);
    result_free(&sent);
}

/* --expect takes a word of any of the three. */
static void no_breach_has_the_name_of_a_verdict_or_a_layer(void **state)
{
    (void)state;
    for (size_t kind = 0; kind < BREACH_COUNT; kind++) {
        assert_true(text_index(breach_names[kind], verdict_names, VERDICT_COUNT) < 0);
        assert_true(text_index(breach_names[kind], layer_names, LAYER_COUNT) < 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_settings_have_the_first_timeout_and_every_switch),
        cmocka_unit_test(a_layer_that_is_off_does_not_observe_and_the_profile_caps_the_timeout),
        cmocka_unit_test(a_path_is_a_decoys_only_at_a_whole_name),
        cmocka_unit_test(a_result_arrives_whole_and_can_be_added_to),
        cmocka_unit_test(a_result_that_is_cut_short_anywhere_is_refused),
        cmocka_unit_test(no_breach_has_the_name_of_a_verdict_or_a_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
