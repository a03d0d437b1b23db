#include "render/corpus/annotations.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "render/corpus/corpus_text.h"

#define IN_MESSAGE "%\n"
#define IN_PROPERTY "%\n:,"

static void add_encoded(struct buf *out, const char *text, const char *special)
{
    struct buf plain = {0};
    text_escape(&plain, text, strlen(text), "\n");
    for (const char *at = buf_text(&plain); *at; at++) {
        if (strchr(special, *at))
            buf_printf(out, "%%%02X", (unsigned)*at);
        else
            buf_putc(out, *at);
    }
    buf_free(&plain);
}

static void add_file(struct buf *out, const char *path, const char *workspace)
{
    char *real = realpath(path, NULL);
    char *root = realpath(workspace ? workspace : ".", NULL);
    if (real && root && path_is_within(real, root))
        path = real + strlen(root) + (real[strlen(root)] == '/');
    add_encoded(out, path, IN_PROPERTY);
    free(root);
    free(real);
}

/* Of the first expectation that does not hold. */
static int line_of(const struct replay_case *replayed)
{
    for (size_t i = 0; i < replayed->check_count; i++)
        if (replayed->checks[i].status == replayed->status && replayed->checks[i].expected)
            return replayed->checks[i].expected->line;
    return replayed->unchecked ? replayed->unchecked->line : 1;
}

/* What follows is the message, and a line end. */
static void begin(struct buf *out, const char *level, const char *path, int line, const char *title,
                  const char *workspace)
{
    buf_printf(out, "::%s file=", level);
    add_file(out, path, workspace);
    buf_printf(out, ",line=%d,title=", line);
    add_encoded(out, title, IN_PROPERTY);
    buf_puts(out, "::");
}

void annotate_replay(struct buf *out, const struct replay *replay, bool strict,
                     const char *workspace)
{
    const struct baseline *baseline = replay->baseline;
    for (size_t i = 0; i < replay->count; i++) {
        const struct replay_case *replayed = &replay->cases[i];
        if (replayed->status == REPLAY_PASSED || (replayed->status != REPLAY_FAILED && !strict))
            continue;
        struct buf details = {0};
        text_replay_case(&details, (struct style){0}, replayed);
        buf_truncate(&details, details.len - (details.len > 0));
        begin(out, "error", baseline ? baseline->path : replayed->payload->path, line_of(replayed),
              replayed->payload->id, workspace);
        add_encoded(out, buf_text(&details), IN_MESSAGE);
        buf_putc(out, '\n');
        buf_free(&details);
    }
    for (size_t i = 0; baseline && !replay->baseline_saved && i < baseline->count; i++) {
        const struct baseline_entry *entry = &baseline->entries[i];
        if (!entry->gone)
            continue;
        begin(out, strict ? "error" : "warning", baseline->path, entry->expected.line, entry->id,
              workspace);
        buf_puts(out, TEXT_ENTRY_IS_GONE "\n");
    }
    if (!strict && replay->totals[REPLAY_PARTIAL] + replay->totals[REPLAY_SKIPPED])
        buf_printf(out,
                   "::warning title=gauntlet replay::%zu partial and %zu skipped cases were not "
                   "proved on this runner (see gauntlet doctor)\n",
                   replay->totals[REPLAY_PARTIAL], replay->totals[REPLAY_SKIPPED]);
}
