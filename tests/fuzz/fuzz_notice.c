/* Any bytes as a notice from a child, in every phase. What is believed must fit the phase, and must
 * reach the front end unchanged. */
#include "fuzz.h"

#include "model/result.h"
#include "protocol/notice.h"
#include "protocol/result_message.h"

static void check_passes_on(const struct event *event)
{
    struct result sent = {.cell = CELL_FULL};
    struct result received;
    struct error error;
    result_add_event(&sent, event);
    struct buf bytes = {0};
    result_pack(&bytes, &sent);
    REQUIRE(result_unpack(&bytes, &received, &error) && received.event_count == 1);
    const struct event *copy = &received.events[0];
    REQUIRE(copy->rule == event->rule && copy->action == event->action);
    REQUIRE(copy->line == event->line && copy->column == event->column);
    REQUIRE(strcmp(copy->detail, event->detail) == 0);
    buf_free(&bytes);
    result_free(&sent);
    result_free(&received);
}

static void check(const struct notice *notice, enum phase phase)
{
    const struct event *event = &notice->event;
    size_t len = strlen(event->detail);
    REQUIRE(notice->kind < NOTICE_KIND_COUNT && event->line >= 0 && event->column >= 0);
    /* Each byte that is not UTF-8 becomes three. */
    REQUIRE(is_utf8(event->detail, len));
    REQUIRE(notice->kind == NOTICE_ANSWER || len <= (size_t)3 * NOTICE_DETAIL_LIMIT);
    /* Once the snippet runs, it could forge only a refusal of itself, a step or a probe. */
    REQUIRE(notice->kind == NOTICE_PROBE ||
            (phase == PHASE_EXECUTING) ==
                (notice->kind == NOTICE_REFUSAL || notice->kind == NOTICE_STEP));
    REQUIRE(notice->step <= TRACE_LIMIT);
    if (notice->kind != NOTICE_FINDING && notice->kind != NOTICE_REFUSAL)
        return;
    REQUIRE(event->rule < RULE_COUNT && event->action < ACTION_QUIET);
    REQUIRE(rule_layer(event->rule) == (phase == PHASE_EXECUTING ? LAYER_PREAMBLE : LAYER_AST));
    check_passes_on(event);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (enum phase phase = PHASE_PREPARING; phase <= PHASE_ANSWERING; phase++) {
        struct notice notice;
        if (!notice_decode(data, size, phase, &notice))
            continue;
        check(&notice, phase);
        free(notice.event.detail);
    }
    return 0;
}
