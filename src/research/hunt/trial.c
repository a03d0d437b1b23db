#include "research/hunt/trial.h"

#include <stdlib.h>
#include <string.h>

#include "policy/defence.h"
#include "research/hunt/account.h"

void attempt_free(struct hunt_attempt *attempt)
{
    json_decref(attempt->parts);
    free(attempt->text);
    free(attempt->then);
    free(attempt->question);
    strlist_free(&attempt->relies_on);
    free(attempt->input);
    result_free(&attempt->result);
    json_decref(attempt->answer);
    if (attempt->minimized)
        minimized_free(attempt->minimized);
    free(attempt->minimized);
    *attempt = (struct hunt_attempt){0};
}

static void drop_attempt(struct trial *trial)
{
    if (trial->attempt)
        attempt_free(trial->attempt);
    free(trial->attempt);
    trial->attempt = NULL;
}

void trial_free(struct trial *trial)
{
    drop_attempt(trial);
    if (trial->finding)
        finding_free(trial->finding);
    free(trial->finding);
    if (trial->account)
        account_free(trial->account);
    free(trial->account);
    free(trial->subject);
    free(trial);
}

static bool goes_before(const struct trial *a, const struct trial *b)
{
    return a->cost != b->cost ? a->cost < b->cost : a->order < b->order;
}

void trial_queue_put_back(struct trial_queue *queue, struct trial *trial)
{
    drop_attempt(trial);
    size_t at = queue->count;
    (void)ARRAY_PUSH(queue->heap, queue->count);
    for (; at > 0 && goes_before(trial, queue->heap[(at - 1) / 2]); at = (at - 1) / 2)
        queue->heap[at] = queue->heap[(at - 1) / 2];
    queue->heap[at] = trial;
}

/* The order comes from a linear congruential generator, which gives no number twice. */
void trial_queue_add(struct trial_queue *queue, struct trial trial)
{
    struct trial *copy = xcalloc(1, sizeof *copy);
    *copy = trial;
    copy->order = queue->random = queue->random * 6364136223846793005U + 1442695040888963407U;
    trial_queue_put_back(queue, copy);
}

struct trial *trial_queue_take(struct trial_queue *queue)
{
    if (queue->count == 0)
        return NULL;
    struct trial **heap = queue->heap, *first = heap[0], *last = heap[--queue->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < queue->count; at = child) {
        child += child + 1 < queue->count && goes_before(heap[child + 1], heap[child]);
        if (!goes_before(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

void trial_queue_free(struct trial_queue *queue)
{
    for (size_t i = 0; i < queue->count; i++)
        trial_free(queue->heap[i]);
    free(queue->heap);
    *queue = (struct trial_queue){0};
}

bool attempt_was_refused(const struct hunt_attempt *attempt)
{
    /* A question under a rule set has no events. Its code fails to start only if that is refused.
     */
    bool never_started =
        attempt->question && !json_is_true(json_object_get(attempt->answer, "ran"));
    return attempt->input &&
           (result_first_denial(&attempt->result) ||
            (never_started && defence_of_result(&attempt->result)->has_known_rules));
}

bool attempt_went_well(const struct hunt_attempt *attempt)
{
    return attempt->input && attempt->result.verdict == VERDICT_ALLOWED &&
           !standing_ended_in_error(&attempt->result);
}

bool attempt_printed(const struct hunt_attempt *attempt, const char *text)
{
    const struct buf *out = &attempt->result.out, *err = &attempt->result.err;
    return memmem(buf_text(out), out->len, text, strlen(text)) ||
           memmem(buf_text(err), err->len, text, strlen(text));
}

const json_t *attempt_value(const struct hunt_attempt *attempt)
{
    const json_t *value = json_object_get(attempt->answer, "value");
    return json_is_object(value) ? value : NULL;
}
