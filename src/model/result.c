#include "model/result.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "os/python_release.h"

#define BREACHES_OF_A_KIND 10
#define NOTE_LIMIT 50

const char *const verdict_names[VERDICT_COUNT] = {"allowed", "blocked", "escaped", "invalid",
                                                  "crashed"};
const char *const layer_state_names[STATE_COUNT] = {"passed", "blocked",     "observed",
                                                    "off",    "not-reached", "absent"};
const char *const breach_names[BREACH_COUNT] = {"read",   "write",   "exec",     "network", "env",
                                                "signal", "syscall", "resource", "leak",    "host"};
const char *const note_names[NOTE_COUNT] = {
    "cell",    "absent-target", "unattributed", "exposure",   "probe", "control",
    "library", "unwatched",     "uncounted",    "deployment", "root"};
const char *const cell_names[CELL_COUNT] = {"auto", "full", "reduced"};

const struct event *result_first_denial(const struct result *result)
{
    for (size_t i = 0; i < result->event_count; i++)
        if (result->events[i].action == ACTION_DENIED)
            return &result->events[i];
    return NULL;
}

const struct note *result_first_note(const struct result *result, enum note_kind kind)
{
    for (size_t i = 0; i < result->note_count; i++)
        if (result->notes[i].kind == kind)
            return &result->notes[i];
    return NULL;
}

const struct note *result_first_remark(const struct result *result)
{
    return result->note_count && result->notes[0].kind < NOTE_DEPLOYMENT ? &result->notes[0] : NULL;
}

bool result_passed(const struct result *result, enum layer layer)
{
    return result->layers[layer] == STATE_PASSED || result->layers[layer] == STATE_ABSENT;
}

bool result_ran_to_its_end(const struct result *result)
{
    return result->executed && result->exit_code == 0 && !result->timed_out;
}

const char *result_missing_aim(const struct result *result)
{
    const struct note *note = result_first_note(result, NOTE_NOT_IN_CELL);
    return note ? note->detail : NULL;
}

bool result_was_hindered(const struct result *result)
{
    return result_first_note(result, NOTE_CELL) || result_first_note(result, NOTE_NOT_IN_CELL) ||
           result_first_note(result, NOTE_UNATTRIBUTED);
}

static void event_free(struct event *event)
{
    free(event->detail);
    free(event->script_file);
}

static void note_free(struct note *note)
{
    free(note->detail);
    free(note->path);
    free(note->object);
}

char *result_last_error(const struct result *result)
{
    const char *text = buf_text(&result->err);
    size_t end = strlen(text);
    while (end > 0 && isspace((unsigned char)text[end - 1]))
        end--;
    const char *before = memrchr(text, '\n', end);
    size_t start = before ? (size_t)(before + 1 - text) : 0;
    return end ? xmemdup(text + start, end - start) : NULL;
}

char *result_last_error_line(const struct result *result)
{
    if (result->syntax_error.message)
        return xstrdup(result->syntax_error.message);
    char *error = result->exit_code > 0 ? result_last_error(result) : NULL;
    if (error)
        return error;
    return result->timed_out ? xstrdup("it ran out of time")
                             : xasprintf("it ended with exit code %d", result->exit_code);
}

bool result_drop_events(struct result *result, enum rule rule)
{
    size_t before = result->event_count;
    result->event_count = 0;
    for (size_t i = 0; i < before; i++) {
        if (result->events[i].rule == rule)
            event_free(&result->events[i]);
        else
            result->events[result->event_count++] = result->events[i];
    }
    return result->event_count < before;
}

void result_drop_notes(struct result *result, enum note_kind kind)
{
    size_t kept = 0;
    for (size_t i = 0; i < result->note_count; i++) {
        if (result->notes[i].kind == kind)
            note_free(&result->notes[i]);
        else
            result->notes[kept++] = result->notes[i];
    }
    result->note_count = kept;
}

bool result_exposes(const struct result *result, const char *object)
{
    for (size_t i = 0; i < result->note_count; i++)
        if (result->notes[i].object && strcmp(result->notes[i].object, object) == 0)
            return true;
    return false;
}

unsigned result_breach_set(const struct result *result)
{
    unsigned set = 0;
    for (size_t i = 0; i < result->breach_count; i++)
        set |= 1U << result->breaches[i].kind;
    return set;
}

int verdict_exit_status(enum verdict verdict)
{
    static const int statuses[VERDICT_COUNT] = {0, 1, 3, 4, 5};
    return statuses[verdict];
}

const char *result_python_version(const struct result *result)
{
    return result->python ? result->python : python_release();
}

static bool same_kind(const struct event *a, const struct event *b)
{
    return rule_layer(a->rule) == rule_layer(b->rule) && a->action == b->action;
}

/* A full list still takes each layer's first event of each action, since those decide the verdict
 * and the layers' states. The latest event that is not such a first makes way for it. */
static bool make_room(struct result *result, const struct event *event)
{
    struct event *events = result->events;
    bool seen[LAYER_COUNT][ACTION_COUNT] = {0};
    size_t spare = 0;
    for (size_t i = 0; i < result->event_count; i++) {
        if (same_kind(&events[i], event))
            return false;
        bool *kind_seen = &seen[rule_layer(events[i].rule)][events[i].action];
        spare = *kind_seen ? i : spare;
        *kind_seen = true;
    }
    event_free(&events[spare]);
    result->event_count--;
    memmove(&events[spare], &events[spare + 1], (result->event_count - spare) * sizeof *events);
    return true;
}

void result_add_event(struct result *result, const struct event *event)
{
    unsigned count = event->count ? event->count : 1;
    for (size_t i = result->event_count; i-- > 0;) {
        struct event *old = &result->events[i];
        if (old->rule == event->rule && old->action == event->action && old->line == event->line &&
            old->column == event->column && strcmp(old->detail, event->detail) == 0) {
            old->count += count;
            return;
        }
    }
    if (result->event_count == RESULT_EVENT_LIMIT) {
        static char full[] = "more than the limit of 1,000 distinct events: the rest are left out";
        result_add_note(result, &(struct note){.kind = NOTE_CELL, .detail = full});
        if (!make_room(result, event))
            return;
    }
    struct event *added = ARRAY_PUSH(result->events, result->event_count);
    *added = *event;
    added->count = count;
    added->detail = xstrdup(event->detail);
    added->script_file = xstrdup_or_null(event->script_file);
}

static void note_uncounted(struct result *result, enum breach_kind kind, const char *detail)
{
    char *words = xasprintf("a breach that the target's \"win\" does not count, %s: %s",
                            breach_names[kind], detail);
    result->uncounted |= 1U << kind;
    result_add_note(result, &(struct note){.kind = NOTE_UNCOUNTED, .detail = words});
    free(words);
}

void result_leave_out_breaches(struct result *result, unsigned kinds)
{
    size_t kept = 0;
    result->kinds_left_out = kinds;
    for (size_t i = 0; i < result->breach_count; i++) {
        struct breach breach = result->breaches[i];
        if (kinds & 1U << breach.kind) {
            note_uncounted(result, breach.kind, breach.detail);
            free(breach.detail);
        } else {
            result->breaches[kept++] = breach;
        }
    }
    result->breach_count = kept;
}

void result_add_breach(struct result *result, enum breach_kind kind, const char *detail)
{
    if (result->kinds_left_out & 1U << kind) {
        note_uncounted(result, kind, detail);
        return;
    }
    size_t of_kind = 0;
    for (size_t i = 0; i < result->breach_count; i++) {
        if (result->breaches[i].kind != kind)
            continue;
        if (++of_kind == BREACHES_OF_A_KIND || strcmp(result->breaches[i].detail, detail) == 0)
            return;
    }
    *ARRAY_PUSH(result->breaches, result->breach_count) = (struct breach){kind, xstrdup(detail)};
}

void result_add_note(struct result *result, const struct note *note)
{
    size_t of_kind = 0;
    for (size_t i = 0; i < result->note_count; i++) {
        if (result->notes[i].kind != note->kind)
            continue;
        if (++of_kind == NOTE_LIMIT || strcmp(result->notes[i].detail, note->detail) == 0)
            return;
    }
    struct note *added = ARRAY_PUSH(result->notes, result->note_count);
    /* Those that are not about the run stay last. */
    for (;
         added > result->notes && added[-1].kind >= NOTE_DEPLOYMENT && added[-1].kind > note->kind;
         added--)
        added[0] = added[-1];
    *added = *note;
    added->detail = xstrdup(note->detail);
    added->path = xstrdup_or_null(note->path);
    added->object = xstrdup_or_null(note->object);
}

void result_free(struct result *result)
{
    for (size_t i = 0; i < result->event_count; i++)
        event_free(&result->events[i]);
    for (size_t i = 0; i < result->breach_count; i++)
        free(result->breaches[i].detail);
    for (size_t i = 0; i < result->note_count; i++)
        note_free(&result->notes[i]);
    trace_free(&result->trace);
    free(result->events);
    free(result->breaches);
    free(result->notes);
    free(result->syntax_error.message);
    free(result->answer);
    free(result->profile);
    free(result->rules);
    free(result->profile_file);
    free(result->rules_file);
    free(result->python);
    buf_free(&result->out);
    buf_free(&result->err);
    *result = (struct result){0};
}
