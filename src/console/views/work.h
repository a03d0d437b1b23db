/* The main view: the editor, the layers, and the panes. */
#pragma once

#include "console/jail/dialogue_pane.h"
#include "console/jail/source_pane.h"
#include "console/views/code.h"
#include "console/views/inside.h"
#include "console/views/view.h"

enum pane {
    PANE_EVIDENCE,
    PANE_OUTPUT,
    PANE_RULE,
    PANE_TRACE, /* these three in the order of enum inside */
    PANE_TREE,
    PANE_BYTECODE,
    PANE_INPUT,
    PANE_SESSION, /* these two only where work_has_pane says so */
    PANE_SOURCE,
    PANE_COUNT
};

/* For the name of a pane that work_has_pane denies. */
#define WORK_NOT_PYTHON "this target's input is not Python, so it has no %s"

struct work {
    bool in_editor;
    enum pane pane; /* that has the keyboard otherwise; on a narrow screen, the one on show */
    enum pane under_editor; /* these two are on show on a wide screen, beside the evidence */
    enum pane under_evidence;
    struct code_view code;
    struct code_view input;
    struct pager panes[PANE_COUNT];
    struct findings findings; /* one for each line of the evidence */
    struct spans spans[INSIDE_COUNT];
    struct source_pane source;
    struct dialogue_pane dialogue;
    bool follows_dialogue; /* the verdict, the evidence and the marks are its, not the snippet's */
    unsigned absent;       /* the layers that the defence was last seen to lack */

    /* What the panes were made for. */
    uint64_t version;
    uint64_t stamp;
    uint64_t insight_version;
    uint64_t dialogue_version;
    bool made_for_dialogue;
    size_t explained;
    size_t followed; /* the cursor */
    enum pane suggested;
    uint64_t level_revision; /* the editor's, when the level was opened */
};

extern const struct view work_view;

void work_init(struct work *work);
/* Tells the session which insights the panes on show need. */
void work_ask(struct screen *screen);
void work_focus(struct screen *screen, enum pane pane);
void work_return_to_editor(struct work *work);
/* Whether the defence in use has anything for it to show. */
bool work_has_pane(const struct session *session, enum pane pane);
/* Its label, which is also the command that goes to it. */
const char *work_pane_name(const struct session *session, enum pane pane);
/* Selects the next finding that has a line, `step` being 1 or -1, and jumps there. */
bool work_next_finding(struct screen *screen, int step);
void work_free(struct work *work);
