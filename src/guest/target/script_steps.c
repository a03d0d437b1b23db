#include "guest/target/script_steps.h"

#include "base/text.h"
#include "guest/cpython/operations.h"
#include "guest/cpython/stops.h"
#include "guest/observer/call_stack.h"
#include "model/jail_traits.h"
#include "policy/target/target_paths.h"

/* Where stops slow all code, they end after so many lines have followed an execution, until the
 * next prompt. So a snippet that computes is not held up. */
#define LINES_AFTER_EXECUTION 20000
#define INSTRUCTION_LIMIT 200000

static const struct policy *jail;
static const struct run_input *given;
static struct script_trail *trail;
static PyObject *filenames[TRAIL_FILE_LIMIT];
static uint16_t file_count;
static bool has_later_lines;
static bool met_end;
static long lines_left = LONG_MAX;

/* A point in a frame that is running. */
struct moment {
    const void *record;
    int offset;
};

static struct moment latest_compile;

/* The exception that is on its way up the stack. */
static struct {
    const PyObject *error;
    int depth;
    bool has_arrived;
    struct trail_exception noted;
} rising;

struct trail_place script_steps_place(const PyCodeObject *code, int line)
{
    for (uint16_t file = 0; file < file_count; file++)
        if (filenames[file] == code_filename(code) && line > 0 && line <= UINT16_MAX)
            return (struct trail_place){file, (uint16_t)line};
    return (struct trail_place){0};
}

static struct trail_place place_of(PyFrameObject *frame)
{
    PyCodeObject *code = frame_code(frame);
    bool is_scripts = script_steps_place(code, 1).line;
    return script_steps_place(code, is_scripts ? PyFrame_GetLineNumber(frame) : 0);
}

static struct trail_visit *visit(PyFrameObject *frame)
{
    struct trail_place place = place_of(frame);
    struct trail_visit *slot = place.line ? &trail->visits[trail_slot(place)] : NULL;
    if (slot && trail->slots_used <= trail_slot(place))
        trail->slots_used = trail_slot(place) + 1;
    if (slot && (slot->place.line != place.line || slot->place.file != place.file))
        *slot = (struct trail_visit){.place = place, .first = trail->tick + 1};
    return slot;
}

static enum operation operation_in(PyFrameObject *frame)
{
    PyObject *bytes = PyObject_GetAttrString((PyObject *)frame_code(frame), "co_code");
    int offset = record_offset(frame_record(frame));
    const unsigned char *units = bytes ? (unsigned char *)PyBytes_AsString(bytes) : NULL;
    enum operation operation =
        units && offset >= 0 && offset < Py_SIZE(bytes) ? operation_of(units[offset]) : OP_OTHER;
    Py_XDECREF(bytes);
    PyErr_Clear();
    return operation;
}

static void note_instruction(PyFrameObject *frame, PyObject *unused)
{
    static long count;
    (void)unused;
    enum operation operation = operation_in(frame);
    struct trail_visit *slot =
        operation == OP_STORE || operation == OP_POP_TOP ? visit(frame) : NULL;
    if (slot)
        slot->acted = trail->tick;
    if (++count == INSTRUCTION_LIMIT)
        stops_listen(STOP_DETAIL, NULL);
}

void script_steps_end(void)
{
    stops_listen(STOP_DETAIL, NULL);
    stops_listen(STOP_LINE, NULL);
    stops_listen(STOP_RAISE, NULL);
}

static void note_line(PyFrameObject *frame, PyObject *unused)
{
    (void)unused;
    struct trail_visit *slot = visit(frame);
    if (slot)
        slot->latest = ++trail->tick;
    if (--lines_left == 0)
        script_steps_end();
}

static int32_t number_in(PyObject *error, const char *attribute)
{
    PyObject *value = PyObject_GetAttrString(error, attribute);
    long number = value && PyLong_Check(value) ? PyLong_AsLong(value) : 0;
    Py_XDECREF(value);
    PyErr_Clear();
    return number > 0 && number <= INT32_MAX ? (int32_t)number : 0;
}

/* It reads the first argument, since str() could run the snippet's code. */
static void describe(struct trail_exception *noted, PyObject *error, bool with_class)
{
    PyObject *arguments = PyObject_GetAttrString(error, "args");
    bool has_one = arguments && PyTuple_Check(arguments) && Py_SIZE(arguments) > 0;
    snprintf(noted->text, sizeof noted->text, "%s%s%s", with_class ? type_name(Py_TYPE(error)) : "",
             with_class && has_one ? ": " : "",
             has_one ? cpython_text(PyTuple_GetItem(arguments, 0)) : "");
    Py_XDECREF(arguments);
    PyErr_Clear();
}

/* A library's plain ValueError may be its refusal, and the snippet's classes may have any name. */
static enum raised_kind kind_of(PyFrameObject *frame, PyObject *error)
{
    static const char of_decoders[] = "binascii.Error Error JSONDecodeError UnicodeDecodeError";
    static const char of_built_ins[] = "ValueError SyntaxError UnpicklingError EOFError";
    const char *name = type_name(Py_TYPE(error));
    bool is_built_ins = rising.noted.began_there && !rising.noted.is_deliberate;
    bool is_decoders = is_built_ins || code_is_installed(frame_code(frame));
    if (!(is_built_ins && text_among(name, of_built_ins)) &&
        !(is_decoders && text_among(name, of_decoders)) &&
        (PyObject *)Py_TYPE(error) != PyExc_EOFError)
        return RAISED_OTHER;
    describe(&rising.noted, error, true);
    return strstr(rising.noted.text, "EOF when reading") ? RAISED_END_OF_INPUT : RAISED_UNPARSED;
}

/* A script may have compiled a text that it made from the input, with other lines and columns. */
static bool quotes_the_input(PyObject *error)
{
    PyObject *line = PyObject_GetAttrString(error, "text");
    const char *text = line && PyUnicode_Check(line) ? cpython_text(line) : NULL;
    bool quotes = text && memmem(given->source, given->len, text, strcspn(text, "\n"));
    Py_XDECREF(line);
    PyErr_Clear();
    return quotes;
}

static bool is_at(PyFrameObject *frame, struct moment moment)
{
    return frame_record(frame) == moment.record && record_offset(moment.record) == moment.offset;
}

static void note_new_exception(PyFrameObject *frame, PyObject *error)
{
    struct trail_exception *noted = &rising.noted;
    *noted = (struct trail_exception){.began_there = place_of(frame).line,
                                      .is_deliberate = operation_in(frame) == OP_RAISE};
    noted->kind = kind_of(frame, error);
    met_end |= noted->kind == RAISED_END_OF_INPUT;
    rising.error = error;
    rising.has_arrived = false;
    bool is_syntax = PyErr_GivenExceptionMatches(error, PyExc_SyntaxError);
    bool is_too_deep = text_among(type_name(Py_TYPE(error)), "MemoryError RecursionError");
    if (!is_at(frame, latest_compile) || (!is_syntax && !is_too_deep))
        return;
    bool has_place = quotes_the_input(error);
    trail->syntax_error =
        (struct trail_exception){.tick = ++trail->tick,
                                 .line = has_place ? number_in(error, "lineno") : 0,
                                 .column = has_place ? number_in(error, "offset") : 0};
    describe(&trail->syntax_error, error, !is_syntax);
}

static int depth_of_stack(void)
{
    int depth = 0;
    for (const void *record = record_innermost(); record; record = record_caller(record))
        depth++;
    return depth;
}

/* What a module beside the script raises and catches again is its own affair. */
static void note_exception(PyFrameObject *frame, PyObject *error)
{
    if (!error || !PyExceptionInstance_Check(error) ||
        PyErr_GivenExceptionMatches(error, PyExc_StopIteration) ||
        PyErr_GivenExceptionMatches(error, PyExc_GeneratorExit))
        return;
    int depth = depth_of_stack();
    if (error != rising.error || depth >= rising.depth)
        note_new_exception(frame, error);
    rising.depth = depth;
    struct trail_place place = place_of(frame);
    if (!rising.noted.place.line)
        rising.noted.place = place;
    if (!place.line || place.file != 0 || rising.has_arrived)
        return;
    rising.has_arrived = true;
    rising.noted.tick = ++trail->tick;
    *(PyErr_GivenExceptionMatches(error, PyExc_SystemExit) ? &trail->exited : &trail->raised) =
        rising.noted;
}

static bool listen_for_steps(void)
{
    lines_left = LONG_MAX;
    return stops_listen(STOP_LINE, note_line) && stops_listen(STOP_RAISE, note_exception);
}

void script_steps_note_execution(void)
{
    trail->latest_execution = ++trail->tick;
    if (!trail->first_execution)
        trail->first_execution = trail->tick;
    if (!has_later_lines && stops_slow_all_code())
        script_steps_end();
    else if (stops_slow_all_code() && lines_left > LINES_AFTER_EXECUTION)
        lines_left = LINES_AFTER_EXECUTION;
}

static void place_stops(PyCodeObject *code, enum stop kind)
{
    stops_place(kind, code);
    PyObject *constants = code_constants(code);
    for (Py_ssize_t i = 0; i < Py_SIZE(constants); i++)
        if (PyCode_Check(PyTuple_GetItem(constants, i)))
            place_stops((PyCodeObject *)PyTuple_GetItem(constants, i), kind);
}

static void follow_file(PyCodeObject *code, enum stop kind)
{
    const char *name = target_name_at(jail->rules.target, cpython_text(code_filename(code)));
    if (file_count == TRAIL_FILE_LIMIT)
        return;
    snprintf(trail->files[file_count], TRAIL_NAME_LIMIT, "%s", name);
    filenames[file_count++] = Py_NewRef(code_filename(code));
    place_stops(code, kind);
}

static void hear_of_code(PyCodeObject *code, PyFrameObject *frame)
{
    bool is_module = frame && frame_is_importers(frame);
    if (is_module && policy_owns_path(jail, cpython_text(code_filename(code))))
        follow_file(code, STOP_LINE);
    else if (trail->first_execution && frame && place_of(frame).line)
        script_steps_note_execution();
}

static int hear(const char *event, PyObject *args, void *unused)
{
    (void)unused;
    PyFrameObject *frame =
        text_among(event, "exec compile builtins.input") ? PyEval_GetFrame() : NULL;
    trail->took_global |= strcmp(event, "pickle.find_class") == 0;
    if (!frame)
        return 0;
    if (strcmp(event, "builtins.input") == 0) {
        if (has_later_lines && listen_for_steps() && place_of(frame).line)
            note_line(frame, NULL);
    } else if (strcmp(event, "compile") == 0) {
        bool is_scripts = !trail->took_global && !call_stack_runs_text() &&
                          !call_stack_importer() && !call_stack_shows_traceback();
        latest_compile = (struct moment){is_scripts ? frame_record(frame) : NULL,
                                         record_offset(frame_record(frame))};
    } else if (Py_SIZE(args) == 1 && PyCode_Check(PyTuple_GetItem(args, 0))) {
        hear_of_code((PyCodeObject *)PyTuple_GetItem(args, 0), frame);
    }
    PyErr_Clear();
    return 0;
}

static bool has_quiet_body(const char *path)
{
    struct buf bytes = {0};
    file_read(path, OUTLINE_TEXT_LIMIT, &bytes, IGNORE_ERROR);
    struct outline *outline = outline_of_bytes(path, &bytes);
    bool has = false;
    jail_traits_mark(outline, false);
    for (size_t i = 0; i < outline->count; i++)
        has |= statement_is_quiet_body(&outline->statements[i]);
    outline_free(outline);
    buf_free(&bytes);
    return has;
}

bool script_steps_prepare(const struct policy *policy, struct run_input *input, PyObject *code)
{
    jail = policy;
    given = input;
    trail = &input->trail;
    bool is_detailed = has_quiet_body(cpython_text(code_filename((PyCodeObject *)code)));
    if (listen_for_steps() && is_detailed)
        stops_listen(STOP_DETAIL, note_instruction);
    follow_file((PyCodeObject *)code, is_detailed ? STOP_DETAIL : STOP_LINE);
    stops_place(STOP_RAISE, NULL);
    return PySys_AddAuditHook(hear, NULL) == 0;
}

void script_steps_begin(void)
{
    const char *end = memchr(given->source, '\n', given->len);
    has_later_lines = given->target.is_piped || (end && end + 1 < given->source + given->len);
    met_end = false;
}

bool script_steps_met_end(void)
{
    return met_end;
}
