#include "engine/report.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

#define IN(phase) (1U << (phase))

static const unsigned turns[REPORT_KIND_COUNT] = {
    [REPORT_WAITING] = IN(PHASE_PREPARING),
    [REPORT_FINDING] = IN(PHASE_CHECKING),
    [REPORT_INVALID] = IN(PHASE_CHECKING) | IN(PHASE_ANSWERING),
    [REPORT_CHECKED] = IN(PHASE_CHECKING),
    [REPORT_EXECUTING] = IN(PHASE_CHECKING),
    [REPORT_REFUSAL] = IN(PHASE_EXECUTING),
    [REPORT_ANSWER] = IN(PHASE_ANSWERING),
    [REPORT_FAILURE] = ~IN(PHASE_EXECUTING),
};

static bool is_event_of(const struct report_header *header, enum layer layer)
{
    return header->rule < RULE_COUNT && rule_layer(header->rule) == layer &&
           (header->action == ACTION_DENIED || header->action == ACTION_OBSERVED);
}

bool report_decode(const void *bytes, size_t len, enum phase phase, struct report *report)
{
    struct report_header header;
    if (len < sizeof header || len - sizeof header > REPORT_TEXT_LIMIT)
        return false;
    memcpy(&header, bytes, sizeof header);
    if (header.kind >= REPORT_KIND_COUNT || !(turns[header.kind] & IN(phase)) || header.line < 0 ||
        header.column < 0)
        return false;
    bool is_event = header.kind == REPORT_FINDING || header.kind == REPORT_REFUSAL;
    if (is_event &&
        !is_event_of(&header, header.kind == REPORT_FINDING ? LAYER_AST : LAYER_PREAMBLE))
        return false;

    const char *text = (const char *)bytes + sizeof header;
    size_t text_len = len - sizeof header;
    if (header.kind != REPORT_ANSWER && text_len > REPORT_DETAIL_LIMIT)
        text_len = REPORT_DETAIL_LIMIT;
    struct buf detail = {0};
    utf8_repair(&detail, text, strnlen(text, text_len));
    *report = (struct report){header.kind,
                              {.rule = is_event ? header.rule : 0,
                               .action = is_event ? header.action : 0,
                               .line = header.line,
                               .column = header.column,
                               .detail = buf_take(&detail)}};
    return true;
}

/* It allocates nothing for a short text: a refusal must get out when memory has run out too. */
void report_send(enum report_kind kind, const struct event *event, const char *text)
{
    struct {
        struct report_header header;
        char text[REPORT_DETAIL_LIMIT];
    } small = {{kind}};
    if (event)
        small.header =
            (struct report_header){kind, event->rule, event->action, event->line, event->column};
    int saved = errno;
    if (kind == REPORT_ANSWER) {
        struct buf large = {0};
        buf_add(&large, &small.header, sizeof small.header);
        buf_puts(&large, text);
        syscall(REPORT_CALL, REPORT_MARK, large.data, large.len);
        buf_free(&large);
    } else {
        size_t len = text ? strnlen(text, sizeof small.text) : 0;
        memcpy(small.text, text ? text : "", len);
        syscall(REPORT_CALL, REPORT_MARK, &small, sizeof small.header + len);
    }
    errno = saved;
}

void report_waiting(void *job)
{
    struct report_header header = {REPORT_WAITING};
    syscall(REPORT_CALL, REPORT_MARK, &header, sizeof header, job);
}
