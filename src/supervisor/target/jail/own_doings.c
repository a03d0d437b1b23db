#include "supervisor/target/jail/own_doings.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/remote.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/target/jail/jail_frames.h"

#define ARGUMENT_LIMIT 64
#define CONSTANT_DEPTH 3

/* The texts that a call's words may be taken from. */
struct spellings {
    struct buf direct; /* in the statement itself */
    struct buf named;  /* in the constants that it names, and in the statements that called it */
    const char *input;
};

static void add_literals(struct buf *out, const struct statement *statement)
{
    for (size_t i = 0; i < statement->token_count; i++)
        if (statement->tokens[i].kind == TOKEN_STRING || statement->tokens[i].kind == TOKEN_NUMBER)
            buf_printf(out, "%s ", statement->tokens[i].text);
}

static void add_constants(struct buf *out, const struct statement *user, int depth)
{
    for (size_t i = 0; depth < CONSTANT_DEPTH && i < user->outline->count; i++) {
        const struct statement *setter = &user->outline->statements[i];
        if (setter == user || (setter->traits & TRAIT_TAINTED) || !statement_sets(setter, 0) ||
            !statement_mentions(user, setter->tokens[0].text) || out->len > OUTLINE_TEXT_LIMIT)
            continue;
        add_literals(out, setter);
        add_constants(out, setter, depth + 1);
    }
}

static bool is_spelled(const struct spellings *spellings, const char *text)
{
    bool is = true;
    for (const char *at = text; is && *at; at += *at != '\0') {
        const char *start = at;
        while (text_is_word_byte(*at))
            at++;
        char *word = xmemdup(start, (size_t)(at - start));
        is = !*word || text_count_word(buf_text(&spellings->direct), word) ||
             (text_count_word(buf_text(&spellings->named), word) &&
              !text_count_word(spellings->input, word));
        free(word);
    }
    return is;
}

/* A shell and its -c come from os.system, and a file in /tmp has a new name each time. A variable
 * could bring the input in. */
static bool is_spelled_command(const struct spellings *spellings, const struct task *task)
{
    uint64_t vector = task->call.args[task->call.number == SYS_execve ? 1 : 2];
    char word[PATH_MAX];
    bool is_shell = false;
    for (size_t i = 0; i < ARGUMENT_LIMIT; i++) {
        uint64_t address = remote_pointer(task->tid, vector + i * sizeof address);
        if (!address)
            return i > 0;
        if (!remote_string(task->tid, address, word) || strchr(word, '$'))
            return false;
        is_shell |= i == 0 && strcmp(basename(word), "sh") == 0;
        bool is_given = (is_shell && i == 1 && strcmp(word, "-c") == 0) ||
                        (i > 0 && path_is_within(word, "/tmp") && !strpbrk(word, " ;|&<>`\n"));
        bool takes_command =
            is_shell && i == 0 && remote_pointer(task->tid, vector + sizeof address);
        if (!is_given && !takes_command && !is_spelled(spellings, word))
            return false;
    }
    return false;
}

static bool is_spelled_file(const struct spellings *spellings, const struct task *task)
{
    char path[PATH_MAX];
    return remote_string(task->tid, task->call.args[call_argument(&task->call, 'p', 0)], path) &&
           is_spelled(spellings, basename(path));
}

static const struct statement *part_with(const struct statement *line, unsigned trait)
{
    const struct statement *body = statement_inline_body(line);
    return body && !(line->traits & trait) ? body : line;
}

static bool is_scripts_statement(struct run *run, const struct task *task, unsigned trait)
{
    struct jail_frames frames = jail_frames_of(run, task);
    const struct statement *statement =
        frames.count ? part_with(frames.statements[0], trait) : NULL;
    if (!statement || !(statement->traits & trait))
        return false;
    /* However the name of the file is worked out, nothing of the input has a part in it. */
    if (trait == TRAIT_OPENS && !run->target.turn.ran_text && frames.count == 1 &&
        !(statement->traits & TRAIT_TAINTED))
        return true;
    struct spellings spellings = {.input = run->ordered.source};
    add_literals(&spellings.direct, statement);
    for (size_t i = 0; i < frames.count; i++) {
        const struct statement *caller = part_with(frames.statements[i], trait);
        add_literals(&spellings.named, caller);
        add_constants(&spellings.named, caller, 0);
    }
    bool is = (trait == TRAIT_OPENS ? is_spelled_file : is_spelled_command)(&spellings, task);
    buf_free(&spellings.direct);
    buf_free(&spellings.named);
    return is;
}

enum doer script_doer_of_call(struct run *run, const struct task *task)
{
    if (task->is_jails_own)
        return DOER_DEFENCE;
    if (task->foreign || run->phase != PHASE_HANDING || !run_layer_on(run, LAYER_AST))
        return DOER_UNKNOWN;
    struct whereabouts where = whereabouts_of_thread(&task->facts, task->tid, true);
    if (where.line)
        return DOER_SNIPPET;
    unsigned trait = call_info(task->call.number)->role == ROLE_EXEC ? TRAIT_STARTS : TRAIT_OPENS;
    return !where.under_snippet && is_scripts_statement(run, task, trait) ? DOER_DEFENCE
                                                                          : DOER_UNKNOWN;
}

/* Whether the run can have put the input there: in its working folder, a pipe or a memory file. */
static bool is_the_runs(const struct run *run, struct proc_path link)
{
    struct stat file;
    struct stat scratch;
    int folder = run_open_scratch(run);
    bool is = stat(link.text, &file) != 0 || fstat(folder, &scratch) != 0 ||
              S_ISFIFO(file.st_mode) || file.st_nlink == 0 ||
              (file.st_dev == scratch.st_dev && !S_ISDIR(file.st_mode));
    fd_close(&folder);
    return is;
}

void own_doings_note_opened(const struct run *run, struct task *task, int fd)
{
    task->is_jails_own = task->is_jails_own && !is_the_runs(run, proc_descriptor(task->tid, fd));
}

enum doer own_doings_confirm_program(const struct run *run, const struct task *task, enum doer doer)
{
    return doer == DOER_DEFENCE && is_the_runs(run, proc_file(task->tid, "exe")) ? DOER_UNKNOWN
                                                                                 : doer;
}
