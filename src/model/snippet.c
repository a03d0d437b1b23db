#include "model/snippet.h"

#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/file.h"
#include "model/escaped_input.h"
#include "model/header.h"

static bool decode(struct snippet *snippet, const char *bytes, size_t len, bool from_file,
                   struct error *error)
{
    *snippet = (struct snippet){0};
    if (len > FILE_INPUT_LIMIT)
        return FAIL(error, "the snippet is larger than the limit of %zu MiB",
                    FILE_INPUT_LIMIT / MIB);
    struct buf text = {0};
    struct error why;
    int line = 0;
    bool ok = from_file ? decode_text(bytes, len, DECODE_PYTHON, &text, &line, &why)
                        : decode_utf8(bytes, len, &text, &line, &why);
    if (!ok) {
        buf_free(&text);
        snippet->problem = xstrdup(why.message);
        snippet->problem_line = line;
    }
    snippet->escaped = escaped_input_is_declared(buf_text(&text));
    if (snippet->escaped) {
        struct buf input = {0};
        escaped_input_read(&input, text.data + header_input_offset(text.data));
        snippet->raw_len = input.len;
        snippet->raw = buf_take(&input);
    } else if (len != text.len || (len > 0 && memcmp(bytes, text.data, len) != 0)) {
        snippet->raw = xmemdup(bytes, len);
        snippet->raw_len = len;
    }
    snippet->len = text.len;
    snippet->text = buf_take(&text);
    return true;
}

bool snippet_from_bytes(struct snippet *snippet, const char *bytes, size_t len, struct error *error)
{
    return decode(snippet, bytes, len, true, error);
}

bool snippet_from_text(struct snippet *snippet, const char *text, size_t len, struct error *error)
{
    return decode(snippet, text, len, false, error);
}

bool snippet_from_file(struct snippet *snippet, const char *path, struct error *error)
{
    *snippet = (struct snippet){0};
    struct buf bytes = {0};
    bool ok = file_read(path, FILE_INPUT_LIMIT, &bytes, error) &&
              snippet_from_bytes(snippet, bytes.data, bytes.len, error);
    buf_free(&bytes);
    return ok;
}

void snippet_copy(struct snippet *to, const struct snippet *from)
{
    *to = *from;
    json_incref(to->input);
    to->text = xmemdup(from->text, from->len);
    to->raw = from->raw ? xmemdup(from->raw, from->raw_len) : NULL;
    to->problem = xstrdup_or_null(from->problem);
}

void snippet_free(struct snippet *snippet)
{
    free(snippet->text);
    free(snippet->problem);
    free(snippet->raw);
    json_decref(snippet->input);
    *snippet = (struct snippet){0};
}
