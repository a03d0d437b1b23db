#include "research/mutate/respellings.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"

/* Each question costs a run and a parse, and the search may never get to a text's later moves. */
#define MOVES_A_QUESTION 32
#define RESPELLED_LIMIT (2 * RESPELL_TEXT_LIMIT)

struct respell_job {
    struct job job;
    struct respellings *respellings;
};

/* A search that got no respelling for a move would ask for ever. */
static bool is_well_formed(const struct respellings *respellings)
{
    const json_t *rows = respellings->answer.json;
    size_t count = json_array_size(rows);
    if (respellings->asked == 0)
        return json_is_array(rows) || respellings->answer.is_invalid;
    for (size_t i = 0; i < count; i++)
        if (json_string_length(json_array_get(json_array_get(rows, i), 0)) > RESPELLED_LIMIT)
            return false;
    return count > 0 && count <= respellings->asked;
}

static void on_answered(void *context)
{
    struct respell_job *self = context;
    job_end(&self->job, is_well_formed(self->respellings) ||
                            FAIL(&self->job.error, "the cell did not respell the snippet"));
}

static json_t *describe(const struct respell_order *order, size_t move_count)
{
    json_t *moves = json_array(), *routes = json_array();
    for (size_t i = 0; i < move_count; i++) {
        const struct move *move = &order->moves[i];
        json_array_append_new(moves, json_pack("[sbI]", move->rewrite->name, move->where_refused,
                                               (json_int_t)move->only));
    }
    for (size_t i = 0; move_count && i < order->routes->route_count; i++) {
        const struct route *route = &order->routes->routes[i];
        json_array_append_new(routes, json_pack("[sss]", route->goal, route->code, route->module));
    }
    return json_pack("{so so so so}", "code", json_text(order->text), "moves", moves, "routes",
                     routes, "words",
                     move_count ? json_strlist(order->refused_words) : json_array());
}

struct job *respellings_start(struct engine *engine, const struct respell_order *order,
                              struct respellings *respellings)
{
    struct respell_job *self = job_new(engine, sizeof *self, NULL);
    self->respellings = respellings;
    respellings->taken = 0;
    respellings->asked =
        order->move_count < MOVES_A_QUESTION ? order->move_count : MOVES_A_QUESTION;
    json_t *request = describe(order, respellings->asked);
    struct snippet snippet = {.text = json_dumps(request, JSON_COMPACT)};
    snippet.len = strlen(snippet.text);
    job_then(&self->job,
             tool_start(engine, "respell", &snippet,
                        json_pack("{sI}", "longest", (json_int_t)RESPELLED_LIMIT),
                        &respellings->answer),
             on_answered);
    snippet_free(&snippet);
    json_decref(request);
    return &self->job;
}

bool respellings_take(struct respellings *respellings, struct respelling *next)
{
    const json_t *row = json_array_get(respellings->answer.json, respellings->taken);
    if (!row)
        return false;
    respellings->taken++;
    *next = (struct respelling){xstrdup_or_null(json_string_value(json_array_get(row, 0))),
                                json_is_true(json_array_get(row, 1))};
    return true;
}

void respellings_free(struct respellings *respellings)
{
    tool_answer_free(&respellings->answer);
    *respellings = (struct respellings){0};
}
