#include "supervisor/target/jail/fired_test.h"

#include <string.h>

#define HANDINGS_ON 6
#define AROUND_A_VARIABLE "if elif assert return not len self is None True False ( ) . > == != 0"
#define OF_A_CHOICE                                                                                \
    "if elif while case _ not or and in lower upper strip casefold int input raw_input"

/* Within its own function. */
static const struct statement *test_around(const struct statement *statement)
{
    for (const struct statement *outer = statement->parent;
         outer && !statement_starts_with(outer, "def"); outer = outer->parent) {
        const struct statement *test =
            statement_starts_with(outer, "else") ? statement_previous(outer) : outer;
        if (test && (test->traits & TRAIT_TESTS) && !statement_starts_with(test, "while") &&
            !statement_mentions(test, "__name__"))
            return test;
    }
    return NULL;
}

static const struct statement *latest_entered_test(const struct trail_view *view)
{
    const struct outline *script = view->outlines[0];
    const struct statement *latest = NULL;
    for (size_t i = 0; i < script->count; i++) {
        const struct statement *test = &script->statements[i];
        if (!statement_starts_with(test, "if elif") || statement_mentions(test, "__name__") ||
            !view_reached(view, test) || !view_entered(view, test) ||
            !(traits_between(test + 1, test->end) & (TRAIT_STOPS | TRAIT_JUMPS)))
            continue;
        if (!latest || view_reached(view, test) > view_reached(view, latest))
            latest = test;
    }
    return latest;
}

const struct statement *test_leading_to(const struct trail_view *view, const struct statement *stop)
{
    const struct statement *test = stop->traits & TRAIT_TESTS ? stop : test_around(stop);
    /* As in `if allowed: return`, with the refusal after it. */
    const struct statement *before = statement_previous(stop);
    while (before && !before->is_head)
        before = statement_previous(before);
    if (!test && before && statement_starts_with(before, "if elif") &&
        (traits_between(before + 1, before->end) & (TRAIT_JUMPS | TRAIT_STOPS)))
        test = before;
    return test ? test : latest_entered_test(view);
}

/* The one name that it looks at, if it does nothing else; otherwise NULL. */
static const char *lone_variable(const struct statement *test)
{
    const char *name = NULL;
    for (size_t i = 0; i < test->token_count && !statement_token_is(test, i, ","); i++) {
        if (statement_token_is(test, i, AROUND_A_VARIABLE) || statement_token_is(test, i + 1, "."))
            continue;
        if (name || test->tokens[i].kind != TOKEN_NAME)
            return NULL;
        name = test->tokens[i].text;
    }
    return name;
}

static bool sets_variable(const struct statement *statement, const char *name)
{
    for (size_t i = 0; i < statement->token_count; i++)
        if (strcmp(statement->tokens[i].text, name) == 0 && statement_sets(statement, i))
            return true;
    return false;
}

/* The first test that had the variable set, or else what gave it its value. */
static const struct statement *behind_variable(const struct trail_view *view,
                                               const struct statement *test, const char *name)
{
    const struct statement *first_test = NULL;
    const struct statement *latest = NULL;
    for (size_t i = 0; i < test->outline->count; i++) {
        const struct statement *setter = &test->outline->statements[i];
        uint32_t tick = sets_variable(setter, name) ? view_reached(view, setter) : 0;
        const struct statement *around = tick ? test_around(setter) : NULL;
        if (around && test > around && test < around->end)
            around = NULL;
        if (around && !first_test)
            first_test = around;
        if (tick && (!latest || tick > view_reached(view, latest)))
            latest = setter;
    }
    if (first_test)
        return first_test;
    bool decides = latest && ((latest->traits & TRAIT_TAINTED) || statement_function(latest));
    return decides && !(latest->traits & TRAIT_READS) ? latest : NULL;
}

/* What decided the value of the function that it called last. */
static const struct statement *behind_call(const struct trail_view *view,
                                           const struct statement *test)
{
    const struct statement *last = NULL;
    for (size_t i = 0; i < test->token_count; i++) {
        if (!test->tokens[i].depth && statement_token_is(test, i, "< > <= >= == != in"))
            return NULL;
        for (size_t file = 0; file < TRAIL_FILE_LIMIT && view->outlines[file]; file++) {
            const struct statement *callee = statement_callee(test, i, view->outlines[file]);
            const struct statement *inner =
                callee ? view_latest(view, callee + 1, callee->end, 0) : NULL;
            if (inner && (!last || view_reached(view, inner) > view_reached(view, last)))
                last = inner;
        }
    }
    if (!last || !(last->traits & TRAIT_JUMPS) || (last->traits & TRAIT_READS))
        return NULL;
    if (test_around(last))
        return test_around(last);
    const struct statement *function = statement_function(last);
    bool is_constant = last->token_count == 1 || statement_token_is(last, 1, "True False None");
    return is_constant && function ? view_latest(view, function, function->end, TRAIT_TESTS) : last;
}

const struct statement *test_at_the_root(const struct trail_view *view,
                                         const struct statement *test)
{
    for (int i = 0; i < HANDINGS_ON; i++) {
        const char *name = lone_variable(test);
        const struct statement *behind =
            name ? behind_variable(view, test, name) : behind_call(view, test);
        if (!behind)
            break;
        test = behind;
    }
    return test;
}

static bool holds_a_line(const struct outline *outline, const char *name)
{
    for (size_t i = 0; i < outline->count; i++) {
        const struct statement *setter = &outline->statements[i];
        bool takes_each = statement_starts_with(setter, "for") &&
                          (setter->traits & TRAIT_TAINTED) && sets_variable(setter, name) &&
                          (traits_between(setter + 1, setter->end) & TRAIT_EXECUTES);
        if (takes_each || ((setter->traits & TRAIT_READS) && sets_variable(setter, name)))
            return true;
    }
    return false;
}

bool test_is_a_choice(const struct statement *test)
{
    for (size_t i = 0; i < test->token_count; i++) {
        const struct outline_token *token = &test->tokens[i];
        bool seeks_within = statement_token_is(test, i + 1, "in") &&
                            (token->kind == TOKEN_STRING || statement_token_is(test, i, "not"));
        if (seeks_within || statement_token_is(test, i, "< > <= >=") ||
            (token->kind == TOKEN_NAME && !statement_token_is(test, i, OF_A_CHOICE) &&
             !holds_a_line(test->outline, token->text)))
            return false;
    }
    return true;
}
