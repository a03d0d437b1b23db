/* What a Dockerfile would build, as far as it can be told by reading: one image for each stage. */
#pragma once

#include "policy/handout/image_files.h"

struct image {
    char *name; /* of its stage; or NULL */
    json_t *files;
    json_t *variables; /* all that $NAME can name: those of ARG too */
    json_t *env;       /* those that its programs get */
    char *workdir;
    char *python;      /* its version; NULL if that cannot be told */
    char *inner_root;  /* where another whole system was copied to; or NULL */
    bool is_jail;      /* pwn.red/jail */
    bool has_user;     /* its programs do not run as root */
    bool has_owner;    /* some of its files were given to a user to write */
    bool is_read_only; /* whoever the user is */
    struct strlist entrypoint;
    struct strlist cmd;
    bool cmd_is_inherited;
    int start_line; /* of its last CMD or ENTRYPOINT */
};

/* What all the parts of the reading share. Zero-initialise the rest. */
struct image_reading {
    const struct target_files *handout;
    const char *file; /* the Dockerfile's name */
    int line;         /* the one that is being read; 0 for none */
    struct strlist remarks;
    size_t remarks_left_out;
    struct strlist packages;  /* of Python, as pip names them */
    struct strlist consulted; /* files that only the build or a wrapper needs */
    size_t missing;           /* sources of COPY that the handout lacks */
    size_t work;
};

/* An image that is made from another stage's. */
struct image image_inherit(struct image_reading *reading, const struct image *parent);
/* One that a registry has under this reference, such as "python:3.12-slim". */
struct image image_from_registry(const char *reference);
/* Makes a folder of it the root, as chroot does. */
void image_enter(struct image *image, const char *folder);
void image_set_variable(struct image *image, const char *assignment, bool is_exported);
/* Takes "user" or "user:group". */
bool image_user_is_root(const char *user);
void image_free(struct image *image);

/* Tells the user of the line that is being read. */
void image_remark(struct image_reading *reading, const char *format, ...) PRINTF_LIKE(2, 3);
/* Makes a remark if a mode of chmod has a meaning that the cell does not keep. */
void image_check_mode(struct image_reading *reading, const char *mode, const char *path);
/* Counts one more pass over these files. False once the reading has had all the work it is given.
 */
bool image_may_go_on(struct image_reading *reading, const json_t *files);
bool image_work_is_used_up(const struct image_reading *reading);

/* The bytes of a file, as far as its first NUL; NULL if there is none. */
const char *image_bytes_at(const struct image_reading *reading, const json_t *files,
                           const char *path);
/* The same, decoded. NULL too if it is no text, or too long for a script. The caller frees it. */
char *image_text_at(struct image_reading *reading, const json_t *files, const char *path);
void image_reading_free(struct image_reading *reading);
