#include "console/actions/action.h"

#include "console/actions/bypass.h"
#include "console/actions/cases.h"
#include "console/actions/clipboard.h"
#include "console/actions/files.h"
#include "console/actions/help.h"
#include "console/actions/learn_action.h"
#include "console/actions/play_actions.h"
#include "console/actions/research.h"
#include "console/actions/settings.h"
#include "console/actions/triage_action.h"
#include "console/edit/editing.h"
#include "console/hunt/hunt_actions.h"
#include "console/hunt/hunt_view.h"
#include "console/jail/byte_entry.h"
#include "console/jail/dialogue_actions.h"
#include "console/jail/source_listing.h"
#include "console/jail/source_pane.h"
#include "console/repl.h"
#include "console/screen/commands.h"
#include "console/views/work.h"

#define HEADING(text)                                                                              \
    {                                                                                              \
        .help = (text)                                                                             \
    }
/* How the help spells the arguments, how few and how many, and what they are. */
#define TAKES(text, few, many, kind)                                                               \
    .arguments = (text), .least = (few), .most = (many), .takes = TAKES_##kind
#define LAYER(name, layer, key, number)                                                            \
    {                                                                                              \
        name, "switch " name " off or on", act_layer, NULL, layer,                                 \
            TAKES((layer) <= LAYER_PREAMBLE ? "[on|off|observe]" : "[on|off]", 0, 1, CHOICE),      \
            .keys = key " M-" number, .reading_keys = (number)                                     \
    }
#define MOVE(name, help, motion, everywhere, reading)                                              \
    {                                                                                              \
        name, help, NULL, ui_move, MOTION_##motion, .keys = (everywhere),                          \
                                                    .reading_keys = (reading)                      \
    }
#define EDIT(name, help, edit, in_editor)                                                          \
    {                                                                                              \
        name, help, NULL, ui_edit, EDIT_##edit, .editor_keys = (in_editor)                         \
    }

#define PLACES_LISTS (PLACE_CORPUS | PLACE_HISTORY | PLACE_HUNT)

/* The help and the key bar keep this order. */
/* clang-format off */
SHORT_ROWS_BEGIN
const struct user_action user_actions[] = {
    HEADING("Running"),
    {"run", "run the snippet now", act_run, .keys = "^R", .bar = PLACE_EDITOR},
    {"peel", "show every step, and lift rlimit too", act_run, .value = true},
    {"live", "run at each pause, or only on ^R", NULL, ui_live, TAKES("[on|off]", 0, 1, CHOICE),
     .keys = "M-l"},
    {"stop", "stop the job or the run; twice quits", NULL, ui_stop, .keys = "^C"},
    {"begin", "start an entry of many lines", repl_begin, .line_only = true},
    {"end", "run that entry", repl_end, .line_only = true},
    {"stateful", "keep names from one entry to the next", repl_stateful,
     TAKES("[on|off]", 0, 1, CHOICE)},
    {"explain", "say what a rule or a layer is for", act_explain, TAKES("[RULE]", 0, 1, RULE)},
    {"timeout", "set the wall clock", act_timeout, TAKES("SECONDS", 1, 1, NOTHING)},
    {"cold", "preload only the profile's preimport", act_cold, TAKES("[on|off]", 0, 1, CHOICE)},

    HEADING("Playing"),
    {"play", "play a level; by default the next", act_play, TAKES("[LEVEL]", 0, 1, LEVEL),
     .keys = "F8", .bar = PLACE_EDITOR, .bar_use = BAR_WITHOUT_JAIL},
    {"levels", "list the levels and your score", act_levels},
    {"level", "read the goal, the hints and the jail", act_level, ui_source, true},
    {"hint", "take a hint, for part of the points", act_hint},
    {"next", "go on to the next level", act_next},
    {"leave", "stop playing", act_leave},

    HEADING("Working on a jail"),
    {"source", "read the jail, or another of its files", act_source, ui_source,
     TAKES("[FILE]", 0, 1, SOURCE), .keys = "M-k", .bar = PLACE_EDITOR, .bar_use = BAR_WITH_JAIL},
    {"session", "talk to one run of it, line by line", act_session, ui_session, .keys = "F9 M-j",
     .bar = PLACE_EDITOR, .bar_use = BAR_WITH_JAIL},
    {"feed", "start a session with the snippet", act_session, ui_feed, .keys = "M-J"},
    {"keep", "put the session's lines in the editor", act_session, ui_keep},
    {"add-session", "save the session as a case", act_session, ui_add_session,
     TAKES("NAME [CLASS] [TITLE]", 1, ACTION_ANY, NEW_CASE)},
    {"send", "send the line to the session", NULL, ui_send, .session_keys = "Enter"},
    {"eof", "end the session's input", NULL, ui_eof, .session_keys = "^D", .bar = PLACE_SESSION},
    {"kill", "stop the session", NULL, ui_kill, .session_keys = "^C", .bar = PLACE_SESSION},
    {"restart", "start another session", NULL, ui_restart, .session_keys = "^R", .bar = PLACE_SESSION},
    {"older", "recall the line before", NULL, ui_typed, 1, .session_keys = "Up ^P"},
    {"newer", "recall the line after", NULL, ui_typed, -1, .session_keys = "Down ^N"},

    HEADING("Layers"),
    LAYER("ast", LAYER_AST, "F1", "1"),
    LAYER("preamble", LAYER_PREAMBLE, "F2", "2"),
    LAYER("landlock", LAYER_LANDLOCK, "F3", "3"),
    LAYER("seccomp", LAYER_SECCOMP, "F4", "4"),
    LAYER("rlimit", LAYER_RLIMIT, "F5", "5"),
    {"off", "switch layers off, or all", act_layers, .value = STATE_OFF,
     TAKES("LAYER...", 1, ACTION_ANY, LAYERS)},
    {"on", "switch layers on; by default all", act_layers, .value = STATE_PASSED,
     TAKES("[LAYER...]", 0, ACTION_ANY, LAYERS), .keys = "M-0", .reading_keys = "0"},
    {"observe", "have layers report, but let through", act_layers, .value = STATE_OBSERVED,
     TAKES("LAYER...", 1, ACTION_ANY, LAYERS)},

    HEADING("Policy"),
    {"profile", "switch the profile", act_policy, .value = POLICY_PROFILE,
     TAKES("[NAME|FILE]", 0, 1, PROFILE)},
    {"rules", "switch the rule set", act_policy, .value = POLICY_RULES,
     TAKES("[NAME|FILE]", 0, 1, RULES)},
    {"target", "switch to someone's own sandbox", act_policy, .value = POLICY_TARGET,
     TAKES("[NAME|FILE]", 0, 1, TARGET)},
    {"python", "choose the Python of a target", act_python, TAKES("[PATH|VERSION|default]", 0, 1, FILE)},
    {"warnings", "list the warnings from its loading", act_warnings},
    {"deny", "try denying a name, module, path, call", act_wish, .value = true,
     TAKES("KIND ITEM...", 2, ACTION_ANY, WISH)},
    {"allow", "try allowing one; Tab lists the kinds", act_wish,
     TAKES("KIND ITEM...", 2, ACTION_ANY, WISH)},
    {"set", "try a rule file's switch or number", act_set, TAKES("KEY VALUE", 2, 2, SETTING)},
    {"changes", "show the changes as a rule file", act_changes},
    {"diff", "show what they do to the corpus", act_diff, TAKES("[RULES]", 0, 1, RULES)},
    {"save-rules", "save them as a rule file", act_save_rules, TAKES("FILE", 1, 1, FILE)},
    {"revert", "drop them", act_revert},
    {"learn", "save what the snippet, or files, need", act_learn,
     TAKES("DIR [FILE...]", 1, ACTION_ANY, FILE)},

    HEADING("Views"),
    {"choose", "load the item, or read an event's rule", NULL, ui_choose, .reading_keys = "Enter",
     .bar = PLACE_PANE | PLACES_LISTS},
    {"pane", "go to the next pane", NULL, ui_pane, 1, .keys = "^O ^Xo", .reading_keys = "Tab",
     .bar = PLACES_SCREEN & ~PLACE_PAGE},
    {"pane-back", "go to the pane before", NULL, ui_pane, -1, .reading_keys = "S-Tab"},
    {"evidence", "go to the evidence", NULL, ui_show_pane, PANE_EVIDENCE, .keys = "M-e"},
    {"output", "go to the output", NULL, ui_show_pane, PANE_OUTPUT, .keys = "M-o"},
    {"rule", "go to the selected event's rule", NULL, ui_show_pane, PANE_RULE},
    {"trace", "see what the run did, step by step", repl_inside, ui_show_pane, PANE_TRACE,
     .keys = "M-t"},
    {"tree", "see the syntax tree", repl_inside, ui_show_pane, PANE_TREE, .keys = "M-a"},
    {"bytecode", "see the bytecode", repl_inside, ui_show_pane, PANE_BYTECODE, .keys = "M-y"},
    {"input", "give the snippet its standard input", act_input, ui_input, PANE_INPUT,
     TAKES("[FILE]", 0, 1, FILE), .keys = "M-i"},
    {"finding", "jump to the next finding", NULL, ui_finding, 1, .keys = "M-n"},
    {"finding-back", "jump to the one before", NULL, ui_finding, -1, .keys = "M-p"},
    {"find", "search, or narrow a list down", NULL, ui_find, TAKES("[WORDS]", 0, ACTION_ANY, NOTHING),
     .keys = "^S", .reading_keys = "/", .bar = PLACES_READING},
    {"again", "go to the next match", NULL, ui_find_again, .keys = "M-s", .reading_keys = "n"},
    {"again-back", "go to the match before", NULL, ui_find_again, true, .keys = "M-S",
     .reading_keys = "N"},
    {"result", "show the last page again", NULL, ui_result, .keys = "M-r"},
    {"export", "write the last page to a file", act_export, TAKES("FILE", 1, 1, FILE)},
    {"take", "load one of the last page's choices", act_take, TAKES("[NUMBER]", 0, 1, NOTHING)},
    {"clip", "copy to the terminal's clipboard", act_clip, ui_clip,
     TAKES("[snippet|page]", 0, 1, CHOICE), .keys = "M-W", .reading_keys = "y"},

    HEADING("Corpus and history"),
    {"corpus", "browse the cases and their chains", act_corpus, ui_browse, PLACE_CORPUS,
     TAKES("[WORDS]", 0, ACTION_ANY, NOTHING), .keys = "F6 M-c", .bar = PLACE_EDITOR,
     .bar_use = BAR_WITHOUT_JAIL},
    {"load", "put a case in the editor", act_load, TAKES("CASE", 1, 1, CASE)},
    {"add", "save the snippet as a case", act_add,
     TAKES("NAME [CLASS] [TITLE]", 1, ACTION_ANY, NEW_CASE), .reading_keys = "a",
     .bar = PLACE_CORPUS},
    {"replay", "check that every case still holds", act_replay, .reading_keys = "r",
     .bar = PLACE_CORPUS},
    {"audit", "score the rules or target on the cases", act_audit},
    {"folder", "use another corpus", act_folder, TAKES("[DIR]", 0, 1, FILE)},
    {"history", "browse earlier attempts", act_history, ui_browse, PLACE_HISTORY,
     TAKES("[WORDS]", 0, ACTION_ANY, NOTHING), .keys = "F7 M-h", .bar = PLACE_EDITOR,
     .bar_use = BAR_WITHOUT_JAIL},
    {"recall", "put an attempt in the editor", act_recall, TAKES("[NUMBER]", 0, 1, NOTHING)},

    HEADING("Hunting"),
    {"hunt", "search the defence for holes", act_hunt, TAKES("[BUDGET [SEED]]", 0, 2, NOTHING)},
    {"routes", "browse what it reached and found", act_hunt_pane, ui_hunt_pane, HUNT_PANE_ROUTES,
     TAKES("[WORDS]", 0, ACTION_ANY, NOTHING), .keys = "M-m"},
    {"accepts", "see what the sandbox accepts", act_hunt_pane, ui_hunt_pane, HUNT_PANE_ACCEPTS},

    HEADING("Triage"),
    {"import", "take the payload from a report", act_import, TAKES("FILE [BLOCK [STRING]]", 1, 3, FILE)},
    {"minimize", "shorten the snippet, keeping its chain", act_minimize},
    {"report", "write the snippet up as an issue", act_report, TAKES("[vector|ctf]", 0, 1, CHOICE)},
    {"reach", "look for open routes in the policy", act_reach, TAKES("[DEPTH]", 0, 1, NOTHING)},
    {"mutate", "respell the snippet to get past a layer", act_mutate,
     TAKES("[BUDGET [SEED]]", 0, 2, NOTHING)},
    {"triage", "assess the snippet, or reports", act_triage,
     TAKES("[--save] [FILE...]", 0, ACTION_ANY, FILE)},

    HEADING("Files"),
    {"new", "start an empty snippet", act_new, .keys = "^X^N"},
    {"open", "open a file, or read it again", act_open, ui_open, TAKES("[FILE]", 0, 1, FILE),
     .alias = "e", .keys = "^X^F"},
    {"save", "save the snippet; save! overwrites", act_save, ui_save, TAKES("[FILE]", 0, 1, FILE),
     .alias = "w", .keys = "^X^S"},
    {"edit", "edit the snippet in $EDITOR", act_edit, ui_edit_outside, .keys = "^X^E"},
    {"list", "show the snippet", act_list, .line_only = true},

    HEADING("Moving"),
    MOVE("left", "a character left; in a tree, fold", LEFT, "Left ^B", NULL),
    MOVE("right", "a character right; in a tree, unfold", RIGHT, "Right ^F", NULL),
    MOVE("up", "a line up", UP, "Up ^P", "k"),
    MOVE("down", "a line down", DOWN, "Down ^N", "j"),
    MOVE("word-left", "a word left", WORD_LEFT, "^Left M-b", NULL),
    MOVE("word-right", "a word right", WORD_RIGHT, "^Right M-f", NULL),
    MOVE("line-start", "to the start of the line", HOME, "Home ^A", NULL),
    MOVE("line-end", "to the end of the line", END, "End ^E", NULL),
    MOVE("page-up", "a page up", PAGE_UP, "PgUp M-v", "b"),
    MOVE("page-down", "a page down", PAGE_DOWN, "PgDn ^V", "Space"),
    MOVE("top", "to the top", TOP, "^Home M-<", "g"),
    MOVE("bottom", "to the bottom", BOTTOM, "^End M->", "G"),
    {"goto", "to a line", NULL, ui_line, TAKES("LINE", 1, 1, NOTHING), .keys = "M-g"},

    HEADING("Editing"),
    EDIT("undo", "undo", UNDO, "^_ M-u ^Xu"),
    EDIT("redo", "redo", REDO, "M-_ M-U"),
    EDIT("newline", "start a line, indented", NEWLINE, "Enter"),
    {"byte", "type any byte, such as cr, 00 or ff", act_byte, ui_byte,
     TAKES("[HEX...]", 0, ACTION_ANY, NOTHING), .keys = "M-q ^Xq"},
    EDIT("backspace", "delete backward", BACKSPACE, "Backspace"),
    EDIT("delete", "delete forward", DELETE, "Del ^D"),
    {"complete", "complete a name, or else indent", NULL, ui_complete, .editor_keys = "Tab"},
    EDIT("indent", "indent", INDENT, NULL),
    EDIT("dedent", "take a level of indentation off", DEDENT, "S-Tab"),
    EDIT("comment", "comment lines out, or back in", COMMENT, "M-;"),
    EDIT("transpose", "swap two characters", TRANSPOSE, "^T"),
    EDIT("select", "start a selection, or drop it", SELECT, "^Space"),
    EDIT("copy", "copy the selection", COPY, "M-w"),
    EDIT("cut", "cut the selection, or the word before", CUT, "^W M-Backspace"),
    EDIT("cut-word", "cut the word after", CUT_WORD, "M-d"),
    EDIT("cut-end", "cut to the end of the line", CUT_TO_END, "^K"),
    EDIT("cut-start", "cut to the start of the line", CUT_TO_START, "^U"),
    EDIT("yank", "put back what was cut or copied", YANK, "^Y"),

    HEADING("General"),
    {"back", "go back, in the end to the editor", NULL, ui_back, .reading_keys = "Esc q i",
     .bar = PLACES_SCREEN & ~PLACE_EDITOR},
    {"command", "open the command line", NULL, ui_command, .editor_keys = "Esc", .keys = "M-x M-:",
     .reading_keys = ":", .bar = PLACES_SCREEN & ~PLACE_CORPUS},
    {"mouse", "use the mouse, or leave it be", NULL, ui_mouse,
     TAKES("[on|off]", 0, 1, CHOICE)},
    {"redraw", "draw the screen again", NULL, ui_redraw, .keys = "^L"},
    {"suspend", "go to the shell until fg", NULL, ui_suspend, .keys = "^Z"},
    {"help", "list the commands, or describe one", act_help, ui_help,
     TAKES("[COMMAND]", 0, 1, NOTHING), .alias = "h", .keys = "^G", .reading_keys = "?",
     .bar = PLACES_SCREEN},
    {"quit", "leave", act_quit, .alias = "exit", .keys = "^Q ^X^C", .bar = PLACES_SCREEN},
};
SHORT_ROWS_END
/* clang-format on */

const size_t user_action_count = ARRAY_LEN(user_actions);
