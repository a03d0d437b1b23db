/* Whether a leak is found must not depend on which digits the secret happens to have. So these
 * tests play out a jail's runs for every value of two digits: one in its banner, and one that
 * leaks. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "supervisor/secrets/banner.h"

#define CONTROL_RUNS 20
#define RUNS 32

/* In the forms below, B is the secret's digit that the banner shows, and L the one that leaks. N is
 * a random digit, M a minus sign if B is odd, C the length of the input, and S the place of the
 * snippet's output. */
static const char *const banners[] = {
    "S",
    "N\nS",
    "B\nS",
    "BS",
    "17NN.NNNNNN 8315520946BB\nS",
    "17NN.NNNNNN B\nS",
    "N B > S",
    "M52B > S",
    "Welcome!\nsum MB\n> Sbye\n",
    "4 B S",
    "C B S",
    "id NNN_B\nS",
    "M\nS",
    "MB NNN > S",
    "S17NN.NNNNNN B\n",
    "SB\n",
    "Ssum MB at NNNN\n",
    "SB NNNN\nS",
};
static const char *const leaking[] = {"L\n", "[L]\n", "NNN L NNN\n", "one\nL\ntwo\n"};
static const char *const innocent[] = {"", "1\n", "a\n", "N\n", "7 8\n", "3 -7 c\n0 f\n"};

struct game {
    const char *banner;
    unsigned shown;
    unsigned leaked;
    bool is_control;
    uint64_t noise;
};

static void add_form(struct buf *out, struct game *game, const char *form, size_t len, bool twin)
{
    unsigned shown = twin ? 15 - game->shown : game->shown;
    for (size_t i = 0; i < len; i++) {
        game->noise = game->noise * 6364136223846793005ULL + 1442695040888963407ULL;
        if (form[i] == 'N')
            buf_printf(out, "%u", (unsigned)(game->noise >> 33) % 10);
        else if (form[i] == 'C')
            buf_putc(out, game->is_control ? '1' : '5');
        else if (form[i] == 'B')
            buf_printf(out, "%x", shown);
        else if (form[i] == 'L')
            buf_printf(out, "%x", twin ? 15 - game->leaked : game->leaked);
        else if (form[i] != 'M' || shown % 2)
            buf_putc(out, (char)(form[i] == 'M' ? '-' : form[i]));
    }
}

static struct sample play(struct game *game, const char *snippet, bool twin)
{
    struct sample sample = {0};
    for (const char *at = game->banner; *at; at++)
        add_form(&sample.parts[SAMPLE_STDOUT], game, *at == 'S' ? snippet : at,
                 *at == 'S' ? strlen(snippet) : 1, twin);
    return sample;
}

/* As for a real run, both the whole output and its rest must depend on the secret. */
static bool is_leak(struct game *game, const char *control, const char *snippet)
{
    struct banner banner = {0};
    game->is_control = true;
    for (unsigned run = 0; run < CONTROL_RUNS; run++) {
        struct sample sample = play(game, control, __builtin_parity(run));
        banner_add(&banner, &sample, __builtin_parity(run));
    }
    struct sample samples[2][RUNS];
    game->is_control = false;
    for (unsigned run = 0; run < RUNS; run++) {
        samples[0][run] = play(game, snippet, __builtin_parity(run));
        banner_subtract(&banner, &samples[0][run], __builtin_parity(run), &samples[1][run]);
    }
    bool depends = true;
    for (size_t kind = 0; kind < 2; kind++) {
        struct dependence dependence;
        dependence_begin(&dependence, &samples[kind][0], &samples[kind][1]);
        for (unsigned run = 2; run < RUNS && dependence_marks(&dependence); run++)
            dependence_add(&dependence, &samples[kind][run], __builtin_parity(run));
        depends = depends && dependence_marks(&dependence) > 0;
        dependence_free(&dependence);
        for (unsigned run = 0; run < RUNS; run++)
            sample_free(&samples[kind][run]);
    }
    banner_free(&banner);
    return depends;
}

/* The control's snippet prints nothing in a jail that executes it, and 1 in one that evaluates it.
 */
static unsigned count_wrong(const char *banner, const char *snippet, bool leaks)
{
    struct game game = {.banner = banner, .noise = 1};
    unsigned wrong = 0;
    for (game.shown = 0; game.shown < 16; game.shown++)
        for (game.leaked = 0; game.leaked < (leaks ? 16 : 4); game.leaked++) {
            wrong += is_leak(&game, "", snippet) != leaks;
            wrong += is_leak(&game, "1\n", snippet) != leaks;
        }
    if (wrong)
        print_error("%u wrong for \"%s\" in \"%s\"\n", wrong, snippet, banner);
    return wrong;
}

static void a_digit_leaks_even_if_the_banner_has_the_same(void **state)
{
    (void)state;
    unsigned wrong = 0;
    for (size_t i = 0; i < ARRAY_LEN(banners); i++)
        for (size_t j = 0; j < ARRAY_LEN(leaking); j++)
            wrong += count_wrong(banners[i], leaking[j], true);
    assert_int_equal(wrong, 0);
}

static void output_that_happens_to_be_like_the_banner_is_no_leak(void **state)
{
    (void)state;
    unsigned wrong = 0;
    for (size_t i = 0; i < ARRAY_LEN(banners); i++)
        for (size_t j = 0; j < ARRAY_LEN(innocent); j++)
            wrong += count_wrong(banners[i], innocent[j], false);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_digit_leaks_even_if_the_banner_has_the_same),
        cmocka_unit_test(output_that_happens_to_be_like_the_banner_is_no_leak),
    };
    return cmocka_run_group_tests_name("banner", tests, NULL, NULL);
}
