#include "guest/explore/description.h"

#include <inttypes.h>

#include "base/digest.h"
#include "base/json.h"
#include "guest/explore/secret_texts.h"
#include "guest/objects/contents.h"
#include "guest/objects/goal.h"
#include "guest/objects/memo.h"
#include "guest/objects/signature.h"
#include "guest/observer/observer.h"
#include "policy/target/target_paths.h"
#include "protocol/exploration.h"

/* How far into what an object holds its digest goes, and how many items of each part count. */
#define DIGEST_DEPTH 2
#define DIGEST_ITEM_LIMIT 1000
#define PLAIN_ITEM_LIMIT 10000

static bool file_is_own(const struct policy *policy, PyObject *file)
{
    return file && cpython_text(file)[0] == '/' && policy_owns_path(policy, cpython_text(file));
}

static bool module_is_own(const struct policy *policy, PyObject *module)
{
    return file_is_own(policy, PyDict_GetItemString(PyModule_GetDict(module), "__file__"));
}

static PyObject *file_of_function(PyObject *function)
{
    return code_filename((PyCodeObject *)PyFunction_GetCode(function));
}

/* A snippet's class may name a jail's own module, but that does not then have it. */
static bool class_is_from_own_file(const struct policy *policy, PyTypeObject *type)
{
    PyObject *member;
    for (Py_ssize_t at = 0; PyDict_Next(type_dictionary(type), &at, NULL, &member);) {
        PyObject *file = PyFunction_Check(member) ? file_of_function(member) : NULL;
        if (file && map_find_text(&observer_map, (uint64_t)file))
            return false;
        if (file_is_own(policy, file))
            return true;
    }
    PyObject *module = type_module(type) ? cpython_module(cpython_text(type_module(type))) : NULL;
    return module && PyModule_Check(module) && module_is_own(policy, module) &&
           PyDict_GetItemString(PyModule_GetDict(module), type_name(type)) == (PyObject *)type;
}

static bool class_is_own(const struct policy *policy, PyTypeObject *type)
{
    enum { UNKNOWN, FOREIGN, OWN };
    static struct memo classes;
    if (!(PyType_GetFlags(type) & Py_TPFLAGS_HEAPTYPE))
        return false;
    uintptr_t *known = memo_at(&classes, (struct memo_key){type, NULL, 0});
    if (*known == UNKNOWN) {
        Py_INCREF((PyObject *)type);
        *known = class_is_from_own_file(policy, type) ? OWN : FOREIGN;
    }
    return *known == OWN;
}

bool object_is_own(const struct policy *policy, PyObject *object)
{
    PyObject *function = PyMethod_Check(object) ? PyMethod_Function(object) : object;
    if (PyFunction_Check(function))
        return file_is_own(policy, file_of_function(function));
    if (PyFrame_Check(object))
        return file_is_own(policy, code_filename(frame_code((PyFrameObject *)object)));
    if (PyModule_Check(object) && module_is_own(policy, object))
        return true;
    return class_is_own(policy, PyType_Check(object) ? (PyTypeObject *)object : Py_TYPE(object));
}

/* A new reference to a dict, list or tuple with what the digest is made of; NULL if it has none. */
static PyObject *digested_part(const struct policy *policy, PyObject *object)
{
    if (PyDict_Check(object) || is_sequence(object))
        return Py_NewRef(object);
    if (PyAnySet_CheckExact(object))
        return PySequence_List(object);
    if (Py_IS_TYPE(object, &PyDictProxy_Type))
        return mapping_keys(object);
    bool is_instance = !PyType_Check(object) && !PyModule_Check(object);
    return is_instance && class_is_own(policy, Py_TYPE(object)) ? instance_fields(object) : NULL;
}

static uint64_t digest_of_part(const struct policy *policy, PyObject *part, bool has_keys,
                               int depth);

/* A number or a text counts by its type alone, since many differ from run to run. */
static uint64_t digest_of_item(const struct policy *policy, PyObject *item, bool is_key, int depth)
{
    if (object_holds_secret(item))
        return digest_text(0, SIGNATURE_OF_SECRET);
    if (is_key && PyUnicode_CheckExact(item))
        return digest_text(0, cpython_text(item));
    struct signature signature;
    signature_of(item, &signature);
    uint64_t digest = digest_text(digest_text(0, signature.kind), signature.owner);
    digest = digest_text(digest, text_holds_secret(signature.name) ? NULL : signature.name);
    PyObject *part = depth > 0 ? digested_part(policy, item) : NULL;
    if (part)
        digest += digest_of_part(policy, part, Py_IS_TYPE(item, &PyDictProxy_Type), depth);
    Py_XDECREF(part);
    return digest;
}

/* A sum, since the order may be that of a set. What a dictionary holds is not looked into, unless
 * it is small: a namespace has much that changes. */
static uint64_t digest_of_part(const struct policy *policy, PyObject *part, bool has_keys,
                               int depth)
{
    enum { SMALL = 16 };
    Py_ssize_t count = PyDict_Check(part) ? PyDict_Size(part) : Py_SIZE(part);
    uint64_t sum = (uint64_t)count;
    if (count > DIGEST_ITEM_LIMIT)
        return sum;
    depth = count > SMALL ? 0 : depth - 1;
    PyObject *key;
    PyObject *value;
    for (Py_ssize_t at = 0; PyDict_Check(part) && PyDict_Next(part, &at, &key, &value);) {
        uint64_t of_value = digest_of_item(policy, value, false, depth);
        sum += digest_bytes(digest_of_item(policy, key, true, 0), &of_value, sizeof of_value);
    }
    for (Py_ssize_t i = 0; !PyDict_Check(part) && i < count; i++)
        sum += digest_of_item(policy, cpython_item(part, i), has_keys, depth);
    return sum;
}

char *object_signature(const struct policy *policy, PyObject *object)
{
    char *text = signature_text(object);
    if (object_holds_secret(object) || text_holds_secret(text)) {
        free(text);
        return xstrdup(SIGNATURE_OF_SECRET);
    }
    PyObject *part = digested_part(policy, object);
    PyErr_Clear();
    if (!part)
        return text;
    uint64_t sum =
        digest_of_part(policy, part, Py_IS_TYPE(object, &PyDictProxy_Type), DIGEST_DEPTH);
    char *whole = xasprintf("%s #%08" PRIx32, text, (uint32_t)(sum ^ sum >> 32));
    Py_DECREF(part);
    PyErr_Clear();
    free(text);
    return whole;
}

char *object_goal(const struct policy *policy, PyObject *object)
{
    char *goal = goal_name(policy, object);
    if (goal && goal_is_granted(policy, goal))
        xreplace(&goal, NULL);
    return goal;
}

/* `left` counts down, which also ends the search of a container that holds itself. */
static bool is_plain(PyObject *object, int depth, long *left)
{
    enum { DEEPEST = 20 };
    if (--*left < 0 || depth > DEEPEST || object_holds_secret(object))
        return false;
    if (is_atom(object))
        return true;
    if (!is_bare_container(object) || Py_IS_TYPE(object, &PyDictProxy_Type))
        return false;
    PyObject *items = PyDict_Check(object) ? PyDict_Items(object) : PySequence_List(object);
    bool plain = items != NULL;
    for (Py_ssize_t i = 0; plain && i < Py_SIZE(items); i++)
        plain = is_plain(PyList_GetItem(items, i), depth + 1, left);
    Py_XDECREF(items);
    return plain;
}

/* Negative if it is not known. */
static Py_ssize_t arity_of(PyObject *object)
{
    struct native_function native = native_function_of(object);
    if (native.definition) {
        int flags = native.definition->ml_flags;
        return flags & (METH_NOARGS | METH_O) ? !!(flags & METH_O) + !!native.unbound_of : -1;
    }
    PyObject *function = PyFunction_Check(object) ? object
                         : PyMethod_Check(object) ? PyMethod_Function(object)
                         : PyType_Check(object)   ? class_lookup((PyTypeObject *)object, "__init__")
                                                  : class_lookup(Py_TYPE(object), "__call__");
    if (!function || !PyFunction_Check(function))
        return -1;
    PyObject *defaults = PyFunction_GetDefaults(function);
    Py_ssize_t count = FIELD_AT(int, PyFunction_GetCode(function), cpython->code.argument_count) -
                       (defaults ? Py_SIZE(defaults) : 0) - (function != object);
    return count < 0 ? 0 : count;
}

json_t *object_description(const struct policy *policy, PyObject *object)
{
    char *signature = object_signature(policy, object);
    char *goal = object_goal(policy, object);
    json_t *json = json_pack("{so}", "is", json_text(signature));
    long left = PLAIN_ITEM_LIMIT;
    if (goal)
        json_object_set_new(json, "goal", json_text(goal));
    if (PyCallable_Check(object))
        json_object_set_new(json, "callable", json_true());
    if (PyCallable_Check(object) && arity_of(object) >= 0)
        json_object_set_new(json, "arity", json_integer(arity_of(object)));
    if (object_is_own(policy, object))
        json_object_set_new(json, "own", json_true());
    if (is_plain(object, 0, &left))
        json_object_set_new(json, "plain", json_true());
    PyErr_Clear();
    free(goal);
    free(signature);
    return json;
}
