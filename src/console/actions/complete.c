#include "console/actions/complete.h"

#include <dirent.h>
#include <histedit.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "console/jail/source_listing.h"
#include "console/session/rule_changes.h"

static void add_all(struct strlist *list, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        strlist_add(list, names[i]);
}

static void add_files(struct strlist *list, const char *start)
{
    const char *name = basename(start);
    const char *home = getenv("HOME");
    int folder_len = (int)(name - start);
    char *folder = home && text_starts_with(start, "~/")
                       ? xasprintf("%s%.*s", home, folder_len - 1, start + 1)
                       : xasprintf("%.*s.", folder_len, start);
    DIR *dir = opendir(folder);
    for (struct dirent *entry; dir && (entry = readdir(dir));) {
        struct stat status;
        if (!text_starts_with(entry->d_name, name) || (*entry->d_name == '.' && *name != '.'))
            continue;
        bool is_folder =
            fstatat(dirfd(dir), entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
        strlist_take(list,
                     xasprintf("%.*s%s%s", folder_len, start, entry->d_name, is_folder ? "/" : ""));
    }
    if (dir)
        closedir(dir);
    free(folder);
}

static void add_policies(struct strlist *list, enum policy_kind kind, const char *start)
{
    policy_list_shipped(kind, list, IGNORE_ERROR);
    for (size_t i = 0; i < list->count; i++)
        if (text_starts_with(list->items[i], start))
            return;
    add_files(list, start);
}

static void add_choices(struct strlist *list, const char *usage)
{
    for (size_t len; *(usage += strspn(usage, "[|]")); usage += len) {
        len = strcspn(usage, "[|]");
        strlist_take(list, xmemdup(usage, len));
    }
}

static void add_cases(struct strlist *list, struct session *session, bool folders_only)
{
    session_corpus_load(&session->corpus, IGNORE_ERROR);
    for (size_t i = 0; i < session->corpus.loaded.count; i++) {
        const char *id = session->corpus.loaded.cases[i].id;
        char *part = xmemdup(id, folders_only ? (size_t)(basename(id) - id) : strlen(id));
        if (*part && !play_hides(&session->play, &session->corpus.loaded.cases[i]))
            strlist_add_new(list, part);
        free(part);
    }
}

static void add_levels(struct strlist *list, struct play *play)
{
    play_load(play, IGNORE_ERROR);
    for (size_t i = 0; i < play->ladder.count; i++)
        strlist_add(list, play->ladder.levels[i].id);
}

/* What the argument at `index` (from 1) could be, given the words before it. */
static void add_arguments(struct strlist *list, struct session *session,
                          const struct user_action *action, const char **words, int index,
                          const char *start)
{
    enum takes takes = action->takes;
    if (takes == TAKES_FILE)
        add_files(list, start);
    else if (takes == TAKES_PROFILE || takes == TAKES_RULES)
        add_policies(list, takes == TAKES_PROFILE ? POLICY_PROFILE : POLICY_RULES, start);
    else if (takes == TAKES_TARGET)
        add_policies(list, POLICY_TARGET, start);
    else if (takes == TAKES_CHOICE)
        add_choices(list, action->arguments);
    else if (takes == TAKES_WISH && index == 1)
        rule_changes_kinds(list);
    else if (takes == TAKES_WISH)
        rule_changes_items(session->setup.policy, action->value, words[1], list);
    else if (takes == TAKES_SETTING && index == 1)
        rule_changes_settable_keys(list);
    else if (takes == TAKES_CASE || (takes == TAKES_NEW_CASE && index == 1))
        add_cases(list, session, takes == TAKES_NEW_CASE);
    else if (takes == TAKES_NEW_CASE && index == 2)
        add_all(list, class_names, CLASS_COUNT);
    else if (takes == TAKES_LEVEL)
        add_levels(list, &session->play);
    else if (takes == TAKES_SOURCE)
        source_list_files(list, session);
    else if (takes == TAKES_RULE)
        add_all(list, rule_ids, RULE_COUNT);
    if (takes == TAKES_LAYERS || takes == TAKES_RULE)
        add_all(list, layer_names, LAYER_COUNT);
}

static void add_candidates(struct strlist *list, struct session *session, bool on_screen,
                           const char **words, int index, const char *start)
{
    /* The names of single keystrokes would only be in the way of a first look. */
    for (size_t i = 0; index == 0 && i < user_action_count; i++)
        if (action_is_offered(&user_actions[i], on_screen) && (*start || user_actions[i].run))
            strlist_add(list, user_actions[i].name);
    if (index == 0)
        return;
    char *name = xmemdup(words[0], strcspn(words[0], "!"));
    const struct user_action *action = action_find(name, on_screen, IGNORE_ERROR);
    free(name);
    if (action && (unsigned)index <= action->most)
        add_arguments(list, session, action, words, index, start);
}

static void choose(const struct strlist *all, const char *start, struct buf *addition,
                   struct strlist *choices)
{
    const char *first = NULL;
    size_t shared = 0;
    for (size_t i = 0; i < all->count; i++) {
        const char *word = all->items[i];
        if (!text_starts_with(word, start))
            continue;
        if (!first)
            shared = strlen(first = word);
        while (strncmp(first, word, shared) != 0)
            shared--;
        strlist_add(choices, word + (basename(start) - start));
    }
    if (!first)
        return;
    for (size_t at = strlen(start); at < utf8_valid_prefix(first, shared); at++) {
        if (strchr(" \t'\"\\", first[at]))
            buf_putc(addition, '\\');
        buf_putc(addition, first[at]);
    }
    if (choices->count == 1) {
        buf_puts(addition, text_ends_with(first, "/") ? "" : " ");
        strlist_free(choices);
    }
    strlist_sort(choices);
}

void complete_line(struct session *session, bool on_screen, const char *line, struct buf *addition,
                   struct strlist *choices)
{
    /* With a letter at the cursor there is always a last word, however the line ends. */
    char *marked = xasprintf("%sx", line + strspn(line, " \t:"));
    Tokenizer *tokenizer = tok_init(NULL);
    int count;
    const char **words;
    if (tokenizer && tok_str(tokenizer, marked, &count, &words) == 0 && count > 0 &&
        *words[count - 1]) {
        char *start = xmemdup(words[count - 1], strlen(words[count - 1]) - 1);
        struct strlist all = {0};
        add_candidates(&all, session, on_screen, words, count - 1, start);
        choose(&all, start, addition, choices);
        strlist_free(&all);
        free(start);
    }
    if (tokenizer)
        tok_end(tokenizer);
    free(marked);
}
