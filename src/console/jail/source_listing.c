#include "console/jail/source_listing.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "console/edit/syntax.h"
#include "policy/target/target_paths.h"
#include "research/shown_source.h"

/* Past this a file is not coloured, which would hold up a key. */
#define COLOURED_LIMIT (64 * KIB)
#define SHOWN_LIMIT MIB

static const struct target_file *find_file(const struct session *session, const char *name)
{
    const struct policy *policy = session->setup.policy;
    const struct target_file *file = defence_of(policy)->brings_files
                                         ? target_files_find(&policy->rules.target->files, name)
                                         : NULL;
    return file && S_ISREG(file->mode) ? file : NULL;
}

const char *source_main_file(const struct session *session)
{
    const struct policy *policy = session->setup.policy;
    if (session->play.level)
        return session->play.level->source_name;
    if (!defence_of(policy)->brings_files)
        return NULL;
    if (find_file(session, policy->rules.target->entry))
        return policy->rules.target->entry;
    /* A command's program may be the system's, and its script one of the words after that. */
    const struct strlist *words = &policy->rules.target->command;
    for (size_t i = 0; i < words->count; i++) {
        const struct target_file *file =
            find_file(session, target_name_at(policy->rules.target, words->items[i]));
        if (file)
            return file->name;
    }
    return NULL;
}

void source_list_files(struct strlist *names, const struct session *session)
{
    const struct policy *policy = session->setup.policy;
    if (session->play.level) {
        strlist_add(names, session->play.level->source_name);
    } else if (defence_of(policy)->brings_files) {
        const struct target_files *files = &policy->rules.target->files;
        for (size_t i = 0; i < files->count; i++)
            if (S_ISREG(files->items[i].mode))
                strlist_add(names, files->items[i].name);
    }
}

bool source_check_file(const struct session *session, const char *name, struct error *error)
{
    struct strlist names = {0};
    source_list_files(&names, session);
    bool ok = name ? strlist_has(&names, name) : source_main_file(session) != NULL;
    if (!ok && names.count == 0)
        error_set(error,
                  "there is no source to show: it takes a :target that has files, or a level");
    else if (!ok && name)
        error_set(error, "the target has no file \"%s\" to show: Tab lists them", name);
    else if (!ok)
        error_set(error, "name one of the target's files: Tab lists them");
    strlist_free(&names);
    return ok;
}

const char *source_file_of(const struct session *session, const struct event *event)
{
    if (event->script_line <= 0)
        return NULL;
    const struct target_file *file =
        event->script_file && defence_of(session->setup.policy)->brings_files
            ? target_files_find_known(&session->setup.policy->rules.target->files,
                                      event->script_file)
            : NULL;
    return event->script_file ? (file ? file->name : NULL) : source_main_file(session);
}

static void add_line(struct buf *out, struct style style, const char *text,
                     const unsigned char *kinds, size_t len)
{
    static const enum tone tones[SYNTAX_KIND_COUNT] = {[SYNTAX_KEYWORD] = TONE_STRONG,
                                                       [SYNTAX_BUILTIN] = TONE_INFO,
                                                       [SYNTAX_STRING] = TONE_GOOD,
                                                       [SYNTAX_COMMENT] = TONE_FAINT};
    for (size_t at = 0, end; at < len; at = end) {
        end = at + 1;
        while (end < len && kinds[end] == kinds[at] && text[at] != '\t' && text[end] != '\t')
            end++;
        if (text[at] == '\t')
            buf_puts(out, "    ");
        else
            style_printf(out, style, tones[kinds[at]], "%.*s", (int)(end - at), text + at);
    }
    buf_putc(out, '\n');
}

/* A handout may well call its script "run". */
static bool is_python(const struct session *session, const char *name)
{
    const struct policy *policy = session->setup.policy;
    return text_ends_with(name, ".py") ||
           (defence_of(policy)->brings_files && policy->rules.target->command.count == 0 &&
            strcmp(name, policy->rules.target->entry) == 0);
}

void source_text(struct buf *out, struct style style, const struct session *session,
                 const char *name, int marked)
{
    struct buf source = {0};
    struct error error;
    bool ok = true;
    if (defence_of(session->setup.policy)->brings_files)
        ok = shown_source_read(&source, session->setup.policy, name, &error);
    else if (session->play.level)
        buf_puts(&source, session->play.level->source);
    const char *text = buf_text(&source);
    size_t len = source.len < SHOWN_LIMIT ? source.len : utf8_valid_prefix(text, SHOWN_LIMIT);
    const struct target_file *file = find_file(session, name);
    style_printf(out, style, TONE_STRONG, "%s:", file && file->origin ? file->origin : name);
    style_printf(out, style, TONE_FAINT, "%s\n",
                 !ok && !len        ? " it is not text"
                 : len < source.len ? " only its first MiB is shown"
                                    : "");
    unsigned char *kinds = xcalloc(len + 1, 1);
    if (len <= COLOURED_LIMIT && is_python(session, name))
        syntax_scan(&(struct syntax){0}, text, len, kinds);
    int number = 1;
    for (size_t at = 0, size; at < len; at += size + 1, number++) {
        size = strcspn(text + at, "\n");
        size = size < len - at ? size : len - at;
        style_printf(out, style, number == marked ? TONE_WARN : TONE_FAINT, "%4d %c ", number,
                     number == marked ? '>' : '|');
        add_line(out, style, text + at, kinds + at, size);
    }
    free(kinds);
    buf_free(&source);
}

bool act_source(struct invocation *call)
{
    struct session *session = call->session;
    const char *name = argument_at(call, 0);
    if (!source_check_file(session, name, &call->error))
        return false;
    const struct event *denial =
        session_is_stale(session) ? NULL : result_first_denial(&session->run.peel.steps[0]);
    const char *fired = denial ? source_file_of(session, denial) : NULL;
    name = name ? name : fired ? fired : source_main_file(session);
    struct buf text = {0};
    source_text(&text, session->front.style, session, name,
                fired && strcmp(fired, name) == 0 ? denial->script_line : 0);
    session_show(session, name, &text, false);
    return true;
}
