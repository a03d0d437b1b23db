/* What a confined child tells its supervisor.
 *
 * It makes a harmless system call with a mark and an address in its registers. The filter stops it
 * there, and the supervisor reads the notice from its memory. No descriptor is involved, so Python
 * code can neither close the channel nor write to it. Native code could, so the supervisor believes
 * only what fits the phase that the run is in.
 *
 * A target may load a filter that forbids that call, so under one a breakpoint takes its place. */
#pragma once

#include <stdint.h>
#include <sys/syscall.h>

#include "model/event.h"
#include "model/trace.h"

#define NOTICE_CALL SYS_getppid
#define NOTICE_MARK 0x6761756e746c6574ULL
#define NOTICE_TEXT_LIMIT (2 * MIB)
#define NOTICE_DETAIL_LIMIT 1000

enum phase {
    PHASE_PREPARING,
    PHASE_WAITING,
    PHASE_CHECKING,
    PHASE_EXECUTING,
    PHASE_ANSWERING,
    PHASE_LOADING, /* a target is being loaded */
    PHASE_HANDING, /* a target has the snippet */
};

enum notice_kind {
    NOTICE_WAITING,   /* confined; the call's fourth argument is where the input goes */
    NOTICE_FINDING,   /* of the ast layer */
    NOTICE_INVALID,   /* the last: not valid Python */
    NOTICE_CHECKED,   /* the last: nothing is to be executed */
    NOTICE_EXECUTING, /* the snippet's code comes next */
    NOTICE_REFUSAL,   /* of the preamble */
    NOTICE_ANSWER,    /* for the modes that ask a question; the last, but in MODE_EXPLORE */
    NOTICE_FAILURE,   /* the last: Gauntlet could not do its job */
    NOTICE_STEP,      /* of a watched snippet */
    NOTICE_PROBE,     /* the next process that this thread starts is a library's probe */
    NOTICE_LOADED,    /* a target waits for a snippet; `column` says whether it has a check */
    NOTICE_TEXT_RUN,  /* a script is about to execute code made from text */
    NOTICE_TRACEBACK, /* under a target: an exception is about to be shown, or has left the snippet
                         at `line` */
    NOTICE_JOINED, /* from a Python that a target has started; as NOTICE_WAITING, with its input */
    NOTICE_SNIPPET_RUN,  /* such a Python is about to execute lines of the snippet */
    NOTICE_HOOK_REFUSED, /* a script's audit hook has raised an exception; its trail says where */
    NOTICE_LET_OUT, /* an exception of the class in the text has left an adapter's `run`; `column`
 is 0 for an ordinary error, and otherwise stands for its traceback */
    NOTICE_KIND_COUNT
};

/* As it lies in memory, followed by its text. */
struct notice_header {
    uint32_t kind;
    uint32_t rule;
    uint32_t action;
    int32_t line;
    int32_t column;
    uint32_t step; /* a trace_kind */
    uint32_t count;
};

struct notice {
    enum notice_kind kind;
    struct event event; /* for every kind, `detail` is the text, as valid UTF-8 */
    enum trace_kind step;
};

/* False if the bytes are malformed or out of turn. Otherwise the caller frees `event.detail`. */
bool notice_decode(const void *bytes, size_t len, enum phase phase, struct notice *notice);

/* The child's side. `event` and `text` may be NULL. */
void notice_send(enum notice_kind kind, const struct event *event, const char *text);
void notice_send_step(const struct trace_entry *step);
/* From now on, notices go by breakpoint. */
void notice_use_breakpoint(void);
/* For NOTICE_WAITING and NOTICE_JOINED. Returns once the supervisor has filled in the input. */
void notice_await_input(enum notice_kind kind, void *input);
