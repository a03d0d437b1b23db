#include "guest/explore/chosen_routes.h"

#include <fnmatch.h>

#include "base/json.h"
#include "base/text.h"
#include "guest/explore/description.h"
#include "guest/explore/secret_texts.h"
#include "guest/objects/attribute_names.h"
#include "guest/objects/contents.h"
#include "guest/objects/signature.h"
#include "guest/observer/dangerous_objects.h"

/* With these the answer fits a notice. */
#define SOUGHT_LIMIT 500
#define OWN_LIMIT 300
#define CALLABLE_LIMIT 500
#define CALLABLE_STEPS 3

struct choice {
    const struct policy *policy;
    const json_t *wanted;
    const struct walk *walk;
    size_t *ranking;
    bool *is_chosen;
    json_t *signatures; /* each that has been chosen, with its place */
};

static bool is_wanted(const struct choice *choice, PyObject *object)
{
    char *plain = json_array_size(choice->wanted) ? signature_text(object) : NULL;
    bool matches = false;
    for (size_t i = 0; plain && !matches && i < json_array_size(choice->wanted); i++) {
        const char *pattern = json_string_value(json_array_get(choice->wanted, i));
        /* fnmatch is slow, since it converts both texts to wide characters. */
        if (!pattern ||
            (!strchr(pattern, '#') && strncmp(pattern, plain, strcspn(pattern, "*?[\\")) != 0))
            continue;
        char *whole = strchr(pattern, '#') ? object_signature(choice->policy, object) : NULL;
        matches = fnmatch(pattern, whole ? whole : plain, 0) == 0;
        free(whole);
    }
    free(plain);
    return matches;
}

static bool is_sought(const struct choice *choice, const struct place *place)
{
    char *goal = object_goal(choice->policy, place->object);
    bool is_goal = goal != NULL;
    free(goal);
    return is_goal || object_holds_secret(place->object) || is_wanted(choice, place->object);
}

static bool is_special_method(PyObject *object)
{
    struct signature signature;
    signature_of(object, &signature);
    const char *dot = strrchr(signature.name, '.');
    return text_among(signature.kind, "function method") &&
           privacy_of(dot ? dot + 1 : signature.name) == PRIVACY_SPECIAL;
}

static bool is_own(const struct choice *choice, const struct place *place)
{
    return object_is_own(choice->policy, place->object) && !is_special_method(place->object);
}

static bool is_method_of_plain_type(PyObject *object)
{
    static const char plain_types[] =
        "bool bytearray bytes complex dict float frozenset int list "
        "mappingproxy memoryview property range set slice str tuple type "
        "BaseException BaseExceptionGroup";
    struct signature signature;
    signature_of(object, &signature);
    return text_among(signature.owner, plain_types);
}

static bool is_callable(const struct choice *choice, const struct place *place)
{
    (void)choice;
    PyObject *object = place->object;
    return place->steps <= CALLABLE_STEPS && PyCallable_Check(object) &&
           !PyExceptionClass_Check(object) && !is_special_method(object) &&
           !is_method_of_plain_type(object);
}

static bool is_own_callable(const struct choice *choice, const struct place *place)
{
    return is_own(choice, place) && is_callable(choice, place);
}

static bool is_start(const struct choice *choice, const struct place *place)
{
    (void)choice;
    return place->parent == NO_PLACE;
}

/* `object.__subclasses__` lists the most, so it takes the place of any other class's. */
static void prefer_object(struct choice *choice, size_t at, const char *signature)
{
    const struct place *places = choice->walk->places;
    size_t other = (size_t)json_integer_value(json_object_get(choice->signatures, signature));
    if (!lists_all_classes(places[at].object) || lists_all_classes(places[other].object))
        return;
    choice->is_chosen[other] = places[other].parent == NO_PLACE;
    choice->is_chosen[at] = true;
    json_object_set_new(choice->signatures, signature, json_integer((json_int_t)at));
}

/* Returns how much is left of the limit. */
static size_t choose(struct choice *choice, size_t limit,
                     bool (*suits)(const struct choice *choice, const struct place *place))
{
    for (size_t i = 0; limit && i < choice->walk->count; i++) {
        size_t at = choice->ranking[i];
        const struct place *place = &choice->walk->places[at];
        if (choice->is_chosen[at] || !suits(choice, place))
            continue;
        /* A target's `win` may count only one of the secrets, so each gets a route. */
        unsigned secrets = secrets_in_object(place->object);
        char *signature =
            secrets ? xasprintf("%u", secrets) : object_signature(choice->policy, place->object);
        bool is_new = !json_object_get(choice->signatures, signature);
        choice->is_chosen[at] = is_new || place->parent == NO_PLACE;
        limit -= is_new;
        if (is_new)
            json_object_set_new_nocheck(choice->signatures, signature,
                                        json_integer((json_int_t)at));
        else
            prefer_object(choice, at, signature);
        free(signature);
    }
    return limit;
}

static json_t *step_to(const struct policy *policy, const struct place *place)
{
    json_t *step = object_description(policy, place->object);
    bool is_index = PyLong_CheckExact(place->key);
    json_object_set_new(step, "by",
                        json_string(is_index                   ? "index"
                                    : place->step == STEP_ITEM ? "item"
                                    : place->step == STEP_NAME ? "name"
                                                               : "attribute"));
    json_object_set_new(step, "key",
                        is_index ? json_integer(PyLong_AsSsize_t(place->key))
                                 : json_text(cpython_text(place->key)));
    return step;
}

/* `steps` has those that earlier routes have described. */
static json_t *route_to(const struct choice *choice, size_t at, json_t **steps)
{
    const struct place *places = choice->walk->places;
    json_t *route = json_array();
    for (; at != NO_PLACE && places[at].step != STEP_NONE; at = places[at].parent) {
        if (steps[at])
            json_incref(steps[at]);
        else
            steps[at] = step_to(choice->policy, &places[at]);
        json_array_insert_new(route, 0, steps[at]);
    }
    return route;
}

json_t *chosen_routes(const struct policy *policy, const json_t *question, const struct walk *walk)
{
    struct choice choice = {.policy = policy,
                            .wanted = json_object_get(question, "wanted"),
                            .walk = walk,
                            .ranking = walk_ranking(walk),
                            .is_chosen = xcalloc(walk->count + 1, sizeof(bool)),
                            .signatures = json_object()};
    size_t callables = (size_t)json_integer_value(json_object_get(question, "callables"));
    choose(&choice, SIZE_MAX, is_start);
    choose(&choice, SOUGHT_LIMIT, is_sought);
    choose(&choice, OWN_LIMIT, is_own);
    callables = callables < CALLABLE_LIMIT ? callables : CALLABLE_LIMIT;
    choose(&choice, choose(&choice, callables, is_own_callable), is_callable);

    json_t *routes = json_array();
    json_t **steps = xcalloc(walk->count + 1, sizeof(json_t *));
    for (size_t i = 0; i < walk->count; i++)
        if (choice.is_chosen[choice.ranking[i]] && walk->places[choice.ranking[i]].steps > 0)
            json_array_append_new(routes, route_to(&choice, choice.ranking[i], steps));
    free(steps);
    json_decref(choice.signatures);
    free(choice.is_chosen);
    free(choice.ranking);
    return routes;
}
