/* The console: the session on a full screen. */
#pragma once

#include "console/hunt/hunt_view.h"
#include "console/screen/mouse.h"
#include "console/screen/prompt.h"
#include "console/views/browser.h"
#include "console/views/page.h"
#include "console/views/work.h"

struct screen {
    struct session *session;
    struct keys keys;
    struct regions regions;
    char chord[sizeof((struct key *)0)->name]; /* the first key of one, while it waits */
    bool interrupted;                          /* the last key was a Ctrl-C that stopped nothing */
    bool keyed;   /* a key was pressed since the last command, so a late page must not open */
    bool waiting; /* for a key: what is said now answers none */
    bool redraw;  /* at once */
    double drawn_at;

    const struct view *view;
    struct work work;
    struct browser corpus;
    struct browser history;
    struct hunt_panes hunt;
    struct page result;
    struct page help;

    uint64_t completing_revision; /* the editor's and its cursor, when Tab was last pressed */
    size_t completing_at;

    struct prompt prompt;
    struct buf search;
    struct buf message;
    enum tone message_tone;
    double message_until; /* no key clears it before then */
};

struct screen_options {
    const char *path; /* or NULL */
    bool ascii;
    bool live;
    bool plays;        /* it starts on a level: */
    const char *level; /* this one, or with NULL the first that is not solved */
};

/* Until the user leaves, or a signal asks for an end. Fails only in starting. */
bool screen_run(struct session *session, const struct screen_options *options, struct error *error);

/* Keeps the session and the screen going until there is a key. False if it is time to end. */
bool screen_next_key(struct screen *screen, struct key *key);
/* The same, with a question that stays up until then. */
bool screen_ask_key(struct screen *screen, const char *question, struct key *key);
enum place screen_place(const struct screen *screen);
struct editor *screen_go_to_editor(struct screen *screen) NEVER_NULL;
/* That of the input pane or the session pane, if one has the keyboard; otherwise as
 * screen_go_to_editor. */
struct editor *screen_typing_editor(struct screen *screen) NEVER_NULL;
/* As its key does: one that needs arguments opens the command line. */
void screen_perform(struct screen *screen, const struct user_action *action);
void screen_suspend(struct screen *screen);
