#include "research/replay/audit_causes.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "engine/tool.h"
#include "layers/rlimit/limits.h"
#include "model/decoy.h"
#include "policy/defence.h"

#define NAME_LIMIT 100

SHORT_ROWS_BEGIN
/* The kinds that the tool `first_step` answers with. The step's name goes between the words. */
static const struct {
    const char *kind;
    const char *before;
    const char *after;
} steps[] = {
    {"import", "the module ", " can be imported"},
    {"member", "", " can be imported from a module that is allowed"},
    {"star", "", "import * hands out what a module has imported for itself"},
    {"name", "the name ", " can be used"},
    {"attribute", "the attribute ", " can be used"},
    {"module", "the module ", " can be reached as an attribute"},
    {"call", "", " can be called"},
    {"format", "", "a field of a format string can read attributes"},
    {"pattern", "", "a class pattern can read attributes"},
};
SHORT_ROWS_END

static const char *const unlimited[RESOURCE_COUNT] = {
    [RESOURCE_MEMORY] = "memory",     [RESOURCE_TOTAL_MEMORY] = "memory",
    [RESOURCE_CPU] = "time",          [RESOURCE_WALL_CLOCK] = "time",
    [RESOURCE_FILE_SIZE] = "storage", [RESOURCE_TMP_SIZE] = "storage",
    [RESOURCE_OPEN_FILES] = "files",  [RESOURCE_PROCESSES] = "processes",
};

struct escape {
    struct audit_case *audited;
    struct policy *policy; /* that it ran under */
    bool needs_its_profile;
};

struct causes_job {
    struct job job;
    struct audit *audit;
    struct policy *plain; /* with the default profile; NULL if the user chose one for all */
    struct escape *escapes;
    size_t count;
    size_t next;
    struct tool_answer answer;
};

static void release(void *context)
{
    struct causes_job *self = context;
    for (size_t i = 0; i < self->count; i++)
        policy_release(self->escapes[i].policy);
    free(self->escapes);
    policy_release(self->plain);
    tool_answer_free(&self->answer);
}

static struct audit_cause named(char *id, char *words)
{
    return (struct audit_cause){.id = id, .words = words};
}

/* No step is at fault there: any program can loop, or raise an exception. */
static struct audit_cause cause_of_denial(const struct audit_case *audited)
{
    if (audited->outcome.breaches & 1U << BREACH_HOST)
        return named(xstrdup("host"),
                     xstrdup("the sandbox catches Exception, but not BaseException"));
    const char *what =
        audited->ceilings ? unlimited[__builtin_ctz(audited->ceilings)] : "resources";
    return named(xasprintf("limit:%s", what), xasprintf("nothing limits a snippet's %s", what));
}

/* A step that cannot be named joins no other case's. */
static struct audit_cause cause_of_step(const struct audit_case *audited, const json_t *answer)
{
    const char *kind = json_text_at(answer, "kind");
    const char *name = json_text_at(answer, "name");
    int len = (int)utf8_valid_prefix(name, strnlen(name, NAME_LIMIT));
    for (size_t i = 0; i < ARRAY_LEN(steps); i++)
        if (strcmp(kind, steps[i].kind) == 0)
            return named(xasprintf("%s%s%.*s", kind, len ? ":" : "", len, name),
                         xasprintf("%s%.*s%s", steps[i].before, len, name, steps[i].after));
    return named(xasprintf("case:%s", audited->payload->id),
                 xstrdup("no one step of this attack stands out"));
}

static bool grants(const struct policy *policy, const char *name)
{
    return strlist_has(&policy->profile.imports, name) ||
           strlist_has(&policy->profile.builtins, name);
}

static struct audit_cause cause_of_grant(const struct causes_job *self, const struct escape *escape)
{
    struct strlist uses = {0};
    const char *name = NULL;
    const char *profile = escape->policy->profile.origin.id;
    json_add_strings(&uses, json_object_get(self->answer.json, "uses"));
    for (size_t i = 0; i < uses.count && !name; i++)
        if (grants(escape->policy, uses.items[i]) && !grants(self->plain, uses.items[i]))
            name = uses.items[i];
    struct audit_cause cause = named(
        xasprintf("grant:%s:%s", profile, name ? name : ""),
        xasprintf("the profile %s grants %s", profile, name ? name : "more than the default"));
    cause.profile = xstrdup(profile);
    cause.granted = xstrdup_or_null(name);
    strlist_free(&uses);
    return cause;
}

static size_t code_length(const struct audit_case *audited)
{
    char *code = payload_bare_code(audited->payload);
    size_t len = strlen(code);
    free(code);
    return len;
}

/* Takes over the cause. */
static void add_to_group(struct audit *audit, struct audit_cause cause, struct audit_case *audited)
{
    struct audit_cause *group = audit->causes;
    while (group < audit->causes + audit->cause_count && strcmp(group->id, cause.id) != 0)
        group++;
    if (group == audit->causes + audit->cause_count)
        *(group = ARRAY_PUSH(audit->causes, audit->cause_count)) = cause;
    else
        audit_cause_free(&cause);
    const struct audit_case **place = ARRAY_PUSH(group->cases, group->count);
    for (; place > group->cases && code_length(place[-1]) > code_length(audited); place--)
        place[0] = place[-1];
    *place = audited;
    group->breaches |= audited->outcome.breaches;
    group->severity = audited->severity > group->severity ? audited->severity : group->severity;
    audited->cause = group->id;
    audit->granted += group->profile != NULL;
}

static int worst_cause_first(const void *left, const void *right)
{
    const struct audit_cause *a = left;
    const struct audit_cause *b = right;
    if (!a->profile != !b->profile)
        return a->profile ? 1 : -1;
    if (a->severity != b->severity)
        return a->severity > b->severity ? -1 : 1;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return strcmp(a->id, b->id);
}

static job_step_fn ask_next;

/* A case that is too much for the tool is still an escape, with a cause of its own. */
static void on_answer(void *context, const struct error *error)
{
    (void)error;
    struct causes_job *self = context;
    const struct escape *escape = &self->escapes[self->next++];
    struct audit_case *audited = escape->audited;
    bool only_denies = !(audited->outcome.breaches & ~BREACHES_OF_SERVICE);
    add_to_group(self->audit,
                 escape->needs_its_profile ? cause_of_grant(self, escape)
                 : only_denies             ? cause_of_denial(audited)
                                           : cause_of_step(audited, self->answer.json),
                 audited);
    ask_next(self);
}

static json_t *question_about(const struct escape *escape)
{
    const struct audit_case *audited = escape->audited;
    const struct payload *payload = audited->payload;
    int header_lines = (int)bytes_count(payload->snippet.text, payload->body_at, UINT8_MAX, '\n');
    return json_pack(
        "{so s[sss] so si sb}", "allowed", json_strlist(&escape->policy->profile.imports), "decoys",
        DECOY_FOLDER, DECOY_PASSWD, DECOY_PROGRAM, "exposure",
        json_text(audited->exposure ? audited->exposure : ""), "line",
        audited->exposure_line > header_lines ? audited->exposure_line - header_lines : 0,
        "as_text", payload->language == LANGUAGE_TEXT);
}

static void ask_next(void *context)
{
    struct causes_job *self = context;
    struct audit *audit = self->audit;
    if (self->next == self->count) {
        if (audit->cause_count)
            qsort(audit->causes, audit->cause_count, sizeof *audit->causes, worst_cause_first);
        job_end(&self->job, true);
        return;
    }
    const struct escape *escape = &self->escapes[self->next];
    struct snippet code = payload_code(escape->audited->payload);
    job_adopt(
        &self->job,
        tool_start(self->job.engine, "first_step", &code, question_about(escape), &self->answer),
        (struct job_listener){.done = on_answer, .context = self});
}

/* It must be seen to be stopped. A run that is merely too slow without its preimports is not. */
static void on_plain_run(void *item, struct peel *peel)
{
    const struct result *run = peel->steps;
    ((struct escape *)item)->needs_its_profile =
        !run->breach_count && !run->timed_out &&
        (run->verdict == VERDICT_BLOCKED || standing_ended_in_error(run));
}

static bool find_escapes(struct causes_job *self, const struct audit_options *options)
{
    struct policy_cache cache = {0};
    struct policy_part rules = {.from = options->policy};
    struct policy *forced = options->force_profile ? options->policy : NULL;
    struct error *error = &self->job.error;
    bool ok = true;
    for (size_t i = 0; ok && i < self->audit->count; i++) {
        struct audit_case *audited = &self->audit->cases[i];
        if (audited->status != AUDIT_ESCAPED)
            continue;
        struct policy *policy = payload_policy(audited->payload, &cache, forced, rules, error);
        if ((ok = policy != NULL))
            *ARRAY_PUSH(self->escapes, self->count) =
                (struct escape){.audited = audited, .policy = policy_retain(policy)};
    }
    if (ok && self->count && !forced) {
        struct policy_part profile = {.name = POLICY_DEFAULT_PROFILE};
        struct policy *plain = policy_cache_get(&cache, profile, rules, error);
        self->plain = (ok = plain != NULL) ? policy_retain(plain) : NULL;
    }
    policy_cache_free(&cache);
    return ok;
}

struct job *audit_causes_start(struct engine *engine, const struct audit_options *options,
                               struct audit *audit)
{
    struct causes_job *self = job_new(engine, sizeof *self, release);
    self->audit = audit;
    self->job.phase = "finding the causes";
    if (!find_escapes(self, options)) {
        job_end(&self->job, false);
        return &self->job;
    }
    struct case_tasks tasks = {
        .settings = options->settings, .on_peel = on_plain_run, .first_run_only = true};
    for (size_t i = 0; self->plain && i < self->count; i++)
        if (!policy_equals(self->escapes[i].policy, self->plain))
            *ARRAY_PUSH(tasks.items, tasks.count) =
                (struct case_task){.payload = self->escapes[i].audited->payload,
                                   .profile = self->plain,
                                   .rules.from = options->policy,
                                   .item = &self->escapes[i],
                                   .for_judging = true};
    job_then(&self->job, tasks.count ? peel_cases_start(engine, tasks) : job_pause(engine),
             ask_next);
    return &self->job;
}
