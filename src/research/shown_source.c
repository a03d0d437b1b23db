#include "research/shown_source.h"

#include <string.h>

#include "base/decode.h"
#include "base/text.h"

#define SECRET_MASK "<secret>"

static void add_masked(struct buf *out, const char *text, const char *secret)
{
    for (const char *at; secret && (at = strstr(text, secret)); text = at + strlen(secret)) {
        buf_printf(out, "%.*s" SECRET_MASK, (int)(at - text), text);
        for (const char *end = secret; (end = strchr(end, '\n')); end++)
            buf_putc(out, '\n');
    }
    buf_puts(out, text);
}

bool shown_source_read(struct buf *out, const struct policy *policy, const char *name,
                       struct error *error)
{
    const struct target_file *file = target_files_find(&policy->rules.target->files, name);
    if (!file || !S_ISREG(file->mode))
        return FAIL(error, "%s is not among the target's files", name);
    const char *bytes = buf_text(&file->bytes);
    struct buf text = {0};
    bool ok = decode_text(bytes, file->bytes.len, DECODE_PYTHON, &text, NULL, error) ||
              FAIL_PREFIX(error, "%s", name);
    if (!ok && strlen(bytes) == file->bytes.len)
        utf8_repair(&text, bytes, file->bytes.len);
    add_masked(out, buf_text(&text), policy->rules.target->secret);
    buf_free(&text);
    return ok;
}
