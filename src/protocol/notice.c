#include "protocol/notice.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

#define IN(phase) (1U << (phase))

static const unsigned turns[NOTICE_KIND_COUNT] = {
    [NOTICE_WAITING] = IN(PHASE_PREPARING),
    [NOTICE_FINDING] = IN(PHASE_CHECKING) | IN(PHASE_HANDING),
    [NOTICE_INVALID] = IN(PHASE_CHECKING) | IN(PHASE_ANSWERING) | IN(PHASE_HANDING),
    [NOTICE_CHECKED] = IN(PHASE_CHECKING) | IN(PHASE_HANDING),
    [NOTICE_EXECUTING] = IN(PHASE_CHECKING) | IN(PHASE_HANDING),
    [NOTICE_REFUSAL] = IN(PHASE_EXECUTING) | IN(PHASE_HANDING),
    [NOTICE_ANSWER] = IN(PHASE_ANSWERING) | IN(PHASE_HANDING),
    [NOTICE_FAILURE] = ~(IN(PHASE_EXECUTING) | IN(PHASE_HANDING)),
    [NOTICE_STEP] = IN(PHASE_EXECUTING) | IN(PHASE_HANDING),
    [NOTICE_PROBE] =
        IN(PHASE_EXECUTING) | IN(PHASE_ANSWERING) | IN(PHASE_LOADING) | IN(PHASE_HANDING),
    [NOTICE_LOADED] = IN(PHASE_LOADING),
    [NOTICE_TEXT_RUN] = IN(PHASE_HANDING),
    [NOTICE_TRACEBACK] = IN(PHASE_LOADING) | IN(PHASE_HANDING),
    [NOTICE_JOINED] = IN(PHASE_HANDING),
    [NOTICE_HOOK_REFUSED] = IN(PHASE_HANDING),
    [NOTICE_SNIPPET_RUN] = IN(PHASE_HANDING),
    [NOTICE_LET_OUT] = IN(PHASE_HANDING),
};

static bool by_breakpoint;

static bool is_event_of(const struct notice_header *header, enum layer layer)
{
    return header->rule < RULE_COUNT && rule_layer(header->rule) == layer &&
           (header->action == ACTION_DENIED || header->action == ACTION_OBSERVED ||
            (header->action == ACTION_QUIET && header->rule == RULE_AUDIT_PROCESS));
}

bool notice_decode(const void *bytes, size_t len, enum phase phase, struct notice *notice)
{
    struct notice_header header;
    if (len < sizeof header || len - sizeof header > NOTICE_TEXT_LIMIT)
        return false;
    memcpy(&header, bytes, sizeof header);
    if (header.kind >= NOTICE_KIND_COUNT || !(turns[header.kind] & IN(phase)) || header.line < 0 ||
        header.column < 0 || header.step > TRACE_LIMIT)
        return false;
    bool is_event = header.kind == NOTICE_FINDING || header.kind == NOTICE_REFUSAL;
    if (is_event &&
        !is_event_of(&header, header.kind == NOTICE_FINDING ? LAYER_AST : LAYER_PREAMBLE))
        return false;

    if (is_event && rule_is_reported(header.rule) != (phase == PHASE_HANDING))
        return false;

    const char *text = (const char *)bytes + sizeof header;
    size_t text_len = len - sizeof header;
    if (header.kind != NOTICE_ANSWER && text_len > NOTICE_DETAIL_LIMIT)
        text_len = NOTICE_DETAIL_LIMIT;
    struct buf detail = {0};
    utf8_repair(&detail, text, strnlen(text, text_len));
    *notice = (struct notice){header.kind,
                              {.rule = is_event ? header.rule : 0,
                               .action = is_event ? header.action : 0,
                               .line = header.line,
                               .column = header.column,
                               .count = header.kind == NOTICE_STEP ? header.count : 0,
                               .detail = buf_take(&detail)},
                              header.step};
    return true;
}

void notice_use_breakpoint(void)
{
    by_breakpoint = true;
}

/* Either way, the four lie in the registers of a system call's first arguments. */
static void deliver(const void *bytes, size_t len, void *input)
{
    if (!by_breakpoint) {
        syscall(NOTICE_CALL, NOTICE_MARK, bytes, len, input);
        return;
    }
#if defined(__x86_64__)
    register void *fourth __asm__("r10") = input;
    __asm__ volatile("int3" : : "D"(NOTICE_MARK), "S"(bytes), "d"(len), "r"(fourth) : "memory");
#else
    register uint64_t first __asm__("x0") = NOTICE_MARK;
    register const void *second __asm__("x1") = bytes;
    register size_t third __asm__("x2") = len;
    register void *fourth __asm__("x3") = input;
    __asm__ volatile("brk #0" : : "r"(first), "r"(second), "r"(third), "r"(fourth) : "memory");
#endif
}

/* It allocates nothing: a refusal must get out when memory has run out too. */
static void send_short(struct notice_header header, const char *text)
{
    struct {
        struct notice_header header;
        char text[NOTICE_DETAIL_LIMIT];
    } small = {.header = header};
    int saved = errno;
    size_t len = text ? strnlen(text, sizeof small.text) : 0;
    memcpy(small.text, text ? text : "", len);
    deliver(&small, sizeof small.header + len, NULL);
    errno = saved;
}

void notice_send(enum notice_kind kind, const struct event *event, const char *text)
{
    struct notice_header header = {.kind = kind};
    if (event)
        header = (struct notice_header){.kind = kind,
                                        .rule = event->rule,
                                        .action = event->action,
                                        .line = event->line,
                                        .column = event->column};
    if (kind != NOTICE_ANSWER) {
        send_short(header, text);
        return;
    }
    struct buf large = {0};
    buf_add(&large, &header, sizeof header);
    buf_puts(&large, text);
    deliver(large.data, large.len, NULL);
    buf_free(&large);
}

void notice_send_step(const struct trace_entry *step)
{
    send_short(
        (struct notice_header){
            .kind = NOTICE_STEP, .line = step->line, .step = step->kind, .count = step->count},
        step->detail);
}

void notice_await_input(enum notice_kind kind, void *input)
{
    struct notice_header header = {.kind = kind};
    deliver(&header, sizeof header, input);
}
