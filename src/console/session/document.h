/* The snippet in the editor, and the file that it belongs to. */
#pragma once

#include "console/edit/editor.h"
#include "model/snippet.h"
#include "policy/policy.h"

/* Zero-initialise it. */
struct document {
    struct editor editor;
    struct editor input; /* the snippet's standard input */
    /* What the editor's LF stands for, if all the file's lines end in CRLF or all in CR; else NULL.
     */
    const char *line_end;
    char *path;  /* absolute; NULL if it has no file */
    char *saved; /* the file's text when it was last read or written; NULL if there was no file, but
                    see starter.h */
    uint64_t loads; /* how often a command has put other text in the editor */

    /* These follow the defence in use; see document_suit. */
    bool is_bytes; /* it is a script's input, so a file is read and written byte for byte */
    bool is_text;  /* it is not Python */
    char *jail;    /* with either of those, the target's file, since it suits no other; or NULL */
};

/* Says what kind of snippet the policy's defence takes. The text stays as it is. */
void document_suit(struct document *document, const struct policy *policy);
/* A file that does not exist yet gives an empty snippet. On failure nothing has changed. */
bool document_open(struct document *document, const char *path, struct error *error);
/* Takes text that belongs to no file. Undo brings the old text back. */
bool document_replace(struct document *document, const char *text, struct error *error);
/* To `path`, or with NULL to its own file, as UTF-8 with the line ends that the file has. Without
 * `force` it overwrites nothing but the text that it last read or wrote there. */
bool document_save(struct document *document, const char *path, bool force, struct error *error);
/* Runs $VISUAL or $EDITOR on the text, and waits. The terminal must be in its normal mode. */
bool document_edit_outside(struct document *document, struct error *error);

/* Appends the bytes that the text stands for, with its file's line ends. */
void document_bytes(const struct document *document, struct buf *out);
/* The text as a snippet, without the ? of a question. The caller frees it, even on failure. */
bool document_snippet(const struct document *document, struct snippet *snippet,
                      struct error *error);
/* Where the ? of a question is in the text; SIZE_MAX if it asks none. */
size_t document_question_mark(const struct document *document);
/* Grows with every change of the text or of the input. */
uint64_t document_revision(const struct document *document);
const char *document_text(const struct document *document) NEVER_NULL;
/* Its file's name, or "snippet". */
const char *document_name(const struct document *document) NEVER_NULL;
bool document_is_blank(const struct document *document);
bool document_is_modified(const struct document *document);
void document_free(struct document *document);

/* Writes any file of the user's, keeping its mode and links to it. Only `force` overwrites. */
bool document_write_file(const char *path, const char *text, bool force, struct error *error);
