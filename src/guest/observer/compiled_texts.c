#include "guest/observer/compiled_texts.h"

#include <sys/stat.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"

#define KEPT 8
#define NAMES_TRIED 32

static struct compiled_text {
    PyObject *bytes;
    PyObject *filename; /* NULL for a tree, whose event does not give one */
    struct snippet_lines lines;
} texts[KEPT];
static size_t count;
static uint64_t digest;

/* With 0 the newest. NULL if there is none. */
static const struct compiled_text *text_before(size_t back)
{
    return back < count && back < KEPT ? &texts[(count - 1 - back) % KEPT] : NULL;
}

/* For `python -`. Only a file can be read again, and its position stays as it is. */
static PyObject *read_standard_input(void)
{
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size > 2 * FILE_INPUT_LIMIT)
        return NULL;
    char *text = xcalloc((size_t)status.st_size + 1, 1);
    PyObject *bytes =
        pread(STDIN_FILENO, text, (size_t)status.st_size, 0) > 0 ? PyBytes_FromString(text) : NULL;
    free(text);
    return bytes;
}

/* A new reference, or NULL. */
static PyObject *read_source(const char *path)
{
    if (strcmp(path, "<stdin>") == 0)
        return read_standard_input();
    struct buf text = {0};
    PyObject *bytes = file_read(path, 2 * FILE_INPUT_LIMIT, &text, IGNORE_ERROR)
                          ? PyBytes_FromString(buf_text(&text))
                          : NULL;
    buf_free(&text);
    return bytes;
}

/* A tree has the lines of the text that it was parsed from. */
static struct compiled_text of_tree(void)
{
    const struct compiled_text *parsed;
    for (size_t back = 0; (parsed = text_before(back)); back++)
        if (parsed->lines.count)
            return (struct compiled_text){Py_NewRef(parsed->bytes), NULL, parsed->lines};
    return (struct compiled_text){0};
}

static struct compiled_text of_text(PyObject *source, PyObject *filename, const char *snippet)
{
    static int resume;
    PyObject *bytes = source == Py_None ? read_source(cpython_text(filename)) : Py_NewRef(source);
    if (!bytes)
        return (struct compiled_text){0};
    struct snippet_lines lines = snippet_lines_find(PyBytes_AsString(bytes), snippet, resume);
    digest = digest_bytes(digest, PyBytes_AsString(bytes), (size_t)Py_SIZE(bytes));
    if (lines.count)
        resume = lines.first + lines.shift + lines.count;
    return (struct compiled_text){bytes, Py_NewRef(filename), lines};
}

struct snippet_lines compiled_texts_add(PyObject *source, PyObject *filename, const char *snippet)
{
    struct compiled_text text =
        source == Py_None || PyBytes_Check(source) ? of_text(source, filename, snippet) : of_tree();
    if (text.bytes) {
        struct compiled_text *slot = &texts[count++ % KEPT];
        Py_XDECREF(slot->bytes);
        Py_XDECREF(slot->filename);
        *slot = text;
    }
    return text.lines;
}

/* The compiler adds names with an underscore, and so do targets that rewrite the tree. A name that
 * is not ASCII may have been normalised from another spelling, and so may any name in such a text.
 */
static bool has_most_names(const char *text, const PyCodeObject *code)
{
    if (!text_is_ascii(text))
        return true;
    PyObject *names = code_names(code);
    int balance = 0;
    for (Py_ssize_t i = 0; i < Py_SIZE(names) && i < NAMES_TRIED; i++) {
        const char *name = cpython_text(PyTuple_GetItem(names, i));
        balance += name[0] == '_' ? 0 : strstr(text, name) ? 1 : -1;
    }
    return balance >= 0;
}

struct snippet_lines compiled_texts_lines(const PyCodeObject *code)
{
    const struct compiled_text *text;
    for (size_t back = 0; (text = text_before(back)); back++)
        if ((!text->filename ||
             strcmp(cpython_text(text->filename), cpython_text(code_filename(code))) == 0) &&
            has_most_names(PyBytes_AsString(text->bytes), code))
            return text->lines;
    return (struct snippet_lines){0};
}

const char *compiled_texts_newest(void)
{
    return count ? PyBytes_AsString(text_before(0)->bytes) : "";
}

uint64_t compiled_texts_digest(void)
{
    return digest;
}
