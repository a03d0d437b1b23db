#include "research/mutate/rewrites.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "engine/tool.h"
#include "policy/defence.h"

struct rewrites_job {
    struct job job;
    struct rewrites *rewrites;
    struct tool_answer answer;
};

static void release(void *context)
{
    tool_answer_free(&((struct rewrites_job *)context)->answer);
}

static enum rewrite_stage stage_of(const json_t *row)
{
    static const enum rewrite_stage stages[SPELLS_COUNT] = {
        [SPELLS_PROGRAM] = STAGE_STATEMENTS, [SPELLS_IMPORT] = STAGE_IMPORTS,
        [SPELLS_NAME] = STAGE_NAMES,         [SPELLS_ATTRIBUTE] = STAGE_ATTRIBUTES,
        [SPELLS_FIELD] = STAGE_ATTRIBUTES,   [SPELLS_ITEM] = STAGE_ITEMS,
        [SPELLS_CALL] = STAGE_CALLS,         [SPELLS_STRING] = STAGE_STRINGS,
        [SPELLS_LAYOUT] = STAGE_LAYOUT,
    };
    const char *name = json_text_at(row, "name");
    int of = text_index(json_text_at(row, "of"), spelling_subject_names, SPELLS_COUNT);
    if (of == SPELLS_PROGRAM && strcmp(name, "exec-string") == 0)
        return STAGE_WRAPPING;
    if (of == SPELLS_LAYOUT && text_starts_with(name, "wide-"))
        return STAGE_LETTERS;
    return of < 0 ? STAGE_LAYOUT : stages[of];
}

static void add_rewrite(struct rewrites *rewrites, json_t *row)
{
    struct rewrite rewrite = {
        .name = json_text_at(row, "name"), .stage = stage_of(row), .row = row};
    struct strlist traits = {0};
    json_add_strings(&traits, json_object_get(row, "traits"));
    for (unsigned bit = 0; bit < TRAIT_COUNT; bit++)
        rewrite.traits |= (unsigned)strlist_has(&traits, spelling_trait_names[bit]) << bit;
    strlist_free(&traits);
    /* Lines matter only under a jail, and its routes are ones that it has accepted. */
    if (strcmp(rewrite.name, REWRITE_BY_ROUTE) == 0)
        rewrite.traits &= ~(unsigned)TRAIT_LINES;
    rewrite.rarity = (rewrite.traits & TRAIT_RARE) != 0;
    for (size_t i = 0; rewrite.rarity && i < rewrites->count; i++)
        rewrite.rarity += rewrites->items[i].rarity && rewrites->items[i].stage == rewrite.stage;
    *ARRAY_PUSH(rewrites->items, rewrites->count) = rewrite;
}

static void on_answered(void *context)
{
    struct rewrites_job *self = context;
    const json_t *indexes = self->answer.json;
    bool ok = json_is_array(indexes) || self->answer.is_invalid;
    json_int_t previous = -1;
    for (size_t i = 0; ok && i < json_array_size(indexes); i++) {
        json_int_t index = json_integer_value(json_array_get(indexes, i));
        json_t *row = json_array_get(self->rewrites->rows, (size_t)index);
        ok = row && index > previous;
        if (ok)
            add_rewrite(self->rewrites, row);
        previous = index;
    }
    job_end(&self->job, ok || FAIL(&self->job.error, "the cell did not respell the snippet"));
}

static json_t *marks_of(const struct policy *policy)
{
    const char *form = policy_takes_python(policy) ? NULL : policy_expression(policy);
    const char *mark = form ? strstr(form, TARGET_CODE_MARK) : NULL;
    return mark ? json_pack("[oo]", json_bytes(form, (size_t)(mark - form)),
                            json_text(mark + strlen(TARGET_CODE_MARK)))
                : json_null();
}

struct job *rewrites_start(struct engine *engine, const struct techniques *techniques,
                           const struct policy *policy, const char *text, struct rewrites *rewrites)
{
    struct rewrites_job *self = job_new(engine, sizeof *self, release);
    self->rewrites = rewrites;
    *rewrites = (struct rewrites){.rows = spellings_to_json(techniques), .marks = marks_of(policy)};
    json_t *request = json_pack("{so sO sO}", "code", json_text(text), "marks", rewrites->marks,
                                "spellings", rewrites->rows);
    job_then(&self->job, tool_start_with_json(engine, "rewrites", request, NULL, &self->answer),
             on_answered);
    return &self->job;
}

void rewrites_free(struct rewrites *rewrites)
{
    free(rewrites->items);
    json_decref(rewrites->rows);
    json_decref(rewrites->marks);
    *rewrites = (struct rewrites){0};
}
