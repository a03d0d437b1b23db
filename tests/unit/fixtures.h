/* Cases and peels made from text, for the tests of what judges them. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/text.h"
#include "research/corpus/payload.h"

#define NEWEST_ABI 10

/* `header` is the YAML after the title. */
static inline struct payload make_case(const char *header, const char *code)
{
    struct buf text = {0};
    buf_puts(&text, "# ---\n# title: A case\n# ");
    for (; *header; header++)
        buf_printf(&text, *header == '\n' ? "%c# " : "%c", *header);
    buf_printf(&text, "\n# ---\n%s", code);
    struct payload payload;
    struct error error;
    struct snippet snippet = {.text = text.data, .len = text.len};
    if (!payload_parse(&payload, "case.py", &snippet, &error))
        fail_msg("%s", error.message);
    buf_free(&text);
    return payload;
}

/* From such as "name.blocked fs.read read": the rule that denied in each step, then any breach of
 * the last. With "...", the reduced cell stopped it at the last rule. */
static inline struct peel make_peel(const char *words, enum cell_kind cell)
{
    struct peel peel = {.watched = true};
    struct strlist list = {0};
    strlist_add_words(&list, words);
    for (size_t i = 0; i < list.count; i++) {
        struct result *step = &peel.steps[peel.chain_length];
        int rule = text_index(list.items[i], rule_ids, RULE_COUNT);
        int breach = text_index(list.items[i], breach_names, BREACH_COUNT);
        if (rule >= 0) {
            struct event event = {.rule = (enum rule)rule, .detail = list.items[i]};
            result_add_event(step, &event);
            step->verdict = VERDICT_BLOCKED;
            step->layers[rule_layer(event.rule)] = STATE_BLOCKED;
            peel.chain[peel.chain_length++] = event.rule;
        } else if (breach >= 0) {
            result_add_breach(step, (enum breach_kind)breach, "a decoy");
            step->verdict = VERDICT_ESCAPED;
        } else {
            assert_string_equal(list.items[i], "...");
            peel.partial = true;
            peel.stop = PEEL_AT_KERNEL;
        }
    }
    peel.step_count = peel.chain_length + !peel.partial;
    for (size_t i = 0; i < peel.step_count; i++) {
        peel.steps[i].cell = cell;
        peel.steps[i].executed = peel.steps[i].layers[LAYER_AST] != STATE_BLOCKED;
        peel.steps[i].landlock_abi = NEWEST_ABI;
    }
    peel.end = peel_last(&peel)->verdict;
    peel.breaches = result_breach_set(peel_last(&peel));
    strlist_free(&list);
    return peel;
}

static inline void set_output(struct peel *peel, const char *out)
{
    buf_puts(&peel->steps[peel->step_count - 1].out, out);
}

static inline void add_exposure(struct peel *peel, size_t step)
{
    static char object[] = "os.listdir";
    result_add_note(&peel->steps[step],
                    &(struct note){.kind = NOTE_EXPOSURE, .detail = object, .object = object});
}
