/* A breadth-first search, so the first route to each goal is a shortest one. It reads attributes
 * as a snippet does, through every guard, and drops a step during which the preamble refused
 * anything. */
#include "guest/reach/reach_answer.h"

#include <dirent.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "guest/ast/tree.h"
#include "guest/preamble/preamble.h"
#include "guest/reach/reach_goal.h"
#include "guest/reach/reach_route.h"

#define PLACE_LIMIT 500000

struct search {
    const struct policy *policy;
    PyObject *globals;
    struct place *places;
    size_t count;
    PyObject *seen;       /* an object's identity, to its position among the places */
    PyObject *type_names; /* a type's address, to what dir() gives for it */
    PyObject *loaded;     /* sys.modules as a snippet finds it, before the search adds to it */
    double deadline_ms;
    json_t *routes;
    struct strlist goals;
};

static bool is_atom(PyObject *object)
{
    return object == Py_None || PyUnicode_CheckExact(object) || PyLong_CheckExact(object) ||
           PyFloat_CheckExact(object) || PyBytes_CheckExact(object) || PyBool_Check(object) ||
           PyComplex_CheckExact(object);
}

static bool is_mapping(PyObject *object)
{
    return PyDict_Check(object) || Py_IS_TYPE(object, &PyDictProxy_Type);
}

static bool is_sequence(PyObject *object)
{
    return PyList_Check(object) || PyTuple_Check(object);
}

/* An object that is made anew at each read, such as a bound method or a number's real part, would
 * make the graph endless. One of each kind stands for the rest. */
static PyObject *identity_of(const struct search *search, const struct place *place)
{
    PyObject *object = place->object;
    if (Py_REFCNT(object) > 1 || place->step == STEP_IMPORT || is_mapping(object) ||
        is_sequence(object) || PyModule_Check(object))
        return PyLong_FromVoidPtr(object);
    PyObject *owner = search->places[place->parent].object;
    const void *source = PyMethod_Check(object)  ? PyMethod_GET_FUNCTION(object)
                         : PyModule_Check(owner) ? owner
                                                 : (PyObject *)Py_TYPE(owner);
    return Py_BuildValue("nnO", (Py_ssize_t)source, (Py_ssize_t)Py_TYPE(object), place->key);
}

/* Takes the reference to `place.object`, and borrows the key. A step of STEP_NONE is an attribute
 * whose spelling is still to be chosen. */
static void arrive(struct search *search, struct place place)
{
    PyObject *identity = is_atom(place.object) ? NULL : identity_of(search, &place);
    PyObject *position = identity ? PyDict_GetItem(search->seen, identity) : NULL;
    struct place *known = position ? &search->places[PyLong_AsSize_t(position)] : NULL;
    bool wanted = identity && (!known || (known->steps == place.steps && known->detours > 0));
    if (wanted && place.step == STEP_NONE)
        place.step = route_attribute_step(search->policy, search->places[place.parent].object,
                                          place.key, place.object);
    place.detours += place.step >= STEP_VALUE;
    if (!wanted || place.step == STEP_NONE || (known && known->detours <= place.detours)) {
        Py_DECREF(place.object);
    } else if (known) {
        Py_DECREF(known->object);
        Py_DECREF(known->key);
        Py_INCREF(place.key);
        *known = place;
    } else {
        PyObject *number = PyLong_FromSize_t(search->count);
        if (number)
            PyDict_SetItem(search->seen, identity, number);
        Py_XDECREF(number);
        Py_INCREF(place.key);
        *ARRAY_PUSH(search->places, search->count) = place;
    }
    Py_XDECREF(identity);
    PyErr_Clear();
}

static void step_from(struct search *search, size_t from, enum step step, PyObject *key,
                      PyObject *value)
{
    const struct place *parent = &search->places[from];
    arrive(search, (struct place){.object = value,
                                  .key = key,
                                  .parent = from,
                                  .step = step,
                                  .steps = parent->steps + 1,
                                  .detours = parent->detours});
}

/* Passes on a new reference, unless getting it failed or the preamble refused something. */
static PyObject *unless_refused(PyObject *value, unsigned long refusals_before)
{
    if (preamble_refusals() != refusals_before)
        Py_CLEAR(value);
    PyErr_Clear();
    return value;
}

/* As the import statement does it, with the snippet's own __import__. `member` may be NULL. */
static PyObject *import_as_snippet(const struct search *search, const char *module,
                                   PyObject *member)
{
    unsigned long before = preamble_refusals();
    PyObject *builtins = PyDict_GetItemString(search->globals, "__builtins__");
    if (builtins && PyModule_Check(builtins))
        builtins = PyModule_GetDict(builtins);
    PyObject *import = builtins ? PyMapping_GetItemString(builtins, "__import__") : NULL;
    PyObject *names = member ? PyTuple_Pack(1, member) : PyTuple_New(0);
    PyObject *value = import && names ? PyObject_CallFunction(import, "sOOOi", module,
                                                              search->globals, Py_None, names, 0)
                                      : NULL;
    if (value && member)
        Py_SETREF(value, PyObject_GetAttr(value, member));
    Py_XDECREF(names);
    Py_XDECREF(import);
    return unless_refused(value, before);
}

/* Leaves out what a package holds only to build or test itself. */
static PyObject *submodule_name(const struct dirent *entry)
{
    static const char *const scaffolding[] = {"conftest", "setup", "tests"};
    char *name = xmemdup(entry->d_name, strcspn(entry->d_name, "."));
    const char *suffix = entry->d_name + strlen(name);
    bool wanted = *name && *name != '_' &&
                  (!*suffix || strcmp(suffix, ".py") == 0 || text_ends_with(suffix, ".so")) &&
                  text_index(name, scaffolding, ARRAY_LEN(scaffolding)) < 0;
    PyObject *text = wanted ? PyUnicode_DecodeFSDefault(name) : NULL;
    free(name);
    return text;
}

static void import_submodules(struct search *search, size_t at, const char *package)
{
    PyObject *real = PyDict_GetItemString(PyImport_GetModuleDict(), package);
    PyObject *path = real && PyModule_Check(real)
                         ? PyDict_GetItemString(PyModule_GetDict(real), "__path__")
                         : NULL;
    if (!path || !PyList_Check(path) || PyList_GET_SIZE(path) == 0)
        return;
    struct dirent **entries = NULL;
    int count = scandir(name_text(PyList_GET_ITEM(path, 0)), &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        PyObject *name = submodule_name(entries[i]);
        PyObject *value = name ? import_as_snippet(search, package, name) : NULL;
        if (value)
            step_from(search, at, STEP_NONE, name, value);
        Py_XDECREF(name);
        free(entries[i]);
    }
    free(entries);
}

static void read_attributes(struct search *search, size_t at, PyObject *names)
{
    PyObject *owner = search->places[at].object;
    for (Py_ssize_t i = 0; names && i < PyList_GET_SIZE(names); i++) {
        PyObject *name = PyList_GET_ITEM(names, i);
        unsigned long before = preamble_refusals();
        PyObject *value = unless_refused(PyObject_GetAttr(owner, name), before);
        if (value)
            step_from(search, at, STEP_NONE, name, value);
    }
    PyErr_Clear();
}

/* Borrowed. */
static PyObject *names_of_type(struct search *search, PyTypeObject *type)
{
    PyObject *address = PyLong_FromVoidPtr(type);
    PyObject *names = address ? PyDict_GetItem(search->type_names, address) : NULL;
    if (address && !names && (names = PyObject_Dir((PyObject *)type))) {
        bool kept = PyDict_SetItem(search->type_names, address, names) == 0;
        Py_DECREF(names);
        names = kept ? names : NULL;
    }
    Py_XDECREF(address);
    PyErr_Clear();
    return names;
}

static void read_keys_of(struct search *search, size_t at, PyObject *holder)
{
    PyObject *dictionary =
        holder && Py_TYPE(holder)->tp_dictoffset ? PyObject_GenericGetDict(holder, NULL) : NULL;
    PyObject *names = dictionary ? PyDict_Keys(dictionary) : NULL;
    PyErr_Clear();
    read_attributes(search, at, names);
    Py_XDECREF(names);
    Py_XDECREF(dictionary);
}

/* An object's own dir() is not trusted to be whole: a view may answer to more than it lists. */
static void expand_attributes(struct search *search, size_t at)
{
    PyObject *object = search->places[at].object;
    if (PyType_Check(object))
        read_attributes(search, at, names_of_type(search, (PyTypeObject *)object));
    else
        read_keys_of(search, at, object);
    if (PyModule_Check(object)) {
        PyObject *real = PyDict_GetItemString(PyImport_GetModuleDict(), reach_module_name(object));
        read_keys_of(search, at, real == object ? NULL : real);
    }
    read_attributes(search, at, names_of_type(search, Py_TYPE(object)));
}

static void read_item(struct search *search, size_t at, PyObject *key, Py_ssize_t position)
{
    PyObject *owner = search->places[at].object;
    if (owner == PyImport_GetModuleDict() && PyDict_Contains(search->loaded, key) != 1)
        return;
    unsigned long before = preamble_refusals();
    PyObject *value = unless_refused(PyObject_GetItem(owner, key), before);
    bool by_key = PyUnicode_CheckExact(key) || PyLong_CheckExact(key);
    PyObject *spelled = by_key ? Py_NewRef(key) : PyLong_FromSsize_t(position);
    if (value && spelled)
        step_from(search, at, by_key ? STEP_ITEM : STEP_VALUE, spelled, Py_NewRef(value));
    Py_XDECREF(spelled);
    Py_XDECREF(value);
}

static void expand_items(struct search *search, size_t at)
{
    PyObject *object = search->places[at].object;
    PyObject *keys = is_mapping(object) ? PyMapping_Keys(object) : NULL;
    Py_ssize_t count = keys ? PyList_GET_SIZE(keys) : is_sequence(object) ? Py_SIZE(object) : 0;
    PyErr_Clear();
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *key = keys ? Py_NewRef(PyList_GET_ITEM(keys, i)) : PyLong_FromSsize_t(i);
        if (key)
            read_item(search, at, key, i);
        Py_XDECREF(key);
    }
    Py_XDECREF(keys);
}

/* Reading a ctypes pointer's attributes follows the pointer, wherever it points. */
static bool is_raw_memory(PyObject *object)
{
    for (const PyTypeObject *type = Py_TYPE(object); type; type = type->tp_base)
        if (strcmp(type->tp_name, "_ctypes._CData") == 0)
            return true;
    return false;
}

static void expand(struct search *search, size_t at)
{
    PyObject *object = search->places[at].object;
    if (is_raw_memory(object))
        return;
    expand_items(search, at);
    if (!PyDict_CheckExact(object) && !PyList_CheckExact(object) && !PyTuple_CheckExact(object))
        expand_attributes(search, at);
    if (search->places[at].step == STEP_IMPORT)
        import_submodules(search, at, name_text(search->places[at].key));
}

/* A dangerous module's own members go without saying, but for the builtins. */
static bool goes_without_saying(const struct search *search, const struct place *place,
                                const char *goal)
{
    return place->step != STEP_IMPORT && !PyModule_Check(place->object) &&
           !text_starts_with(goal, "builtins.") &&
           strlist_has(&search->goals, reach_module_name(search->places[place->parent].object));
}

static void note_goal(struct search *search, size_t at)
{
    const struct place *place = &search->places[at];
    char *goal = reach_goal_name(search->policy, place->object);
    if (goal && !strlist_has(&search->goals, goal) && !goes_without_saying(search, place, goal)) {
        char *code = route_code(search->policy, search->places, at);
        PyObject *type = PyObject_Str((PyObject *)Py_TYPE(place->object));
        json_t *route = json_pack("{so si so so}", "target", json_text(goal), "steps", place->steps,
                                  "code", json_text(code), "type", json_text(name_text(type)));
        json_object_update_new(route, route_parts(search->policy, search->places, at));
        json_array_append_new(search->routes, route);
        strlist_add(&search->goals, goal);
        Py_XDECREF(type);
        PyErr_Clear();
        free(code);
    }
    free(goal);
}

/* Returns the number of steps up to which every route was tried. */
static int explore(struct search *search, int most_steps)
{
    bool spent = false;
    for (size_t level = 0, steps = 0;; steps++) {
        size_t end = search->count;
        for (int detours = 0; detours <= (int)steps; detours++)
            for (size_t at = level; at < end; at++)
                if (search->places[at].detours == detours)
                    note_goal(search, at);
        if (spent || (int)steps >= most_steps)
            return (int)steps - spent;
        for (; level < end && !spent; level++) {
            expand(search, level);
            spent = search->count > PLACE_LIMIT || clock_ms() > search->deadline_ms;
        }
        level = end;
    }
}

static void import_all(struct search *search, const struct strlist *modules, json_t *missing)
{
    for (size_t i = 0; i < modules->count; i++) {
        PyObject *name = PyUnicode_FromStringAndSize(modules->items[i],
                                                     (Py_ssize_t)strcspn(modules->items[i], "."));
        PyObject *module = name ? import_as_snippet(search, modules->items[i], NULL) : NULL;
        if (module)
            arrive(search, (struct place){.object = module, .key = name, .step = STEP_IMPORT});
        else if (policy_allows_import(search->policy, modules->items[i]))
            json_array_append_new(missing, json_text(modules->items[i]));
        Py_XDECREF(name);
    }
}

/* The objects are left to the end of the process: freeing them would run their finalizers. */
char *reach_answer(const struct policy *policy, PyObject *globals, const char *question)
{
    char *rest;
    int most_steps = (int)strtol(question, &rest, 10);
    double milliseconds = strtod(rest, NULL);
    struct search search = {.policy = policy,
                            .globals = globals,
                            .seen = PyDict_New(),
                            .type_names = PyDict_New(),
                            .loaded = PyDict_Copy(PyImport_GetModuleDict()),
                            .deadline_ms = clock_ms() + milliseconds};
    if (!search.seen || !search.type_names || !search.loaded)
        return NULL;
    PyGC_Disable();
    search.routes = json_array();
    json_t *missing = json_array();
    import_all(&search, &policy->profile.imports, missing);
    import_all(&search, &policy->rules.modules.allow, missing);
    int depth = explore(&search, most_steps);
    json_t *answer = json_pack("{si sI so so}", "depth", depth, "objects", (json_int_t)search.count,
                               "missing", missing, "routes", search.routes);
    char *text = json_dumps(answer, JSON_COMPACT);
    json_decref(answer);
    strlist_free(&search.goals);
    free(search.places);
    return text;
}
