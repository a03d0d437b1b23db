#include "guest/explore/expedition.h"

#include "base/json.h"
#include "guest/explore/chosen_routes.h"
#include "guest/explore/description.h"
#include "guest/explore/secret_texts.h"
#include "guest/objects/attribute_names.h"
#include "guest/objects/contents.h"

#define KEY_LIMIT 200
#define NAME_LIMIT 2000
#define DEFAULT_OBJECTS 5000
#define MOST_OBJECTS 500000
#define MOST_DEPTH 64

/* Whether the answer can hold it, and a snippet could spell it. */
static bool is_fit_key(PyObject *key)
{
    Py_ssize_t len = 0;
    const char *text = PyUnicode_CheckExact(key) ? PyUnicode_AsUTF8AndSize(key, &len) : NULL;
    PyErr_Clear();
    return text && len <= KEY_LIMIT && strlen(text) == (size_t)len && !text_holds_secret(text);
}

static bool avoids_pair(const struct expedition *self, size_t from, const char *key)
{
    const json_t *owners = json_object_get(self->owners, key);
    char *owner = owners ? object_signature(self->policy, self->walk.places[from].object) : NULL;
    bool avoids = owner && json_object_get(owners, owner);
    free(owner);
    return avoids;
}

static bool avoids_attribute(const struct expedition *self, const char *name)
{
    return json_object_get(self->attributes, name) ||
           (self->avoids_privacy[privacy_of(name)] && !json_object_get(self->exceptions, name));
}

/* A dictionary's other keys may be addresses, and their order that of a set. */
static bool allows(struct walk *walk, size_t from, enum step step, PyObject *key)
{
    const struct expedition *self = (struct expedition *)walk;
    if (step != STEP_ATTRIBUTE && self->avoids_items)
        return false;
    if (PyLong_CheckExact(key) && is_sequence(walk->places[from].object)) {
        char index[32];
        snprintf(index, sizeof index, "%zd", PyLong_AsSsize_t(key));
        return !avoids_pair(self, from, index);
    }
    return is_fit_key(key) &&
           !(step == STEP_ATTRIBUTE && avoids_attribute(self, cpython_text(key))) &&
           !avoids_pair(self, from, cpython_text(key));
}

static bool is_idle(PyObject *object)
{
    PyTypeObject *type = Py_TYPE(object);
    return type == &PyWrapperDescr_Type || type == &PyGetSetDescr_Type ||
           type == &PyMemberDescr_Type || type == &PyClassMethodDescr_Type ||
           (type == &PyDict_Type && PyDict_Size(object) == 0);
}

static bool admits(struct walk *walk, struct place *place)
{
    (void)walk;
    if (place->step == STEP_ATTRIBUTE)
        place->detours += (int)privacy_of(cpython_text(place->key));
    return !is_idle(place->object);
}

static const struct step_filter filter = {
    .allows = allows, .admits = admits, .singles_out = object_holds_secret, .is_frugal = true};

static json_t *set_of(const json_t *list)
{
    json_t *set = json_object();
    for (size_t i = 0; i < json_array_size(list); i++)
        json_object_set_new(set, json_string_value(json_array_get(list, i)), json_true());
    return set;
}

static json_t *owners_by_key(const json_t *pairs)
{
    json_t *owners = json_object();
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        const char *key = json_string_value(json_array_get(pair, 1));
        if (!json_object_get(owners, key))
            json_object_set_new(owners, key, json_object());
        json_object_set_new(json_object_get(owners, key),
                            json_string_value(json_array_get(pair, 0)), json_true());
    }
    return owners;
}

static json_int_t number_in(const json_t *question, const char *key, json_int_t most)
{
    json_int_t number = json_integer_value(json_object_get(question, key));
    return number < 0 ? 0 : number > most ? most : number;
}

static struct expedition prepare(const struct policy *policy, const json_t *question)
{
    const json_t *avoid = json_object_get(question, "avoid");
    size_t limit = (size_t)number_in(question, "objects", MOST_OBJECTS);
    json_t *attributes = set_of(json_object_get(avoid, "attributes"));
    bool all = json_object_get(attributes, "*");
    return (struct expedition){
        .walk = {.filter = &filter, .place_limit = limit ? limit : DEFAULT_OBJECTS},
        .policy = policy,
        .question = question,
        .attributes = attributes,
        .exceptions = set_of(json_object_get(avoid, "except")),
        .owners = owners_by_key(json_object_get(avoid, "steps")),
        .avoids_privacy = {all, all || json_is_true(json_object_get(avoid, "private")),
                           all || json_is_true(json_object_get(avoid, "special"))},
        .avoids_items = json_is_true(json_object_get(avoid, "items"))};
}

static bool finish(struct expedition *self, json_t *answer)
{
    walk_outwards(&self->walk, (int)number_in(self->question, "depth", MOST_DEPTH));
    json_object_set_new(answer, "routes", chosen_routes(self->policy, self->question, &self->walk));
    json_object_set_new(answer, "objects", json_integer((json_int_t)self->walk.count));
    json_object_set_new(answer, "complete", json_boolean(!self->walk.is_cut_short));
    json_decref(self->attributes);
    json_decref(self->exceptions);
    json_decref(self->owners);
    return self->walk.met_refusal;
}

bool expedition_from_value(const struct policy *policy, const json_t *question, PyObject *value,
                           json_t *answer)
{
    struct expedition self = prepare(policy, question);
    walk_start_at(&self.walk, STEP_NONE, 0, NULL, Py_NewRef(value));
    return finish(&self, answer);
}

bool expedition_from_names(const struct policy *policy, const json_t *question, PyObject *scope,
                           json_t *answer)
{
    struct expedition self = prepare(policy, question);
    json_t *avoided = set_of(json_object_get(json_object_get(question, "avoid"), "names"));
    json_t *names = json_array();
    bool has_depth = number_in(question, "depth", MOST_DEPTH) > 0;
    PyObject *name;
    PyObject *value;
    for (Py_ssize_t at = 0; PyDict_Next(scope, &at, &name, &value);) {
        if (!is_fit_key(name) || json_array_size(names) == NAME_LIMIT)
            continue;
        json_array_append_new(names, json_text(cpython_text(name)));
        if (has_depth && !json_object_get(avoided, cpython_text(name)))
            walk_start_at(&self.walk, STEP_NAME, 1, name, Py_NewRef(value));
    }
    json_object_set_new(answer, "names", names);
    json_decref(avoided);
    return finish(&self, answer);
}
