/* Asks MODE_EXPLORE, which no command does for a snippet of the user's choice.
 *
 * Usage: ask-explore rules|target NAME [PYTHON]. Each line of its input is {"code", "question"},
 * and each line of its output the answer, or null. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "engine/engine.h"
#include "policy/defence.h"

static bool ask(struct engine *engine, struct policy *policy, const json_t *line,
                struct error *error)
{
    const char *code = json_text_at(line, "code");
    char *question = json_dumps(json_object_get(line, "question"), 0);
    struct snippet snippet = {0};
    struct result result = {0};
    struct request request = {.snippet = &snippet,
                              .policy = policy,
                              .mode = MODE_EXPLORE,
                              .settings.once = true,
                              .question = question};
    bool ok = snippet_from_text(&snippet, code, strlen(code), error) &&
              job_wait(job_run(engine, &request, &result), error);
    if (ok)
        puts(result.answer ? result.answer : "null");
    result_free(&result);
    snippet_free(&snippet);
    free(question);
    return ok;
}

int main(int count, char **words)
{
    struct error error = {.message = "usage: ask-explore rules|target NAME [PYTHON]"};
    enum policy_kind kind;
    struct policy *policy = count >= 3 && defence_option_parse(words[1], &kind)
                                ? defence_load(kind, "minimal", words[2], words[3], &error)
                                : NULL;
    struct engine *engine =
        policy ? engine_open(&(struct engine_options){.jobs = 1}, &error) : NULL;
    bool ok = engine != NULL;
    for (json_t *line; ok && (line = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL));) {
        ok = ask(engine, policy, line, &error);
        json_decref(line);
    }
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    engine_close(engine);
    policy_release(policy);
    return ok ? 0 : 2;
}
