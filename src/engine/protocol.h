/* What a supervisor and its fork server say to each other, all before any snippet is known.
 *
 *   supervisor            fork server                    child
 *     SETUP        ->     imports the modules
 *                  <-     WARM
 *     CONFINEMENT  ->     forks                    ->    enters its room, Landlock
 *                  <----------------------------------   READY, on a socket of its own
 *     traces it, GO ---------------------------------->  limits, filter, closes the socket
 *
 * FAILURE, with a message, can take the place of any answer. From GO on, the child speaks only in
 * reports (report.h). */
#ifndef ENGINE_PROTOCOL_H
#define ENGINE_PROTOCOL_H

#include <limits.h>

#include "base/decoy.h"
#include "base/file.h"
#include "engine/engine.h"
#include "layers/rlimit/limits.h"

/* The fork server finds its socket here. */
#define SERVER_SOCKET 3
#define PARCEL_LIMIT (64 * MIB)

enum {
    PARCEL_GO,
    PARCEL_BUILT,
    PARCEL_SETUP,
    PARCEL_WARM,
    PARCEL_CONFINEMENT,
    PARCEL_READY,
    PARCEL_FAILURE,
};

/* Followed by the server's filter, then the encoded policy. */
struct setup {
    enum cell_kind cell;
    int landlock_abi;
    bool cold;
    bool single_use;
    size_t filter_size;
    char folder[PATH_MAX]; /* reduced cell: holds the scratch folders */
};

/* The body of WARM: how to find a thread's line in the child's memory, as offsets unless said. */
struct frame_layout {
    uint64_t main_thread;    /* the address of the main thread's state */
    uint64_t filename;       /* the address of the snippet's file name */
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

/* Comes with the child's socket, and is followed by the child's filter. */
struct confinement {
    unsigned off;
    unsigned observe;
    bool network; /* the run could make a socket, so it needs a network of its own */
    bool spare;   /* no snippet is waiting for it */
    struct limits limits;
    char scratch[PATH_MAX];
};

/* The descriptors that come with READY: the reduced cell sends only the streams, and a run without
 * a network no listeners. */
enum room_fd {
    ROOM_STDOUT,
    ROOM_STDERR,
    ROOM_INIT,         /* a pidfd; killing it ends every process of the run */
    ROOM_DECOY_STATUS, /* the decoy process's /proc/PID/status */
    ROOM_DECOY_FOLDER,
    ROOM_FLAG,
    ROOM_TCP,
    ROOM_UDP,
    ROOM_FD_COUNT
};

/* Written into the memory of a child that has reported REPORT_WAITING. */
struct job {
    enum request_mode mode;
    char secret[DECOY_SECRET_LEN + 1]; /* empty where the preamble withholds it */
    size_t len;
    char source[FILE_INPUT_LIMIT + 1];
};

#endif
