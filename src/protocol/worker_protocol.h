/* What the engine and one worker's supervisor say to each other. The supervisor first sends HOST,
 * then answers each ORDER with exactly one of RESULT, ERROR, LOST and CANCELLED, and each PING with
 * ALIVE. An order that asks for them gets any number of INTERIM before its answer. */
#pragma once

#include "model/result.h"
#include "model/run_settings.h"
#include "policy/policy.h"

/* The open files with which a supervisor can follow a run, if it keeps no spare child. */
#define WORKER_LEAST_FILES 64
#define SITE_LIMIT 8

/* What a worker is for. With no policy it only builds a cell, sends HOST and ends. */
struct worker_plan {
    struct policy *policy;
    struct run_settings settings; /* of its first order; see settings_share_server */
    struct buf preloads;          /* from preload_read_scripts; only the supervisor may read it */
    enum cell_kind cell;
    struct strlist sites; /* borrowed */
    int landlock_abi;     /* after any cap */
    unsigned open_files;  /* that it may have; at least WORKER_LEAST_FILES */
    bool single_use;
};

/* What this host gives the engine. */
struct engine_host {
    enum cell_kind cell;
    struct error why_reduced; /* why the full cell is not in use; empty if it is */
    int landlock_abi;         /* in use, after any cap; 0 if the kernel has none */
    bool runs_as_root;        /* it was started as root, and cannot change user */
};

enum {
    TO_WORKER_ORDER,
    TO_WORKER_CANCEL, /* ignored if the answer has been sent */
    TO_WORKER_PING,
};

enum {
    FROM_WORKER_HOST,    /* a struct engine_host */
    FROM_WORKER_RESULT,  /* from result_pack */
    FROM_WORKER_ERROR,   /* a message; the worker goes on */
    FROM_WORKER_INTERIM, /* from result_pack: see supervisor/interim.h */
    FROM_WORKER_CANCELLED,
    FROM_WORKER_ALIVE,
    FROM_WORKER_LOST,  /* a message: one of its processes was killed or is stuck; it ends */
    FROM_WORKER_FATAL, /* a message: it cannot work on this host, and ends */
};

#define PIPED_STREAM_COUNT 3

/* Followed by the snippet's text, or by why it is not text; by its packed input; and by its
 * question. A piped one comes with its streams. */
struct order {
    enum request_mode mode;
    struct run_settings settings; /* resolved */
    size_t input_size;
    size_t question_size;
    const char *question;     /* these two are the supervisor's to set, on receipt */
    const int *piped_streams; /* or NULL */
    bool undecodable;
    bool wants_interim;
    bool after_pause; /* the next is likely to leave time to prepare for it */
    int problem_line;
    int lines_left_out; /* a target does not get a case's header */
};
