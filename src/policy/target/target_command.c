#include "policy/target/target_command.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/target/target_flag.h"

#define WORD_LIMIT 256
/* A Python that joins a run is told the whole policy, in no more than QUESTION_LIMIT. */
#define BYTE_LIMIT (4 * KIB)

/* The first file at the top of its folder that a word names, or else its program's name. */
static char *choose_entry(const struct target *target)
{
    for (size_t i = 0; i < target->command.count; i++) {
        char *name = target_store_name(target, target->command.items[i]);
        const struct target_file *file = name ? target_files_find(&target->files, name) : NULL;
        if (file && S_ISREG(file->mode) && !strchr(name, '/'))
            return name;
        free(name);
    }
    return xstrdup(basename(target->command.items[0]));
}

bool target_command_set(struct target *target, const struct strlist *words, struct error *error)
{
    if (words->count == 0 || !*basename(words->items[0]))
        return FAIL(error, "its first word must name a program");
    if (strstr(words->items[0], TARGET_FILE_MARK))
        return FAIL(error, "its first word must name a program, and " TARGET_FILE_MARK " is none");
    size_t bytes = 0;
    target->kind = DEFENCE_COMMAND;
    for (size_t i = 0; i < words->count; i++) {
        bytes += strlen(words->items[i]);
        strlist_add(&target->command, words->items[i]);
        if (strstr(words->items[i], TARGET_FILE_MARK))
            target->kind = DEFENCE_FILE_COMMAND;
    }
    if (words->count > WORD_LIMIT || bytes > BYTE_LIMIT)
        return FAIL(error, "it is longer than the limit of %d words and %zu KiB", WORD_LIMIT,
                    BYTE_LIMIT / KIB);
    target->entry = choose_entry(target);
    target_flag_add_usual(target);
    return true;
}

/* Without quotes, YAML takes {file} for a map of that one key. */
static const char *word_of(const struct yaml_node *item)
{
    const struct yaml_node *value = item->count == 2 ? yaml_get(item, "file") : NULL;
    return value && value->kind == NODE_NULL ? TARGET_FILE_MARK : item->text;
}

static bool bring_file(struct target *target, const struct target_store *store, const char *word,
                       struct error *error)
{
    return !target_store_has_file(store, word) ||
           target_store_bring(target, store, word, word, error);
}

bool target_command_read(struct target *target, const struct yaml_tree *tree,
                         const struct target_store *store, struct error *error)
{
    const struct yaml_node *list = yaml_given(tree->root, "command");
    struct strlist words = {0};
    bool ok = list->kind == NODE_LIST ||
              FAIL(error, "it must be a list of words, such as [python3, jail.py]; for a line of "
                          "the shell, write [sh, -c, \"LINE\"]");
    for (size_t i = 0; ok && i < list->count && i <= WORD_LIMIT; i++) {
        const char *word = word_of(list->items[i]);
        ok = word ? bring_file(target, store, word, error)
                  : FAIL(error, "word %zu is not text: put it in quotes", i + 1);
        if (ok)
            strlist_add(&words, word);
    }
    ok = ok && target_command_set(target, &words, error);
    strlist_free(&words);
    return ok || YAML_FAIL(tree, list, error, "command: %s", error->message);
}

const char *target_command_file(const struct target *target)
{
    if (target->kind != DEFENCE_FILE_COMMAND)
        return NULL;
    return target->takes_text ? "/tmp/snippet.txt" : "/tmp/snippet.py";
}
