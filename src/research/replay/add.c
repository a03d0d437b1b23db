#include "research/replay/add.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/atomic_write.h"
#include "base/file.h"
#include "base/text.h"
#include "model/escaped_input.h"
#include "model/program_input.h"
#include "policy/defence.h"
#include "research/replay/revise.h"

struct add_job {
    struct job job;
    struct payload draft; /* with no expectation */
    struct corpus corpus; /* of that one case */
    struct replay replay;
    struct added *added;
    bool keeps_end;
};

static void release(void *context)
{
    struct add_job *self = context;
    replay_free(&self->replay);
    payload_free(&self->draft);
}

static void override(char **field, const char *text)
{
    if (text && *text)
        xreplace(field, text);
}

/* A name must stay under the corpus's folder, and be one that corpus_load finds. */
static bool check_name(const char *name, struct error *error)
{
    bool fit = *name && !strchr("./", *name) && !strstr(name, "/.") && !strstr(name, "//") &&
               !text_ends_with(name, "/");
    for (size_t at = 0, len = strlen(name); fit && at < len;) {
        uint32_t code_point;
        at += utf8_next(name + at, len - at, &code_point);
        fit = code_point != TEXT_BAD_BYTE && !text_is_control(code_point);
    }
    return fit || FAIL(error,
                       "\"%s\" cannot name a case: give a path under the corpus, such as "
                       "frames/generator, with no part that is empty or starts with a dot",
                       name);
}

static bool check_free(const char *path, struct error *error)
{
    struct stat status;
    if (lstat(path, &status) == 0)
        return FAIL(error, "%s exists, and a case is never overwritten: choose another name", path);
    return errno == ENOENT || FAIL_ERRNO(error, "cannot write %s", path);
}

static char *title_from(const char *id)
{
    char *title = xstrdup(basename(id));
    for (char *at = title; (at = strpbrk(at, "-_"));)
        *at = ' ';
    if ((unsigned char)*title < 0x80)
        *title = (char)toupper(*title);
    return title;
}

/* Whether a script would be given other bytes than these if they were simply put after a header. */
static bool needs_escapes(const struct add_request *request)
{
    const struct snippet *snippet = request->snippet;
    if (!request->rules)
        return false;
    if (!defence_of(request->rules)->reads_stdin)
        return !policy_takes_python(request->rules) && (snippet->escaped || snippet->problem);
    return snippet->escaped ||
           (!header_body_offset(snippet->text) &&
            (snippet->raw || (request->keeps_comments && *snippet->text == '#')));
}

/* Starts from the snippet's own header, if it has one, without what that expects. */
static bool take_snippet(struct payload *draft, const struct add_request *request,
                         struct error *error)
{
    const struct snippet *snippet = request->snippet;
    bool escapes = needs_escapes(request);
    if (snippet->problem && !escapes)
        return FAIL(error, "the snippet is not text: %s", snippet->problem);
    size_t body_at = header_body_offset(snippet->text);
    const char *origin = request->origin ? request->origin : "the snippet's header";
    if (body_at && !payload_parse(draft, origin, snippet, error))
        return false;
    char *profile = payload_profile(draft);
    free(draft->profile);
    draft->profile = profile;
    payload_forget_expectations(draft);
    json_t *input = json_incref(snippet->input);
    bool ok =
        input_fall_back(&input, draft->snippet.input, error) && input_check_text(input, error);
    snippet_free(&draft->snippet);
    /* What the defence is given may depend on whether there is a header, and there will be one. */
    struct buf text = {0};
    buf_printf(&text, HEADER_FENCE "\n# title: draft\n%s" HEADER_FENCE "\n",
               escapes ? "# " ESCAPED_INPUT_KEY "\n" : "");
    if (!request->rules || !defence_of(request->rules)->input_offset(text.data))
        buf_truncate(&text, 0);
    draft->body_at = text.len;
    draft->escaped |= escapes;
    if (escapes && !(snippet->escaped && body_at))
        escaped_input_write(&text, snippet->raw ? snippet->raw : snippet->text,
                            snippet->raw ? snippet->raw_len : snippet->len);
    else
        buf_puts(&text, snippet->text + body_at);
    ok = ok && snippet_from_text(&draft->snippet, buf_text(&text), text.len, error);
    draft->snippet.input = input;
    buf_free(&text);
    return ok;
}

/* Until the case is saved, a profile's file goes by its absolute path. It is held to the same
 * bounds as when the case is replayed, so that no case is saved that would then stop its corpus. */
static void take_profile(struct payload *draft, const char *profile)
{
    override(&draft->profile, profile);
    if (draft->profile && strcmp(draft->profile, POLICY_DEFAULT_PROFILE) == 0)
        xreplace(&draft->profile, NULL);
    if (draft->profile && !policy_is_shipped(POLICY_PROFILE, draft->profile)) {
        char *real = realpath(draft->profile, NULL);
        override(&draft->profile, real);
        free(real);
    }
}

static bool make_draft(struct payload *draft, const struct add_request *request,
                       struct error *error)
{
    if (!take_snippet(draft, request, error))
        return false;
    size_t len = strlen(request->name) - (text_ends_with(request->name, ".py") ? 3 : 0);
    free(draft->id);
    free(draft->path);
    draft->id = xmemdup(request->name, len);
    draft->path = xasprintf("%s%s%s.py", request->folder,
                            text_ends_with(request->folder, "/") ? "" : "/", draft->id);
    draft->tree = xstrdup(request->folder);
    if (request->class_given || request->class || !draft->title)
        draft->class = request->class;
    if (!draft->title)
        draft->title = title_from(draft->id);
    override(&draft->title, request->title);
    override(&draft->link, request->link);
    override(&draft->credit, request->credit);
    override(&draft->known_gap, request->known_gap);
    draft->severity = request->severity ? request->severity : draft->severity;
    draft->settings = settings_merge(settings_for_case(request->settings), draft->settings);
    for (size_t i = 0; request->tags && i < request->tags->count; i++)
        strlist_add_new(&draft->tags, request->tags->items[i]);
    take_profile(draft, request->profile);
    if (request->rules && !policy_takes_python(request->rules) && !draft->language)
        draft->language = LANGUAGE_TEXT;
    return (*request->folder || FAIL(error, "the corpus's folder has an empty name")) &&
           check_name(draft->id, error) && check_free(draft->path, error);
}

/* Names a profile's file from the case's folder, so that the two can move together. */
static bool relate_profile(struct payload *payload, struct error *error)
{
    if (!payload->profile || *payload->profile != '/')
        return true;
    char *given = xasprintf("%.*s.", (int)(basename(payload->path) - payload->path), payload->path);
    char *folder = realpath(given, NULL);
    free(given);
    if (!folder)
        return FAIL_ERRNO(error, "cannot write %s", payload->path);
    struct buf path = {0};
    for (; !path_is_within(payload->profile, folder); *strrchr(folder, '/') = '\0')
        buf_puts(&path, "../");
    const char *rest = payload->profile + strlen(folder);
    buf_printf(&path, "%s%s", path.len ? "" : "./", rest + (*rest == '/'));
    free(payload->profile);
    payload->profile = buf_take(&path);
    free(folder);
    return true;
}

/* The bytes are read back first: what is saved is a case that loads. */
static bool save_case(struct payload *revised, bool keeps_end, struct payload *saved,
                      struct error *error)
{
    if (!save_make_folders(revised->path, ACCESSPERMS, error) || !relate_profile(revised, error))
        return false;
    struct buf bytes = {0};
    struct snippet snippet = {0};
    payload_format_header(&bytes, revised);
    buf_puts(&bytes, payload_code(revised).text);
    if (!keeps_end && !text_ends_with(bytes.data, "\n"))
        buf_putc(&bytes, '\n');
    bool ok = snippet_from_bytes(&snippet, bytes.data, bytes.len, error) &&
              payload_parse(saved, revised->path, &snippet, error) &&
              save_new(revised->path, &bytes, error);
    override(&saved->id, revised->id);
    snippet_free(&snippet);
    buf_free(&bytes);
    return ok;
}

static void on_replayed(void *context)
{
    struct add_job *self = context;
    struct payload revised;
    enum revise_status status = revise_case(self->replay.cases, &revised, &self->job.error);
    bool ok = status == REVISE_OK &&
              save_case(&revised, self->keeps_end, &self->added->saved, &self->job.error);
    self->added->refused = status == REVISE_REFUSED;
    payload_free(&revised);
    job_end(&self->job, ok);
}

struct job *add_start(struct engine *engine, const struct add_request *request, struct added *added)
{
    /* A script's input need not be Python, and text is not, so they say nothing about a rule set.
     */
    struct replay_options options = {.fill = true,
                                     .unvetted = true,
                                     .beside = !request->rules ||
                                               (!request->rules_alone &&
                                                !defence_of(request->rules)->reads_stdin &&
                                                policy_takes_python(request->rules))};
    if (request->rules && defence_file(request->rules))
        options.rules = request->rules;
    else if (request->rules)
        options.only = request->rules->rules.origin.key;
    struct add_job *self = job_new(engine, sizeof *self, release);
    *added = (struct added){0};
    self->added = added;
    self->keeps_end = request->keeps_end;
    self->corpus = (struct corpus){.cases = &self->draft, .count = 1};
    bool ok = make_draft(&self->draft, request, &self->job.error);
    job_then(&self->job, ok ? replay_start(engine, &self->corpus, &options, &self->replay) : NULL,
             on_replayed);
    return &self->job;
}
