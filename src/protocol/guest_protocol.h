/* What a supervisor and its fork server say to each other, all before any snippet is known.
 *
 *   supervisor            fork server                    child
 *     SETUP        ->     imports the modules
 *                  <-     WARM
 *     CONFINEMENT  ->     forks                    ->    namespaces, Landlock
 *                  <----------------------------------   READY, on a socket of its own
 *     traces it, GO ---------------------------------->  limits, filter, closes the socket
 *
 * FAILURE, with a message, can take the place of any answer. From GO on, the child speaks only in
 * notices (notice.h). */
#pragma once

#include <limits.h>

#include "base/file.h"
#include "layers/rlimit/limits.h"
#include "model/decoy.h"
#include "model/result.h"
#include "model/run_settings.h"

/* The ids that a run's processes have in the full cell. */
enum { CELL_USER = 1000, CELL_DECOY_PID = 2, CELL_CHILD_PID = 3 };

/* The fork server finds its socket here. */
#define SERVER_SOCKET 3
#define MESSAGE_LIMIT (64 * MIB)

enum {
    MESSAGE_GO,
    MESSAGE_BUILT,
    MESSAGE_SETUP,
    MESSAGE_WARM,
    MESSAGE_CONFINEMENT,
    MESSAGE_READY,
    MESSAGE_FAILURE,
};

/* Followed by the server's filter, then the encoded policy and each script to preload, with a NUL
 * after each of those. */
struct setup {
    enum cell_kind cell;
    int landlock_abi;
    struct run_settings settings;
    bool single_use;
    size_t filter_size;
    char folder[PATH_MAX]; /* reduced cell: holds the scratch folders */
};

/* The body of WARM: how to find a thread's line in the child's memory, as offsets unless said. */
struct frame_layout {
    uint64_t main_thread; /* the address of the main thread's state */
    uint64_t filename;    /* the address of the snippet's file name */
    uint64_t importer; /* the address of the code that every import of a new module goes through */
    uint64_t at_own_work;    /* the address of a bool: what happens now is the preamble's doing */
    uint64_t thread_id_bias; /* a thread's id, less its thread pointer */
    uint32_t thread_newer;
    uint32_t thread_id;
    uint32_t thread_frame;
    uint32_t cframe_frame; /* a second step to the frame; UINT32_MAX where there is none */
    uint32_t frame_previous;
    uint32_t frame_code;
    uint32_t frame_instruction;
    uint32_t code_filename;
    uint32_t code_first_line;
    uint32_t code_line_table;
    uint32_t code_instructions;
    uint32_t bytes_size;
    uint32_t bytes_data;
};

/* How much time a child has to get ready. */
enum readiness {
    READY_AT_ONCE,   /* a snippet is waiting for it */
    READY_SOON,      /* it is a spare */
    READY_AT_LEISURE /* the same, and orders come with pauses between them */
};

/* Comes with the child's socket and, if it is to have one, its standard input. It is followed by
 * the child's filter. */
struct confinement {
    struct run_settings settings; /* it serves any that settings_share_child with these */
    bool network;      /* the run could make a socket, so it needs a network of its own */
    bool twin_literal; /* a script gets the twin of its secret */
    enum readiness readiness;
    struct limits limits;
    char scratch[PATH_MAX];
};

/* The descriptors that come with READY: the reduced cell sends only the streams, and a run without
 * a network no listeners. */
enum run_fd {
    RUN_FD_STDOUT,
    RUN_FD_STDERR,
    RUN_FD_INIT,         /* a pidfd; killing it ends every process of the run */
    RUN_FD_DECOY_STATUS, /* the decoy process's /proc/PID/status */
    RUN_FD_DECOY_FILES,  /* the first of one for each row of decoy_files */
    RUN_FD_TCP = RUN_FD_DECOY_FILES + DECOY_FILE_COUNT,
    RUN_FD_UDP,
    RUN_FD_COUNT
};

struct target_input {
    struct run_settings settings;
    char flag[DECOY_VALUE_LIMIT + 1]; /* for a script */
    bool is_live;                     /* a script keeps the standard input that it has */
    bool in_fork;    /* an adapter gets the snippet in a new process, and then waits again */
    bool is_control; /* an adapter runs it whatever its check finds */
    bool ran_text;   /* written by the supervisor, once a NOTICE_TEXT_RUN counts */
    int script_line; /* written by the child: the last that its script has come to */
};

/* Written into the memory of a child that has reported NOTICE_WAITING or NOTICE_LOADED. */
struct run_input {
    enum request_mode mode;
    long watch_budget; /* how many instructions may be watched; 0 for no watch */
    bool trace;
    unsigned seed;
    char secret[DECOY_SECRET_LEN + 1]; /* empty where the preamble withholds it */
    struct target_input target;
    size_t len;
    char source[FILE_INPUT_LIMIT + 1];
    /* Last, so that only the modes which have them touch their pages. */
    char question[QUESTION_LIMIT + 1];
    char harmless[QUESTION_LIMIT + 1]; /* what a target's control run was given */
};
