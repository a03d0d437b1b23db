#include "console/line.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "console/session/store.h"

#define HISTORY_SIZE 1000

/* Not by the locale, which may know nothing but ASCII. The caller frees the result. */
static wchar_t *widen(const char *text)
{
    size_t len = strlen(text);
    wchar_t *wide = xcalloc(len + 1, sizeof *wide);
    for (size_t at = 0, count = 0; at < len;) {
        uint32_t c;
        at += utf8_next(text + at, len - at, &c);
        wide[count++] = (wchar_t)(c == TEXT_BAD_BYTE ? 0xfffd : c);
    }
    return wide;
}

static void narrow(struct buf *out, const wchar_t *from, const wchar_t *to)
{
    for (; from < to; from++)
        utf8_put(out, (uint32_t)*from);
}

static void enter(struct line *line, const char *text)
{
    HistEventW event;
    wchar_t *wide = widen(text);
    history_w(line->history, &event, H_ENTER, wide);
    free(wide);
}

void line_open(struct line *line, const struct line_options *options)
{
    static const char *const bindings[][2] = {
        {"^R", "em-inc-search-prev"}, {"^W", "ed-delete-prev-word"},
        {"^U", "vi-kill-line-prev"},  {"\\e[3~", "ed-delete-next-char"},
        {"\\e[1;5D", "ed-prev-word"}, {"\\e[1;5C", "em-next-word"},
    };
    HistEventW event;
    *line = (struct line){el_init_fd("gauntlet", stdin, options->out, options->out, options->in_fd,
                                     options->out_fd, options->out_fd),
                          history_winit(), options->journal};
    if (!line->editor || !line->history)
        abort(); /* out of memory */
    history_w(line->history, &event, H_SETSIZE, HISTORY_SIZE);
    history_w(line->history, &event, H_SETUNIQUE, 1);
    el_set(line->editor, EL_EDITOR, "emacs");
    el_wset(line->editor, EL_HIST, history_w, line->history);
    el_wset(line->editor, EL_CLIENTDATA, options->context);
    el_wset(line->editor, EL_GETCFN, options->read);
    for (size_t i = 0; i < ARRAY_LEN(bindings); i++)
        el_set(line->editor, EL_BIND, bindings[i][0], bindings[i][1], NULL);
    if (options->tab) {
        el_wset(line->editor, EL_ADDFN, L"gauntlet-complete", L"Complete a word", options->tab);
        el_set(line->editor, EL_BIND, "^I", "gauntlet-complete", NULL);
    }

    json_t *kept = line->journal ? journal_read(line->journal) : NULL;
    size_t count = json_array_size(kept);
    for (size_t i = count > HISTORY_SIZE ? count - HISTORY_SIZE : 0; i < count; i++)
        if (json_is_string(json_array_get(kept, i)))
            enter(line, json_string_value(json_array_get(kept, i)));
    json_decref(kept);
}

void line_close(struct line *line)
{
    if (!line->editor)
        return;
    el_end(line->editor);
    history_wend(line->history);
    *line = (struct line){0};
}

bool line_read(struct line *line, struct buf *out)
{
    int count = 0;
    const wchar_t *text = el_wgets(line->editor, &count);
    if (!text || count <= 0 || text[count - 1] != L'\n')
        return false;
    narrow(out, text, text + count - 1);
    return true;
}

void line_remember(struct line *line, const char *text)
{
    if (!text[strspn(text, " \t\n")])
        return;
    enter(line, text);
    if (line->journal)
        journal_append(line->journal, json_string(text), IGNORE_ERROR);
}

void *line_context(EditLine *editor)
{
    void *context = NULL;
    el_wget(editor, EL_CLIENTDATA, &context);
    return context;
}

size_t line_text(EditLine *editor, struct buf *out)
{
    const LineInfoW *info = el_wline(editor);
    const wchar_t *cursor = info->cursor < info->lastchar ? info->cursor : info->lastchar;
    narrow(out, info->buffer, cursor);
    size_t before = out->len;
    narrow(out, cursor, info->lastchar);
    return before;
}

void line_insert(EditLine *editor, const char *text)
{
    wchar_t *wide = widen(text);
    el_winsertstr(editor, wide);
    free(wide);
}
