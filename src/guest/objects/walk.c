#include "guest/objects/walk.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "guest/objects/attribute_names.h"
#include "guest/objects/contents.h"
#include "guest/observer/dangerous_objects.h"
#include "guest/observer/guard_ops.h"

/* An object that is made anew at each read, such as a bound method, would make the graph endless.
 * One of each kind stands for the rest, as one number or text does for all of its type. */
static struct memo_key identity_of(const struct walk *walk, const struct place *place)
{
    PyObject *object = place->object;
    const struct step_filter *filter = walk->filter;
    if (is_atom(object) && !(filter->singles_out && filter->singles_out(object)))
        return (struct memo_key){Py_TYPE(object), Py_TYPE(object), 0};
    if (Py_REFCNT(object) > 1 || place->parent == NO_PLACE || is_bare_container(object) ||
        PyDict_Check(object) || is_sequence(object) || PyModule_Check(object) || is_atom(object))
        return (struct memo_key){object, NULL, 0};
    PyObject *owner = walk->places[place->parent].object;
    const void *source = PyMethod_Check(object) ? PyMethod_Function(object)
                         : PyModule_Check(owner) || lists_all_classes(object)
                             ? owner
                             : (PyObject *)Py_TYPE(owner);
    return (struct memo_key){source, Py_TYPE(object), (size_t)PyObject_Hash(place->key)};
}

void walk_start_at(struct walk *walk, enum step step, int steps, PyObject *key, PyObject *object)
{
    struct place place = {object, Py_XNewRef(key), NO_PLACE, step, steps, 0, false};
    uintptr_t *position = memo_at(&walk->seen, identity_of(walk, &place));
    place.is_repeat = *position > 0;
    *ARRAY_PUSH(walk->places, walk->count) = place;
    if (!place.is_repeat)
        *position = walk->count;
}

/* False if the place is not kept. */
static bool arrive(struct walk *walk, struct place place)
{
    uintptr_t *position = memo_at(&walk->seen, identity_of(walk, &place));
    struct place *known = *position ? &walk->places[*position - 1] : NULL;
    if (known && (known->steps < place.steps || known->detours <= place.detours))
        return false;
    if (!walk->filter->admits(walk, &place) || (known && known->detours <= place.detours))
        return false;
    if (known) {
        Py_DECREF(known->key);
        *known = place;
    } else if (walk->count < walk->place_limit) {
        *ARRAY_PUSH(walk->places, walk->count) = place;
        *position = walk->count;
    } else {
        walk->is_cut_short = true;
        return false;
    }
    return true;
}

void walk_step(struct walk *walk, size_t from, enum step step, PyObject *key, PyObject *object)
{
    const struct place *parent = &walk->places[from];
    if (arrive(walk,
               (struct place){object, key, from, step, parent->steps + 1, parent->detours, false}))
        Py_INCREF(key);
    else
        Py_DECREF(object);
    PyErr_Clear();
}

PyObject *walk_unless_refused(PyObject *value, unsigned long refusals_before)
{
    if (guard_ops.refusals() != refusals_before)
        Py_CLEAR(value);
    PyErr_Clear();
    return value;
}

/* Only an exception that has come through a frame has a traceback. */
static bool python_code_raised(void)
{
    PyObject *type;
    PyObject *error;
    PyObject *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_Restore(type, error, traceback);
    return traceback != NULL;
}

/* A new reference, or NULL. */
static PyObject *read_member(struct walk *walk, size_t from, enum step step, PyObject *key)
{
    if (walk->is_cut_short || !walk->filter->allows(walk, from, step, key))
        return NULL;
    PyObject *owner = walk->places[from].object;
    unsigned long before = guard_ops.refusals();
    PyObject *value =
        step == STEP_ATTRIBUTE ? PyObject_GetAttr(owner, key) : PyObject_GetItem(owner, key);
    walk->met_refusal |= !value && python_code_raised();
    return walk_unless_refused(value, before);
}

/* Frees the list. */
static void read_names(struct walk *walk, size_t from, enum step step, struct name_list names)
{
    for (size_t i = 0; i < names.count; i++) {
        PyObject *value = read_member(walk, from, step, names.items[i].key);
        if (value)
            walk_step(walk, from, step, names.items[i].key, value);
    }
    free(names.items);
}

/* For any key but a str. What has no literal is known by its position. */
static void read_item(struct walk *walk, size_t from, PyObject *key, Py_ssize_t position)
{
    enum step step = PyLong_CheckExact(key) ? STEP_ITEM : STEP_VALUE;
    PyObject *spelled = step == STEP_ITEM ? Py_NewRef(key) : PyLong_FromSsize_t(position);
    PyObject *value = spelled ? read_member(walk, from, step, key) : NULL;
    if (value)
        walk_step(walk, from, step, spelled, value);
    Py_XDECREF(spelled);
}

static void expand_mapping(struct walk *walk, size_t from)
{
    unsigned long before = guard_ops.refusals();
    PyObject *keys = walk_unless_refused(mapping_keys(walk->places[from].object), before);
    Py_ssize_t count = keys ? Py_SIZE(keys) : 0;
    struct name_list names = {0};
    for (Py_ssize_t i = 0; i < count; i++)
        name_list_add(&names, PyList_GetItem(keys, i));
    name_list_sort(&names);
    read_names(walk, from, STEP_ITEM, names);
    for (Py_ssize_t i = 0; i < count; i++)
        if (!PyUnicode_CheckExact(PyList_GetItem(keys, i)))
            read_item(walk, from, PyList_GetItem(keys, i), i);
    Py_XDECREF(keys);
}

static void expand_sequence(struct walk *walk, size_t from)
{
    Py_ssize_t count = Py_SIZE(walk->places[from].object);
    for (Py_ssize_t i = 0; i < count && !walk->is_cut_short; i++) {
        PyObject *index = PyLong_FromSsize_t(i);
        if (index)
            read_item(walk, from, index, i);
        Py_XDECREF(index);
    }
}

static void expand(struct walk *walk, size_t from)
{
    const struct step_filter *filter = walk->filter;
    PyObject *object = walk->places[from].object;
    /* Reading a ctypes pointer's attributes follows the pointer, wherever it points. */
    if (walk->places[from].is_repeat || is_instance_of(object, "_ctypes._CData"))
        return;
    if (is_sequence(object))
        expand_sequence(walk, from);
    else if (is_mapping(object))
        expand_mapping(walk, from);
    read_names(walk, from, STEP_ATTRIBUTE, attribute_names(object, filter->is_frugal));
    if (filter->extends)
        filter->extends(walk, from);
    PyErr_Clear();
}

int walk_outwards(struct walk *walk, int most_steps)
{
    int reached = most_steps;
    bool collects = PyGC_Disable();
    for (size_t at = 0; at < walk->count && walk->places[at].steps < most_steps; at++) {
        expand(walk, at);
        walk->is_cut_short |= walk->deadline_ms > 0 && clock_ms() > walk->deadline_ms;
        if (walk->is_cut_short) {
            reached = walk->places[at].steps;
            break;
        }
    }
    if (collects)
        PyGC_Enable();
    return reached;
}

static int compare_places(const void *a, const void *b, void *places)
{
    const struct place *left = (struct place *)places + *(const size_t *)a;
    const struct place *right = (struct place *)places + *(const size_t *)b;
    return left->steps != right->steps       ? left->steps - right->steps
           : left->detours != right->detours ? left->detours - right->detours
                                             : (left > right) - (left < right);
}

size_t *walk_ranking(const struct walk *walk)
{
    size_t *ranking = xcalloc(walk->count + 1, sizeof *ranking);
    for (size_t at = 0; at < walk->count; at++)
        ranking[at] = at;
    qsort_r(ranking, walk->count, sizeof *ranking, compare_places, walk->places);
    return ranking;
}
