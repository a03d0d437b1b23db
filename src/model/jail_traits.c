#include "model/jail_traits.h"

#include <stdlib.h>
#include <string.h>

#include "base/strlist.h"
#include "base/text.h"

#define STARTERS                                                                                   \
    "system popen run call check_call check_output Popen getoutput getstatusoutput execl execlp "  \
    "execv execve execvp spawn posix_spawn"
/* Bounds on the work for a large file. Past them, fewer statements count as sinks. */
#define TAINT_PASSES 8
#define TAINTED_NAME_LIMIT 256
#define CALL_DEPTH 3

static const struct {
    enum jail_trait trait;
    const char *names;
} by_call[] = {
    {TRAIT_STOPS, "exit quit _exit abort"},
    {TRAIT_READS, "input raw_input readline readlines recv"},
    {TRAIT_OPENS, "open read_text read_bytes FileIO"},
    {TRAIT_STARTS, STARTERS},
    {TRAIT_EXECUTES, "eval exec FunctionType runsource runcode"},
    {TRAIT_INTERPRETS, "load loads format format_map render communicate open " STARTERS},
};

static bool is_called(const struct statement *statement, size_t at)
{
    return statement->tokens[at].kind == TOKEN_NAME && statement_token_is(statement, at + 1, "(") &&
           !(at > 0 && statement_token_is(statement, at - 1, "def class"));
}

static unsigned traits_of_call(const struct statement *statement, size_t at)
{
    const char *name = statement->tokens[at].text;
    unsigned traits = 0;
    for (size_t i = 0; i < ARRAY_LEN(by_call); i++)
        traits |= text_among(name, by_call[i].names) ? by_call[i].trait : 0;
    /* The input is then an argument, and not the format. */
    if (at > 1 && statement->tokens[at - 2].kind == TOKEN_STRING)
        traits &= ~(unsigned)TRAIT_INTERPRETS;
    if (strcmp(name, "read") == 0 && statement_token_is(statement, at + 2, "0"))
        traits |= TRAIT_READS;
    bool is_method = at > 0 && statement_token_is(statement, at - 1, ".");
    bool is_builtin = (traits & TRAIT_EXECUTES) && !is_method;
    if (is_builtin || (traits & TRAIT_STARTS) || !(strstr(name, "eval") || strstr(name, "exec")))
        return traits;
    /* One that the script defines shows by its own body what it does. */
    traits &= ~(unsigned)TRAIT_EXECUTES;
    return statement_callee(statement, at, statement->outline) ? traits : traits | TRAIT_EVALUATES;
}

static unsigned traits_of(const struct statement *statement)
{
    unsigned traits = 0;
    if (statement_starts_with(statement, statement->is_head ? "if elif while case" : "assert"))
        traits |= TRAIT_TESTS;
    for (size_t i = 0; i < statement->token_count; i++) {
        traits |= statement_token_is(statement, i, "raise assert") ? TRAIT_STOPS : 0;
        traits |= statement_token_is(statement, i, "return break continue") ? TRAIT_JUMPS : 0;
        traits |= statement_token_is(statement, i, "stdin") ? TRAIT_READS : 0;
        traits |= is_called(statement, i) ? traits_of_call(statement, i) : 0;
    }
    return traits;
}

const struct statement *statement_callee(const struct statement *statement, size_t at,
                                         const struct outline *outline)
{
    for (size_t i = 0; is_called(statement, at) && i < outline->count; i++) {
        const struct statement *other = &outline->statements[i];
        if (other->is_head && statement_token_is(other, 0, "def") &&
            statement_token_is(other, 1, statement->tokens[at].text))
            return other;
    }
    return NULL;
}

static void taint_name(struct strlist *names, const struct statement *statement, size_t at)
{
    if (at < statement->token_count && statement->tokens[at].kind == TOKEN_NAME &&
        !statement_token_is(statement, at, "self") && names->count < TAINTED_NAME_LIMIT)
        strlist_add_new(names, statement->tokens[at].text);
}

static void taint_parameters(struct strlist *names, const struct statement *function)
{
    for (size_t i = 3; i < function->token_count; i++)
        if (function->tokens[i].depth == 1 && statement_token_is(function, i - 1, "( , *"))
            taint_name(names, function, i);
}

/* The consoles of the modules `code` and `cmd` read a line, and hand it to such a method. */
static bool is_given_lines(const struct statement *statement)
{
    return statement_token_is(statement, 0, "def") && statement->token_count > 1 &&
           (statement_token_is(statement, 1, "runsource push default onecmd precmd") ||
            text_starts_with(statement->tokens[1].text, "do_"));
}

/* A name stands for the same thing in every scope, which errs towards tainting too much. */
static void spread_taint(struct strlist *names, const struct statement *statement)
{
    const struct statement *function = statement_function(statement);
    if (function && statement_starts_with(statement, "return yield"))
        taint_name(names, function, 1);
    for (size_t i = 0; i < statement->token_count; i++) {
        const struct statement *callee = statement_callee(statement, i, statement->outline);
        if (statement_sets(statement, i))
            taint_name(names, statement, i);
        if (callee)
            taint_parameters(names, callee);
    }
}

static bool uses_input(const struct statement *statement, const struct strlist *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (statement_mentions(statement, names->items[i]))
            return true;
    return statement->traits & TRAIT_READS;
}

static void mark_tainted(struct outline *outline)
{
    struct strlist names = {0};
    size_t before = SIZE_MAX;
    for (size_t i = 0; i < outline->count; i++)
        if (is_given_lines(&outline->statements[i]))
            taint_parameters(&names, &outline->statements[i]);
    for (int pass = 0; pass < TAINT_PASSES && names.count != before; pass++) {
        before = names.count;
        for (size_t i = 0; i < outline->count; i++) {
            struct statement *statement = &outline->statements[i];
            if ((statement->traits & TRAIT_TAINTED) || statement_starts_with(statement, "def") ||
                !uses_input(statement, &names))
                continue;
            statement->traits |= TRAIT_TAINTED;
            spread_taint(&names, statement);
        }
    }
    strlist_free(&names);
}

void jail_traits_mark(struct outline *outline, bool is_script)
{
    for (size_t i = 0; i < outline->count; i++)
        outline->statements[i].traits = traits_of(&outline->statements[i]);
    if (is_script)
        mark_tainted(outline);
    for (size_t i = 0; i < outline->count; i++)
        if (!(outline->statements[i].traits & TRAIT_TAINTED))
            outline->statements[i].traits &= ~(unsigned)TRAITS_OF_SINKS;
}

unsigned outline_sinks(const struct outline *outline)
{
    unsigned traits = 0;
    for (size_t i = 0; i < outline->count; i++)
        traits |= outline->statements[i].traits;
    return traits & TRAITS_OF_SINKS;
}

/* `seen` has a flag for each statement of the outline. */
static unsigned gather_traits(const struct statement *from, const struct statement *end, int depth,
                              bool *seen)
{
    unsigned traits = 0;
    for (const struct statement *each = from; each < end; each++) {
        traits |= each->traits;
        for (size_t i = 0; depth < CALL_DEPTH && i < each->token_count; i++) {
            const struct statement *callee = statement_callee(each, i, each->outline);
            if (!callee || seen[callee - each->outline->statements])
                continue;
            seen[callee - each->outline->statements] = true;
            traits |= gather_traits(callee, callee->end, depth + 1, seen) & ~(unsigned)TRAIT_JUMPS;
        }
    }
    return traits;
}

unsigned traits_between(const struct statement *from, const struct statement *end)
{
    bool *seen = from < end ? xcalloc(from->outline->count, sizeof *seen) : NULL;
    unsigned traits = gather_traits(from, end, 0, seen);
    free(seen);
    return traits;
}

bool statement_is_quiet_body(const struct statement *statement)
{
    return statement->is_inline && statement_starts_with(statement->parent, "if elif") &&
           (!(statement->traits & (TRAIT_STOPS | TRAIT_JUMPS)) ||
            (statement->token_count > 1 && statement_mentions(statement, "continue")));
}
