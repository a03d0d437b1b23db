#include "console/actions/clipboard.h"

#include <resolv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "console/edit/stand_in.h"

/* Terminals drop a sequence of more than about 100,000 bytes. */
#define CLIP_LIMIT (72 * KIB)

static bool send_bytes(struct invocation *call, const char *text, size_t len)
{
    if (!isatty(STDOUT_FILENO))
        return FAIL(&call->error, "copying needs a terminal");
    if (len == 0)
        return FAIL(&call->error, "there is nothing to copy");
    if (len > CLIP_LIMIT)
        return FAIL(&call->error,
                    "that is past the limit of %zu KiB for a copy: :save or :export it",
                    CLIP_LIMIT / KIB);
    size_t size = len / 3 * 4 + 8;
    char *coded = xcalloc(size, 1);
    b64_ntop((const unsigned char *)text, len, coded, size);
    char *sequence = xasprintf("\033]52;c;%s\a", coded);
    bool ok = fd_write_all(STDOUT_FILENO, sequence, strlen(sequence)) ||
              FAIL_ERRNO(&call->error, "cannot write to the terminal");
    free(sequence);
    free(coded);
    if (ok)
        session_say(call->session, TONE_PLAIN,
                    "Sent %zu byte%s to the clipboard, if the terminal allows that.", len,
                    text_plural(len));
    return ok;
}

bool clipboard_send(struct invocation *call, const char *text, size_t len)
{
    struct buf bytes = {0};
    stand_ins_to_bytes(&bytes, text, len);
    bool ok = send_bytes(call, buf_text(&bytes), bytes.len);
    buf_free(&bytes);
    return ok;
}

bool act_clip(struct invocation *call)
{
    const struct session *session = call->session;
    const char *what = call->words.count ? argument_at(call, 0) : "snippet";
    if (!text_among(what, "snippet page"))
        return fail_with_usage(call);
    const char *text = strcmp(what, "page") ? document_text(&session->document)
                       : session->page.text ? session->page.text
                                            : "";
    return clipboard_send(call, text, strlen(text));
}
