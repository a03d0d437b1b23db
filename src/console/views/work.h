/* The main view: the editor, the layers, and the evidence, output and rule. */
#pragma once

#include "console/views/code.h"
#include "console/views/view.h"

enum pane { PANE_EVIDENCE, PANE_OUTPUT, PANE_RULE, PANE_COUNT };

struct work {
    bool in_editor;
    enum pane pane; /* that has the keyboard otherwise; on a narrow screen, the one on show */
    struct code_view code;
    struct pager panes[PANE_COUNT];
    struct findings findings; /* one for each line of the evidence */

    /* What the panes were made for. */
    uint64_t version;
    uint64_t stamp;
    size_t explained;
    enum pane suggested;
};

extern const struct view work_view;

void work_init(struct work *work);
void work_focus(struct screen *screen, enum pane pane);
/* Selects the next finding that has a line, `step` being 1 or -1, and jumps there. */
bool work_next_finding(struct screen *screen, int step);
void work_free(struct work *work);
