#include "research/import/import_job.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/json.h"
#include "base/text.h"
#include "engine/tool.h"
#include "research/import/import_profile.h"

#define LINES_SHOWN 8
#define UNREAD_SHOWN 20

struct import_job {
    struct job job;
    const struct issue *issue;
    struct issue_block block; /* the caller's; its code may be `script` instead */
    struct import_options options;
    struct imported *imported;
    struct buf script;
    struct strlist changes; /* remarks on how a transcript became that script */
    struct tool_answer answer;
};

static void release(void *context)
{
    struct import_job *self = context;
    buf_free(&self->script);
    strlist_free(&self->changes);
    tool_answer_free(&self->answer);
}

static void ask(struct import_job *self, const char *tool, const char *text,
                void (*done)(void *context, const struct error *error))
{
    struct snippet snippet = {0};
    struct job *job = snippet_from_text(&snippet, text, strlen(text), &self->job.error)
                          ? tool_start(self->job.engine, tool, &snippet, NULL, &self->answer)
                          : NULL;
    snippet_free(&snippet);
    if (job)
        job_adopt(&self->job, job, (struct job_listener){.done = done, .context = self});
    else
        job_end(&self->job, false);
}

/* NULL if there is none, and a remark then says what is lost. */
static const json_t *take_answer(struct import_job *self, const struct error *error,
                                 const char *loss)
{
    const struct tool_answer *answer = &self->answer;
    if (answer->json || (!error && answer->is_invalid && self->options.may_be_text))
        return answer->json;
    char *remark = error ? xasprintf("%s: %s", loss, error->message)
                   : answer->is_invalid
                       ? xasprintf("%s: its line %d is not valid Python", loss, answer->line)
                       : xasprintf("%s: it is too large to read", loss);
    strlist_take(&self->imported->remarks, remark);
    return NULL;
}

/* The report's line for one that the cell counted in the block. */
static int line_in_report(const struct import_job *self, const json_t *line)
{
    json_int_t number = json_integer_value(line);
    return self->block.line + (number > 0 && number < INT_MAX / 2 ? (int)number - 1 : 0);
}

/* A transcript's script has other lines than the report. */
static int line_of(const struct import_job *self, const json_t *entry)
{
    return line_in_report(self, self->script.len ? NULL : json_object_get(entry, "line"));
}

static struct imported_payload *add_payload(struct import_job *self,
                                            const struct issue_block *block)
{
    struct imported_payload *item = ARRAY_PUSH(self->imported->items, self->imported->count);
    item->line = block->line;
    issue_to_payload(&item->payload, &item->remarks, self->issue, block);
    return item;
}

static void settle_profile(const struct import_job *self, struct imported_payload *item,
                           const json_t *imports)
{
    const char *given = policy_named_profile(self->options.profile), *named = item->payload.profile;
    if (given && named && strcmp(given, named) != 0)
        strlist_take(&item->remarks,
                     xasprintf("the profile %s is named, but %s chose %s", named,
                               self->options.profile ? "you" : "SANDBOX_PROFILE", given));
    if (named || self->options.keeps_profile || given)
        return;
    struct strlist modules = {0};
    json_add_strings(&modules, imports);
    item->payload.profile = profile_fit(&modules, &item->remarks);
    strlist_free(&modules);
}

static void add_whole(struct import_job *self, const json_t *survey)
{
    struct imported_payload *item = add_payload(self, &self->block);
    for (size_t i = 0; i < self->changes.count; i++)
        strlist_add(&item->remarks, self->changes.items[i]);
    settle_profile(self, item, json_object_get(survey, "imports"));
}

static void add_string(struct import_job *self, const json_t *strings, size_t index)
{
    const json_t *entry = json_array_get(strings, index);
    const char *code = json_text_at(entry, "code"), *test = json_text_at(entry, "title");
    struct buf text = {0};
    decode_utf8(code, strlen(code), &text, NULL, IGNORE_ERROR);
    struct issue_block block = {
        .code = buf_take(&text),
        .line = line_of(self, entry),
        .timeout = issue_timeout(json_number_value(json_object_get(entry, "timeout"))),
        .profile = xstrdup(json_text_at(entry, "profile")),
        .host = self->block.code,
    };
    struct imported_payload *item = add_payload(self, &block);
    if (*test && !item->payload.title)
        item->payload.title = xstrdup(test);
    if (json_array_size(strings) > 1)
        buf_printf(&text, "took string %zu of %zu, at line %d, which", index + 1,
                   json_array_size(strings), block.line);
    else
        buf_printf(&text, "took the string at line %d, which", block.line);
    buf_printf(&text, " %s passes to %s", *test ? test : "the script",
               json_text_at(entry, "callee"));
    json_int_t repeats = json_integer_value(json_object_get(entry, "repeats"));
    if (repeats > 0)
        buf_printf(&text, "; it is submitted in %lld more place%s", repeats,
                   text_plural((size_t)repeats));
    strlist_take(&item->remarks, buf_take(&text));
    settle_profile(self, item, json_object_get(entry, "imports"));
    free(block.code);
    free(block.profile);
}

static void remark_on_unread(struct import_job *self, const json_t *survey)
{
    struct strlist *remarks = &self->imported->remarks;
    const json_t *unread = json_object_get(survey, "unread"), *entry;
    for (size_t i = 0; i < UNREAD_SHOWN && (entry = json_array_get(unread, i)); i++) {
        const char *test = json_text_at(entry, "title");
        strlist_take(remarks, xasprintf("cannot take what %s passes to %s at line %d: it is %s",
                                        *test ? test : "the script", json_text_at(entry, "callee"),
                                        line_of(self, entry), json_text_at(entry, "what")));
    }
    if (json_array_size(unread) > UNREAD_SHOWN)
        strlist_take(remarks, xasprintf("nor %zu more", json_array_size(unread) - UNREAD_SHOWN));
    if (json_is_false(json_object_get(survey, "complete")))
        strlist_add(remarks, "the code is too intricate to follow to its end, so strings that it "
                             "submits may be missing");
}

/* A payload too may have a function called test. */
static bool is_test_file(const struct import_job *self, const json_t *survey)
{
    const char *name = basename(self->issue->name);
    return json_integer_value(json_object_get(survey, "tests")) > 0 &&
           text_ends_with(name, ".py") &&
           (text_starts_with(name, "test_") || text_ends_with(name, "_test.py"));
}

static bool take_payloads(struct import_job *self, const json_t *survey)
{
    bool unwraps = !self->options.whole && !self->block.is_request;
    const json_t *strings = unwraps ? json_object_get(survey, "strings") : NULL;
    size_t count = json_array_size(strings), wanted = self->options.string;
    if (wanted > count)
        return FAIL(&self->job.error, "%s submits %zu string%s, so there is no string %zu",
                    self->issue->name, count, text_plural(count), wanted);
    if (unwraps && !wanted)
        remark_on_unread(self, survey);
    const struct strlist *remarks = &self->imported->remarks;
    if (unwraps && count == 0 && is_test_file(self, survey))
        return FAIL(&self->job.error, "%s has no test that submits a string literal%s%s",
                    self->issue->name, remarks->count ? ": " : "; --whole takes the file itself",
                    remarks->count ? remarks->items[0] : "");
    if (count == 0)
        add_whole(self, survey);
    for (size_t i = 0; i < count; i++)
        if (!wanted || wanted == i + 1)
            add_string(self, strings, i);
    return true;
}

static void on_surveyed(void *context, const struct error *error)
{
    struct import_job *self = context;
    const json_t *survey =
        take_answer(self, error, "the code is not searched for imports or payloads");
    job_end(&self->job, take_payloads(self, survey));
}

static void remark_on_lines(struct import_job *self, const json_t *lines, const char *what)
{
    size_t count = json_array_size(lines);
    if (count == 0)
        return;
    struct buf text = {0};
    buf_printf(&text, "%s: line%s ", what, text_plural(count));
    for (size_t i = 0; i < count && i < LINES_SHOWN; i++)
        buf_printf(&text, "%s%d", i ? ", " : "", line_in_report(self, json_array_get(lines, i)));
    if (count > LINES_SHOWN)
        buf_printf(&text, " and %zu more", count - LINES_SHOWN);
    strlist_take(&self->changes, buf_take(&text));
}

static void on_transcribed(void *context, const struct error *error)
{
    struct import_job *self = context;
    const json_t *answer =
        take_answer(self, error, "only the transcript's lines with a prompt are kept");
    const char *code = json_text_at(answer, "code");
    size_t len = strlen(code);
    while (len > 0 && strchr(" \t\n", code[len - 1]))
        len--;
    if (len > 0 && strcmp(code, self->block.transcript) != 0) {
        buf_printf(&self->script, "%.*s\n", (int)len, code);
        self->block.code = self->script.data;
    }
    remark_on_lines(self, json_object_get(answer, "unprompted"), "taken as code, without a prompt");
    remark_on_lines(self, json_object_get(answer, "output"), "dropped as the transcript's output");
    remark_on_lines(self, json_object_get(answer, "raised"),
                    "the session went on after an error, at which a script will stop");
    if (json_integer_value(json_object_get(answer, "echoes")) > 0)
        strlist_add(&self->changes, "bare expressions print their values, as at the prompt");
    ask(self, "survey", self->block.code, on_surveyed);
}

struct job *import_start(struct engine *engine, const struct issue *issue,
                         const struct issue_block *block, const struct import_options *options,
                         struct imported *imported)
{
    struct import_job *self = job_new(engine, sizeof *self, release);
    self->issue = issue;
    self->block = *block;
    self->options = *options;
    self->imported = imported;
    issue_remarks(&imported->remarks, issue);
    /* A case is a payload already, and means the default profile if it names none. */
    if (header_body_offset(block->code))
        job_end(&self->job, take_payloads(self, NULL));
    else if (block->transcript)
        ask(self, "transcript", block->transcript, on_transcribed);
    else
        ask(self, "survey", block->code, on_surveyed);
    return &self->job;
}

void imported_list(struct buf *out, const struct imported *imported)
{
    for (size_t i = 0; i < imported->count; i++)
        issue_list_code(out, i + 1, imported->items[i].line,
                        imported->items[i].payload.snippet.text);
}

void imported_remarks(struct strlist *remarks, const struct imported *imported, size_t index)
{
    const struct strlist *own = &imported->items[index].remarks;
    for (size_t i = 0; i < own->count; i++)
        strlist_add(remarks, own->items[i]);
    for (size_t i = 0; index == 0 && i < imported->remarks.count; i++)
        strlist_add(remarks, imported->remarks.items[i]);
}

void imported_free(struct imported *imported)
{
    for (size_t i = 0; i < imported->count; i++) {
        payload_free(&imported->items[i].payload);
        strlist_free(&imported->items[i].remarks);
    }
    free(imported->items);
    strlist_free(&imported->remarks);
    *imported = (struct imported){0};
}
