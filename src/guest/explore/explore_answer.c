#include "guest/explore/explore_answer.h"

#include "base/json.h"
#include "guest/explore/description.h"
#include "guest/explore/expedition.h"
#include "guest/explore/names_in_reach.h"
#include "guest/explore/secret_texts.h"
#include "protocol/exploration.h"
#include "protocol/notice.h"

static const struct policy *explored;
static const char *source;
static json_t *asked;
static enum { SAID_NOTHING, SAID_NOT_RUN, SAID_RUN, SAID_FINDINGS } said;
static bool met_guard;

void answer_prepare(const struct policy *policy, const struct run_input *input,
                    const char *question)
{
    explored = policy;
    source = input->source;
    asked = json_loads(question, 0, NULL);
    secret_texts_prepare(input);
}

bool answer_needs_names(void)
{
    return strcmp(json_text_at(asked, "from"), EXPLORE_FROM_NAMES) == 0;
}

static json_t *empty_answer(bool ran)
{
    json_t *answer = json_pack("{sb sn s[] si sb}", "ran", ran, "value", "routes", "objects", 0,
                               "complete", true);
    if (answer_needs_names())
        json_object_update_new(answer, json_pack("{s[] s[]}", "names", "inserted"));
    return answer;
}

/* Takes the reference. The longest routes give way if it is too long for a notice. */
static void send_answer(json_t *answer)
{
    json_t *routes = json_object_get(answer, "routes");
    char *text = json_dumps(answer, JSON_COMPACT);
    while (text && strlen(text) > NOTICE_TEXT_LIMIT && json_array_size(routes)) {
        for (size_t kept = json_array_size(routes) / 2; json_array_size(routes) > kept;)
            json_array_remove(routes, json_array_size(routes) - 1);
        json_object_set_new(answer, "complete", json_false());
        free(text);
        text = json_dumps(answer, JSON_COMPACT);
    }
    if (text)
        notice_send(NOTICE_ANSWER, NULL, text);
    free(text);
    json_decref(answer);
}

void answer_nothing(bool ran)
{
    if (said == SAID_RUN || (said == SAID_NOT_RUN && !ran))
        return;
    ran |= said == SAID_FINDINGS;
    said = ran ? SAID_RUN : SAID_NOT_RUN;
    send_answer(empty_answer(ran));
}

void answer_note_start(void)
{
    if (said < SAID_RUN)
        answer_nothing(true);
}

void answer_withdraw(void)
{
    if (said == SAID_FINDINGS && !met_guard)
        answer_nothing(true);
}

void answer_search(PyObject *value, PyObject *names, PyCodeObject *code)
{
    json_t *answer = empty_answer(true);
    if (value)
        json_object_set_new(answer, "value", object_description(explored, value));
    if (names && code)
        json_object_set_new(answer, "inserted", names_inserted(code, source));
    met_guard = names ? expedition_from_names(explored, asked, names, answer)
                      : value && expedition_from_value(explored, asked, value, answer);
    said = SAID_FINDINGS;
    send_answer(answer);
}
