/* What a confined child tells its supervisor.
 *
 * It makes a harmless system call with a mark and an address in its registers. The filter stops it
 * there, and the supervisor reads the report from its memory. No descriptor is involved, so Python
 * code can neither close the channel nor write to it. Native code could, so the supervisor believes
 * only what fits the phase that the run is in. */
#ifndef ENGINE_REPORT_H
#define ENGINE_REPORT_H

#include <stdint.h>
#include <sys/syscall.h>

#include "base/event.h"

#define REPORT_CALL SYS_getppid
#define REPORT_MARK 0x6761756e746c6574ULL
#define REPORT_TEXT_LIMIT (2 * MIB)
#define REPORT_DETAIL_LIMIT 1000

enum phase { PHASE_PREPARING, PHASE_WAITING, PHASE_CHECKING, PHASE_EXECUTING, PHASE_ANSWERING };

enum report_kind {
    REPORT_WAITING,   /* confined; the call's fourth argument is where the job goes */
    REPORT_FINDING,   /* of the ast layer */
    REPORT_INVALID,   /* the last: not valid Python */
    REPORT_CHECKED,   /* the last: nothing is to be executed */
    REPORT_EXECUTING, /* the snippet's code comes next */
    REPORT_REFUSAL,   /* of the preamble */
    REPORT_ANSWER,    /* the last: for the modes that ask a question */
    REPORT_FAILURE,   /* the last: Gauntlet could not do its job */
    REPORT_KIND_COUNT
};

/* As it lies in memory, followed by its text. */
struct report_header {
    uint32_t kind;
    uint32_t rule;
    uint32_t action;
    int32_t line;
    int32_t column;
};

struct report {
    enum report_kind kind;
    struct event event; /* for every kind, `detail` is the text, as valid UTF-8 */
};

/* False if the bytes are malformed or out of turn. Otherwise the caller frees `event.detail`. */
bool report_decode(const void *bytes, size_t len, enum phase phase, struct report *report);

/* The child's side. `event` and `text` may be NULL. */
void report_send(enum report_kind kind, const struct event *event, const char *text);
/* Returns once the supervisor has filled in the job. */
void report_waiting(void *job);

#endif
