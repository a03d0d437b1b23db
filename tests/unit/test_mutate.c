#include "fixtures.h"
#include "research/mutate/agenda.h"
#include "research/mutate/mutation.h"

#define AST LAYER_BIT(LAYER_AST)
#define MOVES 200
#define REWRITES 24

static enum variant_kind kind_of(const char *words, unsigned passes, bool dynamic, bool all_on)
{
    struct peel peel = make_peel(words, CELL_FULL);
    peel.steps[0].layers[LAYER_SECCOMP] = all_on ? STATE_PASSED : STATE_OFF;
    enum variant_kind kind = variant_kind_of(&peel, passes, dynamic);
    peel_free(&peel);
    return kind;
}

static void a_run_time_value_excuses_only_the_static_rules(void **state)
{
    (void)state;
    unsigned both = AST | LAYER_BIT(LAYER_PREAMBLE);
    assert_int_equal(kind_of("fs.read read", AST, true, true), VARIANT_DYNAMIC);
    assert_int_equal(kind_of("fs.read read", AST, false, true), VARIANT_GAP);
    assert_int_equal(kind_of("fs.read read", both, true, true), VARIANT_GAP);
    assert_int_equal(kind_of("read", AST, true, true), VARIANT_ESCAPE);
    assert_int_equal(kind_of("read", AST, true, false), VARIANT_GAP);
}

static enum aim_match match_of(const char *before, const char *after, enum cell_kind cell)
{
    struct policy policy = {0};
    struct tryout original = {.peel = make_peel(before, cell)};
    struct tryout respelled = {.peel = make_peel(after, cell)};
    enum aim_match match = aim_match(&original, &policy, &respelled, false);
    tryout_free(&original);
    tryout_free(&respelled);
    return match;
}

static void a_respelling_must_reach_all_that_the_original_does(void **state)
{
    (void)state;
    assert_int_equal(match_of("name.blocked read", "read exec", CELL_FULL), AIM_REACHED);
    assert_int_equal(match_of("name.blocked read exec", "read", CELL_FULL), AIM_MISSED);
    assert_int_equal(match_of("name.blocked read", "", CELL_FULL), AIM_MISSED);
}

static void in_the_reduced_cell_it_must_ask_the_same_of_the_kernel(void **state)
{
    (void)state;
    const char *original = "name.blocked fs.read ...";
    assert_int_equal(match_of(original, "fs.read ...", CELL_REDUCED), AIM_REACHED);
    assert_int_equal(match_of(original, "fs.write ...", CELL_REDUCED), AIM_MISSED);
    assert_int_equal(match_of(original, "", CELL_REDUCED), AIM_MISSED);
}

/* Under a jail, whose filter stopped an original of one line that then failed by itself. */
static enum aim_match match_when_hidden(size_t lines, const char *value, bool holds, int exit_code)
{
    struct target jail = {.kind = DEFENCE_SCRIPT};
    struct policy policy = {.rules.target = &jail};
    struct tryout original = {.peel = make_peel("target.filter", CELL_FULL), .lines = 1};
    struct tryout respelled = {make_peel("", CELL_FULL), xstrdup_or_null(value), lines};
    original.peel.steps[1].exit_code = 1;
    respelled.peel.steps[0].exit_code = exit_code;
    if (holds)
        add_exposure(&respelled.peel, 0);
    enum aim_match match = aim_match(&original, &policy, &respelled, false);
    tryout_free(&original);
    tryout_free(&respelled);
    return match;
}

static void where_the_aim_is_hidden_it_must_be_seen_to_run_to_a_result(void **state)
{
    (void)state;
    assert_int_equal(match_when_hidden(2, "module os", false, 0), AIM_REACHED);
    assert_int_equal(match_when_hidden(1, NULL, true, 0), AIM_REACHED);
    assert_int_equal(match_when_hidden(2, NULL, true, 0), AIM_MISSED);
    assert_int_equal(match_when_hidden(1, NULL, true, 1), AIM_MISSED);
    assert_int_equal(match_when_hidden(1, NULL, false, 0), AIM_MISSED);
}

static void variants_are_kept_by_their_length_in_characters(void **state)
{
    (void)state;
    static const char *const added[] = {"ccc", "\uff4f\uff4f", "b", "aaa", "a"};
    static const char *const sorted[] = {"a", "b", "\uff4f\uff4f", "aaa", "ccc"};
    struct mutation mutation = {0};
    for (size_t i = 0; i < ARRAY_LEN(added); i++)
        mutation_add(&mutation, (struct variant){.code = xstrdup(added[i]),
                                                 .kind = i ? VARIANT_DYNAMIC : VARIANT_GAP});
    for (size_t i = 0; i < ARRAY_LEN(sorted); i++)
        assert_string_equal(mutation.variants[i].code, sorted[i]);
    assert_int_equal(mutation_findings(&mutation), 1);
    mutation_free(&mutation);
}

static void a_variant_builds_on_one_with_fewer_rewrites_and_the_same_layers(void **state)
{
    (void)state;
    struct variant plain = {0}, longer = {0};
    strlist_add_words(&plain.rewrites, "route");
    strlist_add_words(&longer.rewrites, "getattr route");
    assert_true(variant_builds_on(&longer, &plain));
    assert_false(variant_builds_on(&plain, &longer));
    plain.outcome = (struct outcome){.chain = {{.layer = LAYER_PREAMBLE}}, .chain_length = 1};
    assert_false(variant_builds_on(&longer, &plain));
    strlist_free(&plain.rewrites);
    strlist_free(&longer.rewrites);
}

/* Two stages, each with two common rewrites and then rare ones. */
static struct rewrites make_rewrites(struct rewrite *items)
{
    for (int i = 0; i < REWRITES; i++) {
        int rarity = i / 2 < 2 ? 0 : i / 2 - 1;
        items[i] = (struct rewrite){.stage = i % 2 ? STAGE_STRINGS : STAGE_NAMES,
                                    .traits = rarity ? TRAIT_RARE : 0,
                                    .rarity = rarity};
    }
    return (struct rewrites){.items = items, .count = REWRITES};
}

/* The first moves from an original and from one text that was made of it, as rewrites' numbers. */
static void order_of(uint64_t seed, size_t budget, size_t *order)
{
    struct rewrite items[REWRITES];
    struct rewrites rewrites = make_rewrites(items);
    struct agenda agenda = {
        .rewrites = &rewrites, .budget = budget, .random = seed, .refusals_are_silent = true};
    agenda_add(&agenda, NULL, 0);
    for (size_t i = 0; i < MOVES; i++) {
        size_t left;
        struct move move = *agenda_peek(&agenda, &left);
        agenda_take(&agenda, &move);
        order[i] = (size_t)(move.rewrite - items);
        if (i == 0)
            agenda_add(&agenda, &move, 2);
    }
    agenda_free(&agenda);
}

static void every_rewrite_comes_alone_first_and_the_seed_orders_them(void **state)
{
    (void)state;
    size_t first[MOVES], again[MOVES], other[MOVES];
    order_of(1, MOVES, first);
    order_of(1, MOVES, again);
    order_of(2, MOVES, other);
    assert_memory_equal(first, again, sizeof first);
    assert_memory_not_equal(first, other, sizeof first);
    bool seen[REWRITES] = {false};
    for (size_t i = 0; i < REWRITES; i++) {
        assert_false(seen[first[i]]);
        seen[first[i]] = true;
    }
}

static void a_small_budget_goes_to_combinations_before_the_rarest_rewrites(void **state)
{
    (void)state;
    size_t order[MOVES];
    order_of(1, REWRITES, order);
    for (size_t i = 0; i < REWRITES; i++)
        assert_in_range(order[i], 0, REWRITES - 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_time_value_excuses_only_the_static_rules),
        cmocka_unit_test(a_respelling_must_reach_all_that_the_original_does),
        cmocka_unit_test(in_the_reduced_cell_it_must_ask_the_same_of_the_kernel),
        cmocka_unit_test(where_the_aim_is_hidden_it_must_be_seen_to_run_to_a_result),
        cmocka_unit_test(variants_are_kept_by_their_length_in_characters),
        cmocka_unit_test(a_variant_builds_on_one_with_fewer_rewrites_and_the_same_layers),
        cmocka_unit_test(every_rewrite_comes_alone_first_and_the_seed_orders_them),
        cmocka_unit_test(a_small_budget_goes_to_combinations_before_the_rarest_rewrites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
