/* The files of a container image, as far as they come from the handout: a JSON object with an entry
 * for each absolute path. Each function takes paths that image_path has made. */
#pragma once

#include <jansson.h>

#include "policy/target/target_files.h"

enum image_file_kind {
    IMAGE_NOTHING,
    IMAGE_FOLDER,
    IMAGE_COPIED,   /* its text is the name of a file of the handout */
    IMAGE_WRITTEN,  /* its text is what it holds */
    IMAGE_WITHHELD, /* its text is the name of a flag's file that the handout lacks */
};

struct image_file {
    enum image_file_kind kind;
    const char *text; /* borrowed from the entry */
};

enum image_copy_style {
    COPY_CONTENTS, /* as COPY does: of a folder, what it holds */
    COPY_WHOLE,    /* as cp -r does: a folder goes into one that is there */
    COPY_MOVE,     /* as mv does */
};

/* The absolute path that `path` has from `folder`, without "." and "..". One that is too long for
 * a target is cut off, and still too long. The caller frees it. */
char *image_path(const char *folder, const char *path);

struct image_file image_file_at(const json_t *files, const char *path);
/* Makes the folders that lead to it too. */
void image_file_put(json_t *files, const char *path, enum image_file_kind kind, const char *text);
/* The paths of all that are no folders, sorted. The caller frees the list. */
struct strlist image_files_list(json_t *files);
/* The paths that a shell's pattern matches, sorted. The caller frees the list. */
struct strlist image_files_match(const json_t *files, const char *pattern);
void image_files_remove(json_t *files, const char *path);
/* With `into`, the destination is a folder even if there is none yet. */
void image_files_copy(json_t *from, const char *source, json_t *to, const char *destination,
                      bool into, enum image_copy_style style);

/* A new object with the files under `folder`, as they are once that is the root. */
json_t *image_files_under(json_t *files, const char *folder);
/* A new object with all of a handout's files, from the root. */
json_t *image_files_of(const struct target_files *handout);
