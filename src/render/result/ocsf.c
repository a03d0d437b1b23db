#include "render/result/ocsf.h"

#include "base/json.h"
#include "layers/explain/explain.h"
#include "os/install.h"

#define OCSF_VERSION "1.1.0"
#define CATEGORY_FINDINGS 2
#define CLASS_SECURITY_FINDING 2001
#define CLASS_DETECTION_FINDING 2004
#define ACTIVITY_CREATE 1
#define STATE_NEW 1

enum { ACTION_ID_ALLOWED = 1, ACTION_ID_DENIED };
enum { DISPOSITION_BLOCKED = 2, DISPOSITION_DETECTED = 15 };

const char *const ocsf_class_names[OCSF_CLASS_COUNT] = {"security-finding", "detection-finding"};

enum severity { INFORMATIONAL = 1, LOW, MEDIUM, HIGH, CRITICAL };

static const char *const severity_names[] = {NULL,     "Informational", "Low",
                                             "Medium", "High",          "Critical"};

struct finding {
    const char *layer;
    const char *action; /* a rule's id, or a breach's kind */
    const char *mode;
    const char *message;
    const char *description;
    enum severity severity;
    bool blocked;
    bool refused; /* if only quietly */
    int line;
    unsigned count;
};

/* What reaches the kernel has got past two layers, or was not seen by them. */
static enum severity event_severity(const struct event *event)
{
    static const enum severity by_layer[LAYER_COUNT] = {[LAYER_AST] = MEDIUM,
                                                        [LAYER_PREAMBLE] = MEDIUM,
                                                        [LAYER_LANDLOCK] = HIGH,
                                                        [LAYER_SECCOMP] = HIGH,
                                                        [LAYER_RLIMIT] = LOW};
    return event->action == ACTION_QUIET ? INFORMATIONAL : by_layer[rule_layer(event->rule)];
}

static struct finding from_event(const struct event *event)
{
    static const char *const modes[ACTION_COUNT] = {
        [ACTION_DENIED] = "enforce", [ACTION_OBSERVED] = "observe", [ACTION_QUIET] = "quiet"};
    return (struct finding){.layer = layer_names[rule_layer(event->rule)],
                            .action = rule_ids[event->rule],
                            .mode = modes[event->action],
                            .message = event->detail,
                            .description = explain_rule(event->rule)->summary,
                            .severity = event_severity(event),
                            .blocked = event->action == ACTION_DENIED,
                            .refused = event->action != ACTION_OBSERVED,
                            .line = event->line,
                            .count = event->count};
}

static struct finding from_breach(const struct breach *breach)
{
    return (struct finding){.layer = "breach",
                            .action = breach_names[breach->kind],
                            .mode = "observe",
                            .message = breach->detail,
                            .description = "a snippet got past every enabled layer to a decoy",
                            .severity = CRITICAL,
                            .count = 1};
}

static json_t *unmapped_fields(const struct finding *finding, const struct result *result,
                               const struct ocsf_run *run)
{
    return json_pack("{ss ss ss so ss so so so so ss so}", "sandbox_layer", finding->layer,
                     "sandbox_action", finding->action, "sandbox_mode", finding->mode, "line",
                     finding->line > 0 ? json_integer(finding->line) : json_null(), "verdict",
                     verdict_names[result->verdict], "profile", json_text(result->profile), "rules",
                     json_text(result->rules), "profile_file", json_text(result->profile_file),
                     "rules_file", json_text(result->rules_file), "cell", cell_names[result->cell],
                     "client", json_text(run->client));
}

/* `status` and `finding_info` are as code-sandbox logs them; the schema asks for the other two. */
static void add_as_security_finding(json_t *json, const struct finding *finding)
{
    json_object_update_new(json, json_pack("{ss si sO si ss}", "status",
                                           finding->blocked ? "blocked" : "observed", "status_id",
                                           finding->blocked ? 1 : 2, "finding",
                                           json_object_get(json, "finding_info"), "state_id",
                                           STATE_NEW, "state", "New"));
}

/* What the layer did is said in the terms of the profile for security controls. */
static void add_as_detection_finding(json_t *json, const struct finding *finding)
{
    bool blocked = finding->refused;
    json_object_update_new(json,
                           json_pack("{ss si ss si ss si}", "status", "New", "status_id", STATE_NEW,
                                     "action", blocked ? "Denied" : "Allowed", "action_id",
                                     blocked ? ACTION_ID_DENIED : ACTION_ID_ALLOWED, "disposition",
                                     blocked ? "Blocked" : "Detected", "disposition_id",
                                     blocked ? DISPOSITION_BLOCKED : DISPOSITION_DETECTED));
    json_object_set_new(json_object_get(json, "metadata"), "profiles",
                        json_pack("[s]", "security_control"));
}

static json_t *finding_to_json(const struct finding *finding, size_t index,
                               const struct result *result, const struct ocsf_run *run)
{
    bool is_detection = run->class == OCSF_DETECTION_FINDING;
    int class = is_detection ? CLASS_DETECTION_FINDING : CLASS_SECURITY_FINDING;
    json_t *json =
        json_pack("{si si si si si ss sI sI so}", "class_uid", class, "category_uid",
                  CATEGORY_FINDINGS, "activity_id", ACTIVITY_CREATE, "type_uid",
                  class * 100 + ACTIVITY_CREATE, "severity_id", (int)finding->severity, "severity",
                  severity_names[finding->severity], "time", (json_int_t)run->time_ms, "count",
                  (json_int_t)finding->count, "message", json_text(finding->message));
    json_object_set_new(json, "finding_info",
                        json_pack("{so so ss}", "uid", json_sprintf("%s-%zu", run->id, index),
                                  "title", json_sprintf("%s/%s", finding->layer, finding->action),
                                  "desc", finding->description));
    json_object_set_new(json, "metadata",
                        json_pack("{ss ss s{ss ss ss}}", "version", OCSF_VERSION, "correlation_uid",
                                  run->id, "product", "name", "gauntlet", "vendor_name", "Gauntlet",
                                  "version", GAUNTLET_VERSION));
    json_object_set_new(json, "unmapped", unmapped_fields(finding, result, run));
    (is_detection ? add_as_detection_finding : add_as_security_finding)(json, finding);
    return json;
}

void ocsf_findings(struct buf *out, const struct result *result, const struct ocsf_run *run)
{
    size_t events = result->event_count;
    for (size_t i = 0; i < events + result->breach_count; i++) {
        struct finding finding = i < events ? from_event(&result->events[i])
                                            : from_breach(&result->breaches[i - events]);
        json_add_line(out, finding_to_json(&finding, i + 1, result, run));
    }
}
