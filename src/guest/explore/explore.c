#include "guest/explore/explore.h"

#include "guest/explore/compiled_value.h"
#include "guest/explore/explore_answer.h"
#include "guest/explore/walked_value.h"
#include "policy/defence.h"

static bool has_begun;

void explore_begin(const struct policy *policy, const struct run_input *input, const char *question)
{
    if (input->mode != MODE_EXPLORE || !policy_takes_python(policy))
        return;
    has_begun = true;
    answer_prepare(policy, input, question);
    compiled_value_prepare(input->source);
    walked_value_follow(input->source);
    answer_nothing(false);
}

void explore_follow(PyCodeObject *code)
{
    if (has_begun)
        compiled_value_follow(code);
}

void explore_note_guard(void)
{
    compiled_value_spoil();
}

void explore_note_refusal(void)
{
    answer_withdraw();
}
