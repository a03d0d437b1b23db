#include "guest/observer/call_stack.h"

#include "base/file.h"
#include "base/text.h"
#include "guest/observer/observer.h"
#include "guest/observer/tree_walkers.h"
#include "layers/landlock/grants.h"

static struct strlist installed_folders;

void call_stack_prepare(const struct places *places)
{
    python_folders(places, &installed_folders);
}

bool file_is_installed(const char *file)
{
    for (size_t i = 0; i < installed_folders.count; i++)
        if (path_is_within(file, installed_folders.items[i]))
            return !strstr(file, "/../");
    return text_starts_with(file, "<frozen ");
}

bool code_is_installed(const PyCodeObject *code)
{
    return file_is_installed(cpython_text(code_filename(code)));
}

bool frame_is_importers(PyFrameObject *frame)
{
    return text_starts_with(cpython_text(code_filename(frame_code(frame))), "<frozen importlib.");
}

PyFrameObject *call_stack_importer(void)
{
    PyFrameObject *frame = PyEval_GetFrame();
    for (; frame && code_is_installed(frame_code(frame)); frame = frame_caller(frame))
        if (frame_is_importers(frame))
            return frame;
    return NULL;
}

bool call_stack_shows_traceback(void)
{
    for (PyFrameObject *frame = PyEval_GetFrame(); frame; frame = frame_caller(frame)) {
        const char *file = cpython_text(code_filename(frame_code(frame)));
        if (text_among(basename(file), "traceback.py linecache.py") && file_is_installed(file))
            return true;
    }
    return false;
}

bool call_stack_is_installed_since(const PyFrameObject *base)
{
    PyFrameObject *frame = PyEval_GetFrame();
    while (frame && frame != base && code_is_installed(frame_code(frame)))
        frame = frame_caller(frame);
    return frame == base;
}

static const struct text_mark *mark_of(PyFrameObject *frame)
{
    return map_find_text(&observer_map, (uint64_t)code_filename(frame_code(frame)));
}

bool frame_is_snippets(PyFrameObject *frame)
{
    const struct text_mark *mark = mark_of(frame);
    return !mark || !mark->lines.is_wrapped ||
           snippet_lines_cover(&mark->lines, PyFrame_GetLineNumber(frame));
}

/* Code in which the snippet was not found may be the target's way to it. */
bool call_stack_runs_snippet(void)
{
    for (PyFrameObject *frame = PyEval_GetFrame(); frame; frame = frame_caller(frame))
        if (mark_of(frame) && mark_of(frame)->lines.count && frame_is_snippets(frame))
            return true;
    return false;
}

bool call_stack_runs_text(void)
{
    for (PyFrameObject *frame = PyEval_GetFrame(); frame; frame = frame_caller(frame))
        if (mark_of(frame))
            return true;
    return false;
}

int record_snippet_line(const void *record, int offset)
{
    PyCodeObject *code = record_code(record);
    const struct text_mark *mark = map_find_text(&observer_map, (uint64_t)code_filename(code));
    const struct node_mark *node = mark ? NULL : record_node(record);
    return mark   ? snippet_lines_number(&mark->lines, PyCode_Addr2Line(code, offset))
           : node ? node->line
                  : 0;
}

int call_stack_line(void)
{
    int line = 0;
    for (void *record = record_innermost(); record && !line; record = record_caller(record))
        line = record_code(record) ? record_snippet_line(record, record_offset(record)) : 0;
    return line;
}
