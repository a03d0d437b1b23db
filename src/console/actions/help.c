#include "console/actions/help.h"

#include <stdlib.h>
#include <string.h>

#define USAGE_WIDTH 25
#define KEYS_WIDTH 14

bool help_first_key(struct buf *out, const struct user_action *action, enum place place)
{
    const char *keys = place == PLACE_EDITOR ? action->editor_keys : action->reading_keys;
    char *first = keys ? xmemdup(keys, strcspn(keys, " ")) : NULL;
    if (!keys || (place != PLACE_EDITOR && action_key_types(first, place)))
        keys = action->keys;
    free(first);
    keys = place == PLACE_SESSION && action->session_keys ? action->session_keys : keys;
    if (keys)
        buf_add(out, keys, strcspn(keys, " "));
    return keys;
}

static void help_row(struct buf *out, struct style style, const struct user_action *action,
                     bool on_screen)
{
    struct buf usage = {0};
    struct buf keys = {0};
    buf_printf(&usage, ":%s %s", action->name, action->arguments ? action->arguments : "");
    const char *const lists[] = {action->editor_keys, action->keys, action->reading_keys,
                                 action->session_keys};
    static const char *const marks[][2] = {{"", ""}, {"", ""}, {"(", ")"}, {"{", "}"}};
    for (size_t i = 0; on_screen && i < ARRAY_LEN(lists); i++)
        if (lists[i])
            buf_printf(&keys, "%s%s%s%s", keys.len ? " " : "", marks[i][0], lists[i], marks[i][1]);

    /* What is too long for its column takes room from the next, and then a line of its own. */
    int column = USAGE_WIDTH + (on_screen ? KEYS_WIDTH : 4);
    int used = (int)(usage.len + keys.len) + 1;
    int gap = USAGE_WIDTH - (int)usage.len;
    gap = gap > column - used ? column - used : gap;
    gap = gap < 1 ? 1 : gap;
    used += gap - 1;
    style_printf(out, style, TONE_PLAIN, " %s%*s", usage.data, gap, "");
    style_printf(out, style, TONE_INFO, "%s", buf_text(&keys));
    if (used >= column + !keys.len)
        buf_printf(out, "\n %*s", column + 1, "");
    else
        buf_printf(out, "%*s", column + 1 - used, "");
    buf_printf(out, "%s\n", action->help);
    buf_free(&usage);
    buf_free(&keys);
}

void help_list(struct buf *out, struct style style, bool on_screen)
{
    const char *heading = NULL;
    buf_puts(
        out,
        on_screen
            ? "Every action is a command: press Esc, type its name, and Tab completes it.\n"
              "^ is Ctrl and M- is Alt. Keys in brackets work outside the editor, and keys in\n"
              "braces in the session pane.\n"
            : "Type Python to run it, or one of these commands. Tab completes them.\n");
    for (size_t i = 0; i < user_action_count; i++) {
        const struct user_action *row = &user_actions[i];
        heading = row->name ? heading : row->help;
        if (!action_is_offered(row, on_screen))
            continue;
        if (heading) {
            buf_putc(out, '\n');
            style_printf(out, style, TONE_STRONG, "%s\n", heading);
        }
        heading = NULL;
        help_row(out, style, row, on_screen);
    }
}

bool act_help(struct invocation *call)
{
    const struct front *front = &call->session->front;
    const char *name = argument_at(call, 0);
    if (!name) {
        struct buf text = {0};
        help_list(&text, front->style, false);
        front->show(front->context, "help", text.data, false);
        buf_free(&text);
        return true;
    }
    const struct user_action *action =
        action_find(name + (*name == ':'), call->screen, &call->error);
    if (action)
        session_say(call->session, TONE_PLAIN, ":%s%s%s - %s", action->name,
                    action->arguments ? " " : "", action->arguments ? action->arguments : "",
                    action->help);
    return action;
}
