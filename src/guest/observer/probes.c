/* A snippet can steer an import: `antigravity` starts whatever $BROWSER names. So each word of the
 * command must be written in the code of the libraries that are running it. */
#include "guest/observer/probes.h"

#include "base/text.h"
#include "guest/observer/call_stack.h"
#include "protocol/notice.h"

/* It could name another program for the same words, or load code into it. */
static bool environment_is_snippets;

static bool has_word(const char *text, const char *word, size_t len, bool must_lead)
{
    for (const char *at = text; *at; at += strspn(at, " ")) {
        size_t own = strcspn(at, " ");
        if (own == len && memcmp(at, word, len) == 0)
            return true;
        if (must_lead)
            break;
        at += own;
    }
    return false;
}

static bool is_among(PyObject *constants, const char *word, size_t len, bool must_lead)
{
    for (Py_ssize_t i = 0; i < Py_SIZE(constants); i++) {
        PyObject *item = PyTuple_GetItem(constants, i);
        if (PyTuple_Check(item) ? is_among(item, word, len, must_lead)
                                : has_word(cpython_text(item), word, len, must_lead))
            return true;
    }
    return false;
}

/* subprocess spells a shell for whoever asks. */
static bool is_written(const char *word, size_t len, bool is_program)
{
    const PyFrameObject *importer = call_stack_importer();
    for (PyFrameObject *frame = PyEval_GetFrame(); frame != importer; frame = frame_caller(frame)) {
        const PyCodeObject *code = frame_code(frame);
        if (!text_ends_with(cpython_text(code_filename(code)), "/subprocess.py") &&
            is_among(code_constants(code), word, len, is_program))
            return true;
    }
    return false;
}

static const char *text_of(PyObject *word)
{
    return PyBytes_Check(word)     ? PyBytes_AsString(word)
           : PyUnicode_Check(word) ? cpython_text(word)
                                   : "";
}

static bool are_written(const char *words, bool starts_with_program)
{
    for (const char *at = words; *at; at += strspn(at, " ")) {
        size_t len = strcspn(at, " ");
        if (!is_written(at, len, starts_with_program && at == words))
            return false;
        at += len;
    }
    return *words;
}

static bool is_librarys_choice(PyObject *command)
{
    if (!PyList_Check(command) && !PyTuple_Check(command))
        return are_written(text_of(command), true);
    Py_ssize_t count = Py_SIZE(command);
    if (count == 3 && !strcmp(text_of(cpython_item(command, 0)), "/bin/sh") &&
        !strcmp(text_of(cpython_item(command, 1)), "-c"))
        return are_written(text_of(cpython_item(command, 2)), true);
    for (Py_ssize_t i = 0; i < count; i++)
        if (!are_written(text_of(cpython_item(command, i)), i == 0))
            return false;
    return count > 0;
}

bool probe_starts_with(const char *event, PyObject *args)
{
    static const char *const with_vector[] = {"subprocess.Popen", "os.posix_spawn",
                                              "_posixsubprocess.fork_exec"};
    Py_ssize_t at = strcmp(event, "os.system") == 0                               ? 0
                    : text_index(event, with_vector, ARRAY_LEN(with_vector)) >= 0 ? 1
                                                                                  : -1;
    return at >= 0 && at < Py_SIZE(args) && !environment_is_snippets && call_stack_importer() &&
           is_librarys_choice(PyTuple_GetItem(args, at));
}

void probes_hear(const char *event, PyObject *args)
{
    if (event[0] != 'o' && event[0] != 's')
        return;
    if (strcmp(event, "os.putenv") == 0)
        environment_is_snippets |= !call_stack_importer();
    else if ((event[1] == 'u' || event[1] == 's') && probe_starts_with(event, args))
        notice_send(NOTICE_PROBE, NULL, NULL);
}
