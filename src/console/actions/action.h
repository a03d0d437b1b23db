/* Everything that a user can do. One table gives the commands, the keys, the help, the key bar and
 * completion, so a new action is one row of table.c and one function. */
#pragma once

#include "console/session/session.h"

/* Where the keyboard is, as bits. */
enum place {
    PLACE_EDITOR = 1U << 0,
    PLACE_PANE = 1U << 1, /* any but the input and the session */
    PLACE_CORPUS = 1U << 2,
    PLACE_HISTORY = 1U << 3,
    PLACE_PAGE = 1U << 4,
    PLACE_LINE = 1U << 5, /* the REPL */
    PLACE_INPUT = 1U << 6,
    PLACE_SESSION = 1U << 7,
    PLACE_HUNT = 1U << 8,

    PLACES_READING = PLACE_PANE | PLACE_CORPUS | PLACE_HISTORY | PLACE_PAGE | PLACE_HUNT,
    PLACES_TYPING = PLACE_EDITOR | PLACE_INPUT | PLACE_SESSION,
    PLACES_SCREEN = PLACES_TYPING | PLACES_READING,
};

/* What an action's arguments are, for completion. */
enum takes {
    TAKES_NOTHING,
    TAKES_FILE,
    TAKES_PROFILE,
    TAKES_RULES,
    TAKES_TARGET,
    TAKES_LAYERS,
    TAKES_CHOICE, /* the words that `arguments` lists between bars */
    TAKES_WISH,
    TAKES_SETTING,
    TAKES_RULE,
    TAKES_CASE,
    TAKES_NEW_CASE,
    TAKES_LEVEL,
    TAKES_SOURCE,
};

/* The key bar is short, so what it offers depends on whether the defence reads its own input. */
enum bar_use { BAR_ALWAYS, BAR_WITH_JAIL, BAR_WITHOUT_JAIL };

struct screen;

struct invocation {
    struct session *session;
    struct screen *screen; /* NULL in the REPL */
    const struct user_action *action;
    struct strlist words; /* its arguments; their number has been checked */
    bool force;           /* its name had a ! after it */
    struct error error;   /* set when it fails */
};

typedef bool action_fn(struct invocation *call);

#define ACTION_ANY 99

struct user_action {
    const char *name;     /* NULL for a heading, which has only `help` */
    const char *help;     /* one line, no full stop */
    action_fn *run;       /* NULL if it needs the screen */
    action_fn *on_screen; /* if set, the console calls this instead */
    int value;            /* for a function that serves several rows */

    const char *arguments;
    unsigned least;
    unsigned most;
    enum takes takes;
    const char *alias;

    /* Each is key names with spaces between them, or NULL. A chord is two names joined: "^X^S". */
    const char *keys;
    const char *editor_keys;  /* only in the editor */
    const char *reading_keys; /* only outside it */
    const char *session_keys; /* only in the session pane, where they come first */
    unsigned bar;             /* the places whose key bar shows it */
    enum bar_use bar_use;
    bool line_only;
};

extern const struct user_action user_actions[];
extern const size_t user_action_count;

bool action_is_offered(const struct user_action *action, bool on_screen);
/* By its name or its alias; NULL if there is none. */
const struct user_action *action_named(const char *name);
/* By its name, its alias or the start of only its name. */
const struct user_action *action_find(const char *name, bool on_screen, struct error *error);
/* Whether the key has its meaning of the editor there. */
bool action_key_types(const char *key, enum place place);
/* NULL if the key does nothing there. */
const struct user_action *action_for_key(const char *key, enum place place);

/* Each says what went wrong, and is then false. `screen` is NULL in the REPL. */
bool action_call(struct session *session, struct screen *screen, const struct user_action *action);
/* A command as typed after the colon, quoted as in a shell. */
bool action_call_line(struct session *session, struct screen *screen, const char *line);

/* The argument at that position, or NULL. */
const char *argument_at(const struct invocation *call, size_t index);
/* Reads a whole number from 1 up. */
bool argument_number(struct invocation *call, size_t index, size_t *number);
/* Reads "on" or "off"; with no argument it turns the switch over. */
bool argument_switch(struct invocation *call, bool *value);
/* Fails with the action's usage. */
bool fail_with_usage(struct invocation *call);
