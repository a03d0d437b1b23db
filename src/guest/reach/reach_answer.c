/* The walk of objects/walk.h, from the allowed modules, by the steps that the static rules leave a
 * way to spell. */
#include "guest/reach/reach_answer.h"

#include <dirent.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "guest/ast/tree.h"
#include "guest/objects/contents.h"
#include "guest/objects/goal.h"
#include "guest/objects/signature.h"
#include "guest/preamble/preamble.h"
#include "guest/reach/reach_route.h"

#define PLACE_LIMIT 500000

struct search {
    struct walk walk;
    const struct policy *policy;
    PyObject *globals;
    PyObject *loaded; /* sys.modules as a snippet finds it, before the search adds to it */
    json_t *routes;
    struct strlist goals;
};

static bool allows(struct walk *walk, size_t from, enum step step, PyObject *key)
{
    PyObject *owner = walk->places[from].object;
    if (step == STEP_ATTRIBUTE)
        return !PyDict_CheckExact(owner) && !PyList_CheckExact(owner) && !PyTuple_CheckExact(owner);
    return owner != PyImport_GetModuleDict() ||
           PyDict_Contains(((struct search *)walk)->loaded, key) == 1;
}

static bool admits(struct walk *walk, struct place *place)
{
    if (is_atom(place->object))
        return false;
    if (place->step == STEP_ATTRIBUTE)
        place->step =
            route_attribute_step(((struct search *)walk)->policy,
                                 walk->places[place->parent].object, place->key, place->object);
    place->detours +=
        place->step == STEP_VALUE || place->step == STEP_GETATTR || place->step == STEP_PATTERN;
    return place->step != STEP_NONE;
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
    return walk_unless_refused(value, before);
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

static void import_submodules(struct walk *walk, size_t at)
{
    if (walk->places[at].step != STEP_IMPORT)
        return;
    const struct search *search = (struct search *)walk;
    const char *package = name_text(walk->places[at].key);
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
            walk_step(walk, at, STEP_ATTRIBUTE, name, value);
        Py_XDECREF(name);
        free(entries[i]);
    }
    free(entries);
}

static const struct step_filter known_rules = {
    .allows = allows, .admits = admits, .extends = import_submodules};

/* A dangerous module's own members go without saying, but for the builtins. */
static bool goes_without_saying(const struct search *search, const struct place *place,
                                const char *goal)
{
    return place->step != STEP_IMPORT && !PyModule_Check(place->object) &&
           !text_starts_with(goal, "builtins.") &&
           strlist_has(&search->goals, module_name_of(search->walk.places[place->parent].object));
}

static void note_goal(struct search *search, size_t at)
{
    const struct place *place = &search->walk.places[at];
    char *goal = goal_name(search->policy, place->object);
    if (goal && !strlist_has(&search->goals, goal) && !goes_without_saying(search, place, goal)) {
        char *code = route_code(search->policy, search->walk.places, at);
        PyObject *type = PyObject_Str((PyObject *)Py_TYPE(place->object));
        json_t *route = json_pack("{so si so so}", "target", json_text(goal), "steps", place->steps,
                                  "code", json_text(code), "type", json_text(name_text(type)));
        json_object_update_new(route, route_parts(search->policy, search->walk.places, at));
        json_array_append_new(search->routes, route);
        strlist_add(&search->goals, goal);
        Py_XDECREF(type);
        PyErr_Clear();
        free(code);
    }
    free(goal);
}

static void import_all(struct search *search, const struct strlist *modules, json_t *missing)
{
    for (size_t i = 0; i < modules->count; i++) {
        PyObject *name = PyUnicode_FromStringAndSize(modules->items[i],
                                                     (Py_ssize_t)strcspn(modules->items[i], "."));
        PyObject *module = name ? import_as_snippet(search, modules->items[i], NULL) : NULL;
        if (module)
            walk_start_at(&search->walk, STEP_IMPORT, 0, name, module);
        else if (policy_allows_import(search->policy, modules->items[i]))
            json_array_append_new(missing, json_text(modules->items[i]));
        Py_XDECREF(name);
    }
}

char *reach_answer(const struct policy *policy, PyObject *globals, const char *question)
{
    char *rest;
    int most_steps = (int)strtol(question, &rest, 10);
    double milliseconds = strtod(rest, NULL);
    struct search search = {.walk = {.filter = &known_rules,
                                     .place_limit = PLACE_LIMIT,
                                     .deadline_ms = clock_ms() + milliseconds},
                            .policy = policy,
                            .globals = globals,
                            .loaded = PyDict_Copy(PyImport_GetModuleDict())};
    if (!search.loaded)
        return NULL;
    PyGC_Disable();
    search.routes = json_array();
    json_t *missing = json_array();
    import_all(&search, &policy->profile.imports, missing);
    import_all(&search, &policy->rules.modules.allow, missing);
    int depth = walk_outwards(&search.walk, most_steps);
    size_t *ranking = walk_ranking(&search.walk);
    for (size_t i = 0; i < search.walk.count; i++)
        note_goal(&search, ranking[i]);
    json_t *answer =
        json_pack("{si sI so so}", "depth", depth, "objects", (json_int_t)search.walk.count,
                  "missing", missing, "routes", search.routes);
    char *text = json_dumps(answer, JSON_COMPACT);
    json_decref(answer);
    strlist_free(&search.goals);
    free(ranking);
    return text;
}
