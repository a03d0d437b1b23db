/* What the keys do to an editor. */
#pragma once

#include "console/edit/editor.h"

enum motion {
    MOTION_LEFT,
    MOTION_RIGHT,
    MOTION_UP,
    MOTION_DOWN,
    MOTION_WORD_LEFT,
    MOTION_WORD_RIGHT,
    MOTION_HOME,
    MOTION_END,
    MOTION_PAGE_UP,
    MOTION_PAGE_DOWN,
    MOTION_TOP,
    MOTION_BOTTOM,
    MOTION_COUNT
};

enum edit {
    EDIT_NEWLINE,
    EDIT_BACKSPACE,
    EDIT_DELETE,
    EDIT_INDENT,
    EDIT_DEDENT,
    EDIT_COMMENT,
    EDIT_TRANSPOSE,
    EDIT_SELECT,
    EDIT_COPY,
    EDIT_CUT, /* the selection, or else the word before the cursor */
    EDIT_CUT_WORD,
    EDIT_CUT_TO_END,
    EDIT_CUT_TO_START,
    EDIT_YANK,
    EDIT_UNDO,
    EDIT_REDO,
    EDIT_COUNT
};

/* `page` is the number of rows on the screen, and `width` that at which they are wrapped. */
void editing_move(struct editor *editor, enum motion motion, int page, int width);
void editing_jump(struct editor *editor, size_t at);

/* These three fail past the size limit, and the first when there is nothing to undo or redo. */
bool editing_apply(struct editor *editor, enum edit edit, struct error *error);
/* One typed character. A word and the space after it are undone together. */
bool editing_type(struct editor *editor, const char *character, struct error *error);
/* Any bytes, as one step of undo, with their own indentation. Line ends become LF, since a
 * terminal sends CR for those of a paste. */
bool editing_paste(struct editor *editor, const char *bytes, size_t len, struct error *error);
/* Any bytes just as they are, as one step of undo. The flag is that of stand_ins_from_bytes. */
bool editing_insert_bytes(struct editor *editor, const char *bytes, size_t len,
                          bool returns_end_lines, struct error *error);

/* Both are the cursor if nothing is selected. */
void editing_selection(const struct editor *editor, size_t *from, size_t *to);
