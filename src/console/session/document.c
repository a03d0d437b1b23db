#include "console/session/document.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/atomic_write.h"
#include "base/coding_cookie.h"
#include "base/decode.h"
#include "base/file.h"
#include "base/text.h"
#include "console/edit/question.h"
#include "console/edit/stand_in.h"
#include "model/escaped_input.h"
#include "model/header.h"
#include "model/snippet.h"
#include "policy/defence.h"

const char *document_text(const struct document *document)
{
    return buf_text(&document->editor.text);
}

uint64_t document_revision(const struct document *document)
{
    return document->editor.revision + document->input.revision;
}

void document_suit(struct document *document, const struct policy *policy)
{
    document->is_bytes = defence_of(policy)->reads_stdin;
    document->is_text = !policy_takes_python(policy);
    xreplace(&document->jail,
             document->is_bytes || document->is_text ? defence_file(policy) : NULL);
}

static void add_bytes(struct buf *out, const char *text, const char *line_end)
{
    for (const char *end; line_end && (end = strchr(text, '\n')); text = end + 1) {
        stand_ins_to_bytes(out, text, (size_t)(end - text));
        buf_puts(out, line_end);
    }
    stand_ins_to_bytes(out, text, strlen(text));
}

void document_bytes(const struct document *document, struct buf *out)
{
    add_bytes(out, document_text(document), document->line_end);
}

/* Among raw bytes, as in a pickle, a ? is one more of them. */
size_t document_question_mark(const struct document *document)
{
    return document->is_text || stand_ins_count(document_text(document), document->editor.text.len)
               ? SIZE_MAX
               : question_mark(document_text(document));
}

const char *document_name(const struct document *document)
{
    return document->path ? basename(document->path) : "snippet";
}

bool document_is_blank(const struct document *document)
{
    return strspn(document_text(document), " \t\r\n") == document->editor.text.len;
}

bool document_is_modified(const struct document *document)
{
    return strcmp(document_text(document), document->saved ? document->saved : "") != 0;
}

static char *absolute(const char *path)
{
    char *real = realpath(path, NULL);
    if (real || *path == '/')
        return real ? real : xstrdup(path);
    char *folder = getcwd(NULL, 0);
    char *whole = xasprintf("%s/%s", folder ? folder : ".", path);
    free(folder);
    return whole;
}

/* Takes `path` over. */
static void attach(struct document *document, char *path, bool on_disk)
{
    free(document->path);
    free(document->saved);
    document->path = path;
    document->saved = on_disk ? xstrdup(document_text(document)) : NULL;
}

/* "" if they are of several kinds, and NULL if there is none but LF. */
static const char *line_end_of(const char *text)
{
    size_t feeds = 0;
    size_t returns = 0;
    size_t pairs = 0;
    for (const char *at = text; *(at += strcspn(at, "\r\n")); at++) {
        feeds += *at == '\n';
        returns += *at == '\r';
        pairs += *at == '\r' && at[1] == '\n';
    }
    return !returns ? NULL : !feeds ? "\r" : pairs == feeds && pairs == returns ? "\r\n" : "";
}

/* Line ends of several kinds are kept as they are: one of them may be the point of a payload. */
static bool decode_source(const struct snippet *snippet, struct buf *text, const char **line_end,
                          struct error *error)
{
    struct buf verbatim = {0};
    bool ok = (!snippet->problem || FAIL(error, "%s", snippet->problem)) &&
              (!snippet->raw || snippet->escaped ||
               decode_verbatim(snippet->raw, snippet->raw_len, &verbatim, error));
    *line_end = line_end_of(buf_text(&verbatim));
    bool mixed = *line_end && !**line_end;
    const char *kept =
        mixed ? buf_text(&verbatim) + utf8_mark_length(verbatim.data, verbatim.len) : snippet->text;
    stand_ins_from_bytes(text, kept, strlen(kept), true);
    *line_end = mixed ? NULL : *line_end;
    buf_free(&verbatim);
    return ok;
}

/* A case's file is text under any defence. */
static bool read_into(struct document *document, const char *path, struct error *error)
{
    struct snippet snippet = {0};
    struct buf text = {0};
    const char *line_end = NULL;
    bool ok = file_check_regular(path, error) && snippet_from_file(&snippet, path, error);
    bool is_raw = document->is_bytes || (document->is_text && snippet.problem);
    if (ok && is_raw && snippet.raw && !header_body_offset(snippet.text))
        stand_ins_from_bytes(&text, snippet.raw, snippet.raw_len, false);
    else if (ok)
        ok = decode_source(&snippet, &text, &line_end, error) || FAIL_PREFIX(error, "%s", path);
    ok = ok && editor_set(&document->editor, buf_text(&text), error);
    if (ok)
        document->line_end = line_end;
    buf_free(&text);
    snippet_free(&snippet);
    return ok;
}

bool document_open(struct document *document, const char *path, struct error *error)
{
    bool exists = access(path, F_OK) == 0 || errno != ENOENT;
    if (!(exists ? read_into(document, path, error) : document_replace(document, "", error)))
        return false;
    /* Or an undo and a save would put another snippet into this file. */
    editor_forget_changes(&document->editor);
    attach(document, absolute(path), exists);
    return true;
}

bool document_replace(struct document *document, const char *text, struct error *error)
{
    if (!editor_set(&document->editor, text, error))
        return false;
    document->line_end = NULL;
    attach(document, NULL, false);
    return true;
}

static bool write_bytes(const char *path, const struct buf *bytes, bool force, struct error *error)
{
    if (access(path, F_OK) != 0)
        return save_new(path, bytes, error);
    if (!file_check_regular(path, error))
        return false;
    if (!force)
        return FAIL(error, "%s exists: put ! after the command's name to overwrite it", path);
    return save_over(path, bytes, error);
}

bool document_write_file(const char *path, const char *text, bool force, struct error *error)
{
    return write_bytes(path, &(struct buf){.data = (char *)text, .len = strlen(text)}, force,
                       error);
}

static bool decodes_to(const char *bytes, size_t len, const char *text)
{
    struct snippet snippet = {0};
    struct buf clean = {0};
    bool same = text && snippet_from_bytes(&snippet, bytes, len, IGNORE_ERROR) &&
                !snippet.problem && decode_utf8(text, strlen(text), &clean, NULL, IGNORE_ERROR) &&
                strcmp(snippet.text, buf_text(&clean)) == 0;
    buf_free(&clean);
    snippet_free(&snippet);
    return same;
}

static bool is_as_saved(const struct document *document, const struct buf *file)
{
    struct buf saved = {0};
    add_bytes(&saved, document->saved ? document->saved : "", document->line_end);
    bool same = document->saved && saved.len == file->len &&
                memcmp(buf_text(&saved), buf_text(file), file->len) == 0;
    buf_free(&saved);
    return same || decodes_to(buf_text(file), file->len, document->saved);
}

/* The file is about to be UTF-8, so a coding cookie that would garble it must say so. In a
 * script's input, that may be just what the cookie is for. */
static bool correct_cookie(struct document *document, struct error *error)
{
    struct editor *editor = &document->editor;
    const char *text = buf_text(&editor->text);
    struct cookie cookie;
    if (document->is_bytes || !cookie_of_file(text, editor->text.len, &cookie) ||
        decodes_to(text, editor->text.len, text))
        return true;
    size_t from = (size_t)(cookie.name - text);
    editor_end_step(editor);
    return editor_replace(editor, from, from + cookie.len, "utf-8", strlen("utf-8"), error);
}

bool document_save(struct document *document, const char *path, bool force, struct error *error)
{
    if (!path && !document->path)
        return FAIL(error, "the snippet has no file yet: name one, as in :save try.py");
    char *full_path = absolute(path ? path : document->path);
    struct buf old = {0};
    bool exists = file_check_regular(full_path, IGNORE_ERROR) &&
                  file_read(full_path, FILE_INPUT_LIMIT, &old, IGNORE_ERROR);
    bool is_its_file = exists && document->path && strcmp(full_path, document->path) == 0;
    bool ok = (!is_its_file || force || is_as_saved(document, &old) ||
               FAIL(error, "%s has changed on disk: :save! overwrites it, :open reads it again",
                    document_name(document))) &&
              correct_cookie(document, error);

    struct buf bytes = {0};
    document_bytes(document, &bytes);
    ok = ok && write_bytes(path ? path : full_path, &bytes, force || is_its_file, error);
    if (ok)
        attach(document, absolute(full_path), true);
    free(full_path);
    buf_free(&bytes);
    buf_free(&old);
    return ok;
}

/* Through the shell, as the variable may hold arguments. */
static bool run_editor(char *path, struct error *error)
{
    const char *program = getenv("VISUAL");
    if (!program || !*program)
        program = getenv("EDITOR");
    if (!program || !*program)
        program = "vi";
    char *command = xasprintf("%s \"$1\"", program);
    char *argv[] = {(char[]){"sh"}, (char[]){"-c"}, command, (char[]){"sh"}, path, NULL};
    /* When the editor suspends itself, the shell must see us stop too. */
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    pid_t child;
    int status = 0;
    errno = posix_spawn(&child, "/bin/sh", NULL, NULL, argv, environ);
    bool ok = errno == 0 || FAIL_ERRNO(error, "cannot start /bin/sh");
    while (ok && waitpid(child, &status, 0) < 0)
        ok = errno == EINTR || FAIL_ERRNO(error, "cannot wait for %s", program);
    sigaction(SIGTSTP, &ours, NULL);
    free(command);
    if (ok && WIFEXITED(status) && WEXITSTATUS(status) == 127)
        return FAIL(error, "cannot run %s: set EDITOR to an editor that is installed", program);
    return ok && (status == 0 || FAIL(error, "%s failed, so the snippet is unchanged", program));
}

bool document_edit_outside(struct document *document, struct error *error)
{
    struct editor *editor = &document->editor;
    const char *folder = getenv("TMPDIR");
    char *path = xasprintf("%s/gauntlet-XXXXXX.py", folder && *folder ? folder : "/tmp");
    int fd = correct_cookie(document, error) ? mkstemps(path, strlen(".py")) : -1;
    bool made = fd >= 0;
    struct buf bytes = {0};
    document_bytes(document, &bytes);
    bool ok = (made && fd_write_all(fd, buf_text(&bytes), bytes.len)) ||
              FAIL_ERRNO(error, "cannot write %s", path);
    buf_free(&bytes);
    fd_close(&fd);
    int line = editor_line_of(editor, editor->cursor);
    bool edited = ok && run_editor(path, error);
    ok = edited && (read_into(document, path, error) || FAIL_PREFIX(error, "kept, but not read"));
    if (ok)
        editor->cursor = editor_place(editor, line, 1);
    if (made && (ok || !edited))
        unlink(path);
    free(path);
    return ok;
}

bool document_snippet(const struct document *document, struct snippet *snippet, struct error *error)
{
    const char *text = document_text(document);
    *snippet = (struct snippet){0};
    if (stand_ins_count(text, document->editor.text.len) && header_body_offset(text))
        return FAIL(error, "a case's file is text: put \"" ESCAPED_INPUT_KEY "\" in its header and "
                           "write each such byte as \\xNN, or remove the header");
    struct buf bytes = {0};
    size_t mark = document_question_mark(document);
    if (mark != SIZE_MAX) {
        size_t from = mark;
        while (from > 0 && text[from - 1] == '?')
            from--;
        char *before = xmemdup(text, from);
        add_bytes(&bytes, before, document->line_end);
        free(before);
        text += mark + 1;
    }
    add_bytes(&bytes, text, document->line_end);
    bool ok = snippet_from_text(snippet, buf_text(&bytes), bytes.len, error);
    buf_free(&bytes);
    return ok;
}

void document_free(struct document *document)
{
    attach(document, NULL, false);
    editor_free(&document->editor);
    editor_free(&document->input);
    free(document->jail);
}
