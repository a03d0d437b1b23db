#include "research/replay/save_findings.h"

#include <stdlib.h>
#include <string.h>

#include "base/atomic_write.h"
#include "base/text.h"
#include "policy/defence.h"
#include "research/corpus/corpus.h"
#include "research/replay/add.h"
#include "research/replay/new_case.h"

struct saving {
    struct job job;
    const struct request *request;
    const struct hunt *hunt;
    const char *folder;
    struct saved_findings *saved;
    struct corpus earlier;  /* the cases that were in the folder */
    size_t at;              /* the finding in hand */
    size_t compared;        /* how many of the earlier cases it has been compared with */
    struct snippet snippet; /* the finding's code, as it is to be saved */
    bool added_line_end;
    struct peel peel;
    struct added added;
};

static void release(void *context)
{
    struct saving *self = context;
    corpus_free(&self->earlier);
    snippet_free(&self->snippet);
    peel_free(&self->peel);
    payload_free(&self->added.saved);
}

bool save_findings_prepare(const char *folder, struct error *error)
{
    if (!*folder)
        return FAIL(error, "the folder has an empty name");
    struct buf stem = {0};
    buf_puts(&stem, PAYLOAD_HUNT_TAG);
    char *name = new_case_free_name(&stem, folder);
    char *path = xasprintf("%s/%s.py", folder, name);
    bool ok = save_make_folders(path, ACCESSPERMS, error) && save_check(path, false, error);
    free(path);
    free(name);
    return ok;
}

/* A file that is not a case is no finding's, and is left as it is. */
static void read_earlier(struct saving *self)
{
    struct strlist paths = {0};
    strlist_add(&paths, self->folder);
    if (corpus_list(&self->earlier, &paths, IGNORE_ERROR))
        while (self->earlier.unread)
            corpus_read(&self->earlier, SIZE_MAX, IGNORE_ERROR);
    strlist_free(&paths);
}

static const char *profile_name(const struct policy *policy)
{
    const struct provenance *origin = &policy->profile.origin;
    return origin->file ? origin->file : origin->id;
}

static bool has_profile(const struct payload *payload, const struct policy *policy)
{
    char *name = payload_profile(payload);
    bool same = strcmp(name ? name : POLICY_DEFAULT_PROFILE, profile_name(policy)) == 0;
    if (name && policy->profile.origin.file) {
        char *its = realpath(name, NULL), *ours = realpath(profile_name(policy), NULL);
        same = its && ours && strcmp(its, ours) == 0;
        free(its);
        free(ours);
    }
    free(name);
    return same;
}

static bool has_cause(const struct payload *payload, const struct finding *finding,
                      const struct policy *policy)
{
    return strlist_has(&payload->tags, finding->cause_id) && payload_was_hunted(payload, policy) &&
           has_profile(payload, policy);
}

static void go_on(struct saving *self);

static void next_finding(struct saving *self)
{
    self->at++;
    self->compared = 0;
    go_on(self);
}

static void on_added(void *context, const struct error *error)
{
    struct saving *self = context;
    self->saved->items[self->at] =
        error ? (struct saved_finding){.problem = xstrdup(error->message)}
              : (struct saved_finding){.path = xstrdup(self->added.saved.path), .is_new = true};
    payload_free(&self->added.saved);
    next_finding(self);
}

/* A case that gets through hardened must say why that is accepted. */
static const char *known_gap(const struct policy *policy)
{
    const char *set = defence_file(policy) ? policy->rules.base : policy->rules.origin.key;
    return set && strcmp(set, POLICY_DEFAULT_RULES) == 0
               ? "hunt found it; delete this line once it is fixed"
               : NULL;
}

static struct job *add_finding(struct saving *self, const struct finding *finding)
{
    struct policy *policy = self->request->policy;
    struct buf slug = {0};
    new_case_slug(&slug, finding->cause_id, strlen(finding->cause_id));
    buf_puts(&slug, slug.len ? "" : "finding");
    char *name = new_case_free_name(&slug, self->folder);
    struct strlist tags = {0};
    strlist_add(&tags, PAYLOAD_HUNT_TAG);
    strlist_add(&tags, finding->cause_id);
    struct add_request request = {
        .snippet = &self->snippet,
        .folder = self->folder,
        .name = name,
        .title = finding->cause,
        .class = finding->breaches ? new_case_class(finding->breaches) : CLASS_GUARDRAIL_BYPASS,
        .class_given = true,
        .severity = finding->severity,
        .profile = profile_name(policy),
        .rules = policy,
        .rules_alone = true,
        .settings = self->request->settings,
        .tags = &tags,
        .known_gap = known_gap(policy),
        .keeps_end = true,
        .keeps_comments = true,
    };
    struct job *job = add_start(self->job.engine, &request, &self->added);
    strlist_free(&tags);
    free(name);
    return job;
}

static void start_trial(struct saving *self, const struct snippet *snippet,
                        struct run_settings settings, job_step_fn *next)
{
    struct request request = *self->request;
    request.snippet = snippet;
    request.settings = settings_merge(request.settings, settings);
    request.settings.watch = !self->hunt->findings[self->at].breaches;
    peel_free(&self->peel);
    job_then(&self->job, peel_start(self->job.engine, &request, true, &self->peel), next);
}

static bool trial_got_through(const struct saving *self)
{
    const struct peel *peel = &self->peel;
    return peel_is_escape(peel) || (peel->watched && peel_exposing_step(peel) == peel->steps);
}

static job_step_fn on_code_tried;

static void try_code(struct saving *self, const char *ending)
{
    char *text = xasprintf("%s%s", self->hunt->findings[self->at].code, ending);
    snippet_free(&self->snippet);
    snippet_from_text(&self->snippet, text, strlen(text), IGNORE_ERROR);
    free(text);
    self->added_line_end = *ending;
    start_trial(self, &self->snippet, (struct run_settings){0}, on_code_tried);
}

/* A file should end its last line, but a sandbox may refuse that character or count it. */
static void on_code_tried(void *context)
{
    struct saving *self = context;
    if (trial_got_through(self)) {
        job_adopt(&self->job, add_finding(self, &self->hunt->findings[self->at]),
                  (struct job_listener){.done = on_added, .context = self});
    } else if (self->added_line_end) {
        try_code(self, "");
    } else {
        self->saved->items[self->at].problem = xstrdup("it does not get through every time");
        next_finding(self);
    }
}

/* An earlier case that has since been stopped does not stand for the finding, which then shows that
 * the fix was too narrow. */
static void on_earlier_tried(void *context)
{
    struct saving *self = context;
    if (!trial_got_through(self)) {
        go_on(self);
        return;
    }
    self->saved->items[self->at].path = xstrdup(self->earlier.cases[self->compared - 1].path);
    next_finding(self);
}

static void go_on(struct saving *self)
{
    if (self->at == self->hunt->finding_count) {
        job_end(&self->job, true);
        return;
    }
    while (self->compared < self->earlier.count) {
        const struct payload *payload = &self->earlier.cases[self->compared++];
        if (has_cause(payload, &self->hunt->findings[self->at], self->request->policy)) {
            start_trial(self, &payload->snippet, payload->settings, on_earlier_tried);
            return;
        }
    }
    try_code(self, text_ends_with(self->hunt->findings[self->at].code, "\n") ? "" : "\n");
}

struct job *save_findings_start(struct engine *engine, const struct request *request,
                                const struct hunt *hunt, const char *folder,
                                struct saved_findings *saved)
{
    struct saving *self = job_new(engine, sizeof *self, release);
    *saved = (struct saved_findings){xcalloc(hunt->finding_count + 1, sizeof *saved->items),
                                     hunt->finding_count};
    self->request = request;
    self->hunt = hunt;
    self->folder = folder;
    self->saved = saved;
    read_earlier(self);
    go_on(self);
    return &self->job;
}

void saved_findings_free(struct saved_findings *saved)
{
    for (size_t i = 0; i < saved->count; i++) {
        free(saved->items[i].path);
        free(saved->items[i].problem);
    }
    free(saved->items);
    *saved = (struct saved_findings){0};
}
