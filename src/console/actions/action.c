#include "console/actions/action.h"

#include <histedit.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"

bool action_is_offered(const struct user_action *action, bool on_screen)
{
    return action->name && (on_screen ? !action->line_only : action->run != NULL);
}

const struct user_action *action_named(const char *name)
{
    for (const struct user_action *row = user_actions; row < user_actions + user_action_count;
         row++)
        if (row->name && (!strcmp(row->name, name) || (row->alias && !strcmp(row->alias, name))))
            return row;
    return NULL;
}

const struct user_action *action_find(const char *name, bool on_screen, struct error *error)
{
    const struct user_action *exact = action_named(name);
    const struct user_action *started = NULL;
    struct strlist all = {0};
    struct strlist starts = {0};
    for (const struct user_action *row = user_actions; row < user_actions + user_action_count;
         row++) {
        if (!action_is_offered(row, on_screen))
            continue;
        strlist_add(&all, row->name);
        if (text_starts_with(row->name, name)) {
            strlist_add(&starts, row->name);
            started = row;
        }
    }
    const struct user_action *found = exact ? exact : starts.count == 1 ? started : NULL;
    char *choices = strlist_join(&starts, ", ");
    if (found && !action_is_offered(found, on_screen)) {
        error_set(error, ":%s works only in the %s", name, on_screen ? "REPL" : "console");
        found = NULL;
    } else if (!found && starts.count > 1) {
        error_set(error, ":%s could be %s", name, choices);
    } else if (!found) {
        error_set(error, "no command is called \"%s\"", name);
        suggest_word(error, "the nearest is", ":", name, (const char *const *)all.items, all.count);
        error_set(error, "%s (see :help)", error->message);
    }
    free(choices);
    strlist_free(&starts);
    strlist_free(&all);
    return found;
}

static bool lists_key(const char *keys, const char *key)
{
    for (size_t len; keys && *keys; keys += len + (keys[len] == ' ')) {
        len = strcspn(keys, " ");
        if (len == strlen(key) && memcmp(keys, key, len) == 0)
            return true;
    }
    return false;
}

bool action_key_types(const char *key, enum place place)
{
    return place == PLACE_EDITOR || (place & PLACES_TYPING && !lists_key("Esc Tab S-Tab", key));
}

const struct user_action *action_for_key(const char *key, enum place place)
{
    bool types = action_key_types(key, place);
    for (size_t i = 0; place == PLACE_SESSION && i < user_action_count; i++)
        if (lists_key(user_actions[i].session_keys, key))
            return &user_actions[i];
    for (const struct user_action *row = user_actions; row < user_actions + user_action_count;
         row++)
        if (lists_key(row->keys, key) ||
            lists_key(types ? row->editor_keys : row->reading_keys, key))
            return row;
    return NULL;
}

const char *argument_at(const struct invocation *call, size_t index)
{
    return index < call->words.count ? call->words.items[index] : NULL;
}

bool fail_with_usage(struct invocation *call)
{
    const struct user_action *action = call->action;
    return action->arguments ? FAIL(&call->error, "usage: :%s %s", action->name, action->arguments)
                             : FAIL(&call->error, ":%s takes no arguments", action->name);
}

bool argument_number(struct invocation *call, size_t index, size_t *number)
{
    const char *word = argument_at(call, index);
    if (!word)
        return true;
    char *end;
    long value = strtol(word, &end, 10);
    if (*end || value < 1 || value > INT32_MAX)
        return FAIL(&call->error, "\"%s\" is not a whole number from 1 up", word);
    *number = (size_t)value;
    return true;
}

bool argument_switch(struct invocation *call, bool *value)
{
    const char *word = argument_at(call, 0);
    if (word && strcmp(word, "on") != 0 && strcmp(word, "off") != 0)
        return fail_with_usage(call);
    *value = word ? strcmp(word, "on") == 0 : !*value;
    return true;
}

static bool perform(struct invocation *call)
{
    const struct user_action *action = call->action;
    if (call->words.count < action->least || call->words.count > action->most)
        return fail_with_usage(call);
    bool ok = (call->screen && action->on_screen ? action->on_screen : action->run)(call);
    document_suit(&call->session->document, call->session->setup.policy);
    return ok;
}

static bool finish(struct invocation *call, bool ok)
{
    if (!ok)
        session_say(call->session, TONE_BAD, "%s", call->error.message);
    strlist_free(&call->words);
    return ok;
}

bool action_call(struct session *session, struct screen *screen, const struct user_action *action)
{
    struct invocation call = {.session = session, .screen = screen, .action = action};
    return finish(&call, perform(&call));
}

static bool parse(struct invocation *call, int count, const char **words)
{
    const char *home = getenv("HOME");
    for (int i = 1; i < count; i++) {
        if (home && text_starts_with(words[i], "~/"))
            strlist_take(&call->words, xasprintf("%s%s", home, words[i] + 1));
        else
            strlist_add(&call->words, words[i]);
    }
    call->force = text_ends_with(words[0], "!");
    char *name = xmemdup(words[0], strlen(words[0]) - call->force);
    call->action = action_find(name, call->screen, &call->error);
    free(name);
    return call->action;
}

bool action_call_line(struct session *session, struct screen *screen, const char *line)
{
    struct invocation call = {.session = session, .screen = screen};
    Tokenizer *tokenizer = tok_init(NULL);
    int count = 0;
    const char **words;
    bool ok = (tokenizer && tok_str(tokenizer, line + strspn(line, " \t:"), &count, &words) == 0) ||
              FAIL(&call.error, "a quote is not closed");
    if (ok && count > 0)
        ok = parse(&call, count, words) && perform(&call);
    if (tokenizer)
        tok_end(tokenizer);
    return finish(&call, ok);
}
