#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "research/techniques/techniques_parse.h"

#define SPELLING "spellings:\n- name: a\n  of: call\n  about: b\n"
#define STEP "steps:\n- name: a\n  about: b\n"

static void parse(struct techniques *table, const char *text, bool is_shipped)
{
    struct error error;
    if (!techniques_parse(table, "t.yaml", text, strlen(text), is_shipped, &error))
        fail_msg("%s", error.message);
}

static void each_key_of_a_technique_is_read(void **state)
{
    (void)state;
    struct techniques table = {0};
    parse(&table,
          "probes: [{name: a, code: '1'}]\nmodules: [os, os, sys]\nattributes: [gi_frame]\n"
          "finishes:\n- name: a\n  about: >\n    calls\n    it\n  on: module os\n  code: |+\n"
          "    ${x}.f()\n\n  gives: str\n  then: \"q\\n\"\n  cause: C.\n  shows: true\n  cost: 7\n",
          false);
    assert_int_equal(table.technique_count, 2);
    assert_null(table.techniques[0].about);
    const struct technique *finish = &table.techniques[1];
    assert_int_equal(finish->role, ROLE_FINISH);
    assert_string_equal(finish->about, "calls it");
    assert_string_equal(finish->on.items[0], "module os");
    assert_string_equal(finish->code, "${x}.f()\n");
    assert_string_equal(finish->gives, "str");
    assert_string_equal(finish->then, "q\n");
    assert_string_equal(finish->cause, "C.");
    assert_true(finish->shows);
    assert_int_equal(finish->cost, 7);
    assert_int_equal(table.modules.count, 2);
    assert_string_equal(table.attributes.items[0], "gi_frame");
    techniques_free(&table);
}

static void the_tools_get_the_spellings_that_need_no_object(void **state)
{
    (void)state;
    struct techniques table = {0};
    parse(&table,
          SPELLING "  traits: [hands-on, dynamic]\n"
                   "- {name: a, of: item, about: b, code: $x.get($key)}\n"
                   "- {name: t, of: item, about: b, code: $tool($x), tool: [p, q]}\n",
          true);
    assert_int_equal(spelling_find(&table, SPELLS_ITEM, "t")->tool.count, 2);
    assert_null(spelling_find(&table, SPELLS_CALL, "t"));
    json_t *json = spellings_to_json(&table);
    json_t *expected = json_pack("[{sssssns[ss]}{sssssss[]}]", "name", "a", "of", "call", "code",
                                 "traits", "dynamic", "hands-on", "name", "a", "of", "item", "code",
                                 "$x.get($key)", "traits");
    assert_true(json_equal(json, expected));
    json_decref(expected);
    json_decref(json);
    techniques_free(&table);
}

static void a_fault_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"# nothing", "t.yaml:1: the file is empty"},
        {"step: []", "t.yaml:1: unknown key \"step\"; the nearest known key is \"steps\""},
        {"steps:\n  name: a", ":2: steps must be a list"},
        {"modules: [[os]]", ":1: modules must be text"},
        {SPELLING, ":2: a spelling needs \"code: ...\""},
        {SPELLING "  code: [$x][0]", ":5: not valid YAML"},
        {SPELLING "  code: [$x]", ":5: code must be text; put it in quotes"},
        {SPELLING "  code: $tool()", ":5: code has $tool, so the spelling needs \"tool: ...\""},
        {SPELLING "  code: $x\n  tool: p", ":6: tool has no effect"},
        {SPELLING "  code: $x\n  traits: [rares]", ":6: traits: \"rares\" is not known; the near"},
        {SPELLING "  code: $x\n- {name: a, of: call, about: b, code: c}",
         ":6: there is already a spelling of call called \"a\""},
        {"spellings: [{name: a, of: cal, about: b, code: c}]", "the nearest is \"call\""},
        {"starts: [{name: a, code: b}]", ":1: a start needs \"about: ...\""},
        {"probes:\n- {name: a, code: b}\n- {name: a, code: c}", ":3: there is already a probe"},
        {STEP "  code: $x", ":2: a step needs \"on: ...\""},
        {STEP "  on: a\n  code: $xy + $$x", ":5: the code of a step needs $x"},
        {STEP "  on: a\n  code: $x\n  then: b", ":6: only a finish or an input may have"},
        {STEP "  on: a\n  code: $x\n  cost: 1001", ":6: cost must be a whole number"},
    };
    for (size_t i = 0; i < ARRAY_LEN(faults); i++) {
        struct techniques table = {0};
        struct error error;
        const char *text = faults[i][0];
        assert_false(techniques_parse(&table, "t.yaml", text, strlen(text), false, &error));
        if (!strstr(error.message, faults[i][1]))
            fail_msg("%s", error.message);
        techniques_free(&table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_of_a_technique_is_read),
        cmocka_unit_test(the_tools_get_the_spellings_that_need_no_object),
        cmocka_unit_test(a_fault_is_named_with_its_line),
    };
    return cmocka_run_group_tests_name("techniques", tests, NULL, NULL);
}
