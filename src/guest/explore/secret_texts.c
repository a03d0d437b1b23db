#include "guest/explore/secret_texts.h"

static struct {
    const char *start;
    size_t len;
} secrets[SOUGHT_SECRET_COUNT];

void secret_texts_prepare(const struct run_input *input)
{
    for (size_t i = 0; i < SOUGHT_SECRET_COUNT; i++) {
        secrets[i].start = input->sought[i];
        secrets[i].len = strlen(input->sought[i]);
        size_t len = secrets[i].len;
        size_t offset = secret_body(input->sought[i], &len);
        /* A short word in the braces would be in many a text by chance. */
        if (len >= DECOY_LEAST_DIGITS) {
            secrets[i].start += offset;
            secrets[i].len = len;
        }
    }
}

static bool bytes_hold_secret(const char *bytes, size_t len)
{
    for (size_t i = 0; i < SOUGHT_SECRET_COUNT; i++)
        if (secrets[i].len && len >= secrets[i].len &&
            memmem(bytes, len, secrets[i].start, secrets[i].len))
            return true;
    return false;
}

bool text_holds_secret(const char *text)
{
    return bytes_hold_secret(text, strlen(text));
}

bool object_holds_secret(PyObject *object)
{
    if (PyBytes_Check(object))
        return bytes_hold_secret(PyBytes_AsString(object), (size_t)Py_SIZE(object));
    if (PyByteArray_CheckExact(object))
        return bytes_hold_secret(PyByteArray_AsString(object), (size_t)Py_SIZE(object));
    if (!PyUnicode_Check(object))
        return false;
    Py_ssize_t len;
    const char *text = PyUnicode_AsUTF8AndSize(object, &len);
    PyErr_Clear();
    return text && bytes_hold_secret(text, (size_t)len);
}
