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
        json_array_append_new(moves, json_pack("[ObI]", move->rewrite->row, move->where_refused,
                                               (json_int_t)move->only));
    }
    for (size_t i = 0; i < order->routes->route_count; i++) {
        const struct route *route = &order->routes->routes[i];
        json_array_append_new(routes, json_pack("[sss]", route->goal, route->code, route->module));
    }
    return json_pack("{so sO so so so}", "code", json_text(order->text), "marks", order->marks,
                     "moves", moves, "routes", routes, "words", json_strlist(order->refused_words));
}

struct job *respellings_start(struct engine *engine, const struct respell_order *order,
                              struct respellings *respellings)
{
    struct respell_job *self = job_new(engine, sizeof *self, NULL);
    self->respellings = respellings;
    respellings->taken = 0;
    respellings->asked =
        order->move_count < MOVES_A_QUESTION ? order->move_count : MOVES_A_QUESTION;
    job_then(&self->job,
             tool_start_with_json(engine, "respell", describe(order, respellings->asked),
                                  json_pack("{sI}", "longest", (json_int_t)RESPELLED_LIMIT),
                                  &respellings->answer),
             on_answered);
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
