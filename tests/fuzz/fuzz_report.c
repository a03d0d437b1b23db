/* Any bytes as a report from a child, in every phase. What is believed must fit the phase, and must
 * reach the front end unchanged. */
#include "fuzz.h"

#include "engine/report.h"
#include "engine/result.h"

static void check_passes_on(const struct event *event)
{
    struct result sent = {.cell = CELL_FULL};
    struct result received;
    struct error error;
    result_add_event(&sent, event);
    json_t *json = result_to_json(&sent);
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    REQUIRE(text && (json = json_loads(text, 0, NULL)));
    REQUIRE(result_from_json(json, &received, &error) && received.event_count == 1);
    const struct event *copy = &received.events[0];
    REQUIRE(copy->rule == event->rule && copy->action == event->action);
    REQUIRE(copy->line == event->line && copy->column == event->column);
    REQUIRE(strcmp(copy->detail, event->detail) == 0);
    json_decref(json);
    free(text);
    result_free(&sent);
    result_free(&received);
}

static void check(const struct report *report, enum phase phase)
{
    const struct event *event = &report->event;
    size_t len = strlen(event->detail);
    REQUIRE(report->kind < REPORT_KIND_COUNT && event->line >= 0 && event->column >= 0);
    /* Each byte that is not UTF-8 becomes three. */
    REQUIRE(is_utf8(event->detail, len));
    REQUIRE(report->kind == REPORT_ANSWER || len <= (size_t)3 * REPORT_DETAIL_LIMIT);
    /* Once the snippet runs, all that it could forge is a refusal of itself. */
    REQUIRE((phase == PHASE_EXECUTING) == (report->kind == REPORT_REFUSAL));
    if (report->kind != REPORT_FINDING && report->kind != REPORT_REFUSAL)
        return;
    REQUIRE(event->rule < RULE_COUNT && event->action < ACTION_QUIET);
    REQUIRE(rule_layer(event->rule) == (phase == PHASE_EXECUTING ? LAYER_PREAMBLE : LAYER_AST));
    check_passes_on(event);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (enum phase phase = PHASE_PREPARING; phase <= PHASE_ANSWERING; phase++) {
        struct report report;
        if (!report_decode(data, size, phase, &report))
            continue;
        check(&report, phase);
        free(report.event.detail);
    }
    return 0;
}
