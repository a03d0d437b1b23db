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

static unsigned secrets_in_bytes(const char *bytes, size_t len)
{
    unsigned found = 0;
    for (size_t i = 0; i < SOUGHT_SECRET_COUNT; i++)
        if (secrets[i].len && len >= secrets[i].len &&
            memmem(bytes, len, secrets[i].start, secrets[i].len))
            found |= 1U << i;
    return found;
}

bool text_holds_secret(const char *text)
{
    return secrets_in_bytes(text, strlen(text));
}

unsigned secrets_in_object(PyObject *object)
{
    if (PyBytes_Check(object))
        return secrets_in_bytes(PyBytes_AsString(object), (size_t)Py_SIZE(object));
    if (PyByteArray_CheckExact(object))
        return secrets_in_bytes(PyByteArray_AsString(object), (size_t)Py_SIZE(object));
    if (!PyUnicode_Check(object))
        return 0;
    Py_ssize_t len;
    const char *text = PyUnicode_AsUTF8AndSize(object, &len);
    PyErr_Clear();
    return text ? secrets_in_bytes(text, (size_t)len) : 0;
}

bool object_holds_secret(PyObject *object)
{
    return secrets_in_object(object) != 0;
}
