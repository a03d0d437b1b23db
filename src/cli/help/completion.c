#include "cli/help/completion.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/options.h"
#include "research/corpus/payload.h"

/* Among the words on offer, this one stands for the names of files. */
#define FILES "/"

/* Bash makes a word of the = in --flag=value and of the : in a value. */
static const char logic[] =
    "_gauntlet() {\n"
    "    local current=${COMP_WORDS[COMP_CWORD]} command='' flag='' done='' words word i\n"
    "    local -i arguments=0\n"
    "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
    "        word=${COMP_WORDS[i]}\n"
    "        if [[ $word == [=:] ]]; then\n"
    "            flag=${flag:-$word}\n"
    "        elif [[ $flag ]]; then\n"
    "            flag=\n"
    "        elif [[ $word == -?* ]]; then\n"
    "            _gauntlet_words \"${command:-any} $word\" && flag=$word\n"
    "        elif [[ $command ]]; then\n"
    "            arguments+=1\n"
    "        else\n"
    "            command=$word\n"
    "        fi\n"
    "    done\n"
    "    [[ $current == = ]] && current=\n"
    "    words=\n"
    "    if [[ $flag ]]; then\n"
    "        _gauntlet_words \"${command:-any} $flag\"\n"
    "    elif [[ $current == -* ]]; then\n"
    "        _gauntlet_words \"$command:flags\"\n"
    "    elif ((arguments == 0)); then\n"
    "        _gauntlet_words \"$command:first\"\n"
    "    else\n"
    "        _gauntlet_words \"$command:rest\"\n"
    "    fi\n"
    "    COMPREPLY=()\n"
    "    if [[ \" $words \" == *' " FILES " '* ]]; then\n"
    "        words=${words/ \\//}\n"
    "        compopt -o filenames 2>/dev/null\n"
    "        mapfile -t COMPREPLY < <(compgen -f -- \"$current\")\n"
    "    fi\n"
    "    [[ $current == *,* ]] && done=${current%,*},\n"
    "    mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY \\\n"
    "        < <(compgen -P \"$done\" -W \"$words\" -- \"${current##*,}\")\n"
    "}\n"
    "\n"
    "complete -F _gauntlet gauntlet\n";

struct script {
    struct buf *out;
    struct strlist shipped[POLICY_TARGET + 1]; /* by enum policy_kind */
};

static void add_names(struct buf *out, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buf_printf(out, " %s", names[i]);
}

static void add_expectations(struct buf *out)
{
    add_names(out, verdict_names, VERDICT_COUNT);
    add_names(out, breach_names, BREACH_COUNT);
    add_names(out, layer_names, LAYER_COUNT);
}

/* A name that would need quoting is left out. */
static void add_shipped(const struct script *script, enum policy_kind kind)
{
    const struct strlist *names = &script->shipped[kind];
    for (size_t i = 0; i < names->count; i++) {
        const char *end = names->items[i];
        while (isalnum((unsigned char)*end) || (*end && strchr("-_.", *end)))
            end++;
        if (!*end)
            buf_printf(script->out, " %s", names->items[i]);
    }
}

/* Adds the words that a usage such as "full|reduced" or "[RULE|LAYER]" stands for. `flag` is the
 * name of the flag whose value it is, or "". */
static void add_usage(const struct script *script, const char *usage, size_t len, const char *flag)
{
    struct buf *out = script->out;
    char *text = xmemdup(usage, len);
    bool files = false;
    bool target = strcmp(flag, "target") == 0;
    bool policy = !target && strstr(text, "NAME|FILE");
    if (target)
        add_shipped(script, POLICY_TARGET);
    if (policy && strcmp(flag, "rules") != 0)
        add_shipped(script, POLICY_PROFILE);
    if (policy && strcmp(flag, "profile") != 0)
        add_shipped(script, POLICY_RULES);
    for (char *rest = text, *word; (word = strsep(&rest, "[]|,.: "));) {
        if (islower((unsigned char)*word))
            buf_printf(out, " %s", word);
        else if (strcmp(word, "LAYER") == 0)
            add_names(out, layer_names, strcmp(flag, "observe") ? LAYER_COUNT : LAYER_LANDLOCK);
        else if (strcmp(word, "RULE") == 0)
            add_names(out, rule_ids, RULE_COUNT);
        else if (strcmp(word, "CLASS") == 0)
            add_names(out, class_names, CLASS_COUNT);
        else if (strcmp(word, "WHAT") == 0)
            add_expectations(out);
        else if (!files)
            files = !strcmp(word, "FILE") || !strcmp(word, "DIR") || !strcmp(word, "PATH") ||
                    !strcmp(word, "SNIPPET");
    }
    buf_puts(out, files ? " " FILES : "");
    free(text);
}

static void add_value(const struct script *script, const char *command, const struct flag *flag)
{
    buf_printf(script->out, "    '%s --%s'", command, flag->name);
    if (flag_letter(flag))
        buf_printf(script->out, " | '%s -%c'", command, flag_letter(flag));
    buf_puts(script->out, ") words='");
    add_usage(script, flag->value, strlen(flag->value), flag->name);
    buf_puts(script->out, "' ;;\n");
}

/* `seen` gathers the flags that have been listed for the place before any command. */
static void add_command(const struct script *script, const struct command *command,
                        struct strlist *seen)
{
    struct buf *out = script->out;
    size_t count;
    const struct flag **flags = options_of(command, &count);
    buf_printf(out, "    %s:flags) words='", command->name);
    for (size_t i = 0; i < count; i++)
        buf_printf(out, " --%s", flags[i]->name);
    buf_puts(out, "' ;;\n");
    for (size_t i = 0; i < count; i++) {
        if (!flags[i]->value)
            continue;
        add_value(script, command->name, flags[i]);
        if (!strlist_has(seen, flags[i]->name))
            add_value(script, "any", flags[i]);
        strlist_add_new(seen, flags[i]->name);
    }
    free(flags);

    const char *first = command->arguments ? command->arguments : "";
    const char *rest = strchr(first, ' ') ? strchr(first, ' ') : first;
    buf_printf(out, "    %s:first) words='", command->name);
    add_usage(script, first, strcspn(first, " "), "");
    buf_printf(out, "' ;;\n    %s:rest) words='", command->name);
    add_usage(script, rest, command->most_arguments == 1 ? 0 : strlen(rest), "");
    buf_puts(out, "' ;;\n");
}

bool completion_script(struct buf *out, struct error *error)
{
    struct script script = {.out = out};
    struct strlist seen = {0};
    bool ok = true;
    for (enum policy_kind kind = 0; ok && kind <= POLICY_TARGET; kind++)
        ok = policy_list_shipped(kind, &script.shipped[kind], error);
    buf_puts(out, "# Completion for gauntlet, from `gauntlet generate bash`.\n\n"
                  "# Sets `words` to what may come at a place; " FILES " stands for any file.\n"
                  "_gauntlet_words() {\n"
                  "    case $1 in\n"
                  "    :flags) words='--help --version' ;;\n"
                  "    :first | help:first) words='");
    for (size_t i = 0; i < command_count; i++)
        buf_printf(out, " %s", commands[i]->name);
    buf_puts(out, "'\n        [[ $1 == :first && $current ]] && words+=' " FILES "' ;;\n");
    for (size_t i = 0; i < command_count; i++)
        add_command(&script, commands[i], &seen);
    buf_printf(out, "    *) return 1 ;;\n    esac\n}\n\n%s", logic);
    strlist_free(&seen);
    for (size_t i = 0; i < ARRAY_LEN(script.shipped); i++)
        strlist_free(&script.shipped[i]);
    return ok;
}
