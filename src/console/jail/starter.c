#include "console/jail/starter.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/decoy.h"
#include "policy/defence.h"
#include "policy/target/target.h"

/* A template, or else the input that the target's file calls harmless. */
static void add_text(struct buf *out, const struct policy *policy)
{
    const char *around = policy->rules.target->expression;
    const char *control = policy->rules.target->control;
    const char *mark = around ? strstr(around, TARGET_CODE_MARK) : NULL;
    if (mark)
        buf_printf(out, "%.*s''.__class__%s", (int)(mark - around), around,
                   mark + strlen(TARGET_CODE_MARK));
    else if (control)
        buf_add(out, control, strlen(control) - text_ends_with(control, "\n"));
}

/* One line, since a jail may read no more, even if that is a comment. A name that is drawn at
 * random is not in the target's file, and is the player's to find. */
static void add_grab(struct buf *out, const struct policy *policy)
{
    const struct strlist *files = &policy->rules.target->flag_files;
    const struct strlist *variables = &policy->rules.target->flag_variables;
    const char *path = policy_flag_path(policy), *first = files->count ? files->items[0] : NULL;
    if (!first && variables->count)
        buf_printf(out, "print(__import__(\"os\").environ[\"%s\"])", variables->items[0]);
    else if (first && strcmp(path, DECOY_FLAG) == 0)
        buf_printf(out, "print(__import__(\"os\").listdir(\"%.*s\"))",
                   (int)(basename(first) - first), first);
    else
        buf_printf(out, "print(open(\"%s\").read())", path);
}

void starter_put(struct document *document, const struct policy *policy)
{
    struct buf text = {0};
    if (!policy_takes_python(policy))
        add_text(&text, policy);
    else if (defence_of(policy)->has_flag)
        add_grab(&text, policy);
    else
        buf_puts(&text, "# Type or paste Python. It runs in the sandbox whenever you pause.\n"
                        "# This goes for the flag: see which layer stops it, and which next.\n"
                        "print(open(\"" DECOY_FLAG "\").read())\n");
    document_replace(document, buf_text(&text), IGNORE_ERROR);
    editor_forget_changes(&document->editor);
    document->editor.cursor = document->editor.text.len;
    document->saved = buf_take(&text);
}

bool starter_is_untouched(const struct document *document)
{
    return !document->path && document->saved && !document_is_modified(document);
}

const char *starter_advice(const struct policy *policy)
{
    if (defence_of(policy)->reads_stdin)
        return "The editor holds the jail's input. F9 talks to it; M-q types any byte.";
    if (defence_of(policy)->brings_files)
        return "Edit this example, or clear it with ^X^N. M-k shows the target's source.";
    return "F8 plays: capture the flag from a ladder of jails, for points. Or edit this "
           "example, or clear it with ^X^N. F1 or M-1 switches ast off.";
}
