#include "guest/observer/escaped_exceptions.h"

#include "guest/observer/call_stack.h"

/* The same in every version. */
enum { TYPE_DEALLOCATOR = 48, TRACEBACK_NEXT = 16, TRACEBACK_FRAME = 24, TRACEBACK_OFFSET = 32 };
#define DEALLOCATOR FIELD_AT(destructor, &PyTraceBack_Type, TYPE_DEALLOCATOR)

static destructor usual;
static int latest;

static int line_of(PyObject *traceback)
{
    PyFrameObject *frame = FIELD_AT(PyFrameObject *, traceback, TRACEBACK_FRAME);
    int offset = FIELD_AT(int, traceback, TRACEBACK_OFFSET);
    return frame && frame_code(frame) && offset >= 0
               ? record_snippet_line(frame_record(frame), offset)
               : 0;
}

void traceback_each_line(PyObject *traceback, void (*visit)(PyCodeObject *code, int line))
{
    for (PyObject *entry = traceback; entry; entry = FIELD_AT(PyObject *, entry, TRACEBACK_NEXT)) {
        PyCodeObject *code = frame_code(FIELD_AT(PyFrameObject *, entry, TRACEBACK_FRAME));
        visit(code, PyCode_Addr2Line(code, FIELD_AT(int, entry, TRACEBACK_OFFSET)));
    }
}

void traceback_each_frame(PyObject *traceback,
                          void (*visit)(PyFrameObject *frame, int offset, void *context),
                          void *context)
{
    for (PyObject *entry = traceback; entry; entry = FIELD_AT(PyObject *, entry, TRACEBACK_NEXT))
        visit(FIELD_AT(PyFrameObject *, entry, TRACEBACK_FRAME),
              FIELD_AT(int, entry, TRACEBACK_OFFSET), context);
}

void escaped_exception_note(PyObject *traceback)
{
    for (PyObject *entry = traceback; entry; entry = FIELD_AT(PyObject *, entry, TRACEBACK_NEXT)) {
        int line = line_of(entry);
        latest = line ? line : latest;
    }
}

/* A traceback starts at the frame that caught the exception. That may be a library's, which the
 * snippet has called. Nothing here may allocate, since a collection would find the dying object. */
static void deallocate(PyObject *traceback)
{
    if (!line_of(traceback) && !call_stack_line())
        escaped_exception_note(traceback);
    /* It guards against a long chain only while it finds itself there. */
    DEALLOCATOR = usual;
    usual(traceback);
    DEALLOCATOR = deallocate;
}

void escaped_exceptions_follow(void)
{
    usual = DEALLOCATOR;
    DEALLOCATOR = deallocate;
}

int escaped_exception_line(void)
{
    return latest;
}

void escaped_exception_release(PyObject *error)
{
    int kept = latest;
    Py_XDECREF(error);
    latest = kept;
}
